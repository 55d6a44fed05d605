/* What a page of a contact sheet looks like. */
#include <pango/pangocairo.h>

#include "batch/contact.h"
#include "batch/steps.h"

enum
{
  GAP = 16,
  LINE = 24,
  OUTLINE = 5,
  LEAST_COLUMN = 120,
  NOTES_WIDTH = 300,
  ROW_HEIGHT = GAP + LINE + SF_THUMBNAIL_HEIGHT + LINE,
};

typedef enum
{
  PAPER = 0xf0f0f0,
  INK = 0x202020,
  ALARM = 0xd02010,
} Color;

/* Column 0 holds the originals, and the one after the last shape's holds the notes. */
typedef struct
{
  const SfOptions *options;
  const GPtrArray *rows;
  guint columns; /* of pictures */
  int *lefts;    /* of each column */
} Page;

/* Returns its pixels in Base64, or NULL and no size. Any shape may have been the first for which
 * the input was read. */
static const char *
thumbnail_at (const Page *page, guint row, guint column, SfBox *box)
{
  const SfBatchItem *items = page->rows->pdata[row];
  char *text = column ? items[column - 1].thumbnails[1] : NULL;

  for (guint i = 0; column == 0 && !text && i + 1 < page->columns; i++)
    text = items[i].thumbnails[0];

  *box = (SfBox) { page->lefts[column], (int) row * ROW_HEIGHT + GAP + LINE, 0, 0 };
  if (text)
    {
      box->width = (int) g_ascii_strtoll (text, &text, 10);
      box->height = (int) g_ascii_strtoll (text, &text, 10);
    }

  return text;
}

static void
lay_out (Page *page)
{
  page->lefts[0] = GAP;

  for (guint column = 0; column < page->columns; column++)
    {
      int width = LEAST_COLUMN;
      SfBox box;

      for (guint row = 0; row < page->rows->len; row++)
        if (thumbnail_at (page, row, column, &box))
          width = MAX (width, box.width);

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
  return item->error ? item->error->message : item->warning;
}

/* All but the picture itself. `item` is NULL for the original. */
static void
draw_cell (cairo_t *cairo, const Page *page, guint row, guint column, const SfBatchItem *item)
{
  SfBox box;
  const char *thumbnail = thumbnail_at (page, row, column, &box);
  const gboolean is_marked = item && note_on (item);
  const char *label = item ? label_of (page, item->shape) : _ ("Original");
  /* TRANSLATORS: a shape, such as 4:5, whose result an earlier run has written. */
  g_autofree char *caption = g_strdup_printf (item && item->is_kept ? _ ("%s, kept") : "%s", label);

  if (is_marked && thumbnail)
    {
      set_color (cairo, ALARM);
      cairo_rectangle (cairo, box.left - OUTLINE, box.top - OUTLINE, box.width + 2 * OUTLINE,
                       box.height + 2 * OUTLINE);
      cairo_fill (cairo);
    }

  draw_text (cairo, caption, "Sans 13px", is_marked ? ALARM : INK,
             (PangoRectangle) { box.left, box.top + box.height + OUTLINE,
                                page->lefts[column + 1] - box.left, LINE });
}

static void
draw_row (cairo_t *cairo, const Page *page, guint row)
{
  const SfBatchItem *items = page->rows->pdata[row];
  const int notes_left = page->lefts[page->columns];
  const int top = (int) row * ROW_HEIGHT + GAP + LINE;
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

static void
paste_thumbnail (const Page *page, guint row, guint column, const SfPlane *rgb)
{
  SfBox box;
  const char *text = thumbnail_at (page, row, column, &box);
  g_autofree guint8 *pixels = text ? g_base64_decode (text, &(gsize) { 0 }) : NULL;

  for (gsize y = 0; pixels && y < (gsize) box.height; y++)
    memcpy (sf_plane_pixel (rgb, box.left, box.top + (int) y), pixels + 3 * y * box.width,
            3 * (gsize) box.width);
}

SfPage *
sf_draw_contact_page (const SfOptions *options, const GPtrArray *rows, GError **error)
{
  g_autofree int *lefts = g_new (int, options->shapes->len + 2);
  Page page = { options, rows, options->shapes->len + 1, lefts };
  g_autoptr (SfPage) sheet = sf_page_new_like (&(SfPage) { .sample = SF_SAMPLE_U8, .channels = 3 });
  SfPlane *rgb = &sheet->pixels;

  lay_out (&page);
  if (!sf_allocate_plane (rgb, lefts[page.columns] + NOTES_WIDTH + GAP,
                          (int) rows->len * ROW_HEIGHT + GAP, 3, error))
    return NULL;

  cairo_surface_t *surface =
    cairo_image_surface_create (CAIRO_FORMAT_RGB24, rgb->width, rgb->height);
  cairo_t *cairo = cairo_create (surface);
  const guint32 *words = (const void *) cairo_image_surface_get_data (surface);

  set_color (cairo, PAPER);
  cairo_paint (cairo);
  for (guint row = 0; row < rows->len; row++)
    draw_row (cairo, &page, row);
  cairo_surface_flush (surface);

  for (size_t i = 0; i < sf_plane_bytes (rgb); i++)
    ((guint8 *) rgb->pixels)[i] = (guint8) (words[i / 3] >> (16 - 8 * (i % 3)));
  for (guint i = 0; i < rows->len * page.columns; i++)
    paste_thumbnail (&page, i / page.columns, i % page.columns, rgb);

  cairo_destroy (cairo);
  cairo_surface_destroy (surface);

  return g_steal_pointer (&sheet);
}
