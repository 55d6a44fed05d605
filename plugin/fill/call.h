/* A call of Content-Aware Fill. An SfBox counts from the corner of the call's bounds, and a
 * GeglRectangle from the image's. */
#pragma once

#include "plugin/common/call.h"
#include "ui/fill/scene.h"

typedef struct
{
  SfCall call;
  SfFillScene scene;
  SfFillRequest request;
  SfFillCache cache;

  /* What was read. */
  GeglRectangle bounds; /* of the drawable, or of the canvas if `is_merged` */
  gboolean is_merged;   /* the pixels are those of all that shows */
  SfBox pixels_box;     /* that the request's pixels cover */
  GThread *looker;      /* see sf_fill_look_ahead() */

  /* What was computed. */
  GeglRectangle result_area;
  SfPlane result;
  const Babl *result_format;
} SfFillCall;

static inline GeglRectangle
sf_fill_rectangle_of (const SfFillCall *fill, SfBox box)
{
  return (GeglRectangle) { fill->bounds.x + box.left, fill->bounds.y + box.top, box.width,
                           box.height };
}

/* Reads the arguments and pixels, and makes the request of them. It fails unless there is a hole,
 * and something beside it. */
gboolean sf_fill_read (SfFillCall *fill, GError **error);

/* Whether the result can go where the request says. */
gboolean sf_fill_check_output (const SfFillCall *fill, GError **error);

/* As in SfFilter. */
SfStatus sf_fill_compute (SfCall *call);
GimpItem *sf_fill_write (SfCall *call);
