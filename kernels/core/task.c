#include "core/task.h"

#include "core/choice.h"
#include "core/cpu.h"
#include "core/cuda/driver.h"
#include "core/os.h"

static SfVariant
best_cpu_variant (void)
{
  return sf_cpu_has_simd () ? SF_VARIANT_SIMD : SF_VARIANT_PORTABLE;
}

void *
sf_tasks_open_gpu (void *nothing)
{
  const char *detail;

  sf_cuda_open (&detail);

  return nothing;
}

static SfChoice
choose (const SfJob *job, const SfWorkload *workload)
{
  SfChoice choice = { job->backend == SF_BACKEND_CUDA || job->backend == SF_BACKEND_EAGER,
                      .weight = workload->pixels };

  if (job->backend == SF_BACKEND_AUTO)
    choice = sf_choice_make (workload, sf_job_threads (job));

  /* After one task has found no room, a smaller one still may. */
  if (job->backend != SF_BACKEND_CUDA)
    choice.takes_gpu &= job->gpu_status == SF_OK || job->gpu_status == SF_ERROR_CUDA_MEMORY;

  return choice;
}

static SfStatus
probe_gpu (SfJob *job, SfProbe *probe)
{
  SfJob on_cpu = { .threads = 1, .variant = best_cpu_variant () };
  SfJob on_gpu = { .threads = 1, .variant = SF_VARIANT_CUDA };
  uint64_t expected;
  uint64_t found;

  if (probe->passed)
    return SF_OK;

  SF_TRY (probe->solve (&on_cpu, &expected));

  const SfStatus status = probe->solve (&on_gpu, &found);

  job->gpu_detail = on_gpu.gpu_detail;
  SF_TRY (status);
  probe->passed = found == expected;

  return probe->passed ? SF_OK : SF_ERROR_CUDA_WRONG_RESULT;
}

static SfStatus
run_on_gpu (SfJob *job, const SfTask *task)
{
  job->variant = SF_VARIANT_CUDA;
  SF_TRY (sf_cuda_check_room (job, task->workload.gpu_bytes));

  if (job->backend != SF_BACKEND_CUDA && task->probe)
    SF_TRY (probe_gpu (job, task->probe));

  return task->run (job, task->data);
}

/* Whether the CPU has to step in, after a task has ended so on the card. */
static bool
falls_back (const SfJob *job, const SfTask *task, SfStatus status)
{
  /* No call of the driver has failed if it was the workload that did not fit. */
  const bool spills = task->workload.may_spill && status == SF_ERROR_CUDA_MEMORY
                      && !job->gpu_detail;

  return sf_status_blames_gpu (status) && (job->backend != SF_BACKEND_CUDA || spills);
}

static SfStatus
run_where_chosen (SfJob *job, const SfTask *task)
{
  const SfChoice choice = choose (job, &task->workload);
  const SfStatus status = choice.takes_gpu ? run_on_gpu (job, task) : SF_OK;

  sf_choice_end (&choice);
  if (sf_status_blames_gpu (status))
    job->gpu_status = status;

  if (choice.takes_gpu && !falls_back (job, task, status))
    {
      job->tally.gpu += status == SF_OK ? choice.weight : 0;
      return status;
    }

  job->variant = job->backend == SF_BACKEND_PORTABLE ? SF_VARIANT_PORTABLE : best_cpu_variant ();
  job->tally.cpu += choice.weight;

  return task->run (job, task->data);
}

SfStatus
sf_job_run (SfJob *job, const SfTask *task)
{
  const double start = sf_os_clock ();
  const SfStatus status = run_where_chosen (job, task);

  if (job->timing && job->timing->kind == task->workload.kind)
    {
      job->timing->pixels += task->workload.pixels;
      job->timing->seconds += sf_os_clock () - start;
    }

  return status;
}
