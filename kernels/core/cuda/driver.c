#include "core/cuda/driver.h"

#include <stdatomic.h>
#include <stdio.h>

#include "core/cuda/api.h"
#include "core/os.h"

/* cuda.h turns cuMemAlloc into cuMemAlloc_v2; the extra level lets it do so before we quote. */
#define QUOTE(symbol) #symbol
#define RESOLVE(function) \
  complete &= (sf_driver.function = sf_os_find_symbol (library, QUOTE (function))) != NULL;

static struct
{
  CUcontext context;
  _Atomic SfStatus status;
  const char *detail;
  atomic_bool is_open;
  char description[160];
} driver;

static SfStatus
load_driver (const char **detail)
{
  void *library = sf_os_load_library (SF_OS_CUDA_DRIVER);
  bool complete = true;
  CUdevice device;
  char name[100];
  int version;

  if (!library)
    return SF_ERROR_CUDA_NO_DRIVER;

  SF_DRIVER_FUNCTIONS (RESOLVE)
  if (!complete)
    return SF_ERROR_CUDA_UNSUPPORTED;

  SF_TRY (sf_driver_status (sf_driver.cuInit (0), detail));
  SF_TRY (sf_driver_status (sf_driver.cuDriverGetVersion (&version), detail));
  if (version / 1000 < CUDA_VERSION / 1000)
    return SF_ERROR_CUDA_UNSUPPORTED;

  SF_TRY (sf_driver_status (sf_driver.cuDeviceGet (&device, 0), detail));
  SF_TRY (sf_driver_status (sf_driver.cuDeviceGetName (name, sizeof name, device), detail));
  snprintf (driver.description, sizeof driver.description, "%s, CUDA %d.%d", name, version / 1000,
            version % 1000 / 10);

  return sf_driver_status (sf_driver.cuDevicePrimaryCtxRetain (&driver.context, device), detail);
}

static void
open_once (void)
{
  driver.status = load_driver (&driver.detail);
  driver.is_open = driver.status == SF_OK;
}

SfStatus
sf_cuda_open (const char **detail)
{
  static SfOnce once = SF_ONCE_INIT;

  sf_os_once (&once, open_once);
  *detail = driver.detail;

  return driver.status;
}

bool
sf_cuda_may_have_card (void)
{
  return driver.status == SF_OK && sf_os_load_library (SF_OS_CUDA_DRIVER);
}

bool
sf_cuda_is_open (void)
{
  return driver.is_open;
}

SfStatus
sf_cuda_failure (void)
{
  return driver.status;
}

const char *
sf_cuda_describe (void)
{
  return driver.description;
}

void
sf_cuda_begin (SfCuda *cuda, SfJob *job)
{
  *cuda = (SfCuda) { .job = job, .status = sf_cuda_open (&job->gpu_detail) };
  SF_DRIVER_CALL (cuda, cuCtxSetCurrent (driver.context));
  cuda->has_context = cuda->status == SF_OK;
}

static CUmodule
load_module (SfCuda *cuda, SfCudaModule *module)
{
  static SfMutex lock = SF_MUTEX_INIT;

  sf_os_lock (&lock);

  CUmodule handle = module->handle;

  if (!handle)
    SF_DRIVER_CALL (cuda, cuModuleLoadData (&handle, module->fatbin));
  if (cuda->status == SF_OK)
    module->handle = handle;

  sf_os_unlock (&lock);

  return handle;
}

void
sf_cuda_launch (SfCuda *cuda, SfCudaModule *module, const char *kernel, SfCudaShape grid,
                SfCudaShape block, const void *arguments, size_t size)
{
  CUmodule handle = load_module (cuda, module);
  CUfunction function = NULL;
  void *extra[] = {
    CU_LAUNCH_PARAM_BUFFER_POINTER,
    (void *) arguments,
    CU_LAUNCH_PARAM_BUFFER_SIZE,
    &size,
    CU_LAUNCH_PARAM_END,
  };

  SF_DRIVER_CALL (cuda, cuModuleGetFunction (&function, handle, kernel));
  SF_DRIVER_CALL (cuda, cuLaunchKernel (function, grid.x, grid.y, 1, block.x, block.y, 1, 0, NULL,
                                        NULL, extra));
}
