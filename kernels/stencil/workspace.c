#include "stencil/workspace.h"

#include <assert.h>

#include "core/memory.h"

/* What a thread does between two chances to cancel. */
enum
{
  SLICE_PIXELS = 1 << 20
};

bool
sf_work_on_gpu (const SfWork *work)
{
  return work->job->variant == SF_VARIANT_CUDA;
}

void
sf_work_begin (SfWork *work, SfJob *job, int steps)
{
  *work = (SfWork) { .job = job, .meter = { .job = job, .total = steps } };

  if (sf_work_on_gpu (work))
    sf_cuda_begin (&work->cuda, job);
}

SfStatus
sf_work_status (const SfWork *work)
{
  return work->status != SF_OK ? work->status : work->cuda.status;
}

SfStatus
sf_work_end (SfWork *work)
{
  while (work->buffer_count > 0)
    sf_free (work->buffers[--work->buffer_count]);

  sf_cuda_end (&work->cuda);

  return sf_work_status (work);
}

bool
sf_work_step (SfWork *work)
{
  if (sf_work_status (work) == SF_OK)
    work->status = sf_meter_advance (&work->meter, 1);

  return sf_work_status (work) == SF_OK;
}

static void *
alloc_on_host (SfWork *work, size_t count, size_t size)
{
  void *buffer = sf_work_status (work) == SF_OK ? sf_alloc (count, size) : NULL;

  if (!buffer && sf_work_status (work) == SF_OK)
    work->status = SF_ERROR_MEMORY;

  return buffer;
}

void *
sf_work_alloc (SfWork *work, size_t count, size_t size)
{
  if (sf_work_on_gpu (work))
    return sf_cuda_alloc (&work->cuda, count, size);

  assert (work->buffer_count < SF_COUNT_OF (work->buffers));

  return work->buffers[work->buffer_count++] = alloc_on_host (work, count, size);
}

void
sf_work_release (SfWork *work, const void *buffer)
{
  sf_cuda_release (&work->cuda, buffer);

  for (int i = 0; i < work->buffer_count; i++)
    if (work->buffers[i] == buffer)
      {
        sf_free (work->buffers[i]);
        work->buffers[i] = work->buffers[--work->buffer_count];
        return;
      }
}

const void *
sf_work_import (SfWork *work, const void *host, size_t bytes)
{
  return sf_work_on_gpu (work) ? sf_cuda_import (&work->cuda, host, bytes) : host;
}

const SfTransfer *
sf_work_import_transfer (SfWork *work, const SfTransfer *transfer)
{
  if (!sf_work_on_gpu (work))
    return transfer;

  const SfCurve *curves = transfer->encoding.curves;
  SfTransfer copy = *transfer;

  if (curves)
    copy.encoding.curves = sf_cuda_import (&work->cuda, curves, 3 * sizeof *curves);

  return sf_cuda_import (&work->cuda, &copy, sizeof copy);
}

void
sf_work_export (SfWork *work, void *buffer, SfPlane *plane)
{
  plane->pixels =
    sf_work_on_gpu (work) ? alloc_on_host (work, sf_plane_area (plane), plane->pixel_size) : NULL;

  if (plane->pixels)
    sf_cuda_download (&work->cuda, plane->pixels, buffer, sf_plane_bytes (plane));

  for (int i = 0; i < work->buffer_count; i++)
    if (work->buffers[i] == buffer && buffer)
      SF_SWAP (work->buffers[i], plane->pixels);

  if (sf_work_status (work) != SF_OK)
    sf_plane_clear (plane);
}

void
sf_work_export_frozen (SfWork *work, void *buffer, SfPlane *plane)
{
  sf_work_export (work, buffer, plane);
  sf_plane_freeze (plane);

  if (sf_work_on_gpu (work) && plane->pixels)
    sf_cuda_keep (&work->cuda, buffer, plane->pixels, sf_plane_bytes (plane));
}

SfCudaShape
sf_grid_tiles (const SfGrid *grid, SfCudaShape tile)
{
  return SF_SHAPE (sf_divide_up (grid->width, tile.x) * sf_divide_up (grid->height, tile.y), 1);
}

void
sf_work_run (SfWork *work, const SfOperation *operation, const SfGrid *grid)
{
  if (!sf_work_step (work))
    return;

  if (sf_work_on_gpu (work))
    {
      sf_cuda_launch (&work->cuda, operation->module, operation->kernel,
                      sf_grid_tiles (grid, operation->block), operation->block, grid,
                      operation->argument_size);
      return;
    }

  void (*run_row) (const void *, int) =
    work->job->variant == SF_VARIANT_SIMD ? operation->simd_row : operation->portable_row;

  const int threads = sf_job_threads (work->job);
  const int slice = threads * sf_divide_up (SLICE_PIXELS, grid->width);

  for (int top = 0; top < grid->height && work->status == SF_OK; top += slice)
    {
      const int bottom = sf_min (top + slice, grid->height);

      /* Even a team of one makes system calls, which a small glyph's many steps would feel. */
      if (threads == 1)
        for (int y = top; y < bottom; y++)
          run_row (grid, y);
      else
#pragma omp parallel for num_threads(threads) schedule(guided)
        for (int y = top; y < bottom; y++)
          run_row (grid, y);

      work->status = sf_meter_advance (&work->meter, 0);
    }
}
