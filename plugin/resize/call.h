/* A call of Content-Aware Resize. */
#pragma once

#include "plugin/common/call.h"
#include "ui/resize/preview.h"
#include "ui/resize/scene.h"

/* The new pixels of one drawable. A group has none, and nor has an overlay. */
typedef struct
{
  GimpDrawable *source;
  SfPlane pixels;
  SfBox box; /* from the area's corner */
} SfResizedLayer;

typedef struct
{
  SfCall call;
  GimpLayer *layer;

  /* For a batch: gets the mapping's crop, warnings and status, of which no message then tells. The
   * picture under all overlays guides, and not the layer. Otherwise NULL. */
  SfResizeMapping *for_batch;

  /* What was read. */
  GeglRectangle area;         /* that is resized: the layer, or with all layers the canvas */
  GeglRectangle layer_bounds; /* when it was read */
  SfPlane pixels;             /* the layer's, over the area */
  guint64 fingerprint;        /* of those; not for scripts */
  guint64 guide_fingerprint;  /* likewise, of the picture that guides */
  GPtrArray *overlays;        /* the layer of each of the request's */
  SfResizeScene scene;
  int painting_version; /* that the request's marks hold */

  SfResizeRequest request;
  SfResizePreviewCache cache;

  /* What was computed. */
  SfResizeMapping mapping;
  gboolean moves_paths;
  GArray *resized_layers;
  SfPlane seam_colors;
} SfResizeCall;

/* input.c: reads the arguments and pixels, and makes the request of them. */

/* What the arguments resize: the layer, or the canvas. */
GeglRectangle sf_resize_area (const SfResizeCall *resize);
gboolean sf_resize_read (SfResizeCall *resize, GError **error);

/* overlays.c and place-overlay.c. When all layers are reframed, those that lie on the picture
 * without being part of it are overlays. */

/* Whether these settings treat overlays so. */
gboolean sf_resize_places_overlays (const SfResizeSettings *settings);

/* Fills in `resize->overlays` and the request's, from the bottom layer up. */
SfStatus sf_resize_find_overlays (SfResizeCall *resize);

/* Whether the drawable is an overlay, or lies in one. */
gboolean sf_resize_is_overlay (const SfResizeCall *resize, GimpDrawable *drawable);

/* Makes what the canvas shows without its overlays, in the guide's format. */
SfStatus sf_resize_render_backdrop (SfResizeCall *resize, SfPlane *backdrop);

/* Fills in the scene's overlays, each with its mask, opacity and filters. */
SfStatus sf_resize_render_overlays (SfResizeCall *resize);

/* Moves an overlay and scales it evenly, once the canvas has its new size. Text stays editable.
 * `from` is the layer's bounds, or those of what is drawn on a layer that is to cover the canvas
 * again. */
void sf_place_overlay (GimpLayer *layer, SfBox from, SfBox to);

/* paths.c: whether there are paths or guides that follow the picture. The map then needs its index.
 */
gboolean sf_resize_has_paths (const SfResizeCall *resize);

/* Gives the canvas the map's size, and moves those. */
void sf_resize_canvas_with_paths (const SfResizeCall *resize, GimpImage *image);

/* output.c: computes each drawable's new pixels, and puts them in the image. */

/* The drawables that are resized, in the order in which they are written. */
GPtrArray *sf_resize_list_sources (const SfResizeCall *resize);

/* Whether the result can go where the request says. */
gboolean sf_resize_check_output (const SfResizeCall *resize, GError **error);
SfStatus sf_resize_compute (SfCall *call);
GimpLayer *sf_resize_write (const SfResizeCall *resize);

/* parasite.c: what the dialog leaves in the image for Repeat and Re-show. */

guint64 sf_resize_fingerprint (const SfPlane *pixels);

/* Sets the mask arguments to what they were last time. */
void sf_resize_recall_masks (const SfCall *call);

/* What was painted on these pixels last time, if anything. */
SfStatus sf_resize_recall_painting (const SfResizeCall *resize, SfPlane *painted);

void sf_resize_remember (const SfResizeCall *resize);
