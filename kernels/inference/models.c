#include "inference/models.h"

#include <stdio.h>

#include "core/inline.h"
#include "core/memory.h"

enum
{
  LANES = 4, /* of the digest, so that the processor overlaps their multiplications */
  BLOCK_WORDS = 1 << 14,
  BLOCK_BYTES = BLOCK_WORDS * sizeof (uint64_t),
};

/* What digest_file() gives for the file with SF_WEIGHTS_SHA256. */
static const uint64_t DIGEST = 0x902a7e753f64636a;

/* One to one in each argument, so a change to any single word always changes the digest. */
SF_INLINE uint64_t
absorb (uint64_t digest, uint64_t word)
{
  return ((digest << 29 | digest >> 35) ^ word) * 0x9e3779b97f4a7c15;
}

/* Stops once the file has proved too long. */
static uint64_t
digest_file (FILE *file, uint64_t *block, size_t *length)
{
  uint64_t lanes[LANES] = { 0 };

  for (size_t count; *length <= SF_WEIGHTS_BYTES && (count = fread (block, 1, BLOCK_BYTES, file));)
    {
      *length += count;
      memset ((char *) block + count, 0, BLOCK_BYTES - count);

      for (int i = 0; i < BLOCK_WORDS; i += LANES)
        {
          SF_UNROLL
          for (int lane = 0; lane < LANES; lane++)
            lanes[lane] = absorb (lanes[lane], block[i + lane]);
        }
    }

  return absorb (absorb (absorb (lanes[0], lanes[1]), lanes[2]), lanes[3]);
}

SfStatus
sf_weights_verify (const char *path)
{
  SF_AUTO_FREE uint64_t *block = sf_alloc (BLOCK_WORDS, sizeof *block);
  size_t length = 0;

  if (!block)
    return SF_ERROR_MEMORY;

  FILE *file = fopen (path, "rb");

  if (!file)
    return SF_ERROR_WEIGHTS_MISSING;

  const uint64_t digest = digest_file (file, block, &length);

  fclose (file);
  if (length < SF_WEIGHTS_BYTES)
    return SF_ERROR_WEIGHTS_CUT;

  return length == SF_WEIGHTS_BYTES && digest == DIGEST ? SF_OK : SF_ERROR_WEIGHTS_WRONG;
}
