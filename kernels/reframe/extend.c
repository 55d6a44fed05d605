#include "reframe/extend.h"

/* What is left of a plain border that is cut, as a share of the content's longer side. */
static const double MARGIN = 0.08;

/* Whether the crop's edge lies in a plain border, or anything may be added. */
static bool
can_extend (const SfReframeTask *task, SfAxis axis, int end, SfInterval crop)
{
  const SfBorderSide *side = &task->border->sides[axis][end];
  const int inset = end ? task->source[axis] - crop.end : crop.begin;

  return task->may_add_bars || (side->is_plain && inset <= side->depth);
}

/* The share of new room that goes before the crop; below 0 if neither side can be extended. */
static double
share_before (const SfReframeTask *task, SfAxis axis, SfInterval crop)
{
  const bool before = can_extend (task, axis, 0, crop);
  const bool after = can_extend (task, axis, 1, crop);
  const double wanted = sf_anchor_share (task->anchor, axis);

  if (before && after)
    return wanted < 0 ? 0.5 : wanted;

  return before ? 1 : after ? 0 : -1;
}

/* A crop that is within a pixel of the target's side fills it. */
static bool
place_along (SfInterval *place, const SfReframeTask *task, SfAxis axis, SfInterval crop,
             double scale)
{
  const int side = task->target[axis];
  const int length = sf_clamp ((int) lround (scale * sf_interval_length (crop)), 1, side);
  const double share = share_before (task, axis, crop);

  place->begin = (int) (fmax (share, 0) * (side - length));
  place->end = place->begin + length;

  return length == side || share >= 0;
}

bool
sf_extend_crop (SfInterval *place, const SfInterval *crop, const SfReframeTask *task)
{
  const double scale = fmin ((double) task->target[0] / sf_interval_length (crop[0]),
                             (double) task->target[1] / sf_interval_length (crop[1]));

  return place_along (&place[0], task, SF_AXIS_WIDTH, crop[0], scale)
         && place_along (&place[1], task, SF_AXIS_HEIGHT, crop[1], scale);
}

void
sf_fit_crop (SfInterval *place, const SfInterval *crop, const SfReframeTask *task)
{
  SfReframeTask barred = *task;

  barred.may_add_bars = true;
  sf_extend_crop (place, crop, &barred);
}

SfInterval
sf_content_of (const SfReframeTask *task, SfAxis axis)
{
  const SfBorderSide *ends = task->border->sides[axis];
  const SfRect *kept = &task->scene->protected_bounds;
  const int side = task->source[axis];
  SfInterval content = { ends[0].depth, side - ends[1].depth };

  if (content.end <= content.begin)
    content = (SfInterval) { side / 2, side / 2 + 1 };
  if (task->scene->has_protection)
    content = (SfInterval) { sf_min (content.begin, (int) (kept->begin[axis] * side)),
                             sf_max (content.end, (int) ceil (kept->end[axis] * side)) };

  return content;
}

/* What must stay: the content with a margin, and whatever the anchor holds on to. */
static SfInterval
needed_of (const SfReframeTask *task, SfAxis axis)
{
  const int side = task->source[axis];
  const SfInterval content = sf_content_of (task, axis);
  const int longer = sf_max (sf_interval_length (content),
                             sf_interval_length (sf_content_of (task, sf_other_axis (axis))));
  const int margin = task->may_crop ? (int) (MARGIN * longer) : side;
  const double share = sf_anchor_share (task->anchor, axis);
  const int before = sf_max (content.begin - margin, 0);
  const int after = sf_max (side - content.end - margin, 0);

  if (task->anchor == SF_ANCHOR_CENTER)
    return (SfInterval) { sf_min (before, after), side - sf_min (before, after) };

  return (SfInterval) { share == 0 ? 0 : before, share == 1 ? side : side - after };
}

/* Each of the two spare margins loses its share of the excess. */
static SfInterval
trim (SfInterval needed, int side, int length)
{
  const int spare = side - sf_interval_length (needed);
  const int excess = sf_clamp (side - length, 0, spare);
  const int begin = spare > 0 ? (int) ((int64_t) excess * needed.begin / spare) : 0;

  return (SfInterval) { begin, begin + side - excess };
}

static bool
frame_at_scale (SfFraming *framing, const SfReframeTask *task, double scale)
{
  for (SfAxis axis = SF_AXIS_WIDTH; axis <= SF_AXIS_HEIGHT; axis++)
    {
      const int length = (int) fmin (ceil (task->target[axis] / scale - 1e-6), SF_MAX_SIDE);

      framing->crop[axis] = trim (needed_of (task, axis), task->source[axis], length);
      if (!place_along (&framing->place[axis], task, axis, framing->crop[axis], scale))
        return false;
    }

  return true;
}

/* The picture is made no smaller than it must be, and if it can be helped, no larger than it is. */
bool
sf_extend_whole (SfFraming *framing, const SfReframeTask *task)
{
  double covering = 0;
  double fitting = INFINITY;

  for (SfAxis axis = SF_AXIS_WIDTH; axis <= SF_AXIS_HEIGHT; axis++)
    {
      covering = fmax (covering, (double) task->target[axis] / task->source[axis]);
      fitting =
        fmin (fitting, (double) task->target[axis] / sf_interval_length (needed_of (task, axis)));
    }

  const double scale = fmin (covering, fitting);

  return frame_at_scale (framing, task, fmin (scale, 1)) || frame_at_scale (framing, task, scale);
}
