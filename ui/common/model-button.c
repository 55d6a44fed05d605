#include "ui/common/dialog.h"

#include <glib/gi18n.h>
#include <libgimp/gimp.h>
#include <stdatomic.h>

#include "filters/common/model-install.h"
#include "filters/common/model.h"

enum
{
  POLL_MILLISECONDS = 100
};

typedef struct
{
  SfModelId model;
  void (*installed) (gpointer data);
  gpointer data;

  GtkWidget *offer;
  GtkWidget *transfer; /* the bar and Cancel */
  GtkWidget *bar;
  GtkWidget *failure;
  GThread *thread; /* returns a GError, or NULL */
  guint poll_source;

  /* Shared with the thread. */
  atomic_size_t bytes;
  atomic_int pause;
  atomic_bool is_cancelled;
  atomic_bool has_ended;
} Button;

static bool
note_progress (size_t bytes, int pause, void *data)
{
  Button *button = data;

  button->bytes = bytes;
  button->pause = pause;

  return !button->is_cancelled;
}

static gpointer
download (gpointer data)
{
  Button *button = data;
  GError *error = NULL;

  sf_model_install (button->model, NULL, note_progress, button, &error);
  button->has_ended = true;

  return error;
}

static void
finish (Button *button)
{
  g_autoptr (GError) error = g_thread_join (g_steal_pointer (&button->thread));

  gtk_widget_hide (button->transfer);
  gtk_widget_set_visible (button->offer, error != NULL);

  if (!error)
    button->installed (button->data);
  else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_object_set (button->failure, "label", error->message, "visible", TRUE, NULL);
}

static gboolean
poll_download (gpointer data)
{
  Button *button = data;
  const int pause = button->pause;
  g_autofree char *text = pause ? g_strdup_printf (_ ("Trying again in %d s"), pause)
                                : g_format_size (button->bytes);

  g_object_set (button->bar, "fraction", (double) button->bytes / sf_models[button->model].size,
                "text", text, NULL);
  if (!button->has_ended)
    return G_SOURCE_CONTINUE;

  button->poll_source = 0;
  finish (button);

  return G_SOURCE_REMOVE;
}

static void
start (Button *button)
{
  if (button->thread)
    return;

  button->bytes = button->pause = 0;
  button->is_cancelled = button->has_ended = false;
  button->thread = g_thread_new ("download", download, button);
  button->poll_source = g_timeout_add (POLL_MILLISECONDS, poll_download, button);
  gtk_widget_hide (button->offer);
  gtk_widget_hide (button->failure);
  gtk_widget_show (button->transfer);
}

static void
cancel (Button *button)
{
  button->is_cancelled = true;
}

static void
offer_if_needed (Button *button)
{
  const SfJob job = { .threads = gimp_get_num_processors () };

  gtk_widget_set_visible (button->offer,
                          !button->thread
                            && sf_model_needs_weights (sf_model_open (button->model, NULL, &job)));
}

static void
abandon (Button *button)
{
  cancel (button);
  g_clear_handle_id (&button->poll_source, g_source_remove);

  g_autoptr (GError) ignored = button->thread ? g_thread_join (g_steal_pointer (&button->thread))
                                              : NULL;
}

static GtkWidget *
offer_new (Button *button)
{
  g_autofree char *size = g_format_size (sf_models[button->model].size);
  g_autofree char *label = g_strdup_printf (_ ("Download the model (%s)"), size);
  g_autofree char *tooltip = g_strjoin (
    " ", _ (sf_models[button->model].purpose),
    _ ("It comes from Hugging Face, once, and runs on this computer: your pictures never leave it"),
    NULL);
  GtkWidget *offer = gtk_button_new_with_label (label);

  gtk_widget_set_tooltip_text (offer, tooltip);
  g_signal_connect_swapped (offer, "clicked", G_CALLBACK (start), button);

  return offer;
}

static GtkWidget *
transfer_new (Button *button)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *stop = gtk_button_new_with_label (_ ("Cancel download"));

  button->bar = g_object_new (GTK_TYPE_PROGRESS_BAR, "show-text", TRUE, "hexpand", TRUE, "valign",
                              GTK_ALIGN_CENTER, NULL);
  g_signal_connect_swapped (stop, "clicked", G_CALLBACK (cancel), button);
  gtk_container_add (GTK_CONTAINER (row), button->bar);
  gtk_container_add (GTK_CONTAINER (row), stop);
  gtk_widget_show_all (row);
  gtk_widget_hide (row);

  return row;
}

GtkWidget *
sf_model_button_new (SfModelId model, void (*installed) (gpointer data), gpointer data)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                 4, "visible", TRUE, "no-show-all", TRUE, NULL);
  Button *button = g_new (Button, 1);

  *button = (Button) { .model = model, .installed = installed, .data = data };
  button->offer = offer_new (button);
  button->transfer = transfer_new (button);
  button->failure = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                  "max-width-chars", 30, "xalign", 0.0, "selectable", TRUE, NULL);
  gtk_container_add (GTK_CONTAINER (box), button->offer);
  gtk_container_add (GTK_CONTAINER (box), button->transfer);
  gtk_container_add (GTK_CONTAINER (box), button->failure);

  g_object_set_data_full (G_OBJECT (box), "button", button, g_free);
  g_signal_connect_swapped (box, "map", G_CALLBACK (offer_if_needed), button);
  g_signal_connect_swapped (box, "destroy", G_CALLBACK (abandon), button);

  return box;
}
