/* Plans the reframing of the picture that a removal has left. Boxes pass between that picture and
 * the source in proportion, since seams leave no straight edge to follow. */
#include "reframe/reframe.h"
#include "retarget/layout.h"
#include "retarget/plan.h"

/* From a side of one length to a side of another. What is left lies within it, and has a pixel. */
static SfInterval
rescale (double begin, double end, int from, int to)
{
  const int first = (int) sf_clamp_double (round (begin * to / from), 0, to - 1);

  return (SfInterval) { first, (int) sf_clamp_double (round (end * to / from), first + 1, to) };
}

static SfBox
box_of (SfInterval across, SfInterval down)
{
  return (SfBox) { across.begin, down.begin, sf_interval_length (across),
                   sf_interval_length (down) };
}

/* The part of the change of shape that does not go by content is plain scaling, afterwards. */
static int
width_by_content (const SfPlan *plan, const int size[2])
{
  const SfPlane *guide = &plan->picture.guide;
  const double stretch = (double) size[0] / guide->width * guide->height / size[1];
  const double plain = plan->params.allow_warp ? 1 - plan->params.amount / 100 : 0;

  return (int) sf_clamp_double (round (size[0] / pow (stretch, plain)), 1, SF_MAX_SIDE);
}

/* The user's crop, or else the picture without its black bars. Those stay if only its size
 * changes. */
static void
set_room (SfReframeTask *task, const SfPlan *plan, SfBox crop)
{
  const SfBox unbarred = plan->unbarred;
  SfInterval *room = task->room;

  room[0] = (SfInterval) { 0, task->source[0] };
  room[1] = (SfInterval) { 0, task->source[1] };
  task->has_crop = crop.width > 0 && crop.height > 0;

  if (task->has_crop)
    {
      room[0] =
        rescale (crop.left, (double) crop.left + crop.width, plan->source_width, room[0].end);
      room[1] =
        rescale (crop.top, (double) crop.top + crop.height, plan->source_height, room[1].end);
    }
  else if (task->may_crop && !sf_has_target_shape (task, room))
    {
      room[0] = (SfInterval) { unbarred.left, unbarred.left + unbarred.width };
      room[1] = (SfInterval) { unbarred.top, unbarred.top + unbarred.height };
    }
}

static SfReframeTask
task_for (const SfPlan *plan, const SfTarget *target, const int size[2])
{
  const SfRetargetParams *params = &plan->params;
  const SfExtendWith extend_with = params->extend_with;
  SfReframeTask task = {
    .scene = plan->scene,
    .border = &plan->border,
    .source = { plan->picture.guide.width, plan->picture.guide.height },
    .target = { width_by_content (plan, size), size[1] },
    .anchor = target->anchor,
    .focus = { target->has_focus ? target->focus[0] : -1,
               target->has_focus ? target->focus[1] : -1 },
    .margin = target->has_margin ? target->margin / 100 : -1,
    .variation = target->variation,
    .may_crop = params->allow_crop,
    .may_warp = params->allow_warp,
    .may_extend = params->allow_extend,
    .may_add_bars = sf_plan_adds_bars (plan),
    .insists_on_content = extend_with == SF_EXTEND_CONTENT
                          || (!params->allow_crop && !params->allow_warp),
    .may_blur = params->allow_extend
                && (extend_with == SF_EXTEND_AUTO || extend_with == SF_EXTEND_BLUR),
    .insists_on_blur = extend_with == SF_EXTEND_BLUR,
    .rigidity = params->rigidity / 100,
  };

  set_room (&task, plan, target->crop);

  return task;
}

static SfStatus
make_spans (const SfFraming *framing, SfAxis axis, SfPlane *spans)
{
  const SfMeshSide *side = &framing->sides[axis];
  const int source = sf_interval_length (framing->crop[axis]);
  SfProfile profile = { source, sf_interval_length (framing->place[axis]),
                        .count = framing->is_warped ? sf_min (source, SF_THUMBNAIL_MAX_SIDE) : 1 };

  for (int column = 0; column < profile.count; column++)
    profile.scales[column] = (double) profile.target / source;
  if (framing->is_warped)
    sf_profile_modulate (&profile, side->scales, side->count, NULL);

  return sf_profile_spans (&profile, spans);
}

static SfExtension
extension_of (const SfPlan *plan, const SfFraming *framing)
{
  const SfPlanFrame *frame = &plan->frame;

  if (frame->place.width == frame->width && frame->place.height == frame->height)
    return SF_EXTENSION_NONE;

  return framing->is_on_blur                           ? SF_EXTENSION_BLUR
         : framing->has_content                        ? SF_EXTENSION_CONTENT
         : !sf_plan_adds_bars (plan)                   ? SF_EXTENSION_BORDER
         : plan->params.extend_with == SF_EXTEND_COLOR ? SF_EXTENSION_COLOR
         : plan->params.extend_with == SF_EXTEND_BLUR  ? SF_EXTENSION_BLUR
                                                       : SF_EXTENSION_TRANSPARENT;
}

SfStatus
sf_plan_reframe (SfPlan *plan, const SfTarget *target, const int size[2])
{
  const SfReframeTask task = task_for (plan, target, size);
  SfFraming framing;

  SF_TRY (sf_reframe (&framing, &task));
  framing.place[0] =
    rescale (framing.place[0].begin, framing.place[0].end, task.target[0], size[0]);

  plan->frame = (SfPlanFrame) { .crop = box_of (framing.crop[0], framing.crop[1]),
                                .place = box_of (framing.place[0], framing.place[1]),
                                .width = size[0],
                                .height = size[1],
                                .variation_count = framing.variation_count };
  plan->frame.extension = extension_of (plan, &framing);
  memcpy (plan->frame.material, framing.material, sizeof framing.material);
  plan->warnings = framing.warnings;

  if (!framing.is_warped && plan->frame.crop.width == plan->frame.place.width
      && plan->frame.crop.height == plan->frame.place.height)
    return SF_OK;

  SF_TRY (make_spans (&framing, SF_AXIS_HEIGHT, &plan->spans[SF_AXIS_HEIGHT]));

  return make_spans (&framing, SF_AXIS_WIDTH, &plan->spans[SF_AXIS_WIDTH]);
}

int
sf_plan_variation_count (const SfPlan *plan)
{
  return sf_max (plan->frame.variation_count, 1);
}

SfBox
sf_plan_kept_box (const SfPlan *plan)
{
  const SfPlane *guide = &plan->picture.guide;
  const SfBox *crop = &plan->frame.crop;

  if (crop->width == 0)
    return (SfBox) { 0, 0, plan->source_width, plan->source_height };

  return box_of (rescale (crop->left, crop->left + crop->width, guide->width, plan->source_width),
                 rescale (crop->top, crop->top + crop->height, guide->height, plan->source_height));
}

/* Where a share of the picture's side ends up in the result, or the nearest place that is in it. */
static double
moved (const SfPlan *plan, SfAxis axis, double share)
{
  const SfBox *crop = &plan->frame.crop;
  const SfBox *place = &plan->frame.place;
  const SfSpan *spans = plan->spans[axis].pixels;
  const int length = axis == SF_AXIS_WIDTH ? place->width : place->height;
  const double in_crop = share * sf_plane_side (&plan->picture.guide, axis)
                         - (axis == SF_AXIS_WIDTH ? crop->left : crop->top);
  int passed = 0;

  while (passed < length && (spans ? spans[passed].end : passed + 1) <= in_crop)
    passed++;

  return passed + (axis == SF_AXIS_WIDTH ? place->left : place->top);
}

static void
add_head (SfLayoutSpace *canvas, const SfPlan *plan, const SfRegion *face)
{
  const SfRect bounds = sf_head_bounds (face);
  SfRect *before = &canvas->heads[canvas->head_count];
  SfRect *after = &canvas->moved_heads[canvas->head_count];

  for (SfAxis axis = SF_AXIS_WIDTH; axis <= SF_AXIS_HEIGHT; axis++)
    {
      before->begin[axis] = bounds.begin[axis] * canvas->source[axis];
      before->end[axis] = bounds.end[axis] * canvas->source[axis];
      after->begin[axis] = moved (plan, axis, bounds.begin[axis]);
      after->end[axis] = moved (plan, axis, bounds.end[axis]);
    }

  canvas->head_count += after->end[0] > after->begin[0] && after->end[1] > after->begin[1];
}

/* Whether the result is the whole source, scaled evenly. A design is then left as it is. */
static bool
is_only_scaled (const SfPlan *plan)
{
  const SfPlanFrame *frame = &plan->frame;
  const double width = (double) plan->source_width * frame->height / plan->source_height;

  return frame->crop.width == plan->source_width && frame->crop.height == plan->source_height
         && frame->place.width == frame->width && frame->place.height == frame->height
         && fabs (width - frame->width) <= 1;
}

static SfBox
scale_box (SfBox box, double scale)
{
  return (SfBox) { (int) lround (scale * box.left), (int) lround (scale * box.top),
                   sf_max ((int) (scale * box.width), 1), sf_max ((int) (scale * box.height), 1) };
}

SfStatus
sf_plan_place_layers (const SfPlan *plan, const SfBox *layers, SfBox *placed, int count)
{
  const SfPlanFrame *frame = &plan->frame;
  SfLayoutSpace canvas = {
    .source = { plan->source_width, plan->source_height },
    .target = { frame->width, frame->height },
    .scale = fmax ((double) frame->place.width / frame->crop.width,
                   (double) frame->place.height / frame->crop.height),
  };

  if (frame->width == 0)
    return SF_ERROR_SIZE;

  if (is_only_scaled (plan))
    {
      for (int i = 0; i < count; i++)
        placed[i] = scale_box (layers[i], canvas.scale);

      return SF_OK;
    }

  for (int i = 0; i < plan->scene->regions.count; i++)
    if (sf_is_notable_face (&plan->scene->regions.items[i]))
      add_head (&canvas, plan, &plan->scene->regions.items[i]);

  return sf_layout (&canvas, layers, placed, count);
}
