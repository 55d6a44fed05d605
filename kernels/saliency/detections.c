#include "saliency/detections.h"

void
sf_detections_clear (SfDetections *detections)
{
  for (SfDetection kind = 0; kind < SF_DETECTION_COUNT; kind++)
    sf_plane_clear (&detections->maps[kind]);
}

SfStatus
sf_detections_copy (SfDetections *copy, const SfDetections *detections)
{
  SF_AUTO_DETECTIONS made = { 0 };

  *copy = (SfDetections) { 0 };
  for (SfDetection kind = 0; kind < SF_DETECTION_COUNT; kind++)
    SF_TRY (sf_plane_copy (&made.maps[kind], &detections->maps[kind]));
  SF_SWAP (*copy, made);

  return SF_OK;
}
