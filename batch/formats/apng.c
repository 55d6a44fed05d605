/* Reading the frames of an animated PNG, which libpng passes over. Each is made a PNG of its own
 * for it, and then laid on the screen. See "Portable Network Graphics Specification", third
 * edition, section 11.3.6. */
#include <png.h>

#include "batch/formats/document.h"

#define SIGNATURE "\x89PNG\r\n\x1a\n"

enum
{
  DISPOSE_TO_BACKGROUND = 1,
  DISPOSE_TO_PREVIOUS = 2,
  BLEND_OVER = 1,
};

typedef struct
{
  char name[5];
  SfCursor data;
  guint32 checksum;
} Chunk;

typedef struct
{
  SfDocument *document;
  SfCursor header;
  GString *shared;  /* the chunks that every frame needs */
  SfCursor control; /* of the frame that is being gathered */
  GString *data;    /* its IDAT chunks */
  SfPlane screen;   /* RGBA in 16 bits */
} Animation;

/* Returns FALSE at the end of the picture, and of a file that is cut short. */
static gboolean
take_chunk (SfCursor *file, Chunk *chunk)
{
  const guint64 size = sf_cursor_number (file, 4);
  const SfCursor name = sf_cursor_take (file, 4);

  *chunk = (Chunk) { .data = sf_cursor_take (file, size > PNG_UINT_31_MAX ? G_MAXSIZE : size) };
  chunk->checksum = (guint32) sf_cursor_number (file, 4);
  if (file->has_overrun)
    return FALSE;

  memcpy (chunk->name, name.next, 4);

  return !g_str_equal (chunk->name, "IEND");
}

static void
append_bytes (png_struct *png, png_byte *bytes, size_t size)
{
  g_string_append_len (png_get_io_ptr (png), (const char *) bytes, (gssize) size);
}

/* Returns the checksum. */
static guint32
append_chunk (GString *file, const char *name, SfCursor data)
{
  png_struct *png = png_create_write_struct (PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);

  png_set_write_fn (png, file, append_bytes, NULL);
  png_write_chunk (png, (const png_byte *) name, data.next, data.left);
  png_destroy_write_struct (&png, NULL);

  return (guint32) sf_cursor_number_at ((SfCursor) { (guint8 *) file->str, .left = file->len },
                                        file->len - 4, 4);
}

/* Returns a document whose page is sRGB with alpha, in 16 bits. */
static SfDocument *
decode_frame (const Animation *animation, GError **error)
{
  g_autoptr (SfDocument) frame = sf_document_new ();
  GString *file = g_string_new (SIGNATURE);
  guint8 header[13];

  memcpy (header, animation->header.next, sizeof header);
  memcpy (header, animation->control.next + 4, 8);
  append_chunk (file, "IHDR", (SfCursor) { header, .left = sizeof header });
  g_string_append_len (file, animation->shared->str, (gssize) animation->shared->len);
  g_string_append_len (file, animation->data->str, (gssize) animation->data->len);
  append_chunk (file, "IEND", (SfCursor) { 0 });
  frame->file = g_string_free_to_bytes (file);
  if (!sf_png_read (frame, error))
    return NULL;

  SfPage *page = sf_page_at (frame->pages, 0);

  return sf_page_convert (page, SF_SAMPLE_U16, sf_page_is_gray (page) ? 2 : 4, error)
             && sf_page_make_srgb (page, error) && sf_page_convert (page, SF_SAMPLE_U16, 4, error)
           ? g_steal_pointer (&frame)
           : NULL;
}

static void
blend_over (guint16 *below, const guint16 *above)
{
  const double through = below[3] * (1 - above[3] / 65535.0);
  const double alpha = above[3] + through;

  for (int i = 0; above[3] > 0 && i < 3; i++)
    below[i] = (guint16) (((double) above[i] * above[3] + below[i] * through) / alpha + 0.5);
  below[3] = (guint16) (alpha + 0.5);
}

static void
lay (const SfPlane *screen, const SfPlane *pixels, SfBox box, gboolean blends)
{
  for (int y = 0; y < box.height; y++)
    for (int x = 0; x < box.width; x++)
      if (blends)
        blend_over (sf_plane_pixel (screen, box.left + x, box.top + y),
                    sf_plane_pixel (pixels, x, y));
      else
        memcpy (sf_plane_pixel (screen, box.left + x, box.top + y), sf_plane_pixel (pixels, x, y),
                screen->pixel_size);
}

/* Adds a page that shows the screen with the frame on it. */
static gboolean
show (Animation *animation, const SfPlane *pixels, SfBox box, GError **error)
{
  SfPlane *screen = &animation->screen;
  SfCursor control = sf_cursor_at (animation->control, 20);
  const guint64 numerator = sf_cursor_number (&control, 2);
  const guint64 denominator = sf_cursor_number (&control, 2);
  const guint64 disposal = sf_cursor_number (&control, 1);
  SfPage *page = sf_document_add_page (animation->document, screen->width, screen->height,
                                       SF_SAMPLE_U16, 4, error);

  if (!page)
    return FALSE;

  page->delay =
    (int) (1000.0 * (double) numerator / (double) (denominator ? denominator : 100) + 0.5);
  memcpy (page->pixels.pixels, screen->pixels, sf_plane_bytes (screen));
  lay (&page->pixels, pixels, box, sf_cursor_number (&control, 1) == BLEND_OVER);

  if (disposal != DISPOSE_TO_PREVIOUS)
    memcpy (screen->pixels, page->pixels.pixels, sf_plane_bytes (screen));
  for (int y = 0; disposal == DISPOSE_TO_BACKGROUND && y < box.height; y++)
    memset (sf_plane_pixel (screen, box.left, box.top + y), 0,
            (size_t) box.width * screen->pixel_size);

  return animation->header.next[8] == 16 || sf_page_convert (page, SF_SAMPLE_U8, 4, error);
}

/* A first picture without a control chunk is only for programs that show no animation. */
static gboolean
finish_frame (Animation *animation, GError **error)
{
  const SfPlane *screen = &animation->screen;
  guint64 fields[4]; /* the width, the height, the left and the top */

  if (!animation->control.next)
    return TRUE;

  for (int i = 0; i < SF_COUNT_OF (fields); i++)
    fields[i] = sf_cursor_number_at (animation->control, 4 + 4 * i, 4);
  if (animation->control.left != 26 || fields[0] + fields[2] > (guint64) screen->width
      || fields[1] + fields[3] > (guint64) screen->height)
    return sf_fail_damaged (NULL, error);

  g_autoptr (SfDocument) frame = decode_frame (animation, error);

  return frame
         && show (animation, &sf_page_at (frame->pages, 0)->pixels,
                  (SfBox) { (int) fields[2], (int) fields[3], (int) fields[0], (int) fields[1] },
                  error);
}

static gboolean
use_chunk (Animation *animation, const Chunk *chunk, GError **error)
{
  g_autoptr (GString) copy = g_string_new (NULL);

  if (append_chunk (copy, chunk->name, chunk->data) != chunk->checksum)
    return sf_fail_damaged (NULL, error);

  if (g_str_equal (chunk->name, "fcTL"))
    {
      if (!finish_frame (animation, error))
        return FALSE;

      animation->control = chunk->data;
      g_string_truncate (animation->data, 0);
    }
  else if (g_str_equal (chunk->name, "IDAT") || g_str_equal (chunk->name, "fdAT"))
    append_chunk (animation->data, "IDAT", sf_cursor_at (chunk->data, *chunk->name == 'f' ? 4 : 0));
  else if (g_strv_contains ((const char *[]) { "PLTE", "tRNS", "gAMA", "cHRM", "sRGB", "iCCP",
                                               "cICP", NULL },
                            chunk->name))
    g_string_append_len (animation->shared, copy->str, (gssize) copy->len);

  return TRUE;
}

guint32
sf_apng_count_frames (GBytes *bytes)
{
  SfCursor file = sf_cursor_of (bytes);
  Chunk chunk;

  if (SF_CURSOR_SKIP (&file, SIGNATURE))
    while (take_chunk (&file, &chunk) && !g_str_equal (chunk.name, "IDAT"))
      if (g_str_equal (chunk.name, "acTL"))
        return (guint32) sf_cursor_number (&chunk.data, 4);

  return 0;
}

static gboolean
read_frames (Animation *animation, SfCursor file, GError **error)
{
  const guint64 width = sf_cursor_number_at (animation->header, 0, 4);
  const guint64 height = sf_cursor_number_at (animation->header, 4, 4);
  SfDocument *document = animation->document;
  Chunk chunk;

  if (animation->header.left != 13 || MIN (width, height) < 1 || MAX (width, height) > SF_MAX_SIDE)
    return sf_fail_damaged (NULL, error);
  if (!sf_allocate_plane (&animation->screen, (int) width, (int) height, 4 * sizeof (guint16),
                          error))
    return FALSE;

  memset (animation->screen.pixels, 0, sf_plane_bytes (&animation->screen));
  while (take_chunk (&file, &chunk))
    if (!use_chunk (animation, &chunk, error))
      return FALSE;

  document->is_animation = TRUE;

  return (file.has_overrun ? sf_fail_damaged (NULL, error) : finish_frame (animation, error))
         && (document->pages->len == sf_apng_count_frames (document->file)
             || sf_fail_damaged (NULL, error));
}

gboolean
sf_apng_read (SfDocument *document, GError **error)
{
  SfCursor file = sf_cursor_at (sf_cursor_of (document->file), strlen (SIGNATURE));
  g_autoptr (GString) shared = g_string_new (NULL);
  g_autoptr (GString) data = g_string_new (NULL);
  Chunk header;

  take_chunk (&file, &header);

  Animation animation = { document, header.data, shared, .data = data };
  const gboolean is_read = read_frames (&animation, file, error);

  sf_plane_clear (&animation.screen);

  return is_read;
}
