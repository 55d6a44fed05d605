/* Lists the framings that are worth offering, the best first, and works out the one that is asked
 * for. */
#include "reframe/reframe.h"

#include "reframe/continuation.h"
#include "reframe/costs.h"
#include "reframe/extend.h"
#include "reframe/product.h"
#include "reframe/search.h"

enum
{
  MOST_VARIATIONS = 4,
  FINAL_CELLS = 1500,
};

/* A picture is shown whole if sparing its text costs more than this, in the unit of costs.h: for
 * small print, and for as much as a title. */
static const double DEAREST_TEXT[2] = { 1.5, 0.35 };
static const double TITLE = 0.05;

/* It is also shown whole if this share of it is text, but never to fill less than the next. */
static const double MOSTLY_TEXT = 0.25;
static const double THINNEST_STRIP = 0.15;

typedef struct
{
  SfCandidate items[MOST_VARIATIONS];
  int count;
} Variations;

static void
add (Variations *variations, SfCandidate candidate)
{
  if (candidate.cost < INFINITY && variations->count < MOST_VARIATIONS)
    variations->items[variations->count++] = candidate;
}

static unsigned
warnings_of (const SfReframeTask *task, const SfInterval crop[2])
{
  const SfRect rect = sf_crop_rect (task, crop);

  return sf_crop_warnings (task->scene, &rect);
}

/* Whether the picture is a thing on a plain ground, or all that may be done is to add canvas. */
static bool
is_simply_extended (const SfReframeTask *task)
{
  return task->may_extend && !task->has_crop
         && ((!task->may_crop && !task->may_warp)
             || (sf_is_on_plain_ground (task->border) && !sf_has_target_shape (task, task->room)));
}

/* A plain border alone will do, unless it is all that may be done and the anchor is against it. */
static bool
extend_simply (SfFraming *framing, const SfReframeTask *task)
{
  const bool must_continue = sf_may_continue (task) && !task->may_crop && !task->may_warp;

  if (sf_center_product (framing, task))
    return true;
  if (!is_simply_extended (task))
    return false;
  if ((!must_continue || task->anchor == SF_ANCHOR_AUTO) && sf_extend_whole (framing, task))
    return true;
  if (must_continue)
    sf_continue_whole (framing, task);

  return must_continue;
}

/* The best, apart from a blur. The search judges a warp on a coarse mesh, so it may take one that
 * the final mesh shows to be flawed. A crop is better then, unless the user has said what to keep.
 */
static SfCandidate
find_best (const SfReframeTask *task)
{
  SfReframeTask rigid = *task;
  SfFraming simple = { 0 };
  SfSceneMesh mesh;

  if (extend_simply (&simple, task))
    return (SfCandidate) { { simple.crop[0], simple.crop[1] }, SF_REST_GROUND, 0 };

  const SfCandidate best = sf_search_best (task);

  rigid.may_warp = false;

  return best.rest == SF_REST_WARP && task->may_crop && !task->has_crop
             && !task->scene->has_protection
             && sf_strain_minimize (&mesh, task, best.crop, FINAL_CELLS).warnings
           ? sf_search_best (&rigid)
           : best;
}

static bool
is_steered (const SfReframeTask *task)
{
  return task->has_crop || task->anchor != SF_ANCHOR_AUTO || task->focus[0] >= 0
         || task->focus[1] >= 0;
}

/* Whether text would be cut without the blur, or be saved only by a frame that spoils the rest. */
static bool
blur_saves_text (const SfReframeTask *task, const SfCandidate *best)
{
  const SfRegions *regions = &task->scene->regions;
  const double stretch = sf_crop_stretch (task, task->room);
  SfReframeTask blind = *task;
  double area = 0;

  for (int i = 0; i < regions->count; i++)
    area += regions->items[i].kind == SF_REGION_TEXT ? regions->items[i].area : 0;
  if (area == 0 || is_steered (task) || best->rest == SF_REST_GROUND || !task->may_crop
      || fmin (stretch, 1 / stretch) < THINNEST_STRIP)
    return false;
  if (area >= MOSTLY_TEXT || warnings_of (task, best->crop) & SF_WARNING_TEXT_CUT)
    return true;

  blind.ignores_text = true;

  const SfCandidate careless = sf_search_best (&blind);

  return warnings_of (task, careless.crop) & SF_WARNING_TEXT_CUT
         && best->cost > careless.cost + DEAREST_TEXT[0]
                           + (DEAREST_TEXT[1] - DEAREST_TEXT[0]) * sf_ramp (area, 0, TITLE);
}

/* The blur comes first if it is asked for or saves text, second if the best has any other flaw,
 * and else third. */
static Variations
list_variations (const SfReframeTask *task)
{
  const SfCandidate best = find_best (task);
  const unsigned warnings = warnings_of (task, best.crop);
  const bool offers_blur = task->may_blur && !sf_has_target_shape (task, task->room)
                           && (task->insists_on_blur || best.rest != SF_REST_GROUND);
  const SfCandidate blur = { { task->room[0], task->room[1] },
                             SF_REST_BLUR,
                             offers_blur ? 0 : INFINITY };
  const int blur_rank = task->insists_on_blur || (offers_blur && blur_saves_text (task, &best)) ? 0
                        : warnings                                                              ? 1
                                                                                                : 2;
  Variations variations = { .count = 0 };

  for (int rank = 0; rank < MOST_VARIATIONS; rank++)
    {
      if (rank == blur_rank)
        add (&variations, blur);
      if (rank == 0)
        add (&variations, best);
      else if (!task->has_crop && variations.count < MOST_VARIATIONS)
        add (&variations, sf_search_unlike (task, variations.items, variations.count));
    }

  return variations;
}

static void
work_out (SfFraming *framing, const SfReframeTask *task, const SfCandidate *chosen)
{
  SfSceneMesh mesh;

  for (int axis = 0; axis < 2; axis++)
    {
      framing->crop[axis] = chosen->crop[axis];
      framing->place[axis] = (SfInterval) { 0, task->target[axis] };
    }

  switch (chosen->rest)
    {
    case SF_REST_NONE:
      break;
    case SF_REST_WARP:
      framing->is_warped = true;
      framing->warnings = sf_strain_minimize (&mesh, task, chosen->crop, FINAL_CELLS).warnings;
      memcpy (framing->sides, mesh.mesh.sides, sizeof framing->sides);
      break;
    case SF_REST_EXTEND:
      sf_extend_crop (framing->place, framing->crop, task);
      break;
    case SF_REST_CONTENT:
      sf_continue_crop (framing, task);
      break;
    case SF_REST_BLUR:
      framing->is_on_blur = true;
      sf_fit_crop (framing->place, framing->crop, task);
      break;
    case SF_REST_GROUND:
      extend_simply (framing, task);
      break;
    }
}

/* The white border of a print is no ground, and the portrait in it no product. It goes as bars do.
 */
static SfReframeTask
without_mount (const SfReframeTask *task)
{
  static const SfPlainBorder none;
  SfReframeTask inner = *task;

  if (!task->border->is_mount || !task->scene->lead.is_face || !task->may_crop || task->has_crop
      || task->margin >= 0 || sf_has_target_shape (task, task->room))
    return inner;

  inner.border = &none;
  for (SfAxis axis = SF_AXIS_WIDTH; axis <= SF_AXIS_HEIGHT; axis++)
    inner.room[axis] = sf_content_of (task, axis);

  return inner;
}

SfStatus
sf_reframe (SfFraming *framing, const SfReframeTask *given)
{
  const SfReframeTask inner = without_mount (given);
  const SfReframeTask *task = &inner;

  if (!task->may_crop && !task->may_warp && !task->may_extend)
    return SF_ERROR_NOTHING_ALLOWED;

  const Variations variations = list_variations (task);
  const SfCandidate *chosen =
    &variations.items[sf_clamp (task->variation, 0, variations.count - 1)];

  *framing = (SfFraming) { .variation_count = variations.count };
  work_out (framing, task, chosen);
  if (chosen->rest != SF_REST_GROUND)
    framing->warnings |= warnings_of (task, framing->crop);
  if (task->margin >= 0 && !task->has_crop && !sf_center_product (&(SfFraming) { 0 }, task))
    framing->warnings |= SF_WARNING_NO_MARGIN;

  return SF_OK;
}
