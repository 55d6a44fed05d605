/* Plans the reframing of the picture that a removal has left. */
#include "reframe/bars.h"
#include "reframe/reframe.h"
#include "retarget/frame.h"
#include "retarget/layout.h"
#include "retarget/planner.h"
#include "warp/spans.h"

typedef struct
{
  SfBox unbarred; /* the picture without its black bars; of no size until it is found */
  SfPlainBorder border;
  SfFrame frame;
} Planner;

/* Whether any side may be extended, with transparency, a colour or a blur. */
static bool
adds_bars (SfExtendWith extend_with)
{
  return extend_with == SF_EXTEND_TRANSPARENT || extend_with == SF_EXTEND_COLOR
         || extend_with == SF_EXTEND_BLUR;
}

/* Takes an interval from a side of one length to a side of another. What is left lies within that,
 * and has a pixel. Boxes pass so between the source and what a removal has left, since seams leave
 * no straight edge to follow. */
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
width_by_content (const SfAnalysis *analysis, const int size[2])
{
  const SfPlane *guide = &analysis->picture.guide;
  const double stretch = (double) size[0] / guide->width * guide->height / size[1];
  const double plain = analysis->params.allow_warp ? 1 - analysis->params.amount / 100 : 0;

  return (int) sf_clamp_double (round (size[0] / pow (stretch, plain)), 1, SF_MAX_SIDE);
}

/* The user's crop, or else the picture without its black bars. Those stay if only its size
 * changes. */
static void
set_room (SfReframeTask *task, const SfAnalysis *analysis, SfBox unbarred, SfBox crop)
{
  SfInterval *room = task->room;

  room[0] = (SfInterval) { 0, task->source[0] };
  room[1] = (SfInterval) { 0, task->source[1] };
  task->has_crop = crop.width > 0 && crop.height > 0;

  if (task->has_crop)
    {
      room[0] =
        rescale (crop.left, (double) crop.left + crop.width, analysis->source[0], room[0].end);
      room[1] =
        rescale (crop.top, (double) crop.top + crop.height, analysis->source[1], room[1].end);
    }
  else if (task->may_crop && !sf_has_target_shape (task, room))
    {
      room[0] = (SfInterval) { unbarred.left, unbarred.left + unbarred.width };
      room[1] = (SfInterval) { unbarred.top, unbarred.top + unbarred.height };
    }
}

static SfReframeTask
task_for (const Planner *planner, const SfAnalysis *analysis, const SfTarget *target,
          const int size[2])
{
  const SfRetargetParams *params = &analysis->params;
  const SfExtendWith extend_with = params->extend_with;
  SfReframeTask task = {
    .scene = analysis->scene,
    .border = &planner->border,
    .source = { analysis->picture.guide.width, analysis->picture.guide.height },
    .target = { width_by_content (analysis, size), size[1] },
    .anchor = target->anchor,
    .focus = { target->has_focus ? target->focus[0] : -1,
               target->has_focus ? target->focus[1] : -1 },
    .margin = target->has_margin ? target->margin / 100 : -1,
    .variation = target->variation,
    .may_crop = params->allow_crop,
    .may_warp = params->allow_warp,
    .may_extend = params->allow_extend,
    .may_add_bars = adds_bars (extend_with),
    .insists_on_content = extend_with == SF_EXTEND_CONTENT
                          || (!params->allow_crop && !params->allow_warp),
    .may_blur = params->allow_extend
                && (extend_with == SF_EXTEND_AUTO || extend_with == SF_EXTEND_BLUR),
    .insists_on_blur = extend_with == SF_EXTEND_BLUR,
    .rigidity = params->rigidity / 100,
  };

  set_room (&task, analysis, planner->unbarred, target->crop);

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
extension_of (const SfFrame *frame, const SfFraming *framing, SfExtendWith extend_with)
{
  if (frame->place.width == frame->width && frame->place.height == frame->height)
    return SF_EXTENSION_NONE;

  return framing->is_on_blur              ? SF_EXTENSION_BLUR
         : framing->has_content           ? SF_EXTENSION_CONTENT
         : !adds_bars (extend_with)       ? SF_EXTENSION_BORDER
         : extend_with == SF_EXTEND_COLOR ? SF_EXTENSION_COLOR
         : extend_with == SF_EXTEND_BLUR  ? SF_EXTENSION_BLUR
                                          : SF_EXTENSION_TRANSPARENT;
}

static SfStatus
find_frame (Planner *planner, const SfAnalysis *analysis, const SfTarget *target, const int size[2],
            SfRoute *route)
{
  const SfReframeTask task = task_for (planner, analysis, target, size);
  SfFrame *frame = &planner->frame;
  SfFraming framing;

  SF_TRY (sf_reframe (&framing, &task));
  framing.place[0] =
    rescale (framing.place[0].begin, framing.place[0].end, task.target[0], size[0]);

  *frame = (SfFrame) { .crop = box_of (framing.crop[0], framing.crop[1]),
                       .place = box_of (framing.place[0], framing.place[1]),
                       .width = size[0],
                       .height = size[1] };
  frame->extension = extension_of (frame, &framing, analysis->params.extend_with);
  memcpy (frame->material, framing.material, sizeof framing.material);
  route->crop = frame->crop;
  route->kept = box_of (
    rescale (framing.crop[0].begin, framing.crop[0].end, task.source[0], analysis->source[0]),
    rescale (framing.crop[1].begin, framing.crop[1].end, task.source[1], analysis->source[1]));
  route->warnings = framing.warnings;
  route->variation_count = framing.variation_count;

  if (!framing.is_warped && frame->crop.width == frame->place.width
      && frame->crop.height == frame->place.height)
    return SF_OK;

  route->spans = frame->spans;
  SF_TRY (make_spans (&framing, SF_AXIS_HEIGHT, &frame->spans[SF_AXIS_HEIGHT]));

  return make_spans (&framing, SF_AXIS_WIDTH, &frame->spans[SF_AXIS_WIDTH]);
}

static void
clear (void *state)
{
  SfFrame *frame = &((Planner *) state)->frame;

  sf_plane_clear (&frame->spans[SF_AXIS_WIDTH]);
  sf_plane_clear (&frame->spans[SF_AXIS_HEIGHT]);
  for (int side = 0; side < 4; side++)
    sf_shared_fill_clear (&frame->side_fills[side]);
}

static SfStatus
plan (void *state, SfAnalysis *analysis, const SfTarget *target, const int size[2], SfRoute *route,
      SfJob *job, SfMeter *meter)
{
  Planner *planner = state;

  (void) meter;
  clear (planner);
  SF_TRY (sf_analysis_find_scene (analysis, job));

  if (planner->unbarred.width == 0)
    {
      planner->unbarred = sf_bars_find_picture (&analysis->picture.guide);
      sf_border_find (&planner->border, &analysis->picture.guide, planner->unbarred);
    }

  return find_frame (planner, analysis, target, size, route);
}

static SfStatus
finish (void *state, const SfAnalysis *analysis, SfJob *job)
{
  return sf_frame_fill_sides (&((Planner *) state)->frame, analysis, job);
}

/* The stages so far are those of the removal, through which a border's pixels are traced. */
static void
set_added_area (const Planner *planner, SfStages *stages)
{
  const SfFrame *frame = &planner->frame;
  SfAddedArea *area = &stages->added;

  *area = (SfAddedArea) { .kind = frame->extension, .place = frame->place };
  if (area->kind == SF_EXTENSION_NONE)
    return;

  for (int side = 0; side < 4; side++)
    {
      area->strips[side] = sf_frame_strip (frame, side);
      area->xs[side] = planner->border.sides[side / 2][side % 2].typical[SF_AXIS_WIDTH];
      area->ys[side] = planner->border.sides[side / 2][side % 2].typical[SF_AXIS_HEIGHT];
    }

  if (stages->count > 0)
    stages->items[0]->kind->trace (stages->items[0], area->xs, area->ys, 4);
}

static SfStatus
add_stages (const void *state, const SfAnalysis *analysis, SfStages *stages, const SfJob *job)
{
  const SfFrame *frame = &((const Planner *) state)->frame;
  const SfBox canvas = { -frame->place.left, -frame->place.top, frame->width, frame->height };

  SF_TRY (sf_stages_add_seams (stages, &analysis->removal, &analysis->picture.marks, job));
  set_added_area (state, stages);
  SF_TRY (frame->spans[SF_AXIS_WIDTH].pixels
            ? sf_stages_add_warp (stages, frame->crop, frame->spans)
            : sf_stages_add_window (stages, frame->crop));
  SF_TRY (sf_stages_add_window (stages, canvas));

  const int unfilled = stages->count;

  for (int side = 0; side < 4; side++)
    SF_TRY (sf_stages_add_fill (stages, frame->side_fills[side]));

  return frame->extension == SF_EXTENSION_CONTENT && stages->count == unfilled
           ? sf_stages_add_smear (stages, frame->place)
           : SF_OK;
}

/* Where a share of the picture's side ends up in the result, or the nearest place that is in it. */
static double
moved (const SfFrame *frame, const SfAnalysis *analysis, SfAxis axis, double share)
{
  const SfBox *crop = &frame->crop;
  const SfBox *place = &frame->place;
  const SfSpan *spans = frame->spans[axis].pixels;
  const int length = axis == SF_AXIS_WIDTH ? place->width : place->height;
  const double in_crop = share * sf_plane_side (&analysis->picture.guide, axis)
                         - (axis == SF_AXIS_WIDTH ? crop->left : crop->top);
  int passed = 0;

  while (passed < length && (spans ? spans[passed].end : passed + 1) <= in_crop)
    passed++;

  return passed + (axis == SF_AXIS_WIDTH ? place->left : place->top);
}

static void
add_head (SfLayoutSpace *canvas, const SfFrame *frame, const SfAnalysis *analysis,
          const SfRegion *face)
{
  const SfRect bounds = sf_head_bounds (face);
  SfRect *before = &canvas->heads[canvas->head_count];
  SfRect *after = &canvas->moved_heads[canvas->head_count];

  for (SfAxis axis = SF_AXIS_WIDTH; axis <= SF_AXIS_HEIGHT; axis++)
    {
      before->begin[axis] = bounds.begin[axis] * canvas->source[axis];
      before->end[axis] = bounds.end[axis] * canvas->source[axis];
      after->begin[axis] = moved (frame, analysis, axis, bounds.begin[axis]);
      after->end[axis] = moved (frame, analysis, axis, bounds.end[axis]);
    }

  canvas->head_count += after->end[0] > after->begin[0] && after->end[1] > after->begin[1];
}

/* Whether the result is the whole source, scaled evenly. A design is then left as it is. */
static bool
is_only_scaled (const SfFrame *frame, const SfAnalysis *analysis)
{
  const double width = (double) analysis->source[0] * frame->height / analysis->source[1];

  return frame->crop.width == analysis->source[0] && frame->crop.height == analysis->source[1]
         && frame->place.width == frame->width && frame->place.height == frame->height
         && fabs (width - frame->width) <= 1;
}

static SfBox
scale_box (SfBox box, double scale)
{
  return (SfBox) { (int) lround (scale * box.left), (int) lround (scale * box.top),
                   sf_max ((int) (scale * box.width), 1), sf_max ((int) (scale * box.height), 1) };
}

static SfStatus
place_layers (const void *state, const SfAnalysis *analysis, const SfBox *layers, SfBox *placed,
              int count)
{
  const SfFrame *frame = &((const Planner *) state)->frame;
  SfLayoutSpace canvas = {
    .source = { analysis->source[0], analysis->source[1] },
    .target = { frame->width, frame->height },
    .scale = fmax ((double) frame->place.width / frame->crop.width,
                   (double) frame->place.height / frame->crop.height),
  };

  if (is_only_scaled (frame, analysis))
    {
      for (int i = 0; i < count; i++)
        placed[i] = scale_box (layers[i], canvas.scale);

      return SF_OK;
    }

  for (int i = 0; i < analysis->scene->regions.count; i++)
    if (sf_is_notable_face (&analysis->scene->regions.items[i]))
      add_head (&canvas, frame, analysis, &analysis->scene->regions.items[i]);

  return sf_layout (&canvas, layers, placed, count);
}

const SfPlannerClass sf_reframe_planner = {
  .state_size = sizeof (Planner),
  .plan = plan,
  .finish = finish,
  .add_stages = add_stages,
  .place_layers = place_layers,
  .clear = clear,
};
