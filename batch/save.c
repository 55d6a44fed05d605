#include "batch/save.h"

#include "batch/metadata.h"
#include "plugin/batch/exporter.h"
#include "plugin/batch/layers.h"
#include "plugin/common/images.h"

enum
{
  /* More than a block of any disk. A disk that has just refused a write refuses this too. */
  LEAST_ROOM = 16 << 10,
  /* After a failure, the writer may have given some room back. */
  AMPLE_ROOM = 4 << 20,
};

/* A picture keeps its look, and data its numbers. */
static void
leave_profile (GimpImage *image, gboolean is_data)
{
  g_autoptr (GimpColorProfile) profile = gimp_image_get_color_profile (image);
  g_autoptr (GimpColorProfile) srgb = gimp_image_get_base_type (image) == GIMP_GRAY
                                        ? gimp_color_profile_new_d65_gray_srgb_trc ()
                                        : gimp_color_profile_new_rgb_srgb ();

  if (profile && !is_data)
    gimp_image_convert_color_profile (image, srgb,
                                      GIMP_COLOR_RENDERING_INTENT_RELATIVE_COLORIMETRIC, TRUE);
  if (profile)
    gimp_image_set_color_profile (image, NULL);
}

/* So that the exporter, which converts to linear light, leaves the numbers as they are. */
static void
declare_linear (GimpImage *image)
{
  g_autoptr (GimpColorProfile) linear = gimp_image_get_base_type (image) == GIMP_GRAY
                                          ? gimp_color_profile_new_d65_gray_linear ()
                                          : gimp_color_profile_new_rgb_srgb_linear ();

  gimp_image_set_color_profile (image, linear);
}

static void
fit_colors (const SfTarget *target, GimpImage *image, int bits)
{
  const SfFormat *format = target->format;
  const gboolean is_data = target->batch->options->verb->traits & SF_VERB_MEASURES;
  const gboolean needs_rgb = gimp_image_get_base_type (image) == GIMP_GRAY
                             && !(format->holds & SF_HOLDS_GRAY);
  g_autoptr (GimpColorProfile) profile = gimp_image_get_effective_color_profile (image);
  const gboolean would_band = gimp_color_profile_is_linear (profile) && bits == 8
                              && gimp_image_get_precision (image) >= GIMP_PRECISION_U16_LINEAR;

  if (needs_rgb || would_band || !(format->holds & SF_HOLDS_PROFILE))
    leave_profile (image, is_data);
  if (needs_rgb)
    gimp_image_convert_rgb (image);
  if (!format->codec && bits < sf_image_bits (image) && bits <= 16)
    gimp_image_convert_precision (image, bits == 8 ? GIMP_PRECISION_U8_NON_LINEAR
                                                   : GIMP_PRECISION_U16_NON_LINEAR);
  if (is_data && (format->traits & SF_FORMAT_LINEAR))
    declare_linear (image);
}

/* Each page, frame or layer that is to be written. */
static GPtrArray *
collect_layers (const SfTarget *target, const SfDocument *document, GError **error)
{
  g_autoptr (GPtrArray) layers = g_ptr_array_new ();
  const gboolean stay_apart = document->contents.delays
                              || sf_target_keeps_layers (target, document);

  for (guint i = 0; i < document->images->len; i++)
    {
      GimpImage *image = document->images->pdata[i];

      if (!stay_apart && !sf_flatten (image, error))
        return NULL;

      g_ptr_array_extend_and_steal (layers, sf_layers_upwards (image));
    }

  return g_steal_pointer (&layers);
}

static gboolean
keeps_colors (const SfDocument *document)
{
  GimpImage *image = document->images->pdata[0];
  g_autoptr (GimpColorProfile) profile = gimp_image_get_color_profile (image);

  return profile && document->profile
           ? gimp_color_profile_is_equal (profile, document->profile)
           : profile == document->profile
               && gimp_image_get_precision (image) == document->precision;
}

/* Exiv2 would drop most pages of a TIFF file. */
static gboolean
add_metadata (const SfFormat *format, const SfExport *export, const char *path, GError **error)
{
  if (!export->metadata || !(format->traits & SF_FORMAT_EXIV2)
      || (format->codec && export->layers->len > 1))
    return TRUE;

  g_autofree char *folder = g_path_get_dirname (path);

  /* Exiv2 does not notice when a full disk loses its last bytes. */
  return gexiv2_metadata_save_file (export->metadata, path, error)
         && sf_check_disk_space (folder, LEAST_ROOM, error);
}

static gboolean
write_whole (const SfTarget *target, const SfExport *export, const SfDraft *draft, const char *path,
             GError **error)
{
  const SfCodec *codec = target->format->codec;
  g_auto (SfContents) written = { 0 };

  /* GIMP's loaders do not read every part of a file, so reading it back is not enough. */
  if (!codec)
    return sf_export_with_gimp (target, export, path, error)
           && sf_check_disk_space (draft->folder, LEAST_ROOM, error)
           && add_metadata (target->format, export, path, error);

  return codec->write (export, path, error) && add_metadata (target->format, export, path, error)
         && codec->inspect (path, &written, error);
}

/* A full disk shows in many ways, and hardly ever as itself. Some exporters use the temporary
 * folder as well. */
static void
find_cause (const SfDraft *draft, GError **error)
{
  g_autoptr (GError) cause = NULL;

  if (sf_check_disk_space (draft->folder, AMPLE_ROOM, &cause)
      && !sf_check_disk_space (g_get_tmp_dir (), AMPLE_ROOM, &cause))
    g_prefix_error (&cause, "%s: ", g_get_tmp_dir ());

  if (g_error_matches (cause, G_FILE_ERROR, G_FILE_ERROR_NOSPC))
    {
      g_clear_error (error);
      g_propagate_error (error, g_steal_pointer (&cause));
    }

  g_prefix_error (error, _ ("Cannot write %s: "), draft->output);
}

gboolean
sf_save (const SfTarget *target, SfDocument *document, const SfDraft *draft, GError **error)
{
  const SfOptions *options = target->batch->options;
  const int bits = sf_target_bits (target, document);
  g_autoptr (GPtrArray) layers = collect_layers (target, document, error);

  if (!layers || !sf_target_check (target, document, layers, error))
    return FALSE;

  for (guint i = 0; i < document->images->len; i++)
    fit_colors (target, document->images->pdata[i], bits);

  const SfCodec *own = document->format->codec;
  const gboolean strips = sf_given (options, "strip") != NULL;
  g_autoptr (GExiv2Metadata) metadata =
    strips ? NULL : sf_metadata_for_result (document, layers->pdata[0]);
  g_autofree char *path = g_build_filename (draft->folder, target->name, NULL);
  const SfExport export = {
    .layers = layers,
    .input = &document->contents,
    .notes = own && target->format->codec && own->inspect == target->format->codec->inspect
               ? document->contents.notes
               : NULL,
    .keeps_colors = keeps_colors (document),
    .strips = strips,
    .bits = bits,
    .quality = sf_target_quality (target, document),
    .comment = strips ? NULL : sf_metadata_own_comment (document, metadata),
    .metadata = metadata,
  };

  if (write_whole (target, &export, draft, path, error))
    return sf_draft_publish (draft, path, options, error);

  find_cause (draft, error);

  return FALSE;
}
