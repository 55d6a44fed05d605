/* A typical task of each kind, on pictures of a few sizes, by which the rates are measured. */
#pragma once

#include "check/fur.h"
#include "core/workload.h"

/* The pictures of one size. */
typedef struct
{
  SfFurBall ball;
  SfPlane trimap; /* with the ball's fur unknown */
  SfPlane roles;  /* for a fill, with a hole across the ball's edge */
  SfPlane figures;
} SfSpecimen;

#define SF_AUTO_SPECIMEN __attribute__ ((cleanup (sf_specimen_clear))) SfSpecimen

/* `size` is below SF_RATE_SIZES. Clear it even after a failure. */
SfStatus sf_specimen_draw (SfSpecimen *specimen, int size);
void sf_specimen_clear (SfSpecimen *specimen);

/* Runs a task of that kind, and whatever has to come before it. */
SfStatus sf_trial_run (SfTaskKind kind, const SfSpecimen *specimen, SfJob *job);

const char *sf_trial_name (SfTaskKind kind);
