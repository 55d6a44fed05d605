/* Each part of a fill is continued as a smooth surface if its rim is one. Otherwise its pattern or
 * its lines are found, and the search follows them. */
#include "core/memory.h"
#include "core/progress.h"
#include "core/sample.h"
#include "core/task.h"
#include "fill/solver.h"

/* Pixels are numbered in an int, margins and whole tiles included. */
static const double MOST_PIXELS = 500e6;

typedef struct
{
  SfPlane *origins;
  SfFillProblem problem;
} Search;

static SfStatus
run_steps (SfJob *job, void *data)
{
  const Search *search = data;

  return sf_fill_synthesize (search->origins, &search->problem, job);
}

/* Just large enough for two levels. */
static SfStatus
solve_probe (SfJob *job, uint64_t *digest)
{
  enum
  {
    SIDE = 42
  };
  uint32_t pixels[SIDE * SIDE];
  uint8_t bytes[SIDE * SIDE] = {
    [3] = SF_FILL_HOLE, [4] = SF_FILL_HOLE, [SIDE + 3] = SF_FILL_HOLE
  };
  const SfPlane guide = { pixels, SIDE, SIDE, sizeof *pixels };
  const SfPlane roles = { bytes, SIDE, SIDE, 1 };
  SF_AUTO_FILL_LAYOUT layout = { 0 };
  SF_AUTO_PLANE origins = { 0 };
  const SfFillProblem problem = {
    &guide,
    &layout,
    &(SfFillParams) { .variation = 1 },
    .lines = { 1, { { { 4, 1 }, { 0.6f, 0.8f }, 0.01f, 4, -30, 30, 2 } } },
  };
  uint64_t seed = 1;

  for (int i = 0; i < SIDE * SIDE; i++)
    pixels[i] = (uint32_t) sf_random (&seed);

  SF_TRY (sf_fill_layout_init (&layout, &roles, sf_plane_box (&roles), sf_plane_box (&roles), job));
  SF_TRY (sf_fill_synthesize (&origins, &problem, job));
  *digest = sf_digest (origins.pixels, sf_plane_bytes (&origins));

  return SF_OK;
}

static SfWorkload
workload (const SfFillLayout *layout, const SfPlane *guide, const SfFillParams *params)
{
  const double hole = (double) layout->levels[0].tiles.count * SF_TILE_AREA;
  const double pyramid = (double) layout->levels[layout->level_count - 1].end;
  const double window = (double) layout->window.width * layout->window.height;

  /* The guide's rows and the pyramid's states go up, and the origins come down. */
  const double copied = 4.0 * guide->width * layout->window.height + pyramid + 4 * hole;

  return (SfWorkload) { params->is_draft ? SF_KIND_FILL_DRAFT : SF_KIND_FILL,
                        params->is_draft ? window : hole,
                        .gpu_bytes = copied + 6 * pyramid + sizeof (SfMatch) * hole / 2 };
}

static SfStatus
search_for (SfFillPart *part, const SfPlane *guide, const SfFillLayout *layout,
            const SfFillParams *params, SfJob *job)
{
  static SfProbe probe = { .solve = solve_probe };
  Search search = { &part->origins, { guide, layout, .params = params } };
  SfFillProblem *problem = &search.problem;

  /* A pattern keeps its own lines, unless a person has drawn some. */
  if (!params->straight)
    problem->lattice = sf_lattice_find (guide, layout);
  if (!layout->is_thin && !sf_coord_cross (problem->lattice.first, problem->lattice.second))
    SF_TRY (sf_fill_find_lines (&problem->lines, guide, layout, params->straight));

  SF_TRY (
    sf_job_run (job, &(SfTask) { run_steps, &search, workload (layout, guide, params), &probe }));
  if (problem->lines.count > 0)
    sf_fill_straighten (part, layout, &problem->lines, job);

  return SF_OK;
}

/* The search has taken objects for absent. */
static void
mark_objects (SfFillPart *part, const SfPlane *roles)
{
  int *origins = part->origins.pixels;

  for (int i = 0; i < part->tiles.count * SF_TILE_AREA; i++)
    {
      const SfCoord pixel = sf_hole_tile_spot (&part->tiles, i);

      if (origins[i] == SF_ORIGIN_ABSENT && pixel.x < part->window.width
          && pixel.y < part->window.height
          && ((const uint8_t *) roles->pixels)[sf_part_number (part, pixel)] == SF_FILL_OBJECT)
        {
          origins[i] = SF_ORIGIN_OBJECT;
          part->has_objects = true;
        }
    }
}

static SfStatus
solve_part (SfFillPart *part, const SfPlane *guide, const SfPlane *roles,
            const SfFillParams *params, SfJob *job)
{
  SF_AUTO_FILL_LAYOUT layout = { 0 };

  SF_TRY (sf_fill_layout_init (&layout, roles, part->bounds, part->window, job));
  part->coarseness = 1 << (layout.level_count - 1);
  part->is_thin = layout.is_thin;
  SF_TRY (sf_hole_tiles_copy (&part->tiles, &layout.levels[0].tiles));

  if (!params->has_source && !params->straight && !layout.is_thin)
    SF_TRY (sf_fill_continue_rim (part, guide, &layout, params->variation, job));
  if (!part->origins.pixels)
    SF_TRY (search_for (part, guide, &layout, params, job));
  mark_objects (part, roles);

  return SF_OK;
}

SfStatus
sf_fill_solve (SfFill **fill, const SfPlane *guide, const SfPlane *roles,
               const SfFillParams *params, SfJob *job)
{
  SF_AUTO_PROGRESS progress;

  sf_progress_begin (&progress, job);
  *fill = NULL;
  if ((double) sf_plane_area (roles) > MOST_PIXELS)
    return SF_ERROR_AREA;

  SF_AUTO_FILL made = sf_alloc_zeroed (1, sizeof *made);

  if (!made)
    return SF_ERROR_MEMORY;

  made->is_draft = params->is_draft;
  SF_TRY (sf_fill_find_parts (made, roles, params->has_source));
  for (int i = 0; i < made->count; i++)
    {
      SF_TRY (solve_part (&made->parts[i], guide, roles, params,
                          sf_progress_until (&progress, (i + 1.0) / made->count)));
      made->is_doubtful |= sf_fill_doubt_part (&made->parts[i], guide);
    }

  SF_SWAP (made, *fill);

  return SF_OK;
}

bool
sf_fill_is_doubtful (const SfFill *fill)
{
  return fill->is_doubtful;
}

bool
sf_fill_locate (const SfFill *fill, int *x, int *y)
{
  for (const SfFillPart *part = fill->parts; part < fill->parts + fill->count; part++)
    {
      const int origin =
        sf_part_origin (part, sf_coord (*x - part->window.left, *y - part->window.top));

      if (origin >= 0)
        {
          *x = origin % part->width;
          *y = origin / part->width;
          return true;
        }
    }

  return false;
}

void
sf_fill_free (SfFill *fill)
{
  for (int i = 0; fill && i < fill->count; i++)
    {
      sf_hole_tiles_clear (&fill->parts[i].tiles);
      sf_plane_clear (&fill->parts[i].origins);
      sf_plane_clear (&fill->parts[i].rim);
    }

  sf_free (fill);
}

void
sf_fill_free_variable (SfFill **fill)
{
  sf_fill_free (*fill);
}
