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

const char *
sf_warning_nick (SfWarning warning)
{
  switch (warning)
    {
    case SF_WARNING_PROTECTION:
      return "protection";
    case SF_WARNING_FACE_CUT:
      return "face-cut";
    case SF_WARNING_FIGURE_LEFT_OUT:
      return "figure-left-out";
    case SF_WARNING_FIGURE_SQUEEZED:
      return "figure-squeezed";
    case SF_WARNING_GAPS_COLLAPSED:
      return "gaps-collapsed";
    case SF_WARNING_OUT_OF_PROPORTION:
      return "out-of-proportion";
    case SF_WARNING_LARGE_REMOVAL:
      return "large-removal";
    case SF_WARNING_LARGE_FILL:
      return "large-fill";
    case SF_WARNING_POOR_FILL:
      return "poor-fill";
    case SF_WARNING_BUSY_EDGE:
      return "busy-edge";
    case SF_WARNING_SMALL_TEXT:
      return "small-text";
    case SF_WARNING_SCENE_STRETCHED:
      return "scene-stretched";
    case SF_WARNING_TEXT_CUT:
      return "text-cut";
    case SF_WARNING_SUBJECT_CUT:
      return "subject-cut";
    case SF_WARNING_NO_MARGIN:
      return "no-margin";
    case SF_WARNING_NO_ISLANDS:
      return "no-islands";
    }

  return NULL;
}
