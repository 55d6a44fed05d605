/* Turns a shape or its field into pixels of any format. This is private to the folder. */
#pragma once

#include "distance/cells.h"
#include "filters/distance/distance.h"

typedef struct
{
  const Babl *format; /* of the result */
  bool raw;           /* store numbers in the format's own encoding, not as perceptual brightness */
  SfChannel channel;
  const SfPlane *art; /* NULL unless the result depends on it */
  const Babl *art_format;
  SfEffectStyle style; /* with a colour in linear RGBA */
  bool has_ground;     /* the art is opaque, and its edge may be mixed with what surrounds it */
} SfPaint;

/* For a field that is drawn many times, cell by cell. It is multi-channel if the rendering is. */
SfStatus sf_measure (SfPlane *field, const SfPlane *coverage, const SfDistanceParams *params,
                     SfJob *job);

/* Paints `field` if there is one, and else measures the coverage as it goes. */
SfStatus sf_paint (const SfPlane *coverage, const SfPlane *field, SfDistanceParams params,
                   const SfPaint *paint, SfPlane *result, SfJob *job);

/* The least coverage that counts as inside the shape, unless that is inverted. */
int sf_distance_threshold (const SfDistanceParams *params);

/* Makes the coverage of the pixels of opaque art that have a colour to spread: those of the shape,
 * without its anti-aliased rim. It is no longer inverted, and all above 0 is inside. This is an
 * SfCellFunc for an SfDistanceRequest. */
SfStatus sf_find_islands (SfCell cell, const void *request, SfPlane *islands, SfJob *job);

/* Parts opaque art into its shape on transparency and the ground beneath, in a `format` with alpha.
 * Both stay empty if the ground is not plain. */
SfStatus sf_lift_ink (SfCell cell, const Babl *art_format, const SfDistanceParams *params,
                      const Babl *format, SfPlane *ink, SfPlane *paper, const SfJob *job);

/* The samples that the engine should make for the format. */
SfQuantizer sf_quantizer_for (const SfPaint *paint);

/* Puts samples in the format's channels. `pixels` hold the art, unless the channel is grey. */
void sf_place_samples (SfPlane *pixels, const SfPlane *samples, const SfDistanceParams *params,
                       const SfPaint *paint, const SfJob *job);

/* Downscales the art in place, in step with its field. The art has its padding already. */
SfStatus sf_shrink_art (SfPlane *art, const Babl *format, const SfDistanceParams *params,
                        const SfJob *job);
