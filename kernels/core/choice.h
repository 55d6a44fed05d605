/* Where `auto` runs a task, by the rates that were measured on this machine. Without whole rates
 * for the card that is there, that is the CPU. Any thread may call these. */
#pragma once

#include "core/workload.h"

typedef struct
{
  bool takes_gpu;
  double weight;         /* for the job's tally */
  double booked_seconds; /* of the card's time */
} SfChoice;

/* Opens the card if that is worth its time. */
SfChoice sf_choice_make (const SfWorkload *workload, int threads);

/* Tells that the task has left the card. */
void sf_choice_end (const SfChoice *choice);

/* Whether this process, when its work is done, should start `seamfield-check --measure-missing`. So
 * it should if it has had to choose, there is a driver, the cache can be written, and no other has
 * done so lately. A true answer counts as doing so. */
bool sf_choice_claim_measuring (void);
