/* The state of the resize dialog, which its views, its controls and its drags share. */
#pragma once

#include "ui/common/brush.h"
#include "ui/resize/preview.h"
#include "ui/resize/scene.h"

/* A drag on the canvas, of an edge or of the crop. */
typedef struct
{
  gboolean is_on;
  int grips[2];  /* by SfAxis: -1 holds the left or top side, 1 the other one, and 0 neither */
  SfPoint start; /* of the pointer, in the widget */
  SfBox box;     /* the crop, or the size, when it began */
} SfDrag;

typedef struct
{
  SfDialog dialog;
  SfResizeScene *scene;
  SfBrush brush;
  GCancellable *closing;
  gboolean is_setting_widgets; /* so their signals do not come from the user */

  /* dialog.c */
  GtkWidget *advice;
  GtkWidget *mask_choosers[3];

  /* size-controls.c */
  GimpSizeEntry *size_entry;
  GtkWidget *shape_buttons;

  /* margin-control.c */
  GtkToggleButton *margin_switch;
  GtkSpinButton *margin_slider;

  /* views.c */
  GtkWidget *subject_button;
  gboolean shows_masks;
  gboolean shows_subject;

  /* edge-drag.c */
  SfDrag edge_drag;
  double fixed_edges[2];    /* opposite those that are dragged, in the widget */
  gboolean anchor_is_drawn; /* from a drag, and not chosen */

  /* crop-drag.c */
  SfDrag crop_drag;

  /* focus.c */
  SfDrag click; /* a press that has not become a drag */

  /* framings.c */
  GArray *framings; /* of the last true result; or NULL */
  GtkWidget *framings_column;
  GtkWidget *thumbnails[SF_MOST_FRAMINGS];
  GtkStack *steering;
} SfResizeEditor;

/* The preview, if the canvas shows the result; NULL if it shows the source. */
static inline const SfResizePreview *
sf_resize_editor_result (const SfResizeEditor *editor)
{
  return editor->dialog.shows_original || editor->scene->shows_seams
           ? NULL
           : (const SfResizePreview *) editor->dialog.preview;
}

/* Whether the canvas shows the source with the crop on it. */
static inline gboolean
sf_resize_editor_shows_crop (const SfResizeEditor *editor)
{
  const SfResizeScene *scene = editor->scene;

  return scene->picture && editor->dialog.preview && !sf_resize_editor_result (editor)
         && scene->params.method == SF_METHOD_REFRAME && scene->params.allow_crop;
}

/* The anchor of a drag lasts only until the frame is chosen in another way. */
static inline void
sf_resize_editor_drop_drawn_anchor (SfResizeEditor *editor)
{
  if (editor->anchor_is_drawn)
    g_object_set (editor->dialog.host->config, "anchor", "auto", NULL);
  editor->anchor_is_drawn = FALSE;
}
