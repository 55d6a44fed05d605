#include "fill/layout.h"

#include "core/box.h"
#include "core/memory.h"

enum
{
  /* A level is left out if it has fewer sources, or if the holes of the next finer one are no
   * deeper than this. A needlessly coarse start gives worse colours; see synthesis.c. */
  FEWEST_SOURCES = 150,
  SHALLOW = 22,

  BAND_ROWS = 64,
  RUN = 512,
};

SF_INLINE uint8_t
state_of (uint8_t role)
{
  const uint8_t ring = role == SF_FILL_HOLE     ? SF_RING_FIRST
                       : role == SF_FILL_ABSENT ? SF_RING_ABSENT
                                                : SF_RING_KNOWN;

  return role | ring << SF_RING_SHIFT;
}

static void
measure_levels (SfFillLayout *layout)
{
  size_t end = 0;

  for (int i = 0; i < SF_MAX_LEVELS; i++)
    {
      SfLevelLayout *level = &layout->levels[i];

      level->width = sf_divide_up (layout->window.width, 1 << i);
      level->height = sf_divide_up (layout->window.height, 1 << i);
      level->pitch = level->width + 2 * SF_LEVEL_MARGIN;
      level->start = end + (size_t) SF_LEVEL_MARGIN * level->pitch + SF_LEVEL_MARGIN;
      level->end = end += (size_t) level->pitch * (level->height + 2 * SF_LEVEL_MARGIN);
    }
}

static void
copy_roles (SfFillLayout *layout, const SfPlane *roles, SfBox bounds, const SfJob *job)
{
  const SfBox window = layout->window;
  const SfBox own = sf_box_within (bounds, window);

#pragma omp parallel for num_threads(sf_job_threads(job))
  for (int y = 0; y < window.height; y++)
    {
      const uint8_t *from = sf_plane_pixel (roles, window.left, window.top + y);
      uint8_t *to = sf_layout_row (layout, 0, y);
      const int width = window.width;
      const unsigned own_width = y >= own.top && y < own.top + own.height ? own.width : 0;

      SF_VECTORIZE
      for (int x = 0; x < width; x++)
        to[x] = state_of (from[x] == SF_FILL_HOLE && (unsigned) (x - own.left) < own_width
                            ? SF_FILL_HOLE
                          : from[x] < SF_FILL_ABSENT ? from[x]
                                                     : SF_FILL_ABSENT);
    }
}

SF_INLINE uint8_t
later_role (uint8_t a, uint8_t b)
{
  a &= SF_STATE_ROLE;
  b &= SF_STATE_ROLE;

  return a > b ? a : b;
}

/* A pixel takes the last of its four parts' roles. So what a source covers at one level is material
 * at all finer ones, and a match stays valid when it is handed down. */
static void
halve_roles (SfFillLayout *layout, int number)
{
  const int width = layout->levels[number].width;

  for (int y = 0; y < layout->levels[number].height; y++)
    {
      const uint8_t *upper = sf_layout_row (layout, number - 1, 2 * y);
      const uint8_t *lower = sf_layout_row (layout, number - 1, 2 * y + 1);
      uint8_t *to = sf_layout_row (layout, number, y);

      SF_VECTORIZE
      for (ptrdiff_t x = 0; x < width; x++)
        to[x] = state_of (later_role (later_role (upper[2 * x], upper[2 * x + 1]),
                                      later_role (lower[2 * x], lower[2 * x + 1])));
    }
}

/* Flags up to RUN patches of a row, by the last role in each. Returns how many are sources. */
static int
flag_run (uint8_t *states, ptrdiff_t pitch, int count)
{
  uint8_t columns[RUN + SF_PATCH_SIDE];
  int sources = 0;

  SF_VECTORIZE
  for (int x = 0; x < count + SF_PATCH_SIDE - 1; x++)
    {
      uint8_t last = SF_FILL_MATERIAL;

      SF_UNROLL
      for (int y = 0; y < SF_PATCH_SIDE; y++)
        last = later_role (last, states[(y - SF_PATCH_REACH) * pitch + x - SF_PATCH_REACH]);
      columns[x] = last;
    }

  SF_VECTORIZE
  for (int x = 0; x < count; x++)
    {
      uint8_t last = SF_FILL_MATERIAL;

      SF_UNROLL
      for (int i = 0; i < SF_PATCH_SIDE; i++)
        last = columns[x + i] > last ? columns[x + i] : last;

      states[x] |= (last == SF_FILL_HOLE ? SF_STATE_TARGET : 0)
                   | (last == SF_FILL_MATERIAL ? SF_STATE_SOURCE : 0);
      sources += last == SF_FILL_MATERIAL;
    }

  return sources;
}

static void
flag_patches (SfFillLayout *layout, int number, const SfJob *job)
{
  SfLevelLayout *level = &layout->levels[number];
  int sources = 0;

  /* A band reads rows of the next, so those that run together lie apart. */
  for (int first = 0; first <= BAND_ROWS; first += BAND_ROWS)
#pragma omp parallel for num_threads(sf_job_threads(job)) \
  reduction(+ : sources) if (level->height > 8 * BAND_ROWS)
    for (int top = first; top < level->height; top += 2 * BAND_ROWS)
      for (int y = top; y < sf_min (top + BAND_ROWS, level->height); y++)
        for (int x = 0; x < level->width; x += RUN)
          sources += flag_run (sf_layout_row (layout, number, y) + x, level->pitch,
                               sf_min (RUN, level->width - x));

  level->source_count = sources;
}

static void
flag_thin_sources (SfFillLayout *layout)
{
  layout->is_thin = true;
  layout->levels[0].source_count = 0;

  for (size_t i = 0; i < layout->levels[0].end; i++)
    if ((layout->states[i] & SF_STATE_ROLE) == SF_FILL_MATERIAL)
      {
        layout->states[i] |= SF_STATE_SOURCE;
        layout->levels[0].source_count++;
      }
}

static SfStatus
find_tiles (SfFillLayout *layout, int number)
{
  SfLevelLayout *level = &layout->levels[number];

  SF_TRY (sf_hole_tiles_init (&level->tiles, level->width, level->height));

  for (int y = 0; y < level->height; y++)
    for (int x = 0; x < level->width; x += sizeof (uint64_t))
      {
        uint64_t states; /* the last of a row reach into the margins, which have no flags */

        memcpy (&states, sf_layout_row (layout, number, y) + x, sizeof states);
        if (states & SF_STATE_TARGET * 0x0101010101010101)
          sf_hole_tiles_keep (&level->tiles, x, y);
      }

  return sf_hole_tiles_number (&level->tiles);
}

/* One sweep of a chessboard distance transform: forwards if `step` is 1, backwards if it is -1. */
static void
sweep_depths (uint8_t *depths, const SfLevelLayout *level, int step)
{
  const ptrdiff_t pitch = level->pitch;
  uint8_t *first = step > 0 ? depths : depths + (level->height - 1) * pitch + level->width - 1;

  for (int y = 0; y < level->height; y++)
    for (int x = 0; x < level->width; x++)
      {
        uint8_t *depth = first + step * (y * pitch + x);
        const uint8_t *before = depth - step * pitch;

        if (*depth > 0)
          *depth = (uint8_t) sf_min (
            *depth, 1 + sf_min (sf_min (depth[-step], before[0]), sf_min (before[-1], before[1])));
      }
}

/* Numbers the rings of a level's holes by their distance from what is known, and tells the largest
 * distance. In a deep hole a ring is several pixels wide. */
static SfStatus
number_rings (SfFillLayout *layout, int number, int *deepest)
{
  const SfLevelLayout *level = &layout->levels[number];
  const int margin = level->pitch + 1;
  const int area = level->pitch * level->height;
  SF_AUTO_FREE uint8_t *buffer = sf_alloc (area + 2 * margin, 1);
  uint8_t *states = sf_layout_row (layout, number, 0);

  if (!buffer)
    return SF_ERROR_MEMORY;

  uint8_t *depths = buffer + margin;

  for (int i = -margin; i < area + margin; i++)
    depths[i] = states[i] >> SF_RING_SHIFT == SF_RING_KNOWN ? 0 : UINT8_MAX;
  sweep_depths (depths, level, 1);
  sweep_depths (depths, level, -1);

  *deepest = 1;
  for (int i = 0; i < area; i++)
    if ((states[i] & SF_STATE_ROLE) == SF_FILL_HOLE)
      *deepest = sf_max (*deepest, depths[i]);

  layout->ring_count = sf_min (*deepest, SF_RING_LAST);
  for (int i = 0; i < area; i++)
    if ((states[i] & SF_STATE_ROLE) == SF_FILL_HOLE)
      states[i] += (depths[i] - 1) * layout->ring_count / *deepest << SF_RING_SHIFT;

  return SF_OK;
}

/* Drops the coarsest levels as long as the next would still have shallow holes. The second level
 * stays, since it is the first that has texture features. */
static SfStatus
choose_coarsest (SfFillLayout *layout)
{
  for (int deepest = 0;; layout->level_count--)
    {
      SF_TRY (number_rings (layout, layout->level_count - 1, &deepest));
      if (layout->level_count <= 2 || 2 * deepest > SHALLOW)
        return SF_OK;
    }
}

static void
spread_seeds (SfFillLayout *layout)
{
  const int number = layout->level_count - 1;
  const SfLevelLayout *level = &layout->levels[number];
  const int every = sf_divide_up (level->source_count, SF_MAX_SEEDS);
  int seen = 0;

  for (int y = 0; y < level->height; y++)
    for (int x = 0; x < level->width; x++)
      if (sf_layout_row (layout, number, y)[x] & SF_STATE_SOURCE && seen++ % every == 0)
        layout->seeds[layout->seed_count++] = sf_coord (x, y);
}

SfStatus
sf_fill_layout_init (SfFillLayout *layout, const SfPlane *roles, SfBox bounds, SfBox window,
                     const SfJob *job)
{
  *layout = (SfFillLayout) { .window = window, .level_count = 1 };
  measure_levels (layout);

  layout->states = sf_alloc (layout->levels[SF_MAX_LEVELS - 1].end, 1);
  if (!layout->states)
    return SF_ERROR_MEMORY;

  memset (layout->states, state_of (SF_FILL_ABSENT), layout->levels[SF_MAX_LEVELS - 1].end);
  copy_roles (layout, roles, bounds, job);
  flag_patches (layout, 0, job);
  if (layout->levels[0].source_count < SF_PATCH_SIDE)
    flag_thin_sources (layout);

  for (int i = 1; i < SF_MAX_LEVELS; i++, layout->level_count++)
    {
      halve_roles (layout, i);
      flag_patches (layout, i, job);
      if (layout->levels[i].source_count < FEWEST_SOURCES)
        break;
    }

  SF_TRY (choose_coarsest (layout));
  spread_seeds (layout);
  for (int i = 0; i < layout->level_count; i++)
    SF_TRY (find_tiles (layout, i));

  return SF_OK;
}

void
sf_fill_layout_clear (SfFillLayout *layout)
{
  for (int i = 0; i < SF_MAX_LEVELS; i++)
    sf_hole_tiles_clear (&layout->levels[i].tiles);
  sf_free (layout->states);
  layout->states = NULL;
}
