/* Turns a shape or its field into pixels of any format. This is private to the folder. */
#pragma once

#include "filters/distance/distance.h"

typedef struct
{
  const Babl *format; /* of the result */
  bool raw;           /* store numbers in the format's own encoding, not as perceptual brightness */
  SfChannel channel;
  const SfPlane *art; /* NULL unless the result depends on it */
  const Babl *art_format;
  SfEffectStyle style; /* with a colour in linear RGBA */
} SfPaint;

/* For a field that is drawn many times, cell by cell. It is multi-channel if the rendering is. */
SfStatus sf_measure (SfPlane *field, const SfPlane *coverage, const SfDistanceParams *params,
                     SfJob *job);

/* Paints `field` if there is one, and else measures the coverage as it goes. */
SfStatus sf_paint (const SfPlane *coverage, const SfPlane *field, SfDistanceParams params,
                   const SfPaint *paint, SfPlane *result, SfJob *job);

/* The samples that the engine should make for the format. */
SfQuantizer sf_quantizer_for (const SfPaint *paint);

/* Puts samples in the format's channels. `pixels` hold the art, unless the channel is grey. */
void sf_place_samples (SfPlane *pixels, const SfPlane *samples, const SfDistanceParams *params,
                       const SfPaint *paint, const SfJob *job);

/* Downscales the art in place, in step with its field. The art has its padding already. */
SfStatus sf_shrink_art (SfPlane *art, const Babl *format, const SfDistanceParams *params,
                        const SfJob *job);
