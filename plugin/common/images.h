/* New images that are like the user's, and the precision of any. */
#pragma once

#include <libgimp/gimp.h>

gboolean sf_image_is_float (GimpImage *image);

/* How many bits a format needs to hold every value of the image: a half takes a float, and a
 * 32-bit integer a double. */
int sf_image_bits (GimpImage *image);

/* An empty image with the colours, resolution and metadata of another. */
GimpImage *sf_image_new_like (GimpImage *model, int width, int height, GimpImageBaseType type,
                              GimpPrecision precision);

/* A cheap duplicate to try things on, without undo. Delete it afterwards. */
GimpImage *sf_scratch_image_new (GimpImage *model);

/* Copies a layer into a group of its own in such an image, and returns the copy. The group's pixels
 * show the layer with its mask and filters, also beside the canvas. */
GimpLayer *sf_copy_into_group (GimpLayer *layer, GimpImage *scratch);

/* Whether a visible live filter is limited to the selection that there was when it was added. Such
 * a filter stays where it is when the pixels under it move. */
gboolean sf_layer_has_limited_filter (GimpLayer *layer);
