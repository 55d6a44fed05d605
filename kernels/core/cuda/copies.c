/* Copies between the host and the card. The card can only reach pinned memory, and pinning a whole
 * picture takes longer than copying it. So a large copy goes in slices through two pinned slots:
 * while the card fills or empties one, the job's threads empty or fill the other. */
#include "core/cuda/api.h"
#include "core/cuda/driver.h"
#include "core/os.h"

enum
{
  SLOT_COUNT = 2,
  SLICE = 8 << 20,    /* long against the meeting of the threads that copy it */
  PIECE = SLICE / 16, /* what one thread copies. Smaller copies are left to the driver */
  PAGE = 4096,
};

typedef struct
{
  void *memory;
  CUevent idle; /* passes once the card is done with the memory */
} Slot;

/* Held for the whole of a copy. */
static SfMutex lock = SF_MUTEX_INIT;
static Slot slots[SLOT_COUNT];

static void
take_slots (SfCuda *cuda)
{
  sf_os_lock (&lock);

  for (Slot *slot = slots; slot < slots + SLOT_COUNT && !slots[SLOT_COUNT - 1].idle; slot++)
    {
      Slot made = *slot;

      if (!made.memory)
        SF_DRIVER_CALL (cuda, cuMemHostAlloc (&made.memory, SLICE, 0));
      if (cuda->status == SF_OK)
        slot->memory = made.memory;

      if (!made.idle)
        SF_DRIVER_CALL (cuda, cuEventCreate (&made.idle, CU_EVENT_DISABLE_TIMING));
      if (cuda->status == SF_OK)
        slot->idle = made.idle;
    }
}

static void
leave_slots (const SfCuda *cuda)
{
  /* A slice may be under way that no event stands for. */
  if (cuda->status != SF_OK)
    sf_driver.cuStreamSynchronize (NULL);

  sf_os_unlock (&lock);
}

static Slot *
slot_for (size_t offset)
{
  return &slots[offset / SLICE % SLOT_COUNT];
}

static int
slice_at (size_t offset, size_t bytes)
{
  return bytes - offset < SLICE ? (int) (bytes - offset) : SLICE;
}

/* One thread is slower than the bus. */
static void
copy_on_host (const SfCuda *cuda, char *target, const char *source, int bytes)
{
  if (cuda->status != SF_OK)
    return;

#pragma omp parallel for num_threads(sf_min(sf_job_threads(cuda->job), SLICE / PIECE))
  for (int at = 0; at < bytes; at += PIECE)
    memcpy (target + at, source + at, sf_min (PIECE, bytes - at));
}

void
sf_cuda_upload (SfCuda *cuda, void *device, const void *host, size_t bytes)
{
  if (bytes <= PIECE || cuda->status != SF_OK)
    {
      SF_DRIVER_CALL (cuda, cuMemcpyHtoD ((CUdeviceptr) device, host, bytes));
      return;
    }

  take_slots (cuda);

  for (size_t offset = 0; offset < bytes; offset += SLICE)
    {
      const Slot *slot = slot_for (offset);
      const int size = slice_at (offset, bytes);

      SF_DRIVER_CALL (cuda, cuEventSynchronize (slot->idle));
      copy_on_host (cuda, slot->memory, (const char *) host + offset, size);
      SF_DRIVER_CALL (cuda,
                      cuMemcpyHtoDAsync ((CUdeviceptr) device + offset, slot->memory, size, NULL));
      SF_DRIVER_CALL (cuda, cuEventRecord (slot->idle, NULL));
    }

  leave_slots (cuda);
}

/* The stream's order keeps this behind any upload that still reads the slot. */
static void
ask_for_slice (SfCuda *cuda, const void *device, size_t offset, size_t bytes)
{
  const Slot *slot = slot_for (offset);

  if (offset >= bytes)
    return;

  SF_DRIVER_CALL (cuda, cuMemcpyDtoHAsync (slot->memory, (CUdeviceptr) device + offset,
                                           slice_at (offset, bytes), NULL));
  SF_DRIVER_CALL (cuda, cuEventRecord (slot->idle, NULL));
}

/* The system clears new memory when it is first written, and the threads that copy one slice would
 * all wait for the same huge page. Here each has pages of its own, and the card is still busy. */
static void
claim_pages (const SfCuda *cuda, char *target, size_t bytes)
{
#pragma omp parallel for num_threads(sf_job_threads(cuda->job))
  for (size_t at = 0; at < bytes; at += PAGE)
    target[at] = 0;
}

void
sf_cuda_download (SfCuda *cuda, void *host, const void *device, size_t bytes)
{
  if (bytes <= PIECE || cuda->status != SF_OK)
    {
      SF_DRIVER_CALL (cuda, cuMemcpyDtoH (host, (CUdeviceptr) device, bytes));
      return;
    }

  take_slots (cuda);
  ask_for_slice (cuda, device, 0, bytes);
  claim_pages (cuda, host, bytes);

  for (size_t offset = 0; offset < bytes; offset += SLICE)
    {
      const Slot *slot = slot_for (offset);

      ask_for_slice (cuda, device, offset + SLICE, bytes);
      SF_DRIVER_CALL (cuda, cuEventSynchronize (slot->idle));
      copy_on_host (cuda, (char *) host + offset, slot->memory, slice_at (offset, bytes));
    }

  leave_slots (cuda);
}
