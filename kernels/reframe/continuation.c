/* A fill can only repeat what is there. That passes for real where an edge is calm, as sky, water,
 * grass or a wall are, and the deeper the calm reaches into the picture, the more of it can be
 * added. An edge is judged band by band, each in segments, so that one mast or one arm is noticed.
 */
#include "reframe/continuation.h"

#include "reframe/extend.h"

enum
{
  BANDS = 16,
  SEGMENTS = 10,
};

/* The numbers were chosen on the training photographs of COCO, by eye. Depths and reaches are
 * shares of the picture's side. */
static const double BAND_DEPTH = 0.03;
static const int LEAST_BANDS = 2;
static const double SMOOTH = 0.3;         /* the stiffness of a clear sky */
static const double ROUGH[] = { 1, 1.9 }; /* the most that is calm: without, with the network */
static const double SHARP[] = { 25, 42 }; /* likewise, the largest step of contrast */
static const double CROSSING = 0.7;  /* the weight of a line that runs out, as a horizon does */
static const double OCCUPIED = 0.15; /* the density of figures, subjects and protection */
static const double MOST_RIGID = 0.3;
static const double NEAR_FIGURE = 0.05;
static const double SMOOTH_REACH = 6; /* times the depth of the calm */
static const double ROUGH_REACH = 3;
static const double MOST_REACH[] = { 0.3, 0.6 };
static const double LEAST_DEPTH = 0.3;   /* of the material at an edge that is not calm */
static const double MOST_CONTENT = 0.49; /* of the result, which must stay mostly real */
static const double ANY_CONTENT_COST = 0.15;
static const double CONTENT_COST = 0.5; /* of a result that is all new */
static const double EXCESS_COST = 0.8;  /* more, for what goes beyond the reach */

typedef struct
{
  bool is_plain;
  bool is_occupied; /* something that matters touches it */
  double depth;     /* of the calm, in pixels of the source */
  double reach;     /* how much can be added unseen, likewise */
} Edge;

typedef struct
{
  int occupied;    /* segments */
  double roughest; /* of the others */
  double mean;
  double rigid;    /* the most that any of them is */
  double sharpest; /* step of contrast, not counting the outlines of figures */
} Band;

static double
density (const SfScene *scene, SfField field, const SfRect *rect)
{
  return sf_scene_integrate (scene, field, rect) / sf_rect_area (rect);
}

/* Steps of contrast reach two cells beyond a segment. */
static bool
nears_figure (const SfScene *scene, SfRect rect)
{
  for (int axis = 0; axis < 2; axis++)
    {
      rect.begin[axis] = fmax (rect.begin[axis] - 1.0 / SF_CONTRAST_CELLS, 0);
      rect.end[axis] = fmin (rect.end[axis] + 2.0 / SF_CONTRAST_CELLS, 1);
    }

  return density (scene, SF_FIELD_FIGURE, &rect) > NEAR_FIGURE;
}

static Band
measure_band (const SfReframeTask *task, const SfRect *crop, SfAxis axis, int end, int number)
{
  const SfScene *scene = task->scene;
  const double step = sf_rect_side (crop, !axis) / SEGMENTS;
  Band band = { 0 };
  SfRect segment;

  segment.begin[axis] = end ? 1 - (number + 1) * BAND_DEPTH : number * BAND_DEPTH;
  segment.end[axis] = segment.begin[axis] + BAND_DEPTH;

  for (int i = 0; i < SEGMENTS; i++)
    {
      segment.begin[!axis] = crop->begin[!axis] + i * step;
      segment.end[!axis] = segment.begin[!axis] + step;

      const bool is_occupied = density (scene, SF_FIELD_FIGURE, &segment)
                                 + density (scene, SF_FIELD_SUBJECT, &segment)
                                 + density (scene, SF_FIELD_PROTECTED, &segment)
                               > OCCUPIED;
      const double stiffness = is_occupied ? 0 : density (scene, SF_FIELD_STIFFNESS, &segment);

      band.occupied += is_occupied;
      band.roughest = fmax (band.roughest, stiffness);
      band.mean += stiffness;
      if (nears_figure (scene, segment))
        continue;

      band.rigid = fmax (band.rigid, density (scene, SF_FIELD_RIGID, &segment));
      band.sharpest =
        fmax (band.sharpest,
              fmax (sf_contrast_within (&scene->contrast, axis, &segment),
                    CROSSING * sf_contrast_within (&scene->contrast, !axis, &segment)));
    }

  band.mean /= sf_max (SEGMENTS - band.occupied, 1);

  return band;
}

/* Nothing is made up where the crop has cut off the real thing. */
static Edge
judge_edge (const SfReframeTask *task, const SfInterval *crop, SfAxis axis, int end)
{
  const SfRect rect = sf_crop_rect (task, crop);
  const SfScene *scene = task->scene;
  const int side = task->source[axis];
  double roughness = 0;
  int count = 0;

  if (end ? crop[axis].end < side : crop[axis].begin > 0)
    return (Edge) { 0 };
  if (task->border->sides[axis][end].is_plain)
    return (Edge) { true, false, task->border->sides[axis][end].depth, SF_MAX_SIDE };

  for (; count < BANDS; count++)
    {
      const Band band = measure_band (task, &rect, axis, end, count);

      if (count == 0 && band.occupied > 0)
        return (Edge) { .is_occupied = true };
      if (band.roughest > ROUGH[scene->is_detected] || band.sharpest > SHARP[scene->is_detected]
          || band.occupied > SEGMENTS / 2 || (scene->is_detected && band.rigid > MOST_RIGID))
        break;

      roughness += sf_ramp (band.mean, SMOOTH, ROUGH[scene->is_detected]);
    }

  if (count < LEAST_BANDS)
    return (Edge) { 0 };

  const double reach = BAND_DEPTH * (SMOOTH_REACH * (count - roughness) + ROUGH_REACH * roughness);

  return (Edge) { .depth = side * BAND_DEPTH * count,
                  .reach = side * fmin (reach, MOST_REACH[scene->is_detected]) };
}

/* The share of the new room that goes before the crop. */
static double
share_before (const SfReframeTask *task, SfAxis axis, const Edge edges[2])
{
  const double wanted = sf_anchor_share (task->anchor, axis);

  if (wanted >= 0)
    return wanted;
  if (edges[0].is_plain != edges[1].is_plain)
    return edges[0].is_plain;
  if (edges[0].reach + edges[1].reach > 0)
    return edges[0].reach / (edges[0].reach + edges[1].reach);

  return edges[0].is_occupied == edges[1].is_occupied ? 0.5 : edges[1].is_occupied;
}

/* Moves the framing's place, whose length stays, and notes the material and the warnings. Returns
 * the share of the target's side that lies beyond the edges' reach. */
static double
arrange (SfFraming *framing, const SfReframeTask *task, SfAxis axis)
{
  const int length = sf_interval_length (framing->place[axis]);
  const int cropped = sf_interval_length (framing->crop[axis]);
  const int room = task->target[axis] - length;
  double excess = 0;

  if (room == 0)
    return 0;

  const Edge edges[2] = { judge_edge (task, framing->crop, axis, 0),
                          judge_edge (task, framing->crop, axis, 1) };
  const int before = (int) (share_before (task, axis, edges) * room);

  framing->place[axis] = (SfInterval) { before, before + length };

  for (int end = 0; end < 2; end++)
    {
      const Edge *edge = &edges[end];
      const int added = end ? room - before : before;
      const double beyond = fmax (added - ceil (edge->reach * length / cropped), 0);

      if (added > 0)
        framing->material[axis][end] =
          fmax (edge->depth / cropped, beyond > 0 || edge->is_plain ? LEAST_DEPTH : 0);
      if (beyond > 0)
        framing->warnings |= edge->reach > 0 ? SF_WARNING_LARGE_FILL : SF_WARNING_BUSY_EDGE;

      framing->has_content |= added > 0 && !edge->is_plain;
      excess += beyond / task->target[axis];
    }

  return excess;
}

static double
place_crop (SfFraming *framing, const SfReframeTask *task)
{
  sf_fit_crop (framing->place, framing->crop, task);

  return arrange (framing, task, SF_AXIS_WIDTH) + arrange (framing, task, SF_AXIS_HEIGHT);
}

double
sf_continuation_cost (const SfReframeTask *task, const SfInterval *crop)
{
  SfFraming framing = { .crop = { crop[0], crop[1] } };
  const double excess = place_crop (&framing, task);
  const double added = 1
                       - (double) sf_interval_length (framing.place[0]) / task->target[0]
                           * sf_interval_length (framing.place[1]) / task->target[1];

  if ((excess > 0 || added > MOST_CONTENT) && !task->insists_on_content)
    return INFINITY;

  return ANY_CONTENT_COST + CONTENT_COST * added + EXCESS_COST * excess;
}

void
sf_continue_crop (SfFraming *framing, const SfReframeTask *task)
{
  place_crop (framing, task);
}

void
sf_continue_whole (SfFraming *framing, const SfReframeTask *task)
{
  SfReframeTask barred = *task;

  /* That finds the scale, whatever the edges are. */
  barred.may_add_bars = true;
  sf_extend_whole (framing, &barred);
  arrange (framing, task, SF_AXIS_WIDTH);
  arrange (framing, task, SF_AXIS_HEIGHT);
}
