#include "scene/attention.h"

/* What each kind adds to a cell's interest. The backbone's own attention finds what no head was
 * taught, such as a bell tower or a ball. */
static const float DRAW[SF_DETECTION_COUNT] = {
  [SF_DETECTION_SUBJECT] = 1,        [SF_DETECTION_FIGURE] = 0.3f, [SF_DETECTION_FACE] = 2,
  [SF_DETECTION_ANIMAL_FACE] = 1.5f, [SF_DETECTION_TEXT] = 0.5f,   [SF_DETECTION_ATTENTION] = 1,
};
static const float DETAIL_DRAW = 0.5f; /* stands in for that attention, without the network */
static const float LEAST_DRAW = 0.01f;

static const double SPREAD = 0.08; /* the deviation of the blur, as a share of the longer side */

/* Photographers put what matters near the middle. That counts so much beside the peak of the rest,
 * with this deviation as a share of each side. */
static const double MIDDLE_DRAW = 0.5;
static const double MIDDLE_SPREAD = 0.3;

static double
gaussian (double distance, double deviation)
{
  return exp (-0.5 * distance * distance / (deviation * deviation));
}

static float
interest_of (const SfSceneCell *cell, bool is_detected)
{
  float sum = LEAST_DRAW + (is_detected || cell->is_background ? 0 : DETAIL_DRAW * cell->detail);

  for (SfDetection kind = 0; kind < SF_DETECTION_COUNT; kind++)
    sum += DRAW[kind] * cell->found[kind];

  return sum;
}

/* Each cell takes the mean of those in its line, weighted by their distance as a share of it. */
static void
spread_along (const SfCellGrid *grid, SfAxis axis, double deviation)
{
  const int count = grid->size[axis];
  const size_t step = axis == SF_AXIS_WIDTH ? 1 : grid->size[0];
  float weights[SF_SCENE_MAX_SIDE][SF_SCENE_MAX_SIDE];

  for (int to = 0; to < count; to++)
    {
      float total = 0;

      for (int from = 0; from < count; from++)
        total += weights[from][to] = (float) gaussian ((double) (from - to) / count, deviation);
      for (int from = 0; from < count; from++)
        weights[from][to] /= total;
    }

  for (int line = 0; line < grid->size[!axis]; line++)
    {
      SfSceneCell *cells = axis == SF_AXIS_WIDTH ? sf_grid_cell (grid, 0, line)
                                                 : sf_grid_cell (grid, line, 0);
      float sums[SF_SCENE_MAX_SIDE] = { 0 };

      for (int from = 0; from < count; from++)
        for (int to = 0; to < count; to++)
          sums[to] += weights[from][to] * cells[from * step].attention;
      for (int to = 0; to < count; to++)
        cells[to * step].attention = sums[to];
    }
}

void
sf_attention_find (const SfCellGrid *grid, double aspect)
{
  SfSceneCell *cells = grid->cells;
  const int count = sf_cell_count (grid);
  float interest = 0;
  float attention = 0;
  float peak = 0;

  for (int i = 0; i < count; i++)
    interest += cells[i].attention = cells[i].interest = interest_of (&cells[i], grid->is_detected);

  spread_along (grid, SF_AXIS_WIDTH, SPREAD / fmin (aspect, 1));
  spread_along (grid, SF_AXIS_HEIGHT, SPREAD * fmax (aspect, 1));
  for (int i = 0; i < count; i++)
    peak = sf_max_float (peak, cells[i].attention);

  for (int i = 0; i < count; i++)
    {
      const double distance = hypot (sf_cell_place (grid, i, SF_AXIS_WIDTH) - 0.5,
                                     sf_cell_place (grid, i, SF_AXIS_HEIGHT) - 0.5);

      cells[i].attention += peak * (float) (MIDDLE_DRAW * gaussian (distance, MIDDLE_SPREAD));
      attention += cells[i].attention;
    }

  for (int i = 0; i < count; i++)
    {
      cells[i].interest /= interest;
      cells[i].attention /= attention;
    }
}
