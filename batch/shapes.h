/* The lists of --aspect and --size. Nothing here calls GIMP. */
#pragma once

#include "batch/options.h"

/* Fills in `options->shapes`, if the options that give a size fit together. */
gboolean sf_take_shapes (SfOptions *options, GError **error);

const SfShape *sf_shape_at (const SfOptions *options, guint index);
