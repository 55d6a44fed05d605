/* Reduces the thumbnail to cells, turns those into densities, and sums them up in a table from
 * which any rectangle's integral takes four look-ups.
 *
 * Franklin C. Crow, "Summed-Area Tables for Texture Mapping", 1984.
 */
#include "scene/scene.h"

#include "core/memory.h"
#include "scene/straightness.h"

enum
{
  CELL_COUNT = 10000
};

/* The numbers here were chosen on 66 photographs of COCO, by their scores and by eye. */
static const float HALF_DETAIL = 6; /* the slope, in levels for each cell of the thumbnail */
static const double SKY_STIFFNESS = 0.2;
static const double DETAIL_STIFFNESS = 0.7;
static const double STRUCTURE_STIFFNESS = 3;
static const double SLANT_BENDING = 0.1;
static const double LINE_BENDING = 0.4;
static const double DOUBTFUL = 0.2; /* the probabilities between which a figure comes to count */
static const double CERTAIN = 0.5;
static const float FIGURE_IN_SUBJECT = 3; /* times as likely */
static const double LARGE_FIGURE = 0.15;  /* of the picture */
static const double SMALL_FIGURE_DENSITY = 3;
static const double LEAST_FIGURE_DENSITY = 0.8;
static const double FACE_DENSITY = 3;
static const double DOUBTFUL_SUBJECT = 0.3; /* as for a figure */
static const double CERTAIN_SUBJECT = 0.7;
static const double PLAIN_INTEREST = 0.3;    /* detail and the subject each add up to 1 */
static const double BACKGROUND_SHARE = 0.25; /* of detail and interest, under the user's hint */

static void
add_sample (SfSceneCell *cell, const SfThumbnail *thumbnail, size_t index, float share)
{
  const SfPlane *subject = thumbnail->subject.pixels ? &thumbnail->subject : &thumbnail->saliency;
  const float xx = sf_thumbnail_value (&thumbnail->xx, index);
  const float xy = sf_thumbnail_value (&thumbnail->xy, index);
  const float yy = sf_thumbnail_value (&thumbnail->yy, index);
  const float slope = sqrtf (xx + yy);
  const float detail = share * slope / (slope + HALF_DETAIL);
  const float squared_strength = sf_square (xx + yy + 1);

  cell->probability[SF_THING_FIGURE] += share
                                        * sf_thumbnail_probability (&thumbnail->figure, index);
  cell->probability[SF_THING_FACE] += share * sf_thumbnail_probability (&thumbnail->face, index);
  cell->probability[SF_THING_SUBJECT] += share * sf_thumbnail_probability (subject, index);
  cell->detail += detail;
  cell->structure += detail * (sf_square (xx - yy) + 4 * xy * xy) / squared_strength;
  cell->slant += detail * sf_square (4 * xy * xy / squared_strength);
  cell->is_protected |= sf_thumbnail_marks (thumbnail, index) & SF_MARK_PROTECT;
  cell->is_background |= sf_thumbnail_marks (thumbnail, index) & SF_HINT_BACKGROUND;
}

static SfSceneCell
reduce (const SfScene *scene, const SfThumbnail *thumbnail, int x, int y)
{
  const int left = sf_cell_start (x, scene->size[0], thumbnail->width);
  const int right = sf_divide_up ((x + 1) * thumbnail->width, scene->size[0]);
  const int top = sf_cell_start (y, scene->size[1], thumbnail->height);
  const int bottom = sf_divide_up ((y + 1) * thumbnail->height, scene->size[1]);
  const float share = 1 / (float) ((right - left) * (bottom - top));
  SfSceneCell cell = { 0 };

  for (int row = top; row < bottom; row++)
    for (int column = left; column < right; column++)
      add_sample (&cell, thumbnail, (size_t) row * thumbnail->width + column, share);

  /* A faint sign of a figure is enough within the subject: a tie, or a bicycle's spokes. */
  float *figure = &cell.probability[SF_THING_FIGURE];

  *figure = sf_max_float (*figure, sf_min_float (FIGURE_IN_SUBJECT * *figure,
                                                 cell.probability[SF_THING_SUBJECT]));

  return cell;
}

/* A small figure shows a change of shape as much as a large one, so its cells count for more. */
static SfSums
densities_of (const SfSceneCell *cell)
{
  const double figure = sf_ramp (cell->probability[SF_THING_FIGURE], DOUBTFUL, CERTAIN);
  const double face = sf_ramp (cell->probability[SF_THING_FACE], DOUBTFUL, CERTAIN);
  const double subject =
    sf_ramp (cell->probability[SF_THING_SUBJECT], DOUBTFUL_SUBJECT, CERTAIN_SUBJECT);
  const double smallness = cell->figure_area > 0 ? sqrt (LARGE_FIGURE / cell->figure_area) : 1;
  const double matters = cell->is_background ? BACKGROUND_SHARE : 1;

  return (SfSums) { {
    [SF_FIELD_STIFFNESS] =
      SKY_STIFFNESS
      + matters * (DETAIL_STIFFNESS * cell->detail + STRUCTURE_STIFFNESS * cell->structure),
    [SF_FIELD_SUBJECT] = subject,
    [SF_FIELD_FIGURE] = fmax (figure, cell->is_head)
                          * sf_clamp_double (smallness, LEAST_FIGURE_DENSITY, SMALL_FIGURE_DENSITY)
                        + FACE_DENSITY * face,
    [SF_FIELD_PROTECTED] = cell->is_protected,
    [SF_FIELD_INTEREST] = matters
                          * (PLAIN_INTEREST + cell->detail + cell->probability[SF_THING_SUBJECT]),
  } };
}

static void
sum_up (SfScene *scene, const SfSceneCell *cells)
{
  const int cell_count = scene->size[0] * scene->size[1];
  double interest = 0;

  for (int i = 0; i < cell_count; i++)
    interest += densities_of (&cells[i]).of[SF_FIELD_INTEREST];

  for (int y = 0; y < scene->size[1]; y++)
    {
      SfSums row = { 0 };

      for (int x = 0; x < scene->size[0]; x++)
        {
          const SfSums own = densities_of (&cells[y * scene->size[0] + x]);

          for (SfField field = 0; field < SF_FIELD_COUNT; field++)
            {
              row.of[field] += own.of[field] / (field == SF_FIELD_INTEREST ? interest : cell_count);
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
sf_scene_new (SfScene **result, const SfThumbnail *thumbnail)
{
  const double cell_size =
    fmax (sqrt ((double) sf_plane_area (&thumbnail->colors) / CELL_COUNT), 1);
  const int width = sf_clamp ((int) (thumbnail->width / cell_size), 1, SF_SCENE_MAX_SIDE);
  const int height = sf_clamp ((int) (thumbnail->height / cell_size), 1, SF_SCENE_MAX_SIDE);
  SF_AUTO_FREE SfScene *scene = sf_alloc_zeroed (1, sizeof *scene);
  SF_AUTO_FREE SfSceneCell *cells = sf_alloc ((size_t) width * height, sizeof *cells);

  *result = NULL;
  if (!scene || !cells)
    return SF_ERROR_MEMORY;

  scene->size[0] = width;
  scene->size[1] = height;
  scene->is_detected = thumbnail->figure.pixels;

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      cells[y * width + x] = reduce (scene, thumbnail, x, y);

  SF_TRY (sf_things_find (scene->things, &scene->thing_count,
                          &(SfCellGrid) { cells, { width, height }, scene->is_detected }));
  sum_up (scene, cells);
  find_bending (scene, cells, thumbnail, SF_AXIS_WIDTH);
  find_bending (scene, cells, thumbnail, SF_AXIS_HEIGHT);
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
