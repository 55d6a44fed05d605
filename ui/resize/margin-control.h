/* A check box and a slider for the margin, whose argument says "none" with a negative number. */
#pragma once

#include "ui/resize/editor.h"

void sf_margin_control_build (SfResizeEditor *editor, SfControls controls);

/* Brings it up to date with the argument. */
void sf_margin_control_update (SfResizeEditor *editor);
