#include "plugin/resize/start.h"

#include "plugin/common/settings.h"
#include "filters/resize/arguments.h"

static SfResizeSettings
settings_of (GimpProcedureConfig *config)
{
  SfResizeSettings settings = { 0 };

  sf_settings_read (sf_resize_arguments, G_OBJECT (config), NULL, &settings);

  return settings;
}

void
sf_resize_adapt_size (GimpProcedureConfig *config, int width, int height)
{
  const SfResizeSettings last = settings_of (config);
  const int last_width = last.width ? last.width : last.source_width;
  const int last_height = last.height ? last.height : last.source_height;

  /* The first release did not note the source. The picture may also be the last result. */
  if (last.source_width == 0 || last.source_height == 0
      || (last.source_width == width && last.source_height == height)
      || (last_width == width && last_height == height))
    return;

  const double scale = MIN ((double) width / last_width, (double) height / last_height);
  const gboolean had_shape = last.width || last.height;
  const int new_width = had_shape ? MAX ((int) lround (scale * last_width), 1) : width;
  const int new_height = had_shape ? MAX ((int) lround (scale * last_height), 1) : height;

  g_object_set (config, "width", new_width == width ? 0 : new_width, "height",
                new_height == height ? 0 : new_height, "anchor", "auto", NULL);
}

void
sf_resize_note_source (GimpProcedureConfig *config, int width, int height)
{
  const SfResizeSettings settings = settings_of (config);

  if (settings.source_width != width || settings.source_height != height)
    g_object_set (config, "source-width", width, "source-height", height, NULL);
}

gboolean
sf_resize_note_picture (GimpProcedureConfig *config, guint64 fingerprint)
{
  const int digest = (int) (fingerprint % G_MAXINT) + 1;

  if (settings_of (config).source_digest == digest)
    return FALSE;

  g_object_set (config, "source-digest", digest, "focus-x", -1.0, "focus-y", -1.0, "variation", 0,
                NULL);

  return TRUE;
}
