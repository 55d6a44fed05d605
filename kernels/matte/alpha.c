/* Solves for alpha from the coarsest level to the finest. Each level inherits its pairs and its
 * alpha, improves the pairs, and relaxes alpha between their guesses and the Laplacian. */
#include "core/task.h"
#include "matte/matte.h"
#include "matte/operations.h"
#include "matte/rims.h"

/* The windows, the links, two alphas, two pairs, a guess, a trust, and the pixel with its span. */
static const double PIXEL_BYTES = 4 * (SF_WINDOW_VALUES + SF_LINKS + 10);

static const int RELAX_STEPS = 40; /* at each level */

/* Fewer spans are relaxed sooner than threads could meet. */
static const int LEAST_SHARED_SPANS = 2048;

typedef struct
{
  SfMattePyramid pyramid;
  SfPlane rims[2];
  SfPlane coverage; /* the result, by spans */
} Problem;

/* What one level hands to the next. */
typedef struct
{
  SfPair *pairs;
  float *alphas;
} Estimate;

/* A coarse level is cheap, and has more to find. */
static int
search_rounds (int shift)
{
  return sf_clamp (2 * shift, 1, 8);
}

static int
count_launches (const SfMattePyramid *pyramid)
{
  int count = 1;

  for (int shift = 0; shift < pyramid->count; shift++)
    count += 3 + search_rounds (shift) + RELAX_STEPS;

  return count;
}

static void *
alloc_values (SfWork *work, const SfMatteLevel *level, int count)
{
  return sf_work_alloc (work, sf_matte_stride (level), count * sizeof (float));
}

static void
inherit (SfWork *work, const SfRims *rims, Estimate *estimate, SfMatteRelaxArgs *relaxation)
{
  const SfMatteLevel *level = &relaxation->level;
  SfMatteInheritArgs args = {
    .level = *level, .rims = *rims, .parents = estimate->pairs, .parent_alphas = estimate->alphas
  };

  args.pairs = estimate->pairs = alloc_values (work, level, 2);
  args.alphas = estimate->alphas = alloc_values (work, level, 1);
  args.others = relaxation->others = alloc_values (work, level, 1);
  SF_MATTE_RUN (work, sf_matte_inherit, &args);
  sf_work_release (work, args.parents);
  sf_work_release (work, args.parent_alphas);
}

/* Gives the relaxation its guesses and their trusts. */
static void
search (SfWork *work, const SfRims *rims, Estimate *estimate, SfMatteRelaxArgs *relaxation)
{
  SfMatteSearchArgs args = { .level = relaxation->level,
                             .rims = *rims,
                             .alphas = estimate->alphas };

  args.improved = alloc_values (work, &args.level, 2);
  relaxation->guesses = args.guesses = alloc_values (work, &args.level, 1);
  relaxation->trusts = args.trusts = alloc_values (work, &args.level, 1);

  for (; args.round < search_rounds (args.level.shift); args.round++)
    {
      args.pairs = estimate->pairs;
      SF_MATTE_RUN (work, sf_matte_search, &args);
      SF_SWAP (estimate->pairs, args.improved);
    }

  sf_work_release (work, args.improved);
}

static const float *
make_links (SfWork *work, const SfMatteLevel *level)
{
  const SfMatteWindowArgs windows = { *level, alloc_values (work, level, SF_WINDOW_VALUES) };
  const SfMatteLinkArgs links = { *level, windows.windows, alloc_values (work, level, SF_LINKS) };

  SF_MATTE_RUN (work, sf_matte_window, &windows);
  SF_MATTE_RUN (work, sf_matte_link, &links);
  sf_work_release (work, windows.windows);

  return links.links;
}

/* The coefficients are those of Chebyshev's polynomials of the fourth kind. */
static void
relax (SfWork *work, SfMatteRelaxArgs *args, float **alphas)
{
  const int threads = work->job->threads;

  if (args->level.grid.height < LEAST_SHARED_SPANS)
    work->job->threads = 1;

  for (int i = 1; i <= RELAX_STEPS; i++)
    {
      args->alphas = *alphas;
      args->momentum = (float) sf_max (2 * i - 3, 0) / (float) (2 * i + 1);
      args->rate = (float) (8 * i - 4) / (float) (2 * i + 1);
      SF_MATTE_RUN (work, sf_matte_relax, args);
      SF_SWAP (*alphas, args->others);
    }

  work->job->threads = threads;
}

static void
solve_level (SfWork *work, const SfMatteLevel *level, const SfRims *rims, Estimate *estimate)
{
  SfMatteRelaxArgs args = { .level = *level, .links = make_links (work, level) };

  inherit (work, rims, estimate, &args);
  search (work, rims, estimate, &args);
  relax (work, &args, &estimate->alphas);
  sf_work_release (work, args.links);
  sf_work_release (work, args.guesses);
  sf_work_release (work, args.trusts);
  sf_work_release (work, args.others);
}

static SfStatus
run_steps (SfJob *job, void *data)
{
  Problem *problem = data;
  SfMatteFinishArgs finish = { 0 };
  Estimate estimate = { 0 };
  SfRims rims;
  SfWork work;

  sf_work_begin (&work, job, count_launches (&problem->pyramid));
  for (int side = 0; side < 2; side++)
    {
      const SfPlane *rim = &problem->rims[side];

      rims.samples[side] = sf_work_import (&work, rim->pixels, sf_plane_bytes (rim));
      rims.counts[side] = rim->width;
    }

  for (int shift = problem->pyramid.count - 1; shift >= 0; shift--)
    {
      sf_matte_level_release (&work, &finish.level);
      finish.level = sf_matte_level_import (&work, &problem->pyramid, shift);
      solve_level (&work, &finish.level, &rims, &estimate);
    }

  finish.alphas = estimate.alphas;
  finish.coverage = sf_work_alloc (&work, sf_grid_area (&finish.level.grid), sizeof (uint16_t));
  SF_MATTE_RUN (&work, sf_matte_finish, &finish);
  problem->coverage =
    (SfPlane) { NULL, SF_SPAN_WIDTH, finish.level.grid.height, sizeof (uint16_t) };
  sf_work_export (&work, finish.coverage, &problem->coverage);

  return sf_work_end (&work);
}

static void
clear_problem (Problem *problem)
{
  sf_matte_pyramid_clear (&problem->pyramid);
  sf_plane_clear (&problem->rims[0]);
  sf_plane_clear (&problem->rims[1]);
  sf_plane_clear (&problem->coverage);
}

#define AUTO_PROBLEM __attribute__ ((cleanup (clear_problem))) Problem

static SfStatus
pose (Problem *problem, const SfPlane *picture, const SfPlane *trimap, const SfJob *job)
{
  SF_TRY (sf_matte_pyramid_make (&problem->pyramid, picture, trimap, job));

  return problem->pyramid.count > 0 ? sf_rims_list (problem->pyramid.levels, problem->rims) : SF_OK;
}

static SfStatus
solve_probe (SfJob *job, uint64_t *digest)
{
  SF_AUTO_PLANE picture = { 0 };
  SF_AUTO_PLANE trimap = { 0 };
  AUTO_PROBLEM problem = { 0 };

  SF_TRY (sf_matte_probe_input (&picture, &trimap));
  SF_TRY (pose (&problem, &picture, &trimap, job));
  SF_TRY (run_steps (job, &problem));
  *digest = sf_digest (problem.coverage.pixels, sf_plane_bytes (&problem.coverage));

  return SF_OK;
}

SfStatus
sf_matte_solve (const SfPlane *picture, const SfPlane *trimap, SfPlane *selection, SfJob *job)
{
  static SfProbe probe = { .solve = solve_probe };
  AUTO_PROBLEM problem = { 0 };

  SF_TRY (pose (&problem, picture, trimap, job));
  if (!problem.rims[0].pixels || !problem.rims[1].pixels)
    return SF_OK;

  const double area = (double) sf_plane_area (&problem.pyramid.levels[0].pixels);
  const SfWorkload workload = { SF_KIND_MATTE, area, .gpu_bytes = PIXEL_BYTES * area };

  SF_TRY (sf_job_run (job, &(SfTask) { run_steps, &problem, workload, &probe }));
  sf_matte_unpack (&problem.pyramid, &problem.coverage, selection, job);

  return SF_OK;
}
