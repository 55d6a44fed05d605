/* Digests that tell whether pixels have changed. They are never stored. */
#pragma once

#include <glib.h>

#include "core/plane.h"

/* Each step is a bijection of the digest, so a change of one word always shows. */
static inline guint64
sf_digest_word (guint64 digest, guint64 word)
{
  digest = (digest ^ word) * 0x9e3779b97f4a7c15;

  return digest ^ digest >> 32;
}

/* Goes on from `digest`, so that a picture may come in strips. */
guint64 sf_digest_plane (guint64 digest, const SfPlane *pixels);
