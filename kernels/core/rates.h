/* How long each kind of task has taken on this machine, on either side. `seamfield-check` measures
 * that once (check/measure.h), and the user's cache folder keeps it for `auto` (core/choice.h). */
#pragma once

#include "core/workload.h"

enum
{
  SF_RATE_SIZES = 3,
  SF_RATES_PATH_SIZE = 4096,
};

typedef enum
{
  SF_ON_CPU,
  SF_ON_GPU, /* with the copies, and whatever of the task is left to the CPU */
} SfProcessor;

typedef struct
{
  double pixels;
  double on_one_thread[2]; /* seconds, by SfProcessor */
  double on_all_threads[2];
} SfRate;

typedef struct
{
  char host[160]; /* Seamfield's version, the processor and its threads */
  char card[160]; /* with its driver */
  int threads;
  int kind_count; /* how many have been measured, in the order of SfTaskKind */
  double opening_seconds;
  SfRate kinds[SF_KIND_COUNT][SF_RATE_SIZES]; /* from the smallest to the largest */
} SfRates;

/* Rates for this host, with nothing measured yet. */
SfRates sf_rates_new (void);

/* What the cache holds. A file that is missing, damaged or another host's gives new rates. */
SfRates sf_rates_load (void);

/* The caller holds the lock. */
bool sf_rates_save (const SfRates *rates);

static inline bool
sf_rates_are_whole (const SfRates *rates)
{
  return rates->kind_count == SF_KIND_COUNT;
}

/* What such a task should take, by whole rates. */
double sf_rates_seconds (const SfRates *rates, const SfWorkload *workload, SfProcessor processor,
                         int threads);

/* Of the file with the rates, or with `suffix` of one beside it. False if there is no cache. */
bool sf_rates_path (char path[SF_RATES_PATH_SIZE], const char *suffix);

/* Reserves the measuring for this process, as sf_os_lock_file() does. */
int sf_rates_lock (void);

/* The seconds since that was last tried; infinite if it never was. */
double sf_rates_lock_age (void);
