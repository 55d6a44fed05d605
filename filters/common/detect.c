#include "filters/common/detect.h"

#include "filters/common/colors.h"
#include "filters/common/digest.h"
#include "filters/common/model.h"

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
  static SfDetections last;
  static guint64 last_digest;
  const guint64 digest =
    sf_digest_plane (sf_digest_word (guide->width, GPOINTER_TO_SIZE (format)), guide);

  if (sf_detections_are_empty (&last) || digest != last_digest)
    {
      sf_detections_clear (&last);
      last_digest = digest;
      SF_TRY (detect (guide, format, &last, job));
    }

  return sf_detections_copy (detections, &last);
}
