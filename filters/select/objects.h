/* What the select filter shares with the dialogs' object tool. */
#pragma once

#include "filters/common/colors.h"
#include "segment/segment.h"

/* The models know sRGB only: with a linear profile, they would see a picture at dusk. Both planes
 * are shared, and they are the same one if `format` is sRGB already. */
SfStatus sf_share_as_srgb (SfPlane *picture, const Babl *format, SfPlane **srgb, const SfJob *job);

/* For want of the model for objects: narrows a box or a lasso to the subject in it, if that model
 * is installed, and else only sets how far the snap should reach. */
SfStatus sf_narrow_to_object (const SfPlane *srgb, SfRoughSelection *selection, SfJob *job);
