/* One call of an engine: where it runs, on how many threads, and where its progress is reported. */
#pragma once

#include "core/status.h"
#include "core/workload.h"

typedef enum
{
  SF_BACKEND_AUTO,
  SF_BACKEND_CPU,
  SF_BACKEND_CUDA,
  SF_BACKEND_PORTABLE, /* the CPU without SIMD: the standard that the others are held to */
  SF_BACKEND_EAGER,    /* as `auto`, but on the GPU whatever the rates say: for tests */
} SfBackend;

/* The code that a back end resolves to. */
typedef enum
{
  SF_VARIANT_PORTABLE,
  SF_VARIANT_SIMD, /* AVX2 on x86, NEON on 64-bit ARM */
  SF_VARIANT_CUDA,
} SfVariant;

/* The address of `table_portable`, `table_simd`, `table_cpu` or `table_cuda`, as the job's variant
 * demands. Only tables that this build has are named. */
#ifdef HAVE_SIMD
#define SF_FOR_CPU(job, table) \
  ((job)->variant == SF_VARIANT_SIMD ? &table##_simd : &table##_portable)
#else
#define SF_FOR_CPU(job, table) ((void) (job), &table##_portable)
#endif

#ifdef HAVE_CUDA
#define SF_FOR_DEVICE(job, table) ((job)->variant == SF_VARIANT_CUDA ? &table##_cuda : &table##_cpu)
#else
#define SF_FOR_DEVICE(job, table) ((void) (job), &table##_cpu)
#endif

/* Called on the thread that called the engine, with 0 to 1. Returning false cancels the job. */
typedef bool (*SfProgressFunc) (double fraction, void *data);

/* How much work each side has done: in the seconds that the CPU would need for it if `auto` has
 * rates, or else in pixels. */
typedef struct
{
  double cpu;
  double gpu;
} SfTally;

/* Adds up the tasks of one kind, for whoever measures its rates. */
typedef struct
{
  SfTaskKind kind;
  double pixels;
  double seconds;
} SfTiming;

/* All zeros is a valid job. */
typedef struct
{
  SfBackend backend;
  int threads; /* 0: as many as the machine has */
  SfProgressFunc progress;
  void *progress_data;
  SfTiming *timing; /* or NULL */

  /* Set by the engine. */
  SfVariant variant;      /* of the task that is running, or ran last */
  SfTally tally;          /* of all tasks so far. A cache keeps this with its result */
  SfStatus gpu_status;    /* why the GPU was given up, or SF_OK */
  const char *gpu_detail; /* the driver's name for that error, or NULL */
} SfJob;

/* Counts a job's work, in any unit. */
typedef struct
{
  const SfJob *job;
  double total; /* 0 for a short step, which only asks whether to go on */
  double done;
} SfMeter;

/* Tells the job's listener. SF_CANCELLED if it wants to stop. */
SfStatus sf_meter_advance (SfMeter *meter, double amount);

/* For a loop of many short steps, which `index` counts: now and then, asks whether to go on. */
static inline SfStatus
sf_meter_poll (SfMeter *meter, unsigned index)
{
  return (index + 1) % (1 << 14) ? SF_OK : sf_meter_advance (meter, 0);
}

int sf_job_threads (const SfJob *job);

/* Whether the GPU has done most of the work. */
bool sf_job_ran_on_gpu (const SfJob *job);

/* The same as "cuda" or "cpu". */
const char *sf_job_backend_used (const SfJob *job);
