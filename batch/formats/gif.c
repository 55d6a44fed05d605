/* GIF, by giflib. GIMP's exporter has one palette for all frames. */
#include <gif_lib.h>

#include "batch/formats/gif-read.h"
#include "batch/formats/raster.h"
#include "batch/staging.h"
#include "plugin/batch/layers.h"

static int
append_bytes (GifFileType *gif, const GifByteType *bytes, int size)
{
  g_string_append_len (gif->UserData, (const char *) bytes, size);

  return size;
}

/* A frame that has no palette gets one of its own, which is exact if it has few enough colours. */
static gboolean
read_frame (const SfExport *export, GimpLayer *layer, SfRaster *frame, GError **error)
{
  if (gimp_drawable_is_indexed (GIMP_DRAWABLE (layer))
      && !sf_raster_read (export, layer, SF_LAYOUT_PALETTE, 8, frame, error))
    return FALSE;
  if (frame->palette_size)
    return TRUE;

  GimpImage *image = sf_image_of_layer (layer);

  if (gimp_image_get_base_type (image) != GIMP_RGB)
    gimp_image_convert_rgb (image);
  if (gimp_image_get_precision (image) != GIMP_PRECISION_U8_NON_LINEAR)
    gimp_image_convert_precision (image, GIMP_PRECISION_U8_NON_LINEAR);
  gimp_image_convert_indexed (image, GIMP_CONVERT_DITHER_NONE, GIMP_CONVERT_PALETTE_GENERATE,
                              sf_layer_survey (layer).is_transparent ? 255 : 256, FALSE, FALSE, "");
  sf_raster_clear (frame);

  const gboolean read =
    sf_raster_read (export, sf_plain_layer (image), SF_LAYOUT_PALETTE, 8, frame, error);

  gimp_image_delete (image);

  return read;
}

static gboolean
pixel_differs (const SfRaster *one, const SfRaster *other, int x, int y)
{
  return memcmp (one->palette[*(guint8 *) sf_plane_pixel (&one->plane, x, y)],
                 other->palette[*(guint8 *) sf_plane_pixel (&other->plane, x, y)], 3)
         != 0;
}

/* Of two opaque frames. It is never empty. */
static SfBox
find_change (const SfRaster *frame, const SfRaster *before)
{
  int left = frame->plane.width - 1;
  int top = frame->plane.height - 1;
  int right = 0;
  int bottom = 0;

  for (int y = 0; y < frame->plane.height; y++)
    for (int x = 0; x < frame->plane.width; x++)
      if (pixel_differs (frame, before, x, y))
        {
          left = MIN (left, x);
          top = MIN (top, y);
          right = MAX (right, x);
          bottom = y;
        }

  return (SfBox) { left, top, MAX (right - left, 0) + 1, MAX (bottom - top, 0) + 1 };
}

/* It borrows the frame's colours. */
static ColorMapObject
color_map_of (SfRaster *frame)
{
  const int bits = GifBitSize (frame->palette_size);

  return (ColorMapObject) { .ColorCount = 1 << bits,
                            .BitsPerPixel = bits,
                            .Colors = (GifColorType *) frame->palette };
}

static gboolean
put_header (GifFileType *gif, const SfExport *export, SfRaster *first)
{
  const ColorMapObject colors = color_map_of (first);
  const int repeats = MAX (export->input->plays - 1, 0);
  const GifByteType loop[] = { SF_GIF_LOOP_BLOCK, repeats & 0xff, repeats >> 8 };

  EGifSetGifVersion (gif, true);
  if (!EGifPutScreenDesc (gif, first->plane.width, first->plane.height, 8,
                          MAX (first->clear_index, 0), &colors))
    return FALSE;

  if (export->layers->len > 1 && export->input->plays != 1
      && !(EGifPutExtensionLeader (gif, APPLICATION_EXT_FUNC_CODE)
           && EGifPutExtensionBlock (gif, strlen (SF_GIF_LOOP_NAME), SF_GIF_LOOP_NAME)
           && EGifPutExtensionBlock (gif, sizeof loop, loop) && EGifPutExtensionTrailer (gif)))
    return FALSE;

  return !export->comment || EGifPutComment (gif, export->comment);
}

static gboolean
put_frame (GifFileType *gif, SfRaster *frame, SfBox box, const GraphicsControlBlock *control)
{
  const ColorMapObject colors = color_map_of (frame);
  const gboolean shares =
    colors.ColorCount == gif->SColorMap->ColorCount
    && memcmp (colors.Colors, gif->SColorMap->Colors, colors.ColorCount * sizeof (GifColorType))
         == 0;
  GifByteType extension[4];
  gboolean fine = EGifPutExtension (gif, GRAPHICS_EXT_FUNC_CODE,
                                    (int) EGifGCBToExtension (control, extension), extension)
                  && EGifPutImageDesc (gif, box.left, box.top, box.width, box.height, false,
                                       shares ? NULL : &colors);

  for (int y = box.top; fine && y < box.top + box.height; y++)
    fine = EGifPutLine (gif, sf_plane_pixel (&frame->plane, box.left, y), box.width);

  return fine;
}

static gboolean
is_transparent (const SfExport *export)
{
  for (guint i = 0; i < export->layers->len; i++)
    if (sf_layer_survey (export->layers->pdata[i]).is_transparent)
      return TRUE;

  return FALSE;
}

/* A frame can only add to what is on the screen. So opaque ones are stored as changes, and
 * transparent ones whole, each erased before the next. */
static gboolean
put_frames (GifFileType *gif, const SfExport *export, GError **error)
{
  const gboolean erases = is_transparent (export);
  g_auto (SfRaster) before = { 0 };

  for (guint i = 0; i < export->layers->len; i++)
    {
      g_auto (SfRaster) frame = { 0 };

      if (!read_frame (export, export->layers->pdata[i], &frame, error))
        return FALSE;

      const GraphicsControlBlock control = {
        .DisposalMode = erases ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT,
        .DelayTime = MIN ((sf_export_delay (export, i) + 5) / 10, G_MAXUINT16),
        .TransparentColor = frame.clear_index,
      };
      const SfBox box = i > 0 && !erases ? find_change (&frame, &before)
                                         : sf_plane_box (&frame.plane);

      if ((i == 0 && !put_header (gif, export, &frame)) || !put_frame (gif, &frame, box, &control))
        return sf_fail_to_encode (GifErrorString (gif->Error), error);

      SF_SWAP (frame, before);
    }

  return TRUE;
}

static gboolean
write_file (const SfExport *export, const char *path, GError **error)
{
  g_autoptr (GString) file = g_string_new (NULL);
  int code = 0;
  GifFileType *gif = EGifOpen (file, append_bytes, &code);

  if (!gif)
    return sf_fail_to_encode (GifErrorString (code), error);

  const gboolean encoded = put_frames (gif, export, error);

  EGifCloseFile (gif, NULL);

  return encoded && sf_write_bytes (path, file->str, file->len, error);
}

const SfCodec sf_gif_codec = { .inspect = sf_gif_inspect,
                               .write = write_file,
                               .load = sf_gif_load };
