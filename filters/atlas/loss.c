/* Finds what a field has lost of its shape. A shader mixes the four texels around a point, so the
 * unit here is the square between four texels' centres. A part is lost if the icon has ink in
 * squares where the field draws none. A gap is closed if it has none where the field is solid. */
#include "filters/atlas/atlas.h"

enum
{
  REACH = 2,         /* in squares: what lies this near together counts as one part */
  WIDEST_FLANK = 16, /* in the icon's pixels */
};

/* Round guesses, in texels. A field that is no deeper inside than the first draws a line at about
 * half its strength. The second is an area. */
#define LEAST_DEPTH 0.05
#define SMALLEST_PART 0.8

/* Next to what is drawn, a loss is mostly a blunted tip or an edge's fringe, and counts so much. */
#define FRINGE 0.3

typedef struct
{
  bool draws[2]; /* anything of the outside, and of the inside */
  float lost[2]; /* the area of each that the icon has, and that is not drawn */
} Square;

static float
value_at (const SfIconPixel *const corners[4], int channel, float x, float y)
{
  float values[4];

  for (int i = 0; i < 4; i++)
    values[i] = channel < 3 ? corners[i]->color[channel] : corners[i]->alpha;

  return (1 - y) * ((1 - x) * values[0] + x * values[1])
         + y * ((1 - x) * values[2] + x * values[3]);
}

static float
sample (const SfIconPixel *const corners[4], const SfDistanceSettings *settings, float x, float y)
{
  if (!SF_RENDER_IS_MULTI_CHANNEL (settings->params.render))
    return value_at (corners, MAX ((int) settings->channel - SF_CHANNEL_RED, 0), x, y);

  const float red = value_at (corners, 0, x, y);
  const float green = value_at (corners, 1, x, y);
  const float blue = value_at (corners, 2, x, y);

  return MAX (MIN (red, green), MIN (MAX (red, green), blue));
}

/* The square at x, y has the texel of that place as its bottom right corner. Only a multi-channel
 * field can draw something inside a square that it draws at none of its corners. */
static Square
look_at_square (const SfPlane *texels, const SfDistanceSettings *settings, int x, int y)
{
  const SfDistanceParams *params = &settings->params;
  const int steps = SF_RENDER_IS_MULTI_CHANNEL (params->render) ? 2 : 1;
  const double edge = params->edge_value * UINT16_MAX;
  const double depth = LEAST_DEPTH * UINT16_MAX / (2 * params->spread);
  const SfIconPixel *corners[4];
  Square square = { 0 };

  for (int i = 0; i < 4; i++)
    corners[i] = sf_plane_pixel (texels, CLAMP (x - 1 + i % 2, 0, texels->width - 1),
                                 CLAMP (y - 1 + i / 2, 0, texels->height - 1));

  for (int row = 0; row <= steps; row++)
    for (int column = 0; column <= steps; column++)
      {
        const float value =
          sample (corners, settings, (float) column / (float) steps, (float) row / (float) steps);

        square.draws[0] |= value <= fmax (edge - depth, 0);
        square.draws[1] |= value >= fmin (edge + depth, UINT16_MAX);
      }

  return square;
}

/* The pixels that lie within `reach` of one. */
static SfBox
surroundings (const SfPlane *plane, int x, int y, int reach)
{
  const int left = MAX (x - reach, 0);
  const int top = MAX (y - reach, 0);

  return (SfBox) { left, top, MIN (x + reach + 1, plane->width) - left,
                   MIN (y + reach + 1, plane->height) - top };
}

static Square *
square_under (const SfPlane *squares, const SfDistanceParams *params, int x, int y)
{
  const double scale = 1 / params->downscale;

  return sf_plane_pixel (
    squares, MIN ((int) ((x + params->padding + 0.5) * scale + 0.5), squares->width - 1),
    MIN ((int) ((y + params->padding + 0.5) * scale + 0.5), squares->height - 1));
}

/* Moves to the neighbour that is most on that side, unless there is none. */
static bool
climb (const SfPlane *coverage, int side, int *x, int *y)
{
  const SfBox box = surroundings (coverage, *x, *y, 1);
  const int sign = side ? 1 : -1;
  const int start = sign * *(const guint16 *) sf_plane_pixel (coverage, *x, *y);
  int best = start;

  for (int row = box.top; row < box.top + box.height; row++)
    for (int column = box.left; column < box.left + box.width; column++)
      {
        const int height = sign * *(const guint16 *) sf_plane_pixel (coverage, column, row);

        if (height > best)
          {
            best = height;
            *x = column;
            *y = row;
          }
      }

  return best > start;
}

/* A soft or anti-aliased edge is no part of its own, as it rises to something that is drawn. */
static bool
is_drawn (const SfPlane *coverage, const SfDistanceParams *params, const SfPlane *squares, int side,
          int x, int y)
{
  for (int steps = 0; !square_under (squares, params, x, y)->draws[side != params->invert]; steps++)
    if (steps == WIDEST_FLANK || !climb (coverage, side, &x, &y))
      return false;

  return true;
}

/* Visible pixels count down to half the threshold, so that a faint part is missed too. */
static void
add_losses (const SfPlane *coverage, const SfDistanceSettings *settings, const SfPlane *squares)
{
  const SfDistanceParams *params = &settings->params;
  const float area = (float) (1 / (params->downscale * params->downscale));
  const double threshold = params->threshold * UINT16_MAX;
  const double faintest = threshold / (settings->source == SF_SOURCE_LUMINANCE ? 1 : 2);

  for (int y = 0; y < coverage->height; y++)
    {
      const guint16 *covered = sf_plane_row (coverage, y);

      for (int x = 0; x < coverage->width; x++)
        for (int side = 0; side < 2; side++)
          if ((side ? covered[x] > faintest : covered[x] < threshold)
              && !is_drawn (coverage, params, squares, side, x, y))
            square_under (squares, params, x, y)->lost[side] += area;
    }
}

static const Square *
square_in (const SfPlane *squares, SfBox box, int index)
{
  return sf_plane_pixel (squares, box.left + index % box.width, box.top + index / box.width);
}

static void
discount_fringe (const SfPlane *squares, int x, int y, int side, bool invert)
{
  Square *square = sf_plane_pixel (squares, x, y);
  const SfBox box = surroundings (squares, x, y, 1);
  bool is_fringe = false;

  for (int i = 0; square->lost[side] > 0 && i < box.width * box.height; i++)
    is_fringe |= square_in (squares, box, i)->draws[side != invert];
  if (is_fringe)
    square->lost[side] *= (float) FRINGE;
}

static bool
has_lost_around (const SfPlane *squares, int x, int y, int side)
{
  const Square *square = sf_plane_pixel (squares, x, y);
  const SfBox box = surroundings (squares, x, y, REACH);
  double lost = 0;

  for (int i = 0; square->lost[side] > 0 && i < box.width * box.height; i++)
    lost += square_in (squares, box, i)->lost[side];

  return lost >= SMALLEST_PART;
}

static SfStatus
compare (const SfPlane *coverage, const SfDistanceSettings *settings, const SfPixmap *field,
         bool *has_lost, const SfJob *job)
{
  SF_AUTO_PLANE texels = { 0 };
  SF_AUTO_PLANE squares = { 0 };

  SF_TRY (sf_icon_read (&(SfIcon) { .art = *field }, &texels, job));
  SF_TRY (sf_plane_init (&squares, texels.width + 1, texels.height + 1, sizeof (Square)));

  for (int y = 0; y < squares.height; y++)
    for (int x = 0; x < squares.width; x++)
      *(Square *) sf_plane_pixel (&squares, x, y) = look_at_square (&texels, settings, x, y);

  add_losses (coverage, settings, &squares);
  for (int y = 0; y < squares.height; y++)
    for (int x = 0; x < squares.width; x++)
      for (int side = 0; side < 2; side++)
        discount_fringe (&squares, x, y, side, settings->params.invert);

  for (int y = 0; y < squares.height; y++)
    for (int x = 0; x < squares.width && !*has_lost; x++)
      *has_lost = has_lost_around (&squares, x, y, 0) || has_lost_around (&squares, x, y, 1);

  return SF_OK;
}

SfStatus
sf_field_has_lost_part (const SfPixmap *art, const SfPlane *selection,
                        const SfDistanceSettings *settings, const SfPixmap *field, bool *has_lost,
                        const SfJob *job)
{
  const SfDistanceParams *params = &settings->params;
  SfDistanceSettings chosen = *settings;
  SF_AUTO_PLANE coverage = { 0 };

  /* A tile is stretched to whole texels, so its pixels would not be found. */
  *has_lost = false;
  if (!sf_field_type (params) || params->border >= SF_BORDER_RULE_WRAP)
    return SF_OK;
  if (selection->pixels)
    return compare (selection, settings, field, has_lost, job);

  chosen.source = sf_distance_choose_source (settings, false, false);
  SF_TRY (chosen.source == SF_SOURCE_ALPHA
            ? sf_extract_alpha (&art->pixels, art->format, &coverage, NULL, job)
            : sf_pixmap_brightness (art, &coverage, job));

  return compare (&coverage, &chosen, field, has_lost, job);
}
