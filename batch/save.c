/* Writes a result, and accounts for every part of its input. */
#include "batch/steps.h"

enum
{
  /* More than a block of any disk. A disk that has just refused a write refuses this too. */
  LEAST_ROOM = 16 << 10,
  /* After a failure, the writer may have given some room back. */
  AMPLE_ROOM = 4 << 20,
};

static gboolean
has_same_pixels (const SfSaveTarget *target)
{
  const GPtrArray *pages = target->input->pages;

  if (target->format != target->input->format || target->input->is_reduced
      || target->options->quality || sf_given (target->options, "seam-map"))
    return FALSE;

  for (guint i = 0; i < pages->len; i++)
    {
      const SfPage *old = sf_page_at (pages, i);
      const SfPage *new = sf_page_at (target->result->pages, i);

      if (old->sample != new->sample || old->pixels.width != new->pixels.width
          || sf_plane_bytes (&old->pixels) != sf_plane_bytes (&new->pixels)
          || memcmp (old->pixels.pixels, new->pixels.pixels, sf_plane_bytes (&old->pixels)) != 0)
        return FALSE;
    }

  return TRUE;
}

/* A picture keeps its look, and data its numbers. */
static gboolean
fit_page (const SfSaveTarget *target, SfPage *page, int bits, GError **error)
{
  const SfFormat *format = target->format;
  const gboolean is_data = target->options->verb->traits & SF_VERB_MEASURES;
  const gboolean is_linear = format->traits & SF_FORMAT_LINEAR;
  const gboolean needs_rgb = sf_page_is_gray (page) && !(format->holds & SF_HOLDS_GRAY);
  const gboolean loses_bits = sf_page_bits (page) > bits;
  const gboolean would_band = loses_bits && bits == 8
                              && sf_encoding_of (sf_page_format (page), true).gamma == 1;

  if (needs_rgb || would_band || !(format->holds & SF_HOLDS_PROFILE) || page->colors.needs_codes)
    {
      if (is_data)
        sf_colors_clear (&page->colors);
      else if (!is_linear && !page->colors.needs_codes && !sf_page_make_srgb (page, error))
        return FALSE;
    }
  if (is_data && is_linear)
    sf_colors_take_gamma (&page->colors, NULL, 1, sf_page_is_gray (page) ? 1 : 3);
  if (sf_given (target->options, "strip"))
    g_clear_pointer (&page->tiff_texts, g_variant_unref);

  const SfSample narrow = bits <= 8 ? SF_SAMPLE_U8 : bits <= 16 ? SF_SAMPLE_U16 : SF_SAMPLE_FLOAT;

  return sf_page_convert (page, loses_bits ? narrow : page->sample, page->channels + 2 * needs_rgb,
                          error);
}

/* The names of all that the input holds and the result does not; or NULL. */
static GPtrArray *
list_left_out (const SfSaveTarget *target, const SfMetadata *metadata, gboolean keeps_layers)
{
  const SfColors *colors = &sf_page_at (target->result->pages, 0)->colors;
  const struct
  {
    gboolean is_there;
    SfHolds needs;
    const char *name;
  } kinds[] = {
    { metadata->exif != NULL, SF_HOLDS_EXIF, "Exif" },
    { metadata->xmp != NULL, SF_HOLDS_EXIF, "XMP" },
    { metadata->iptc != NULL, SF_HOLDS_IPTC, "IPTC" },
    { metadata->comment != NULL, SF_HOLDS_COMMENT, _ ("the comment") },
    { colors->light_level || colors->mastering_display, SF_HOLDS_LIGHT_LEVELS,
      _ ("its light levels") },
    { (metadata->png_texts && metadata->png_texts->len) || metadata->png_chunks,
      SF_HOLDS_PNG_CHUNKS, _ ("the texts of PNG") },
  };
  GPtrArray *parts = NULL;

  sf_leave_all_out (&parts, target->input->left_out);
  sf_leave_all_out (&parts, keeps_layers ? NULL : target->input->beyond_picture);
  sf_leave_all_out (&parts, target->input->beyond_gimp);
  sf_leave_all_out (&parts, keeps_layers ? target->result->left_out : NULL);
  sf_leave_all_out (&parts, metadata->left_out);
  for (int i = 0; i < SF_COUNT_OF (kinds); i++)
    if (kinds[i].is_there && !(target->format->holds & kinds[i].needs))
      sf_leave_out (&parts, kinds[i].name);

  return parts;
}

/* In place, a result replaces its input only if it holds all that the input did. */
static gboolean
account_for_parts (const SfSaveTarget *target, const SfMetadata *metadata, gboolean keeps_layers,
                   SfBatchItem *item)
{
  const gboolean in_place = sf_given (target->options, "in-place") != NULL;
  g_autoptr (GPtrArray) parts = list_left_out (target, metadata, keeps_layers);

  if (target->input->was_cmyk && in_place)
    sf_leave_out (&parts, "CMYK");
  else if (target->input->was_cmyk)
    sf_batch_item_add (item, &item->notes, "cmyk-converted",
                       _ ("The file was CMYK. The result is RGB."));
  if (!parts)
    return TRUE;

  g_autofree char *names = g_strjoinv (", ", (char **) parts->pdata);
  g_autofree char *note = g_strdup_printf (_ ("Left out of the result: %s."), names);

  if (in_place)
    return sf_fail (&item->error,
                    _ ("It is not replaced, since this would be lost: %s. Use --output-dir."),
                    names);

  sf_batch_item_add (item, &item->notes, "left-out", note);

  return TRUE;
}

/* GIMP's exporters show a full disk in many ways, and hardly ever as itself. Some use the
 * temporary folder as well. */
static void
find_cause (const char *folder, GError **error)
{
  g_autoptr (GError) cause = NULL;

  if (sf_check_disk_space (folder, AMPLE_ROOM, &cause)
      && !sf_check_disk_space (g_get_tmp_dir (), AMPLE_ROOM, &cause))
    g_prefix_error (&cause, "%s: ", g_get_tmp_dir ());

  if (g_error_matches (cause, G_FILE_ERROR, G_FILE_ERROR_NOSPC))
    {
      g_clear_error (error);
      g_propagate_error (error, g_steal_pointer (&cause));
    }
}

/* The file's extension tells GIMP the format. Its loaders do not read every part of a file, so
 * reading it back does not show that all was written. */
static gboolean
export_with_gimp (const SfLane *lane, const SfSaveTarget *target, const SfExport *export,
                  GObject *image, SfBatchItem *item)
{
  SfStagingDir *staging = item->staging;
  g_autofree char *extension = sf_format_extension (target->format);
  g_autofree char *name = target->format == sf_format_by_name (item->output)
                            ? g_path_get_basename (item->output)
                            : g_strconcat ("result.", extension, NULL);

  staging->file = g_build_filename (staging->folder, name, NULL);
  if (lane->gimp->export (target->format, export, image, sf_target_needs_hidden_colors (target),
                          staging->file, &item->error)
      && sf_check_disk_space (staging->folder, LEAST_ROOM, &item->error))
    return TRUE;

  find_cause (staging->folder, &item->error);
  g_prefix_error (&item->error, _ ("Cannot write %s: "), item->output);

  return FALSE;
}

static gboolean
encode (const SfLane *lane, const SfSaveTarget *target, const SfExport *export, SfBatchItem *item)
{
  const gboolean keeps_layers = target->result->image && (target->format->holds & SF_HOLDS_LAYERS);
  g_autoptr (GString) file = g_string_new (NULL);

  if (!sf_target_check (target, item)
      || !account_for_parts (target, export->metadata, keeps_layers, item))
    return FALSE;

  for (guint i = 0; i < export->pages->len; i++)
    if (!fit_page (target, sf_page_at (export->pages, i), export->bits, &item->error))
      return FALSE;

  if (!target->format->write)
    return export_with_gimp (lane, target, export, keeps_layers ? target->result->image : NULL,
                             item);

  return target->format->write (export, file, &item->error)
         && sf_staging_write (item->staging, file->str, file->len, &item->error);
}

static gboolean
note_in_journal (const SfOptions *options, SfBatchItem *item)
{
  g_autoptr (GMappedFile) file = g_mapped_file_new (item->staging->file, FALSE, &item->error);
  g_autoptr (GBytes) result = file ? g_mapped_file_get_bytes (file) : NULL;

  return result && sf_journal_note (options, item->output, result, &item->error);
}

gboolean
sf_save (const SfLane *lane, const SfSaveTarget *target, SfBatchItem *item)
{
  const SfOptions *options = target->options;
  const SfDocument *input = target->input;
  const gboolean in_place = sf_given (options, "in-place") != NULL;
  const gboolean strips = sf_given (options, "strip") != NULL;
  const gboolean is_same = has_same_pixels (target);

  /* A file that needs no change stays as it is. To name a format is to ask for an upright one. */
  if (is_same && !strips && !(input->is_turned && sf_given (options, "format")))
    return in_place
           || sf_staging_write (item->staging, g_bytes_get_data (input->file, NULL),
                                g_bytes_get_size (input->file), &item->error);

  const SfGeometry geometry = { item->width, item->height,
                                !(options->verb->traits & SF_VERB_RESIZES) && !input->is_turned
                                  && item->width == input->width && item->height == input->height };
  g_auto (SfMetadata) metadata = strips ? (SfMetadata) { 0 }
                                        : sf_metadata_for_result (&input->metadata, geometry);
  const SfExport export = {
    .pages = target->result->pages,
    .metadata = &metadata,
    .input = input,
    .is_unchanged = is_same && !input->is_turned && !input->was_cmyk,
    .bits = sf_target_bits (target),
    .quality = sf_target_quality (target),
    .matches_input = sf_target_quality (target) && !options->quality
                     && target->format == input->format,
    .strips = strips,
    .threads = lane->job.threads,
  };

  return encode (lane, target, &export, item) && (!in_place || note_in_journal (options, item));
}
