#include "fill/surface.h"

enum
{
  MOST_SAMPLES = 4096
};

/* A narrow rim says little about the higher terms, and its noise would make them swing. So they are
 * expected to be about this large, in tones, for each pixel of its breadth. */
static const double USUAL_FACTOR = 0.01;

static int
list_terms (const SfSurface *surface, SfCoord pixel, double *terms)
{
  const double x = ((float) pixel.x - surface->center.x) * surface->scale.x;
  const double y = ((float) pixel.y - surface->center.y) * surface->scale.y;
  int count = 1;

  terms[0] = 1;
  for (int degree = 1; degree <= surface->degree; degree++, count++)
    {
      for (int i = 0; i < degree; i++, count++)
        terms[count] = x * terms[count - degree];
      terms[count] = y * terms[count - degree - 1];
    }

  return count;
}

static SfColor
tones_at (const SfFillPart *part, const SfPlane *pixels, const SfTransfer *transfer, SfCoord pixel)
{
  SfColor color;

  sf_decode (transfer,
             sf_plane_pixel (pixels, part->window.left + pixel.x, part->window.top + pixel.y),
             &color, 1);

  return sf_tones_of (color);
}

/* The variance in the noisiest channel, by the steps between the rim's neighbouring pixels. */
static double
measure_noise (const SfFillPart *part, const SfPlane *pixels, const SfTransfer *transfer, int every)
{
  const SfCoord *rim = part->rim.pixels;
  SfColor squares = { 0 };
  int count = 1;

  for (int i = 0; i + 1 < part->rim.width; i += every)
    if (sf_coord_equal (rim[i + 1], sf_coord (rim[i].x + 1, rim[i].y)))
      {
        const SfColor step = tones_at (part, pixels, transfer, rim[i + 1])
                             - tones_at (part, pixels, transfer, rim[i]);

        squares += step * step;
        count++;
      }

  return sf_max_float (sf_max_float (squares[0], squares[1]), squares[2]) / (2.0 * count);
}

/* The fit is to the differences from one pixel, so a flat rim gives exactly its own colour. */
void
sf_surface_fit (SfSurface *surface, const SfFillPart *part, const SfPlane *pixels,
                const SfTransfer *transfer)
{
  const SfBox box = part->bounds;
  const SfCoord *rim = part->rim.pixels;
  const SfColor base = tones_at (part, pixels, transfer, rim[0]);
  const int every = sf_divide_up (part->rim.width, MOST_SAMPLES);
  const float scale = 2 / (float) (sf_max (box.width, box.height) + 2 * SF_TILE_SIDE);
  double terms[SF_MOST_TERMS];
  double factors[SF_MOST_TERMS][4];

  *surface = (SfSurface) { part->degree,
                           { (float) (box.left - part->window.left) + (float) box.width / 2,
                             (float) (box.top - part->window.top) + (float) box.height / 2 },
                           { scale, scale },
                           { { 0 } } };

  SfLeastSquares squares = { .count = list_terms (surface, rim[0], terms) };

  for (int i = 0; i < part->rim.width; i += every)
    {
      list_terms (surface, rim[i], terms);
      sf_least_squares_add (&squares, terms, tones_at (part, pixels, transfer, rim[i]) - base);
    }

  const double usual = USUAL_FACTOR * part->rim_breadth;
  const double stiffness = measure_noise (part, pixels, transfer, every) / (usual * usual);

  for (int i = 3; i < squares.count; i++)
    squares.products[i][i] += stiffness;
  sf_least_squares_solve (&squares, factors);

  for (int i = 0; i < 4 * squares.count; i++)
    surface->factors[i / 4][i % 4] = (float) factors[i / 4][i % 4];
  surface->factors[0] += base;
}

SfColor
sf_surface_at (const SfSurface *surface, SfCoord pixel)
{
  double terms[SF_MOST_TERMS];
  const int count = list_terms (surface, pixel, terms);
  SfColor tones = { 0 };

  for (int i = 0; i < count; i++)
    tones += (float) terms[i] * surface->factors[i];

  return tones;
}
