/* The two ways to take what is marked for removal out of a picture. After a failure of either,
 * nothing has changed. */
#pragma once

#include "retarget/pass-list.h"
#include "retarget/retarget.h"
#include "retarget/shared-fill.h"

SF_INLINE SfSeamParams
sf_seam_params (const SfRetargetParams *params)
{
  return (SfSeamParams) { params->search, params->energy, params->rigidity };
}

/* Carves the picture, which has marks, and puts what that took into `passes`, which is empty. */
SfStatus sf_remove_by_seams (SfPicture *picture, SfPassList *passes, const SfRetargetParams *params,
                             SfJob *job, SfMeter *meter);

/* Leaves the picture and its detections as if the marked thing had never been there. */
SfStatus sf_remove_by_fill (SfPicture *picture, SfDetections *detections, SfSharedFill **fill,
                            SfJob *job);
