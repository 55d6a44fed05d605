/* A rectangle of pixels of any one size, its rows packed one after another. */
#pragma once

#include "core/inline.h"
#include "core/job.h"

typedef struct
{
  void *pixels; /* NULL in an empty plane */
  int width;
  int height;
  int pixel_size; /* bytes */
} SfPlane;

typedef struct
{
  int left;
  int top;
  int width;
  int height;
} SfBox;

/* One of the two sides of a plane. */
typedef enum
{
  SF_AXIS_WIDTH,
  SF_AXIS_HEIGHT,
} SfAxis;

/* Clears an SfPlane variable when it leaves its scope. */
#define SF_AUTO_PLANE __attribute__ ((cleanup (sf_plane_clear))) SfPlane

/* Allocates uninitialised pixels. After a failure the plane is empty. */
SfStatus sf_plane_init (SfPlane *plane, int width, int height, int pixel_size);

/* The same, filled with zeros. */
SfStatus sf_plane_init_zeroed (SfPlane *plane, int width, int height, int pixel_size);

/* Frees the pixels and leaves the plane empty. */
void sf_plane_clear (SfPlane *plane);

/* Promises that the pixels, which sf_plane_init() has made, stay as they are until they are freed.
 * A GPU then keeps its copy of them from one task to the next. See frozen.h. */
void sf_plane_freeze (const SfPlane *plane);

/* Makes `copy`. That of an empty plane is empty. */
SfStatus sf_plane_copy (SfPlane *copy, const SfPlane *plane);

/* Makes `target` from a box of `source`. Where that reaches beyond it, the pixels are zero. */
SfStatus sf_plane_crop (const SfPlane *source, SfBox box, SfPlane *target);

/* The same in place. */
SfStatus sf_plane_crop_in_place (SfPlane *plane, int left, int top, int width, int height);

/* The same for a reader. A view of whole rows shares the source's pixels, and any other those of
 * `copy`, which the caller clears. */
SfStatus sf_plane_view (const SfPlane *source, SfBox box, SfPlane *view, SfPlane *copy);

/* Writes the columns of `source` as the rows of `target`. Pixels are 1 or 4 bytes. */
void sf_plane_transpose (const SfPlane *source, void *target, const SfJob *job);

SF_INLINE SfAxis
sf_other_axis (SfAxis axis)
{
  return axis == SF_AXIS_WIDTH ? SF_AXIS_HEIGHT : SF_AXIS_WIDTH;
}

SF_INLINE int
sf_plane_side (const SfPlane *plane, SfAxis axis)
{
  return axis == SF_AXIS_WIDTH ? plane->width : plane->height;
}

SF_INLINE SfBox
sf_plane_box (const SfPlane *plane)
{
  return (SfBox) { 0, 0, plane->width, plane->height };
}

SF_INLINE size_t
sf_plane_area (const SfPlane *plane)
{
  return (size_t) plane->width * plane->height;
}

SF_INLINE size_t
sf_plane_bytes (const SfPlane *plane)
{
  return sf_plane_area (plane) * plane->pixel_size;
}

SF_INLINE void *
sf_plane_row (const SfPlane *plane, int y)
{
  return (uint8_t *) plane->pixels + (size_t) y * plane->width * plane->pixel_size;
}

SF_INLINE void *
sf_plane_pixel (const SfPlane *plane, int x, int y)
{
  return (uint8_t *) sf_plane_row (plane, y) + (size_t) x * plane->pixel_size;
}

/* The same for a line along an axis: a row for the width, a column for the height. */
SF_INLINE void *
sf_plane_line_pixel (const SfPlane *plane, SfAxis axis, int line, int position)
{
  return axis == SF_AXIS_WIDTH ? sf_plane_pixel (plane, position, line)
                               : sf_plane_pixel (plane, line, position);
}
