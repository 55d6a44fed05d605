#include "filters/common/request.h"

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

static const SfRequestType *
type_of (gconstpointer request)
{
  return *(const SfRequestHeader *) request;
}

static SfPlane **
plane_of (gconstpointer request, int index)
{
  const SfRequestType *type = type_of (request);

  return index < SF_COUNT_OF (type->planes) && type->planes[index]
           ? G_STRUCT_MEMBER_P (request, type->planes[index])
           : NULL;
}

gpointer
sf_request_copy (gconstpointer request)
{
  const SfRequestType *type = type_of (request);

  for (int i = 0; plane_of (request, i); i++)
    sf_shared_plane_acquire (*plane_of (request, i));
  if (type->array && G_STRUCT_MEMBER (GArray *, request, type->array))
    g_array_ref (G_STRUCT_MEMBER (GArray *, request, type->array));

  return g_memdup2 (request, type->size);
}

void
sf_request_release (gpointer request)
{
  const SfRequestType *type = type_of (request);

  for (int i = 0; plane_of (request, i); i++)
    sf_shared_plane_clear (plane_of (request, i));
  if (type->array)
    g_clear_pointer ((GArray **) G_STRUCT_MEMBER_P (request, type->array), g_array_unref);
}

void
sf_request_free (gpointer request)
{
  sf_request_release (request);
  g_free (request);
}

bool
sf_request_serves (gconstpointer made_for, gconstpointer request, SfFilterStep step)
{
  const SfRequestType *type = type_of (request);

  if (!made_for)
    return false;

  for (int i = 0; plane_of (request, i); i++)
    if (*plane_of (made_for, i) != *plane_of (request, i))
      return false;

  return sf_arguments_agree (type->arguments, G_STRUCT_MEMBER_P (made_for, type->settings),
                             G_STRUCT_MEMBER_P (request, type->settings), step);
}
