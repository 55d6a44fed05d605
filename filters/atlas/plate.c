/* A sign is a symbol on a plate. A field has one colour, so it can show the symbol only as a hole.
 * The plate is the tone along the icon's outline, and the symbol another that this encloses. */
#include "filters/atlas/atlas.h"

enum
{
  TONES = 64,
  TONE = (UINT16_MAX + 1) / TONES,
  LEAST_CONTRAST = TONES / 4,
  PAPER = TONES * 7 / 8, /* from here up, a tone is white */
};

/* Round guesses, as shares of the icon's area or of its outline. */
#define SMALLEST_SYMBOL 0.01
#define SMALLEST_PLATE 0.35 /* less is a border, unless it is drawn around white */
#define WIDEST_OPENING 0.2
#define FEWEST_INNER_EDGES 0.25 /* that make a drawing */

/* How many pixels of the shape have each tone. */
typedef struct
{
  double counts[TONES];
} Histogram;

static bool
is_solid (const SfPlane *pixels, int x, int y, int opacity)
{
  return x >= 0 && y >= 0 && x < pixels->width && y < pixels->height
         && ((const SfIconPixel *) sf_plane_pixel (pixels, x, y))->alpha > opacity / 2;
}

static int
tone_at (const SfPlane *pixels, int x, int y)
{
  return sf_lightness_of (sf_plane_pixel (pixels, x, y)) / TONE;
}

/* An edge may be spread over a pixel, so this looks two pixels on. */
static bool
is_inner_edge (const SfPlane *pixels, int x, int y, int opacity)
{
  for (int down = 0; down <= 2; down += 2)
    if (is_solid (pixels, x + 2 - down, y + down, opacity)
        && abs (tone_at (pixels, x + 2 - down, y + down) - tone_at (pixels, x, y))
             >= LEAST_CONTRAST)
      return true;

  return false;
}

/* Returns the length of the edges between tones, as a share of the outline's. */
static double
count_tones (const SfPlane *pixels, int opacity, Histogram *area, Histogram *outline)
{
  double inner = 0;
  double outer = 0;

  for (int y = 0; y < pixels->height; y++)
    for (int x = 0; x < pixels->width; x++)
      if (is_solid (pixels, x, y, opacity))
        {
          const bool is_outline = !is_solid (pixels, x - 1, y, opacity)
                                  || !is_solid (pixels, x + 1, y, opacity)
                                  || !is_solid (pixels, x, y - 1, opacity)
                                  || !is_solid (pixels, x, y + 1, opacity);

          area->counts[tone_at (pixels, x, y)]++;
          outline->counts[tone_at (pixels, x, y)] += is_outline;
          outer += is_outline;
          inner += is_inner_edge (pixels, x, y, opacity) / 2.0;
        }

  return inner / fmax (outer, 1);
}

/* The share of the tones that lie from `first` to `last` steps away from `origin`. */
static double
share_of (const Histogram *histogram, int origin, int direction, double first, double last)
{
  double within = 0;
  double all = 0;

  for (int tone = 0; tone < TONES; tone++)
    {
      const int steps = (tone - origin) * direction;

      within += steps >= first && steps <= last ? histogram->counts[tone] : 0;
      all += histogram->counts[tone];
    }

  return within / fmax (all, 1);
}

/* The commonest tone that lies at least so many steps away. */
static int
commonest (const Histogram *histogram, int origin, int direction, int steps)
{
  int best = origin + direction * steps;

  for (int tone = best; tone >= 0 && tone < TONES; tone += direction)
    best = histogram->counts[tone] >= histogram->counts[best] ? tone : best;

  return best;
}

/* Looks for a symbol that is lighter or darker than the plate. Returns whether there is one. */
static bool
find_symbol (const Histogram *area, const Histogram *outline, int plate, int direction,
             SfIconShape *shape)
{
  if (share_of (area, plate, direction, LEAST_CONTRAST, TONES) < SMALLEST_SYMBOL)
    return false;

  const int symbol = commonest (area, plate, direction, LEAST_CONTRAST);
  const double contrast = abs (symbol - plate);
  const double size = share_of (area, plate, direction, contrast / 2, TONES);
  const double opening = share_of (outline, plate, direction, contrast / 2, TONES);

  /* A colour that reaches the outline lies beside the plate, and not on it. */
  if (opening > fmin (WIDEST_OPENING, size / 2))
    return false;

  const bool is_flat = share_of (area, plate, direction, contrast / 3, contrast * 2 / 3)
                       < share_of (area, plate, direction, contrast * 2 / 3, TONES);

  if (!is_flat || (size > 1 - SMALLEST_PLATE && symbol < PAPER))
    return false;

  shape->plate = plate * UINT16_MAX / (TONES - 1);
  shape->symbol = symbol * UINT16_MAX / (TONES - 1);

  return true;
}

/* Other fields, such as that for a sprite's glow, are about the outline. */
static bool
replaces_icon (const SfAtlasRecipe *recipe)
{
  const SfDistanceSettings *distance = &recipe->distance;

  return SF_RENDER_IS_MULTI_CHANNEL (distance->params.render)
         || (sf_suits_maplibre (distance) && !sf_sprites_are_pictures (distance));
}

SfStatus
sf_icon_find_plate (const SfIcon *icon, const SfAtlasRecipe *recipe, SfIconShape *shape,
                    const SfJob *job)
{
  const int opacity = shape->contrast ? shape->contrast : UINT16_MAX;
  SF_AUTO_PLANE pixels = { 0 };
  Histogram area = { 0 };
  Histogram outline = { 0 };

  if (!replaces_icon (recipe) || recipe->distance.source != SF_SOURCE_AUTO
      || recipe->distance.params.invert || recipe->is_invert_given || shape->ground.alpha > 0)
    return SF_OK;

  SF_TRY (sf_icon_read (icon, &pixels, job));

  const double inner_edges = count_tones (&pixels, opacity, &area, &outline);
  const int plate = commonest (&outline, 0, 1, 0);

  if (find_symbol (&area, &outline, plate, 1, shape)
      || find_symbol (&area, &outline, plate, -1, shape))
    {
      shape->source = SF_SOURCE_SELECTION;
      shape->contrast = opacity;
    }
  else if (inner_edges >= FEWEST_INNER_EDGES)
    shape->flaws |= SF_FLAW_LOST_COLORS;

  return SF_OK;
}
