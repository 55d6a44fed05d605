/* A call of Content-Aware Fill. An SfBox counts from the drawable's corner, and a GeglRectangle
 * from the image's. */
#pragma once

#include "plugin/common/call.h"
#include "filters/fill/cache.h"
#include "ui/fill/scene.h"

typedef struct
{
  SfCall call;
  SfFillScene scene;
  SfFillRequest request;
  SfFillCache cache;

  /* What was read. */
  gboolean is_read;
  GeglRectangle bounds; /* of the drawable */
  SfPlane *pixels;      /* shared, and all of them; NULL where the window is enough */
  int painting_version; /* that the request has */

  /* What was computed. */
  GeglRectangle result_area;
  SfPlane result;
  const Babl *result_format;
} SfFillCall;

static inline gboolean
sf_fill_replaces (const SfFillCall *fill)
{
  return fill->request.settings.output == SF_OUTPUT_REPLACE;
}

static inline GeglRectangle
sf_fill_rectangle_of (const SfFillCall *fill, SfBox box)
{
  return (GeglRectangle) { fill->bounds.x + box.left, fill->bounds.y + box.top, box.width,
                           box.height };
}
