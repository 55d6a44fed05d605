/* Painting on a dialog's preview: the choice of a tool, the brush's size, undo and redo. */
#pragma once

#include "ui/common/picker.h"

typedef struct
{
  int mark;          /* as sf_painting_dab() takes it; SF_NO_BRUSH leaves the pointer alone */
  const char *label; /* translated; NULL ends the array */
  const char *help;

  /* Its strokes move what is under the pointer, so the preview waits until the user has finished:
   * until the pointer rests or leaves, or a setting changes. */
  gboolean waits;

  /* It can click objects as well as paint, or with SF_NO_BRUSH, it only clicks them. */
  gboolean picks;
} SfBrushTool;

typedef struct
{
  /* The editor sets these. */
  SfDialog *dialog;
  SfPainting *painting;
  SfAimFunc aim; /* optional */

  /* The editor may read these. */
  int mark; /* of the chosen tool */
  GtkAdjustment *size;
  SfPicker *picker; /* it needs sf_picker_update() */

  /* The rest is private. */
  GtkWidget *tools;
  GtkWidget *tool;  /* the chosen one's button */
  GtkWidget *modes; /* Brush and Object */
  GtkWidget *object_mode;
  GtkWidget *slider;
  GtkWidget *row; /* of the size and the buttons */
  GtkWidget *undo_button;
  GtkWidget *redo_button;
  GtkWidget *clear_button;
  gboolean waits;
  gboolean paints;
  gboolean is_down;
  SfPoint pointer; /* in the widget; far off when it is not there */
  guint wait_source;
} SfBrush;

/* Adds the controls, with the first tool chosen, and takes the pointer while a brush is. */
void sf_brush_build (SfBrush *brush, SfControls controls, const SfBrushTool *tools);

/* Brings the controls up to date with the painting. Call it whenever the dialog updates. */
void sf_brush_update (SfBrush *brush);

/* Adds a button of the editor's, which is enabled while something is painted. */
void sf_brush_add_button (SfBrush *brush, GtkWidget *button);

void sf_brush_choose_tool (SfBrush *brush, int mark);
void sf_brush_enable_tool (SfBrush *brush, int mark, gboolean enabled);

/* Once the dialog has closed. */
void sf_brush_clear (SfBrush *brush);
