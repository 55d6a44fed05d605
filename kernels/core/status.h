/* How an engine call ended. */
#pragma once

#include <stdbool.h>

typedef enum
{
  SF_OK,
  SF_CANCELLED,
  SF_ERROR_MEMORY,
  SF_ERROR_SIZE,
  SF_ERROR_AREA,  /* of a distance field */
  SF_ERROR_NOISE, /* in a multi-channel field */
  SF_ERROR_NOTHING_LEFT,
  SF_ERROR_NO_HOLE,
  SF_ERROR_NO_MATERIAL,
  SF_ERROR_NOTHING_TO_CUT,
  SF_ERROR_NOTHING_ALLOWED,
  SF_ERROR_NO_SUBJECT,
  SF_ERROR_NO_OBJECT,
  SF_ERROR_MANY_REGIONS,

  /* Why there is no network. */
  SF_ERROR_RUNTIME_NOT_BUILT,
  SF_ERROR_RUNTIME_MISSING,
  SF_ERROR_RUNTIME_FAILED,
  SF_ERROR_WEIGHTS_MISSING,
  SF_ERROR_WEIGHTS_CUT,
  SF_ERROR_WEIGHTS_WRONG,

  /* The GPU's failures come last: the CPU may still do the job. */
  SF_ERROR_CUDA_NOT_BUILT,
  SF_ERROR_CUDA_NO_DRIVER,
  SF_ERROR_CUDA_NO_DEVICE,
  SF_ERROR_CUDA_UNSUPPORTED,
  SF_ERROR_CUDA_MEMORY,
  SF_ERROR_CUDA_WRONG_RESULT,
  SF_ERROR_CUDA_FAILED,
} SfStatus;

/* Returns from the calling function unless `call` succeeds. */
#define SF_TRY(call)                         \
  do                                         \
    {                                        \
      const SfStatus sf_try_status = (call); \
      if (sf_try_status != SF_OK)            \
        return sf_try_status;                \
    }                                        \
  while (0)

/* Defines FREE_variable(), which frees what a variable points to when that leaves its scope. */
#define SF_DEFINE_CLEANUP(Type, free)                               \
  static inline void free##_variable (__typeof__ (Type) **variable) \
  {                                                                 \
    free (*variable);                                               \
  }

/* Marks a string for xgettext; the caller translates. */
#define SF_MESSAGE(text) text

bool sf_status_blames_gpu (SfStatus status);

/* An English sentence, which is also a key of the gettext catalogues. */
const char *sf_status_message (SfStatus status);
