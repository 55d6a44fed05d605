/* WebP, by libwebp. */
#include <webp/decode.h>
#include <webp/demux.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include "batch/formats/document.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WebPDemuxer, WebPDemuxDelete)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WebPMux, WebPMuxDelete)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WebPAnimDecoder, WebPAnimDecoderDelete)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WebPAnimEncoder, WebPAnimEncoderDelete)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WebPData, WebPDataClear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WebPPicture, WebPPictureFree)

static WebPData
data_of (GBytes *bytes)
{
  return (WebPData) { g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes) };
}

static gboolean
is_lossless (const WebPDemuxer *container)
{
  enum
  {
    LOSSLESS = 2 /* the library has no name for it */
  };
  WebPBitstreamFeatures features;
  WebPIterator frame;
  gboolean all_are = TRUE;

  for (int number = 1; all_are && WebPDemuxGetFrame (container, number, &frame); number++)
    all_are = WebPGetFeatures (frame.fragment.bytes, frame.fragment.size, &features)
                == VP8_STATUS_OK
              && features.format == LOSSLESS;

  return all_are;
}

static void
take_chunk (SfDocument *document, const char *name, SfCursor data)
{
  SfMetadata *metadata = &document->metadata;

  if (g_str_equal (name, "ICCP"))
    for (guint i = 0; i < document->pages->len; i++)
      sf_colors_take_profile (&sf_page_at (document->pages, i)->colors, data.next, data.left, 3);
  else if (g_str_equal (name, "XMP ") && !metadata->xmp)
    metadata->xmp = sf_cursor_bytes (data);
  else if (g_str_equal (name, "EXIF") && !metadata->exif)
    {
      SF_CURSOR_SKIP (&data, "Exif\0\0");
      metadata->exif = sf_cursor_bytes (data);
    }
  else if (!g_strv_contains (
             (const char *[]) { "VP8 ", "VP8L", "VP8X", "ALPH", "ANIM", "ANMF", NULL }, name))
    {
      g_autofree char *part = g_strdup_printf (_ ("a chunk %s"), name);

      sf_leave_out (&metadata->left_out, part);
    }
}

/* The library cannot list the chunks that it does not know. */
static void
take_chunks (SfDocument *document)
{
  SfCursor file = sf_cursor_at (sf_cursor_of (document->file), strlen ("RIFF"));

  file.is_little_endian = TRUE;

  for (SfCursor rest = sf_cursor_at (sf_cursor_take (&file, sf_cursor_number (&file, 4)), 4);
       rest.left >= 8;)
    {
      g_autofree char *name = g_strndup ((const char *) sf_cursor_take (&rest, 4).next, 4);
      const SfCursor data = sf_cursor_take (&rest, sf_cursor_number (&rest, 4));

      sf_cursor_take (&rest, data.left % 2);
      take_chunk (document, name, data);
    }

  sf_document_note_trailer (document, file);
}

static gboolean
read_still (SfDocument *document, const WebPData *data, GError **error)
{
  WebPBitstreamFeatures features;

  if (WebPGetFeatures (data->bytes, data->size, &features) != VP8_STATUS_OK)
    return sf_fail_damaged (NULL, error);

  const SfPage *page = sf_document_add_page (document, features.width, features.height,
                                             SF_SAMPLE_U8, features.has_alpha ? 4 : 3, error);

  return page
         && ((features.has_alpha ? WebPDecodeRGBAInto : WebPDecodeRGBInto) (
               data->bytes, data->size, page->pixels.pixels, sf_plane_bytes (&page->pixels),
               page->pixels.width * page->channels)
             || sf_fail_damaged (NULL, error));
}

static gboolean
read_frames (SfDocument *document, const WebPDemuxer *container, const WebPData *data,
             GError **error)
{
  g_autoptr (WebPAnimDecoder) decoder = NULL;
  int start = 0;

  for (guint32 i = 0; i < WebPDemuxGetI (container, WEBP_FF_FRAME_COUNT); i++)
    {
      SfPage *page = sf_document_add_page (document,
                                           WebPDemuxGetI (container, WEBP_FF_CANVAS_WIDTH),
                                           WebPDemuxGetI (container, WEBP_FF_CANVAS_HEIGHT),
                                           SF_SAMPLE_U8, 4, error);
      guint8 *screen;
      int end;

      if (!page)
        return FALSE;
      if (!decoder)
        decoder = WebPAnimDecoderNew (data, NULL);
      if (!WebPAnimDecoderGetNext (decoder, &screen, &end))
        return sf_fail_damaged (NULL, error);

      memcpy (page->pixels.pixels, screen, sf_plane_bytes (&page->pixels));
      page->delay = end - start;
      start = end;
    }

  document->is_animation = document->pages->len > 1;
  document->plays = (int) WebPDemuxGetI (container, WEBP_FF_LOOP_COUNT);

  return TRUE;
}

gboolean
sf_webp_read (SfDocument *document, GError **error)
{
  const WebPData data = data_of (document->file);
  g_autoptr (WebPDemuxer) container = WebPDemux (&data);

  if (!container || WebPDemuxGetI (container, WEBP_FF_FRAME_COUNT) == 0)
    return sf_fail_damaged (NULL, error);
  if (!(WebPDemuxGetI (container, WEBP_FF_FORMAT_FLAGS) & ANIMATION_FLAG
          ? read_frames (document, container, &data, error)
          : read_still (document, &data, error)))
    return FALSE;

  document->is_lossless = is_lossless (container);
  take_chunks (document);

  return sf_document_turn (document, 0, sf_exif_orientation (document->metadata.exif), error);
}

static WebPConfig
configure (const SfExport *export)
{
  WebPConfig config;

  (void) WebPConfigInit (&config);
  config.lossless = export->quality == 0;
  config.exact = config.lossless; /* keeps the colours of transparent pixels */
  if (export->quality)
    config.quality = (float) export->quality;

  return config;
}

static gboolean
import_page (SfPage *page, WebPPicture *picture, GError **error)
{
  (void) WebPPictureInit (picture);
  picture->use_argb = TRUE;
  picture->width = page->pixels.width;
  picture->height = page->pixels.height;

  return sf_page_convert (page, SF_SAMPLE_U8, sf_page_has_alpha (page) ? 4 : 3, error)
         && ((page->channels == 4 ? WebPPictureImportRGBA : WebPPictureImportRGB) (
               picture, page->pixels.pixels, page->channels * picture->width)
             || sf_fail_to_encode ("WebPPictureImport", error));
}

static gboolean
encode_still (const SfExport *export, WebPData *data, GError **error)
{
  const WebPConfig config = configure (export);
  g_auto (WebPPicture) picture = { 0 };
  WebPMemoryWriter writer;

  if (!import_page (sf_page_at (export->pages, 0), &picture, error))
    return FALSE;

  WebPMemoryWriterInit (&writer);
  picture.writer = WebPMemoryWrite;
  picture.custom_ptr = &writer;

  const gboolean encoded = WebPEncode (&config, &picture);

  *data = (WebPData) { writer.mem, writer.size };

  return encoded || sf_fail_to_encode ("WebPEncode", error);
}

static gboolean
encode_animation (const SfExport *export, WebPData *data, GError **error)
{
  const WebPConfig config = configure (export);
  const SfPlane *first = &sf_page_at (export->pages, 0)->pixels;
  WebPAnimEncoderOptions options;
  int time = 0;

  (void) WebPAnimEncoderOptionsInit (&options);
  options.anim_params.loop_count = MIN (export->input->plays, G_MAXUINT16);
  options.anim_params.bgcolor = 0;

  g_autoptr (WebPAnimEncoder) encoder = WebPAnimEncoderNew (first->width, first->height, &options);

  for (guint i = 0; i < export->pages->len; time += sf_page_at (export->pages, i++)->delay)
    {
      g_auto (WebPPicture) picture = { 0 };

      if (!import_page (sf_page_at (export->pages, i), &picture, error))
        return FALSE;
      if (!WebPAnimEncoderAdd (encoder, &picture, time, &config))
        return sf_fail_to_encode (WebPAnimEncoderGetError (encoder), error);
    }

  return (WebPAnimEncoderAdd (encoder, NULL, time, NULL) && WebPAnimEncoderAssemble (encoder, data))
         || sf_fail_to_encode (WebPAnimEncoderGetError (encoder), error);
}

static gboolean
add_chunk (WebPMux *container, const char *name, GBytes *bytes)
{
  const WebPData data = bytes ? data_of (bytes) : (WebPData) { 0 };

  return !bytes || WebPMuxSetChunk (container, name, &data, FALSE) == WEBP_MUX_OK;
}

gboolean
sf_webp_write (const SfExport *export, GString *file, GError **error)
{
  g_auto (WebPData) pixels = { 0 };
  g_auto (WebPData) whole = { 0 };

  if (!(export->pages->len > 1 ? encode_animation : encode_still) (export, &pixels, error))
    return FALSE;

  g_autoptr (WebPMux) container = WebPMuxCreate (&pixels, FALSE);

  if (!container || !add_chunk (container, "ICCP", sf_page_at (export->pages, 0)->colors.profile)
      || !add_chunk (container, "EXIF", export->metadata->exif)
      || !add_chunk (container, "XMP ", export->metadata->xmp)
      || WebPMuxAssemble (container, &whole) != WEBP_MUX_OK)
    return sf_fail_to_encode ("WebPMuxAssemble", error);

  g_string_append_len (file, (const char *) whole.bytes, (gssize) whole.size);

  return TRUE;
}
