/* The bar under a preview: a warning or an error, and the result's size. Its height never changes,
 * so the picture above it does not move. */
#pragma once

#include <gtk/gtk.h>

#include "ui/common/worker.h"

typedef struct
{
  GtkWidget *box;
  GtkLabel *readout; /* for what is under the pointer */
  gboolean shows_error;

  /* The rest is private. */
  GtkLabel *size;
  GtkWidget *spinner;
  GtkWidget *notice;
  GtkLabel *notice_text;
} SfStatusBar;

void sf_status_bar_init (SfStatusBar *bar);

/* Shows a preview's size. A tooltip tells how it was made. */
void sf_status_bar_describe (SfStatusBar *bar, const SfPreview *preview,
                             const SfDelivery *delivery);

/* Tells that the preview is out of date, also to those who cannot see the spinner. */
void sf_status_bar_spin (SfStatusBar *bar, gboolean is_busy);

/* NULL clears the notice. */
void sf_status_bar_notify (SfStatusBar *bar, GtkMessageType type, const char *text);
