/* Where a crop of a given size may be placed. */
#pragma once

#include "reframe/framing.h"

/* Evenly spaced beginnings along one axis. */
typedef struct
{
  int first;
  int last;
  int steps; /* between those */
  int length;
} SfPlaces;

/* By SfAxis, the places for a crop of `size` within the task's room. As far as it can, it obeys the
 * anchor, and then holds what is protected, the focus, and the `lead`, which may be NULL. Returns
 * how many crops that makes. */
int sf_places_find (SfPlaces *places, const SfReframeTask *task, const int *size,
                    const SfLead *lead);

/* One of those crops, by its number. */
void sf_places_crop (const SfPlaces *places, int number, SfInterval *crop);
