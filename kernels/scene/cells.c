#include "scene/cells.h"

#include "core/memory.h"
#include "saliency/probability.h"

enum
{
  CELL_COUNT = 10000
};

static const float HALF_DETAIL = 6;       /* the slope, in levels for each cell of the thumbnail */
static const float FIGURE_IN_SUBJECT = 3; /* times as likely */

static void
add_sample (SfSceneCell *cell, const SfThumbnail *thumbnail, size_t index, float share)
{
  const float xx = sf_thumbnail_value (&thumbnail->xx, index);
  const float xy = sf_thumbnail_value (&thumbnail->xy, index);
  const float yy = sf_thumbnail_value (&thumbnail->yy, index);
  const float slope = sqrtf (xx + yy);
  const float detail = share * slope / (slope + HALF_DETAIL);
  const float squared_strength = sf_square (xx + yy + 1);

  cell->found[SF_DETECTION_SUBJECT] += share
                                       * sf_thumbnail_probability (&thumbnail->saliency, index);
  cell->detail += detail;
  cell->structure += detail * (sf_square (xx - yy) + 4 * xy * xy) / squared_strength;
  cell->slant += detail * sf_square (4 * xy * xy / squared_strength);
  cell->is_protected |= sf_thumbnail_marks (thumbnail, index) & SF_MARK_PROTECT;
  cell->is_background |= sf_thumbnail_marks (thumbnail, index) & SF_HINT_BACKGROUND;
}

static SfSceneCell
reduce (const SfCellGrid *grid, const SfThumbnail *thumbnail, int x, int y)
{
  const int left = sf_cell_start (x, grid->size[0], thumbnail->width);
  const int right = sf_divide_up ((x + 1) * thumbnail->width, grid->size[0]);
  const int top = sf_cell_start (y, grid->size[1], thumbnail->height);
  const int bottom = sf_divide_up ((y + 1) * thumbnail->height, grid->size[1]);
  const float share = 1 / (float) ((right - left) * (bottom - top));
  SfSceneCell cell = { 0 };

  for (int row = top; row < bottom; row++)
    for (int column = left; column < right; column++)
      add_sample (&cell, thumbnail, (size_t) row * thumbnail->width + column, share);

  return cell;
}

/* What the user calls background is ground, and nothing else. */
static void
take_detections (SfSceneCell *cell, const SfDetections *detections, float across, float down)
{
  float *found = cell->found;

  for (SfDetection kind = 0; kind < SF_DETECTION_COUNT; kind++)
    found[kind] = cell->is_background ? kind == SF_DETECTION_GROUND
                                      : sf_probability_at (&detections->maps[kind], across, down);

  /* A faint sign of a figure is enough within the subject: a tie, or a bicycle's spokes. */
  found[SF_DETECTION_FIGURE] = sf_max_float (
    found[SF_DETECTION_FIGURE],
    sf_min_float (FIGURE_IN_SUBJECT * found[SF_DETECTION_FIGURE], found[SF_DETECTION_SUBJECT]));
}

SfStatus
sf_cell_grid_init (SfCellGrid *grid, const SfThumbnail *thumbnail, const SfDetections *detections)
{
  const double cell_size =
    fmax (sqrt ((double) sf_plane_area (&thumbnail->colors) / CELL_COUNT), 1);

  *grid = (SfCellGrid) {
    .size = { sf_clamp ((int) (thumbnail->width / cell_size), 1, SF_SCENE_MAX_SIDE),
              sf_clamp ((int) (thumbnail->height / cell_size), 1, SF_SCENE_MAX_SIDE) },
    .is_detected = !sf_detections_are_empty (detections),
  };
  grid->cells = sf_alloc (sf_cell_count (grid), sizeof *grid->cells);
  if (!grid->cells)
    return SF_ERROR_MEMORY;

  for (int i = 0; i < sf_cell_count (grid); i++)
    {
      grid->cells[i] = reduce (grid, thumbnail, sf_cell_line (grid, i, SF_AXIS_WIDTH),
                               sf_cell_line (grid, i, SF_AXIS_HEIGHT));
      if (grid->is_detected)
        take_detections (&grid->cells[i], detections,
                         (float) sf_cell_place (grid, i, SF_AXIS_WIDTH),
                         (float) sf_cell_place (grid, i, SF_AXIS_HEIGHT));
    }

  return SF_OK;
}

void
sf_cell_grid_clear (SfCellGrid *grid)
{
  sf_free (grid->cells);
  *grid = (SfCellGrid) { 0 };
}
