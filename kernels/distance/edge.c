#include "distance/edge-tiles.h"
#include "distance/operations.h"
#include "distance/steps.h"

SfFindEdge *const sf_edge_tiles_portable = find_by_tiles;

static void
find_by_pixels (SfWork *work, const SfSegmentArgs *args, uint16_t *words)
{
  const SfGrid *grid = &args->grid;
  const SfPackArgs pack = {
    .grid = { .width = grid->width, .height = sf_word_count (grid->height) },
    .pixels = args->segments,
    .pixel_rows = grid->height,
    .words = words,
  };
  SfSegmentArgs find = *args;
  SfCornerArgs sharpen = { *grid, grid->input, args->segments };

  sharpen.grid.input = find.segments =
    sf_work_alloc (work, sf_grid_area (grid), sizeof *find.segments);
  SF_RUN (work, sf_find_segment, &find);
  SF_RUN (work, sf_sharpen_corner, &sharpen);
  SF_RUN (work, sf_pack_segments, &pack);
  sf_work_release (work, find.segments);
}

void
sf_find_edge (SfWork *work, const SfSegmentArgs *args, uint16_t *words)
{
  if (sf_goes_by_pixels (work))
    find_by_pixels (work, args, words);
  else
    (*SF_FOR_CPU (work->job, sf_edge_tiles)) (work, args, words);
}
