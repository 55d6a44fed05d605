#include "filters/common/fail.h"

#include "core/memory.h"
#include "filters/common/messages.h"

gboolean
sf_fail (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (g_quark_from_static_string ("seamfield"), 0, format,
                                                arguments));
  va_end (arguments);

  return FALSE;
}

gboolean
sf_succeeded (SfStatus status, const SfJob *job, GError **error)
{
  if (status == SF_OK || status == SF_CANCELLED)
    return status == SF_OK;

  g_autofree char *message = sf_describe_status (status, job);

  return sf_fail (error, "%s", message);
}

gboolean
sf_check_memory (double bytes, GError **error)
{
  /* Asking the system takes longer than the work on a glyph or an icon does. */
  const double trifle = 1 << 20;
  const double at_hand = bytes > trifle ? sf_memory_at_hand () : trifle;

  if (bytes <= at_hand)
    return TRUE;

  g_autofree char *needed = g_format_size ((guint64) bytes);
  g_autofree char *left = g_format_size ((guint64) at_hand);

  return sf_fail (error, _ ("This needs about %s of memory, but only %s is free."), needed, left);
}

gboolean
sf_allocate_plane (SfPlane *plane, int width, int height, int pixel_size, GError **error)
{
  return sf_check_memory ((double) width * height * pixel_size, error)
         && sf_succeeded (sf_plane_init (plane, width, height, pixel_size), NULL, error);
}
