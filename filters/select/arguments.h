/* The arguments of Snap Selection to Edges. */
#pragma once

#include "filters/common/arguments.h"
#include "snap/snap.h"

typedef enum
{
  SF_SNAP_TO_SELECTION,
  SF_SNAP_TO_PATH,
  SF_SNAP_TO_FIELD,
} SfSnapOutput;

typedef enum
{
  SF_START_SELECTION,
  SF_START_SUBJECT,
} SfSnapStart;

typedef struct
{
  SfSnapParams params;
  bool track;
  SfSnapOutput output;
  SfBackend backend;
  SfSnapStart start;
} SfSnapSettings;

extern const SfArgument sf_snap_arguments[];

/* Those of Select > Subject, which leaves the rest at their defaults. */
extern const SfArgument sf_subject_arguments[];
