#include "filters/common/detect.h"

#include "filters/common/colors.h"
#include "filters/common/digest.h"
#include "filters/common/model.h"

enum
{
  REMEMBERED = 16 /* answers, which is as many as a batch may have pictures in hand */
};

typedef struct
{
  guint64 digest;
  SfDetections detections;
} Answer;

static Answer answers[REMEMBERED];
static guint answer_count;
static GMutex answers_lock;

/* Leaves `detections` empty if there is no such answer. */
static SfStatus
recall (guint64 digest, SfDetections *detections)
{
  g_autoptr (GMutexLocker) lock = g_mutex_locker_new (&answers_lock);

  *detections = (SfDetections) { 0 };
  for (guint i = 0; i < MIN (answer_count, REMEMBERED); i++)
    if (answers[i].digest == digest)
      return sf_detections_copy (detections, &answers[i].detections);

  return SF_OK;
}

/* Swaps the detections for the oldest ones. */
static void
remember (guint64 digest, SfDetections *detections)
{
  g_autoptr (GMutexLocker) lock = g_mutex_locker_new (&answers_lock);
  Answer *oldest = &answers[answer_count++ % REMEMBERED];

  oldest->digest = digest;
  SF_SWAP (oldest->detections, *detections);
}

/* The network knows sRGB only. */
static SfStatus
detect (const SfPlane *guide, const Babl *format, SfDetections *detections, const SfJob *job)
{
  const Babl *srgb = babl_format ("R'G'B'A u8");
  SF_AUTO_PLANE converted = { 0 };

  if (format != srgb)
    SF_TRY (sf_convert_pixels (guide, format, srgb, &converted, job));

  return sf_model_detect (converted.pixels ? &converted : guide, detections, job);
}

SfStatus
sf_detect_cached (const SfPlane *guide, const Babl *format, SfDetections *detections,
                  const SfJob *job)
{
  const guint64 digest =
    sf_digest_plane (sf_digest_word (guide->width, GPOINTER_TO_SIZE (format)), guide);
  SF_AUTO_DETECTIONS found = { 0 };

  SF_TRY (recall (digest, detections));
  if (!sf_detections_are_empty (detections))
    return SF_OK;

  SF_TRY (detect (guide, format, &found, job));
  SF_TRY (sf_detections_copy (detections, &found));
  remember (digest, &found);

  return SF_OK;
}
