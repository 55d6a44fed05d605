/* What the filters' dialogs share: a preview with its worker beside a column of controls. */
#pragma once

#include "inference/models.h"
#include "ui/common/canvas.h"
#include "ui/common/controls.h"
#include "ui/common/host.h"
#include "ui/common/status-bar.h"
#include "ui/common/worker.h"

/* The part of a dialog that is a filter's own. Each function gets the filter's editor. */
typedef struct
{
  /* Optional: the call has taken the arguments anew, and may have read the image again. */
  void (*update) (gpointer editor);

  /* The preview, or the choice between it and the original, may have changed. */
  void (*show) (gpointer editor);
  SfSampleFunc sample;
  const SfPreviewer *previewer;
} SfEditorClass;

typedef struct
{
  const SfHost *host;
  GtkWidget *window;
  SfControls controls;
  GtkBox *toolbar;
  SfCanvas *canvas;
  GtkBox *canvas_row; /* takes what goes beside the canvas */
  SfStatusBar status_bar;
  SfPreview *preview; /* of the filter's own type; NULL until the first has come */
  gboolean shows_original;
  gboolean is_held;
  gpointer editor;

  /* The rest is private. */
  const SfEditorClass *editor_class;
  GtkWidget *content;
  SfWorker *worker;
  GThread *gpu_opener;
  guint refresh_source;
  gboolean busy;
  gboolean accepting; /* OK was pressed while it was busy */
  gboolean is_waiting;
  gboolean is_refused; /* the call has made no request of the last arguments */
  gboolean was_left;   /* for another window, where the image may have been edited */
} SfDialog;

void sf_dialog_init (SfDialog *dialog, const SfHost *host, const char *title,
                     const SfEditorClass *editor_class, gpointer editor);

/* Asks for a new preview. A change of an argument does so by itself. */
void sf_dialog_refresh (SfDialog *dialog);

/* Has the editor show the preview again. */
void sf_dialog_show (SfDialog *dialog);

/* Adds a check box to the toolbar, and returns it. It sets `is_on`, and then calls `act`, which is
 * one of the two functions above. */
GtkWidget *sf_dialog_add_switch (SfDialog *dialog, gboolean *is_on, void (*act) (SfDialog *dialog),
                                 const char *label, const char *help);

/* While the editor has work of its own under way, the controls rest and OK waits. */
void sf_dialog_hold (SfDialog *dialog, gboolean held);

/* The same for work that leaves the controls to the user: only OK waits. */
void sf_dialog_wait (SfDialog *dialog, gboolean waiting);

/* Runs the dialog and destroys it. After OK, the host's cache holds the accepted result. */
gboolean sf_dialog_run (SfDialog *dialog);

/* Widgets that several dialogs have. */

/* Returns the chooser, which offers nothing yet. */
GtkWidget *sf_controls_add_mask_chooser (SfControls controls, const char *name);

/* Offers the drawables that the image has now. `readings` counts how often the call has read the
 * image, so nothing is done while it stays the same. */
void sf_mask_chooser_update (GtkWidget *chooser, GimpImage *image, int readings);

/* Offers to download a model, with its size, a progress bar and Cancel. The widget is empty
 * unless the model is missing, which it finds out when it is first on the screen. It calls
 * `installed` on the main thread. Destroying it cancels a download. */
GtkWidget *sf_model_button_new (SfModelId model, void (*installed) (gpointer data), gpointer data);
