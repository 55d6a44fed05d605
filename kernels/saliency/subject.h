/* A rough selection of what a picture is of, for the snap to refine. */
#pragma once

#include "saliency/network.h"

/* Makes 16-bit coverage for 8-bit sRGB with straight alpha. Without a network it goes by colour
 * saliency. Fails with SF_ERROR_NO_SUBJECT if nothing stands out. */
SfStatus sf_subject_select (SfSession *network, const SfPlane *picture, SfPlane *selection,
                            SfJob *job);

/* How many pixels that selection's outline may be off, in a picture of this size. */
double sf_subject_reach (int width, int height);
