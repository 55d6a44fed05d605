/* The models that Seamfield can run. Their weights are their makers' own files, which the user
 * installs. Their graphs are built in, and name each tensor by its place in that file. */
#pragma once

#include <stddef.h>
#include <stdint.h>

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
  SF_MAX_GRAPHS = 2,
  SF_MAX_RANK = 6,
};

typedef enum
{
  SF_ELEMENT_FLOAT,
  SF_ELEMENT_INT64,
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
  const char *file;    /* as it is installed, and as the graphs name it */

  /* Where it lies on the hub. */
  const char *repository;
  const char *revision;
  const char *hub_file;

  size_t size;
  const char *sha256;
  SfOnnxGraph graphs[SF_MAX_GRAPHS];
} SfModel;

extern const SfModel sf_models[SF_MODEL_COUNT];

/* Reads the model's file from `folder` into memory from sf_alloc(). This checks the size, and
 * leaves the checksum to the caller. */
SfStatus sf_model_read_weights (const SfModel *model, const char *folder, uint8_t **weights);
