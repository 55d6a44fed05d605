#include "filters/common/digest.h"

#include <string.h>

guint64
sf_digest_plane (guint64 digest, const SfPlane *pixels)
{
  const size_t size = (size_t) pixels->width * pixels->pixel_size;

  for (int y = 0; y < pixels->height; y++)
    {
      const guint8 *row = sf_plane_row (pixels, y);
      size_t done = 0;

      for (guint64 word; done + sizeof word <= size; done += sizeof word)
        {
          memcpy (&word, row + done, sizeof word);
          digest = sf_digest_word (digest, word);
        }
      for (; done < size; done++)
        digest = sf_digest_word (digest, row[done]);
    }

  return digest;
}
