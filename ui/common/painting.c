#include "ui/common/painting.h"

#include "core/box.h"
#include "core/flood.h"
#include "core/memory.h"
#include "filters/common/digest.h"

typedef enum
{
  DAB_DOT,         /* starts a stroke */
  DAB_LINE,        /* goes on from the dab before */
  DAB_REPLACEMENT, /* a stroke of its own, which puts a plane with its corner at the point */
  DAB_PICK,        /* likewise, for a pick's objects */
} DabKind;

/* Its point is in the coordinates that the painting's area is given in. */
typedef struct
{
  DabKind kind;
  float x;
  float y;
  float radius;
  int mark;
  SfPlane replacement;
  SfPick *pick;
} Dab;

static void
clear_dab (gpointer dab)
{
  sf_plane_clear (&((Dab *) dab)->replacement);
  sf_pick_release (((Dab *) dab)->pick);
}

static const Dab *
dab_at (const SfPainting *painting, guint index)
{
  return &g_array_index (painting->dabs, Dab, index);
}

static SfStatus
draw_replacement (SfPainting *painting, const Dab *dab)
{
  SfBox box = painting->area;

  box.left -= (int) dab->x;
  box.top -= (int) dab->y;
  sf_plane_clear (&painting->marks);

  return dab->replacement.pixels ? sf_plane_crop (&dab->replacement, box, &painting->marks) : SF_OK;
}

static void
put_mark (uint8_t *marks, int mark)
{
  const int kept = mark == SF_HINT_STRAIGHT ? ~0 : mark % SF_MARK_COUNT ? SF_HINT_STRAIGHT : 0;

  *marks = (*marks & kept) | mark;
}

/* Marks the pixels within the radius of the line between two dabs. */
static SfStatus
draw_line (SfPainting *painting, const Dab *from, const Dab *to)
{
  const SfBox area = painting->area;
  const float start_x = from->x - (float) area.left;
  const float start_y = from->y - (float) area.top;
  const float run_x = to->x - from->x;
  const float run_y = to->y - from->y;
  const int left = sf_max ((int) (start_x + MIN (run_x, 0) - to->radius), 0);
  const int top = sf_max ((int) (start_y + MIN (run_y, 0) - to->radius), 0);
  const int right = sf_min ((int) (start_x + MAX (run_x, 0) + to->radius), area.width - 1);
  const int bottom = sf_min ((int) (start_y + MAX (run_y, 0) + to->radius), area.height - 1);

  SF_TRY (sf_marks_ensure (&painting->marks, area.width, area.height));

  for (int y = top; y <= bottom; y++)
    for (int x = left; x <= right; x++)
      {
        const float dx = (float) x + 0.5f - start_x;
        const float dy = (float) y + 0.5f - start_y;
        const float share =
          sf_clamp_float ((dx * run_x + dy * run_y) / (run_x * run_x + run_y * run_y + 1e-6f), 0,
                          1);
        const float gap_x = dx - share * run_x;
        const float gap_y = dy - share * run_y;
        uint8_t *marks = sf_plane_pixel (&painting->marks, x, y);

        if (gap_x * gap_x + gap_y * gap_y <= to->radius * to->radius)
          put_mark (marks, to->mark);
      }

  return SF_OK;
}

static gboolean
is_superseded (const SfPainting *painting, guint index)
{
  for (guint i = index + 1; i < painting->done; i++)
    if (dab_at (painting, i)->pick
        && dab_at (painting, i)->pick->previous == dab_at (painting, index)->pick)
      return TRUE;

  return FALSE;
}

/* The pick whose coverage a dab paints, or NULL. */
static const SfPick *
shown_pick (const SfPainting *painting, guint index)
{
  const SfPick *pick = sf_pick_last_settled (dab_at (painting, index)->pick);

  return pick && pick->coverage && pick->mark != SF_NO_BRUSH && !is_superseded (painting, index)
           ? pick
           : NULL;
}

static SfStatus
draw_pick (SfPainting *painting, guint index)
{
  const Dab *dab = dab_at (painting, index);
  const SfPick *pick = shown_pick (painting, index);
  const SfBox area = painting->area;

  if (!pick)
    return SF_OK;

  const SfBox box = { pick->box.left + (int) dab->x - area.left,
                      pick->box.top + (int) dab->y - area.top, pick->box.width, pick->box.height };
  const SfBox shown = sf_box_grow (box, 0, (SfBox) { 0, 0, area.width, area.height });

  SF_TRY (sf_marks_ensure (&painting->marks, area.width, area.height));

  for (int y = shown.top; y < shown.top + shown.height; y++)
    for (int x = shown.left; x < shown.left + shown.width; x++)
      if (*(const uint16_t *) sf_plane_pixel (pick->coverage, x - box.left, y - box.top))
        put_mark (sf_plane_pixel (&painting->marks, x, y), pick->mark);

  return SF_OK;
}

/* Draws the dabs from `start` on, as far as they are done. */
static SfStatus
draw (SfPainting *painting, guint start)
{
  painting->version++;
  if (start == 0)
    sf_plane_clear (&painting->marks);

  for (guint i = start; i < painting->done; i++)
    {
      const Dab *dab = dab_at (painting, i);

      SF_TRY (dab->kind == DAB_PICK ? draw_pick (painting, i)
              : dab->kind == DAB_REPLACEMENT
                ? draw_replacement (painting, dab)
                : draw_line (painting, dab->kind == DAB_LINE ? dab - 1 : dab, dab));
    }

  return SF_OK;
}

static SfStatus
add_dab (SfPainting *painting, Dab dab)
{
  dab.x += (float) painting->area.left;
  dab.y += (float) painting->area.top;
  g_array_set_size (painting->dabs, painting->done++);
  g_array_append_val (painting->dabs, dab);

  return draw (painting, painting->done - 1);
}

SfStatus
sf_painting_start (SfPainting *painting, SfBox area, SfPlane *marks)
{
  sf_painting_clear (painting);
  painting->area = area;
  painting->dabs = g_array_new (FALSE, FALSE, sizeof (Dab));
  painting->first = marks->pixels != NULL;
  g_array_set_clear_func (painting->dabs, clear_dab);

  return marks->pixels ? sf_painting_replace (painting, marks) : SF_OK;
}

void
sf_painting_clear (SfPainting *painting)
{
  sf_plane_clear (&painting->marks);
  g_clear_pointer (&painting->dabs, g_array_unref);
  *painting = (SfPainting) { .version = painting->version + 1 };
}

SfStatus
sf_painting_move (SfPainting *painting, SfBox area)
{
  painting->area = area;

  return draw (painting, 0);
}

SfStatus
sf_painting_dab (SfPainting *painting, gboolean starts, float x, float y, float radius, int mark)
{
  const gboolean goes_on = !starts && painting->done > 0
                           && dab_at (painting, painting->done - 1)->kind <= DAB_LINE;

  return add_dab (painting,
                  (Dab) { goes_on ? DAB_LINE : DAB_DOT, x, y, radius, mark, { 0 }, NULL });
}

SfStatus
sf_painting_replace (SfPainting *painting, SfPlane *marks)
{
  Dab dab = { .kind = DAB_REPLACEMENT };

  SF_SWAP (dab.replacement, *marks);

  return add_dab (painting, dab);
}

SfStatus
sf_painting_add_pick (SfPainting *painting, SfPick *pick)
{
  return add_dab (painting, (Dab) { .kind = DAB_PICK, .pick = pick });
}

SfStatus
sf_painting_redraw (SfPainting *painting)
{
  return draw (painting, 0);
}

SfPick *
sf_painting_current_pick (const SfPainting *painting, int mark)
{
  for (guint i = painting->done; i > 0; i--)
    {
      const Dab *dab = dab_at (painting, i - 1);

      if (dab->pick && dab->pick->mark == mark)
        return dab->pick;
      if (dab->kind == DAB_REPLACEMENT || mark != SF_NO_BRUSH)
        break;
    }

  return NULL;
}

SfPick *
sf_painting_unsettled_pick (const SfPainting *painting)
{
  for (guint i = painting->done; i > 0 && dab_at (painting, i - 1)->kind != DAB_REPLACEMENT; i--)
    {
      SfPick *pick = dab_at (painting, i - 1)->pick;

      if (pick && !pick->is_settled && !is_superseded (painting, i - 1))
        return pick;
    }

  return NULL;
}

gboolean
sf_painting_next_stroke (const SfPainting *painting, SfPaintedStroke *stroke)
{
  guint first = stroke->end;

  /* What came before a replacement is gone. */
  for (guint i = 0; stroke->end == 0 && i < painting->done; i++)
    first = dab_at (painting, i)->kind == DAB_REPLACEMENT ? i + 1 : first;
  while (first < painting->done && dab_at (painting, first)->pick && !shown_pick (painting, first))
    first++;
  if (first >= painting->done)
    return FALSE;

  const Dab *start = dab_at (painting, first);
  const SfPick *pick = shown_pick (painting, first);

  if (pick)
    {
      *stroke = (SfPaintedStroke) { first, first + 1, pick->mark, 0, pick->serial };
      return TRUE;
    }

  *stroke = (SfPaintedStroke) { first, first, start->mark, start->radius,
                                (guint64) first << 8 | (guint8) start->mark };
  do
    {
      const Dab *dab = dab_at (painting, stroke->end++);

      stroke->digest =
        sf_digest_word (stroke->digest + sf_float_bits (dab->radius),
                        (guint64) sf_float_bits (dab->x) << 32 | sf_float_bits (dab->y));
    }
  while (stroke->end < painting->done && dab_at (painting, stroke->end)->kind == DAB_LINE);

  return TRUE;
}

SfVector
sf_painting_point (const SfPainting *painting, guint dab)
{
  return (SfVector) { dab_at (painting, dab)->x, dab_at (painting, dab)->y };
}

/* With a free pixel all around. */
static SfBox
bounds_of (const SfPainting *painting, const SfPaintedStroke *stroke)
{
  SfBox bounds = { 0 };

  for (guint i = stroke->first; i < stroke->end; i++)
    {
      const Dab *dab = dab_at (painting, i);
      const int reach = (int) dab->radius + 3;

      bounds = sf_box_unite (bounds, (SfBox) { (int) dab->x - reach, (int) dab->y - reach,
                                               2 * reach + 1, 2 * reach + 1 });
    }

  return bounds;
}

enum
{
  UNPAINTED,
  PAINTED,
  OUTSIDE,
};

static bool
admit_outside (void *data, G_GNUC_UNUSED size_t from, size_t to)
{
  uint8_t *mark = (uint8_t *) data + to;
  const bool joins = *mark == UNPAINTED;

  *mark = joins ? OUTSIDE : *mark;

  return joins;
}

static SfStatus
mark_outside (SfPlane *marks)
{
  SF_AUTO_FREE size_t *members = sf_alloc (sf_plane_area (marks), sizeof *members);
  SfFlood flood = { members, 0, admit_outside, marks->pixels };

  if (!members || !marks->pixels)
    return SF_ERROR_MEMORY;

  sf_flood_offer (&flood, 0, 0);
  sf_flood_plane (&flood, marks);

  return SF_OK;
}

/* A circle drawn by hand seldom quite closes. */
static SfStatus
draw_alone (const SfPainting *painting, const SfPaintedStroke *stroke, gboolean closes,
            SfPainting *alone)
{
  Dab first = *dab_at (painting, stroke->first);
  Dab last = first;

  first.mark = PAINTED;
  for (guint i = stroke->first; i < stroke->end; i++)
    {
      Dab next = *dab_at (painting, i);

      next.mark = PAINTED;
      SF_TRY (draw_line (alone, &last, &next));
      last = next;
    }

  const float side = (float) MIN (alone->area.width, alone->area.height) - 2 * stroke->radius;

  return closes && hypotf (last.x - first.x, last.y - first.y) < side / 2
           ? draw_line (alone, &last, &first)
           : SF_OK;
}

static SfStatus
cover_path (const SfPainting *painting, const SfPaintedStroke *stroke, gboolean encloses,
            SfMaskPart *part)
{
  __attribute__ ((cleanup (sf_painting_clear))) SfPainting alone = { .area = bounds_of (painting,
                                                                                        stroke) };

  if (!sf_boxes_overlap (alone.area, painting->area))
    return SF_OK;

  SF_TRY (draw_alone (painting, stroke, encloses, &alone));
  if (encloses)
    SF_TRY (mark_outside (&alone.marks));

  part->box = sf_box_grow (alone.area, 0, painting->area);
  SF_TRY (sf_plane_init (&part->coverage, part->box.width, part->box.height, sizeof (uint16_t)));

  const SfBox box = sf_box_within (part->box, alone.area);

  for (int y = 0; y < box.height; y++)
    {
      const uint8_t *marks = sf_plane_pixel (&alone.marks, box.left, box.top + y);
      uint16_t *row = sf_plane_row (&part->coverage, y);

      for (int x = 0; x < box.width; x++)
        row[x] = marks[x] == PAINTED || (encloses && marks[x] == UNPAINTED) ? UINT16_MAX : 0;
    }

  return sf_coverage_trim (&part->coverage, &part->box);
}

SfStatus
sf_painting_cover (const SfPainting *painting, const SfPaintedStroke *stroke, gboolean encloses,
                   SfMaskPart *part)
{
  const SfPick *pick = shown_pick (painting, stroke->first);

  if (!pick)
    return cover_path (painting, stroke, encloses, part);

  part->box = pick->box;
  SF_TRY (sf_plane_copy (&part->coverage, pick->coverage));

  return sf_coverage_trim (&part->coverage, &part->box);
}

gboolean
sf_painting_is_used (const SfPainting *painting)
{
  return painting->dabs && painting->dabs->len > 0;
}

gboolean
sf_painting_can_undo (const SfPainting *painting)
{
  return painting->done > painting->first;
}

gboolean
sf_painting_can_redo (const SfPainting *painting)
{
  return painting->dabs && painting->done < painting->dabs->len;
}

SfStatus
sf_painting_undo (SfPainting *painting)
{
  while (sf_painting_can_undo (painting))
    if (dab_at (painting, --painting->done)->kind != DAB_LINE)
      break;

  return draw (painting, 0);
}

SfStatus
sf_painting_redo (SfPainting *painting)
{
  const guint start = painting->done;

  while (sf_painting_can_redo (painting)
         && (painting->done == start || dab_at (painting, painting->done)->kind == DAB_LINE))
    painting->done++;

  /* A pick may take away from the one before. */
  return draw (painting, painting->done > start && dab_at (painting, start)->pick ? 0 : start);
}
