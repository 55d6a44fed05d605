/* AVIF and HEIC, by libheif. The notes are the code points of ITU-T H.273 for the primaries and the
 * curve, if the file has those instead of a profile. */
#include <libheif/heif.h>

#include "batch/formats/raster.h"
#include "batch/staging.h"

typedef struct heif_context Context;
typedef struct heif_image_handle Handle;
typedef struct heif_image Image;
typedef struct heif_encoder Encoder;
typedef struct heif_encoding_options Options;
typedef struct heif_color_profile_nclx CodePoints;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Context, heif_context_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Handle, heif_image_handle_release)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Image, heif_image_release)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Encoder, heif_encoder_release)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Options, heif_encoding_options_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CodePoints, heif_nclx_color_profile_free)

static Context *
context_new (void)
{
  heif_init (NULL);

  return heif_context_alloc ();
}

static void
inspect_colors (const Handle *handle, SfContents *contents)
{
  g_autoptr (CodePoints) colors = NULL;

  contents->lacks_profile = heif_image_handle_get_raw_color_profile_size (handle) == 0;
  if (heif_image_handle_get_nclx_color_profile (handle, &colors).code)
    return;

  /* No flag says so, but only lossless files are stored as RGB. */
  contents->is_lossless = colors->matrix_coefficients == heif_matrix_coefficients_RGB_GBR;
  contents->is_hdr =
    colors->transfer_characteristics == heif_transfer_characteristic_ITU_R_BT_2100_0_PQ
    || colors->transfer_characteristics == heif_transfer_characteristic_ITU_R_BT_2100_0_HLG;

  if (contents->lacks_profile)
    contents->notes = g_variant_ref_sink (
      g_variant_new ("(ii)", colors->color_primaries, colors->transfer_characteristics));
}

static gboolean
is_sequence (const guint8 *bytes, gsize size)
{
  const int head = (int) MIN (size, G_MAXINT);

  return heif_has_compatible_brand (bytes, head, "msf1") == 1
         || heif_has_compatible_brand (bytes, head, "avis") == 1;
}

/* Pixels that are missing show when GIMP loads them. */
static gboolean
inspect (const char *path, SfContents *contents, GError **error)
{
  g_autoptr (GBytes) file = sf_map_file (path, error);
  g_autoptr (Context) context = context_new ();
  g_autoptr (Handle) handle = NULL;
  gsize size = 0;

  if (!file)
    return FALSE;

  const guint8 *bytes = g_bytes_get_data (file, &size);

  if (is_sequence (bytes, size))
    return sf_fail_animated (error);

  struct heif_error status =
    heif_context_read_from_memory_without_copy (context, bytes, size, NULL);

  if (!status.code)
    status = heif_context_get_primary_image_handle (context, &handle);
  if (status.code)
    return sf_fail_damaged (status.message, error);

  contents->bits = MAX (heif_image_handle_get_luma_bits_per_pixel (handle), 8);
  contents->lacks_resolution = TRUE;
  inspect_colors (handle, contents);

  return heif_context_get_number_of_top_level_images (context) == 1 || sf_fail_animated (error);
}

static gboolean
succeeded (struct heif_error status, GError **error)
{
  return !status.code || sf_fail_to_encode (status.message, error);
}

/* Samples of 10 or 12 bits are stored in 16, the low byte first. */
static void
narrow_row (const guint16 *source, guint16 *target, int count, int bits)
{
  for (int i = 0; i < count; i++)
    target[i] = GUINT16_TO_LE ((source[i] * ((1U << bits) - 1) + G_MAXUINT16 / 2) / G_MAXUINT16);
}

static gboolean
make_image (const SfRaster *raster, int bits, Image **image, GError **error)
{
  static const enum heif_chroma layouts[2][2] = {
    { heif_chroma_interleaved_RGB, heif_chroma_interleaved_RGBA },
    { heif_chroma_interleaved_RRGGBB_LE, heif_chroma_interleaved_RRGGBBAA_LE }
  };
  const SfPlane *plane = &raster->plane;
  int stride;

  if (!succeeded (heif_image_create (plane->width, plane->height, heif_colorspace_RGB,
                                     layouts[bits > 8][raster->has_alpha], image),
                  error)
      || !succeeded (heif_image_add_plane (*image, heif_channel_interleaved, plane->width,
                                           plane->height, bits),
                     error))
    return FALSE;

  guint8 *row = heif_image_get_plane (*image, heif_channel_interleaved, &stride);

  for (int y = 0; y < plane->height; y++, row += stride)
    if (bits > 8)
      narrow_row (sf_plane_row (plane, y), (guint16 *) row, plane->width * plane->pixel_size / 2,
                  bits);
    else
      memcpy (row, sf_plane_row (plane, y), (size_t) plane->width * plane->pixel_size);

  return TRUE;
}

static CodePoints *
describe_colors (const SfExport *export, const SfRaster *raster, Image *image)
{
  CodePoints *colors = heif_nclx_color_profile_alloc ();
  int primaries = heif_color_primaries_ITU_R_BT_709_5;
  int curve = heif_transfer_characteristic_IEC_61966_2_1;

  if (export->notes && (export->keeps_colors || export->input->is_hdr))
    g_variant_get (export->notes, "(ii)", &primaries, &curve);
  else if (raster->profile)
    {
      primaries = heif_color_primaries_unspecified;
      curve = heif_transfer_characteristic_unspecified;
      heif_image_set_raw_color_profile (image, "prof", g_bytes_get_data (raster->profile, NULL),
                                        g_bytes_get_size (raster->profile));
    }

  colors->color_primaries = primaries;
  colors->transfer_characteristics = curve;
  colors->full_range_flag = TRUE;

  /* The step to luma and chroma rounds. */
  colors->matrix_coefficients = export->quality ? heif_matrix_coefficients_ITU_R_BT_601_6
                                                : heif_matrix_coefficients_RGB_GBR;
  heif_image_set_nclx_color_profile (image, colors);

  return colors;
}

static gboolean
make_encoder (Context *context, enum heif_compression_format compression, int quality,
              Encoder **encoder, GError **error)
{
  /* As with JPEG, high qualities keep all the colour. Many phones cannot show such a HEIC file. */
  const gboolean halves_color = quality && (quality < 90 || compression == heif_compression_HEVC);

  if (heif_context_get_encoder_for_format (context, compression, encoder).code)
    return sf_fail (error,
                    _ ("libheif has no encoder for this format. Install %s, or use --format."),
                    compression == heif_compression_AV1 ? "libheif-plugin-aomenc"
                                                        : "libheif-plugin-x265");

  heif_encoder_set_lossy_quality (*encoder, quality ? quality : 100);

  return succeeded (heif_encoder_set_lossless (*encoder, !quality), error)
         && succeeded (heif_encoder_set_parameter_string (*encoder, "chroma",
                                                          halves_color ? "420" : "444"),
                       error);
}

static gboolean
add_metadata (Context *context, const Handle *handle, const SfExport *export, GError **error)
{
  g_autoptr (GBytes) exif = sf_export_exif (export);
  g_autoptr (GBytes) xmp = sf_export_xmp (export);

  return (!exif
          || succeeded (heif_context_add_exif_metadata (context, handle,
                                                        g_bytes_get_data (exif, NULL),
                                                        (int) g_bytes_get_size (exif)),
                        error))
         && (!xmp
             || succeeded (heif_context_add_XMP_metadata (context, handle,
                                                          g_bytes_get_data (xmp, NULL),
                                                          (int) g_bytes_get_size (xmp)),
                           error));
}

static struct heif_error
append_bytes (G_GNUC_UNUSED Context *context, const void *bytes, size_t size, void *file)
{
  g_string_append_len (file, bytes, (gssize) size);

  return (struct heif_error) { .message = "" };
}

static gboolean
write_file (const SfExport *export, enum heif_compression_format compression, const char *path,
            GError **error)
{
  g_autoptr (Context) context = context_new ();
  g_autoptr (Encoder) encoder = NULL;
  g_autoptr (Image) image = NULL;
  g_autoptr (Handle) handle = NULL;
  g_autoptr (Options) options = heif_encoding_options_alloc ();
  g_autoptr (GString) file = g_string_new (NULL);
  g_auto (SfRaster) raster = { 0 };
  struct heif_writer writer = { .writer_api_version = 1, .write = append_bytes };

  if (!make_encoder (context, compression, export->quality, &encoder, error)
      || !sf_raster_read (export, export->layers->pdata[0], SF_LAYOUT_AS_IT_IS, export->bits,
                          &raster, error)
      || !make_image (&raster,
                      raster.bits == 8     ? 8
                      : export->bits <= 10 ? 10
                                           : 12,
                      &image, error))
    return FALSE;

  g_autoptr (CodePoints) colors = describe_colors (export, &raster, image);

  options->output_nclx_profile = colors;
  options->save_two_colr_boxes_when_ICC_and_nclx_available = !export->quality;
  options->macOS_compatibility_workaround_no_nclx_profile = FALSE;

  return succeeded (heif_context_encode_image (context, image, encoder, options, &handle), error)
         && add_metadata (context, handle, export, error)
         && succeeded (heif_context_write (context, &writer, file), error)
         && sf_write_bytes (path, file->str, file->len, error);
}

static gboolean
write_avif (const SfExport *export, const char *path, GError **error)
{
  return write_file (export, heif_compression_AV1, path, error);
}

static gboolean
write_heic (const SfExport *export, const char *path, GError **error)
{
  return write_file (export, heif_compression_HEVC, path, error);
}

const SfCodec sf_avif_codec = { .inspect = inspect, .write = write_avif };
const SfCodec sf_heic_codec = { .inspect = inspect, .write = write_heic };
