#include "ui/common/dialog.h"

#include "core/task.h"
#include "filters/common/messages.h"

static SfBackend
chosen_backend (const SfDialog *dialog)
{
  return gimp_procedure_config_get_choice_id (dialog->host->config, "backend");
}

static void
set_busy (SfDialog *dialog, gboolean busy)
{
  dialog->busy = busy;
  sf_status_bar_spin (&dialog->status_bar, busy);
}

/* An error disables OK, as does having nothing to work on. NULL clears the notice. */
static void
set_notice (SfDialog *dialog, GtkMessageType type, const char *text)
{
  sf_status_bar_notify (&dialog->status_bar, type, text);

  const gboolean can_accept = !dialog->status_bar.shows_error
                              && (!dialog->is_refused || dialog->is_waiting);

  gtk_dialog_set_response_sensitive (GTK_DIALOG (dialog->window), GTK_RESPONSE_OK, can_accept);
  dialog->accepting &= can_accept;
}

static void
receive (SfDelivery *delivery, gpointer data)
{
  SfDialog *dialog = data;

  if (delivery->status == SF_OK)
    {
      SF_SWAP (dialog->preview, delivery->preview);
      dialog->canvas->quick = dialog->preview->reduction > 1;
      sf_dialog_show (dialog);
      sf_status_bar_describe (&dialog->status_bar, dialog->preview, delivery);
    }

  if (!delivery->is_final || dialog->refresh_source || dialog->is_held)
    return;

  g_autofree char *failure = delivery->status == SF_OK ? NULL
                             : delivery->preview->error
                               ? g_strdup (delivery->preview->error)
                               : sf_describe_status (delivery->status, &delivery->job);

  set_busy (dialog, FALSE);
  set_notice (dialog, failure ? GTK_MESSAGE_ERROR : GTK_MESSAGE_WARNING,
              failure ? failure : dialog->preview->warning);

  if (dialog->accepting && !dialog->is_waiting)
    gtk_dialog_response (GTK_DIALOG (dialog->window), GTK_RESPONSE_OK);
}

static gboolean
submit (gpointer data)
{
  SfDialog *dialog = data;
  g_autoptr (GError) error = NULL;
  const SfHost *host = dialog->host;
  gpointer request = host->prepare (host->call, &error) ? sf_request_copy (host->request) : NULL;
  const SfJob job = { .backend = chosen_backend (dialog), .threads = gimp_get_num_processors () };

  /* A context takes up to a second or so to make; once it is there, `auto` may use it. */
  if (job.backend != SF_BACKEND_CPU && !dialog->gpu_opener)
    dialog->gpu_opener = g_thread_new ("cuda", sf_tasks_open_gpu, NULL);

  if (dialog->editor_class->update)
    dialog->editor_class->update (dialog->editor);
  sf_dialog_show (dialog);
  dialog->refresh_source = 0;
  sf_worker_submit (dialog->worker, request, job);
  dialog->is_refused = request == NULL;
  set_busy (dialog, !dialog->is_refused);

  if (error || dialog->status_bar.shows_error || dialog->is_refused)
    set_notice (dialog, GTK_MESSAGE_ERROR, error ? error->message : NULL);

  return G_SOURCE_REMOVE;
}

void
sf_dialog_refresh (SfDialog *dialog)
{
  set_busy (dialog, TRUE);
  if (!dialog->refresh_source)
    dialog->refresh_source = g_idle_add_full (G_PRIORITY_HIGH_IDLE, submit, dialog, NULL);
}

void
sf_dialog_show (SfDialog *dialog)
{
  dialog->editor_class->show (dialog->editor);
}

void
sf_dialog_hold (SfDialog *dialog, gboolean held)
{
  dialog->is_held = held;
  gtk_widget_set_sensitive (dialog->controls.box, !held);
  sf_dialog_refresh (dialog);
}

void
sf_dialog_wait (SfDialog *dialog, gboolean waiting)
{
  if (dialog->is_waiting && !waiting && dialog->accepting)
    sf_dialog_refresh (dialog);
  dialog->is_waiting = waiting;
}

/* OK waits for the true result, which the filter then reuses. Until then Cancel works, and an error
 * keeps the dialog open. */
static void
hold_back_ok (GtkDialog *window, int response, SfDialog *dialog)
{
  /* A number that is still being typed takes effect when it loses the focus. */
  gtk_window_set_focus (GTK_WINDOW (window), NULL);

  dialog->accepting = response == GTK_RESPONSE_OK && (dialog->busy || dialog->is_waiting);
  if (dialog->accepting)
    g_signal_stop_emission_by_name (window, "response");
}

/* The dialog is not modal. Its own menus take the focus too, but under a grab. */
static void
follow_focus (SfDialog *dialog)
{
  if (!gtk_window_has_toplevel_focus (GTK_WINDOW (dialog->window)))
    dialog->was_left |= !GTK_IS_MENU (gtk_grab_get_current ());
  else if (dialog->was_left)
    {
      dialog->was_left = FALSE;
      if (dialog->host->inputs_changed (dialog->host->call) || dialog->is_refused)
        sf_dialog_refresh (dialog);
    }
}

static void
take_switch (GtkToggleButton *button, gboolean *is_on)
{
  *is_on = gtk_toggle_button_get_active (button);
}

GtkWidget *
sf_dialog_add_switch (SfDialog *dialog, gboolean *is_on, void (*act) (SfDialog *dialog),
                      const char *label, const char *help)
{
  GtkWidget *button = gtk_check_button_new_with_mnemonic (label);

  g_object_set (button, "tooltip-text", help, "active", *is_on, NULL);
  g_signal_connect (button, "toggled", G_CALLBACK (take_switch), is_on);
  g_signal_connect_swapped (button, "toggled", G_CALLBACK (act), dialog);
  gtk_container_add (GTK_CONTAINER (dialog->toolbar), button);

  return button;
}

static void
zoom_out (SfCanvas *canvas)
{
  sf_canvas_zoom_by (canvas, 1 / G_SQRT2);
}

static void
zoom_in (SfCanvas *canvas)
{
  sf_canvas_zoom_by (canvas, G_SQRT2);
}

static void
zoom_to_pixels (SfCanvas *canvas)
{
  sf_canvas_set_zoom (canvas, 1);
}

static void
zoom_to_fit (SfCanvas *canvas)
{
  sf_canvas_set_zoom (canvas, 0);
}

static GtkWidget *
toolbar_new (SfDialog *dialog)
{
  const struct
  {
    const char *icon;
    const char *name;
    void (*act) (SfCanvas *canvas);
  } zooms[] = {
    { GIMP_ICON_ZOOM_FIT_BEST, _ ("Fit in window"), zoom_to_fit },
    { GIMP_ICON_ZOOM_ORIGINAL, _ ("Actual pixels"), zoom_to_pixels },
    { GIMP_ICON_ZOOM_IN, _ ("Zoom in"), zoom_in },
    { GIMP_ICON_ZOOM_OUT, _ ("Zoom out"), zoom_out },
  };

  dialog->toolbar = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));
  if (dialog->host->image)
    sf_dialog_add_switch (dialog, &dialog->shows_original, sf_dialog_show, _ ("Origina_l"),
                          _ ("Show the picture as it was before"));

  for (int i = 0; i < SF_COUNT_OF (zooms); i++)
    {
      GtkWidget *button = sf_icon_button_new (zooms[i].icon, zooms[i].name);

      g_signal_connect_swapped (button, "clicked", G_CALLBACK (zooms[i].act), dialog->canvas);
      gtk_box_pack_end (dialog->toolbar, button, FALSE, FALSE, 0);
    }

  return GTK_WIDGET (dialog->toolbar);
}

static GtkWidget *
preview_new (SfDialog *dialog)
{
  GtkContainer *column = GTK_CONTAINER (gtk_box_new (GTK_ORIENTATION_VERTICAL, 4));

  dialog->canvas_row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4));
  sf_status_bar_init (&dialog->status_bar);
  gtk_container_add (GTK_CONTAINER (dialog->canvas_row), dialog->canvas->area);
  gtk_container_add (column, toolbar_new (dialog));
  gtk_container_add (column, GTK_WIDGET (dialog->canvas_row));
  gtk_container_add (column, dialog->status_bar.box);

  return GTK_WIDGET (column);
}

/* Most of the screen, up to a point. */
static void
choose_size (GtkWindow *window)
{
  GdkRectangle screen;

  gdk_monitor_get_workarea (gimp_get_monitor_at_pointer (), &screen);
  gtk_window_set_default_size (window, MIN (screen.width * 15 / 16, 1500),
                               MIN (screen.height * 7 / 8, 950));
}

void
sf_dialog_init (SfDialog *dialog, const SfHost *host, const char *title,
                const SfEditorClass *editor_class, gpointer editor)
{
  g_autoptr (GimpColorProfile) profile = host->image ? gimp_image_get_color_profile (host->image)
                                                     : NULL;

  gimp_ui_init ("seamfield");

  *dialog = (SfDialog) {
    .host = host,
    .window = gimp_procedure_dialog_new (host->procedure, host->config, title),
    .canvas = sf_canvas_new (editor_class->sample, editor,
                             profile && gimp_color_profile_is_rgb (profile) ? profile : NULL),
    .editor_class = editor_class,
    .editor = editor,
    .worker = sf_worker_new (editor_class->previewer, host->cache, receive, dialog),
  };
  dialog->controls = sf_controls_new (GIMP_PROCEDURE_DIALOG (dialog->window), host->config);

  GtkContainer *row =
    g_object_new (GTK_TYPE_BOX, "spacing", 12, "border-width", 6, "expand", TRUE, NULL);
  GtkContainer *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                         GTK_POLICY_NEVER, "overlay-scrolling", FALSE, "hexpand",
                                         FALSE, "width-request", 320, NULL);

  dialog->content = GTK_WIDGET (row);
  gtk_widget_set_margin_end (dialog->controls.box, 4);
  gtk_container_add (scroller, dialog->controls.box);
  gtk_container_add (row, preview_new (dialog));
  gtk_container_add (row, GTK_WIDGET (scroller));
  gtk_box_pack_start (GTK_BOX (gtk_dialog_get_content_area (GTK_DIALOG (dialog->window))),
                      dialog->content, TRUE, TRUE, 0);
  choose_size (GTK_WINDOW (dialog->window));

  g_signal_connect (dialog->window, "response", G_CALLBACK (hold_back_ok), dialog);
  g_signal_connect_swapped (dialog->window, "notify::has-toplevel-focus", G_CALLBACK (follow_focus),
                            dialog);
  g_signal_connect_swapped (host->config, "notify", G_CALLBACK (sf_dialog_refresh), dialog);
}

gboolean
sf_dialog_run (SfDialog *dialog)
{
  gtk_widget_show_all (dialog->content);
  sf_dialog_refresh (dialog);

  const gboolean accepted = gimp_procedure_dialog_run (GIMP_PROCEDURE_DIALOG (dialog->window));

  g_signal_handlers_disconnect_by_data (dialog->host->config, dialog);
  g_signal_handlers_disconnect_by_data (dialog->host->config, dialog->editor);
  g_signal_handlers_disconnect_by_data (dialog->window, dialog);
  gtk_widget_hide (dialog->window);
  gdk_display_flush (gdk_display_get_default ());
  g_clear_handle_id (&dialog->refresh_source, g_source_remove);
  sf_worker_free (dialog->worker);
  g_clear_pointer (&dialog->gpu_opener, g_thread_join);
  gtk_widget_destroy (dialog->window);
  sf_preview_free (dialog->editor_class->previewer, g_steal_pointer (&dialog->preview));

  return accepted;
}
