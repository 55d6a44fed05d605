/* The seam searches on the simulated driver: their seams are the CPU's, and what they spend. */
#include <glib.h>

#include "core/cuda/driver.h"
#include "core/sample.h"
#include "counts.h"
#include "seam/seams.h"

static SfPicture
noise (int width, int height, uint32_t mask)
{
  SfPicture picture = { 0 };
  uint64_t seed = 1;

  g_assert_cmpint (sf_plane_init (&picture.guide, width, height, 4), ==, SF_OK);
  for (int i = 0; i < width * height; i++)
    ((uint32_t *) picture.guide.pixels)[i] = sf_random (&seed) & mask;

  return picture;
}

/* Makes all columns important but one, so that each path that can reach it runs along it. */
static void
mark_valley (SfPicture *picture, int x)
{
  SfPlane *marks = &picture->marks;

  g_assert_cmpint (sf_plane_init (marks, picture->guide.width, picture->guide.height, 1), ==,
                   SF_OK);
  memset (marks->pixels, SF_MAX_IMPORTANCE, sf_plane_bytes (marks));
  for (int y = 0; y < marks->height; y++)
    *(uint8_t *) sf_plane_pixel (marks, x, y) = 0;
}

static SfSeams
seams_on (SfVariant variant, const SfPicture *picture, SfSeamParams params, int count)
{
  SfSeams seams = sf_seams_for (picture, SF_AXIS_WIDTH);
  SfJob job = { .threads = 1, .variant = variant };

  g_assert_cmpint (
    sf_seams_extend (&seams, count, picture, &params, &job, &(SfMeter) { .job = &job }), ==, SF_OK);
  g_assert_cmpint (seams.count, ==, count);

  return seams;
}

/* Returns what the driver has counted. */
static SimCounts
compare_search (const SfPicture *picture, SfSeamParams params, int count)
{
  SimCounts *counts = sim_find_counts ();

  sf_cuda_free_spares ();
  *counts = (SimCounts) { .held_bytes = counts->held_bytes };

  SF_AUTO_SEAMS expected = seams_on (SF_VARIANT_PORTABLE, picture, params, count);
  SF_AUTO_SEAMS found = seams_on (SF_VARIANT_CUDA, picture, params, count);
  const size_t bytes = sizeof *found.positions * count * found.length;

  g_assert_cmpmem (found.positions, bytes, expected.positions, bytes);
  g_assert_cmpmem (found.costs, sizeof *found.costs * count, expected.costs,
                   sizeof *found.costs * count);

  return *counts;
}

static SimCounts
compare_with_cpu (const SfPicture *picture, int count)
{
  return compare_search (picture, (SfSeamParams) { .search = SF_SEARCH_EXACT }, count);
}

/* As tall as a photograph of 13 MP. The last turn only finds that the batch is finished. */
static void
test_launches (void)
{
  SF_AUTO_PICTURE picture = noise (12, 2984, 0x0303);

  g_assert_cmpint (compare_with_cpu (&picture, 3).launches, ==, 4 * (3 + 1));
}

static void
test_long_chain_is_split (void)
{
  SF_AUTO_PICTURE picture = noise (3, 2 * 64 * 512, ~0u);

  g_assert_cmpint (compare_with_cpu (&picture, 1).launches, ==, 5 * (1 + 1));
}

/* A block passes a barrier in each chunk of each tile, of which this picture has at least six. */
static void
test_little_is_swept_again (void)
{
  SF_AUTO_PICTURE picture = noise (4000, 64, ~0u);
  const size_t one = compare_with_cpu (&picture, 1).barriers;
  const size_t each_further = (compare_with_cpu (&picture, 5).barriers - one) / 4;

  g_assert_cmpuint (each_further, <, one / 6);
}

/* Removing a valley changes all the paths below it, which here fill more than a tile. */
static void
test_wide_changes (void)
{
  SF_AUTO_PICTURE picture = noise (1000, 900, 0x0f0f);

  mark_valley (&picture, 490);
  compare_with_cpu (&picture, 3);
}

/* Gaps close from both sides, in several bands, until no column is left. */
static void
test_to_the_last_column (void)
{
  SF_AUTO_PICTURE picture = noise (24, 259, 0x0101);

  compare_with_cpu (&picture, 24);
}

/* Each energy has loops of its own, with marks and without. The picture spans several warps, and
 * its halves end within a chunk. */
static void
test_each_loop (void)
{
  SF_AUTO_PICTURE picture = noise (260, 150, 0x1f1f);

  for (int i = 0; i < 8; i++)
    {
      if (i == 4)
        mark_valley (&picture, 50);

      compare_search (&picture,
                      (SfSeamParams) { .search = i % 2 ? SF_SEARCH_FAST : SF_SEARCH_EXACT,
                                       .energy = i / 2 % 2 ? SF_ENERGY_GRADIENT : SF_ENERGY_FORWARD,
                                       .rigidity = i },
                      3);
    }
}

/* A lane chooses among several strips, and the quota runs out in the middle of a turn. */
static void
test_many_strips (void)
{
  SF_AUTO_PICTURE picture = noise (4400, 9, 0x0101);

  compare_search (&picture, (SfSeamParams) { .search = SF_SEARCH_FAST }, 101);
}

static void
test_workload_covers_memory (void)
{
  SF_AUTO_PICTURE picture = noise (400, 130, ~0u);
  const SimCounts counts = compare_with_cpu (&picture, 1);
  const double stated = sf_seams_gpu_bytes (400, 130, 1);

  g_assert_cmpfloat ((double) counts.peak_bytes, <=, stated);
  g_assert_cmpfloat ((double) counts.peak_bytes, >, 0.7 * stated);
}

int
main (int argc, char **argv)
{
  const char *detail;

  g_test_init (&argc, &argv, NULL);
  g_assert_cmpint (sf_cuda_open (&detail), ==, SF_OK);

  g_test_add_func ("/seams/workload-covers-memory", test_workload_covers_memory);
  g_test_add_func ("/seams/four-launches-for-each", test_launches);
  g_test_add_func ("/seams/long-chain-is-split", test_long_chain_is_split);
  g_test_add_func ("/seams/little-is-swept-again", test_little_is_swept_again);
  g_test_add_func ("/seams/wide-changes", test_wide_changes);
  g_test_add_func ("/seams/each-loop", test_each_loop);
  g_test_add_func ("/seams/many-strips", test_many_strips);
  g_test_add_func ("/seams/to-the-last-column", test_to_the_last_column);

  return g_test_run ();
}
