#include "core/plane.h"

#include <string.h>

#include "core/frozen.h"
#include "core/memory.h"

enum
{
  TILE = 32
};

SfStatus
sf_plane_init (SfPlane *plane, int width, int height, int pixel_size)
{
  *plane = (SfPlane) { NULL, width, height, pixel_size };

  if (width < 1 || height < 1 || width > SF_MAX_SIDE || height > SF_MAX_SIDE)
    return SF_ERROR_SIZE;

  plane->pixels = sf_alloc (sf_plane_area (plane), pixel_size);

  return plane->pixels ? SF_OK : SF_ERROR_MEMORY;
}

SfStatus
sf_plane_init_zeroed (SfPlane *plane, int width, int height, int pixel_size)
{
  SF_TRY (sf_plane_init (plane, width, height, pixel_size));
  memset (plane->pixels, 0, sf_plane_bytes (plane));

  return SF_OK;
}

void
sf_plane_clear (SfPlane *plane)
{
  sf_free (plane->pixels);
  *plane = (SfPlane) { 0 };
}

void
sf_plane_freeze (const SfPlane *plane)
{
  sf_freeze (plane->pixels, sf_plane_bytes (plane));
}

SfStatus
sf_plane_copy (SfPlane *copy, const SfPlane *plane)
{
  *copy = (SfPlane) { 0 };

  if (plane->pixels)
    {
      SF_TRY (sf_plane_init (copy, plane->width, plane->height, plane->pixel_size));
      memcpy (copy->pixels, plane->pixels, sf_plane_bytes (plane));
    }

  return SF_OK;
}

SfStatus
sf_plane_crop (const SfPlane *source, SfBox box, SfPlane *target)
{
  const int left = sf_max (box.left, 0);
  const int top = sf_max (box.top, 0);
  const int count = sf_min (box.left + box.width, source->width) - left;
  const int rows = sf_min (box.top + box.height, source->height) - top;

  SF_TRY (sf_plane_init (target, box.width, box.height, source->pixel_size));
  if (count < box.width || rows < box.height)
    memset (target->pixels, 0, sf_plane_bytes (target));

  for (int y = top; y < top + rows && count > 0; y++)
    memcpy (sf_plane_pixel (target, left - box.left, y - box.top), sf_plane_pixel (source, left, y),
            (size_t) count * source->pixel_size);
  return SF_OK;
}

SfStatus
sf_plane_view (const SfPlane *source, SfBox box, SfPlane *view, SfPlane *copy)
{
  const bool is_whole_rows = box.left == 0 && box.width == source->width && box.top >= 0
                             && box.top + box.height <= source->height;

  SF_TRY (is_whole_rows ? SF_OK : sf_plane_crop (source, box, copy));
  *view = is_whole_rows ? *source : *copy;
  view->pixels = is_whole_rows ? sf_plane_row (source, box.top) : copy->pixels;
  view->height = box.height;

  return SF_OK;
}

SfStatus
sf_plane_crop_in_place (SfPlane *plane, int left, int top, int width, int height)
{
  SF_AUTO_PLANE cropped = { 0 };

  if (left == 0 && top == 0 && width == plane->width && height == plane->height)
    return SF_OK;

  SF_TRY (sf_plane_crop (plane, (SfBox) { left, top, width, height }, &cropped));
  SF_SWAP (*plane, cropped);
  return SF_OK;
}

/* Inlined with a constant `size`, the copy becomes a single move. */
SF_INLINE void
transpose_columns (const SfPlane *source, uint8_t *target, int left, size_t size)
{
  const uint8_t *pixels = source->pixels;
  const size_t width = source->width;
  const int height = source->height;
  const int right = sf_min (left + TILE, source->width);

  for (int top = 0; top < height; top += TILE)
    for (int x = left; x < right; x++)
      for (int y = top; y < sf_min (top + TILE, height); y++)
        memcpy (target + ((size_t) x * height + y) * size, pixels + (y * width + x) * size, size);
}

void
sf_plane_transpose (const SfPlane *source, void *target, const SfJob *job)
{
#pragma omp parallel for num_threads(sf_job_threads(job))
  for (int left = 0; left < source->width; left += TILE)
    {
      if (source->pixel_size == 1)
        transpose_columns (source, target, left, 1);
      else
        transpose_columns (source, target, left, 4);
    }
}
