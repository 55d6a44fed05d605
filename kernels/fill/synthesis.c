/* The coarsest level is filled ring by ring from the rim, like an onion. Each level then alternates
 * search and vote, and hands its matches down. The coarse levels decide what the hole shows; the
 * fine ones only align the pieces, and choose where they meet.
 *
 * The weights of this folder were chosen on outlines of figures, moved onto the background of 108
 * photographs of COCO, by the scores of tests/bench/bench-fill.py; on holes across
 * their straight edges; and by eye on removals and extensions.
 */
#include "fill/operations.h"
#include "fill/solver.h"

enum
{
  PEELING_PASSES = 2, /* for each ring */
  SEED_TRIES = 8,     /* in each pass at the coarsest level */
  MOST_ITERATIONS = 7,
  FEWEST_ITERATIONS = 2,

  FREE_LEVELS = 3, /* the coarsest, where a match may go anywhere */
  NEAR_RADIUS = 4, /* how far it may move at the others */

  /* Coherence matters more as the pieces become final. See SfFillSearchArgs. */
  COARSEST_INCOHERENCE = 15,
  INCOHERENCE = 30,
  FINEST_INCOHERENCE = 80,

  /* With less, slivers that match the blurred vote line the seams, and hide the step there. */
  FREE_LEAST_MISFIT = 60,
  LEAST_MISFIT = 300,

  DRAFT_TILES = 150, /* a draft searches no level that has more */

  /* Up to here a card searches with a warp for each node. That pays up to about 600 nodes for each
   * multiprocessor, and this suits a small card. */
  MOST_NODES_FOR_WARPS = 10000,
};

typedef struct
{
  SfWork work;
  const SfFillLayout *layout;
  const SfFillLines *lines; /* for each level; NULL if there are none */
  int variation;
  bool is_draft;
  int coarsest;
  SfFillLevel levels[SF_MAX_LEVELS];
  const SfCoord *seeds;
  uint32_t *crowd_counts;
  uint64_t random;
} Synthesis;

static SfGrid
list_grid (int count)
{
  return (SfGrid) { .width = SF_LIST_WIDTH, .height = sf_divide_up (count, SF_LIST_WIDTH) };
}

static bool
is_free (const Synthesis *synthesis, int number)
{
  return number == synthesis->coarsest
         || (number > 0 && synthesis->coarsest - number < FREE_LEVELS);
}

static SfGrid
crowd_grid (const SfLevelLayout *level)
{
  return (SfGrid) { .width = sf_divide_up (level->width, SF_CROWD_SIDE),
                    .height = sf_divide_up (level->height, SF_CROWD_SIDE) };
}

static int
iterations_at (const Synthesis *synthesis, int number)
{
  const SfFillLayout *layout = synthesis->layout;
  const int depth = synthesis->coarsest - number;

  if (depth > 0 && synthesis->is_draft && layout->levels[number].tiles.count > DRAFT_TILES)
    return 0;
  if (!is_free (synthesis, number))
    return FEWEST_ITERATIONS;

  return sf_min (MOST_ITERATIONS - 2 * depth, 1 + layout->ring_count);
}

/* Progress is counted in passes over a node. */
static double
count_work (const Synthesis *synthesis)
{
  const SfFillLayout *layout = synthesis->layout;
  double work = 0;

  for (int i = 0; i <= synthesis->coarsest; i++)
    work += (double) layout->levels[i].tiles.count * SF_TILE_NODES
            * (iterations_at (synthesis, i)
               + (i == synthesis->coarsest ? PEELING_PASSES * layout->ring_count : 0));

  return work;
}

static SfCrowds
count_crowds (Synthesis *synthesis, int number)
{
  const SfFillLevel *level = &synthesis->levels[number];
  const SfFillZeroArgs zero = { crowd_grid (&synthesis->layout->levels[number]),
                                synthesis->crowd_counts };
  const SfFillCountArgs count = { list_grid (sf_node_count (level)),
                                  *level,
                                  { zero.words, zero.grid.width } };

  SF_RUN (&synthesis->work, sf_fill_zero, &zero);
  SF_RUN (&synthesis->work, sf_fill_count, &count);

  return count.crowds;
}

/* A coarse level has too few nodes to fill a card with a thread for each. */
static void
run_search (SfWork *work, const SfFillSearchArgs *args)
{
  SF_CUDA_MODULE (module, sf_fill_search_fatbin);

  if (!sf_work_on_gpu (work) || sf_node_count (&args->level) > MOST_NODES_FOR_WARPS)
    SF_RUN (work, sf_fill_search, args);
  else if (sf_work_step (work))
    SF_CUDA_LAUNCH (&work->cuda, &module, sf_fill_search_by_warps,
                    SF_SHAPE (SF_LIST_WIDTH / SF_SEARCH_WARPS, args->grid.height),
                    SF_SHAPE (32, SF_SEARCH_WARPS), args);
}

static void
search (Synthesis *synthesis, int number, int front, int pass, SfCrowds crowds)
{
  const SfFillLevel *level = &synthesis->levels[number];
  const bool is_coarsest = number == synthesis->coarsest;
  SfFillSearchArgs args = {
    .grid = list_grid (sf_node_count (level) / 2),
    .level = *level,
    .front = front,
    .incoherence = number == 0   ? FINEST_INCOHERENCE
                   : is_coarsest ? COARSEST_INCOHERENCE
                                 : INCOHERENCE,
    .least_misfit = is_free (synthesis, number) ? FREE_LEAST_MISFIT : LEAST_MISFIT,
    .crowds = crowds,
    .jump = pass % 2 ? 3 : 7,
    .radius = is_free (synthesis, number) ? sf_max (level->width, level->height) / 2 : NEAR_RADIUS,
    .seeds = synthesis->seeds,
    .seed_count = synthesis->layout->seed_count,
    .seed_tries = is_coarsest ? SEED_TRIES : 0,
    .key = sf_random (&synthesis->random),
    .lines = synthesis->lines ? synthesis->lines + number : NULL,
    .variation = is_free (synthesis, number) ? synthesis->variation : 0,
    .depth = synthesis->coarsest - number,
  };

  for (args.color = 0; args.color < 2; args.color++)
    run_search (&synthesis->work, &args);

  synthesis->work.meter.done += sf_node_count (level);
}

static void
vote (Synthesis *synthesis, int number, int front)
{
  const SfFillLevel *level = &synthesis->levels[number];
  const SfFillVoteArgs args = { list_grid (sf_node_count (level)), *level, front };

  SF_RUN (&synthesis->work, sf_fill_vote, &args);
}

static void
peel (Synthesis *synthesis)
{
  for (int ring = SF_RING_FIRST; ring <= synthesis->layout->ring_count; ring++)
    {
      const SfCrowds crowds = count_crowds (synthesis, synthesis->coarsest);

      for (int pass = 0; pass < PEELING_PASSES; pass++)
        search (synthesis, synthesis->coarsest, ring, pass, crowds);
      vote (synthesis, synthesis->coarsest, ring);
    }
}

static void
solve_level (Synthesis *synthesis, int number, SfLattice lattice)
{
  const SfFillLevel *level = &synthesis->levels[number];
  const bool is_coarsest = number == synthesis->coarsest;
  const int iterations = iterations_at (synthesis, number);
  const SfFillInheritArgs inherit = { list_grid (sf_node_count (level)), *level,
                                      level[!is_coarsest], is_coarsest ? synthesis->seeds : NULL,
                                      lattice };

  SF_RUN (&synthesis->work, sf_fill_inherit, &inherit);
  if (is_coarsest)
    peel (synthesis);
  else if (iterations > 0)
    vote (synthesis, number, 0);

  for (int i = 0; i < iterations; i++)
    {
      search (synthesis, number, 0, i,
              is_free (synthesis, number) ? count_crowds (synthesis, number) : (SfCrowds) { 0 });
      vote (synthesis, number, 0);
    }
}

static void
pick_origins (Synthesis *synthesis, int guide_pitch, SfPlane *origins)
{
  const SfFillLayout *layout = synthesis->layout;
  const int count = layout->levels[0].tiles.count * SF_TILE_AREA;
  const SfFillPickArgs args = {
    .grid = list_grid (count),
    .level = synthesis->levels[0],
    .origins = sf_work_alloc (&synthesis->work, count, sizeof (int)),
    .first = layout->window.top * guide_pitch + layout->window.left,
    .guide_pitch = guide_pitch,
    .is_voted = iterations_at (synthesis, 0) > 0,
  };

  *origins = (SfPlane) { NULL, SF_TILE_AREA, count / SF_TILE_AREA, sizeof (int) };
  SF_RUN (&synthesis->work, sf_fill_pick, &args);
  sf_work_export (&synthesis->work, args.origins, origins);
}

SfStatus
sf_fill_synthesize (SfPlane *origins, const SfFillProblem *problem, SfJob *job)
{
  const SfPlane *guide = problem->guide;
  const SfFillLayout *layout = problem->layout;
  const SfFillParams *params = problem->params;
  Synthesis synthesis = { .layout = layout,
                          .variation = params->variation,
                          .is_draft = params->is_draft,
                          .coarsest = layout->level_count - 1,
                          .random = (uint64_t) params->variation };
  const SfGrid crowds = crowd_grid (&layout->levels[sf_min (synthesis.coarsest, 1)]);
  SfWork *work = &synthesis.work;
  SfFillLines lines[SF_MAX_LEVELS] = { 0 };

  for (int i = 0; i < layout->level_count; i++)
    for (; lines[i].count < problem->lines.count; lines[i].count++)
      lines[i].lines[lines[i].count] =
        sf_line_scale (problem->lines.lines[lines[i].count], 1 / (float) (1 << i));

  sf_work_begin (work, job, (int) fmin (count_work (&synthesis), INT32_MAX));
  sf_fill_pyramid_build (synthesis.levels, layout, guide, work);
  synthesis.crowd_counts = sf_work_alloc (work, crowds.height, crowds.width * sizeof (uint32_t));
  synthesis.seeds = sf_work_import (work, layout->seeds, layout->seed_count * sizeof (SfCoord));
  if (problem->lines.count > 0)
    synthesis.lines = sf_work_import (work, lines, layout->level_count * sizeof *lines);

  for (int i = synthesis.coarsest; i >= 0; i--)
    solve_level (&synthesis, i, i == 0 ? problem->lattice : (SfLattice) { 0 });

  pick_origins (&synthesis, guide->width, origins);

  return sf_work_end (work);
}
