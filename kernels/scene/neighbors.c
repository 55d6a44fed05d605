/* Each hole is judged by the ring of cells around it. Maps of cells are 16-bit coverage. */
#include "scene/neighbors.h"

#include "core/box.h"
#include "core/flood.h"
#include "core/memory.h"
#include "fill/fill.h"
#include "saliency/probability.h"

/* In cells of a detection: how far it blurs, the breadth of the ring around that, and how far from
 * a hole the thing that it lies on is material. All of this file's constants were chosen by eye. */
static const int BLUR = 1;
static const int RING = 2;
static const int SUPPORT_REACH = 10;

/* A hole that is no wider than this, with its blur, is a scratch on whatever lies on both sides. */
static const int NARROW = 6;

/* With this much of a thing in its ring, a hole lies on it, and is mended from it. */
static const double ON_FIGURE = 0.7;
static const double ON_OBJECT = 0.6;

/* An object is not copied from here up, and not continued from there up. */
static const float FAINTEST_OBJECT = 0.3f;
static const float SUREST_OBJECT = 0.45f;

/* Of the material, once the objects are gone from it. */
static const double LEAST_SHARE_LEFT = 0.1;

enum
{
  KIND_FIGURE,
  KIND_OBJECT,
  KIND_COUNT
};

static const SfDetection DETECTIONS[KIND_COUNT] = { SF_DETECTION_FIGURE, SF_DETECTION_OBJECT };

typedef struct
{
  const SfDetections *detections;
  SfPlane holes;
  SfPlane supports[KIND_COUNT]; /* where that kind stays material */
  SfPlane neighbors;            /* things that are more than the blur of what is removed */
} Survey;

static void
clear_survey (Survey *survey)
{
  sf_plane_clear (&survey->holes);
  sf_plane_clear (&survey->neighbors);
  for (int kind = 0; kind < KIND_COUNT; kind++)
    sf_plane_clear (&survey->supports[kind]);
}

#define AUTO_SURVEY __attribute__ ((cleanup (clear_survey))) Survey

static uint16_t *
cells_of (const SfPlane *map)
{
  return map->pixels;
}

static float
probability_of (const Survey *survey, int kind, size_t cell)
{
  return ((const float *) survey->detections->maps[DETECTIONS[kind]].pixels)[cell];
}

static bool
is_thing (const Survey *survey, size_t cell)
{
  return probability_of (survey, KIND_FIGURE, cell) > 0.5f
         || probability_of (survey, KIND_OBJECT, cell) > 0.5f;
}

static SfStatus
init_map (SfPlane *map, const SfDetections *detections)
{
  return sf_plane_init_zeroed (map, detections->maps->width, detections->maps->height,
                               sizeof (uint16_t));
}

static SfStatus
find_hole_cells (SfPlane *cells, const SfPlane *roles, SfBox window, SfBox picture,
                 const SfDetections *detections, const SfJob *job)
{
  SF_TRY (init_map (cells, detections));

  for (int64_t y = 0; y < roles->height; y++)
    {
      const uint8_t *role = sf_plane_row (roles, (int) y);
      uint16_t *row =
        sf_plane_row (cells, (int) ((window.top + y) * cells->height / picture.height));

      for (int64_t x = 0; x < roles->width; x++)
        if (role[x] == SF_FILL_HOLE)
          row[(window.left + x) * cells->width / picture.width] = UINT16_MAX;
    }

  return sf_fill_grow (cells, BLUR, job);
}

/* `data` is two maps: the cell moves from the first to the second. */
static bool
move_cell (void *data, size_t from, size_t to)
{
  const SfPlane *maps = data;
  const bool is_hole = cells_of (&maps[0])[to];

  (void) from;
  cells_of (&maps[1])[to] |= cells_of (&maps[0])[to];
  cells_of (&maps[0])[to] = 0;

  return is_hole;
}

static double
share_of_ring (const Survey *survey, const SfPlane *widened, int kind)
{
  int ring = 0;
  int covered = 0;

  for (size_t i = 0; i < sf_plane_area (widened); i++)
    if (cells_of (widened)[i] && !cells_of (&survey->holes)[i])
      {
        ring++;
        covered += probability_of (survey, kind, i) > 0.5f;
      }

  return (double) covered / sf_max (ring, 1);
}

/* Spoils `hole`. A figure is an object too. */
static SfStatus
add_supports (Survey *survey, SfPlane *hole, const SfJob *job)
{
  SF_TRY (sf_fill_grow (hole, RING, job));

  const SfBox bounds = sf_coverage_bounds (hole);
  const bool on_figure = share_of_ring (survey, hole, KIND_FIGURE) > ON_FIGURE;
  const bool on_object = on_figure || share_of_ring (survey, hole, KIND_OBJECT) > ON_OBJECT;

  if (!on_object)
    return SF_OK;

  SF_TRY (sf_fill_grow (hole, SUPPORT_REACH + sf_min (bounds.width, bounds.height) / 2, job));
  for (size_t i = 0; i < sf_plane_area (hole); i++)
    {
      cells_of (&survey->supports[KIND_OBJECT])[i] |= cells_of (hole)[i];
      cells_of (&survey->supports[KIND_FIGURE])[i] |= on_figure ? cells_of (hole)[i] : 0;
    }

  return SF_OK;
}

static SfStatus
find_supports (Survey *survey, const SfJob *job)
{
  const int area = (int) sf_plane_area (&survey->holes);
  SF_AUTO_FREE size_t *members = sf_alloc (area, sizeof *members);
  SF_AUTO_PLANE left = { 0 };
  SF_AUTO_PLANE hole = { 0 };

  if (!members)
    return SF_ERROR_MEMORY;

  SF_TRY (sf_plane_copy (&left, &survey->holes));
  SF_TRY (init_map (&hole, survey->detections));
  for (int kind = 0; kind < KIND_COUNT; kind++)
    SF_TRY (init_map (&survey->supports[kind], survey->detections));

  for (int i = 0; i < area; i++)
    if (cells_of (&left)[i])
      {
        SfFlood flood = { members, 0, move_cell, (SfPlane[]) { left, hole } };

        memset (hole.pixels, 0, sf_plane_bytes (&hole));
        sf_flood_offer (&flood, i, i);
        sf_flood_plane (&flood, &hole);
        SF_TRY (add_supports (survey, &hole, job));
      }

  return SF_OK;
}

/* The first cell in a direction that no hole reaches, or -1. Adds the cells on the way to `width`.
 */
static int
leave_hole (const SfPlane *holes, int cell, SfCoord step, int *width)
{
  SfCoord place = { cell % holes->width, cell / holes->width };

  for (; *width <= NARROW; ++*width)
    {
      place = sf_coord_add (place, step);
      if (place.x < 0 || place.y < 0 || place.x >= holes->width || place.y >= holes->height)
        return -1;
      if (!*(const uint16_t *) sf_plane_pixel (holes, place.x, place.y))
        return place.y * holes->width + place.x;
    }

  return -1;
}

/* Whether the hole is narrow at a cell. If a thing lies on both sides, the cell is `bridged`. */
static bool
is_narrow (const Survey *survey, int cell, uint16_t *bridged)
{
  static const SfCoord WAYS[] = { { 1, 0 }, { 0, 1 }, { 1, 1 }, { 1, -1 } };
  bool result = false;

  for (int i = 0; i < SF_COUNT_OF (WAYS); i++)
    {
      int width = 1;
      const int one = leave_hole (&survey->holes, cell, WAYS[i], &width);
      const int other =
        leave_hole (&survey->holes, cell, sf_coord (-WAYS[i].x, -WAYS[i].y), &width);

      result |= width <= NARROW;
      *bridged |= one >= 0 && other >= 0 && is_thing (survey, one) && is_thing (survey, other);
    }

  return result;
}

/* The tip of a wide hole is narrow too, but it is no scratch. */
static SfStatus
find_scratches (Survey *survey, const SfJob *job)
{
  const int area = (int) sf_plane_area (&survey->holes);
  SF_AUTO_PLANE wide = { 0 };
  SF_AUTO_PLANE bridged = { 0 };

  SF_TRY (init_map (&wide, survey->detections));
  SF_TRY (init_map (&bridged, survey->detections));
  for (int i = 0; i < area; i++)
    cells_of (&wide)[i] = cells_of (&survey->holes)[i]
                          && !is_narrow (survey, i, &cells_of (&bridged)[i]);

  SF_TRY (sf_fill_grow (&wide, NARROW, job));
  for (int i = 0; i < area; i++)
    cells_of (&bridged)[i] &= !cells_of (&wide)[i];

  SF_TRY (sf_fill_grow (&bridged, NARROW, job));
  for (int i = 0; i < KIND_COUNT * area; i++)
    cells_of (&survey->supports[i / area])[i % area] |= cells_of (&bridged)[i % area];

  return SF_OK;
}

static SfStatus
find_neighbors (Survey *survey, const SfJob *job)
{
  SF_TRY (init_map (&survey->neighbors, survey->detections));
  for (size_t i = 0; i < sf_plane_area (&survey->holes); i++)
    cells_of (&survey->neighbors)[i] = !cells_of (&survey->holes)[i] && is_thing (survey, i);

  return sf_fill_grow (&survey->neighbors, BLUR + RING, job);
}

static SfStatus
take_survey (Survey *survey, const SfPlane *roles, SfBox window, SfBox picture, const SfJob *job)
{
  SF_TRY (find_hole_cells (&survey->holes, roles, window, picture, survey->detections, job));
  SF_TRY (find_supports (survey, job));

  return find_scratches (survey, job);
}

/* `across` and `down` run from 0 to 1 over the picture. */
static SfFillRole
role_at (const Survey *survey, float across, float down)
{
  const SfPlane *holes = &survey->holes;
  const int cell = sf_min ((int) (down * (float) holes->height), holes->height - 1) * holes->width
                   + sf_min ((int) (across * (float) holes->width), holes->width - 1);
  float found[KIND_COUNT] = { 0 };

  for (int kind = 0; kind < KIND_COUNT; kind++)
    if (!cells_of (&survey->supports[kind])[cell])
      found[kind] = sf_probability_at (&survey->detections->maps[DETECTIONS[kind]], across, down);

  if (cells_of (&survey->neighbors)[cell]
      && sf_max_float (found[KIND_FIGURE], found[KIND_OBJECT]) > SUREST_OBJECT)
    return SF_FILL_OBJECT;

  return found[KIND_FIGURE] > SF_FAINTEST_FIGURE || found[KIND_OBJECT] > FAINTEST_OBJECT
           ? SF_FILL_CONTEXT
           : SF_FILL_MATERIAL;
}

SfStatus
sf_fill_spare_objects (SfPlane *roles, SfBox window, SfBox picture, const SfDetections *detections,
                       const SfJob *job)
{
  AUTO_SURVEY survey = { .detections = detections };
  SF_AUTO_PLANE spared = { 0 };
  size_t material = 0;
  size_t left = 0;

  SF_TRY (take_survey (&survey, roles, window, picture, job));
  SF_TRY (find_neighbors (&survey, job));
  SF_TRY (sf_plane_copy (&spared, roles));

#pragma omp parallel for num_threads(sf_job_threads(job)) reduction(+ : material, left)
  for (int y = 0; y < roles->height; y++)
    for (int x = 0; x < roles->width; x++)
      {
        uint8_t *role = sf_plane_pixel (&spared, x, y);

        if (*role != SF_FILL_MATERIAL)
          continue;

        *role = role_at (&survey, ((float) (window.left + x) + 0.5f) / (float) picture.width,
                         ((float) (window.top + y) + 0.5f) / (float) picture.height);
        material++;
        left += *role == SF_FILL_MATERIAL;
      }

  if ((double) left > LEAST_SHARE_LEFT * (double) material)
    memcpy (roles->pixels, spared.pixels, sf_plane_bytes (roles));

  return SF_OK;
}

SfStatus
sf_fill_erase_detections (SfDetections *detections, const SfPlane *roles, SfBox window,
                          SfBox picture, const SfJob *job)
{
  AUTO_SURVEY survey = { .detections = detections };

  SF_TRY (take_survey (&survey, roles, window, picture, job));

  for (SfDetection map = 0; map < SF_DETECTION_COUNT; map++)
    {
      const SfPlane *supports =
        &survey.supports[map == SF_DETECTION_OBJECT ? KIND_OBJECT : KIND_FIGURE];

      for (size_t i = 0; i < sf_plane_area (supports); i++)
        if (cells_of (&survey.holes)[i] && !cells_of (supports)[i])
          ((float *) detections->maps[map].pixels)[i] = 0;
    }

  return SF_OK;
}
