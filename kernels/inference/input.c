#include "inference/input.h"

#include "core/cpu.h"
#include "core/memory.h"

/* What shows through transparent pixels. The heads have seen subjects cut out on this gray. */
static const float BACKDROP = 128;

/* What a new pixel averages of the old ones: its own extent, but one old pixel at least. That makes
 * a reduction an area average, and an enlargement bilinear. */
typedef struct
{
  double begin;
  double end;
} Footprint;

static Footprint
footprint_of (int index, int new_count, int old_count)
{
  const double scale = (double) old_count / new_count;
  const double center = (index + 0.5) * scale;
  const double radius = fmax (scale, 1) / 2;

  return (Footprint) { fmax (center - radius, 0), fmin (center + radius, old_count) };
}

SF_INLINE float
share_of (Footprint footprint, int old_index)
{
  const double begin = old_index > footprint.begin ? old_index : footprint.begin;
  const double end = old_index + 1 < footprint.end ? old_index + 1 : footprint.end;

  return (float) ((end - begin) / (footprint.end - footprint.begin));
}

/* Makes a row of premultiplied colours, and opacities from 0 to 1. */
static void
average_rows (const SfPlane *picture, Footprint rows, float (*restrict sums)[4])
{
  memset (sums, 0, picture->width * sizeof *sums);

  for (int y = (int) rows.begin; y < rows.end; y++)
    {
      const uint8_t (*restrict pixels)[4] = sf_plane_row (picture, y);
      const float share = share_of (rows, y) / 255;

      for (int x = 0; x < picture->width; x++)
        {
          const float weight = share * pixels[x][3];

          sums[x][0] += weight * pixels[x][0];
          sums[x][1] += weight * pixels[x][1];
          sums[x][2] += weight * pixels[x][2];
          sums[x][3] += weight;
        }
    }
}

static void
average_columns (float (*sums)[4], Footprint columns, float color[3], float *opacity)
{
  float mean[4] = { 0 };

  for (int x = (int) columns.begin; x < columns.end; x++)
    for (int channel = 0; channel < 4; channel++)
      mean[channel] += share_of (columns, x) * sums[x][channel];

  for (int channel = 0; channel < 3; channel++)
    color[channel] = mean[channel] + (1 - mean[3]) * BACKDROP;
  *opacity = mean[3];
}

SfStatus
sf_scale_for_model (const SfPlane *picture, SfPlane *input, SfPlane *opacities, const SfJob *job)
{
  const int threads = sf_job_threads (job);
  SF_AUTO_FREE float (*rows)[4] = sf_alloc ((size_t) threads * picture->width, sizeof *rows);

  if (!rows)
    return SF_ERROR_MEMORY;

#pragma omp parallel for num_threads(threads)
  for (int y = 0; y < input->height; y++)
    {
      float (*sums)[4] = rows + (size_t) sf_cpu_thread_index () * picture->width;

      average_rows (picture, footprint_of (y, input->height, picture->height), sums);
      for (int x = 0; x < input->width; x++)
        average_columns (sums, footprint_of (x, input->width, picture->width),
                         sf_plane_pixel (input, x, y), sf_plane_pixel (opacities, x, y));
    }

  return SF_OK;
}
