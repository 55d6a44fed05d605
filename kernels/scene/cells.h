/* A picture as about ten thousand cells, each with what was measured and what was detected there.
 */
#pragma once

#include "saliency/detections.h"
#include "saliency/thumbnail.h"

enum
{
  SF_SCENE_MAX_SIDE = 128
};

typedef struct
{
  float found[SF_DETECTION_COUNT]; /* without the network, only the subject is guessed */
  float detail;                    /* from 0 to 1 */
  float structure; /* the same, for edges that agree in direction: what people have built */
  float slant;     /* the same, for those of them that are neither level nor upright */
  bool is_protected;
  bool is_background; /* by the user's hint */

  /* From attention.h. */
  float interest;  /* what draws the eye here; the cells sum to 1 */
  float attention; /* the same, spread out, and leaning to the middle of the picture */

  /* From regions.h. */
  float figure_area; /* of the figure that it belongs to, or 0 */
  bool is_head;
} SfSceneCell;

typedef struct
{
  SfSceneCell *cells; /* in rows */
  int size[2];
  bool is_detected; /* by the network, and not guessed from colours */
} SfCellGrid;

/* The detections may be empty. Clear the grid after a failure too. */
SfStatus sf_cell_grid_init (SfCellGrid *grid, const SfThumbnail *thumbnail,
                            const SfDetections *detections);
void sf_cell_grid_clear (SfCellGrid *grid);

#define SF_AUTO_CELL_GRID __attribute__ ((cleanup (sf_cell_grid_clear))) SfCellGrid

SF_INLINE int
sf_cell_count (const SfCellGrid *grid)
{
  return grid->size[0] * grid->size[1];
}

/* Beyond the grid, the nearest cell. */
SF_INLINE SfSceneCell *
sf_grid_cell (const SfCellGrid *grid, int x, int y)
{
  return &grid->cells[sf_clamp (y, 0, grid->size[1] - 1) * grid->size[0]
                      + sf_clamp (x, 0, grid->size[0] - 1)];
}

/* The column or the row of a cell, by its index. */
SF_INLINE int
sf_cell_line (const SfCellGrid *grid, int index, SfAxis axis)
{
  return axis == SF_AXIS_WIDTH ? index % grid->size[0] : index / grid->size[0];
}

/* Its middle, as a share of the side. */
SF_INLINE double
sf_cell_place (const SfCellGrid *grid, int index, SfAxis axis)
{
  return (sf_cell_line (grid, index, axis) + 0.5) / grid->size[axis];
}
