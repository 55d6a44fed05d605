/* Reading GIF. GIMP's loader leaves the frames as they are stored, as changes to the one before. */
#pragma once

#include "batch/formats/codec.h"

/* The extension that says how often an animation is repeated after it was shown once. */
#define SF_GIF_LOOP_NAME "NETSCAPE2.0"
#define SF_GIF_LOOP_BLOCK 1

/* See SfCodec. */
gboolean sf_gif_inspect (const char *path, SfContents *contents, GError **error);
GimpImage *sf_gif_load (const char *path, GError **error);
