#include "batch/formats/gif-read.h"

#include <gif_lib.h>

#include "filters/common/fail.h"
#include "plugin/batch/layers.h"

static void
close_gif (GifFileType *gif)
{
  DGifCloseFile (gif, NULL);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GifFileType, close_gif)

static GifFileType *
read_gif (const char *path, GError **error)
{
  int code = 0;
  g_autoptr (GifFileType) gif = DGifOpenFileName (path, &code);

  if (!gif || DGifSlurp (gif) != GIF_OK)
    {
      sf_fail_damaged (GifErrorString (gif ? gif->Error : code), error);
      return NULL;
    }

  /* As in browsers, the screen grows to hold the first frame. */
  const GifImageDesc *first = &gif->SavedImages[0].ImageDesc;

  gif->SWidth = MAX (gif->SWidth, first->Left + first->Width);
  gif->SHeight = MAX (gif->SHeight, first->Top + first->Height);

  return g_steal_pointer (&gif);
}

static GraphicsControlBlock
control_of (GifFileType *gif, int frame)
{
  GraphicsControlBlock control;

  DGifSavedExtensionToGCB (gif, frame, &control);

  return control;
}

static int
count_plays (const SavedImage *first)
{
  for (int i = 0; i + 1 < first->ExtensionBlockCount; i++)
    {
      const ExtensionBlock *name = &first->ExtensionBlocks[i];
      const ExtensionBlock *loop = name + 1;

      if (name->Function == APPLICATION_EXT_FUNC_CODE
          && name->ByteCount == strlen (SF_GIF_LOOP_NAME)
          && memcmp (name->Bytes, SF_GIF_LOOP_NAME, name->ByteCount) == 0 && loop->ByteCount >= 3
          && loop->Bytes[0] == SF_GIF_LOOP_BLOCK)
        {
          const int repeats = loop->Bytes[1] | loop->Bytes[2] << 8;

          return repeats ? repeats + 1 : 0;
        }
    }

  return 1;
}

gboolean
sf_gif_inspect (const char *path, SfContents *contents, GError **error)
{
  g_autoptr (GifFileType) gif = read_gif (path, error);

  contents->lacks_resolution = TRUE;
  if (!gif || gif->ImageCount == 1)
    return gif != NULL;

  contents->plays = count_plays (&gif->SavedImages[0]);
  contents->delays = g_array_new (FALSE, FALSE, sizeof (int));
  for (int i = 0; i < gif->ImageCount; i++)
    g_array_append_vals (contents->delays, &(int) { 10 * control_of (gif, i).DelayTime }, 1);

  return TRUE;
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

static void
add_layer (GimpImage *image, const SfPlane *screen, int frame, int delay)
{
  /* GIMP's animation filters read these names, in case the result is an XCF file. */
  g_autofree char *name = g_strdup_printf ("%d (%dms) (replace)", frame + 1, delay);
  GimpLayer *layer =
    gimp_layer_new (image, name, screen->width, screen->height,
                    screen->pixel_size == 2 ? GIMP_INDEXEDA_IMAGE : GIMP_RGBA_IMAGE, 100,
                    GIMP_LAYER_MODE_NORMAL);

  gimp_image_insert_layer (image, layer, NULL, 0);
  sf_layer_fill_from (layer, screen, NULL);
}

/* Each frame becomes a layer that shows all that is on the screen at its time. */
static void
play (GifFileType *gif, GimpImage *image, SfPlane *screen, SfPlane *before)
{
  memset (screen->pixels, 0, sf_plane_bytes (screen));

  for (int i = 0; i < gif->ImageCount; i++)
    {
      const GraphicsControlBlock control = control_of (gif, i);

      memcpy (before->pixels, screen->pixels, sf_plane_bytes (screen));
      draw_frame (gif, i, screen);
      add_layer (image, screen, i, 10 * control.DelayTime);

      if (control.DisposalMode == DISPOSE_BACKGROUND)
        erase_frame (&gif->SavedImages[i].ImageDesc, screen);
      else if (control.DisposalMode == DISPOSE_PREVIOUS)
        SF_SWAP (*screen, *before);
    }
}

static void
attach_comment (const SavedImage *first, GimpImage *image)
{
  g_autoptr (GString) text = g_string_new (NULL);
  gboolean in_comment = FALSE;

  for (int i = 0; i < first->ExtensionBlockCount; i++)
    {
      const ExtensionBlock *block = &first->ExtensionBlocks[i];

      if (block->Function != CONTINUE_EXT_FUNC_CODE)
        in_comment = block->Function == COMMENT_EXT_FUNC_CODE;
      if (in_comment)
        g_string_append_len (text, (const char *) block->Bytes, block->ByteCount);
    }

  GimpParasite *comment =
    gimp_parasite_new ("gimp-comment", GIMP_PARASITE_PERSISTENT, text->len + 1, text->str);

  if (text->len > 0 && g_utf8_validate (text->str, -1, NULL))
    gimp_image_attach_parasite (image, comment);
  gimp_parasite_free (comment);
}

GimpImage *
sf_gif_load (const char *path, GError **error)
{
  g_autoptr (GifFileType) gif = read_gif (path, error);
  const ColorMapObject *palette = gif ? shared_palette (gif) : NULL;
  SF_AUTO_PLANE screen = { 0 };
  SF_AUTO_PLANE before = { 0 };

  if (!gif || !sf_allocate_plane (&screen, gif->SWidth, gif->SHeight, palette ? 2 : 4, error)
      || !sf_allocate_plane (&before, gif->SWidth, gif->SHeight, screen.pixel_size, error))
    return NULL;

  GimpImage *image = gimp_image_new (gif->SWidth, gif->SHeight, palette ? GIMP_INDEXED : GIMP_RGB);

  gimp_image_undo_disable (image);
  if (palette)
    gimp_palette_set_colormap (gimp_image_get_palette (image), babl_format ("R'G'B' u8"),
                               (guint8 *) palette->Colors,
                               palette->ColorCount * sizeof (GifColorType));

  play (gif, image, &screen, &before);
  attach_comment (&gif->SavedImages[0], image);

  return image;
}
