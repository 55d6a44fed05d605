/* From a list of strokes to the masks of each hole. */
#include "core/box.h"
#include "filters/common/digest.h"
#include "filters/fill/private.h"

SfFillStroke
sf_fill_stroke_new (SfFillStrokeKind kind, SfMaskPart *part)
{
  static int serial = 1;

  return (SfFillStroke) { kind, g_atomic_int_add (&serial, 1), part->box,
                          sf_shared_plane_take (&part->coverage) };
}

void
sf_fill_stroke_clear (gpointer stroke)
{
  sf_shared_plane_clear (&((SfFillStroke *) stroke)->coverage);
}

bool
sf_fill_stroke_covers (const SfFillStroke *stroke, int x, int y)
{
  x -= stroke->box.left;
  y -= stroke->box.top;

  return x >= 0 && y >= 0 && x < stroke->coverage->width && y < stroke->coverage->height
         && *(const uint16_t *) sf_plane_pixel (stroke->coverage, x, y) > 0;
}

GArray *
sf_fill_strokes_new (void)
{
  GArray *strokes = g_array_new (FALSE, FALSE, sizeof (SfFillStroke));

  g_array_set_clear_func (strokes, sf_fill_stroke_clear);

  return strokes;
}

void
sf_fill_strokes_add (GArray *strokes, const SfFillStroke *stroke)
{
  sf_shared_plane_acquire (stroke->coverage);
  g_array_append_vals (strokes, stroke, 1);
}

void
sf_fill_strokes_add_masks (GArray *strokes, const SfFillSettings *settings, SfMaskPart *hole,
                           SfMaskPart *source, SfMaskPart *straight)
{
  SfMaskPart *const parts[] = { hole, source, straight };

  for (SfFillStrokeKind kind = SF_STROKE_HOLE; kind <= SF_STROKE_STRAIGHT_MASK; kind++)
    if (parts[kind]->coverage.pixels || (kind == SF_STROKE_SOURCE_MASK && settings->source_mask))
      {
        const SfFillStroke stroke = sf_fill_stroke_new (kind, parts[kind]);

        g_array_append_val (strokes, stroke);
      }
}

/* The latest task that is kept, and that covers the corner of `place` if that is given; or -1. */
static int
find_task (const SfFillPlan *plan, const SfBox *place)
{
  int number = (int) plan->tasks->len;

  while (number-- > 0)
    {
      const SfFillTask *task = sf_fill_task_at (plan, number);
      const SfFillStroke *stroke = sf_fill_stroke_at (plan->strokes, task->index);

      if (!task->is_discarded
          && (!place || sf_fill_stroke_covers (stroke, place->left, place->top)))
        break;
    }

  return number;
}

static void
replay (SfFillPlan *plan, guint index)
{
  const SfFillStroke *stroke = sf_fill_stroke_at (plan->strokes, index);
  SfFillTask *current = plan->current < 0 ? NULL
                                          : &g_array_index (plan->tasks, SfFillTask, plan->current);

  plan->owners[index] = current ? plan->current : (int) plan->tasks->len;

  if ((stroke->kind == SF_STROKE_HOLE || stroke->kind == SF_STROKE_REMOVE)
      && stroke->coverage->pixels)
    {
      plan->current = (int) plan->tasks->len;
      g_array_append_vals (plan->tasks, &(SfFillTask) { .index = index }, 1);
    }
  else if (stroke->kind == SF_STROKE_CHOOSE && find_task (plan, &stroke->box) >= 0)
    plan->current = find_task (plan, &stroke->box);
  else if (stroke->kind == SF_STROKE_RETRY && current)
    current->retries++;
  else if (stroke->kind == SF_STROKE_DISCARD && current)
    {
      current->is_discarded = true;
      plan->current = find_task (plan, NULL);
    }
}

SfFillPlan
sf_fill_plan (const GArray *strokes)
{
  SfFillPlan plan = { strokes, g_array_new (FALSE, FALSE, sizeof (SfFillTask)),
                      g_new (int, strokes->len), -1 };

  for (guint i = 0; i < strokes->len; i++)
    replay (&plan, i);

  return plan;
}

void
sf_fill_plan_clear (SfFillPlan *plan)
{
  g_array_unref (plan->tasks);
  g_free (plan->owners);
}

const SfFillStroke *
sf_fill_strokes_current (const GArray *strokes)
{
  g_auto (SfFillPlan) plan = sf_fill_plan (strokes);

  return plan.current < 0
           ? NULL
           : sf_fill_stroke_at (strokes, sf_fill_task_at (&plan, plan.current)->index);
}

/* Whether a stroke adds to one of a task's masks. */
static bool
adds_to (const SfFillPlan *plan, guint number, SfBox bounds, SfFillMask mask, guint index)
{
  const SfFillStroke *stroke = sf_fill_stroke_at (plan->strokes, index);

  if (mask == SF_FILL_MASK_HOLE)
    return index == sf_fill_task_at (plan, number)->index;
  if (mask == SF_FILL_MASK_SOURCE)
    return stroke->kind == SF_STROKE_SOURCE_MASK
           || (stroke->kind == SF_STROKE_SOURCE && plan->owners[index] == (int) number);

  return (stroke->kind == SF_STROKE_STRAIGHT_MASK || stroke->kind == SF_STROKE_LINE)
         && sf_boxes_overlap (stroke->box, bounds);
}

SfFillSite
sf_fill_site (const SfFillPlan *plan, guint number, const SfFillRequest *request)
{
  const SfBox hole = sf_fill_stroke_at (plan->strokes, sf_fill_task_at (plan, number)->index)->box;
  SfFillSite site = { .bounds = sf_box_grow (hole, request->settings.grow, request->picture) };
  SfBox source = { 0 };
  SfBox painted = { 0 };

  for (guint i = 0; i < plan->strokes->len; i++)
    {
      const SfFillStroke *stroke = sf_fill_stroke_at (plan->strokes, i);
      const bool is_source = adds_to (plan, number, site.bounds, SF_FILL_MASK_SOURCE, i);
      const bool is_line = adds_to (plan, number, site.bounds, SF_FILL_MASK_STRAIGHT, i);
      const bool adds = is_source || is_line
                        || adds_to (plan, number, site.bounds, SF_FILL_MASK_HOLE, i);

      if (adds || (stroke->kind == SF_STROKE_ERASE && sf_boxes_overlap (stroke->box, painted)))
        site.digest = sf_digest_word (site.digest + 1, stroke->serial);
      if (adds && stroke->kind >= SF_STROKE_REMOVE)
        painted = sf_box_unite (painted, stroke->box);
      if (is_source && stroke->coverage->pixels)
        source = sf_box_unite (source, stroke->box);
      site.has_source |= is_source;
      site.has_lines |= is_line;
    }

  site.window = sf_fill_window (site.bounds, source, request->picture);

  return site;
}

static void
draw (const SfFillStroke *stroke, SfBox window, SfPlane *coverage)
{
  if (!stroke->coverage->pixels || !sf_boxes_overlap (stroke->box, window))
    return;

  const SfBox box = sf_box_grow (stroke->box, 0, window);
  const bool erases = stroke->kind == SF_STROKE_ERASE;

  for (int y = box.top; y < box.top + box.height; y++)
    {
      const uint16_t *from =
        sf_plane_pixel (stroke->coverage, box.left - stroke->box.left, y - stroke->box.top);
      uint16_t *to = sf_plane_pixel (coverage, box.left - window.left, y - window.top);

      for (int x = 0; x < box.width; x++)
        to[x] = erases ? MIN (to[x], UINT16_MAX - from[x]) : MAX (to[x], from[x]);
    }
}

/* The settings' masks are drawn last, so that they are not erased. */
SfStatus
sf_fill_gather (const SfFillPlan *plan, guint number, const SfFillSite *site, SfFillMask mask,
                SfPlane *coverage)
{
  SF_TRY (
    sf_plane_init_zeroed (coverage, site->window.width, site->window.height, sizeof (uint16_t)));

  for (int is_setting = 0; is_setting < 2; is_setting++)
    for (guint i = 0; i < plan->strokes->len; i++)
      {
        const SfFillStroke *stroke = sf_fill_stroke_at (plan->strokes, i);

        if ((stroke->kind < SF_STROKE_REMOVE) == is_setting
            && (stroke->kind == SF_STROKE_ERASE || adds_to (plan, number, site->bounds, mask, i)))
          draw (stroke, site->window, coverage);
      }

  return SF_OK;
}
