/* Chooses the back end for a piece of work, and falls back to the CPU if the GPU fails. */
#pragma once

#include <stdatomic.h>
#include <stdint.h>

#include "core/plane.h"
#include "core/workload.h"

/* A tiny fixed problem, solved on the CPU and on the GPU before `auto` trusts the latter. */
typedef struct
{
  SfStatus (*solve) (SfJob *job, uint64_t *digest);
  atomic_bool passed;
} SfProbe;

typedef struct
{
  /* Works with `job->variant`. After a failure of the GPU it is called again, for the CPU. */
  SfStatus (*run) (SfJob *job, void *data);
  void *data;
  SfWorkload workload;
  SfProbe *probe; /* or NULL */
} SfTask;

/* Resolves the job's back end to a variant and runs the task there. A task that does not fit the
 * card is never begun on it. */
SfStatus sf_job_run (SfJob *job, const SfTask *task);

/* The body of a thread that opens the context ahead of the tasks. It takes and returns NULL. */
void *sf_tasks_open_gpu (void *nothing);
