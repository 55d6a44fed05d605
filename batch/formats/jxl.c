/* JPEG XL, by libjxl. The notes are the colour profile of a lossless file. */
#include <jxl/decode.h>
#include <jxl/encode.h>
#include <jxl/thread_parallel_runner.h>

#include "batch/formats/raster.h"
#include "batch/staging.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (JxlDecoder, JxlDecoderDestroy)

/* The library takes a distance of 0 for lossless, and refuses those just above. */
#define LEAST_DISTANCE 0.1F

/* Returns NULL for what GIMP gets right by itself. */
static GVariant *
read_wide_profile (JxlDecoder *decoder)
{
  const JxlColorProfileTarget target = JXL_COLOR_PROFILE_TARGET_ORIGINAL;
  JxlColorEncoding colors;
  size_t size = 0;

  if (JxlDecoderGetColorAsEncodedProfile (decoder, target, &colors) != JXL_DEC_SUCCESS
      || colors.color_space != JXL_COLOR_SPACE_RGB || colors.primaries == JXL_PRIMARIES_SRGB
      || JxlDecoderGetICCProfileSize (decoder, target, &size) != JXL_DEC_SUCCESS)
    return NULL;

  g_autofree guint8 *bytes = g_malloc0 (size);

  JxlDecoderGetColorAsICCProfile (decoder, target, bytes, size);

  return g_variant_ref_sink (g_variant_new_fixed_array (G_VARIANT_TYPE_BYTE, bytes, size, 1));
}

static gboolean
inspect (const char *path, SfContents *contents, GError **error)
{
  g_autoptr (GBytes) file = sf_map_file (path, error);
  g_autoptr (JxlDecoder) decoder = JxlDecoderCreate (NULL);
  JxlDecoderStatus status;
  JxlBasicInfo info;
  gboolean was_jpeg = FALSE;
  int frames = 0;

  if (!file)
    return FALSE;

  JxlDecoderSubscribeEvents (decoder, JXL_DEC_BASIC_INFO | JXL_DEC_COLOR_ENCODING | JXL_DEC_FRAME
                                        | JXL_DEC_BOX);
  JxlDecoderSetInput (decoder, g_bytes_get_data (file, NULL), g_bytes_get_size (file));
  JxlDecoderCloseInput (decoder);

  while ((status = JxlDecoderProcessInput (decoder)) >= JXL_DEC_BASIC_INFO)
    {
      JxlBoxType box = { 0 };

      if (status == JXL_DEC_BOX)
        JxlDecoderGetBoxType (decoder, box, JXL_FALSE);

      was_jpeg |= memcmp (box, "jbrd", sizeof box) == 0;
      frames += status == JXL_DEC_FRAME;
    }

  if (status != JXL_DEC_SUCCESS || JxlDecoderGetBasicInfo (decoder, &info) != JXL_DEC_SUCCESS)
    return sf_fail_damaged (NULL, error);

  contents->bits = info.exponent_bits_per_sample || info.bits_per_sample > 16
                     ? 0
                     : (int) MAX (MAX (info.bits_per_sample, info.alpha_bits), 8);
  contents->is_lossless = info.uses_original_profile && !was_jpeg;
  contents->lacks_profile =
    !info.uses_original_profile
    || JxlDecoderGetColorAsEncodedProfile (decoder, JXL_COLOR_PROFILE_TARGET_ORIGINAL, NULL)
         == JXL_DEC_SUCCESS;
  contents->lacks_resolution = TRUE;
  contents->notes = info.uses_original_profile ? read_wide_profile (decoder) : NULL;

  return frames == 1 || sf_fail_animated (error);
}

/* GIMP takes a space such as Display P3 for sRGB, since it has the same curve. */
static gboolean
mend (G_GNUC_UNUSED const char *path, const SfContents *contents, GimpLayer *layer, GError **error)
{
  if (!contents->notes)
    return TRUE;

  g_autoptr (GimpColorProfile) profile =
    gimp_color_profile_new_from_icc_profile (g_variant_get_data (contents->notes),
                                             g_variant_get_size (contents->notes), error);

  if (profile)
    gimp_image_set_color_profile (gimp_item_get_image (GIMP_ITEM (layer)), profile);

  return profile != NULL;
}

static gboolean
describe (JxlEncoder *encoder, const SfExport *export, const SfRaster *raster)
{
  const gboolean is_float = raster->is_float && export->bits > 16;
  JxlBasicInfo info;
  JxlColorEncoding srgb;

  JxlEncoderInitBasicInfo (&info);
  info.xsize = raster->plane.width;
  info.ysize = raster->plane.height;
  info.num_color_channels = raster->colors;
  info.bits_per_sample = MIN (raster->bits, export->bits);
  info.exponent_bits_per_sample = !is_float ? 0 : raster->bits == 16 ? 5 : 8;
  info.uses_original_profile = export->quality == 0;

  if (raster->has_alpha)
    {
      info.num_extra_channels = 1;
      info.alpha_bits = info.bits_per_sample;
      info.alpha_exponent_bits = info.exponent_bits_per_sample;
    }

  JxlColorEncodingSetToSRGB (&srgb, raster->colors == 1);

  return JxlEncoderSetBasicInfo (encoder, &info) == JXL_ENC_SUCCESS
         && (raster->profile
               ? JxlEncoderSetICCProfile (encoder, g_bytes_get_data (raster->profile, NULL),
                                          g_bytes_get_size (raster->profile))
               : JxlEncoderSetColorEncoding (encoder, &srgb))
              == JXL_ENC_SUCCESS;
}

/* The contents follow so many zeros. */
static gboolean
add_box (JxlEncoder *encoder, const char *type, gsize zeros, GBytes *contents)
{
  if (!contents)
    return TRUE;

  const gsize size = zeros + g_bytes_get_size (contents);
  g_autofree guint8 *bytes = g_malloc0 (size);

  memcpy (bytes + zeros, g_bytes_get_data (contents, NULL), size - zeros);

  return JxlEncoderAddBox (encoder, type, bytes, size, JXL_FALSE) == JXL_ENC_SUCCESS;
}

static gboolean
add_pixels (JxlEncoder *encoder, const SfExport *export, const SfRaster *raster)
{
  const JxlDataType whole = raster->bits == 8 ? JXL_TYPE_UINT8 : JXL_TYPE_UINT16;
  const JxlDataType real = raster->bits == 16 ? JXL_TYPE_FLOAT16 : JXL_TYPE_FLOAT;
  const JxlPixelFormat format = { .num_channels = raster->colors + raster->has_alpha,
                                  .data_type = raster->is_float ? real : whole };
  const float distance = MAX (JxlEncoderDistanceFromQuality (export->quality), LEAST_DISTANCE);
  JxlEncoderFrameSettings *settings = JxlEncoderFrameSettingsCreate (encoder, NULL);

  JxlEncoderSetFrameDistance (settings, export->quality ? distance : 0);
  JxlEncoderSetFrameLossless (settings, export->quality == 0);
  JxlEncoderFrameSettingsSetOption (settings, JXL_ENC_FRAME_SETTING_KEEP_INVISIBLE,
                                    export->quality == 0);

  return JxlEncoderAddImageFrame (settings, &format, raster->plane.pixels,
                                  sf_plane_bytes (&raster->plane))
         == JXL_ENC_SUCCESS;
}

static gboolean
encode (JxlEncoder *encoder, const SfExport *export, const SfRaster *raster, GString *file)
{
  g_autoptr (GBytes) exif = sf_export_exif (export);
  g_autoptr (GBytes) xmp = sf_export_xmp (export);
  JxlEncoderStatus status = JXL_ENC_NEED_MORE_OUTPUT;

  if (exif || xmp)
    JxlEncoderUseBoxes (encoder);

  /* An Exif box starts with the offset of its TIFF header. */
  if (!describe (encoder, export, raster) || !add_box (encoder, "Exif", 4, exif)
      || !add_box (encoder, "xml ", 0, xmp) || !add_pixels (encoder, export, raster))
    return FALSE;

  for (JxlEncoderCloseInput (encoder); status == JXL_ENC_NEED_MORE_OUTPUT;)
    {
      guint8 block[1 << 16];
      guint8 *next = block;
      size_t room = sizeof block;

      status = JxlEncoderProcessOutput (encoder, &next, &room);
      g_string_append_len (file, (const char *) block, next - block);
    }

  return status == JXL_ENC_SUCCESS;
}

static gboolean
write_file (const SfExport *export, const char *path, GError **error)
{
  g_auto (SfRaster) raster = { 0 };
  g_autoptr (GString) file = g_string_new (NULL);

  /* GIMP loads a lossy file as floats, with the colours beyond sRGB outside 0 to 1. */
  if (!sf_raster_read (export, export->layers->pdata[0], SF_LAYOUT_AS_IT_IS,
                       export->quality ? 32 : export->bits, &raster, error))
    return FALSE;

  JxlEncoder *encoder = JxlEncoderCreate (NULL);
  void *threads = JxlThreadParallelRunnerCreate (NULL, gimp_get_num_processors ());

  JxlEncoderSetParallelRunner (encoder, JxlThreadParallelRunner, threads);

  const gboolean encoded = encode (encoder, export, &raster, file);

  JxlEncoderDestroy (encoder);
  JxlThreadParallelRunnerDestroy (threads);

  return encoded ? sf_write_bytes (path, file->str, file->len, error)
                 : sf_fail_to_encode ("libjxl", error);
}

const SfCodec sf_jxl_codec = { .inspect = inspect, .write = write_file, .mend = mend };
