/* A call of Snap Selection to Edges. Boxes are in the image's coordinates. */
#pragma once

#include "plugin/common/call.h"
#include "ui/snap/scene.h"

/* The result for one drawable. */
typedef struct
{
  GimpDrawable *drawable;
  SfMaskPart part;
  SfOutline curves; /* if a path is wanted */
} SfSnapShape;

typedef struct
{
  SfCall call;
  SfSnapScene scene;
  SfSnapRequest request;
  SfSnapCache cache;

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
