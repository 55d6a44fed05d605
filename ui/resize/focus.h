/* The focus: a click on the picture sets it, and a marker shows it. */
#pragma once

#include "ui/resize/editor.h"

/* Call it before the drags are connected, since they keep a press to themselves. */
void sf_focus_connect (SfResizeEditor *editor);

void sf_focus_clear (SfResizeEditor *editor);
