/* Times the first model from its opening to its maps, as a plug-in's process meets it. */
#include <stdio.h>

#include "bench.h"
#include "core/os.h"
#include "filters/common/model.h"

enum
{
  RUNS = 5
};

typedef struct
{
  const char *name;
  int untimed_runs;
  int timed_runs;
} Case;

static SfPlane photo;

static double
processor_seconds (void)
{
  return (double) clock () / CLOCKS_PER_SEC;
}

static void
detect (int runs)
{
  require (sf_model_diagnose (&(SfJob) BENCH_JOB));

  for (int i = 0; i < runs; i++)
    {
      SF_AUTO_DETECTIONS found = { 0 };

      require (sf_model_detect (&photo, &found, &(SfJob) BENCH_JOB));
    }
}

/* The score is the processor's time, over all threads. */
static double
run_case (const void *data, double *score)
{
  const Case *chosen = data;

  if (chosen->untimed_runs >= 0)
    detect (chosen->untimed_runs);

  const double start = sf_os_clock ();
  const double used = processor_seconds ();

  detect (chosen->timed_runs);
  *score = processor_seconds () - used;

  return sf_os_clock () - start;
}

/* The argument is a photograph. The model is where the plug-in would look for it. */
int
main (G_GNUC_UNUSED int argc, char **argv)
{
  static const Case cases[] = {
    { "opening", -1, 0 },
    { "first run", 0, 1 },
    { "a later run", 1, 1 },
    { "from opening to maps", -1, 1 },
  };

  setvbuf (stdout, NULL, _IOLBF, 0);
  photo = load_picture (argv[1]);
  printf ("%-20s %8s %10s %8s\n", "", "clock", "processor", "memory");

  for (int i = 0; i < SF_COUNT_OF (cases); i++)
    {
      const Measure best = measure (run_case, &cases[i], RUNS);

      printf ("%-20s %5.0f ms %7.0f ms %5.0f MB\n", cases[i].name, 1e3 * best.seconds,
              1e3 * best.score, 1e-6 * best.peak_bytes);
    }

  return 0;
}
