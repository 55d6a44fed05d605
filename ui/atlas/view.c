/* Shows the sheets side by side, and a line of text that is set from a font's. */
#include "ui/atlas/editor.h"

enum
{
  /* Large enough to show how a shader keeps the corners of an enlarged letter. */
  TEXT_EM = 160,
  LONGEST_TEXT = 60,
};

#define BACKDROP SF_RGBA (64, 64, 64, 255)

/* A font's picture has at least this shape, and its line of text takes that share of the width. */
#define WIDE_SHAPE 2.0
#define TEXT_SHARE 0.125

static const SfAtlasView *
view_of (const SfAtlasEditor *editor)
{
  return editor->dialog.preview ? ((const SfAtlasPreview *) editor->dialog.preview)->view : NULL;
}

/* The sheet at a point of the picture, or -1. The point then counts from that sheet's corner. */
static int
find_sheet (const SfAtlasEditor *editor, int *x, int *y)
{
  const SfSpriteSet *set = view_of (editor)->set;

  *x -= editor->grid.left;
  *y -= editor->grid.top;
  if (*x < 0 || *y < 0 || *x >= editor->grid.width)
    return -1;

  const int sheet = *y / editor->slot.height * editor->columns + *x / editor->slot.width;

  *x %= editor->slot.width;
  *y %= editor->slot.height;

  return sheet < (int) set->sheets->len && *x < sf_sheet_box (set, sheet).width
             && *y < sf_sheet_box (set, sheet).height
           ? sheet
           : -1;
}

static guint32
sample_text (const SfAtlasEditor *editor, float x, float y)
{
  const SfPlane *text = &editor->text;
  const double column = (x - editor->dialog.canvas->size.x / 2) * editor->text_scale
                        + text->width / 2.0;
  const double row = (y - editor->grid.top / 2.0) * editor->text_scale + text->height / 2.0;
  guint32 color = BACKDROP;

  if (column < 0 || row < 0 || column >= text->width || row >= text->height)
    return color;

  const guint8 *ink = sf_plane_pixel (text, (int) column, (int) row);
  guint8 *rgba = (guint8 *) &color;

  for (int i = 0; i < 3; i++)
    rgba[i] = (ink[i] * ink[3] + rgba[i] * (255 - ink[3])) / 255;

  return color;
}

guint32
sf_atlas_view_sample (gconstpointer data, float x, float y)
{
  const SfAtlasEditor *editor = data;
  const SfAtlasView *view = view_of (editor);
  int column = (int) x;
  int row = (int) y;

  if (!view)
    return BACKDROP;
  if (row < editor->grid.top)
    return sample_text (editor, x, y);

  const int sheet = find_sheet (editor, &column, &row);

  return sheet < 0
           ? BACKDROP
           : *(const guint32 *) sf_plane_pixel (&g_array_index (view->sheets, SfPlane, sheet),
                                                column, row);
}

static void
lay_out_sheets (SfAtlasEditor *editor, const SfSpriteSet *set)
{
  const int count = sf_max ((int) set->sheets->len, 1);
  SfBox slot = { 0 };

  for (int i = 0; i < count; i++)
    {
      slot.width = MAX (slot.width, sf_sheet_box (set, i).width);
      slot.height = MAX (slot.height, sf_sheet_box (set, i).height);
    }

  const int gap = sf_divide_up (slot.width, 24);

  editor->slot = (SfBox) { 0, 0, slot.width + gap, slot.height + gap };
  editor->columns = sf_clamp ((int) ceil (sqrt (1.5 * count * slot.height / slot.width)), 1, count);
  editor->grid = (SfBox) { 0, 0, editor->columns * editor->slot.width - gap,
                           sf_divide_up (count, editor->columns) * editor->slot.height - gap };
}

/* The line shrinks to fit its place, so that typing moves nothing. Returns the picture's width. */
static int
lay_out_text (SfAtlasEditor *editor, const SfFont *font)
{
  const int width = MAX (editor->grid.width, (int) (WIDE_SHAPE * editor->grid.height));
  const SfPlane *text = &editor->text;

  editor->grid.left = (width - editor->grid.width) / 2;
  editor->grid.top = sf_round_up (TEXT_SHARE * width);
  sf_font_draw_text (font, gtk_entry_get_text (editor->sample), TEXT_EM, &editor->text, NULL);
  editor->text_scale = fmax (1.05 * text->width / width, (double) text->height / editor->grid.top);

  return width;
}

static void
summarize (SfAtlasEditor *editor, const SfAtlasView *view)
{
  g_autofree char *summary =
    g_strdup_printf (view->font ? _ ("Characters: %u, sheets: %u") : _ ("Sprites: %u, sheets: %u"),
                     (view->font ? view->font->letters : view->set->sprites)->len,
                     view->sheets->len);

  gtk_label_set_text (editor->summary, summary);
  gtk_widget_set_visible (GTK_WIDGET (editor->sample), view->font != NULL);
}

void
sf_atlas_view_show (gpointer data)
{
  SfAtlasEditor *editor = data;
  const SfAtlasView *view = view_of (editor);
  SfPoint size = { 3, 2 };

  sf_plane_clear (&editor->text);
  if (view)
    {
      summarize (editor, view);
      lay_out_sheets (editor, view->set);
      size.x = view->font ? lay_out_text (editor, view->font) : editor->grid.width;
      size.y = editor->grid.top + editor->grid.height;
    }

  sf_canvas_set_size (editor->dialog.canvas, size, size);
}

static const char *
name_at (const SfAtlasEditor *editor, int x, int y)
{
  const SfSpriteSet *set = view_of (editor)->set;
  const int sheet = find_sheet (editor, &x, &y);

  for (guint i = 0; i < set->sprites->len; i++)
    {
      const SfSprite *sprite = sf_sprite_at (set, i);

      if (sprite->sheet == sheet && x >= sprite->x && x < sprite->x + sprite->art.pixels.width
          && y >= sprite->y && y < sprite->y + sprite->art.pixels.height)
        return sprite->name;
    }

  return "";
}

static gboolean
read_out (G_GNUC_UNUSED GtkWidget *area, const GdkEventMotion *event, SfAtlasEditor *editor)
{
  const SfPoint point = sf_canvas_to_picture (editor->dialog.canvas, event->x, event->y);

  gtk_label_set_text (editor->dialog.status_bar.readout,
                      view_of (editor)
                        ? name_at (editor, (int) floor (point.x), (int) floor (point.y))
                        : "");

  return FALSE;
}

void
sf_atlas_view_build (SfAtlasEditor *editor)
{
  SfDialog *dialog = &editor->dialog;

  editor->summary = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "width-chars", 24, NULL);
  editor->sample =
    g_object_new (GTK_TYPE_ENTRY, "max-length", LONGEST_TEXT, "hexpand", TRUE, "no-show-all", TRUE,
                  "text", _ ("Wavy Type, quick fox"), "tooltip-text",
                  _ ("A line to set from the sheet, as a game's shader would"), NULL);

  sf_widget_set_name (GTK_WIDGET (editor->sample), _ ("Sample text"));
  g_object_set (dialog->status_bar.readout, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars",
                1, NULL);
  gtk_container_add (GTK_CONTAINER (dialog->toolbar), GTK_WIDGET (editor->summary));
  gtk_container_add (GTK_CONTAINER (dialog->toolbar), GTK_WIDGET (editor->sample));
  g_signal_connect_swapped (editor->sample, "changed", G_CALLBACK (sf_atlas_view_show), editor);
  g_signal_connect (dialog->canvas->area, "motion-notify-event", G_CALLBACK (read_out), editor);
}
