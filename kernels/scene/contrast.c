#include "scene/contrast.h"

enum
{
  CELLS = SF_CONTRAST_CELLS
};

static void
average (const SfPlane *colors, int column, int row, uint8_t mean[4])
{
  const int left = column * colors->width / CELLS;
  const int top = row * colors->height / CELLS;
  const int right = sf_max ((column + 1) * colors->width / CELLS, left + 1);
  const int bottom = sf_max ((row + 1) * colors->height / CELLS, top + 1);

  for (int channel = 0; channel < 4; channel++)
    {
      int64_t sum = 0;

      for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++)
          sum += ((const uint8_t *) sf_plane_pixel (colors, x, y))[channel];

      mean[channel] = (uint8_t) (sum / (right - left) / (bottom - top));
    }
}

static uint8_t
step_between (const uint8_t a[4], const uint8_t b[4])
{
  int step = 0;

  for (int channel = 0; channel < 4; channel++)
    step = sf_max (step, sf_abs (a[channel] - b[channel]));

  return step;
}

void
sf_contrast_find (SfContrast *contrast, const SfPlane *colors)
{
  uint8_t means[CELLS][CELLS][4];

  for (int y = 0; y < CELLS; y++)
    for (int x = 0; x < CELLS; x++)
      average (colors, x, y, means[y][x]);

  for (int y = 0; y < CELLS; y++)
    for (int x = 0; x < CELLS; x++)
      {
        contrast->steps[SF_AXIS_WIDTH][y][x] =
          step_between (means[y][x], means[y][sf_min (x + 1, CELLS - 1)]);
        contrast->steps[SF_AXIS_HEIGHT][y][x] =
          step_between (means[y][x], means[sf_min (y + 1, CELLS - 1)][x]);
      }
}

static int
cell_at (double share)
{
  return sf_clamp ((int) (share * CELLS), 0, CELLS - 1);
}

int
sf_contrast_within (const SfContrast *contrast, SfAxis axis, const SfRect *rect)
{
  int largest = 0;

  for (int y = cell_at (rect->begin[1]); y <= cell_at (rect->end[1]); y++)
    for (int x = cell_at (rect->begin[0]); x <= cell_at (rect->end[0]); x++)
      largest = sf_max (largest, contrast->steps[axis][y][x]);

  return largest;
}
