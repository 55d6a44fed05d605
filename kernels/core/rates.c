#include "core/rates.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/cpu.h"
#include "core/os.h"
#include "core/sample.h"

/* Only the build that wrote a file reads it, so it is just the bytes of this. The digest shows if
 * it is damaged, or is being written at this moment. */
typedef struct
{
  SfRates rates;
  uint64_t digest;
} Record;

typedef struct
{
  char text[120];
} Machine;

static Machine
describe_machine (void)
{
  Machine machine;

  snprintf (machine.text, sizeof machine.text, "%s, %s" SF_SIMD_NAME ", %d threads", sf_cpu_name (),
            sf_cpu_has_simd () ? "" : "no ", sf_cpu_threads ());

  return machine;
}

SfRates
sf_rates_new (void)
{
  SfRates rates = { .threads = sf_cpu_threads () };

  snprintf (rates.host, sizeof rates.host, "Seamfield " PACKAGE_VERSION " on %s",
            describe_machine ().text);

  return rates;
}

/* Machines that share a home folder each get a file, as does each choice among several cards. A new
 * version of Seamfield replaces the old one's. */
bool
sf_rates_path (char path[SF_RATES_PATH_SIZE], const char *suffix)
{
  const Machine machine = describe_machine ();
  const char *cards = getenv ("CUDA_VISIBLE_DEVICES");
  const uint64_t name = sf_digest (machine.text, strlen (machine.text))
                        + (cards ? sf_digest (cards, strlen (cards)) : 0);
  char folder[SF_RATES_PATH_SIZE];

  return sf_os_cache_folder (folder, sizeof folder)
         && snprintf (path, SF_RATES_PATH_SIZE, "%s/seamfield/rates-%08x%s", folder,
                      (unsigned) (name >> 32), suffix)
              < SF_RATES_PATH_SIZE;
}

static FILE *
open_record (const char *mode)
{
  char path[SF_RATES_PATH_SIZE];

  return sf_rates_path (path, "") ? fopen (path, mode) : NULL;
}

SfRates
sf_rates_load (void)
{
  const SfRates fresh = sf_rates_new ();
  FILE *file = open_record ("rb");
  Record record;

  if (!file)
    return fresh;

  const bool is_ours = fread (&record, sizeof record, 1, file) == 1
                       && record.digest == sf_digest (&record.rates, sizeof record.rates)
                       && strcmp (record.rates.host, fresh.host) == 0;

  fclose (file);

  return is_ours ? record.rates : fresh;
}

bool
sf_rates_save (const SfRates *rates)
{
  const Record record = { *rates, sf_digest (rates, sizeof *rates) };
  FILE *file = open_record ("wb");
  const bool is_written = file && fwrite (&record, sizeof record, 1, file) == 1;

  return file && fclose (file) == 0 && is_written;
}

int
sf_rates_lock (void)
{
  char path[SF_RATES_PATH_SIZE];

  errno = ENOENT;
  if (!sf_rates_path (path, ".lock"))
    return -1;

  for (char *slash = path; (slash = strchr (slash + 1, '/'));)
    {
      *slash = '\0';
      sf_os_make_folder (path);
      *slash = '/';
    }

  return sf_os_lock_file (path);
}

double
sf_rates_lock_age (void)
{
  char path[SF_RATES_PATH_SIZE];

  /* A clock that was set back must not put off the measuring for years. */
  return sf_rates_path (path, ".lock") ? fabs (sf_os_file_age (path)) : INFINITY;
}

/* Amdahl's law, through the times on one thread and on all. */
static double
seconds_on (const SfRate *rate, SfProcessor processor, int threads, int all)
{
  const double lost = threads < all ? (1.0 / threads - 1.0 / all) / (1 - 1.0 / all) : 0;

  return lost * rate->on_one_thread[processor] + (1 - lost) * rate->on_all_threads[processor];
}

/* Between the measured sizes and beyond them, times follow straight lines. Below the smallest, the
 * card's is that of its launches, which do not shrink. */
double
sf_rates_seconds (const SfRates *rates, const SfWorkload *workload, SfProcessor processor,
                  int threads)
{
  const SfRate *sizes = rates->kinds[workload->kind];
  int size = 0;

  while (size < SF_RATE_SIZES - 2 && workload->pixels > sizes[size + 1].pixels)
    size++;

  const double below = seconds_on (&sizes[size], processor, threads, rates->threads);
  const double above = seconds_on (&sizes[size + 1], processor, threads, rates->threads);
  const double excess = workload->pixels - sizes[size].pixels;

  if (excess < 0)
    return processor == SF_ON_GPU ? below : below * workload->pixels / sizes[0].pixels;

  return below + fmax (above - below, 0) * excess / (sizes[size + 1].pixels - sizes[size].pixels);
}
