/* WebP, by libwebp. */
#include <webp/decode.h>
#include <webp/demux.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include "batch/formats/raster.h"
#include "batch/staging.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WebPDemuxer, WebPDemuxDelete)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WebPMux, WebPMuxDelete)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WebPAnimEncoder, WebPAnimEncoderDelete)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WebPData, WebPDataClear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WebPPicture, WebPPictureFree)

static WebPData
data_of (GBytes *bytes)
{
  return (WebPData) { g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes) };
}

static gboolean
is_lossless (const WebPData *frame)
{
  enum
  {
    LOSSLESS = 2 /* the library has no name for it */
  };
  WebPBitstreamFeatures features;

  return WebPGetFeatures (frame->bytes, frame->size, &features) == VP8_STATUS_OK
         && features.format == LOSSLESS;
}

static gboolean
inspect (const char *path, SfContents *contents, GError **error)
{
  g_autoptr (GBytes) file = sf_map_file (path, error);

  if (!file)
    return FALSE;

  const WebPData data = data_of (file);
  g_autoptr (WebPDemuxer) container = WebPDemux (&data);
  g_autoptr (GArray) delays = g_array_new (FALSE, FALSE, sizeof (int));
  WebPIterator frame;

  if (!container || !WebPDemuxGetFrame (container, 1, &frame))
    return sf_fail_damaged (NULL, error);

  contents->is_lossless = TRUE;
  do
    {
      contents->is_lossless &= is_lossless (&frame.fragment);
      g_array_append_val (delays, frame.duration);
    }
  while (WebPDemuxNextFrame (&frame));
  WebPDemuxReleaseIterator (&frame);

  contents->delays = delays->len > 1 ? g_steal_pointer (&delays) : NULL;
  contents->plays = (int) WebPDemuxGetI (container, WEBP_FF_LOOP_COUNT);
  contents->lacks_profile = !(WebPDemuxGetI (container, WEBP_FF_FORMAT_FLAGS) & ICCP_FLAG);
  contents->lacks_resolution = TRUE;

  return TRUE;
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
read_picture (const SfExport *export, guint index, WebPPicture *picture, GBytes **profile,
              GError **error)
{
  g_auto (SfRaster) raster = { 0 };

  if (!sf_raster_read (export, export->layers->pdata[index], SF_LAYOUT_RGBA, 8, &raster, error))
    return FALSE;

  (void) WebPPictureInit (picture);
  picture->use_argb = TRUE;
  picture->width = raster.plane.width;
  picture->height = raster.plane.height;
  SF_SWAP (*profile, raster.profile);

  return WebPPictureImportRGBA (picture, raster.plane.pixels, 4 * picture->width)
         || sf_fail_to_encode ("WebPPictureImportRGBA", error);
}

static gboolean
encode_still (const SfExport *export, WebPData *data, GBytes **profile, GError **error)
{
  const WebPConfig config = configure (export);
  g_auto (WebPPicture) picture = { 0 };
  WebPMemoryWriter writer;

  if (!read_picture (export, 0, &picture, profile, error))
    return FALSE;

  WebPMemoryWriterInit (&writer);
  picture.writer = WebPMemoryWrite;
  picture.custom_ptr = &writer;

  const gboolean encoded = WebPEncode (&config, &picture);

  *data = (WebPData) { writer.mem, writer.size };

  return encoded || sf_fail_to_encode ("WebPEncode", error);
}

static gboolean
encode_animation (const SfExport *export, WebPData *data, GBytes **profile, GError **error)
{
  const WebPConfig config = configure (export);
  GimpDrawable *first = export->layers->pdata[0];
  WebPAnimEncoderOptions options;
  int time = 0;

  (void) WebPAnimEncoderOptionsInit (&options);
  options.anim_params.loop_count = MIN (export->input->plays, G_MAXUINT16);
  options.anim_params.bgcolor = 0;

  g_autoptr (WebPAnimEncoder) encoder = WebPAnimEncoderNew (gimp_drawable_get_width (first),
                                                            gimp_drawable_get_height (first),
                                                            &options);

  for (guint i = 0; i < export->layers->len; time += sf_export_delay (export, i++))
    {
      g_auto (WebPPicture) picture = { 0 };

      if (!read_picture (export, i, &picture, profile, error))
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

static gboolean
write_file (const SfExport *export, const char *path, GError **error)
{
  g_auto (WebPData) pixels = { 0 };
  g_auto (WebPData) file = { 0 };
  g_autoptr (GBytes) profile = NULL;
  g_autoptr (GBytes) exif = sf_export_exif (export);
  g_autoptr (GBytes) xmp = sf_export_xmp (export);

  if (!(export->layers->len > 1 ? encode_animation : encode_still) (export, &pixels, &profile,
                                                                    error))
    return FALSE;

  g_autoptr (WebPMux) container = WebPMuxCreate (&pixels, FALSE);

  if (!container || !add_chunk (container, "ICCP", profile) || !add_chunk (container, "EXIF", exif)
      || !add_chunk (container, "XMP ", xmp) || WebPMuxAssemble (container, &file) != WEBP_MUX_OK)
    return sf_fail_to_encode ("WebPMuxAssemble", error);

  return sf_write_bytes (path, file.bytes, file.size, error);
}

const SfCodec sf_webp_codec = { .inspect = inspect, .write = write_file };
