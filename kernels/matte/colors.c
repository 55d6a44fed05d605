/* Finds the object's own colours, from the coarsest level to the finest. The selection serves as
 * the trimap, so the unknown pixels are those that are partly selected. */
#include "core/task.h"
#include "matte/matte.h"
#include "matte/operations.h"
#include "matte/pyramid.h"

enum
{
  STEPS = 6 /* at each level */
};

typedef struct
{
  SfMattePyramid pyramid;
  SfPlane pixels; /* the result, by spans */
} Problem;

/* `inherited` comes with the coarser level's result, and is left with this one's. */
static void
solve_level (SfWork *work, SfMatteInheritColorsArgs *inherited)
{
  const ptrdiff_t stride = sf_matte_stride (&inherited->level);
  SfMatteUnmixArgs args = { .level = inherited->level };

  inherited->colors = sf_work_alloc (work, stride, SF_UNMIXED_VALUES * sizeof (float));
  SF_MATTE_RUN (work, sf_matte_inherit_colors, inherited);
  sf_work_release (work, inherited->parents);
  args.improved = sf_work_alloc (work, stride, SF_UNMIXED_VALUES * sizeof (float));

  for (int step = 0; step < STEPS; step++)
    {
      args.colors = inherited->colors;
      SF_MATTE_RUN (work, sf_matte_unmix, &args);
      SF_SWAP (inherited->colors, args.improved);
    }

  sf_work_release (work, args.improved);
  inherited->parents = inherited->colors;
  inherited->parent_stride = stride;
}

static SfStatus
run_steps (SfJob *job, void *data)
{
  Problem *problem = data;
  SfMatteInheritColorsArgs args = { 0 };
  SfWork work;

  sf_work_begin (&work, job, problem->pyramid.count * (1 + STEPS) + 1);
  for (int shift = problem->pyramid.count - 1; shift >= 0; shift--)
    {
      sf_matte_level_release (&work, &args.level);
      args.level = sf_matte_level_import (&work, &problem->pyramid, shift);
      solve_level (&work, &args);
    }

  const SfMatteFinishColorsArgs finish = { args.level, args.colors,
                                           sf_work_alloc (&work, sf_grid_area (&args.level.grid),
                                                          sizeof (uint32_t)) };

  SF_MATTE_RUN (&work, sf_matte_finish_colors, &finish);
  problem->pixels = (SfPlane) { NULL, SF_SPAN_WIDTH, args.level.grid.height, sizeof (uint32_t) };
  sf_work_export (&work, finish.pixels, &problem->pixels);

  return sf_work_end (&work);
}

static void
clear_problem (Problem *problem)
{
  sf_matte_pyramid_clear (&problem->pyramid);
  sf_plane_clear (&problem->pixels);
}

#define AUTO_PROBLEM __attribute__ ((cleanup (clear_problem))) Problem

static SfStatus
solve_probe (SfJob *job, uint64_t *digest)
{
  SF_AUTO_PLANE picture = { 0 };
  SF_AUTO_PLANE trimap = { 0 };
  AUTO_PROBLEM problem = { 0 };

  SF_TRY (sf_matte_probe_input (&picture, &trimap));
  SF_TRY (sf_matte_pyramid_make (&problem.pyramid, &picture, &trimap, job));
  SF_TRY (run_steps (job, &problem));
  *digest = sf_digest (problem.pixels.pixels, sf_plane_bytes (&problem.pixels));

  return SF_OK;
}

/* The selection in 8 bits. A pixel that is not opaque has no background behind it to lose. */
static SfStatus
make_trimap (const SfPlane *picture, const SfPlane *selection, SfPlane *trimap, const SfJob *job)
{
  SF_TRY (sf_plane_init (trimap, selection->width, selection->height, 1));

  const uint32_t *pixels = picture->pixels;
  const uint16_t *coverage = selection->pixels;
  uint8_t *values = trimap->pixels;

#pragma omp parallel for simd num_threads(sf_job_threads(job))
  for (size_t i = 0; i < sf_plane_area (trimap); i++)
    values[i] = pixels[i] >> 24 == 255 ? coverage[i] >> 8 : coverage[i] >> 15 ? 255 : 0;

  return SF_OK;
}

SfStatus
sf_matte_colors (SfPlane *picture, const SfPlane *selection, SfJob *job)
{
  static SfProbe probe = { .solve = solve_probe };
  SF_AUTO_PLANE trimap = { 0 };
  AUTO_PROBLEM problem = { 0 };

  SF_TRY (make_trimap (picture, selection, &trimap, job));
  SF_TRY (sf_matte_pyramid_make (&problem.pyramid, picture, &trimap, job));
  if (problem.pyramid.count == 0)
    return SF_OK;

  const double area = (double) sf_plane_area (&problem.pyramid.levels[0].pixels);
  const SfWorkload workload = { SF_KIND_MATTE_COLORS, area, .gpu_bytes = 64 * area };

  SF_TRY (sf_job_run (job, &(SfTask) { run_steps, &problem, workload, &probe }));
  sf_matte_unpack (&problem.pyramid, &problem.pixels, picture, job);

  return SF_OK;
}
