/* Stands in for the other files of this folder in a build without nvcc. */
#include "core/cuda/driver.h"

SfStatus
sf_cuda_open (const char **detail)
{
  *detail = NULL;

  return SF_ERROR_CUDA_NOT_BUILT;
}

bool
sf_cuda_may_have_card (void)
{
  return false;
}

bool
sf_cuda_is_open (void)
{
  return false;
}

SfStatus
sf_cuda_failure (void)
{
  return SF_ERROR_CUDA_NOT_BUILT;
}

const char *
sf_cuda_describe (void)
{
  return "";
}

/* No job resolves to CUDA in this build, so nothing below has any work to do. */
#pragma GCC diagnostic ignored "-Wunused-parameter"

/* NOLINTBEGIN(misc-unused-parameters) */
void
sf_cuda_begin (SfCuda *cuda, SfJob *job)
{
  *cuda = (SfCuda) { .job = job, .status = SF_ERROR_CUDA_NOT_BUILT };
}

SfStatus
sf_cuda_end (SfCuda *cuda)
{
  return cuda->status;
}

void *
sf_cuda_alloc (SfCuda *cuda, size_t count, size_t size)
{
  return NULL;
}

void
sf_cuda_release (SfCuda *cuda, const void *buffer)
{
}

const void *
sf_cuda_import (SfCuda *cuda, const void *host, size_t bytes)
{
  return NULL;
}

void
sf_cuda_keep (SfCuda *cuda, const void *buffer, const void *host, size_t bytes)
{
}

void
sf_cuda_free_spares (void)
{
}

SfStatus
sf_cuda_check_room (SfJob *job, double bytes)
{
  return SF_ERROR_CUDA_NOT_BUILT;
}

void
sf_cuda_upload (SfCuda *cuda, void *device, const void *host, size_t bytes)
{
}

void
sf_cuda_download (SfCuda *cuda, void *host, const void *device, size_t bytes)
{
}

void
sf_cuda_launch (SfCuda *cuda, SfCudaModule *module, const char *kernel, SfCudaShape grid,
                SfCudaShape block, const void *arguments, size_t size)
{
}
/* NOLINTEND(misc-unused-parameters) */
