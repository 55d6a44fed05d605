#include "check/measure.h"

#include <errno.h>
#include <stdio.h>

#include "check/trials.h"
#include "core/cpu.h"
#include "core/cuda/driver.h"
#include "core/os.h"
#include "core/rates.h"

enum
{
  ROUNDS = 3,    /* the best counts, as the first also loads the kernels */
  PATIENCE = 90, /* the seconds that it waits, in all */
};

typedef struct
{
  SfRates rates;
  SfSpecimen specimens[SF_RATE_SIZES];
  SfJob job; /* the last one, which knows the driver's error */
  SfTiming timing;
  int waited_seconds;
} Measuring;

/* The start of a stretch of time in which other programs should have been idle. */
typedef struct
{
  double clock;
  double spare_seconds;
} Watch;

static Watch
start_watch (void)
{
  return (Watch) { sf_os_clock (), sf_os_spare_seconds () };
}

/* A desktop is never quite idle, so others may have half a processor, or more of very many. The
 * system counts in ticks, which blurs a short stretch. */
static bool
was_quiet (Watch watch)
{
  const double ticks = 0.03;
  const double processors = sf_cpu_processors ();
  const double needed = (processors - fmax (0.5, processors / 32)) * (sf_os_clock () - watch.clock);

  return sf_os_spare_seconds () - watch.spare_seconds + ticks >= needed;
}

static bool
wait_a_second (Measuring *measuring, const char *reason)
{
  if (measuring->waited_seconds++ == PATIENCE)
    {
      printf ("FAILED: %s\n", reason);
      return false;
    }

  sf_os_sleep (1);

  return true;
}

static bool
await_quiet (Measuring *measuring)
{
  for (Watch watch = start_watch ();
       wait_a_second (measuring, "Other programs keep the processor busy."); watch = start_watch ())
    if (was_quiet (watch))
      return true;

  return false;
}

/* Lowers `*best` to the trial's seconds. */
static SfStatus
time_trial (Measuring *measuring, SfTaskKind kind, int size, SfProcessor processor, int threads,
            double *best)
{
  SfJob *job = &measuring->job;

  measuring->timing = (SfTiming) { .kind = kind };
  *job = (SfJob) { .backend = processor == SF_ON_GPU ? SF_BACKEND_CUDA : SF_BACKEND_CPU,
                   .threads = threads,
                   .timing = &measuring->timing };
  SF_TRY (sf_trial_run (kind, &measuring->specimens[size], job));
  *best = fmin (*best, measuring->timing.seconds);

  return job->gpu_status;
}

/* The sides take turns, so that other work cannot spoil every round of one without being seen. */
static SfStatus
time_size (Measuring *measuring, SfTaskKind kind, int size)
{
  SfRate *rate = &measuring->rates.kinds[kind][size];

  if (!measuring->specimens[size].roles.pixels)
    SF_TRY (sf_specimen_draw (&measuring->specimens[size], size));

  *rate = (SfRate) { 0, { INFINITY, INFINITY }, { INFINITY, INFINITY } };
  for (int round = 0; round < ROUNDS; round++)
    for (SfProcessor processor = SF_ON_CPU; processor <= SF_ON_GPU; processor++)
      {
        SF_TRY (time_trial (measuring, kind, size, processor, 1, &rate->on_one_thread[processor]));
        SF_TRY (time_trial (measuring, kind, size, processor, measuring->rates.threads,
                            &rate->on_all_threads[processor]));
      }
  rate->pixels = measuring->timing.pixels;

  return SF_OK;
}

static bool
succeeded (SfStatus status, const Measuring *measuring)
{
  const char *detail = measuring->job.gpu_detail;

  if (status != SF_OK)
    printf ("FAILED: %s %s\n", sf_status_message (status), detail ? detail : "");

  return status == SF_OK;
}

/* After other work has run, the whole kind is timed again: the stretch of a small size is too short
 * to show when that began. */
static bool
measure_kind (Measuring *measuring, SfTaskKind kind)
{
  for (int size = 0; size < SF_RATE_SIZES;)
    {
      const Watch watch = start_watch ();

      if (!succeeded (time_size (measuring, kind, size), measuring))
        return false;

      size = was_quiet (watch) ? size + 1 : 0;
      if (size == 0 && !await_quiet (measuring))
        return false;
    }

  return true;
}

/* The rates of another card or driver are dropped. */
static bool
open_card (Measuring *measuring, bool anew)
{
  const double start = sf_os_clock ();

  if (!succeeded (sf_cuda_open (&measuring->job.gpu_detail), measuring))
    return false;

  const double seconds = sf_os_clock () - start;
  SfRates *rates = &measuring->rates;

  *rates = sf_rates_load ();
  if (anew || strcmp (rates->card, sf_cuda_describe ()) != 0)
    {
      *rates = sf_rates_new ();
      rates->opening_seconds = seconds;
      snprintf (rates->card, sizeof rates->card, "%s", sf_cuda_describe ());
    }

  return true;
}

static bool
cache_has_failed (void)
{
  char path[SF_RATES_PATH_SIZE] = "The cache";
  const int cause = errno;

  sf_rates_path (path, "");
  printf ("FAILED: %s cannot be written: %s\n", path, strerror (cause));

  return false;
}

static bool
measure_missing (Measuring *measuring)
{
  for (SfRates *rates = &measuring->rates; !sf_rates_are_whole (rates);)
    {
      printf ("Timing %s\n", sf_trial_name (rates->kind_count));
      if (!measure_kind (measuring, rates->kind_count))
        return false;

      rates->kind_count++;
      if (!sf_rates_save (rates))
        return cache_has_failed ();
    }

  return true;
}

/* Only a user's own run waits for another, which would otherwise do all that this one is for. */
static int
await_lock (Measuring *measuring, bool anew)
{
  static const char taken[] = "Another seamfield-check is measuring.";
  int lock;

  while ((lock = sf_rates_lock ()) < 0)
    if (errno != EWOULDBLOCK)
      {
        cache_has_failed ();
        break;
      }
    else if (!anew || !wait_a_second (measuring, taken))
      break;

  return lock;
}

bool
sf_measure_rates (bool anew)
{
  Measuring measuring = { 0 };

  if (!sf_cuda_may_have_card ())
    return succeeded (sf_cuda_open (&measuring.job.gpu_detail), &measuring);

  const int lock = await_lock (&measuring, anew);

  if (lock < 0)
    return false;

  const bool is_whole = await_quiet (&measuring) && open_card (&measuring, anew)
                        && measure_missing (&measuring);

  for (int size = 0; size < SF_RATE_SIZES; size++)
    sf_specimen_clear (&measuring.specimens[size]);
  sf_os_unlock_file (lock);

  return is_whole;
}

static void
print_table (const SfRates *rates)
{
  printf ("%s\n%s, opened in %.2f s\n\n", rates->host, rates->card, rates->opening_seconds);
  printf ("%-33s %19s %11d threads\n", "Milliseconds", "1 thread", rates->threads);
  printf ("%-23s %9s %9s %9s %9s %9s\n", "task", "pixels", "cpu", "cuda", "cpu", "cuda");

  for (int kind = 0; kind < rates->kind_count; kind++)
    for (const SfRate *rate = rates->kinds[kind]; rate < rates->kinds[kind] + SF_RATE_SIZES; rate++)
      printf ("%-23s %9.0f %9.1f %9.1f %9.1f %9.1f\n", sf_trial_name (kind), rate->pixels,
              1e3 * rate->on_one_thread[SF_ON_CPU], 1e3 * rate->on_one_thread[SF_ON_GPU],
              1e3 * rate->on_all_threads[SF_ON_CPU], 1e3 * rate->on_all_threads[SF_ON_GPU]);
}

bool
sf_print_rates (void)
{
  const SfRates rates = sf_rates_load ();
  char path[SF_RATES_PATH_SIZE];

  if (rates.kind_count > 0 && sf_rates_path (path, ""))
    {
      print_table (&rates);
      printf ("\nThey are kept in %s\n", path);
    }

  if (!sf_rates_are_whole (&rates))
    printf ("%d of %d kinds of task have been timed here. Until all are, auto uses the CPU.\n",
            rates.kind_count, SF_KIND_COUNT);

  return sf_rates_are_whole (&rates);
}
