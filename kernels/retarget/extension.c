#include "retarget/extension.h"

/* With zeros if `pixel` is NULL. */
static void
fill_strip (SfPlane *result, SfBox strip, const void *pixel)
{
  const size_t size = result->pixel_size;

  if (strip.width == 0 || strip.height == 0)
    return;

  uint8_t *first = sf_plane_pixel (result, strip.left, strip.top);

  memset (first, 0, strip.width * size);
  for (int x = 0; pixel && x < strip.width; x++)
    memcpy (first + x * size, pixel, size);
  for (int y = 1; y < strip.height; y++)
    memcpy (sf_plane_pixel (result, strip.left, strip.top + y), first, strip.width * size);
}

void
sf_added_area_fill (const SfAddedArea *area, const SfPlane *source, SfPlane *result)
{
  for (int side = 0; side < 4 && area->kind != SF_EXTENSION_CONTENT; side++)
    fill_strip (result, area->strips[side],
                area->kind == SF_EXTENSION_BORDER
                  ? sf_plane_pixel (source, area->xs[side], area->ys[side])
                  : NULL);
}

void
sf_added_area_paint (const SfAddedArea *area, SfPlane *result, const void *pixel)
{
  for (int side = 0; side < 4; side++)
    fill_strip (result, area->strips[side], pixel);
}

bool
sf_added_area_locate (const SfAddedArea *area, float *x, float *y)
{
  for (int side = 0; side < 4 && area->kind == SF_EXTENSION_BORDER; side++)
    {
      const SfBox *strip = &area->strips[side];
      const float across = *x - (float) strip->left;
      const float down = *y - (float) strip->top;

      if (across >= 0 && down >= 0 && across < (float) strip->width && down < (float) strip->height)
        {
          *x = (float) area->xs[side] + 0.5f;
          *y = (float) area->ys[side] + 0.5f;
          return true;
        }
    }

  return false;
}
