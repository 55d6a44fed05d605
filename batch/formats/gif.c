/* Writing GIF, by giflib. */
#include <gif_lib.h>

#include "batch/formats/document.h"
#include "batch/formats/palette.h"

static int
append_bytes (GifFileType *gif, const GifByteType *bytes, int size)
{
  g_string_append_len (gif->UserData, (const char *) bytes, size);

  return size;
}

/* A frame that has no palette, or no room in it for transparency, gets one of its own. */
static gboolean
index_frame (SfPage *frame, int *clear, GError **error)
{
  *clear = sf_page_fold_alpha (frame);
  if (frame->sample == SF_SAMPLE_INDEX && frame->channels == 1)
    return TRUE;
  if (!sf_page_make_indexed (frame, &(gboolean) { FALSE }, error))
    return FALSE;

  *clear = sf_page_fold_alpha (frame);

  return TRUE;
}

static const guint8 *
color_at (const SfPage *frame, int x, int y)
{
  return frame->palette[*(guint8 *) sf_plane_pixel (&frame->pixels, x, y)];
}

/* Of two opaque frames. It is never empty. */
static SfBox
find_change (const SfPage *frame, const SfPage *before)
{
  int left = frame->pixels.width - 1;
  int top = frame->pixels.height - 1;
  int right = 0;
  int bottom = 0;

  for (int y = 0; y < frame->pixels.height; y++)
    for (int x = 0; x < frame->pixels.width; x++)
      if (memcmp (color_at (frame, x, y), color_at (before, x, y), 3) != 0)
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
color_map_of (SfPage *frame)
{
  const int bits = GifBitSize (frame->palette_size);

  return (ColorMapObject) { .ColorCount = 1 << bits,
                            .BitsPerPixel = bits,
                            .Colors = (GifColorType *) frame->palette };
}

static gboolean
put_header (GifFileType *gif, const SfExport *export, SfPage *first, int clear)
{
  static const char loop_name[] = "NETSCAPE2.0";
  const ColorMapObject colors = color_map_of (first);
  const int repeats = MAX (export->input->plays - 1, 0);
  const GifByteType loop[] = { 1, repeats & 0xff, repeats >> 8 };

  EGifSetGifVersion (gif, true);
  if (!EGifPutScreenDesc (gif, first->pixels.width, first->pixels.height, 8, MAX (clear, 0),
                          &colors))
    return FALSE;

  if (export->pages->len > 1 && export->input->plays != 1
      && !(EGifPutExtensionLeader (gif, APPLICATION_EXT_FUNC_CODE)
           && EGifPutExtensionBlock (gif, (int) strlen (loop_name), loop_name)
           && EGifPutExtensionBlock (gif, sizeof loop, loop) && EGifPutExtensionTrailer (gif)))
    return FALSE;

  return !export->metadata->comment || EGifPutComment (gif, export->metadata->comment);
}

static gboolean
put_frame (GifFileType *gif, SfPage *frame, SfBox box, const GraphicsControlBlock *control)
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
    fine = EGifPutLine (gif, sf_plane_pixel (&frame->pixels, box.left, y), box.width);

  return fine;
}

/* A frame can only add to what is on the screen. So opaque ones are stored as changes, and
 * transparent ones whole, each erased before the next. */
static gboolean
put_frames (GifFileType *gif, const SfExport *export, GError **error)
{
  g_autofree int *clear = g_new (int, export->pages->len);
  gboolean erases = FALSE;

  for (guint i = 0; i < export->pages->len; erases |= clear[i++] >= 0)
    if (!index_frame (sf_page_at (export->pages, i), &clear[i], error))
      return FALSE;

  for (guint i = 0; i < export->pages->len; i++)
    {
      SfPage *frame = sf_page_at (export->pages, i);
      const GraphicsControlBlock control = {
        .DisposalMode = erases ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT,
        .DelayTime = MIN ((frame->delay + 5) / 10, G_MAXUINT16),
        .TransparentColor = clear[i],
      };
      const SfBox box = i > 0 && !erases ? find_change (frame, sf_page_at (export->pages, i - 1))
                                         : sf_plane_box (&frame->pixels);

      if ((i == 0 && !put_header (gif, export, frame, clear[i]))
          || !put_frame (gif, frame, box, &control))
        return sf_fail_to_encode (GifErrorString (gif->Error), error);
    }

  return TRUE;
}

gboolean
sf_gif_write (const SfExport *export, GString *file, GError **error)
{
  int code = 0;
  GifFileType *gif = EGifOpen (file, append_bytes, &code);

  if (!gif)
    return sf_fail_to_encode (GifErrorString (code), error);

  const gboolean encoded = put_frames (gif, export, error);

  EGifCloseFile (gif, NULL);

  return encoded;
}
