#include "core/cpu.h"

#include <stdlib.h>
#include <string.h>

#ifdef __x86_64__
#include <cpuid.h>
#endif

#ifdef _OPENMP
#include <omp.h>
#else
#define omp_get_max_threads() 1
#define omp_get_num_procs() 1
#define omp_get_thread_num() 0
#endif

bool
sf_cpu_has_simd (void)
{
#if defined HAVE_AVX2
  const bool present = __builtin_cpu_supports ("avx2");
#elif defined HAVE_NEON
  const bool present = true; /* in every 64-bit ARM processor */
#else
  const bool present = false;
#endif

  return present && !getenv ("SEAMFIELD_NO_SIMD");
}

const char *
sf_cpu_name (void)
{
#ifdef __x86_64__
  static _Thread_local unsigned words[3 * 4 + 1];

  for (unsigned *part = words, leaf = 0x80000002; part < words + 3 * 4; part += 4, leaf++)
    __cpuid (leaf, part[0], part[1], part[2], part[3]);

  return (char *) words + strspn ((char *) words, " ");
#else
  return "a processor";
#endif
}

int
sf_cpu_processors (void)
{
  return omp_get_num_procs ();
}

int
sf_cpu_threads (void)
{
  return omp_get_max_threads ();
}

int
sf_cpu_thread_index (void)
{
  return omp_get_thread_num ();
}
