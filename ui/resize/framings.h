/* The column beside the canvas under Reframe: a thumbnail for each of the best framings, and a way
 * back from a focus or a dragged crop. */
#pragma once

#include "ui/resize/editor.h"

void sf_framings_build (SfResizeEditor *editor);

/* Brings it up to date with the arguments and the preview. */
void sf_framings_show (SfResizeEditor *editor);
