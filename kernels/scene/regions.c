#include "scene/regions.h"

#include "core/flood.h"
#include "core/memory.h"

/* The numbers here were chosen on the training photographs, by eye. A region is made of cells that
 * are likely of its kind, and one of them must be sure. */
static const struct
{
  float likely;
  float sure;
  int reach[2]; /* in cells, by SfAxis: over the space between words and between lines */
} KINDS[] = {
  [SF_REGION_FACE] = { 0.4f, 0.55f, { 1, 1 } },
  [SF_REGION_ANIMAL_FACE] = { 0.4f, 0.6f, { 1, 1 } },
  [SF_REGION_TEXT] = { 0.3f, 0.8f, { 6, 3 } },
  [SF_REGION_FIGURE] = { 0.33f, 0.5f, { 1, 1 } },
  [SF_REGION_OBJECT] = { 0.45f, 0.6f, { 1, 1 } },
};

/* A figure or an object that is less likely to be the subject only stands by. */
static const float LIKELY_SUBJECT = 0.2f;

/* A neck is narrower than this share of both parts, and each of those has this share of the area.
 */
static const double NECK = 0.6;
static const double SMALLEST_PART = 0.2;

/* Text is a credit if it has less than the first area, or less than the second in a corner. */
static const double CREDIT[2] = { 0.012, 0.035 };
static const double CORNER = 0.05;

static const double TEXT_MARGIN = 0.015; /* within its bounds: text at the frame looks cut */
static const double ANIMAL_RANK = 0.15;

/* A main face is this likely to be the subject. If none is, it has this area. */
static const double MAIN_SUBJECT = 0.35;
static const double MAIN_AREA = 0.01;

/* A face is prominent as its size goes from one of these shares of the largest to the other. */
static const double BEHIND = 0.05;
static const double BESIDE = 0.3;

/* How far a head reaches beyond its face, in shares of the face's sides. */
static const double HEAD_BESIDE = 0.2;
static const double HEAD_ABOVE = 0.35;
static const double HEAD_BELOW = 0.3;

typedef struct
{
  const SfCellGrid *grid;
  SfRegionKind kind;
  bool *seen;
  size_t *members; /* of the region at hand */
  int member_count;
  bool stands_by;
} Search;

static float
probability_of (const SfSceneCell *cell, SfRegionKind kind)
{
  static const SfDetection detections[] = { SF_DETECTION_FACE, SF_DETECTION_ANIMAL_FACE,
                                            SF_DETECTION_TEXT, SF_DETECTION_FIGURE };

  if (kind != SF_REGION_OBJECT)
    return cell->found[detections[kind]];

  return cell->figure_area > 0
           ? 0
           : sf_max_float (cell->found[SF_DETECTION_SUBJECT], cell->found[SF_DETECTION_OBJECT]);
}

/* The subject's outline is tighter than a figure's, so the cells beside it count as part of it. */
static bool
stands_by (const Search *search, int index)
{
  const int x = sf_cell_line (search->grid, index, SF_AXIS_WIDTH);
  const int y = sf_cell_line (search->grid, index, SF_AXIS_HEIGHT);
  bool is_apart = search->kind >= SF_REGION_FIGURE;

  for (int i = 0; i < 9 && is_apart; i++)
    is_apart = sf_grid_cell (search->grid, x + 2 * (i % 3 - 1), y + 2 * (i / 3 - 1))
                 ->found[SF_DETECTION_SUBJECT]
               < LIKELY_SUBJECT;

  return is_apart;
}

static bool
admit (void *data, size_t from, size_t index)
{
  Search *search = data;

  (void) from;
  if (search->seen[index]
      || probability_of (&search->grid->cells[index], search->kind) < KINDS[search->kind].likely
      || stands_by (search, (int) index) != search->stands_by)
    return false;

  search->seen[index] = true;

  return true;
}

static void
offer_within_reach (SfFlood *flood, const void *data, size_t index)
{
  const Search *search = data;
  const SfCellGrid *grid = search->grid;
  const int *reach = KINDS[search->kind].reach;
  const int x = sf_cell_line (grid, (int) index, SF_AXIS_WIDTH);
  const int y = sf_cell_line (grid, (int) index, SF_AXIS_HEIGHT);

  for (int step = -reach[0]; step <= reach[0]; step++)
    sf_flood_offer (flood, index, sf_grid_cell (grid, x + step, y) - grid->cells);
  for (int step = -reach[1]; step <= reach[1]; step++)
    sf_flood_offer (flood, index, sf_grid_cell (grid, x, y + step) - grid->cells);
}

/* Returns whether a region is there. */
static bool
flood (Search *search, int first)
{
  SfFlood found = { search->members, 0, admit, search };
  float peak = 0;

  search->stands_by = stands_by (search, first);
  sf_flood_offer (&found, first, first);
  sf_flood (&found, search, offer_within_reach, INT_MAX);
  search->member_count = (int) found.count;

  for (size_t i = 0; i < found.count; i++)
    peak =
      sf_max_float (peak, probability_of (&search->grid->cells[found.members[i]], search->kind));

  return peak >= KINDS[search->kind].sure;
}

static void
measure_along (const Search *search, SfAxis axis, SfRegion *region)
{
  const int size = search->grid->size[axis];
  int counts[SF_SCENE_MAX_SIDE] = { 0 };
  int passed = 0;

  region->size[axis] = size;
  for (int i = 0; i < search->member_count; i++)
    counts[sf_cell_line (search->grid, (int) search->members[i], axis)]++;

  for (int line = 0; line < size; line++)
    {
      if (passed == 0)
        region->bounds.begin[axis] = (double) line / size;
      if (counts[line] > 0)
        region->bounds.end[axis] = (line + 1.0) / size;

      passed += counts[line];
      region->center[axis] += (line + 0.5) / size * counts[line] / search->member_count;
      region->before[axis][line + 1] = (float) passed / (float) search->member_count;
    }
}

static SfRegion
measure (const Search *search)
{
  const double count = search->member_count;
  SfRegion region = { search->kind, .area = count / sf_cell_count (search->grid) };

  for (int i = 0; i < search->member_count; i++)
    {
      SfSceneCell *cell = &search->grid->cells[search->members[i]];

      region.interest += cell->interest;
      region.attention += cell->attention / count;
      region.subject += cell->found[SF_DETECTION_SUBJECT] / count;
      if (search->kind == SF_REGION_FIGURE)
        cell->figure_area = (float) region.area;
    }

  for (SfAxis axis = SF_AXIS_WIDTH; axis <= SF_AXIS_HEIGHT; axis++)
    {
      const double margin = search->kind == SF_REGION_TEXT ? TEXT_MARGIN : 0;

      measure_along (search, axis, &region);
      region.bounds.begin[axis] = fmax (region.bounds.begin[axis] - margin, 0);
      region.bounds.end[axis] = fmin (region.bounds.end[axis] + margin, 1);
    }

  return region;
}

/* Those of its kind start at `first`. When there are too many, the least interesting makes way. */
static void
keep (SfRegions *regions, int first, SfRegion region)
{
  SfRegion *least = &regions->items[first];

  if (regions->count - first < SF_MAX_REGIONS_OF_KIND)
    {
      regions->items[regions->count++] = region;
      return;
    }

  for (int i = first; i < regions->count; i++)
    least = regions->items[i].interest < least->interest ? &regions->items[i] : least;

  if (region.interest > least->interest)
    *least = region;
}

/* The line of cells at which a region is narrowest for what lies on both sides of it; 0 if it has
 * no such neck along this axis. */
static int
find_neck (const SfRegion *region, SfAxis axis)
{
  const float *before = region->before[axis];
  double narrowest = NECK;
  int neck = 0;

  for (int line = 1; line < region->size[axis]; line++)
    {
      float widest[2] = { 0, 0 };

      for (int other = 0; other < region->size[axis]; other++)
        widest[other >= line] =
          sf_max_float (widest[other >= line], before[other + 1] - before[other]);

      const double width = (before[line + 1] - before[line]) / sf_min_float (widest[0], widest[1]);

      if (before[line] > SMALLEST_PART && before[line] < 1 - SMALLEST_PART && width < narrowest)
        {
          narrowest = width;
          neck = line;
        }
    }

  return neck;
}

/* Two cups, or two cheeks, that touch are two regions. A figure has a neck of its own. */
static void
keep_parts (SfRegions *regions, int first, Search search)
{
  const SfRegion region = measure (&search);
  const bool may_part = search.kind != SF_REGION_TEXT && search.kind != SF_REGION_FIGURE
                        && region.area >= 2 * SF_NOTABLE_FACE;

  for (SfAxis axis = SF_AXIS_WIDTH; axis <= SF_AXIS_HEIGHT && may_part; axis++)
    {
      const int neck = find_neck (&region, axis);
      Search rest = search;

      if (neck == 0)
        continue;

      search.member_count = 0;
      for (int i = 0; i < rest.member_count; i++)
        if (sf_cell_line (search.grid, (int) search.members[i], axis) < neck)
          {
            SF_SWAP (search.members[i], search.members[search.member_count]);
            search.member_count++;
          }

      rest.members += search.member_count;
      rest.member_count -= search.member_count;
      keep_parts (regions, first, search);
      keep_parts (regions, first, rest);
      return;
    }

  keep (regions, first, region);
}

static void
mark_head (const SfCellGrid *grid, const SfRegion *face)
{
  const SfRect head = sf_head_bounds (face);
  const int *size = grid->size;

  for (int y = (int) (head.begin[1] * size[1]); y < head.end[1] * size[1]; y++)
    for (int x = (int) (head.begin[0] * size[0]); x < head.end[0] * size[0]; x++)
      sf_grid_cell (grid, x, y)->is_head = true;
}

double
sf_face_size (const SfRegion *face)
{
  return face->area * (face->kind == SF_REGION_FACE ? 1 : ANIMAL_RANK);
}

/* The faces come first in the list. */
static void
rank_faces (SfRegions *regions, const SfCellGrid *grid)
{
  SfRegion *end = regions->items;
  double largest = 0;
  bool has_subject = false;

  for (; end < regions->items + regions->count && sf_region_is_face (end); end++)
    {
      largest = fmax (largest, sf_face_size (end));
      has_subject |= end->subject >= MAIN_SUBJECT;
    }

  for (SfRegion *face = regions->items; face < end; face++)
    {
      face->prominence = sf_ramp (face->area, 0, 2 * SF_NOTABLE_FACE)
                         * sf_ramp (sf_face_size (face) / largest, BEHIND, BESIDE);
      face->is_main = has_subject ? face->subject >= MAIN_SUBJECT && sf_is_notable_face (face)
                                  : face->area >= MAIN_AREA;
      if (sf_is_notable_face (face))
        mark_head (grid, face);
    }
}

SfStatus
sf_regions_find (SfRegions *regions, const SfCellGrid *grid)
{
  const int cell_count = sf_cell_count (grid);
  SF_AUTO_FREE bool *seen = sf_alloc (cell_count, sizeof *seen);
  SF_AUTO_FREE size_t *members = sf_alloc (cell_count, sizeof *members);

  regions->count = 0;
  if (!seen || !members)
    return SF_ERROR_MEMORY;

  for (SfRegionKind kind = 0; kind < SF_REGION_KINDS; kind++)
    {
      Search search = { grid, kind, seen, .members = members };
      const int first = regions->count;

      memset (seen, 0, cell_count * sizeof *seen);
      for (int index = 0; index < cell_count; index++)
        if (flood (&search, index))
          keep_parts (regions, first, search);
    }

  rank_faces (regions, grid);

  return SF_OK;
}

static double
share_before (const float *before, int count, double place)
{
  const int line = sf_clamp ((int) (place * count), 0, count - 1);

  return before[line] + (place * count - line) * (before[line + 1] - before[line]);
}

double
sf_region_share (const SfRegion *region, SfAxis axis, double begin, double end)
{
  return share_before (region->before[axis], region->size[axis], end)
         - share_before (region->before[axis], region->size[axis], begin);
}

double
sf_region_share_within (const SfRegion *region, const SfRect *rect)
{
  return sf_region_share (region, SF_AXIS_WIDTH, rect->begin[0], rect->end[0])
         * sf_region_share (region, SF_AXIS_HEIGHT, rect->begin[1], rect->end[1]);
}

bool
sf_is_headline (const SfRegion *region)
{
  bool is_in_corner = true;

  for (int axis = 0; axis < 2; axis++)
    is_in_corner &= region->bounds.begin[axis] < CORNER || region->bounds.end[axis] > 1 - CORNER;

  return region->kind == SF_REGION_TEXT && region->area >= CREDIT[is_in_corner];
}

SfRect
sf_head_bounds (const SfRegion *face)
{
  const SfRect *bounds = &face->bounds;
  const double width = sf_rect_side (bounds, 0);
  const double height = sf_rect_side (bounds, 1);

  return (SfRect) {
    { fmax (bounds->begin[0] - HEAD_BESIDE * width, 0),
      fmax (bounds->begin[1] - HEAD_ABOVE * height, 0) },
    { fmin (bounds->end[0] + HEAD_BESIDE * width, 1),
      fmin (bounds->end[1] + HEAD_BELOW * height, 1) },
  };
}
