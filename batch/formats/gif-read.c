/* Reading GIF, by giflib. */
#include <gif_lib.h>

#include "batch/formats/document.h"

static void
close_gif (GifFileType *gif)
{
  DGifCloseFile (gif, NULL);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GifFileType, close_gif)

static int
read_bytes (GifFileType *gif, GifByteType *bytes, int size)
{
  const SfCursor part = sf_cursor_take (gif->UserData, size);

  if (part.left > 0)
    memcpy (bytes, part.next, part.left);

  return (int) part.left;
}

static GraphicsControlBlock
control_of (GifFileType *gif, int frame)
{
  GraphicsControlBlock control;

  DGifSavedExtensionToGCB (gif, frame, &control);

  return control;
}

static const ColorMapObject *
palette_of (const GifFileType *gif, int frame)
{
  const ColorMapObject *own = gif->SavedImages[frame].ImageDesc.ColorMap;

  return own ? own : gif->SColorMap;
}

/* NULL unless all frames have the same. */
static const ColorMapObject *
shared_palette (const GifFileType *gif)
{
  const ColorMapObject *first = palette_of (gif, 0);

  for (int i = 1; first && i < gif->ImageCount; i++)
    {
      const ColorMapObject *other = palette_of (gif, i);

      if (!other || other->ColorCount != first->ColorCount
          || memcmp (other->Colors, first->Colors, first->ColorCount * sizeof (GifColorType)) != 0)
        return NULL;
    }

  return first;
}

/* The screen's pixels are an index or a colour, and then alpha. */
static void
draw_frame (GifFileType *gif, int frame, SfPlane *screen)
{
  const GifImageDesc *place = &gif->SavedImages[frame].ImageDesc;
  const ColorMapObject *palette = palette_of (gif, frame);
  const int clear = control_of (gif, frame).TransparentColor;

  for (int y = 0; y < MIN (place->Height, screen->height - place->Top); y++)
    for (int x = 0; x < MIN (place->Width, screen->width - place->Left); x++)
      {
        const int index = gif->SavedImages[frame].RasterBits[(size_t) y * place->Width + x];
        const gboolean is_known = palette && index < palette->ColorCount;
        guint8 *pixel = sf_plane_pixel (screen, place->Left + x, place->Top + y);

        if (screen->pixel_size == 2 && (index != clear || !pixel[1]))
          pixel[0] = is_known ? index : 0;
        if (index == clear)
          continue;

        if (screen->pixel_size == 4 && is_known)
          memcpy (pixel, &palette->Colors[index], sizeof (GifColorType));
        pixel[screen->pixel_size - 1] = 255;
      }
}

static void
erase_frame (const GifImageDesc *place, SfPlane *screen)
{
  const int width = MIN (place->Width, screen->width - place->Left);

  for (int y = place->Top; width > 0 && y < MIN (place->Top + place->Height, screen->height); y++)
    memset (sf_plane_pixel (screen, place->Left, y), 0, (size_t) width * screen->pixel_size);
}

/* Each frame becomes a page that shows all that is on the screen at its time. */
static gboolean
play (GifFileType *gif, SfDocument *document, GError **error)
{
  const ColorMapObject *palette = shared_palette (gif);
  const GifImageDesc *first = &gif->SavedImages[0].ImageDesc;
  const SfPage *under = NULL; /* what the next frame is drawn on, but for `erased` */
  const GifImageDesc *erased = NULL;

  for (int i = 0; i < gif->ImageCount; i++)
    {
      const GraphicsControlBlock control = control_of (gif, i);

      /* As in browsers, the screen grows to hold the first frame. */
      SfPage *page = sf_document_add_page (document, MAX (gif->SWidth, first->Left + first->Width),
                                           MAX (gif->SHeight, first->Top + first->Height),
                                           palette ? SF_SAMPLE_INDEX : SF_SAMPLE_U8,
                                           palette ? 2 : 4, error);

      if (!page)
        return FALSE;
      if (palette)
        memcpy (page->palette, palette->Colors,
                (page->palette_size = palette->ColorCount) * sizeof (GifColorType));
      if (under)
        memcpy (page->pixels.pixels, under->pixels.pixels, sf_plane_bytes (&page->pixels));
      else
        memset (page->pixels.pixels, 0, sf_plane_bytes (&page->pixels));
      if (erased)
        erase_frame (erased, &page->pixels);

      draw_frame (gif, i, &page->pixels);
      page->delay = 10 * control.DelayTime;
      if (control.DisposalMode != DISPOSE_PREVIOUS)
        {
          under = page;
          erased = control.DisposalMode == DISPOSE_BACKGROUND ? &gif->SavedImages[i].ImageDesc
                                                              : NULL;
        }
    }

  return TRUE;
}

/* The loop's extension says how often an animation is repeated after it was shown once. */
static void
take_extensions (const ExtensionBlock *blocks, int count, SfDocument *document, GString *comment)
{
  for (int i = 0, kind = 0; i < count; i++)
    {
      SfCursor data = { blocks[i].Bytes, blocks[i].ByteCount, .is_little_endian = TRUE };

      if (blocks[i].Function != CONTINUE_EXT_FUNC_CODE)
        kind = blocks[i].Function;

      if (kind == COMMENT_EXT_FUNC_CODE)
        g_string_append_len (comment, (const char *) data.next, (gssize) data.left);
      else if (SF_CURSOR_SKIP (&data, "NETSCAPE2.0") && i + 1 < count
               && blocks[i + 1].ByteCount >= 3)
        {
          const int repeats = blocks[i + 1].Bytes[1] | blocks[i + 1].Bytes[2] << 8;

          document->plays = repeats ? repeats + 1 : 0;
        }
      else if (blocks[i].Function == PLAINTEXT_EXT_FUNC_CODE
               || (blocks[i].Function == APPLICATION_EXT_FUNC_CODE
                   && !SF_CURSOR_SKIP (&data, "ImageMagick")))
        {
          g_autofree char *name = g_strndup ((const char *) data.next, MIN (data.left, 11));
          g_autofree char *part = g_strdup_printf (_ ("a chunk %s"), name);

          sf_leave_out (&document->metadata.left_out, part);
        }
    }
}

gboolean
sf_gif_read (SfDocument *document, GError **error)
{
  SfCursor rest = sf_cursor_of (document->file);
  g_autoptr (GString) comment = g_string_new (NULL);
  int code = 0;
  g_autoptr (GifFileType) gif = DGifOpen (&rest, read_bytes, &code);

  if (!gif || DGifSlurp (gif) != GIF_OK)
    return sf_fail_damaged (GifErrorString (gif ? gif->Error : code), error);

  document->is_animation = gif->ImageCount > 1;
  document->plays = 1;
  for (int i = 0; i < gif->ImageCount; i++)
    take_extensions (gif->SavedImages[i].ExtensionBlocks, gif->SavedImages[i].ExtensionBlockCount,
                     document, comment);
  take_extensions (gif->ExtensionBlocks, gif->ExtensionBlockCount, document, comment);
  document->metadata.comment = g_strdup (comment->str);
  sf_document_note_trailer (document, rest);

  return play (gif, document, error);
}
