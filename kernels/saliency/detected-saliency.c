#include "saliency/probability.h"
#include "saliency/saliency.h"

static SfStatus
enlarge (const SfThumbnail *thumbnail, const SfPlane *detection, SfPlane *plane)
{
  size_t index = 0;

  SF_TRY (sf_plane_init (plane, thumbnail->width, thumbnail->height, 1));

  for (int y = 0; y < plane->height; y++)
    for (int x = 0; x < plane->width; x++, index++)
      {
        const float probability = sf_probability_at (detection,
                                                     ((float) x + 0.5f) / (float) plane->width,
                                                     ((float) y + 0.5f) / (float) plane->height);
        const bool is_background = sf_thumbnail_marks (thumbnail, index) & SF_HINT_BACKGROUND;

        ((uint8_t *) plane->pixels)[index] = is_background ? 0
                                                           : (uint8_t) (255 * probability + 0.5f);
      }

  return SF_OK;
}

SfStatus
sf_take_detected_saliency (SfThumbnail *thumbnail, const SfDetections *detections)
{
  static const SfDetection others[] = { SF_DETECTION_FIGURE, SF_DETECTION_FACE, SF_DETECTION_TEXT };
  SF_AUTO_PLANE salient = { 0 };

  SF_TRY (sf_plane_copy (&salient, &detections->maps[SF_DETECTION_SUBJECT]));

  float *highest = salient.pixels;

  for (int kind = 0; kind < SF_COUNT_OF (others); kind++)
    for (size_t i = 0; i < sf_plane_area (&salient); i++)
      highest[i] =
        sf_max_float (highest[i], ((const float *) detections->maps[others[kind]].pixels)[i]);

  SF_TRY (enlarge (thumbnail, &salient, &thumbnail->saliency));

  return enlarge (thumbnail, &detections->maps[SF_DETECTION_FIGURE], &thumbnail->figure);
}
