/* A font from painted letters: the cells of a grid, or layers. */
#include "filters/atlas/font-private.h"

enum
{
  /* Round guesses. The gap between letters and the width of a space are these parts of a line. */
  GAPS_PER_LINE = 10,
  SPACES_PER_LINE = 3,
  /* Cells of this shape come from characters that were not given row by row. */
  UNLIKELY_ASPECT = 3,
  /* A line of a field that has been shrunk to fewer pixels cannot be read. */
  LEAST_LINE = 8,
  /* An alpha of no more than this is noise, as a JPEG has around its letters. */
  FAINTEST = UINT16_MAX / 20,
};

/* One letter. Its lengths are in pixels of the painting, from its own top left corner. */
typedef struct
{
  gunichar code;
  SfPixmap art; /* of SfIconPixel; alpha is the shape */
  int top;      /* of the art in the painting */
  SfBox ink;    /* empty for a blank */
  int baseline;
} Cell;

static void
clear_cell (gpointer cell)
{
  sf_pixmap_clear (&((Cell *) cell)->art);
}

static GArray *
cell_array_new (void)
{
  GArray *cells = g_array_new (FALSE, TRUE, sizeof (Cell));

  g_array_set_clear_func (cells, clear_cell);

  return cells;
}

static SfStatus
read_art (const SfPixmap *source, SfPixmap *art, const SfJob *job)
{
  art->format = sf_format_in_space_of (source->format, SF_ICON_PIXEL_ENCODING);

  return sf_convert_pixels (&source->pixels, source->format, art->format, &art->pixels, job);
}

/* Makes the ground of opaque art transparent. Letters that keep their colours stay opaque, however
 * little they differ from it. */
static SfStatus
clear_ground (const SfPixmap *art, const SfAtlasRecipe *recipe, const SfJob *job)
{
  const SfIcon icon = { .art = *art };
  const gboolean keeps_colors = recipe->distance.params.render == SF_RENDER_NEAREST_COLOR;
  SfIconPixel *pixels = art->pixels.pixels;
  SF_AUTO_PLANE coverage = { 0 };
  SfIconShape shape;

  for (size_t i = 0; i < sf_plane_area (&art->pixels); i++)
    if (pixels[i].alpha < UINT16_MAX)
      return SF_OK;

  SF_TRY (sf_icon_find_shape (&icon, &(SfAtlasRecipe) { 0 }, &shape, job));
  if (shape.source != SF_SOURCE_SELECTION)
    return SF_OK;

  SF_TRY (sf_icon_select_shape (&icon, &shape, &coverage, job));
  for (size_t i = 0; i < sf_plane_area (&coverage); i++)
    {
      const guint16 covered = ((const guint16 *) coverage.pixels)[i];

      pixels[i].alpha = covered <= FAINTEST ? 0 : keeps_colors ? UINT16_MAX : covered;
    }

  return SF_OK;
}

static SfBox
find_ink (const SfPlane *pixels)
{
  int left = INT_MAX, top = INT_MAX, right = 0, bottom = 0;

  for (int y = 0; y < pixels->height; y++)
    for (int x = 0; x < pixels->width; x++)
      if (((const SfIconPixel *) sf_plane_pixel (pixels, x, y))->alpha)
        {
          left = MIN (left, x);
          top = MIN (top, y);
          right = MAX (right, x + 1);
          bottom = y + 1;
        }

  return right ? (SfBox) { left, top, right - left, bottom - top } : (SfBox) { 0 };
}

static int
by_top (gconstpointer one, gconstpointer other)
{
  return ((const Cell *) one)->top - ((const Cell *) other)->top;
}

static int
by_value (gconstpointer one, gconstpointer other)
{
  return *(const int *) one - *(const int *) other;
}

/* Most letters stand on the baseline, and the others reach below it. */
static void
find_baseline (Cell *row, guint count)
{
  g_autoptr (GArray) feet = g_array_new (FALSE, FALSE, sizeof (int));

  for (guint i = 0; i < count; i++)
    if (row[i].ink.height)
      g_array_append_vals (feet, &(int) { row[i].top + row[i].ink.top + row[i].ink.height }, 1);

  g_array_sort (feet, by_value);
  for (guint i = 0; i < count && feet->len > 0; i++)
    row[i].baseline = g_array_index (feet, int, (feet->len - 1) / 2) - row[i].top;
}

/* A row ends where a gap runs across the painting. */
static void
find_baselines (GArray *cells)
{
  Cell *all = (Cell *) cells->data;

  g_array_sort (cells, by_top);

  for (guint first = 0, end = 0; first < cells->len; first = end)
    {
      for (int bottom = all[first].top + 1; end < cells->len && all[end].top < bottom; end++)
        bottom = MAX (bottom, all[end].top + all[end].art.pixels.height);

      find_baseline (all + first, end - first);
    }
}

/* The greatest multiple of `unit` that is not above the length. */
static int
round_down_to (int length, int unit)
{
  return (int) floor ((double) length / unit) * unit;
}

/* Cuts the ink out with its margin, so that the pen stands on a corner of the sheet's pixels. */
static gboolean
make_sprite (const Cell *cell, int pen, const SfAtlasRecipe *recipe, SfLetter *letter,
             SfSprite *sprite, SfJob *job, GError **error)
{
  const double scale = sf_sprite_scale (recipe);
  const int unit = MAX ((int) lround (1 / scale), 1);
  const int margin = sf_round_up (sf_letter_margin (recipe) / scale);
  const SfBox *ink = &cell->ink;
  SfBox box = { .left = pen + round_down_to (ink->left - margin - pen, unit),
                .top = cell->baseline + round_down_to (ink->top - margin - cell->baseline, unit) };
  g_auto (SfIcon) icon = { .art.format = cell->art.format };

  box.width = ink->left + ink->width + margin - box.left;
  box.height = ink->top + ink->height + margin - box.top;
  if (!sf_sprite_check_size (recipe, box.width, box.height, error))
    return FALSE;

  letter->left = (int) lround ((box.left - pen) * scale);
  letter->top = (int) lround ((box.top - cell->baseline) * scale);

  return sf_succeeded (sf_plane_crop (&cell->art.pixels, box, &icon.art.pixels), job, error)
         && sf_letter_make_sprite (recipe, cell->code, &icon, true, sprite, job, error);
}

/* Returns the height of a line in the painting, or 0 if all cells are blank. */
static int
measure_lines (const GArray *cells, double scale, SfFont *font)
{
  int ascent = 0;
  int descent = 0;

  for (guint i = 0; i < cells->len; i++)
    {
      const Cell *cell = &g_array_index (cells, Cell, i);

      if (cell->ink.height)
        {
          ascent = MAX (ascent, cell->baseline);
          descent = MAX (descent, cell->art.pixels.height - cell->baseline);
        }
    }

  font->ascent = ascent * scale;
  font->descent = descent * scale;
  font->line_height = font->ascent + font->descent;
  font->em_size = MAX ((int) lround (font->line_height), 1);
  font->underline_thickness = fmax (round (font->line_height / GAPS_PER_LINE / 2), 1);
  font->underline = 1.5 * font->underline_thickness;

  return ascent + descent;
}

/* A letter is as wide as its ink and the `gap`, or if that is negative, as its cell. */
static gboolean
add_letter (const Cell *cell, int gap, int line, const SfAtlasRecipe *recipe, SfFont *font,
            SfJob *job, GError **error)
{
  const int width = gap < 0           ? cell->art.pixels.width
                    : cell->ink.width ? cell->ink.width + gap
                                      : MAX (line / SPACES_PER_LINE, gap + 1);
  SfLetter letter = { cell->code, .advance = width * sf_sprite_scale (recipe) };
  g_auto (SfSprite) sprite = { 0 };

  if (!cell->ink.width && !g_unichar_isspace (cell->code))
    {
      g_array_append_val (font->missing, cell->code);
      return TRUE;
    }

  if (cell->ink.width
      && !make_sprite (cell, gap < 0 ? 0 : cell->ink.left - gap / 2, recipe, &letter, &sprite, job,
                       error))
    return FALSE;

  g_array_append_val (font->letters, letter);
  if (sprite.name)
    g_array_append_vals (font->set->sprites, &sprite, 1);
  sprite = (SfSprite) { 0 };

  return TRUE;
}

static gboolean
check_line (int line, const SfAtlasRecipe *recipe, GError **error)
{
  const double scale = sf_sprite_scale (recipe);

  if (line == 0)
    return sf_fail (error, _ ("No letter has been painted."));

  return !sf_field_type (&recipe->distance.params) || scale >= 1 || line * scale >= LEAST_LINE
         || sf_fail (error,
                     _ ("A line would be only %.0f pixels high, too few for a field. Paint the "
                        "letters larger, or lower the downscale."),
                     line * scale);
}

/* `model` is the format of the painting. */
static SfFont *
make_font (const char *name, GArray *cells, gboolean is_grid, const Babl *model,
           SfAtlasRecipe recipe, SfJob *job, GError **error)
{
  g_autoptr (SfFont) font = sf_font_new (name, &recipe, error);
  SfMeter meter = { job, .total = cells->len + 1 };

  if (!font)
    return NULL;

  find_baselines (cells);

  const int line = measure_lines (cells, sf_sprite_scale (&recipe), font);
  const int gap = recipe.sheet.letter_spacing >= 0 || is_grid ? recipe.sheet.letter_spacing
                                                              : MAX (line / GAPS_PER_LINE, 1);

  if (!check_line (line, &recipe, error))
    return NULL;

  /* Every font needs a space. As the sort is stable, the first cell of a character wins. */
  g_array_append_vals (
    cells, &(Cell) { ' ', .art.pixels.width = g_array_index (cells, Cell, 0).art.pixels.width }, 1);
  g_array_sort (cells, sf_by_code);

  recipe.distance.source = SF_SOURCE_AUTO;
  if (recipe.distance.precision == SF_PRECISION_SAME
      && sf_encoding_of (model, false).sample == SF_SAMPLE_U8)
    recipe.distance.precision = SF_PRECISION_U8;

  for (const Cell *first = (Cell *) cells->data, *cell = first; cell < first + cells->len; cell++)
    if ((cell == first || cell->code != cell[-1].code)
        && !(add_letter (cell, gap, line, &recipe, font, job, error)
             && sf_succeeded (sf_meter_advance (&meter, 1), job, error)))
      return NULL;

  return g_steal_pointer (&font);
}

static SfStatus
add_layer (GArray *cells, const SfLetterLayer *layer, int top, const SfAtlasRecipe *recipe,
           const SfJob *job)
{
  g_array_append_vals (cells, &(Cell) { layer->code, .top = top }, 1);

  Cell *cell = &g_array_index (cells, Cell, cells->len - 1);

  SF_TRY (read_art (&layer->art, &cell->art, job));
  if (!babl_format_has_alpha (layer->art.format))
    SF_TRY (clear_ground (&cell->art, recipe, job));
  cell->ink = find_ink (&cell->art.pixels);

  return SF_OK;
}

SfFont *
sf_font_from_layers (const char *name, const SfLetterLayer *layers, guint count,
                     const SfAtlasRecipe *recipe, SfJob *job, GError **error)
{
  g_autoptr (GArray) cells = cell_array_new ();
  gboolean is_one_height = TRUE;

  for (guint i = 0; i < count; i++)
    is_one_height &= layers[i].art.pixels.height == layers[0].art.pixels.height;

  for (guint i = 0; i < count; i++)
    if (!sf_succeeded (add_layer (cells, &layers[i], is_one_height ? 0 : layers[i].top, recipe,
                                  job),
                       job, error))
      return NULL;

  return make_font (name, cells, FALSE, count ? layers->art.format : NULL, *recipe, job, error);
}

/* The rows of characters, as strings of UCS-4. Empty lines count for nothing. */
static GPtrArray *
split_rows (const char *text, int *longest)
{
  GPtrArray *rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autofree char *composed = g_utf8_normalize (text, -1, G_NORMALIZE_NFC);
  g_auto (GStrv) lines = g_strsplit_set (composed, "\r\n", -1);

  for (char **line = lines; *line; line++)
    {
      g_autoptr (GArray) row = g_array_new (FALSE, FALSE, sizeof (gunichar));

      for (const char *at = *line; *at; at = g_utf8_next_char (at))
        if (sf_is_letter (g_utf8_get_char (at)))
          g_array_append_vals (row, &(gunichar) { g_utf8_get_char (at) }, 1);

      *longest = MAX (*longest, (int) row->len);
      if (row->len > 0)
        g_ptr_array_add (rows, g_steal_pointer (&row));
    }

  return rows;
}

static gboolean
find_cell_size (const SfPlane *grid, const SfDistanceParams *params, int columns, int rows,
                SfBox *cell, GError **error)
{
  cell->width = params->cell_width ? params->cell_width : grid->width / columns;
  cell->height = params->cell_height ? params->cell_height : grid->height / rows;
  if (params->cell_width && params->cell_height)
    return TRUE;

  return ((params->cell_width || grid->width % columns == 0)
          && (params->cell_height || grid->height % rows == 0)
          && MAX (cell->width, cell->height) < UNLIKELY_ASPECT * MIN (cell->width, cell->height))
         || sf_fail (
           error,
           _ ("The picture's %d × %d pixels do not suit the %d × %d cells that the "
              "characters fill. Give a line for each row, or the cells' width and height."),
           grid->width, grid->height, columns, rows);
}

/* A line that is longer than a row goes on in the next. */
static gboolean
cut_cells (const SfPixmap *grid, const GPtrArray *rows, SfBox box, GArray *cells, GError **error)
{
  for (guint line = 0; line < rows->len; line++, box.left = 0, box.top += box.height)
    for (guint i = 0; i < ((const GArray *) rows->pdata[line])->len; i++, box.left += box.width)
      {
        Cell cell = { g_array_index ((GArray *) rows->pdata[line], gunichar, i),
                      .art.format = grid->format };

        if (box.left + box.width > grid->pixels.width)
          box = (SfBox) { 0, box.top + box.height, box.width, box.height };
        if (box.width > grid->pixels.width || box.top + box.height > grid->pixels.height)
          return sf_fail (error, _ ("There are more characters than cells of %d × %d pixels."),
                          box.width, box.height);
        if (!sf_succeeded (sf_plane_crop (&grid->pixels, box, &cell.art.pixels), NULL, error))
          return FALSE;

        cell.ink = cell.code == ' ' ? (SfBox) { 0 } : find_ink (&cell.art.pixels);
        g_array_append_val (cells, cell);
      }

  return TRUE;
}

SfFont *
sf_font_from_grid (const char *name, const SfPixmap *grid, const SfAtlasRecipe *recipe, SfJob *job,
                   GError **error)
{
  int columns = 0;
  g_autoptr (GPtrArray) rows =
    split_rows (recipe->sheet.chars ? recipe->sheet.chars : "", &columns);
  g_autoptr (GArray) cells = cell_array_new ();
  g_auto (SfPixmap) art = { 0 };
  SfBox cell = { 0 };

  if (columns == 0)
    {
      sf_fail (error, _ ("Say which characters the cells hold."));
      return NULL;
    }

  return find_cell_size (&grid->pixels, &recipe->distance.params, columns, (int) rows->len, &cell,
                         error)
             && sf_succeeded (read_art (grid, &art, job), job, error)
             && sf_succeeded (clear_ground (&art, recipe, job), job, error)
             && cut_cells (&art, rows, cell, cells, error)
           ? make_font (name, cells, TRUE, grid->format, *recipe, job, error)
           : NULL;
}
