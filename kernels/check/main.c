/* seamfield-check: holds every variant of every engine to the portable one, and times them. */
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "check/measure.h"
#include "check/shapes.h"
#include "check/suites.h"
#include "core/cpu.h"
#include "core/cuda/driver.h"
#include "core/os.h"

enum
{
  EXIT_USAGE = 2,
  TIMED_RUNS = 3,
  BACKGROUND_SECONDS = 600,
  MOST_THREADS = 1024,
  MOST_COUNTED = 1000000000,
};

static const char usage[] =
  "Usage: seamfield-check [OPTION]... [ENGINE]...\n"
  "Checks that every way to run Seamfield on this machine gives the same bytes.\n"
  "\n"
  "  --time         also time each of them on large pictures, in one table\n"
  "  --require-gpu  fail if no GPU can be used\n"
  "  --small        use only small inputs\n"
  "  --first N      start with input N (0); the first ones are the extreme ones\n"
  "  --inputs N     check N inputs for each engine (30)\n"
  "  --seed N       choose other random inputs (1)\n"
  "  --seconds N    after N seconds, check only the first input of each engine that is left\n"
  "  --threads N    use N threads of the CPU (all)\n"
  "  --coverage     only write the figures of the timed distance fields, as a PGM file\n"
  "  --rates        only show the times by which auto chooses between the CPU and the GPU\n"
  "  --measure      only measure those times again, store them and show them\n"
  "  --measure-missing\n"
  "                 only measure those that are missing, as Seamfield does by itself\n"
  "  --help, --version\n"
  "\n"
  "Exits with 0 if all agree, 1 if not or if nothing was compared, 2 for a wrong option.\n"
  "Engines:";

typedef struct
{
  int timed;
  int require_gpu;
  int small;
  int first;
  int inputs;
  int seed;
  int seconds; /* 0: no limit */
  int threads;
} Options;

typedef struct
{
  const char *name;
  SfBackend backend;
} Variant;

typedef struct
{
  Options options;
  const SfSuite *suites[SF_COUNT_OF (sf_suites)];
  int suite_count;
  double end; /* by the clock */
  Variant variants[3];
  int variant_count;
  int passed;
  int failed;
} Run;

static void
find_variants (Run *run)
{
  const char *detail;
  const double start = sf_os_clock ();
  const SfStatus gpu = sf_cuda_open (&detail);

  run->variants[run->variant_count++] = (Variant) { "portable", SF_BACKEND_PORTABLE };
  if (sf_cpu_has_simd ())
    run->variants[run->variant_count++] = (Variant) { SF_SIMD_ID, SF_BACKEND_CPU };
  if (gpu == SF_OK)
    run->variants[run->variant_count++] = (Variant) { "cuda", SF_BACKEND_CUDA };

  printf ("CPU: %s" SF_SIMD_NAME ", %d threads\n", sf_cpu_has_simd () ? "" : "no ",
          run->options.threads);
  if (gpu == SF_OK)
    printf ("GPU: %s, opened in %.2f s\n", sf_cuda_describe (), sf_os_clock () - start);
  else
    printf ("GPU: none. %s %s\n", sf_status_message (gpu), detail ? detail : "");

  run->failed += gpu != SF_OK && run->options.require_gpu;
}

/* Solves one input, and holds the result to `expected` unless that is NULL. */
static bool
solve (Run *run, const SfSuite *suite, SfInputSize size, int number, Variant variant, int threads,
       const SfOutcome *expected, SfOutcome *outcome)
{
  const uint64_t seed = (uint64_t) run->options.seed << 32 | (uint32_t) number;
  SfJob job = { .backend = variant.backend, .threads = threads };
  const SfStatus status = suite->solve (size, number, seed, &job, outcome);

  if (status == SF_OK && (!expected || outcome->digest == expected->digest))
    {
      run->passed += expected != NULL;
      return true;
    }

  run->failed++;
  printf ("FAILED %s on %s, input %d (%s): %s %s\n", suite->name, variant.name, number,
          outcome->label, status == SF_OK ? "The result differs." : sf_status_message (status),
          job.gpu_detail ? job.gpu_detail : "");

  return false;
}

static void
compare (Run *run, const SfSuite *suite, double end)
{
  const SfInputSize size = run->options.small ? SF_INPUT_SMALL : SF_INPUT_LARGE;
  const int failed = run->failed;
  int count = 0;

  for (; count < run->options.inputs && (count == 0 || sf_os_clock () < end); count++)
    {
      const int number = run->options.first + count;
      SfOutcome expected;
      SfOutcome outcome;

      sf_cuda_free_spares ();

      /* The standard is one thread, so the portable code is checked too: on several. */
      if (solve (run, suite, size, number, run->variants[0], 1, NULL, &expected))
        for (int variant = 0; variant < run->variant_count; variant++)
          solve (run, suite, size, number, run->variants[variant], run->options.threads, &expected,
                 &outcome);
    }

  if (count > 0)
    printf ("%s: %s\n", suite->name, run->failed == failed ? "all variants agree" : "FAILED");
  if (count < run->options.inputs)
    printf ("%s: there was time for only %d inputs\n", suite->name, count);
}

/* The best of a few runs; NAN after a failure. */
static double
time_variant (Run *run, const SfSuite *suite, int number, Variant variant,
              const SfOutcome *expected)
{
  double best = INFINITY;
  SfOutcome outcome;

  for (int i = 0; i < TIMED_RUNS; i++)
    {
      if (!solve (run, suite, SF_INPUT_TIMED, number, variant, run->options.threads, expected,
                  &outcome))
        return NAN;

      best = fmin (best, outcome.seconds);
    }

  return best;
}

static void
time_input (Run *run, const SfSuite *suite, int number)
{
  double seconds[SF_COUNT_OF (run->variants)] = { 0 };
  const int last = sf_max (run->variant_count - 1, 0);
  SfOutcome expected;

  if (!solve (run, suite, SF_INPUT_TIMED, number, run->variants[0], run->options.threads, NULL,
              &expected))
    return;

  seconds[0] = expected.seconds;
  for (int i = 1; i <= last; i++)
    seconds[i] = time_variant (run, suite, number, run->variants[i], &expected);

  printf ("%-9s %-46s", suite->name, expected.label);
  for (int i = 0; i <= last; i++)
    printf (" %9.1f", 1e3 * seconds[i]);
  printf (" %7.1fx\n", seconds[sf_max (last - 1, 0)] / seconds[last]);
}

static void
print_times (Run *run)
{
  printf (
    "\nMilliseconds, on %d threads of the CPU; for cuda with the copies to and from the card.\n"
    "The gain is that of the last variant over the one before it.\n%-9s %-46s",
    run->options.threads, "engine", "input");
  for (int i = 0; i < run->variant_count; i++)
    printf (" %9s", run->variants[i].name);
  printf (" %8s\n", "gain");

  for (int i = 0; i < run->suite_count; i++)
    for (int number = 0; number < run->suites[i]->timed_count; number++)
      if (sf_os_clock () < run->end)
        time_input (run, run->suites[i], number);
      else
        printf ("%-9s (no time was left)\n", run->suites[i]->name);

  puts ("");
}

static void *
end_in_time (void *nothing __attribute__ ((unused)))
{
  sf_os_sleep (BACKGROUND_SECONDS);
  _Exit (EXIT_FAILURE);
}

/* Nobody watches this process, so it sees to its own end, even if the driver hangs. */
static bool
measure_in_background (void)
{
  SfThread guard;

  return sf_os_start_thread (&guard, end_in_time, NULL) && sf_measure_rates (false);
}

static int
parse_count (const char *text, int least, int most)
{
  char *end;
  const long count = strtol (text, &end, 10);

  if (end == text || *end || count < least || count > most)
    {
      fprintf (stderr, "seamfield-check: '%s' is not a whole number from %d to %d\n", text, least,
               most);
      exit (EXIT_USAGE);
    }

  return (int) count;
}

static const SfSuite *
parse_suite (const char *name)
{
  for (int i = 0; i < SF_COUNT_OF (sf_suites); i++)
    if (strcmp (name, sf_suites[i]->name) == 0)
      return sf_suites[i];

  fprintf (stderr, "seamfield-check: there is no engine '%s'; --help lists them\n", name);
  exit (EXIT_USAGE);
}

static void
parse_options (int argc, char **argv, Options *options)
{
  const struct option known[] = {
    { "time", no_argument, &options->timed, 1 },
    { "require-gpu", no_argument, &options->require_gpu, 1 },
    { "small", no_argument, &options->small, 1 },
    { "first", required_argument, NULL, 'f' },
    { "inputs", required_argument, NULL, 'i' },
    { "seed", required_argument, NULL, 's' },
    { "seconds", required_argument, NULL, 't' },
    { "threads", required_argument, NULL, 'j' },
    { "coverage", no_argument, NULL, 'c' },
    { "rates", no_argument, NULL, 'r' },
    { "measure", no_argument, NULL, 'm' },
    { "measure-missing", no_argument, NULL, 'b' },
    { "help", no_argument, NULL, 'h' },
    { "version", no_argument, NULL, 'v' },
    { 0 },
  };

  for (int option; (option = getopt_long (argc, argv, "", known, NULL)) != -1;)
    switch (option)
      {
      case 0:
        break;
      case 'f':
        options->first = parse_count (optarg, 0, MOST_COUNTED);
        break;
      case 'i':
        options->inputs = parse_count (optarg, 0, MOST_COUNTED);
        break;
      case 's':
        options->seed = parse_count (optarg, 0, MOST_COUNTED);
        break;
      case 't':
        options->seconds = parse_count (optarg, 0, MOST_COUNTED);
        break;
      case 'j':
        options->threads = parse_count (optarg, 1, MOST_THREADS);
        break;
      case 'c':
        exit (sf_shape_write (stdout, SF_SHAPE_FIGURES, SF_TIMED_SIDE) ? EXIT_SUCCESS
                                                                       : EXIT_FAILURE);
      case 'r':
        exit (sf_print_rates () ? EXIT_SUCCESS : EXIT_FAILURE);
      case 'm':
        exit (sf_measure_rates (true) && sf_print_rates () ? EXIT_SUCCESS : EXIT_FAILURE);
      case 'b':
        exit (measure_in_background () ? EXIT_SUCCESS : EXIT_FAILURE);
      case 'h':
        fputs (usage, stdout);
        for (int i = 0; i < SF_COUNT_OF (sf_suites); i++)
          printf (" %s", sf_suites[i]->name);
        puts ("");
        exit (EXIT_SUCCESS);
      case 'v':
        puts ("seamfield-check " PACKAGE_VERSION);
        exit (EXIT_SUCCESS);
      default:
        exit (EXIT_USAGE);
      }
}

/* Those that are named, or else all. */
static void
choose_suites (Run *run, char **names, int name_count)
{
  for (int i = 0; i < SF_COUNT_OF (sf_suites); i++)
    {
      bool is_wanted = name_count == 0;

      for (int name = 0; name < name_count; name++)
        is_wanted |= parse_suite (names[name]) == sf_suites[i];
      if (is_wanted)
        run->suites[run->suite_count++] = sf_suites[i];
    }
}

int
main (int argc, char **argv)
{
  Run run = { .options = { .inputs = 30, .seed = 1, .threads = sf_cpu_threads () } };

  setvbuf (stdout, NULL, _IOLBF, 0);
  parse_options (argc, argv, &run.options);
  choose_suites (&run, argv + optind, argc - optind);
  run.end = sf_os_clock () + (run.options.seconds > 0 ? run.options.seconds : 1e9);
  find_variants (&run);

  /* Each suite gets an equal share of the time that is left. */
  for (int i = 0; i < run.suite_count; i++)
    compare (&run, run.suites[i],
             sf_os_clock () + (run.end - sf_os_clock ()) / (run.suite_count - i));

  if (run.options.timed)
    print_times (&run);

  printf ("%d agree, %d failed\n", run.passed, run.failed);
  if (run.passed + run.failed == 0)
    puts ("FAILED: nothing was compared.");

  return run.failed || !run.passed ? EXIT_FAILURE : EXIT_SUCCESS;
}
