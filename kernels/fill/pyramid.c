#include "fill/operations.h"
#include "fill/solver.h"

enum
{
  ZEROED_ROW = 1024
};

static SfGrid
plane_grid (const SfFillLevel *level)
{
  return (SfGrid) { .width = level->width, .height = level->height };
}

static SfHoleTiles
import_tiles (SfWork *work, SfHoleTiles tiles)
{
  tiles.slots =
    (int *) sf_work_import (work, tiles.slots, sizeof (int) * tiles.across * tiles.down);
  tiles.corners = (SfCoord *) sf_work_import (work, tiles.corners, sizeof (SfCoord) * tiles.count);

  return tiles;
}

static uint32_t *
alloc_zeroed (SfWork *work, size_t count)
{
  const SfGrid grid = { .width = (int) (count < ZEROED_ROW ? count : ZEROED_ROW),
                        .height = (int) ((count + ZEROED_ROW - 1) / ZEROED_ROW) };
  const SfFillZeroArgs args = { grid,
                                sf_work_alloc (work, grid.height, grid.width * sizeof (uint32_t)) };

  SF_RUN (work, sf_fill_zero, &args);

  return args.words;
}

/* The colours of all levels share one buffer with the texture features, and the matches another. */
static void
place_levels (SfFillLevel *levels, const SfFillLayout *layout, SfWork *work)
{
  const size_t area = layout->levels[layout->level_count - 1].end;
  const size_t textured_area = area - layout->levels[0].end;
  size_t nodes = 0;

  for (int i = 0; i < layout->level_count; i++)
    nodes += (size_t) layout->levels[i].tiles.count * SF_TILE_NODES;

  const uint8_t *states = sf_work_import (work, layout->states, area);
  uint32_t *colors = alloc_zeroed (work, area + textured_area);
  SfMatch *matches = sf_work_alloc (work, nodes, sizeof *matches);

  for (int i = 0; i < layout->level_count && sf_work_status (work) == SF_OK; i++)
    {
      const SfLevelLayout *level = &layout->levels[i];

      levels[i] = (SfFillLevel) {
        .width = level->width,
        .height = level->height,
        .pitch = level->pitch,
        .is_thin = layout->is_thin,
        .states = states + level->start,
        .colors = colors + level->start,
        .textures = i > 0 ? colors + textured_area + level->start : NULL,
        .tiles = import_tiles (work, level->tiles),
        .matches = matches,
      };
      matches += sf_node_count (&levels[i]);
    }
}

void
sf_fill_pyramid_build (SfFillLevel *levels, const SfFillLayout *layout, const SfPlane *guide,
                       SfWork *work)
{
  place_levels (levels, layout, work);

  const SfBox window = layout->window;
  const size_t span = (size_t) (window.height - 1) * guide->width + window.width;
  const uint32_t *pixels =
    sf_work_import (work, sf_plane_pixel (guide, window.left, window.top), span * sizeof *pixels);
  const SfFillBaseArgs base = { plane_grid (levels), levels[0], pixels, guide->width };

  SF_RUN (work, sf_fill_base, &base);

  for (int i = 1; i < layout->level_count; i++)
    {
      const SfFillHalveArgs halve = { plane_grid (&levels[i]), levels[i], levels[i - 1] };

      SF_RUN (work, sf_fill_halve, &halve);
      if (i > 1)
        SF_RUN (work, sf_fill_halve_textures, &halve);
    }
}
