/* A task of reframing, and its answer. */
#pragma once

#include "core/warning.h"
#include "reframe/border.h"
#include "reframe/choices.h"
#include "scene/contrast.h"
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
  const SfContrast *contrast;
  int source[2];
  int target[2];
  SfAnchor anchor;
  bool may_crop;
  bool may_warp;
  bool may_extend;
  bool may_add_bars;       /* and not only continue a plain border */
  bool insists_on_content; /* even where it will show */
  double rigidity;         /* from 0 to 1 */
  bool has_crop;           /* the user's, which is then used */
  SfInterval crop[2];
} SfReframeTask;

typedef struct
{
  SfInterval crop[2];  /* of the source */
  SfInterval place[2]; /* where that goes in the target; the rest is extension */
  bool is_warped;      /* else it is scaled evenly */
  SfMeshSide sides[2]; /* of the mesh over the crop, if it is warped */
  unsigned warnings;   /* a set of SfWarning */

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
