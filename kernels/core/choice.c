#include "core/choice.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "core/cuda/driver.h"
#include "core/os.h"
#include "core/rates.h"

/* A user's picture is not the one that was timed, so a close race goes to the CPU. */
static const double HANDICAP = 1.25;

/* How soon a measuring that did not finish is taken up again. */
static const double RETRY_SECONDS = 3600;

/* Rates by which the card is never opened would never be found to be another card's. So the
 * background looks now and then, and ends at once if it is the same. */
static const double RECHECK_SECONDS = 7 * 24 * 3600;

static SfRates rates;
static atomic_bool has_rates_loaded;

/* What the tasks so far would have saved, had the card been open. */
static _Atomic int64_t missed_microseconds;

/* What the tasks that are on the card now should take. The lanes of a batch queue for it. */
static _Atomic int64_t booked_microseconds;

static int64_t
microseconds (double seconds)
{
  return (int64_t) (1e6 * seconds);
}

static void
load_rates (void)
{
  rates = sf_rates_load ();
  has_rates_loaded = true;
}

static bool
rates_hold (void)
{
  return sf_rates_are_whole (&rates)
         && (!sf_cuda_is_open () || strcmp (rates.card, sf_cuda_describe ()) == 0);
}

/* No process knows how many tasks are to come. It opens the card once doing without has cost as
 * much as the opening, and so never loses more than that time. Other threads stay on the CPU
 * meanwhile, as the count starts again. */
static bool
open_for (int64_t gain)
{
  const char *detail;

  if (sf_cuda_is_open ())
    return true;

  missed_microseconds += gain;
  if (missed_microseconds < microseconds (rates.opening_seconds))
    return false;

  missed_microseconds = 0;

  return sf_cuda_open (&detail) == SF_OK && rates_hold ();
}

SfChoice
sf_choice_make (const SfWorkload *workload, int threads)
{
  static SfOnce once = SF_ONCE_INIT;

  sf_os_once (&once, load_rates);
  if (!rates_hold ())
    return (SfChoice) { .weight = workload->pixels };

  const double on_cpu = sf_rates_seconds (&rates, workload, SF_ON_CPU, threads);
  const double on_gpu = sf_rates_seconds (&rates, workload, SF_ON_GPU, threads);
  const int64_t gain = microseconds (on_cpu - HANDICAP * on_gpu) - booked_microseconds;

  if (gain <= 0 || !open_for (gain))
    return (SfChoice) { .weight = on_cpu };

  booked_microseconds += microseconds (on_gpu);

  return (SfChoice) { true, on_cpu, on_gpu };
}

void
sf_choice_end (const SfChoice *choice)
{
  booked_microseconds -= microseconds (choice->booked_seconds);
}

bool
sf_choice_claim_measuring (void)
{
  if (!has_rates_loaded || getenv ("SEAMFIELD_NO_MEASURING")
      || sf_rates_lock_age () < (rates_hold () ? RECHECK_SECONDS : RETRY_SECONDS)
      || !sf_cuda_may_have_card ())
    return false;

  const int lock = sf_rates_lock ();

  if (lock >= 0)
    sf_os_unlock_file (lock);

  return lock >= 0;
}
