/* OpenCV, for benchmarks in C. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The precise Euclidean transform of a mask of bytes, on two threads, into an output that it has
 * filled before. With `both_sides`, also that of the inverted mask. Returns the seconds. */
double opencv_time_distance (const guint8 *mask, int width, int height, gboolean both_sides);

/* GrabCut on RGBA. `depths` are the distances to a rough outline, positive inside; pixels beyond
 * `reach` are fixed. Sets `inside` to 0 or 1 for each pixel, and returns the seconds. */
double opencv_time_grabcut (const guint8 *rgba, const float *depths, int width, int height,
                            float reach, int iterations, guint8 *inside);

G_END_DECLS
