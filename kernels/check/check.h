/* What each engine gives to seamfield-check. */
#pragma once

#include "core/inline.h"
#include "core/job.h"

/* Of the square pictures that are timed. Powers of two favour some code and hinder other. */
#define SF_TIMED_SIDE 4000

typedef struct
{
  char label[120]; /* the input, in words */
  uint64_t digest; /* of the result */
  double seconds;  /* in the engine */
} SfOutcome;

typedef enum
{
  SF_INPUT_SMALL, /* few enough pixels for a simulated GPU */
  SF_INPUT_LARGE,
  SF_INPUT_TIMED, /* what users bring */
} SfInputSize;

typedef struct
{
  const char *name;
  int timed_count; /* how many inputs of SF_INPUT_TIMED it has */

  /* Makes input `number` from the seed, the same every time, and solves it. The first numbers are
   * extreme inputs, the others random; small input 0 is tiny. */
  SfStatus (*solve) (SfInputSize size, int number, uint64_t seed, SfJob *job, SfOutcome *outcome);
} SfSuite;
