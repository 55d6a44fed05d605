/* Copies, buffers and the choice of a side, without any engine. */
#include <glib.h>

#include "core/cuda/driver.h"
#include "core/frozen.h"
#include "core/task.h"
#include "tests/cuda-sim/counts.h"

#define assert_ok(call) g_assert_cmpint (call, ==, SF_OK)

enum
{
  MB = 1 << 20
};

static SimCounts *counts;
static SfJob on_gpu = { .backend = SF_BACKEND_CUDA, .threads = 2, .variant = SF_VARIANT_CUDA };

/* No two slices of it are alike. */
static SfPlane
numbers (int width, int height, uint32_t first)
{
  SfPlane plane;

  assert_ok (sf_plane_init (&plane, width, height, 4));
  for (size_t i = 0; i < sf_plane_area (&plane); i++)
    ((uint32_t *) plane.pixels)[i] = first + i;

  return plane;
}

/* Imports a plane, and checks what comes back. */
static SfStatus
round_trip (const SfPlane *plane)
{
  const size_t bytes = sf_plane_bytes (plane);
  g_autofree void *back = g_malloc0 (bytes);
  SfCuda cuda;

  sf_cuda_begin (&cuda, &on_gpu);
  sf_cuda_download (&cuda, back, sf_cuda_import (&cuda, plane->pixels, bytes), bytes);
  SF_TRY (sf_cuda_end (&cuda));
  g_assert_true (memcmp (back, plane->pixels, bytes) == 0);

  return SF_OK;
}

static size_t
uploads_of_trip (const SfPlane *plane)
{
  counts->uploaded_bytes = 0;
  assert_ok (round_trip (plane));

  return counts->uploaded_bytes;
}

/* The pinned slots are made on the way, so some of those calls fail too. */
static void
test_large_copies_survive_each_failure (void)
{
  SF_AUTO_PLANE plane = numbers (2201, 2001, 0);
  int failures = 0;

  sf_tasks_open_gpu (NULL);
  g_setenv ("SIM_FAIL_CODE", "1", TRUE);

  for (int call = 1; call <= 40; call++)
    {
      g_autofree char *number = g_strdup_printf ("%d", call);

      counts->calls = 0;
      g_setenv ("SIM_FAIL_CALL", number, TRUE);
      failures += round_trip (&plane) != SF_OK;
    }

  g_assert_cmpint (counts->calls, <, 40);
  g_unsetenv ("SIM_FAIL_CALL");
  g_assert_cmpint (failures, >, 15);

  counts->staged_bytes = 0;
  assert_ok (round_trip (&plane));
  g_assert_cmpuint (counts->staged_bytes, ==, 2 * sf_plane_bytes (&plane));
  sf_cuda_free_spares ();
  g_assert_cmpuint (counts->held_bytes, ==, 0);
}

static void
test_only_frozen_planes_stay (void)
{
  SF_AUTO_PLANE plane = numbers (100, 100, 0);

  g_assert_cmpuint (uploads_of_trip (&plane), ==, 40000);
  sf_plane_freeze (&plane);
  g_assert_cmpuint (uploads_of_trip (&plane), ==, 40000);
  g_assert_cmpuint (uploads_of_trip (&plane), ==, 0);

  /* Other pixels at the same address. */
  sf_thaw (plane.pixels);
  *(uint32_t *) plane.pixels = 7;
  sf_plane_freeze (&plane);
  g_assert_cmpuint (uploads_of_trip (&plane), ==, 40000);

  const SfPlane freed = plane;

  sf_plane_clear (&plane);
  g_assert_cmpuint (sf_frozen_serial (freed.pixels, 1), ==, 0);
}

static void
test_copies_give_way_on_a_full_card (void)
{
  SF_AUTO_PLANE first = numbers (100, 100, 0);
  SF_AUTO_PLANE second = numbers (100, 110, 1);

  sf_plane_freeze (&first);
  assert_ok (round_trip (&first));
  g_setenv ("SIM_MEMORY", "50000", TRUE);
  assert_ok (round_trip (&second));
  g_assert_cmpuint (uploads_of_trip (&first), ==, 40000);
  g_unsetenv ("SIM_MEMORY");
}

static void
test_released_buffers_are_reused_or_freed (void)
{
  SfCuda cuda;

  sf_cuda_free_spares ();
  *counts = (SimCounts) { .held_bytes = counts->held_bytes };

  sf_cuda_begin (&cuda, &on_gpu);
  sf_cuda_release (&cuda, sf_cuda_alloc (&cuda, MB, 100));
  sf_cuda_release (&cuda, sf_cuda_alloc (&cuda, MB, 50));
  g_assert_cmpint (counts->allocations, ==, 1);
  sf_cuda_alloc (&cuda, MB, 200);
  assert_ok (sf_cuda_end (&cuda));
  g_assert_cmpuint (counts->peak_bytes, ==, (size_t) 200 * MB);
}

/* What the card holds after a run that has needed so many megabytes. */
static size_t
left_by_run (int megabytes)
{
  SfCuda cuda;

  sf_cuda_begin (&cuda, &on_gpu);
  sf_cuda_alloc (&cuda, megabytes, MB);
  assert_ok (sf_cuda_end (&cuda));

  return counts->held_bytes / MB;
}

static void
test_few_spares_outlive_a_run (void)
{
  sf_cuda_free_spares ();
  counts->allocations = 0;
  g_assert_cmpuint (left_by_run (8), ==, 8);
  g_assert_cmpuint (left_by_run (5), ==, 8);
  g_assert_cmpint (counts->allocations, ==, 1);
  g_assert_cmpuint (left_by_run (3), ==, 11);
  g_assert_cmpuint (left_by_run (257), ==, 0);
}

static SfStatus
count_runs (SfJob *job, void *runs)
{
  ((int *) runs)[job->variant == SF_VARIANT_CUDA]++;

  return SF_OK;
}

/* Whether the task runs on the GPU. It must run just once. */
static bool
takes_gpu (SfJob *job, SfWorkload workload)
{
  int runs[2] = { 0, 0 };

  assert_ok (sf_job_run (job, &(SfTask) { count_runs, runs, workload, NULL }));
  g_assert_cmpint (runs[0] + runs[1], ==, 1);

  return runs[1];
}

static void
test_what_does_not_fit_is_not_begun (void)
{
  const SfWorkload large = { .pixels = 100, .gpu_bytes = 1e10 };
  SfJob job = { .backend = SF_BACKEND_EAGER };
  int runs[2] = { 0, 0 };

  g_assert_false (takes_gpu (&job, large));
  g_assert_cmpint (job.gpu_status, ==, SF_ERROR_CUDA_MEMORY);
  g_assert_true (takes_gpu (&job, (SfWorkload) { .pixels = 100, .gpu_bytes = 1e9 }));

  job = (SfJob) { .backend = SF_BACKEND_CUDA };
  g_assert_cmpint (sf_job_run (&job, &(SfTask) { count_runs, runs, large, NULL }), ==,
                   SF_ERROR_CUDA_MEMORY);
  g_assert_cmpint (runs[0] + runs[1], ==, 0);
  g_assert_false (
    takes_gpu (&job, (SfWorkload) { .pixels = 1, .gpu_bytes = 1e10, .may_spill = true }));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  counts = sim_find_counts ();

  /* The first needs the driver as it is at the start. */
  g_test_add_func ("/runtime/large-copies", test_large_copies_survive_each_failure);
  g_test_add_func ("/runtime/frozen", test_only_frozen_planes_stay);
  g_test_add_func ("/runtime/full-card", test_copies_give_way_on_a_full_card);
  g_test_add_func ("/runtime/reuse", test_released_buffers_are_reused_or_freed);
  g_test_add_func ("/runtime/kept-spares", test_few_spares_outlive_a_run);
  g_test_add_func ("/runtime/no-room", test_what_does_not_fit_is_not_begun);

  return g_test_run ();
}
