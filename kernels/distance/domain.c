#include "distance/domain.h"

#include "core/memory.h"

static bool
is_closed (const SfDistanceParams *params)
{
  return params->border == SF_BORDER_RULE_BACKGROUND || params->border == SF_BORDER_RULE_FOREGROUND;
}

/* The threshold that leaves only the fullest pixels inside, or the emptiest when inverted. */
static int
strictest_threshold (const SfPlane *coverage, bool invert)
{
  const uint16_t *values = coverage->pixels;
  const uint16_t flip = invert ? UINT16_MAX : 0;
  uint16_t greatest = 0;

  for (size_t i = 0; i < sf_plane_area (coverage); i++)
    greatest = (uint16_t) sf_max (values[i] ^ flip, greatest);

  return (greatest ^ flip) + invert;
}

/* In output pixels, the greatest distance that can change the picture. A blur or a slope that is
 * continued beyond the border would carry any distance into it. */
static double
farthest_shown (const SfDistanceParams *params)
{
  const bool is_shifted = params->offset_x != 0 || params->offset_y != 0;

  switch (params->render)
    {
    case SF_RENDER_DISTANCE:
      return params->scale == SF_SCALE_SPREAD
               ? 2 * params->spread * fmax (params->edge_value, 1 - params->edge_value)
               : INFINITY;
    case SF_RENDER_OUTLINE:
      return is_shifted ? INFINITY : params->effect_width + 1;
    case SF_RENDER_GLOW:
      return is_shifted || params->smoothing > 0 ? INFINITY : params->effect_width + 1;
    case SF_RENDER_BEVEL:
      return params->effect_width;
    case SF_RENDER_NORMAL_MAP:
      return params->smoothing > 0 ? INFINITY : params->effect_width;
    default:
      return INFINITY;
    }
}

/* Shrinking mixes pixels whose distances differ by up to 2, and a signed field of pixel edges is
 * half a pixel shorter. */
static double
horizon_of (const SfDistanceParams *params)
{
  return params->is_drawn_once ? 1.001 * farthest_shown (params) * params->downscale + 3 : INFINITY;
}

SfDomain
sf_domain_of (SfPlane *field, const SfPlane *coverage, const SfDistanceParams *params)
{
  const bool colors = params->render == SF_RENDER_NEAREST_COLOR;
  const int ring = !colors && is_closed (params);
  const int threshold = colors && params->defringe ? strictest_threshold (coverage, params->invert)
                                                   : (int) lround (params->threshold * UINT16_MAX);
  SfDistanceParams sizes = *params;

  if (colors)
    sizes.downscale = 1;

  *field = (SfPlane) { NULL, sf_field_side (&sizes, SF_AXIS_WIDTH, coverage->width),
                       sf_field_side (&sizes, SF_AXIS_HEIGHT, coverage->height), 4 };

  const double far = (field->width + field->height) * params->downscale;

  return (SfDomain) {
    .params = params,
    .field = field,
    .grid = sf_field_grid (sf_field_span (&sizes, SF_AXIS_WIDTH, coverage->width) + 2 * ring,
                           sf_field_span (&sizes, SF_AXIS_HEIGHT, coverage->height) + 2 * ring,
                           params->border),
    .ring = ring,
    .threshold = sf_clamp (threshold, 1, UINT16_MAX),
    .far = (float) far,
    .horizon = (float) fmin (horizon_of (params), far),
    .step = { (float) sf_field_step (&sizes, SF_AXIS_WIDTH, coverage->width),
              (float) sf_field_step (&sizes, SF_AXIS_HEIGHT, coverage->height) },
  };
}

static uint16_t
coverage_for (const SfDistanceParams *params, bool inside)
{
  return inside != params->invert ? UINT16_MAX : 0;
}

static void
fill (uint16_t *row, int begin, int end, uint16_t value)
{
  for (int x = begin; x < end; x++)
    row[x] = value;
}

/* An open border is no edge. So beyond the padding, on the far sides, the last pixels repeat. */
uint16_t *
sf_domain_pad (const SfDomain *domain, const SfPlane *coverage)
{
  const SfDistanceParams *params = domain->params;
  const SfGrid *grid = &domain->grid;
  const int ring = domain->ring;
  const int margin = ring + params->padding;
  const int right = margin + coverage->width + params->padding;
  const int bottom = margin + coverage->height + params->padding;
  const uint16_t beyond = coverage_for (params, params->border == SF_BORDER_RULE_FOREGROUND);
  const uint16_t padding =
    coverage_for (params, params->pad_inside && params->render != SF_RENDER_NEAREST_COLOR);
  uint16_t *padded = sf_alloc (sf_grid_area (grid), sizeof *padded);

  for (int y = 0; padded && y < grid->height; y++)
    {
      uint16_t *row = padded + sf_grid_index (grid, 0, y);
      const int source_y = sf_min (y, bottom - 1) - margin;

      fill (row, 0, ring, beyond);
      fill (row, ring, right, padding);
      if (source_y >= 0 && source_y < coverage->height)
        memcpy (row + margin, sf_plane_row (coverage, source_y), coverage->width * sizeof *row);
      fill (row, right, grid->width, ring ? beyond : row[right - 1]);

      if (ring && (y < ring || y >= bottom))
        fill (row, 0, grid->width, beyond);
    }

  return padded;
}
