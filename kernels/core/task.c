#include "core/task.h"

#include "core/cpu.h"
#include "core/cuda/driver.h"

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

static bool
wants_gpu (const SfJob *job)
{
  /* After one task has found no room, a smaller one still may. */
  const bool is_sound = job->gpu_status == SF_OK || job->gpu_status == SF_ERROR_CUDA_MEMORY;

  return job->backend == SF_BACKEND_CUDA || (job->backend == SF_BACKEND_EAGER && is_sound);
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

SfStatus
sf_job_run (SfJob *job, const SfTask *task)
{
  if (wants_gpu (job))
    {
      const SfStatus status = run_on_gpu (job, task);

      if (status == SF_OK)
        job->tally.gpu += task->workload.pixels;
      if (!sf_status_blames_gpu (status))
        return status;

      /* No call of the driver has failed if it was the workload that did not fit. */
      const bool spills = task->workload.may_spill && status == SF_ERROR_CUDA_MEMORY
                          && !job->gpu_detail;

      job->gpu_status = status;
      if (job->backend == SF_BACKEND_CUDA && !spills)
        return status;
    }

  job->variant = job->backend == SF_BACKEND_PORTABLE ? SF_VARIANT_PORTABLE : best_cpu_variant ();
  job->tally.cpu += task->workload.pixels;

  return task->run (job, task->data);
}
