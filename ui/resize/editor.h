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
         && scene->settings->params.method == SF_METHOD_REFRAME
         && scene->settings->params.allow_crop;
}

/* The anchor of a drag lasts only until the frame is chosen in another way. */
static inline void
sf_resize_editor_drop_drawn_anchor (SfResizeEditor *editor)
{
  if (editor->anchor_is_drawn)
    g_object_set (editor->dialog.host->config, "anchor", "auto", NULL);
  editor->anchor_is_drawn = FALSE;
}

/* size-controls.c */

void sf_size_controls_build (SfResizeEditor *editor, SfControls controls);

/* Brings them up to date with the scene, which has a picture. */
void sf_size_controls_update (SfResizeEditor *editor);

/* margin-control.c */

void sf_margin_control_build (SfResizeEditor *editor, SfControls controls);

/* Brings it up to date with the argument. */
void sf_margin_control_update (SfResizeEditor *editor);

/* views.c */

/* Adds the switches of the highlights to the toolbar. */
void sf_resize_views_build (SfResizeEditor *editor);

/* As in SfEditorClass. */
void sf_resize_views_show (gpointer editor);
guint32 sf_resize_views_sample (gconstpointer editor, float x, float y);

/* A point of any result, without masks or highlights. The scene must have its picture. */
guint32 sf_resize_sample_plainly (const SfResizeScene *scene, const SfResizePreview *result,
                                  float x, float y);

/* edge-drag.c */

void sf_edge_drag_connect (SfResizeEditor *editor);

/* Keeps the opposite edges in their place on the screen, once the canvas has a new size. */
void sf_edge_drag_pin (SfResizeEditor *editor);

/* crop-drag.c */

void sf_crop_drag_connect (SfResizeEditor *editor);

/* Has the crop chosen automatically again. */
void sf_crop_drag_drop (SfResizeEditor *editor);

/* focus.c */

/* Call it before the drags are connected, since they keep a press to themselves. */
void sf_focus_connect (SfResizeEditor *editor);

void sf_focus_clear (SfResizeEditor *editor);

/* framings.c */

void sf_framings_build (SfResizeEditor *editor);

/* Brings it up to date with the arguments and the preview. */
void sf_framings_show (SfResizeEditor *editor);

/* snap-painting.c */

/* Works on a thread of its own, and counts as one stroke. */
void sf_resize_snap_painting (SfResizeEditor *editor);
