/* Offers to download a model, with its size, a progress bar and Cancel. */
#pragma once

#include <gtk/gtk.h>

#include "inference/models.h"

/* The widget is empty unless the model is missing, which it finds out when it is first on the
 * screen. It calls `installed` on the main thread. Destroying it cancels a download. */
GtkWidget *sf_model_button_new (SfModelId model, void (*installed) (gpointer data), gpointer data);
