/* How `auto` chooses, and how its rates are measured and kept. No time here is real: the linker
 * gives the code a clock that only the stand-ins for the trials advance. */
#include <cuda.h>
#include <glib.h>
#include <glib/gstdio.h>
#include <omp.h>
#include <utime.h>

#include "check/measure.h"
#include "check/trials.h"
#include "core/choice.h"
#include "core/cpu.h"
#include "core/cuda/driver.h"
#include "core/rates.h"
#include "core/task.h"

#define assert_near(found, expected) g_assert_cmpfloat_with_epsilon (found, expected, 1e-6)

static const char CARD[] = "Simulated driver (not a GPU)";
static const double MP = 1e6;

enum
{
  THREADS = 8,
  HOUR = 3600,
};

/* The machine: another program takes some processors and slows the trials, for a stretch of time.
 */
static struct
{
  double clock;
  double spare_seconds;
  double busy_from;
  double busy_until;
  int trials;
  int failing_trial;
} machine;

/* A CPU takes 0.8 s for a megapixel on one thread. The card takes 0.02 s, and 0.01 s to start. */
static double
true_seconds (double pixels, bool on_gpu, int threads)
{
  return on_gpu ? 0.01 + 0.02 * pixels / MP : 0.8 * pixels / MP / threads;
}

static double
pixels_at (int size)
{
  return MP * (1 << 2 * size) / 4;
}

static bool
is_busy (void)
{
  return machine.clock >= machine.busy_from && machine.clock < machine.busy_until;
}

static void
pass (double seconds)
{
  const int others = is_busy () ? sf_divide_up (sf_cpu_processors (), 8) : 0;

  machine.spare_seconds += seconds * (sf_cpu_processors () - others);
  machine.clock += seconds;
}

static SfStatus
take_time (SfJob *job, void *pixels)
{
  if (++machine.trials == machine.failing_trial)
    return SF_ERROR_CUDA_FAILED;

  pass ((1 + is_busy ())
        * true_seconds (*(double *) pixels, job->variant == SF_VARIANT_CUDA, job->threads));

  return SF_OK;
}

/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): the linker's names */
double
__wrap_sf_os_clock (void)
{
  return machine.clock;
}

double
__wrap_sf_os_spare_seconds (void)
{
  return machine.spare_seconds;
}

void
__wrap_sf_os_sleep (int seconds)
{
  pass (seconds);
}

SfStatus __real_sf_specimen_draw (SfSpecimen *specimen, int size);
SfStatus __real_sf_trial_run (SfTaskKind kind, const SfSpecimen *specimen, SfJob *job);

SfStatus
__wrap_sf_specimen_draw (SfSpecimen *specimen, int size)
{
  return sf_plane_init (&specimen->roles, 1 + size, 1, 1);
}

SfStatus
__wrap_sf_trial_run (SfTaskKind kind, const SfSpecimen *specimen, SfJob *job)
{
  double pixels = pixels_at (specimen->roles.width - 1);

  return sf_job_run (job, &(SfTask) { take_time, &pixels, { kind, .pixels = pixels }, NULL });
}

static void
test_each_trial_is_of_its_kind (void)
{
  SF_AUTO_SPECIMEN specimen = { 0 };

  g_assert_cmpint (__real_sf_specimen_draw (&specimen, 0), ==, SF_OK);
  for (SfTaskKind kind = 0; kind < SF_KIND_COUNT; kind++)
    {
      SfTiming timing = { .kind = kind };
      SfJob job = { .backend = SF_BACKEND_CPU, .threads = 1, .timing = &timing };

      g_assert_cmpint (__real_sf_trial_run (kind, &specimen, &job), ==, SF_OK);
      g_assert_cmpfloat (timing.pixels, >, 1000);
    }
}
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */

static SfRates
true_rates (const char *card)
{
  SfRates rates = sf_rates_new ();

  g_snprintf (rates.card, sizeof rates.card, "%s, CUDA %d.%d", card, CUDA_VERSION / 1000,
              CUDA_VERSION % 1000 / 10);
  rates.opening_seconds = 0.5;
  rates.kind_count = SF_KIND_COUNT;

  for (int kind = 0; kind < SF_KIND_COUNT; kind++)
    for (int size = 0; size < SF_RATE_SIZES; size++)
      for (int on_gpu = 0; on_gpu < 2; on_gpu++)
        {
          SfRate *rate = &rates.kinds[kind][size];

          rate->pixels = pixels_at (size);
          rate->on_one_thread[on_gpu] = true_seconds (rate->pixels, on_gpu, 1);
          rate->on_all_threads[on_gpu] = true_seconds (rate->pixels, on_gpu, THREADS);
        }

  return rates;
}

static void
store (SfRates rates)
{
  g_assert_true (g_close (sf_rates_lock (), NULL));
  g_assert_true (sf_rates_save (&rates));
}

static void
assert_true_rates_are_stored (void)
{
  const SfRates stored = sf_rates_load ();
  const SfRates truth = true_rates (CARD);

  g_assert_true (sf_rates_are_whole (&stored));
  g_assert_cmpstr (stored.card, ==, truth.card);
  for (size_t i = 0; i < sizeof truth.kinds / sizeof (double); i++)
    assert_near (((const double *) stored.kinds)[i], ((const double *) truth.kinds)[i]);
}

static char *
path_of (const char *suffix)
{
  char path[SF_RATES_PATH_SIZE];

  g_assert_true (sf_rates_path (path, suffix));

  return g_strdup (path);
}

static void
age_the_lock (int seconds)
{
  g_autofree char *path = path_of (".lock");
  const time_t then = time (NULL) - seconds;

  g_assert_no_errno (g_utime (path, &(struct utimbuf) { then, then }));
}

static SfStatus
do_nothing (G_GNUC_UNUSED SfJob *job, G_GNUC_UNUSED void *data)
{
  return SF_OK;
}

static bool
takes_gpu (SfJob *job, double megapixels)
{
  const SfTask task = { do_nothing, NULL, { SF_KIND_FILL, .pixels = megapixels * MP }, NULL };

  g_assert_cmpint (sf_job_run (job, &task), ==, SF_OK);

  return job->variant == SF_VARIANT_CUDA;
}

static void
test_times_between_and_beyond (void)
{
  const SfRates rates = true_rates (CARD);
  const SfWorkload tiny = { SF_KIND_FILL, .pixels = 1000 };

  for (int pixels = 300000; pixels < 100000000; pixels *= 3)
    for (int threads = 1; threads <= THREADS; threads++)
      for (int on_gpu = 0; on_gpu < 2; on_gpu++)
        assert_near (sf_rates_seconds (&rates, &(SfWorkload) { SF_KIND_FILL, .pixels = pixels },
                                       on_gpu, threads),
                     true_seconds (pixels, on_gpu, threads));

  assert_near (sf_rates_seconds (&rates, &tiny, SF_ON_CPU, 2 * THREADS),
               true_seconds (1000, false, THREADS));
  assert_near (sf_rates_seconds (&rates, &tiny, SF_ON_GPU, 1),
               true_seconds (pixels_at (0), true, 1));
}

static void
test_damaged_files_hold_nothing (void)
{
  g_autofree char *path = path_of ("");
  g_autofree char *bytes = NULL;
  gsize size;

  store (true_rates (CARD));
  assert_true_rates_are_stored ();
  g_assert_true (g_file_get_contents (path, &bytes, &size, NULL));

  for (gsize at = 0; at < size; at += 97)
    {
      g_file_set_contents_full (path, bytes, (gssize) at, 0, 0600, NULL);
      g_assert_cmpint (sf_rates_load ().kind_count, ==, 0);
      bytes[at] ^= 4;
      g_file_set_contents_full (path, bytes, (gssize) size, 0, 0600, NULL);
      g_assert_cmpint (sf_rates_load ().kind_count, ==, 0);
      bytes[at] ^= 4;
    }
}

static void
test_other_hosts_have_their_own (void)
{
  SfRates older = true_rates (CARD);

  store (older);
  omp_set_num_threads (THREADS / 2);
  g_assert_cmpint (sf_rates_load ().kind_count, ==, 0);
  store (true_rates ("Another"));
  omp_set_num_threads (THREADS);
  assert_true_rates_are_stored ();

  g_setenv ("CUDA_VISIBLE_DEVICES", "7", TRUE);
  g_assert_cmpint (sf_rates_load ().kind_count, ==, 0);

  older.host[strlen ("Seamfield ")] = '-';
  store (older);
  g_assert_cmpint (sf_rates_load ().kind_count, ==, 0);
}

static void
test_cpu_until_all_is_measured (void)
{
  SfRates rates = true_rates (CARD);

  rates.kind_count--;
  store (rates);
  g_assert_false (takes_gpu (&(SfJob) { .threads = 1 }, 1000));
  g_assert_false (sf_cuda_is_open ());
}

static void
test_large_task_opens_the_card (void)
{
  store (true_rates (CARD));
  g_assert_false (takes_gpu (&(SfJob) { .threads = THREADS }, 1));
  g_assert_false (sf_cuda_is_open ());
  g_assert_true (takes_gpu (&(SfJob) { .threads = 1 }, 1));
}

/* A megapixel would save 0.1 - 1.25 * 0.03 s, and a tenth of one nothing. */
static void
test_many_small_tasks_open_the_card (void)
{
  SfRates rates = true_rates (CARD);

  rates.opening_seconds = 7.5 * 0.0625;
  store (rates);
  for (int i = 0; i < 100; i++)
    g_assert_false (takes_gpu (&(SfJob) { .threads = THREADS }, 0.1));
  for (int i = 1; i <= 12; i++)
    g_assert_cmpint (takes_gpu (&(SfJob) { .threads = THREADS }, 1), ==, i >= 8);
}

static void
test_open_card_still_competes (void)
{
  SfJob job = { .threads = THREADS };

  store (true_rates (CARD));
  sf_tasks_open_gpu (NULL);
  for (int i = 0; i < 10; i++)
    g_assert_false (takes_gpu (&job, 0.17));

  /* The card has done the last task, but not most of the work. */
  g_assert_true (takes_gpu (&job, 1));
  g_assert_cmpstr (sf_job_backend_used (&job), ==, "cpu");
  g_assert_true (takes_gpu (&job, 1));
  g_assert_cmpstr (sf_job_backend_used (&job), ==, "cuda");
}

/* The CPU takes 0.1 s, and each task ahead on the card 0.03 s. */
static void
test_lanes_do_not_all_queue (void)
{
  const SfWorkload workload = { SF_KIND_FILL, .pixels = MP };
  SfChoice choices[4];

  store (true_rates (CARD));
  sf_tasks_open_gpu (NULL);
  for (int lane = 0; lane < 4; lane++)
    {
      choices[lane] = sf_choice_make (&workload, THREADS);
      g_assert_cmpint (choices[lane].takes_gpu, ==, lane < 3);
    }

  sf_choice_end (&choices[0]);
  for (int i = 0; i < 10; i++)
    g_assert_true (takes_gpu (&(SfJob) { .threads = THREADS }, 1));
}

static void
test_another_card_is_not_trusted (void)
{
  store (true_rates ("Another"));
  age_the_lock (2 * HOUR);
  g_assert_false (takes_gpu (&(SfJob) { .threads = 1 }, 1000));
  g_assert_true (sf_choice_claim_measuring ());
  g_assert_true (sf_measure_rates (false));
  assert_true_rates_are_stored ();
}

static void
test_card_that_is_gone (void)
{
  store (true_rates (CARD));
  age_the_lock (1000 * HOUR);
  g_setenv ("SIM_FAIL_CALL", "1", TRUE);
  g_setenv ("SIM_FAIL_CODE", "100", TRUE);
  g_assert_false (takes_gpu (&(SfJob) { .threads = 1 }, 1000));
  g_assert_cmpint (sf_cuda_failure (), ==, SF_ERROR_CUDA_NO_DEVICE);
  g_assert_false (sf_choice_claim_measuring ());
}

static void
test_measuring_is_claimed_once (void)
{
  takes_gpu (&(SfJob) { .backend = SF_BACKEND_CPU }, 1);
  g_assert_false (sf_choice_claim_measuring ());

  takes_gpu (&(SfJob) { 0 }, 1);
  g_assert_true (sf_choice_claim_measuring ());
  g_assert_false (sf_choice_claim_measuring ());
  g_assert_false (sf_cuda_is_open ());

  const int lock = sf_rates_lock ();

  age_the_lock (2 * HOUR);
  g_assert_false (sf_choice_claim_measuring ());
  g_assert_false (sf_measure_rates (false));
  assert_near (machine.clock, 0);
  g_close (lock, NULL);

  age_the_lock (-2 * HOUR);
  g_assert_true (sf_choice_claim_measuring ());
}

static void
test_whole_rates_are_seldom_rechecked (void)
{
  store (true_rates (CARD));
  takes_gpu (&(SfJob) { 0 }, 0.01);
  age_the_lock (6 * 24 * HOUR);
  g_assert_false (sf_choice_claim_measuring ());
  age_the_lock (8 * 24 * HOUR);
  g_assert_true (sf_choice_claim_measuring ());

  g_assert_true (sf_measure_rates (false));
  g_assert_cmpint (machine.trials, ==, 0);
  g_assert_true (sf_measure_rates (true));
  g_assert_cmpint (machine.trials, >, 0);
}

static void
test_cache_that_cannot_be_written (void)
{
  g_setenv ("XDG_CACHE_HOME", "/dev/null", TRUE);
  g_assert_false (takes_gpu (&(SfJob) { 0 }, 1000));
  g_assert_false (sf_choice_claim_measuring ());
  g_assert_false (sf_measure_rates (true));

  g_unsetenv ("XDG_CACHE_HOME");
  g_unsetenv ("HOME");
  g_assert_false (sf_choice_claim_measuring ());
  g_assert_false (sf_measure_rates (true));
  g_assert_cmpint (machine.trials, ==, 0);
}

static void
test_other_work_spoils_nothing (void)
{
  for (int from = 0; from < 100; from += 3)
    {
      machine.busy_from = machine.clock + from;
      machine.busy_until = machine.busy_from + 40;
      g_assert_true (sf_measure_rates (true));
      assert_true_rates_are_stored ();
    }
}

static void
test_busy_machine_is_left_alone (void)
{
  machine.busy_until = INFINITY;
  g_assert_false (sf_measure_rates (false));
  g_assert_cmpfloat (machine.clock, <, 100);
  g_assert_false (sf_cuda_is_open ());
}

static void
test_measuring_goes_on_where_it_stopped (void)
{
  g_assert_true (sf_measure_rates (true));

  const int each = machine.trials / SF_KIND_COUNT;

  machine.trials = 0;
  machine.failing_trial = 6 * each;
  g_assert_false (sf_measure_rates (true));
  g_assert_cmpint (sf_rates_load ().kind_count, ==, 5);
  g_assert_false (sf_print_rates ());

  g_assert_true (sf_measure_rates (false));
  g_assert_cmpint (machine.trials, ==, (SF_KIND_COUNT + 1) * each);
  assert_true_rates_are_stored ();
  g_assert_true (sf_print_rates ());
}

/* A process opens the card and reads the rates only once. Its cache folder does not exist yet. */
static void
run_alone (const void *test)
{
  if (g_test_subprocess ())
    {
      g_setenv ("XDG_CACHE_HOME", g_get_user_cache_dir (), TRUE);
      g_unsetenv ("SEAMFIELD_NO_MEASURING");
      omp_set_num_threads (THREADS);
      ((GTestFunc) test) ();
      return;
    }

  g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
  g_test_trap_assert_passed ();

  /* The child has removed the folders, which GLib would do here too. */
  g_mkdir_with_parents (g_get_user_cache_dir (), 0700);
}

#define ADD(name) g_test_add_data_func ("/auto/" #name, test_##name, run_alone)

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);

  ADD (times_between_and_beyond);
  ADD (damaged_files_hold_nothing);
  ADD (other_hosts_have_their_own);
  ADD (cpu_until_all_is_measured);
  ADD (large_task_opens_the_card);
  ADD (many_small_tasks_open_the_card);
  ADD (open_card_still_competes);
  ADD (lanes_do_not_all_queue);
  ADD (another_card_is_not_trusted);
  ADD (card_that_is_gone);
  ADD (measuring_is_claimed_once);
  ADD (whole_rates_are_seldom_rechecked);
  ADD (cache_that_cannot_be_written);
  ADD (other_work_spoils_nothing);
  ADD (busy_machine_is_left_alone);
  ADD (measuring_goes_on_where_it_stopped);
  ADD (each_trial_is_of_its_kind);

  return g_test_run ();
}
