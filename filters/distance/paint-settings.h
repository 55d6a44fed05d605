/* How a field is to become pixels, and what follows from that. Nothing here calls GIMP. */
#pragma once

#include "distance/distance.h"
#include "filters/common/colors.h"

typedef enum
{
  SF_CHANNEL_GRAY,
  SF_CHANNEL_RED,
  SF_CHANNEL_GREEN,
  SF_CHANNEL_BLUE,
  SF_CHANNEL_ALPHA,
} SfChannel;

typedef struct
{
  const Babl *format; /* of the result */
  bool raw;           /* store numbers in the format's own encoding, not as perceptual brightness */
  SfChannel channel;

  /* Linear RGBA in the format's space. To convert between spaces, babl needs it aligned. */
  _Alignas (16) float outline_color[4];

  const SfPlane *art; /* the source's pixels, if sf_paint_uses_art() */
  const Babl *art_format;
  bool shape_is_art;  /* the shape is the art's own silhouette */
  bool outline_alone; /* an outline or a glow is drawn without the art, for a layer of its own */
} SfPaint;

/* Whether the result depends on the source's pixels, and not only on their shape. */
bool sf_paint_uses_art (const SfDistanceParams *params, SfChannel channel);

bool sf_paint_needs_rgb (const SfDistanceParams *params, SfChannel channel);

/* Whether an outline or a glow that is drawn alone belongs below the art. Otherwise it belongs
 * above. */
bool sf_paint_goes_below (const SfDistanceParams *params, const SfPaint *paint);
