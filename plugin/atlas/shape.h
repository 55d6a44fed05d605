/* Where an icon's shape is. The icons of one atlas differ in that, so no one setting serves all. */
#pragma once

#include "filters/distance/distance.h"
#include "plugin/atlas/icon.h"

/* Perceptual RGB, and alpha. */
typedef struct
{
  guint16 color[3];
  guint16 alpha;
} SfIconPixel;

typedef struct
{
  SfSource source;
  gboolean invert;
  double threshold;
  gboolean is_empty;

  /* If the source is the selection, then that is how far each pixel is from the ground. It is whole
   * at this contrast. */
  SfIconPixel ground;
  int contrast;
} SfIconShape;

/* Goes by the `settings`. If it `may_choose`, the shape is what differs from the ground, which is
 * transparency, or else the colour of the border. An icon of one colour is a filled rectangle. */
gboolean sf_icon_find_shape (const SfIcon *icon, const SfDistanceSettings *settings,
                             gboolean may_choose, SfIconShape *shape, GError **error);

/* Makes the selection, if that is the shape's source. The icon may have been enlarged since. */
gboolean sf_icon_select_shape (const SfIcon *icon, const SfIconShape *shape, GError **error);
