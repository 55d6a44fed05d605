/* The crop of a reframed picture, which is shown on the original and can be dragged there. */
#pragma once

#include "ui/resize/editor.h"

void sf_crop_drag_connect (SfResizeEditor *editor);

/* Has the crop chosen automatically again. */
void sf_crop_drag_drop (SfResizeEditor *editor);
