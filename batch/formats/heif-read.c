/* Reading AVIF and HEIC, by libheif. */
#include "batch/formats/document.h"
#include "batch/formats/heif.h"

#include <libheif/heif_items.h>
#include <libheif/heif_regions.h>

static gboolean
succeeded (struct heif_error status, GError **error)
{
  if (status.code == heif_error_Unsupported_feature
      || status.code == heif_error_Plugin_loading_error)
    return sf_fail (error, "libheif: %s", status.message);

  return !status.code || sf_fail_damaged (status.message, error);
}

/* The boxes at the top of the file. A phone puts a motion photo's video into one of its own. */
static gboolean
check_boxes (SfDocument *document, GError **error)
{
  const int head = (int) MIN (g_bytes_get_size (document->file), G_MAXINT);
  SfCursor rest = sf_cursor_of (document->file);

  if (heif_has_compatible_brand (rest.next, head, "msf1") == 1
      || heif_has_compatible_brand (rest.next, head, "avis") == 1)
    return sf_fail_animated (error);

  while (rest.left >= 8)
    {
      g_autofree char *type = g_strndup ((const char *) rest.next + 4, 4);
      const guint64 stated = sf_cursor_number_at (rest, 0, 4);
      const guint64 size = stated == 1 ? sf_cursor_number_at (rest, 8, 8) : stated;

      if (!g_strv_contains ((const char *[]) { "ftyp", "meta", "mdat", "free", "skip", NULL },
                            type))
        break;
      sf_cursor_take (&rest, size < 8 ? rest.left : size);
    }

  sf_document_note_trailer (document, rest);

  return !rest.has_overrun || sf_fail_damaged (NULL, error);
}

/* Adds the pictures that an item is put together from, such as the tiles of a grid. */
static void
add_sources (const HeifContext *context, heif_item_id item, GHashTable *sources)
{
  heif_item_id *targets = NULL;
  guint32 type = 0;
  size_t count;

  for (int i = 0; (count = heif_context_get_item_references (context, item, i, &type, &targets));
       i++)
    {
      for (size_t j = 0; type == heif_fourcc ('d', 'i', 'm', 'g') && j < count; j++)
        g_hash_table_add (sources, GUINT_TO_POINTER (targets[j]));
      heif_release_item_references (context, &targets);
    }
}

/* A picture is one of its own unless another is made from it. */
static gboolean
check_items (HeifContext *context, SfDocument *document, GError **error)
{
  const int count = heif_context_get_number_of_items (context);
  g_autofree heif_item_id *items = g_new0 (heif_item_id, count + 1);
  g_autoptr (GHashTable) sources = g_hash_table_new (NULL, NULL);
  heif_item_id primary = 0;

  heif_context_get_primary_image_ID (context, &primary);
  heif_context_get_list_of_item_IDs (context, items, count);
  for (int i = 0; i < count; i++)
    {
      add_sources (context, items[i], sources);
      if (heif_item_get_item_type (context, items[i]) == heif_fourcc ('t', 'm', 'a', 'p'))
        {
          sf_leave_out (&document->left_out, _ ("a gain map"));
          g_hash_table_add (sources, GUINT_TO_POINTER (items[i]));
        }
    }

  for (int i = 0; i < count; i++)
    if (items[i] != primary && heif_context_is_top_level_image_ID (context, items[i])
        && !g_hash_table_contains (sources, GUINT_TO_POINTER (items[i])))
      return sf_fail_animated (error);

  return TRUE;
}

static void
note_auxiliary_images (const HeifHandle *handle, SfDocument *document)
{
  if (heif_image_handle_has_depth_image (handle))
    sf_leave_out (&document->left_out, _ ("a depth map"));
  if (heif_image_handle_get_number_of_auxiliary_images (
        handle, LIBHEIF_AUX_IMAGE_FILTER_OMIT_ALPHA | LIBHEIF_AUX_IMAGE_FILTER_OMIT_DEPTH))
    sf_leave_out (&document->left_out, sf_cursor_holds (sf_cursor_of (document->file), "hdrgainmap")
                                         ? _ ("a gain map")
                                         : _ ("a second picture"));
  if (heif_image_handle_get_number_of_region_items (handle))
    sf_leave_out (&document->metadata.left_out, _ ("the regions of faces and objects"));
}

/* Exif starts with the offset of its TIFF header. */
static void
take_metadata (const HeifHandle *handle, SfMetadata *metadata)
{
  const int count = heif_image_handle_get_number_of_metadata_blocks (handle, NULL);
  g_autofree heif_item_id *blocks = g_new0 (heif_item_id, count + 1);

  heif_image_handle_get_list_of_metadata_block_IDs (handle, NULL, blocks, count);
  for (int i = 0; i < count; i++)
    {
      const char *type = heif_image_handle_get_metadata_type (handle, blocks[i]);
      const char *content = heif_image_handle_get_metadata_content_type (handle, blocks[i]);
      const gsize size = heif_image_handle_get_metadata_size (handle, blocks[i]);
      g_autofree guint8 *bytes = g_malloc0 (size + 1);
      SfCursor data = { bytes, .left = size };

      heif_image_handle_get_metadata (handle, blocks[i], bytes);
      if (g_str_equal (type, "Exif") && !metadata->exif)
        metadata->exif =
          sf_cursor_bytes (sf_cursor_at (data, 4 + sf_cursor_number_at (data, 0, 4)));
      else if (g_str_equal (content, "application/rdf+xml") && !metadata->xmp)
        metadata->xmp = sf_cursor_bytes (data);
      else
        {
          g_autofree char *part = g_strdup_printf (_ ("a chunk %s"), *content ? content : type);

          sf_leave_out (&metadata->left_out, part);
        }
    }
}

static void
take_light (const HeifImage *image, SfColors *colors)
{
  struct heif_mastering_display_colour_volume display;
  struct heif_content_light_level level;

  if (heif_image_has_content_light_level (image))
    {
      GString *chunk = g_string_new (NULL);

      heif_image_get_content_light_level (image, &level);
      sf_append_big_endian (chunk, (guint64) level.max_content_light_level * SF_PNG_UNITS_PER_NIT,
                            4);
      sf_append_big_endian (chunk,
                            (guint64) level.max_pic_average_light_level * SF_PNG_UNITS_PER_NIT, 4);
      colors->light_level = g_string_free_to_bytes (chunk);
    }

  if (heif_image_has_mastering_display_colour_volume (image))
    {
      GString *chunk = g_string_new (NULL);

      heif_image_get_mastering_display_colour_volume (image, &display);
      for (int i = 0; i < 3; i++)
        {
          sf_append_big_endian (chunk, display.display_primaries_x[SF_HEIF_PRIMARY (i)], 2);
          sf_append_big_endian (chunk, display.display_primaries_y[SF_HEIF_PRIMARY (i)], 2);
        }
      sf_append_big_endian (chunk, display.white_point_x, 2);
      sf_append_big_endian (chunk, display.white_point_y, 2);
      sf_append_big_endian (chunk, display.max_display_mastering_luminance, 4);
      sf_append_big_endian (chunk, display.min_display_mastering_luminance, 4);
      colors->mastering_display = g_string_free_to_bytes (chunk);
    }
}

/* A profile outranks the code points, unless they say what no profile can. Returns how many
 * colorants it is for, since the library gives a grey picture as RGB too. */
static int
take_colors (const HeifHandle *handle, const HeifImage *image, SfDocument *document,
             SfColors *colors)
{
  const gsize size = heif_image_handle_get_raw_color_profile_size (handle);
  g_autofree void *profile = g_malloc0 (size + 1);
  g_autoptr (HeifCodes) codes = NULL;
  enum heif_colorspace space;
  enum heif_chroma chroma = heif_chroma_undefined;

  heif_image_handle_get_raw_color_profile (handle, profile);
  heif_image_handle_get_preferred_decoding_colorspace (handle, &space, &chroma);

  const int colorants =
    chroma == heif_chroma_monochrome && sf_colors_take_profile (colors, profile, size, 1) ? 1 : 3;

  sf_colors_take_profile (colors, profile, size, colorants);
  take_light (image, colors);
  if (heif_image_handle_get_nclx_color_profile (handle, &codes).code
      && heif_image_get_nclx_color_profile (image, &codes).code)
    return colorants;

  const int transfer = codes->transfer_characteristics;

  if (!colors->stated || transfer == SF_TRANSFER_PQ || transfer == SF_TRANSFER_HLG)
    sf_colors_take_codes (colors, codes->color_primaries, transfer, colorants);

  /* No flag says so, but only lossless files are stored as RGB. */
  document->is_lossless = codes->matrix_coefficients == heif_matrix_coefficients_RGB_GBR;

  return colorants;
}

static void
copy_pixels (const HeifImage *image, SfPage *page)
{
  const guint32 white =
    (1U << heif_image_get_bits_per_pixel_range (image, heif_channel_interleaved)) - 1;
  const gsize samples = (gsize) page->pixels.width * page->channels;
  int stride;
  const guint8 *row = heif_image_get_plane_readonly (image, heif_channel_interleaved, &stride);

  for (int y = 0; y < page->pixels.height; y++, row += stride)
    {
      guint16 *deep =
        memcpy (sf_plane_row (&page->pixels, y), row, samples * sf_sample_size (page->sample));

      for (gsize i = 0; page->sample == SF_SAMPLE_U16 && i < samples; i++)
        deep[i] = (MIN (GUINT16_FROM_LE (deep[i]), white) * G_MAXUINT16 + white / 2) / white;
    }
}

static gboolean
decode (const HeifHandle *handle, const SfDocument *document, const SfPage *page, HeifImage **image,
        GError **error)
{
  struct heif_decoding_options *options = heif_decoding_options_alloc ();

  /* From this version on, the library would call every result sRGB. */
#if LIBHEIF_HAVE_VERSION(1, 23, 0)
  options->output_image_nclx_profile_passthrough = TRUE;
#endif

  const struct heif_error status =
    heif_decode_image (handle, image, heif_colorspace_RGB,
                       sf_heif_layout (document->bits, sf_page_has_alpha (page)), options);

  heif_decoding_options_free (options);

  return succeeded (status, error)
         && ((heif_image_get_primary_width (*image) == page->pixels.width
              && heif_image_get_primary_height (*image) == page->pixels.height)
             || sf_fail_damaged (NULL, error));
}

/* The library turns the picture upright. Exif's orientation only repeats what it has done. */
gboolean
sf_heif_read (SfDocument *document, GError **error)
{
  const SfCursor file = sf_cursor_of (document->file);
  g_autoptr (HeifContext) context = sf_heif_context_new ();
  g_autoptr (HeifHandle) handle = NULL;
  g_autoptr (HeifImage) image = NULL;

  heif_context_set_max_decoding_threads (context, document->reading.threads);
  if (!check_boxes (document, error)
      || !succeeded (
        heif_context_read_from_memory_without_copy (context, file.next, file.left, NULL), error)
      || !succeeded (heif_context_get_primary_image_handle (context, &handle), error)
      || !check_items (context, document, error))
    return FALSE;

  document->bits = MAX (heif_image_handle_get_luma_bits_per_pixel (handle), 8);

  SfPage *page = sf_document_add_page (document, heif_image_handle_get_width (handle),
                                       heif_image_handle_get_height (handle),
                                       document->bits > 8 ? SF_SAMPLE_U16 : SF_SAMPLE_U8,
                                       heif_image_handle_has_alpha_channel (handle) ? 4 : 3, error);

  if (!page || !decode (handle, document, page, &image, error))
    return FALSE;

  copy_pixels (image, page);

  const int colorants = take_colors (handle, image, document, &page->colors);

  take_metadata (handle, &document->metadata);
  note_auxiliary_images (handle, document);
  document->is_turned = sf_exif_orientation (document->metadata.exif) > 1;

  return sf_page_convert (page, page->sample, colorants + sf_page_has_alpha (page), error)
         && (!sf_page_has_alpha (page) || !heif_image_handle_is_premultiplied_alpha (handle)
             || sf_page_unpremultiply (page, error));
}
