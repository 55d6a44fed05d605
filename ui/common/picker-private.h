/* What the files of the object tool share. */
#pragma once

#include "contour/outline.h"
#include "ui/common/picker.h"

/* The picture as the model has seen it. */
typedef struct
{
  SfPlane *picture;       /* shared */
  SfPlane *srgb;          /* shared; NULL until it has been looked at */
  SfSegmenter *segmenter; /* NULL without the model */
  SfStatus status;        /* why there is none */
} SfPickerSight;

typedef struct SfPickerTask SfPickerTask;

struct SfPicker
{
  SfPickerOwner owner;
  gboolean is_on;
  int mark;

  /* picker-work.c */
  SfPickerSight sight;
  SfPickerTask *task; /* that is running, or NULL */
  SfStatus failure;   /* of the last pick */

  /* picker-input.c */
  gboolean is_inside;
  gboolean is_down;
  SfPoint pointer; /* in the widget */
  SfPoint grip;    /* where the button went down */
  int hovered_step;

  /* picker-view.c */
  SfObjects hovered;
  guint hover_source;
  SfOutline outline; /* on the canvas, in steps of its own */
  GtkWidget *panel;
  GtkLabel *advice;
  GtkProgressBar *bar;
  GtkWidget *download;
};

/* picker-view.c */

void sf_picker_build_view (SfPicker *picker, void (*use_model) (gpointer picker));
void sf_picker_show_state (SfPicker *picker);

/* Brings the outline up to date. */
void sf_picker_redraw (SfPicker *picker);

/* The point of the picture under one of the widget. Returns FALSE if there is none. */
gboolean sf_picker_locate (const SfPicker *picker, SfPoint point, SfVector *place);

/* The pick that the next gesture would go on from, or NULL. */
SfPick *sf_picker_current (const SfPicker *picker);

gboolean sf_picker_is_dragging (const SfPicker *picker);

/* Finds the object under the pointer anew, as soon as no more events wait. */
void sf_picker_hover (SfPicker *picker);

/* picker-work.c */

/* Starts the next piece of work, if there is one and none is running. */
void sf_picker_work (SfPicker *picker);

/* Cancels the work, and forgets what the model has seen. */
void sf_picker_look_anew (SfPicker *picker);
