/* The arguments of Content-Aware Fill. */
#pragma once

#include "core/job.h"
#include "filters/common/arguments.h"

typedef enum
{
  SF_TARGET_SELECTION,
  SF_TARGET_TRANSPARENCY,
} SfFillTarget;

typedef struct
{
  SfFillTarget target;
  gpointer source_mask;
  int grow;
  int variation;
  SfOutput output;
  SfBackend backend;
  gpointer mask;
} SfFillSettings;

extern const SfArgument sf_fill_arguments[];
