/* The NVIDIA driver, loaded at run time so that one binary serves machines with and without it. */
#pragma once

#include "core/plane.h"

/* Loads the driver and retains the first card's primary context, on the first call only.
 * On failure `*detail` is the driver's name for the error, or NULL. Any thread may call it. */
SfStatus sf_cuda_open (const char **detail);

/* Whether a driver is installed, and has not been found to have no card that serves. This wakes
 * none. */
bool sf_cuda_may_have_card (void);

/* Whether sf_cuda_open() has succeeded. Never waits. */
bool sf_cuda_is_open (void);

/* Why sf_cuda_open() has failed; SF_OK if it has not, or not yet. Never waits. */
SfStatus sf_cuda_failure (void);

/* The card and its driver in a few words. Valid once the driver is open. */
const char *sf_cuda_describe (void);

/* The kernels of one .cu file, loaded at their first launch. */
typedef struct
{
  const void *fatbin;
  void *handle;
} SfCudaModule;

/* Defines `name` from the array sf_FOLDER_FILE_fatbin, which the build makes of FOLDER/FILE.cu. */
#ifdef HAVE_CUDA
#define SF_CUDA_MODULE(name, fatbin)     \
  extern const unsigned char (fatbin)[]; \
  static SfCudaModule name = { fatbin, NULL }
#else
#define SF_CUDA_MODULE(name, fatbin) static SfCudaModule name
#endif

typedef struct
{
  int x;
  int y;
} SfCudaShape;

#define SF_SHAPE(x, y) ((SfCudaShape) { x, y })

enum
{
  SF_CUDA_MAX_BUFFERS = 32
};

/* A run of work on the GPU, from one thread. The first error sticks and turns later calls into
 * no-ops, so launch code reads straight down and checks `status` only before it trusts a result. */
typedef struct
{
  SfJob *job;
  SfStatus status;
  bool has_context;
  void *buffers[SF_CUDA_MAX_BUFFERS];
  int buffer_count;
} SfCuda;

void sf_cuda_begin (SfCuda *cuda, SfJob *job);

/* Releases every buffer and returns the first error. */
SfStatus sf_cuda_end (SfCuda *cuda);

/* A device address, which the host must not read. It lives until sf_cuda_end(). */
void *sf_cuda_alloc (SfCuda *cuda, size_t count, size_t size);

/* Gives a buffer back early. Launches that are under way may still use it. Ignores NULL. */
void sf_cuda_release (SfCuda *cuda, const void *buffer);

/* A buffer with the host's bytes, only to be read. If they are frozen (core/frozen.h), it stays on
 * the card after the run, and is not uploaded again. */
const void *sf_cuda_import (SfCuda *cuda, const void *host, size_t bytes);

/* Declares a buffer to be a copy of frozen memory, so that a later import of that finds it. The
 * buffer must not be written again. */
void sf_cuda_keep (SfCuda *cuda, const void *buffer, const void *host, size_t bytes);

/* Frees the buffers that were kept for later runs. A check does, so that its next run gets memory
 * of just the size that it asks for, which nothing has written. */
void sf_cuda_free_spares (void);

/* SF_ERROR_CUDA_MEMORY unless the card has room for this many bytes of buffers. */
SfStatus sf_cuda_check_room (SfJob *job, double bytes);

/* The host's bytes may change as soon as this returns. */
void sf_cuda_upload (SfCuda *cuda, void *device, const void *host, size_t bytes);

/* A new buffer with the plane's pixels, which may be written; NULL for an empty plane. */
void *sf_cuda_copy_plane (SfCuda *cuda, const SfPlane *plane);

/* Waits for all launches before it. */
void sf_cuda_download (SfCuda *cuda, void *host, const void *device, size_t bytes);

/* Every kernel takes one struct; `arguments` points to it. */
#define SF_CUDA_LAUNCH(cuda, module, kernel, grid, block, arguments) \
  sf_cuda_launch (cuda, module, #kernel, grid, block, arguments, sizeof *(arguments))

void sf_cuda_launch (SfCuda *cuda, SfCudaModule *module, const char *kernel, SfCudaShape grid,
                     SfCudaShape block, const void *arguments, size_t size);
