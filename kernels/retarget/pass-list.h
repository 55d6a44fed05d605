/* Passes of seams over a picture, each over what the one before has left. */
#pragma once

#include "seam/carving.h"

/* All zeros is an empty list. It owns the seams of all but its first `borrowed` passes. */
typedef struct
{
  SfPass *items;
  int count;
  int borrowed;
} SfPassList;

/* Appends a pass whose seams outlive the list. These come before all others. */
SfStatus sf_passes_borrow (SfPassList *passes, SfPass pass);

/* Appends a pass, and moves its seams into the list. */
SfStatus sf_passes_adopt (SfPassList *passes, SfPass pass);

void sf_passes_clear (SfPassList *passes);

/* Whether any goes through protected pixels. */
bool sf_passes_trespass (const SfPassList *passes);
