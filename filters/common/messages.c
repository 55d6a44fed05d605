#include "filters/common/messages.h"

#include <glib/gi18n.h>

#include "distance/distance.h"
#include "retarget/retarget.h"

char *
sf_describe_status (SfStatus status, const SfJob *job)
{
  const char *message = _ (sf_status_message (status));

  if (status == SF_ERROR_AREA)
    return g_strdup_printf (
      _ ("The image is too large: this filter takes up to %d megapixels, counting any padding."),
      SF_FIELD_MAX_MEGAPIXELS);
  if (!sf_status_blames_gpu (status))
    return g_strdup (message);

  g_autofree char *detail = job->gpu_detail ? g_strdup_printf (" (%s)", job->gpu_detail)
                                            : g_strdup ("");

  return g_strdup_printf (_ ("CUDA cannot be used. %s%s"), message, detail);
}

char *
sf_describe_warnings (unsigned warnings)
{
  GString *text = g_string_new (NULL);

  for (unsigned warning = 1; warning <= warnings; warning <<= 1)
    if (warnings & warning)
      g_string_append_printf (text, "%s%s", text->len > 0 ? " " : "",
                              _ (sf_warning_message (warning)));

  return g_string_free (text, text->len == 0);
}
