#include "filters/common/shared-plane.h"

#include "core/frozen.h"

SfPlane *
sf_shared_plane_take (SfPlane *plane)
{
  SfPlane *shared = g_atomic_rc_box_new0 (SfPlane);

  SF_SWAP (*shared, *plane);
  sf_plane_freeze (shared);

  return shared;
}

SfPlane
sf_shared_plane_steal (SfPlane *shared)
{
  SfPlane plane = { 0 };

  SF_SWAP (plane, *shared);
  sf_thaw (plane.pixels);

  return plane;
}

SfPlane *
sf_shared_plane_acquire (SfPlane *shared)
{
  return shared ? g_atomic_rc_box_acquire (shared) : NULL;
}

void
sf_shared_plane_clear (SfPlane **shared)
{
  if (*shared)
    g_atomic_rc_box_release_full (g_steal_pointer (shared), (GDestroyNotify) sf_plane_clear);
}

SfStatus
sf_plane_subsample (const SfPlane *source, int reduction, SfPlane *target)
{
  if (reduction == 1 || !source->pixels)
    return sf_plane_copy (target, source);

  SF_TRY (sf_plane_init (target, sf_divide_up (source->width, reduction),
                         sf_divide_up (source->height, reduction), source->pixel_size));

  for (int y = 0; y < target->height; y++)
    for (int x = 0; x < target->width; x++)
      memcpy (sf_plane_pixel (target, x, y),
              sf_plane_pixel (source, sf_min (x * reduction + reduction / 2, source->width - 1),
                              sf_min (y * reduction + reduction / 2, source->height - 1)),
              source->pixel_size);

  return SF_OK;
}
