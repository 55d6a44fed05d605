#include "scene/straightness.h"

/* Chosen as compliance.c says. A found line weighs 1 if it could bulge by this share of the
 * picture's diagonal, and more by a steep power of that. */
static const double NOTABLE_BULGE = 0.05;
static const double BULGE_POWER = 5;
static const double PAINTED_LINE_WEIGHT = 1e7;

typedef struct
{
  const SfThumbnail *thumbnail;
  SfAxis axis;
  int count;  /* of columns */
  int length; /* of each */
  double *weights;
} Side;

static void
couple_columns (const Side *side, int first, int last, double weight)
{
  const double span = last - first;

  for (int column = sf_max (first + 1, 1); column <= sf_min (last, side->count - 1); column++)
    side->weights[column] = fmax (side->weights[column], weight * span * span);
}

/* A bend shows the more, the longer and the more slanted the line. Only the longest outweigh a
 * subject. */
static void
straighten_found_lines (const Side *side)
{
  const SfThumbnail *thumbnail = side->thumbnail;
  const SfAxis axis = side->axis;

  for (int i = 0; i < thumbnail->line_count; i++)
    {
      const SfStraightEdge *line = &thumbnail->lines[i];
      const double run = fabsf (line->to[axis] - line->from[axis]);
      const double rise = fabsf (line->to[!axis] - line->from[!axis]);
      const double bulge = run * rise / hypot (run, rise)
                           / hypot (thumbnail->width, thumbnail->height);
      const int first = (int) fminf (line->from[axis], line->to[axis]);

      couple_columns (side, first, first + (int) run, pow (bulge / NOTABLE_BULGE, BULGE_POWER));
    }
}

/* A stroke along the axis needs no coupling, as level lines stay straight anyway. */
static void
straighten_painted_lines (const Side *side)
{
  int first = 0;
  int lowest = 0;
  int highest = side->length;
  int thickest = 0;

  for (int column = 0; column <= side->count; column++)
    {
      int painted = 0;

      for (int row = 0; row < side->length && column < side->count; row++)
        if (sf_thumbnail_marks (side->thumbnail,
                                sf_thumbnail_index (side->thumbnail, side->axis, column, row))
            & SF_HINT_STRAIGHT)
          {
            painted++;
            lowest = sf_max (lowest, row);
            highest = sf_min (highest, row);
          }

      thickest = sf_max (thickest, painted);
      if (painted > 0)
        continue;

      if (thickest > 0 && (lowest - highest >= 2 * thickest || 4 * thickest > column - first))
        couple_columns (side, first, column - 1, PAINTED_LINE_WEIGHT);

      first = column + 1;
      lowest = thickest = 0;
      highest = side->length;
    }
}

void
sf_straightness_find (double *weights, const SfThumbnail *thumbnail, SfAxis axis)
{
  const Side side = { thumbnail, axis, sf_plane_side (&thumbnail->colors, axis),
                      sf_plane_side (&thumbnail->colors, sf_other_axis (axis)), weights };

  memset (weights, 0, side.count * sizeof *weights);
  straighten_found_lines (&side);
  straighten_painted_lines (&side);
}
