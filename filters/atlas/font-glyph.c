/* From the outline of a glyph to its coverage.
 *
 * FreeType adds up the areas of all contours in a pixel. Where two overlap, as they do in variable
 * fonts and accented letters, a shared edge then covers twice as much, and the field gets a bump.
 * So the glyph is drawn on a finer grid, each of whose cells counts once at most. */
#include "filters/atlas/font-private.h"

#include FT_BBOX_H
#include FT_OUTLINE_H

enum
{
  FINE = 8,   /* cells along the side of a pixel */
  UNITS = 64, /* of FreeType, along the side of a cell */
  LOADED_SIZE =
    2048, /* pixels to the em, at which rounding a point moves it by nothing to speak of */
  LONGEST_SIDE = SHRT_MAX / FINE, /* in pixels, as FreeType counts cells in 16 bits */
};

/* The part of a pixel that ink may reach into its margin, as rounding makes it do. */
#define SLACK 0.01

typedef struct
{
  FT_Library library;
  FT_Outline outline;
} Outline;

static void
clear_outline (Outline *own)
{
  FT_Outline_Done (own->library, &own->outline);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Outline, clear_outline)

/* Copies the outline, so that the next thread may load its own. Both results count UNITS for each
 * pixel of LOADED_SIZE. */
static gboolean
load_outline (SfFace *face, guint glyph, FT_Outline *copy, double *advance)
{
  g_autoptr (GMutexLocker) lock = g_mutex_locker_new (&face->mutex);
  FT_Face outlines = face->outlines;
  FT_GlyphSlot slot = outlines->glyph;

  if ((outlines->size->metrics.x_ppem != LOADED_SIZE
       && FT_Set_Pixel_Sizes (outlines, LOADED_SIZE, 0))
      || FT_Load_Glyph (outlines, glyph, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP)
      || slot->format != FT_GLYPH_FORMAT_OUTLINE)
    return FALSE;

  *advance = (double) slot->linearHoriAdvance * UNITS / (1 << 16);

  return slot->outline.n_contours == 0
         || (!FT_Outline_New (face->library, slot->outline.n_points, slot->outline.n_contours, copy)
             && !FT_Outline_Copy (&slot->outline, copy));
}

/* Each pixel of `sums` has 32 bits, and gathers the coverage of its cells. */
static void
add_spans (int y, int count, const FT_Span *spans, void *sums)
{
  guint32 *row = sf_plane_row (sums, y / FINE);

  for (const FT_Span *span = spans; span < spans + count; span++)
    for (int x = span->x, end = x + span->len, next; x < end; x = next)
      {
        next = MIN ((x / FINE + 1) * FINE, end);
        row[x / FINE] += (next - x) * span->coverage;
      }
}

/* Turns the sums into white pixels of "Y'A u16". */
static void
finish_pixels (const SfPlane *sums)
{
  const guint32 full = FINE * FINE * UINT8_MAX;
  guint32 *pixels = sums->pixels;

  for (size_t i = 0; i < sf_plane_area (sums); i++)
    {
      const guint16 pixel[] = { UINT16_MAX, (pixels[i] * UINT16_MAX + full / 2) / full };

      memcpy (&pixels[i], pixel, sizeof pixel);
    }
}

/* `box` is in pixels of the sheet, of which the outline has `scale` for each of its units. */
static gboolean
rasterize (Outline *own, SfBox box, double scale, SfIcon *icon, GError **error)
{
  const double units = icon->enlargement * FINE * UNITS;
  SfPlane *pixels = &icon->art.pixels;

  if (!sf_succeeded (sf_plane_init_zeroed (pixels, box.width * icon->enlargement,
                                           box.height * icon->enlargement, sizeof (guint32)),
                     NULL, error))
    return FALSE;

  for (int i = 0; i < own->outline.n_points; i++)
    {
      FT_Vector *point = &own->outline.points[i];

      *point = (FT_Vector) { lround (((double) point->x * scale - box.left) * units),
                             lround (((double) -point->y * scale - box.top) * units) };
    }

  FT_Raster_Params params = {
    .flags = FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT | FT_RASTER_FLAG_CLIP,
    .gray_spans = add_spans,
    .user = pixels,
    .clip_box = { 0, 0, (FT_Pos) pixels->width * FINE, (FT_Pos) pixels->height * FINE },
  };

  if (FT_Outline_Render (own->library, &own->outline, &params) != FT_Err_Ok)
    return sf_fail_damaged_font (error);

  finish_pixels (pixels);
  icon->art.format = babl_format ("Y'A u16");

  return TRUE;
}

gboolean
sf_face_draw_glyph (SfFace *face, guint glyph, int em_size, const SfAtlasRecipe *recipe,
                    SfLetter *letter, SfIcon *icon, GError **error)
{
  const double scale = (double) em_size / (LOADED_SIZE * UNITS);
  const int margin = sf_letter_margin (recipe);
  const int limit = MIN (recipe->sheet.max_size, LONGEST_SIDE);
  g_auto (Outline) own = { .library = face->library };
  FT_BBox ink;

  if (!load_outline (face, glyph, &own.outline, &letter->advance)
      || FT_Outline_Get_BBox (&own.outline, &ink) != FT_Err_Ok)
    return sf_fail_damaged_font (error);

  letter->advance *= scale;
  if (ink.xMin == ink.xMax || ink.yMin == ink.yMax)
    return TRUE;

  /* The pen stands on a corner of the sheet's pixels, so that BMFont's whole numbers are exact. */
  const double left = floor ((double) ink.xMin * scale + SLACK) - margin;
  const double top = floor ((double) -ink.yMax * scale + SLACK) - margin;
  const double width = ceil ((double) ink.xMax * scale - SLACK) + margin - left;
  const double height = ceil ((double) -ink.yMin * scale - SLACK) + margin - top;

  if (fmax (width, height) > limit)
    return sf_fail (error,
                    _ ("The letter U+%04X would have %.0f × %.0f pixels, but the greatest size is "
                       "%d. Lower the em size."),
                    letter->code, width, height, limit);
  if (fmax (fabs (left), fabs (top)) > SF_MAX_SIDE)
    return sf_fail_damaged_font (error);

  letter->left = (int) left;
  letter->top = (int) top;
  icon->enlargement = MIN (icon->enlargement, LONGEST_SIDE / (int) fmax (width, height));

  return rasterize (&own, (SfBox) { letter->left, letter->top, (int) width, (int) height }, scale,
                    icon, error);
}
