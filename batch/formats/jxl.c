/* JPEG XL, by libjxl. Its numbers for primaries and curves are those of ITU-T H.273, but for P3. */
#include <jxl/cms.h>
#include <jxl/decode.h>
#include <jxl/encode.h>
#include <jxl/thread_parallel_runner.h>

#include "batch/formats/document.h"

typedef void JxlThreads;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (JxlDecoder, JxlDecoderDestroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (JxlEncoder, JxlEncoderDestroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (JxlThreads, JxlThreadParallelRunnerDestroy)

/* The library takes a distance of 0 for lossless, and refuses those just above. */
#define LEAST_DISTANCE 0.1F

static JxlThreads *
threads_new (int count)
{
  return JxlThreadParallelRunnerCreate (NULL, count > 1 ? count : 0);
}

static JxlPixelFormat
format_of (const SfPage *page)
{
  static const JxlDataType types[] = { [SF_SAMPLE_U8] = JXL_TYPE_UINT8,
                                       [SF_SAMPLE_U16] = JXL_TYPE_UINT16,
                                       [SF_SAMPLE_HALF] = JXL_TYPE_FLOAT16,
                                       [SF_SAMPLE_FLOAT] = JXL_TYPE_FLOAT };

  return (JxlPixelFormat) { .num_channels = page->channels, .data_type = types[page->sample] };
}

static gboolean
is_named_curve (int transfer)
{
  return transfer == JXL_TRANSFER_FUNCTION_709 || transfer == SF_TRANSFER_LINEAR
         || transfer == SF_TRANSFER_SRGB || transfer == SF_TRANSFER_PQ
         || transfer == SF_TRANSFER_HLG;
}

static JxlDecoder *
decoder_new (GBytes *file, int events)
{
  JxlDecoder *decoder = JxlDecoderCreate (NULL);

  JxlDecoderSubscribeEvents (decoder, events);
  JxlDecoderSetInput (decoder, g_bytes_get_data (file, NULL), g_bytes_get_size (file));
  JxlDecoderCloseInput (decoder);

  return decoder;
}

/* The least scale, for a picture whose pixels are not wanted. */
static double
no_detail (G_GNUC_UNUSED int width, G_GNUC_UNUSED int height, G_GNUC_UNUSED void *data)
{
  return 0;
}

/* The JPEG that a file was made from; or NULL. */
static GBytes *
rebuild_jpeg (GBytes *file)
{
  g_autoptr (JxlDecoder) decoder =
    decoder_new (file, JXL_DEC_JPEG_RECONSTRUCTION | JXL_DEC_FULL_IMAGE);
  g_autoptr (GString) jpeg = g_string_new (NULL);
  JxlDecoderStatus status = JxlDecoderProcessInput (decoder);

  for (gsize room = 2 * g_bytes_get_size (file);
       status == JXL_DEC_JPEG_RECONSTRUCTION || status == JXL_DEC_JPEG_NEED_MORE_OUTPUT; room *= 2)
    {
      const gsize done = jpeg->len;

      g_string_set_size (jpeg, done + room);
      JxlDecoderSetJPEGBuffer (decoder, (guint8 *) jpeg->str + done, room);
      status = JxlDecoderProcessInput (decoder);
      g_string_truncate (jpeg, jpeg->len - JxlDecoderReleaseJPEGBuffer (decoder));
    }

  return status == JXL_DEC_FULL_IMAGE ? g_string_free_to_bytes (g_steal_pointer (&jpeg)) : NULL;
}

/* Only a JPEG's Exif and XMP get boxes of their own. Its other parts, such as a video, show when it
 * is put together again. */
static void
take_parts_of_jpeg (SfDocument *document)
{
  g_autoptr (SfDocument) jpeg = sf_document_new ();
  SfMetadata *metadata = &document->metadata;

  document->is_lossless = FALSE;
  jpeg->file = rebuild_jpeg (document->file);
  jpeg->reading.least_scale = no_detail;
  if (!jpeg->file || !sf_jpeg_read (jpeg, NULL))
    sf_leave_out (&document->left_out, _ ("whatever else a file of this format may hold"));

  sf_leave_all_out (&document->left_out, jpeg->left_out);
  sf_leave_all_out (&metadata->left_out, jpeg->metadata.left_out);
  SF_SWAP (metadata->resources, jpeg->metadata.resources);
  SF_SWAP (metadata->comment, jpeg->metadata.comment);
}

/* Exif starts with the offset of its TIFF header. */
static void
take_box (SfDocument *document, const char *type, SfCursor data)
{
  SfMetadata *metadata = &document->metadata;

  if (g_str_equal (type, "Exif") && !metadata->exif)
    metadata->exif = sf_cursor_bytes (sf_cursor_at (data, 4 + sf_cursor_number_at (data, 0, 4)));
  else if (g_str_equal (type, "xml ") && !metadata->xmp)
    metadata->xmp = sf_cursor_bytes (data);
  else if (g_str_equal (type, "jbrd"))
    take_parts_of_jpeg (document);
  else if (g_str_equal (type, "jhgm"))
    sf_leave_out (&document->left_out, _ ("a gain map"));
  else if (!strstr ("JXL  ftyp jxll jxlc jxlp jxli free", type))
    {
      g_autofree char *part = g_strdup_printf (_ ("a chunk %s"), type);

      sf_leave_out (&metadata->left_out, part);
    }
}

/* Reads the boxes, and counts the layers. */
static gboolean
read_structure (SfDocument *document, GError **error)
{
  enum
  {
    LARGEST_BOX = 64 << 20 /* of metadata. Only what a box fills of it takes memory */
  };
  g_autoptr (JxlDecoder) decoder = decoder_new (document->file, JXL_DEC_BOX | JXL_DEC_FRAME);
  g_autofree guint8 *room = g_malloc0 (LARGEST_BOX);
  char type[sizeof (JxlBoxType) + 1] = "";
  gsize offered = 0;
  int layers = 0;

  JxlDecoderSetDecompressBoxes (decoder, JXL_TRUE);
  JxlDecoderSetCoalescing (decoder, JXL_FALSE);

  for (JxlDecoderStatus status = JXL_DEC_BOX; status != JXL_DEC_SUCCESS;)
    {
      status = JxlDecoderProcessInput (decoder);
      if (status != JXL_DEC_BOX && status != JXL_DEC_FRAME && status != JXL_DEC_SUCCESS)
        return sf_fail_damaged (NULL, error);

      layers += status == JXL_DEC_FRAME;
      if (status != JXL_DEC_FRAME && *type)
        take_box (document, type,
                  (SfCursor) { room, .left = offered - JxlDecoderReleaseBoxBuffer (decoder) });
      if (status != JXL_DEC_BOX)
        continue;

      JxlDecoderGetBoxType (decoder, type, JXL_TRUE);
      offered = strstr ("Exif xml ", type) ? LARGEST_BOX : 0;
      if (offered)
        JxlDecoderSetBoxBuffer (decoder, room, offered);
    }

  if (layers > 1)
    sf_leave_out (&document->left_out, _ ("layers"));

  return TRUE;
}

static SfPage *
add_page (JxlDecoder *decoder, SfDocument *document, GError **error)
{
  JxlBasicInfo info;
  JxlExtraChannelInfo extra;

  JxlDecoderGetBasicInfo (decoder, &info);
  for (guint32 i = 0; i < info.num_extra_channels; i++)
    if (JxlDecoderGetExtraChannelInfo (decoder, i, &extra) == JXL_DEC_SUCCESS
        && extra.type == JXL_CHANNEL_BLACK)
      {
        sf_fail_unknown_inks (error);
        return NULL;
      }

  const int bits = (int) MAX (MAX (info.bits_per_sample, info.alpha_bits), 8);
  const SfSample real = bits <= 16 ? SF_SAMPLE_HALF : SF_SAMPLE_FLOAT;
  const SfSample whole = bits == 8 ? SF_SAMPLE_U8 : bits <= 16 ? SF_SAMPLE_U16 : SF_SAMPLE_FLOAT;
  SfPage *page = sf_document_add_page (document, info.xsize, info.ysize,
                                       info.exponent_bits_per_sample ? real : whole,
                                       (int) info.num_color_channels + (info.alpha_bits > 0),
                                       error);

  if (info.num_extra_channels > (info.alpha_bits > 0))
    sf_leave_out (&document->left_out, _ ("further channels"));
  document->bits = info.exponent_bits_per_sample || bits > 16 ? 0 : bits;
  document->is_lossless &= info.uses_original_profile != 0;
  if (page)
    page->colors.intensity_target = info.intensity_target;

  return page;
}

static void
take_colors (JxlDecoder *decoder, SfPage *page)
{
  const JxlColorProfileTarget target = JXL_COLOR_PROFILE_TARGET_ORIGINAL;
  const int colorants = sf_page_is_gray (page) ? 1 : 3;
  JxlColorEncoding named;
  JxlBasicInfo info;
  size_t size = 0;

  const gboolean is_named = JxlDecoderGetColorAsEncodedProfile (decoder, target, &named)
                            == JXL_DEC_SUCCESS;

  if (is_named && named.white_point == JXL_WHITE_POINT_D65
      && is_named_curve (named.transfer_function)
      && (colorants == 1 || named.primaries != JXL_PRIMARIES_CUSTOM))
    {
      sf_colors_take_codes (&page->colors,
                            colorants == 1                        ? SF_PRIMARIES_SRGB
                            : named.primaries == JXL_PRIMARIES_P3 ? SF_PRIMARIES_P3
                                                                  : (int) named.primaries,
                            named.transfer_function, colorants);
      return;
    }

  JxlDecoderGetICCProfileSize (decoder, target, &size);

  g_autofree guint8 *profile = g_malloc0 (size + 1);

  JxlDecoderGetColorAsICCProfile (decoder, target, profile, size);
  JxlDecoderGetBasicInfo (decoder, &info);

  /* A lossy file would otherwise come as linear sRGB. */
  if (sf_colors_take_profile (&page->colors, profile, size, colorants) && !is_named
      && !info.uses_original_profile)
    {
      JxlDecoderSetCms (decoder, *JxlGetDefaultCms ());
      JxlDecoderSetOutputColorProfile (decoder, NULL, profile, size);
    }
}

/* The library turns the picture upright. Exif's orientation only repeats what it has done. */
gboolean
sf_jxl_read (SfDocument *document, GError **error)
{
  g_autoptr (JxlThreads) threads = threads_new (document->reading.threads);
  g_autoptr (JxlDecoder) decoder =
    decoder_new (document->file, JXL_DEC_COLOR_ENCODING | JXL_DEC_FULL_IMAGE);

  document->is_lossless = TRUE;
  JxlDecoderSetParallelRunner (decoder, JxlThreadParallelRunner, threads);
  JxlDecoderSetUnpremultiplyAlpha (decoder, JXL_TRUE);
  if (JxlDecoderProcessInput (decoder) != JXL_DEC_COLOR_ENCODING)
    return sf_fail_damaged (NULL, error);

  SfPage *page = add_page (decoder, document, error);

  if (!page || !read_structure (document, error))
    return FALSE;

  const JxlPixelFormat format = format_of (page);

  take_colors (decoder, page);
  document->is_turned = sf_exif_orientation (document->metadata.exif) > 1;
  if (JxlDecoderProcessInput (decoder) != JXL_DEC_NEED_IMAGE_OUT_BUFFER
      || JxlDecoderSetImageOutBuffer (decoder, &format, page->pixels.pixels,
                                      sf_plane_bytes (&page->pixels))
           != JXL_DEC_SUCCESS
      || JxlDecoderProcessInput (decoder) != JXL_DEC_FULL_IMAGE)
    return sf_fail_damaged (NULL, error);
  if (JxlDecoderProcessInput (decoder) != JXL_DEC_SUCCESS)
    return sf_fail_animated (error);

  const SfCursor file = sf_cursor_of (document->file);

  /* In a container, whatever follows has been read as boxes. */
  if (JxlSignatureCheck (file.next, file.left) == JXL_SIG_CODESTREAM)
    sf_document_note_trailer (document,
                              sf_cursor_at (file, file.left - JxlDecoderReleaseInput (decoder)));

  return TRUE;
}

static gboolean
describe_colors (JxlEncoder *encoder, const SfPage *page)
{
  const SfColors *colors = &page->colors;
  JxlColorEncoding named;

  JxlColorEncodingSetToSRGB (&named, sf_page_is_gray (page));
  if (is_named_curve (colors->transfer)
      && (colors->primaries == SF_PRIMARIES_SRGB || colors->primaries == SF_PRIMARIES_BT2020
          || colors->primaries == SF_PRIMARIES_P3))
    {
      named.primaries = colors->primaries == SF_PRIMARIES_P3 ? JXL_PRIMARIES_P3 : colors->primaries;
      named.transfer_function = colors->transfer;
    }
  else if (colors->needs_codes)
    return FALSE;
  else if (colors->profile)
    return JxlEncoderSetICCProfile (encoder, g_bytes_get_data (colors->profile, NULL),
                                    g_bytes_get_size (colors->profile))
           == JXL_ENC_SUCCESS;

  return JxlEncoderSetColorEncoding (encoder, &named) == JXL_ENC_SUCCESS;
}

static gboolean
describe (JxlEncoder *encoder, const SfExport *export, const SfPage *page)
{
  JxlBasicInfo info;

  JxlEncoderInitBasicInfo (&info);
  info.xsize = page->pixels.width;
  info.ysize = page->pixels.height;
  info.num_color_channels = sf_page_is_gray (page) ? 1 : 3;
  info.bits_per_sample = MIN (8 * sf_sample_size (page->sample), export->bits);
  info.exponent_bits_per_sample = page->sample == SF_SAMPLE_HALF    ? 5
                                  : page->sample == SF_SAMPLE_FLOAT ? 8
                                                                    : 0;
  info.uses_original_profile = export->quality == 0;
  info.intensity_target = page->colors.intensity_target;

  if (sf_page_has_alpha (page))
    {
      info.num_extra_channels = 1;
      info.alpha_bits = info.bits_per_sample;
      info.alpha_exponent_bits = info.exponent_bits_per_sample;
    }

  return JxlEncoderSetBasicInfo (encoder, &info) == JXL_ENC_SUCCESS
         && describe_colors (encoder, page);
}

/* The contents follow so many zeros. */
static gboolean
add_box (JxlEncoder *encoder, const char *type, int zeros, GBytes *contents)
{
  g_autoptr (GString) box = g_string_new (NULL);

  sf_append_big_endian (box, 0, zeros);
  sf_append_bytes (box, contents);

  return !contents
         || JxlEncoderAddBox (encoder, type, (guint8 *) box->str, box->len, JXL_FALSE)
              == JXL_ENC_SUCCESS;
}

static gboolean
add_pixels (JxlEncoder *encoder, const SfPage *page, int quality)
{
  const JxlPixelFormat format = format_of (page);
  const float distance = MAX (JxlEncoderDistanceFromQuality ((float) quality), LEAST_DISTANCE);
  JxlEncoderFrameSettings *settings = JxlEncoderFrameSettingsCreate (encoder, NULL);

  JxlEncoderSetFrameDistance (settings, quality ? distance : 0);
  JxlEncoderSetFrameLossless (settings, quality == 0);
  JxlEncoderFrameSettingsSetOption (settings, JXL_ENC_FRAME_SETTING_KEEP_INVISIBLE, quality == 0);

  return JxlEncoderAddImageFrame (settings, &format, page->pixels.pixels,
                                  sf_plane_bytes (&page->pixels))
         == JXL_ENC_SUCCESS;
}

gboolean
sf_jxl_write (const SfExport *export, GString *file, GError **error)
{
  const SfMetadata *metadata = export->metadata;
  SfPage *page = sf_page_at (export->pages, 0);
  g_autoptr (JxlThreads) threads = threads_new (export->threads);
  g_autoptr (JxlEncoder) encoder = JxlEncoderCreate (NULL);
  JxlEncoderStatus status = JXL_ENC_NEED_MORE_OUTPUT;

  if (page->sample == SF_SAMPLE_INDEX
      && !sf_page_convert (page, SF_SAMPLE_U8, page->channels + 2, error))
    return FALSE;

  JxlEncoderSetParallelRunner (encoder, JxlThreadParallelRunner, threads);
  if (metadata->exif || metadata->xmp)
    JxlEncoderUseBoxes (encoder);
  if (!describe (encoder, export, page) || !add_box (encoder, "Exif", 4, metadata->exif)
      || !add_box (encoder, "xml ", 0, metadata->xmp)
      || !add_pixels (encoder, page, export->quality))
    return sf_fail_to_encode ("libjxl", error);

  for (JxlEncoderCloseInput (encoder); status == JXL_ENC_NEED_MORE_OUTPUT;)
    {
      guint8 block[1 << 16];
      guint8 *next = block;
      size_t room = sizeof block;

      status = JxlEncoderProcessOutput (encoder, &next, &room);
      g_string_append_len (file, (const char *) block, next - block);
    }

  return status == JXL_ENC_SUCCESS || sf_fail_to_encode ("libjxl", error);
}
