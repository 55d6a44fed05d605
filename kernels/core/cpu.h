/* What the processor offers. */
#pragma once

#include <stdbool.h>

/* The vector instructions that the files named *-simd.c are compiled for, in prose and as an id. */
#ifdef __aarch64__
#define SF_SIMD_NAME "NEON"
#define SF_SIMD_ID "neon"
#else
#define SF_SIMD_NAME "AVX2"
#define SF_SIMD_ID "avx2"
#endif

/* False if the processor or the build lacks them, or if SEAMFIELD_NO_SIMD is set. */
bool sf_cpu_has_simd (void);

/* What it calls itself, if it does. */
const char *sf_cpu_name (void);

/* How many processors this process may use. */
int sf_cpu_processors (void);

/* How many threads OpenMP would start, and which of them is calling. 1 and 0 without OpenMP. */
int sf_cpu_threads (void);
int sf_cpu_thread_index (void);
