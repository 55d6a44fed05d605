/* A call of Snap Selection to Edges. Boxes are in the image's coordinates. */
#pragma once

#include "plugin/common/call.h"
#include "ui/snap/scene.h"

/* The result for one drawable. */
typedef struct
{
  GimpDrawable *drawable;
  SfMaskPart part;
  SfOutline curves;     /* if a path is wanted */
  SfPlane cut_out;      /* if that is wanted, in the format of a layer with alpha */
  SfPlane cut_out_mask; /* that part of the layer's own mask, if it has one */
  GeglRectangle cut_out_box;
} SfSnapShape;

typedef struct
{
  SfCall call;
  SfSnapScene scene;
  SfSnapRequest request;
  SfSnapCache cache;

  /* What the request's marks are made from. */
  gboolean has_marks;
  SfPlane mask_marks;
  int painting_version;

  /* What was computed. */
  GArray *shapes;
  GString *losses; /* a line for each frame in which a region was lost */
} SfSnapCall;

/* Reads the arguments and pixels, and makes the request of them. It fails unless the selection has
 * an outline on the layer, or a subject or an object is asked for. */
gboolean sf_snap_read (SfSnapCall *snap, GError **error);

/* Adds the objects that the dialog has picked. While there are none, it fails without an error. */
gboolean sf_snap_take_picks (SfSnapCall *snap, GError **error);

/* Reads a box of a drawable as 8-bit RGBA. */
SfStatus sf_snap_read_picture (SfCall *call, GimpDrawable *drawable, SfBox box, SfPlane *picture);

/* The layers above the drawable's in its group, from the bottom up. Free the list only. */
GList *sf_snap_list_frames (const SfCall *call);

/* Whether the result can go where the request says. */
gboolean sf_snap_check_output (const SfSnapCall *snap, GError **error);

/* Computes the shapes: that of the drawable, and those of the frames that it is followed through.
 */
SfStatus sf_snap_compute (SfSnapCall *snap);

GimpItem *sf_snap_write (const SfSnapCall *snap);

/* marks.c: brings the request's marks up to date, once it has its picture. */
SfStatus sf_snap_read_marks (SfSnapCall *snap);

/* layers.c: whether the drawable, and the frames if they are tracked, can get a mask or be cut out.
 */
gboolean sf_snap_check_layers (const SfSnapCall *snap, GList *frames, GError **error);

/* layers.c: computes a shape's cut-out. */
SfStatus sf_snap_cut_out (SfCall *call, SfSnapShape *shape, SfJob *job);

/* layers.c: these change the image. The mask is black. */
GimpItem *sf_snap_add_cut_out (GimpImage *image, const SfSnapShape *shape);
GimpDrawable *sf_snap_add_mask (GimpLayer *layer);
