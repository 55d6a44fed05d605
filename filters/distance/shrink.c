/* Downscales the art in step with its field. */
#include "filters/distance/paint.h"

typedef struct
{
  const SfPlane *art; /* four floats a pixel */
  double step_x;
  double step_y;
  bool ends_at_border; /* else the last pixels repeat, as they do for the field */
} Shrinking;

/* How much of a pixel lies in the box from `begin` to `end`. */
static double
overlap (int position, double begin, double end)
{
  return fmin (position + 1, end) - fmax (position, begin);
}

static void
average_box (const Shrinking *shrinking, int x, int y, float *average)
{
  const SfPlane *art = shrinking->art;
  const double left = x * shrinking->step_x;
  const double right = (x + 1) * shrinking->step_x;
  const double top = y * shrinking->step_y;
  const double bottom = (y + 1) * shrinking->step_y;
  double sums[4] = { 0 };

  for (int row = (int) top; row < bottom; row++)
    for (int column = (int) left; column < right; column++)
      {
        const float *pixel =
          sf_plane_pixel (art, sf_min (column, art->width - 1), sf_min (row, art->height - 1));
        const bool is_empty = shrinking->ends_at_border
                              && (column >= art->width || row >= art->height);
        const double weight = is_empty ? 0
                                       : overlap (column, left, right) * overlap (row, top, bottom);

        for (int channel = 0; channel < 4; channel++)
          sums[channel] += weight * pixel[channel];
      }

  for (int channel = 0; channel < 4; channel++)
    average[channel] = (float) (sums[channel] / (shrinking->step_x * shrinking->step_y));
}

/* Unless it is drawn on, the art is data, whose colours count even where it is transparent. */
SfStatus
sf_shrink_art (SfPlane *art, const Babl *format, const SfDistanceParams *params, const SfJob *job)
{
  const bool is_drawn_on = SF_RENDER_IS_EFFECT (params->render);
  const Babl *working =
    sf_format_in_space_of (format, is_drawn_on ? "RaGaBaA float" : "R'G'B'A float");
  const int width = art->width - 2 * params->padding;
  const int height = art->height - 2 * params->padding;
  SF_AUTO_PLANE large = { 0 };
  SF_AUTO_PLANE small = { 0 };
  const Shrinking shrinking = { &large, sf_field_step (params, SF_AXIS_WIDTH, width),
                                sf_field_step (params, SF_AXIS_HEIGHT, height),
                                is_drawn_on && params->border == SF_BORDER_RULE_BACKGROUND };

  if (params->downscale == 1)
    return SF_OK;

  SF_TRY (sf_convert_pixels (art, format, working, &large, job));
  SF_TRY (sf_plane_init (&small, sf_field_side (params, SF_AXIS_WIDTH, width),
                         sf_field_side (params, SF_AXIS_HEIGHT, height), large.pixel_size));

#pragma omp parallel for num_threads(sf_job_threads(job))
  for (int y = 0; y < small.height; y++)
    for (int x = 0; x < small.width; x++)
      average_box (&shrinking, x, y, sf_plane_pixel (&small, x, y));

  sf_plane_clear (art);

  return sf_convert_pixels (&small, working, format, art, job);
}
