/* The analysis thumbnail: a picture at a bounded size, with its structure tensor, its saliency and
 * its straight lines.
 *
 * The picture is cut into cells of whole pixels. Every plane here has a pixel for each cell.
 */
#pragma once

#include "core/picture.h"
#include "saliency/thumbnail-steps.h"

enum
{
  SF_THUMBNAIL_MAX_SIDE = 1024,
  SF_THUMBNAIL_MAX_LINES = 256,
};

/* From one end to the other, in cells. */
typedef struct
{
  float from[2];
  float to[2];
} SfStraightEdge;

typedef struct
{
  int width;
  int height;
  SfPlane colors;
  SfPlane marks; /* all that a cell's pixels have; or empty */
  SfPlane xx;    /* floats: the structure tensor, in squared levels per cell */
  SfPlane xy;
  SfPlane yy;

  SfPlane saliency; /* bytes: 255 where a subject is most probable; or empty */
  SfPlane figure;   /* bytes: the probability from the network; or empty */
  SfStraightEdge lines[SF_THUMBNAIL_MAX_LINES];
  int line_count;
} SfThumbnail;

/* Replaces the thumbnail with one that has no saliency and no lines yet. */
SfStatus sf_thumbnail_make (SfThumbnail *thumbnail, const SfPicture *picture, SfJob *job);

/* Raises the importance in the picture's marks by the saliency, so that seams avoid it. */
SfStatus sf_saliency_to_importance (const SfThumbnail *thumbnail, SfPicture *picture,
                                    const SfJob *job);

void sf_thumbnail_clear (SfThumbnail *thumbnail);

#define SF_AUTO_THUMBNAIL __attribute__ ((cleanup (sf_thumbnail_clear))) SfThumbnail

/* Of a cell, by its position along an axis and across it. */
SF_INLINE size_t
sf_thumbnail_index (const SfThumbnail *thumbnail, SfAxis axis, int along, int across)
{
  return axis == SF_AXIS_WIDTH ? (size_t) across * thumbnail->width + along
                               : (size_t) along * thumbnail->width + across;
}

SF_INLINE float
sf_thumbnail_value (const SfPlane *plane, size_t index)
{
  return ((const float *) plane->pixels)[index];
}

/* From 0 to 1, in a plane of bytes; 0 if that is empty. */
SF_INLINE float
sf_thumbnail_probability (const SfPlane *plane, size_t index)
{
  return plane->pixels ? (float) ((const uint8_t *) plane->pixels)[index] / 255 : 0;
}

SF_INLINE uint8_t
sf_thumbnail_marks (const SfThumbnail *thumbnail, size_t index)
{
  return thumbnail->marks.pixels ? ((const uint8_t *) thumbnail->marks.pixels)[index] : 0;
}
