#include "saliency/probability.h"

#include "core/flood.h"
#include "core/memory.h"

float
sf_highest_value (const SfPlane *plane)
{
  float highest = -INFINITY;

  for (size_t i = 0; i < sf_plane_area (plane); i++)
    highest = sf_max_float (((const float *) plane->pixels)[i], highest);

  return highest;
}

typedef struct
{
  const float *values;
  float level;
  bool *is_kept;
} Hysteresis;

static bool
keep_if_above (void *data, size_t from, size_t cell)
{
  Hysteresis *hysteresis = data;
  const bool joins = !hysteresis->is_kept[cell] && hysteresis->values[cell] > hysteresis->level;

  (void) from;
  hysteresis->is_kept[cell] |= joins;

  return joins;
}

SfStatus
sf_drop_weak_regions (SfPlane *plane, float level, float sure)
{
  const int area = (int) sf_plane_area (plane);
  SF_AUTO_FREE bool *marks = sf_alloc (area, sizeof *marks);
  SF_AUTO_FREE size_t *queue = sf_alloc (area, sizeof *queue);
  float *values = plane->pixels;
  SfFlood flood = { queue, 0, keep_if_above, &(Hysteresis) { values, level, marks } };

  if (!marks || !queue)
    return SF_ERROR_MEMORY;

  for (int i = 0; i < area; i++)
    {
      marks[i] = values[i] > sf_max_float (sure, level);
      if (marks[i])
        queue[flood.count++] = i;
    }
  sf_flood_plane (&flood, plane);

  for (int i = 0; i < area; i++)
    values[i] = marks[i] ? values[i] : sf_min_float (values[i], 2 * level - values[i]);

  return SF_OK;
}

SfBox
sf_bounds_above (const SfPlane *plane, float level, SfBox view)
{
  const double cell_width = (double) view.width / plane->width;
  const double cell_height = (double) view.height / plane->height;
  int left = view.width;
  int top = view.height;
  int right = 0;
  int bottom = 0;

  for (int y = 0; y < plane->height; y++)
    for (int x = 0; x < plane->width; x++)
      if (*(const float *) sf_plane_pixel (plane, x, y) > level)
        {
          left = sf_min (left, (int) (x * cell_width));
          top = sf_min (top, (int) (y * cell_height));
          right = sf_clamp ((int) ceil ((x + 1) * cell_width), right, view.width);
          bottom = sf_clamp ((int) ceil ((y + 1) * cell_height), bottom, view.height);
        }

  return right > left ? (SfBox) { view.left + left, view.top + top, right - left, bottom - top }
                      : (SfBox) { 0 };
}

SfStatus
sf_probability_select (const SfPlane *plane, const SfPlane *picture, SfPlane *selection,
                       const SfJob *job)
{
  SF_TRY (sf_plane_init (selection, picture->width, picture->height, sizeof (uint16_t)));

#pragma omp parallel for num_threads(sf_job_threads(job))
  for (int y = 0; y < picture->height; y++)
    {
      const uint8_t (*pixels)[4] = sf_plane_row (picture, y);
      const float down = (y + 0.5f) / picture->height;
      uint16_t *row = sf_plane_row (selection, y);

      for (int x = 0; x < picture->width; x++)
        row[x] = pixels[x][3] && sf_probability_at (plane, (x + 0.5f) / picture->width, down) > 0.5f
                   ? UINT16_MAX
                   : 0;
    }

  return SF_OK;
}
