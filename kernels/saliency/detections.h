/* What the network found in a picture. */
#pragma once

#include "core/plane.h"

/* In the order of the network's output. */
typedef enum
{
  SF_DETECTION_SUBJECT, /* what the picture is of */
  SF_DETECTION_FIGURE,  /* any person, animal or vehicle */
  SF_DETECTION_FACE,    /* a person's */
  SF_DETECTION_ANIMAL_FACE,
  SF_DETECTION_TEXT,      /* a caption or a title, rather than a sign in the scene */
  SF_DETECTION_OBJECT,    /* anything that can be counted, from a figure to a cup */
  SF_DETECTION_GROUND,    /* sky, water, grass, snow, sand and foliage */
  SF_DETECTION_ATTENTION, /* no probability: how much the backbone looks at a place */
  SF_DETECTION_COUNT,
} SfDetection;

/* A plane of floats from 0 to 1 for each SfDetection. They span the whole picture, at one small
 * size and with cells that need not be square. All zeros is a valid value, in which nothing
 * has been looked for. */
typedef struct
{
  SfPlane maps[SF_DETECTION_COUNT];
} SfDetections;

/* Clears an SfDetections variable when it leaves its scope. */
#define SF_AUTO_DETECTIONS __attribute__ ((cleanup (sf_detections_clear))) SfDetections

/* Frees the planes and leaves them empty. */
void sf_detections_clear (SfDetections *detections);

/* Makes `copy`. After a failure it is empty. */
SfStatus sf_detections_copy (SfDetections *copy, const SfDetections *detections);

SF_INLINE bool
sf_detections_are_empty (const SfDetections *detections)
{
  return !detections->maps[SF_DETECTION_SUBJECT].pixels;
}
