/* The models that Seamfield can run. Their weights are their makers' own files, which the user
 * installs. Their graphs are built in, and name each tensor by its place in that file. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "core/status.h"

#define SF_MODEL_HUB "https://huggingface.co"

typedef enum
{
  SF_MODEL_SUBJECTS,
  SF_MODEL_OBJECTS,
  SF_MODEL_COUNT,
} SfModelId;

enum
{
  SF_MAX_GRAPHS = 5,
  SF_MAX_RANK = 6,
};

typedef enum
{
  SF_ELEMENT_FLOAT,
  SF_ELEMENT_INT64,
  SF_ELEMENT_INT8,
} SfElement;

/* The caller owns the values, also those of an output. The shape may differ from run to run. */
typedef struct
{
  const char *name;
  SfElement element;
  int rank;
  int64_t shape[SF_MAX_RANK];
  void *values;
} SfTensor;

size_t sf_tensor_bytes (const SfTensor *tensor);

/* The bytes of an ONNX file. */
typedef struct
{
  const uint8_t *bytes;
  size_t size;
} SfOnnxGraph;

typedef struct
{
  const char *name;    /* as in `seamfield model install NAME` */
  const char *purpose; /* a sentence, to be translated */
  const char *file;    /* as it is installed */

  /* Where it lies on the hub. */
  const char *repository;
  const char *revision;
  const char *hub_file;

  size_t size;
  const char *sha256;
  SfOnnxGraph graphs[SF_MAX_GRAPHS];
  bool runs_in_parts; /* which the caller shares among threads, so that a run gets only one */
} SfModel;

extern const SfModel sf_models[SF_MODEL_COUNT];

/* Opens the model's file in `folder`. This checks the size, and leaves the checksum to the caller.
 * Close the file after a failure too, unless it is NULL. */
SfStatus sf_model_open_file (const SfModel *model, const char *folder, FILE **file);

/* Closes a file when its variable leaves the scope. */
#define SF_AUTO_FILE __attribute__ ((cleanup (sf_close_file_variable))) FILE *

static inline void
sf_close_file_variable (FILE **file)
{
  if (*file)
    fclose (*file);
}
