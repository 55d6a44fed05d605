/* The card's memory. A buffer that no run uses is either a copy of frozen memory, which a later run
 * may import again, or a spare, which the next request of about its size gets.
 *
 * The driver takes about 0.1 ms to make a buffer, and as long to free it once the card is idle. So
 * spares stay, for the next task of a dialog or a batch, while all blocks together are within an
 * allowance. Beyond that they give way to requests for other sizes, so they do not raise a large
 * job's peak, and are freed once there is neither a run nor a copy. Copies give way only when the
 * card is full. */
#include <assert.h>

#include "core/cuda/api.h"
#include "core/cuda/driver.h"
#include "core/frozen.h"
#include "core/os.h"

enum
{
  MAX_BLOCKS = 4 * SF_CUDA_MAX_BUFFERS,
  SMALL = 4096, /* bytes for which no spare need give way */
  ALLOWANCE = 256 << 20,
  HEADROOM = 64 << 20, /* for the modules, the driver's rounding, and the desktop */
};

typedef struct
{
  CUdeviceptr address; /* 0 in a vacant entry */
  size_t capacity;
  size_t bytes; /* that were last asked for */
  int users;
  const void *original; /* of a copy */
  uint64_t serial;      /* of that, when it was copied */
} Block;

static SfMutex lock = SF_MUTEX_INIT;
static Block blocks[MAX_BLOCKS];

#define EACH_BLOCK(block) for (Block * (block) = blocks; (block) < blocks + MAX_BLOCKS; (block)++)

static bool
is_copy (const Block *block)
{
  return block->serial && block->serial == sf_frozen_serial (block->original, block->bytes);
}

static bool
is_held (const Block *block)
{
  return block->address;
}

static bool
is_idle (const Block *block)
{
  return is_held (block) && block->users == 0;
}

static bool
is_spare (const Block *block)
{
  return is_idle (block) && !is_copy (block);
}

static Block *
block_at (const void *address)
{
  EACH_BLOCK (block)
    if (block->address == (CUdeviceptr) address)
      return block;

  return NULL;
}

/* Frees blocks of a kind, the smallest first, until they add up to `bytes`. A failure here harms no
 * result, and if the context is lost, the next call will tell. */
static void
evict (bool (*is_of_kind) (const Block *), size_t bytes)
{
  for (size_t freed = 0; freed < bytes;)
    {
      Block *smallest = NULL;

      EACH_BLOCK (block)
        if (is_of_kind (block) && (!smallest || block->capacity < smallest->capacity))
          smallest = block;

      if (!smallest)
        return;

      /* cuMemFree() does not promise to wait for the launches that use the block. */
      if (freed == 0)
        sf_driver.cuStreamSynchronize (NULL);

      sf_driver.cuMemFree (smallest->address);
      freed += smallest->capacity;
      *smallest = (Block) { 0 };
    }
}

/* The smallest that would be at least half full. */
static Block *
take_spare (size_t bytes)
{
  Block *best = NULL;

  EACH_BLOCK (block)
    if (block->capacity >= bytes && block->capacity / 2 <= bytes && is_spare (block)
        && (!best || block->capacity < best->capacity))
      best = block;

  if (best)
    *best = (Block) { .address = best->address, .capacity = best->capacity, .bytes = bytes };

  return best;
}

static size_t
bytes_in (bool (*is_of_kind) (const Block *))
{
  size_t bytes = 0;

  EACH_BLOCK (block)
    bytes += is_of_kind (block) ? block->capacity : 0;

  return bytes;
}

static Block *
make_block (SfCuda *cuda, size_t bytes)
{
  CUdeviceptr address;

  evict (is_spare, bytes > SMALL && bytes_in (is_held) + bytes > ALLOWANCE ? bytes : 0);
  evict (is_spare, !block_at (NULL));
  evict (is_idle, !block_at (NULL));

  Block *block = block_at (NULL);
  CUresult result = block ? sf_driver.cuMemAlloc (&address, bytes) : CUDA_ERROR_OUT_OF_MEMORY;

  if (block && result == CUDA_ERROR_OUT_OF_MEMORY)
    {
      evict (is_idle, SIZE_MAX);
      result = sf_driver.cuMemAlloc (&address, bytes);
    }

  cuda->status = sf_driver_status (result, &cuda->job->gpu_detail);
  if (!block || cuda->status != SF_OK)
    return NULL;

  *block = (Block) { .address = address, .capacity = bytes, .bytes = bytes };

  return block;
}

static void *
use (SfCuda *cuda, Block *block)
{
  if (!block)
    return NULL;

  assert (cuda->buffer_count < SF_CUDA_MAX_BUFFERS);
  block->users++;

  return cuda->buffers[cuda->buffer_count++] = (void *) block->address;
}

void *
sf_cuda_alloc (SfCuda *cuda, size_t count, size_t size)
{
  if (cuda->status != SF_OK)
    return NULL;

  sf_os_lock (&lock);

  Block *spare = take_spare (count * size);
  void *buffer = use (cuda, spare ? spare : make_block (cuda, count * size));

  sf_os_unlock (&lock);

  return buffer;
}

void
sf_cuda_release (SfCuda *cuda, const void *buffer)
{
  for (int i = 0; i < cuda->buffer_count; i++)
    if (cuda->buffers[i] == buffer)
      {
        cuda->buffers[i] = cuda->buffers[--cuda->buffer_count];
        sf_os_lock (&lock);
        block_at (buffer)->users--;
        sf_os_unlock (&lock);
        return;
      }
}

void
sf_cuda_keep (SfCuda *cuda, const void *buffer, const void *host, size_t bytes)
{
  if (cuda->status != SF_OK)
    return;

  sf_os_lock (&lock);

  Block *block = block_at (buffer);

  if (block && block->bytes == bytes)
    {
      block->original = host;
      block->serial = sf_frozen_serial (host, bytes);
    }

  sf_os_unlock (&lock);
}

static Block *
find_copy (const void *host, size_t bytes)
{
  EACH_BLOCK (block)
    if (block->original == host && block->bytes == bytes && is_copy (block))
      return block;

  return NULL;
}

const void *
sf_cuda_import (SfCuda *cuda, const void *host, size_t bytes)
{
  sf_os_lock (&lock);

  void *buffer = use (cuda, find_copy (host, bytes));

  sf_os_unlock (&lock);

  if (!buffer)
    {
      buffer = sf_cuda_alloc (cuda, bytes, 1);
      sf_cuda_upload (cuda, buffer, host, bytes);
      sf_cuda_keep (cuda, buffer, host, bytes);
    }

  return buffer;
}

void *
sf_cuda_copy_plane (SfCuda *cuda, const SfPlane *plane)
{
  if (!plane->pixels)
    return NULL;

  void *device = sf_cuda_alloc (cuda, sf_plane_area (plane), plane->pixel_size);

  sf_cuda_upload (cuda, device, plane->pixels, sf_plane_bytes (plane));

  return device;
}

SfStatus
sf_cuda_check_room (SfJob *job, double bytes)
{
  SfCuda cuda;
  size_t room = 0;
  size_t total;

  sf_cuda_begin (&cuda, job);
  SF_DRIVER_CALL (&cuda, cuMemGetInfo (&room, &total));
  SF_TRY (cuda.status);

  sf_os_lock (&lock);
  room += bytes_in (is_idle);
  sf_os_unlock (&lock);

  return bytes + HEADROOM <= (double) room ? SF_OK : SF_ERROR_CUDA_MEMORY;
}

void
sf_cuda_free_spares (void)
{
  SfJob job = { 0 };
  SfCuda cuda;

  if (!sf_cuda_is_open ())
    return;

  sf_cuda_begin (&cuda, &job);
  sf_os_lock (&lock);
  evict (is_spare, SIZE_MAX);
  sf_os_unlock (&lock);
}

static bool
are_all_spare (void)
{
  EACH_BLOCK (block)
    if (is_held (block) && !is_spare (block))
      return false;

  return true;
}

SfStatus
sf_cuda_end (SfCuda *cuda)
{
  while (cuda->buffer_count > 0)
    sf_cuda_release (cuda, cuda->buffers[0]);

  if (cuda->has_context)
    {
      sf_os_lock (&lock);
      if (are_all_spare () && bytes_in (is_held) > ALLOWANCE)
        evict (is_spare, SIZE_MAX);
      sf_os_unlock (&lock);
    }

  return cuda->status;
}
