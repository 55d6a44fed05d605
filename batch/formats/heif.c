/* Writing AVIF and HEIC, by libheif. */
#include "batch/formats/heif.h"

#include "batch/formats/document.h"

typedef struct heif_encoder Encoder;
typedef struct heif_encoding_options Options;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Encoder, heif_encoder_release)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Options, heif_encoding_options_free)

typedef struct
{
  enum heif_compression_format compression;
  int bits;
  int quality;
  const SfMetadata *metadata;
} Encoding;

static gboolean
succeeded (struct heif_error status, GError **error)
{
  return !status.code || sf_fail_to_encode (status.message, error);
}

static gboolean
make_image (const SfPage *page, int bits, HeifImage **image, GError **error)
{
  const SfPlane *plane = &page->pixels;
  const gsize samples = (gsize) plane->width * page->channels;
  int stride;

  if (!succeeded (heif_image_create (plane->width, plane->height, heif_colorspace_RGB,
                                     sf_heif_layout (bits, sf_page_has_alpha (page)), image),
                  error)
      || !succeeded (heif_image_add_plane (*image, heif_channel_interleaved, plane->width,
                                           plane->height, bits),
                     error))
    return FALSE;

  guint8 *row = heif_image_get_plane (*image, heif_channel_interleaved, &stride);

  for (int y = 0; y < plane->height; y++, row += stride)
    {
      guint16 *deep =
        memcpy (row, sf_plane_row (plane, y), samples * sf_sample_size (page->sample));

      for (gsize i = 0; bits > 8 && i < samples; i++)
        deep[i] = GUINT16_TO_LE ((deep[i] * ((1U << bits) - 1) + G_MAXUINT16 / 2) / G_MAXUINT16);
    }

  return TRUE;
}

static void
describe_light (const SfColors *colors, const HeifImage *image)
{
  if (colors->light_level)
    {
      const SfCursor chunk = sf_cursor_of (colors->light_level);

      heif_image_set_content_light_level (
        image, &(struct heif_content_light_level) {
                 sf_cursor_number_at (chunk, 0, 4) / SF_PNG_UNITS_PER_NIT,
                 sf_cursor_number_at (chunk, 4, 4) / SF_PNG_UNITS_PER_NIT });
    }

  if (colors->mastering_display)
    {
      SfCursor chunk = sf_cursor_of (colors->mastering_display);
      struct heif_mastering_display_colour_volume display;

      for (int i = 0; i < 3; i++)
        {
          display.display_primaries_x[SF_HEIF_PRIMARY (i)] = sf_cursor_number (&chunk, 2);
          display.display_primaries_y[SF_HEIF_PRIMARY (i)] = sf_cursor_number (&chunk, 2);
        }
      display.white_point_x = sf_cursor_number (&chunk, 2);
      display.white_point_y = sf_cursor_number (&chunk, 2);
      display.max_display_mastering_luminance = sf_cursor_number (&chunk, 4);
      display.min_display_mastering_luminance = sf_cursor_number (&chunk, 4);
      heif_image_set_mastering_display_colour_volume (image, &display);
    }
}

static HeifCodes *
describe_colors (const SfColors *colors, gboolean is_lossless, HeifImage *image)
{
  HeifCodes *codes = heif_nclx_color_profile_alloc ();
  const gboolean needs_profile = colors->profile && !colors->primaries;

  codes->color_primaries = colors->primaries ? colors->primaries
                           : needs_profile   ? SF_CODE_UNSPECIFIED
                                             : SF_PRIMARIES_SRGB;
  codes->transfer_characteristics = colors->primaries ? colors->transfer
                                    : needs_profile   ? SF_CODE_UNSPECIFIED
                                                      : SF_TRANSFER_SRGB;
  codes->full_range_flag = TRUE;

  /* The step to luma and chroma rounds. */
  codes->matrix_coefficients = is_lossless ? heif_matrix_coefficients_RGB_GBR
                                           : heif_matrix_coefficients_ITU_R_BT_601_6;
  heif_image_set_nclx_color_profile (image, codes);
  describe_light (colors, image);
  if (needs_profile)
    heif_image_set_raw_color_profile (image, "prof", g_bytes_get_data (colors->profile, NULL),
                                      g_bytes_get_size (colors->profile));

  return codes;
}

static gboolean
make_encoder (HeifContext *context, const Encoding *encoding, Encoder **encoder, GError **error)
{
  const gboolean is_hevc = encoding->compression == heif_compression_HEVC;
  const int quality = encoding->quality;

  /* As with JPEG, high qualities keep all the colour. Many phones cannot show such a HEIC file. */
  const gboolean halves_color = quality && (quality < 90 || is_hevc);

  if (heif_context_get_encoder_for_format (context, encoding->compression, encoder).code)
    return sf_fail (error,
                    _ ("libheif has no encoder for this format. Install %s, or use --format."),
                    is_hevc ? "libheif-plugin-x265" : "libheif-plugin-aomenc");

  heif_encoder_set_lossy_quality (*encoder, quality ? quality : 100);
  if (is_hevc)
    heif_encoder_set_parameter_string (*encoder, "preset", "veryfast");

  return succeeded (heif_encoder_set_lossless (*encoder, !quality), error)
         && succeeded (heif_encoder_set_parameter_string (*encoder, "chroma",
                                                          halves_color ? "420" : "444"),
                       error);
}

static gboolean
add_metadata (HeifContext *context, const HeifHandle *handle, const SfMetadata *metadata,
              GError **error)
{
  const SfCursor exif = metadata->exif ? sf_cursor_of (metadata->exif) : (SfCursor) { 0 };
  const SfCursor xmp = metadata->xmp ? sf_cursor_of (metadata->xmp) : (SfCursor) { 0 };

  return (!exif.left
          || succeeded (
            heif_context_add_exif_metadata (context, handle, exif.next, (int) exif.left), error))
         && (!xmp.left
             || succeeded (
               heif_context_add_XMP_metadata (context, handle, xmp.next, (int) xmp.left), error));
}

static struct heif_error
append_bytes (G_GNUC_UNUSED HeifContext *context, const void *bytes, size_t size, void *file)
{
  g_string_append_len (file, bytes, (gssize) size);

  return (struct heif_error) { .message = "" };
}

static gboolean
encode (const SfPage *page, const Encoding *encoding, GString *file, GError **error)
{
  /* x265 keeps tables that all of its encoders share, and uses every core by itself. */
  static GMutex mutex;
  g_autoptr (GMutexLocker) lock =
    encoding->compression == heif_compression_HEVC ? g_mutex_locker_new (&mutex) : NULL;
  g_autoptr (HeifContext) context = sf_heif_context_new ();
  g_autoptr (Encoder) encoder = NULL;
  g_autoptr (HeifImage) image = NULL;
  g_autoptr (HeifHandle) handle = NULL;
  g_autoptr (Options) options = heif_encoding_options_alloc ();
  struct heif_writer writer = { .writer_api_version = 1, .write = append_bytes };

  if (!make_encoder (context, encoding, &encoder, error)
      || !make_image (page, encoding->bits, &image, error))
    return FALSE;

  g_autoptr (HeifCodes) codes = describe_colors (&page->colors, !encoding->quality, image);

  options->output_nclx_profile = codes;
  options->save_two_colr_boxes_when_ICC_and_nclx_available = !encoding->quality;
  options->macOS_compatibility_workaround_no_nclx_profile = FALSE;

  return succeeded (heif_context_encode_image (context, image, encoder, options, &handle), error)
         && add_metadata (context, handle, encoding->metadata, error)
         && succeeded (heif_context_write (context, &writer, file), error);
}

/* Blocks from all over a page, which lie as the codec's own do. A small page is its own sample. */
static SfPage *
sample_of (const SfPage *page, GError **error)
{
  enum
  {
    BLOCK = 128,
    MOST_BLOCKS = 5 /* along a side */
  };
  const SfPlane *whole = &page->pixels;
  const int columns = whole->width / BLOCK;
  const int rows = whole->height / BLOCK;
  g_autoptr (SfPage) sample = sf_page_new_like (page);
  SfPlane *part = &sample->pixels;

  if (!sf_allocate_plane (part, columns > MOST_BLOCKS ? MOST_BLOCKS * BLOCK : whole->width,
                          rows > MOST_BLOCKS ? MOST_BLOCKS * BLOCK : whole->height,
                          whole->pixel_size, error))
    return NULL;

  for (int y = 0; y < part->height; y++)
    for (int x = 0; x < part->width; x += BLOCK)
      {
        const int column = (2 * (x / BLOCK) + 1) * columns / (2 * MOST_BLOCKS);
        const int row = (2 * (y / BLOCK) + 1) * rows / (2 * MOST_BLOCKS);

        memcpy (sf_plane_pixel (part, x, y),
                sf_plane_pixel (whole, columns > MOST_BLOCKS ? column * BLOCK : x,
                                rows > MOST_BLOCKS ? row * BLOCK + y % BLOCK : y),
                (gsize) MIN (BLOCK, part->width - x) * part->pixel_size);
      }

  return g_steal_pointer (&sample);
}

/* A file does not state its quality. So this looks for the one at which a sample of the input takes
 * as many bytes for each pixel as the input did. */
static gboolean
match_quality (const SfDocument *input, Encoding *encoding, GError **error)
{
  const SfPage *page = sf_page_at (input->pages, 0);
  g_autoptr (SfPage) sample = sample_of (page, error);
  GBytes *uncoded[] = { input->metadata.exif, input->metadata.xmp, page->colors.stated };
  gsize coded = g_bytes_get_size (input->file);
  Encoding trial = { encoding->compression, encoding->bits, .metadata = &(SfMetadata) { 0 } };
  int low = 30;
  int high = 94;

  for (int i = 0; i < SF_COUNT_OF (uncoded); i++)
    coded -= uncoded[i] ? MIN (g_bytes_get_size (uncoded[i]), coded) : 0;
  if (!sample || !sf_page_convert (sample, page->sample, sf_page_has_alpha (page) ? 4 : 3, error))
    return FALSE;

  sf_colors_clear (&sample->colors);
  while (high - low > 4)
    {
      g_autoptr (GString) file = g_string_new (NULL);

      trial.quality = (low + high) / 2;
      if (!encode (sample, &trial, file, error))
        return FALSE;

      const gboolean is_enough = (double) file->len / (double) sf_plane_area (&sample->pixels)
                                 >= (double) coded / (double) sf_plane_area (&page->pixels);

      *(is_enough ? &high : &low) = trial.quality;
    }

  encoding->quality = high;

  return TRUE;
}

static gboolean
write_file (const SfExport *export, enum heif_compression_format compression, GString *file,
            GError **error)
{
  SfPage *page = sf_page_at (export->pages, 0);
  const gboolean is_deep = page->sample > SF_SAMPLE_U8;
  Encoding encoding = { compression,
                        !is_deep             ? 8
                        : export->bits <= 10 ? 10
                                             : 12,
                        export->quality, export->metadata };

  return sf_page_convert (page, is_deep ? SF_SAMPLE_U16 : SF_SAMPLE_U8,
                          sf_page_has_alpha (page) ? 4 : 3, error)
         && (!export->matches_input || match_quality (export->input, &encoding, error))
         && encode (page, &encoding, file, error);
}

gboolean
sf_avif_write (const SfExport *export, GString *file, GError **error)
{
  return write_file (export, heif_compression_AV1, file, error);
}

gboolean
sf_heic_write (const SfExport *export, GString *file, GError **error)
{
  return write_file (export, heif_compression_HEVC, file, error);
}
