/* What reframing has chosen: a crop, its place in the result, and what lies around that. */
#pragma once

#include "retarget/analysis.h"

typedef struct
{
  SfBox crop;       /* of the picture that the removal has left */
  SfPlane spans[2]; /* by SfAxis, from there to `place`; empty if the size stays */
  SfBox place;
  int width; /* of the result */
  int height;
  SfExtension extension;
  double material[2][2];       /* as in SfFraming */
  SfSharedFill *side_fills[4]; /* NULL in a draft, and without new content */
} SfFrame;

/* What the frame adds on a side, by 2 * SfAxis + end. Those above and below have the corners. */
SF_INLINE SfBox
sf_frame_strip (const SfFrame *frame, int side)
{
  const SfBox place = frame->place;
  const int right = place.left + place.width;
  const int bottom = place.top + place.height;
  const SfBox strips[4] = { { 0, place.top, place.left, place.height },
                            { right, place.top, frame->width - right, place.height },
                            { 0, 0, frame->width, place.top },
                            { 0, bottom, frame->width, frame->height - bottom } };

  return strips[side];
}

/* Solves the fill of each side that gets new content. */
SfStatus sf_frame_fill_sides (SfFrame *frame, const SfAnalysis *analysis, SfJob *job);
