/* Things are the connected components of the likely cells of each kind. */
#include "scene/regions.h"

#include <stdlib.h>

#include "core/memory.h"

/* The numbers here were chosen on 66 photographs of COCO, by their scores and by eye. */
static const double LIKELY[] = {
  [SF_THING_FIGURE] = 0.33, [SF_THING_FACE] = 0.4, [SF_THING_SUBJECT] = 0.35
};

/* Things of a kind share a weight by area, as if this much more of it were elsewhere. So a speck
 * does not become the subject just because it is alone. */
static const double UNSEEN_AREA[] = {
  [SF_THING_FIGURE] = 0.01, [SF_THING_FACE] = 0.003, [SF_THING_SUBJECT] = 0.03
};

static const double SURE = 0.6; /* a thing with this peak has its full weight */

/* A figure that is less likely to be the subject is a bystander, and has so much of the weight. */
static const double LIKELY_SUBJECT = 0.2;
static const double BYSTANDER = 0.5;

/* The weight of all subjects, by what else is known. */
static const double SUBJECT_BESIDE_FIGURES = 0.15;
static const double SUBJECT_ALONE = 0.6;
static const double GUESSED_SUBJECT = 0.45;

/* How far a head reaches beyond its face, in shares of the face's sides. */
static const double HEAD_BESIDE = 0.2;
static const double HEAD_ABOVE = 0.35;
static const double HEAD_BELOW = 0.3;

typedef struct
{
  SfCellGrid grid;
  SfThing *things;
  int count;
  SfThingKind kind;
  bool is_subject; /* the component at hand */
  bool *seen;
  int *members; /* of the component at hand */
  int member_count;
} Search;

static bool
is_subject (const Search *search, int index)
{
  return search->kind == SF_THING_FIGURE
         && search->grid.cells[index].probability[SF_THING_SUBJECT] > LIKELY_SUBJECT;
}

static void
visit (Search *search, int x, int y)
{
  const int *size = search->grid.size;
  const int index = y * size[0] + x;

  if (x < 0 || y < 0 || x >= size[0] || y >= size[1] || search->seen[index]
      || search->grid.cells[index].probability[search->kind] < LIKELY[search->kind]
      || is_subject (search, index) != search->is_subject)
    return;

  search->seen[index] = true;
  search->members[search->member_count++] = index;
}

static void
flood (Search *search, int first)
{
  const int width = search->grid.size[0];

  search->member_count = 0;
  search->is_subject = is_subject (search, first);
  visit (search, first % width, first / width);

  for (int i = 0; i < search->member_count; i++)
    {
      const int x = search->members[i] % width;
      const int y = search->members[i] / width;

      visit (search, x - 1, y);
      visit (search, x + 1, y);
      visit (search, x, y - 1);
      visit (search, x, y + 1);
    }
}

static void
measure_along (const Search *search, SfAxis axis, SfThing *thing)
{
  const int *size = search->grid.size;
  int counts[SF_SCENE_MAX_SIDE] = { 0 };
  int passed = 0;

  thing->size[axis] = size[axis];
  for (int i = 0; i < search->member_count; i++)
    counts[axis == SF_AXIS_WIDTH ? search->members[i] % size[0] : search->members[i] / size[0]]++;

  for (int line = 0; line < size[axis]; line++)
    {
      if (passed == 0)
        thing->bounds.begin[axis] = (double) line / size[axis];
      if (counts[line] > 0)
        thing->bounds.end[axis] = (line + 1.0) / size[axis];

      passed += counts[line];
      thing->center[axis] += (line + 0.5) / size[axis] * counts[line] / search->member_count;
      thing->before[axis][line + 1] = (float) passed / (float) search->member_count;
    }
}

/* Its weight is its area so far, less if it is doubtful or no part of the subject. */
static SfThing
measure (const Search *search)
{
  const int *size = search->grid.size;
  SfThing thing = { search->kind, .area = (double) search->member_count / (size[0] * size[1]) };
  double subject = 0;
  float peak = 0;

  for (int i = 0; i < search->member_count; i++)
    {
      SfSceneCell *cell = &search->grid.cells[search->members[i]];

      peak = sf_max_float (peak, cell->probability[search->kind]);
      subject += cell->probability[SF_THING_SUBJECT] / (double) search->member_count;
      if (search->kind == SF_THING_FIGURE)
        cell->figure_area = (float) thing.area;
    }

  thing.weight = thing.area * sf_ramp (peak, LIKELY[search->kind], SURE)
                 * (BYSTANDER + (1 - BYSTANDER) * subject);
  measure_along (search, SF_AXIS_WIDTH, &thing);
  measure_along (search, SF_AXIS_HEIGHT, &thing);

  return thing;
}

/* Each kind has a third of the list. When that is full, the lightest makes way. */
static void
keep (Search *search, int first, const SfThing *thing)
{
  SfThing *lightest = &search->things[first];

  if (search->count - first < SF_SCENE_MAX_THINGS / 3)
    {
      search->things[search->count++] = *thing;
      return;
    }

  for (int i = first; i < search->count; i++)
    lightest = search->things[i].weight < lightest->weight ? &search->things[i] : lightest;

  if (thing->weight > lightest->weight)
    *lightest = *thing;
}

/* Returns the weight that the things of the kind have together, which is below `worth`. */
static double
find_kind (Search *search, SfThingKind kind, double worth)
{
  const int cell_count = search->grid.size[0] * search->grid.size[1];
  const int first = search->count;
  double total = 0;

  search->kind = kind;
  memset (search->seen, 0, cell_count * sizeof *search->seen);

  for (int index = 0; index < cell_count; index++)
    {
      flood (search, index);
      if (search->member_count > 0)
        {
          const SfThing thing = measure (search);

          keep (search, first, &thing);
          total += thing.weight;
        }
    }

  for (int i = first; i < search->count; i++)
    search->things[i].weight *= worth / (total + UNSEEN_AREA[kind]);

  return worth * total / (total + UNSEEN_AREA[kind]);
}

static void
mark_head (const SfCellGrid *grid, const SfThing *face)
{
  const SfRect head = sf_head_bounds (face);
  const int *size = grid->size;

  for (int y = (int) (head.begin[1] * size[1]); y < head.end[1] * size[1]; y++)
    for (int x = (int) (head.begin[0] * size[0]); x < head.end[0] * size[0]; x++)
      grid->cells[y * size[0] + x].is_head = true;
}

/* The heaviest first, so that a bad crop is soon known to be one. */
static int
compare_weights (const void *a, const void *b)
{
  const SfThing *first = a;
  const SfThing *second = b;

  return first->weight != second->weight ? (first->weight < second->weight) * 2 - 1
                                         : first->number - second->number;
}

SfStatus
sf_things_find (SfThing *things, int *count, const SfCellGrid *grid)
{
  const int cell_count = grid->size[0] * grid->size[1];
  SF_AUTO_FREE bool *seen = sf_alloc (cell_count, sizeof *seen);
  SF_AUTO_FREE int *members = sf_alloc (cell_count, sizeof *members);
  Search search = { *grid, things, .seen = seen, .members = members };

  if (!seen || !members)
    return SF_ERROR_MEMORY;

  const double figures = find_kind (&search, SF_THING_FIGURE, 1);

  find_kind (&search, SF_THING_FACE, 1);
  find_kind (&search, SF_THING_SUBJECT,
             grid->is_detected ? figures * SUBJECT_BESIDE_FIGURES + (1 - figures) * SUBJECT_ALONE
                               : GUESSED_SUBJECT);
  *count = search.count;

  for (int i = 0; i < *count; i++)
    {
      things[i].number = i;
      if (sf_is_notable_face (&things[i]))
        mark_head (grid, &things[i]);
    }

  qsort (things, *count, sizeof *things, compare_weights);

  return SF_OK;
}

static double
share_before (const float *before, int count, double place)
{
  const int line = sf_clamp ((int) (place * count), 0, count - 1);

  return before[line] + (place * count - line) * (before[line + 1] - before[line]);
}

double
sf_thing_share (const SfThing *thing, SfAxis axis, double begin, double end)
{
  return share_before (thing->before[axis], thing->size[axis], end)
         - share_before (thing->before[axis], thing->size[axis], begin);
}

bool
sf_is_notable_face (const SfThing *thing)
{
  return thing->kind == SF_THING_FACE && thing->area >= SF_NOTABLE_FACE;
}

SfRect
sf_head_bounds (const SfThing *face)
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
