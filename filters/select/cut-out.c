/* A picture's selected part, in its own precision. The engine works in 8 bits, so the change that
 * it makes to a colour is added to the true one. */
#include "filters/select/select.h"
#include "matte/matte.h"

enum
{
  RUN = 256 /* the most pixels that are converted at once */
};

typedef struct
{
  const SfPlane *coverage;
  const SfPlane *before; /* 8-bit RGBA */
  const SfPlane *after;
  const Babl *to_float;
  const Babl *from_float;
  SfPlane *pixels;
} Cut;

static void
unmix_run (const Cut *cut, int x, int y, int count)
{
  const uint16_t *coverage = sf_plane_pixel (cut->coverage, x, y);
  const uint8_t *before = sf_plane_pixel (cut->before, x, y);
  const uint8_t *after = sf_plane_pixel (cut->after, x, y);
  _Alignas (16) float samples[4 * RUN];

  babl_process (cut->to_float, sf_plane_pixel (cut->pixels, x, y), samples, count);
  for (int i = 0; i < count; i++)
    {
      for (int c = 4 * i; c < 4 * i + 3; c++)
        samples[c] += (float) (after[c] - before[c]) / 255;
      samples[4 * i + 3] *= (float) coverage[i] / UINT16_MAX;
    }
  babl_process (cut->from_float, samples, sf_plane_pixel (cut->pixels, x, y), count);
}

static bool
is_partial (uint16_t coverage)
{
  return coverage > 0 && coverage < UINT16_MAX;
}

/* Wholly selected pixels keep their bits, and nothing of the background stays in the others. */
static void
cut_row (const Cut *cut, int y)
{
  const uint16_t *coverage = sf_plane_row (cut->coverage, y);
  const int width = cut->coverage->width;

  for (int x = 0, end; x < width; x = end)
    {
      const bool is_mixed = is_partial (coverage[x]);

      for (end = x + 1; end < sf_min (width, x + RUN); end++)
        if (is_mixed ? !is_partial (coverage[end]) : coverage[end] != coverage[x])
          break;

      if (is_mixed)
        unmix_run (cut, x, y, end - x);
      else if (coverage[x] == 0)
        memset (sf_plane_pixel (cut->pixels, x, y), 0,
                (size_t) (end - x) * cut->pixels->pixel_size);
    }
}

SfStatus
sf_select_cut_out (const SfPixmap *picture, const SfPlane *coverage, const Babl *format,
                   SfPlane *pixels, SfJob *job)
{
  const Babl *floats = sf_format_in_space_of (picture->format, "R'G'B'A float");
  SF_AUTO_PLANE before = { 0 };
  SF_AUTO_PLANE after = { 0 };
  const Cut cut = {
    coverage, &before, &after, babl_fish (format, floats), babl_fish (floats, format), pixels
  };

  SF_TRY (sf_pixmap_to_rgba (picture, &before, job));
  SF_TRY (sf_plane_copy (&after, &before));
  SF_TRY (sf_matte_colors (&after, coverage, job));
  SF_TRY (sf_convert_pixels (&picture->pixels, picture->format, format, pixels, job));

#pragma omp parallel for num_threads(sf_job_threads(job))
  for (int y = 0; y < pixels->height; y++)
    cut_row (&cut, y);

  return SF_OK;
}
