/* Makes each driver call fail in turn. The driver opens only once, so each try is a fork. */
#include <glib.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "check/suites.h"
#include "core/cuda/driver.h"
#include "tests/cuda-sim/counts.h"

enum
{
  EXIT_NOT_REACHED = 3
};

typedef struct
{
  const SfSuite *suite;
  SfBackend backend;
  const char *code;
} Case;

/* Solves a suite's tiny first input. */
static SfStatus
solve (const SfSuite *suite, SfJob *job, uint64_t *digest)
{
  SfOutcome outcome = { 0 };

  job->threads = 1;

  const SfStatus status = suite->solve (SF_INPUT_SMALL, 0, 1, job, &outcome);

  *digest = outcome.digest;

  return status;
}

static uint64_t
expected_digest (const SfSuite *suite)
{
  uint64_t digest;

  g_assert_cmpint (solve (suite, &(SfJob) { .backend = SF_BACKEND_PORTABLE }, &digest), ==, SF_OK);

  return digest;
}

static int
fail_one_call (const Case *test, int call, uint64_t expected)
{
  g_autofree char *number = g_strdup_printf ("%d", call);
  const SimCounts *counts = sim_find_counts ();
  SfJob job = { .backend = test->backend };
  uint64_t digest;

  g_setenv ("SIM_FAIL_CALL", number, TRUE);
  g_setenv ("SIM_FAIL_CODE", test->code, TRUE);

  const SfStatus status = solve (test->suite, &job, &digest);
  const int calls = counts->calls;

  g_unsetenv ("SIM_FAIL_CALL");
  sf_cuda_free_spares ();
  g_assert_cmpuint (counts->held_bytes, ==, 0);
  if (status == SF_OK)
    g_assert_cmphex (digest, ==, expected);
  else
    g_assert_true (test->backend == SF_BACKEND_CUDA && sf_status_blames_gpu (status)
                   && job.gpu_detail);

  if (calls >= call)
    return EXIT_SUCCESS;

  g_assert_cmpstr (sf_job_backend_used (&job), ==, "cuda");

  return EXIT_NOT_REACHED;
}

static void
test_each_call (const void *data)
{
  const Case *test = data;
  const uint64_t expected = expected_digest (test->suite);
  int status = 0;
  int call = 0;

  while (status == 0)
    {
      call++;
      if (fork () == 0)
        _exit (fail_one_call (test, call, expected));

      wait (&status);
    }

  g_test_message ("%d calls", call - 1);
  g_assert_true (WIFEXITED (status));
  g_assert_cmpint (WEXITSTATUS (status), ==, EXIT_NOT_REACHED);
  g_assert_cmpint (call, >, 10);
}

static void
test_wrong_answers (const void *suite)
{
  if (g_test_subprocess ())
    {
      SfJob job = { .backend = SF_BACKEND_EAGER };
      uint64_t digest;

      g_setenv ("SIM_CORRUPT", "1", TRUE);
      g_assert_cmpint (solve (suite, &job, &digest), ==, SF_OK);
      g_assert_cmphex (digest, ==, expected_digest (suite));
      g_assert_cmpint (job.gpu_status, ==, SF_ERROR_CUDA_WRONG_RESULT);
      g_assert_cmpstr (sf_job_backend_used (&job), ==, "cpu");
      return;
    }

  g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
  g_test_trap_assert_passed ();
}

static void
test_small_job_leaves_driver_closed (void)
{
  SfOutcome outcome;

  g_assert_cmpint (
    sf_retarget_suite.solve (SF_INPUT_SMALL, 0, 1, &(SfJob) { .threads = 1 }, &outcome), ==, SF_OK);
  g_assert_false (sf_cuda_is_open ());
}

static void
add_test (const SfSuite *suite, const char *name, const void *data, GTestDataFunc test)
{
  g_autofree char *path = g_strdup_printf ("/failures/%s/%s", suite->name, name);

  g_test_add_data_func (path, data, test);
}

int
main (int argc, char **argv)
{
  static Case cases[SF_COUNT_OF (sf_suites)][2];

  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/failures/small-job", test_small_job_leaves_driver_closed);

  for (int i = 0; i < SF_COUNT_OF (sf_suites); i++)
    {
      cases[i][0] = (Case) { sf_suites[i], SF_BACKEND_EAGER, "700" };
      cases[i][1] = (Case) { sf_suites[i], SF_BACKEND_CUDA, "2" };
      add_test (sf_suites[i], "auto-falls-back", &cases[i][0], test_each_call);
      add_test (sf_suites[i], "cuda-says-why", &cases[i][1], test_each_call);
      if (sf_suites[i] != &sf_stencil_suite) /* which only runs within engines */
        add_test (sf_suites[i], "wrong-answers", sf_suites[i], test_wrong_answers);
    }

  return g_test_run ();
}
