/* Turns the cells into densities, and sums those up in a table from which any rectangle's integral
 * takes four look-ups.
 *
 * Franklin C. Crow, "Summed-Area Tables for Texture Mapping", 1984.
 */
#include "scene/scene.h"

#include "core/memory.h"
#include "scene/attention.h"
#include "scene/straightness.h"

/* The numbers here were chosen on the training photographs, by their scores and by eye. */
static const double SKY_STIFFNESS = 0.2;
static const double DETAIL_STIFFNESS = 0.7;
static const double STRUCTURE_STIFFNESS = 3;
static const double SLANT_BENDING = 0.1;
static const double LINE_BENDING = 0.4;
static const double LARGE_FIGURE = 0.15; /* of the picture */
static const double SMALL_FIGURE_DENSITY = 3;
static const double LEAST_FIGURE_DENSITY = 0.8;
static const double FACE_DENSITY = 3;
static const double BACKGROUND_SHARE = 0.25; /* of the detail, under the user's hint */

/* Each pair is where something starts to count, and where it counts in full. */
static const double FIGURE[2] = { 0.2, 0.5 }; /* in probabilities */
static const double SUBJECT[2] = { 0.3, 0.7 };
static const double GROUND[2] = { 0.4, 0.8 };
static const double SHARP[2] = { 0.2, 0.4 };  /* in detail: below it lie blur and bare walls */
static const double OUTLINED[2] = { 20, 40 }; /* in steps of contrast */

static double
within (const double range[2], double value)
{
  return sf_ramp (value, range[0], range[1]);
}

/* A shadow on the grass, a rock or the sun is ground too, but has an outline that could turn oval.
 * A horizon, with its contrast along one axis only, has none. */
static double
rigidity_of (const SfScene *scene, const SfCellGrid *grid, int index)
{
  const SfSceneCell *cell = &grid->cells[index];
  const float *found = cell->found;
  const double x = sf_cell_place (grid, index, SF_AXIS_WIDTH);
  const double y = sf_cell_place (grid, index, SF_AXIS_HEIGHT);
  const SfRect near = { { x - 1.0 / SF_CONTRAST_CELLS, y - 1.0 / SF_CONTRAST_CELLS }, { x, y } };
  const int outline = sf_min (sf_contrast_within (&scene->contrast, SF_AXIS_WIDTH, &near),
                              sf_contrast_within (&scene->contrast, SF_AXIS_HEIGHT, &near));
  const double thing = fmaxf (fmaxf (found[SF_DETECTION_FIGURE], found[SF_DETECTION_OBJECT]),
                              fmaxf (found[SF_DETECTION_SUBJECT], found[SF_DETECTION_TEXT]));
  const double shape =
    fmax (1 - within (GROUND, found[SF_DETECTION_GROUND]), within (OUTLINED, outline));

  return cell->is_background ? 0
                             : fmax (within (FIGURE, thing), within (SHARP, cell->detail) * shape);
}

/* A small figure shows a change of shape as much as a large one, so its cells count for more. */
static SfSums
densities_of (const SfScene *scene, const SfCellGrid *grid, int index)
{
  const SfSceneCell *cell = &grid->cells[index];
  const float *found = cell->found;
  const double smallness = cell->figure_area > 0 ? sqrt (LARGE_FIGURE / cell->figure_area) : 1;
  const double face_or_text = fmaxf (found[SF_DETECTION_FACE], found[SF_DETECTION_TEXT]);
  const double matters = cell->is_background ? BACKGROUND_SHARE : 1;

  return (SfSums) { {
    [SF_FIELD_STIFFNESS] =
      SKY_STIFFNESS
      + matters * (DETAIL_STIFFNESS * cell->detail + STRUCTURE_STIFFNESS * cell->structure),
    [SF_FIELD_RIGID] = rigidity_of (scene, grid, index),
    [SF_FIELD_SUBJECT] = within (SUBJECT, found[SF_DETECTION_SUBJECT]),
    [SF_FIELD_OBJECT] =
      fmax (FACE_DENSITY * within (SUBJECT, face_or_text),
            cell->figure_area > 0 ? 0 : within (SUBJECT, found[SF_DETECTION_OBJECT])),
    [SF_FIELD_FIGURE] = fmax (within (FIGURE, found[SF_DETECTION_FIGURE]), cell->is_head)
                          * sf_clamp_double (smallness, LEAST_FIGURE_DENSITY, SMALL_FIGURE_DENSITY)
                        + FACE_DENSITY * within (FIGURE, face_or_text),
    [SF_FIELD_PROTECTED] = cell->is_protected,
    [SF_FIELD_ATTENTION] = (double) cell->attention * sf_cell_count (grid),
  } };
}

static void
sum_up (SfScene *scene, const SfCellGrid *grid)
{
  for (int y = 0; y < scene->size[1]; y++)
    {
      SfSums row = { 0 };

      for (int x = 0; x < scene->size[0]; x++)
        {
          const SfSums own = densities_of (scene, grid, y * scene->size[0] + x);

          for (SfField field = 0; field < SF_FIELD_COUNT; field++)
            {
              row.of[field] += own.of[field] / sf_cell_count (grid);
              scene->table[y + 1][x + 1].of[field] = scene->table[y][x + 1].of[field]
                                                     + row.of[field];
            }
        }
    }
}

/* Long lines, and any slanted edges. */
static void
find_bending (SfScene *scene, const SfSceneCell *cells, const SfThumbnail *thumbnail, SfAxis axis)
{
  const int count = sf_plane_side (&thumbnail->colors, axis);
  double *bending = scene->bending[axis];
  double weights[SF_THUMBNAIL_MAX_SIDE];

  sf_straightness_find (weights, thumbnail, axis);
  for (int i = 0; i < count; i++)
    bending[i * scene->size[axis] / count] =
      fmax (bending[i * scene->size[axis] / count], LINE_BENDING * weights[i] / (count * count));

  for (int y = 0; y < scene->size[1]; y++)
    for (int x = 0; x < scene->size[0]; x++)
      bending[axis == SF_AXIS_WIDTH ? x : y] += SLANT_BENDING * cells[y * scene->size[0] + x].slant
                                                / scene->size[!axis];
}

/* From the thumbnail, which is finer. Its cells start up to a pixel before their share, which
 * those who use the bounds allow for. */
static void
find_protection (SfScene *scene, const SfThumbnail *thumbnail)
{
  const int size[2] = { thumbnail->width, thumbnail->height };
  SfRect *bounds = &scene->protected_bounds;

  *bounds = (SfRect) { { 1, 1 }, { 0, 0 } };

  for (int index = 0; index < size[0] * size[1]; index++)
    for (int axis = 0; axis < 2 && sf_thumbnail_marks (thumbnail, index) & SF_MARK_PROTECT; axis++)
      {
        const int line = axis == SF_AXIS_WIDTH ? index % size[0] : index / size[0];

        bounds->begin[axis] = fmin (bounds->begin[axis], (double) line / size[axis]);
        bounds->end[axis] = fmax (bounds->end[axis], (line + 1.0) / size[axis]);
        scene->has_protection = true;
      }
}

SfStatus
sf_scene_new (SfScene **result, const SfThumbnail *thumbnail, const SfDetections *detections)
{
  SF_AUTO_FREE SfScene *scene = sf_alloc_zeroed (1, sizeof *scene);
  SF_AUTO_CELL_GRID grid = { 0 };

  *result = NULL;
  SF_TRY (scene ? sf_cell_grid_init (&grid, thumbnail, detections) : SF_ERROR_MEMORY);
  memcpy (scene->size, grid.size, sizeof grid.size);
  scene->is_detected = grid.is_detected;

  sf_attention_find (&grid, (double) thumbnail->width / thumbnail->height);
  SF_TRY (sf_regions_find (&scene->regions, &grid));
  sf_contrast_find (&scene->contrast, &thumbnail->colors);
  sum_up (scene, &grid);
  scene->lead = sf_lead_find (&scene->regions, &grid);
  find_bending (scene, grid.cells, thumbnail, SF_AXIS_WIDTH);
  find_bending (scene, grid.cells, thumbnail, SF_AXIS_HEIGHT);
  find_protection (scene, thumbnail);
  SF_SWAP (*result, scene);

  return SF_OK;
}

SF_INLINE double
sum_to (const SfScene *scene, SfField field, double x, double y)
{
  const int column = sf_clamp ((int) (x * scene->size[0]), 0, scene->size[0] - 1);
  const int row = sf_clamp ((int) (y * scene->size[1]), 0, scene->size[1] - 1);
  const double across = x * scene->size[0] - column;
  const double down = y * scene->size[1] - row;
  const SfSums *above = &scene->table[row][column];
  const SfSums *below = &scene->table[row + 1][column];

  return (1 - down) * ((1 - across) * above[0].of[field] + across * above[1].of[field])
         + down * ((1 - across) * below[0].of[field] + across * below[1].of[field]);
}

SfSums
sf_scene_sums_to (const SfScene *scene, double x, double y)
{
  SfSums sums;

  for (SfField field = 0; field < SF_FIELD_COUNT; field++)
    sums.of[field] = sum_to (scene, field, x, y);

  return sums;
}

double
sf_scene_integrate (const SfScene *scene, SfField field, const SfRect *rect)
{
  return sum_to (scene, field, rect->end[0], rect->end[1])
         - sum_to (scene, field, rect->begin[0], rect->end[1])
         - sum_to (scene, field, rect->end[0], rect->begin[1])
         + sum_to (scene, field, rect->begin[0], rect->begin[1]);
}
