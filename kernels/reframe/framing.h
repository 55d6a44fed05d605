/* A task of reframing, and its answer. */
#pragma once

#include "core/warning.h"
#include "reframe/border.h"
#include "reframe/choices.h"
#include "scene/scene.h"
#include "warp/mesh.h"

/* Pixels from `begin` up to `end`, along one axis. */
typedef struct
{
  int begin;
  int end;
} SfInterval;

/* The arrays are by SfAxis. */
typedef struct
{
  const SfScene *scene;
  const SfPlainBorder *border;
  int source[2];
  int target[2];
  SfInterval room[2]; /* what may be shown: the user's crop, or the picture without black bars */
  bool has_crop;
  SfAnchor anchor;
  double focus[2]; /* in shares of the source; below 0 for none */
  double margin;   /* as a share of the target's sides; below 0 for none */
  int variation;
  bool may_crop;
  bool may_warp;
  bool may_extend;
  bool may_add_bars;       /* and not only continue a plain border */
  bool insists_on_content; /* even where it will show */
  bool may_blur;
  bool insists_on_blur;
  bool ignores_text; /* to find what sparing it costs */
  double rigidity;   /* from 0 to 1 */
} SfReframeTask;

typedef struct
{
  SfInterval crop[2];  /* of the source */
  SfInterval place[2]; /* where that goes in the target; the rest is extension */
  bool is_warped;      /* else it is scaled evenly */
  SfMeshSide sides[2]; /* of the mesh over the crop, if it is warped */
  unsigned warnings;   /* a set of SfWarning */
  int variation_count;

  bool is_on_blur;
  bool has_content;      /* the extension is filled, and is not a plain border or bars */
  double material[2][2]; /* how far from each end of the crop it is taken from, as a share */
} SfFraming;

/* Where along an axis the anchor puts the spare room: 0 for all at the end, 1 for all at the
 * beginning; or below 0 if it leaves that open. */
SF_INLINE double
sf_anchor_share (SfAnchor anchor, SfAxis axis)
{
  if (anchor == SF_ANCHOR_CENTER)
    return 0.5;
  if (anchor == (axis == SF_AXIS_WIDTH ? SF_ANCHOR_LEFT : SF_ANCHOR_TOP))
    return 0;

  return anchor == (axis == SF_AXIS_WIDTH ? SF_ANCHOR_RIGHT : SF_ANCHOR_BOTTOM) ? 1 : -1;
}

SF_INLINE int
sf_interval_length (SfInterval interval)
{
  return interval.end - interval.begin;
}

/* A crop, which is by SfAxis, in shares of the picture. */
SF_INLINE SfRect
sf_crop_rect (const SfReframeTask *task, const SfInterval crop[2])
{
  const double width = task->source[0];
  const double height = task->source[1];

  return (SfRect) { { crop[0].begin / width, crop[1].begin / height },
                    { crop[0].end / width, crop[1].end / height } };
}

/* How much more the width of a crop must be scaled than its height, to fill the target. */
SF_INLINE double
sf_crop_stretch (const SfReframeTask *task, const SfInterval crop[2])
{
  return (double) task->target[0] / sf_interval_length (crop[0]) * sf_interval_length (crop[1])
         / task->target[1];
}

/* The length along an axis that has the target's shape, beside the given one along the other. */
SF_INLINE int
sf_matching_length (const SfReframeTask *task, SfAxis axis, int other)
{
  const double length = (double) other * task->target[axis] / task->target[!axis];

  return (int) sf_clamp_double (round (length), 1, 2.0 * SF_MAX_SIDE);
}

SF_INLINE bool
sf_has_target_shape (const SfReframeTask *task, const SfInterval crop[2])
{
  const int width = sf_interval_length (crop[0]);
  const int height = sf_interval_length (crop[1]);

  return sf_matching_length (task, SF_AXIS_WIDTH, height) == width
         || sf_matching_length (task, SF_AXIS_HEIGHT, width) == height;
}

/* Whether an extension may hold new content. */
SF_INLINE bool
sf_may_continue (const SfReframeTask *task)
{
  return task->may_extend && !task->may_add_bars;
}
