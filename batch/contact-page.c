#include "batch/contact-page.h"

#include <pango/pangocairo.h>

#include "batch/shapes.h"

enum
{
  GAP = 16,
  LINE = 24,
  OUTLINE = 5,
  LEAST_COLUMN = 120,
  NOTES_WIDTH = 300,
  CHECK = 8,
  ROW_HEIGHT = GAP + LINE + SF_THUMBNAIL_HEIGHT + LINE,
};

typedef enum
{
  PAPER = 0xf0f0f0,
  INK = 0x202020,
  ALARM = 0xd02010,
  LIGHT_CHECK = 0xcccccc,
  DARK_CHECK = 0x999999,
} Color;

/* Column 0 holds the originals, and the one after the last shape's holds the notes. */
typedef struct
{
  const SfOptions *options;
  const GPtrArray *rows;
  guint columns;         /* of pictures */
  GPtrArray *thumbnails; /* row by row; NULL where there is none */
  int *lefts;            /* of each column */
} Page;

static GdkPixbuf *
decode (const char *text)
{
  gsize size;
  g_autofree guchar *png = g_base64_decode (text, &size);
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_data (png, (gssize) size, NULL);

  return gdk_pixbuf_new_from_stream (stream, NULL, NULL);
}

/* Any shape may have been the first for which the input was loaded. */
static const char *
find_original (const Page *page, const SfBatchItem *items)
{
  for (guint i = 0; i + 1 < page->columns; i++)
    if (items[i].thumbnails[0])
      return items[i].thumbnails[0];

  return NULL;
}

static void
lay_out (Page *page)
{
  g_ptr_array_set_size (page->thumbnails, (int) (page->rows->len * page->columns));
  page->lefts[0] = GAP;

  for (guint column = 0; column < page->columns; column++)
    {
      int width = LEAST_COLUMN;

      for (guint row = 0; row < page->rows->len; row++)
        {
          const SfBatchItem *items = page->rows->pdata[row];
          const char *text = column ? items[column - 1].thumbnails[1] : find_original (page, items);
          GdkPixbuf *thumbnail = text ? decode (text) : NULL;

          page->thumbnails->pdata[row * page->columns + column] = thumbnail;
          width = MAX (width, thumbnail ? gdk_pixbuf_get_width (thumbnail) : 0);
        }

      page->lefts[column + 1] = page->lefts[column] + width + GAP;
    }
}

static void
set_color (cairo_t *cairo, Color color)
{
  cairo_set_source_rgb (cairo, (color >> 16) / 255.0, (color >> 8 & 255) / 255.0,
                        (color & 255) / 255.0);
}

/* What does not fit the box is left out. */
static void
draw_text (cairo_t *cairo, const char *text, const char *font, Color color, PangoRectangle box)
{
  g_autoptr (PangoLayout) layout = pango_cairo_create_layout (cairo);
  g_autoptr (PangoFontDescription) description = pango_font_description_from_string (font);
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  pango_layout_set_font_description (layout, description);
  pango_layout_set_width (layout, box.width * PANGO_SCALE);
  pango_layout_set_height (layout, box.height * PANGO_SCALE);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_text (layout, valid, -1);
  set_color (cairo, color);
  cairo_move_to (cairo, box.x, box.y);
  pango_cairo_show_layout (cairo, layout);
}

static const char *
label_of (const Page *page, guint shape)
{
  const char *label = sf_shape_at (page->options, shape)->label;

  return *label ? label : _ ("Result");
}

static const char *
note_on (const SfBatchItem *item)
{
  return item->error ? item->error->message : item->doubt;
}

static GdkPixbuf *
thumbnail_at (const Page *page, guint row, guint column)
{
  return page->thumbnails->pdata[row * page->columns + column];
}

static int
top_of_pictures (guint row)
{
  return (int) row * ROW_HEIGHT + GAP + LINE;
}

/* All but the picture itself. `item` is NULL for the original. */
static void
draw_cell (cairo_t *cairo, const Page *page, guint row, guint column, const SfBatchItem *item)
{
  GdkPixbuf *thumbnail = thumbnail_at (page, row, column);
  const int left = page->lefts[column];
  const int top = top_of_pictures (row);
  const int height = thumbnail ? gdk_pixbuf_get_height (thumbnail) : 0;
  const gboolean is_marked = item && note_on (item);
  const char *label = item ? label_of (page, item->shape) : _ ("Original");
  /* TRANSLATORS: a shape, such as 4:5, whose result an earlier run has written. */
  g_autofree char *caption = g_strdup_printf (item && item->is_kept ? _ ("%s, kept") : "%s", label);

  if (is_marked && thumbnail)
    {
      set_color (cairo, ALARM);
      cairo_rectangle (cairo, left - OUTLINE, top - OUTLINE,
                       gdk_pixbuf_get_width (thumbnail) + 2 * OUTLINE, height + 2 * OUTLINE);
      cairo_fill (cairo);
    }

  draw_text (cairo, caption, "Sans 13px", is_marked ? ALARM : INK,
             (PangoRectangle) { left, top + height + OUTLINE, page->lefts[column + 1] - left,
                                LINE });
}

static void
draw_row (cairo_t *cairo, const Page *page, guint row)
{
  const SfBatchItem *items = page->rows->pdata[row];
  const int notes_left = page->lefts[page->columns];
  const int top = top_of_pictures (row);
  g_autoptr (GString) notes = g_string_new (NULL);

  draw_text (cairo, items->name, "Sans Bold 14px", INK,
             (PangoRectangle) { GAP, top - LINE, notes_left + NOTES_WIDTH - GAP, LINE });
  draw_cell (cairo, page, row, 0, NULL);

  for (guint shape = 0; shape + 1 < page->columns; shape++)
    {
      draw_cell (cairo, page, row, shape + 1, &items[shape]);
      if (note_on (&items[shape]))
        g_string_append_printf (notes, "%s: %s\n", label_of (page, shape), note_on (&items[shape]));
    }

  draw_text (cairo, notes->str, "Sans 13px", ALARM,
             (PangoRectangle) { notes_left, top, NOTES_WIDTH, SF_THUMBNAIL_HEIGHT });
}

static GdkPixbuf *
pixbuf_of (cairo_surface_t *surface)
{
  const size_t width = cairo_image_surface_get_width (surface);
  const size_t height = cairo_image_surface_get_height (surface);
  guchar *rgb = g_malloc_n (width * height, 3);

  cairo_surface_flush (surface);

  const guint32 *pixels = (const void *) cairo_image_surface_get_data (surface);

  for (size_t i = 0; i < width * height * 3; i++)
    rgb[i] = (guchar) (pixels[i / 3] >> (16 - 8 * (i % 3)));

  g_autoptr (GBytes) bytes = g_bytes_new_take (rgb, width * height * 3);

  return gdk_pixbuf_new_from_bytes (bytes, GDK_COLORSPACE_RGB, FALSE, 8, (int) width, (int) height,
                                    3 * (int) width);
}

/* Frees the thumbnail. */
static void
paste (GdkPixbuf *thumbnail, GdkPixbuf *sheet, int left, int top)
{
  gdk_pixbuf_composite_color (thumbnail, sheet, left, top, gdk_pixbuf_get_width (thumbnail),
                              gdk_pixbuf_get_height (thumbnail), left, top, 1, 1,
                              GDK_INTERP_NEAREST, 255, 0, 0, CHECK, LIGHT_CHECK, DARK_CHECK);
  g_object_unref (thumbnail);
}

GdkPixbuf *
sf_draw_contact_page (const SfOptions *options, const GPtrArray *rows)
{
  g_autoptr (GPtrArray) thumbnails = g_ptr_array_new ();
  g_autofree int *lefts = g_new (int, options->shapes->len + 2);
  Page page = { options, rows, options->shapes->len + 1, thumbnails, lefts };

  lay_out (&page);

  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24,
                                                         lefts[page.columns] + NOTES_WIDTH + GAP,
                                                         (int) rows->len * ROW_HEIGHT + GAP);
  cairo_t *cairo = cairo_create (surface);

  set_color (cairo, PAPER);
  cairo_paint (cairo);
  for (guint row = 0; row < rows->len; row++)
    draw_row (cairo, &page, row);

  GdkPixbuf *sheet = pixbuf_of (surface);

  for (guint row = 0; row < rows->len; row++)
    for (guint column = 0; column < page.columns; column++)
      if (thumbnail_at (&page, row, column))
        paste (thumbnail_at (&page, row, column), sheet, lefts[column], top_of_pictures (row));

  cairo_destroy (cairo);
  cairo_surface_destroy (surface);

  return sheet;
}
