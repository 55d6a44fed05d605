/* The object tool. It outlines the object under the pointer, and a click or a dragged box adds that
 * to a painting, where undo finds it. The picture is encoded when the tool is first chosen. */
#pragma once

#include "ui/common/dialog.h"
#include "ui/common/painting.h"

/* Turns a point of the canvas's picture into one of the painting, and may change the mark. Returns
 * FALSE where nothing can be painted. */
typedef gboolean (*SfAimFunc) (gpointer editor, float *x, float *y, int *mark);

typedef struct
{
  SfDialog *dialog;
  SfPainting *painting;
  SfAimFunc aim; /* or NULL */

  /* A pick has been made, or has been settled. */
  void (*changed) (gpointer data, gboolean is_settled);
  gpointer data;
} SfPickerOwner;

typedef struct SfPicker SfPicker;

/* Takes the pointer ahead of any handler that is connected later. */
SfPicker *sf_picker_new (const SfPickerOwner *owner);

/* Its advice, its progress, or the offer of the model. */
GtkWidget *sf_picker_panel (const SfPicker *picker);

/* `mark` is what it paints. With SF_NO_BRUSH, picks stay rough, for a filter to snap. */
void sf_picker_switch (SfPicker *picker, gboolean is_on, int mark);

/* Call it whenever the dialog updates. Both planes are shared, and may be NULL. `picture` is the
 * painting's area as the canvas takes it. What `lasso` surrounds is a new picture's first pick. */
void sf_picker_update (SfPicker *picker, SfPlane *picture, SfPlane *lasso);

/* Cancels its work, and waits for that. Call it once the dialog has closed. */
void sf_picker_free (SfPicker *picker);
