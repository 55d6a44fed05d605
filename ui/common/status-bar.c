#include "ui/common/status-bar.h"

#include "core/cuda/driver.h"
#include "ui/common/controls.h"

/* Most computers have no NVIDIA card, which is no fault and needs no word. */
static const char *
why_not_gpu (const SfJob *job)
{
  const SfStatus status = job->gpu_status != SF_OK ? job->gpu_status : sf_cuda_failure ();

  return sf_job_ran_on_gpu (job) || job->backend == SF_BACKEND_CPU || status == SF_OK
             || status == SF_ERROR_CUDA_NOT_BUILT || status == SF_ERROR_CUDA_NO_DRIVER
             || status == SF_ERROR_CUDA_NO_DEVICE
           ? ""
           : _ (sf_status_message (status));
}

void
sf_status_bar_describe (SfStatusBar *bar, const SfPreview *preview, const SfDelivery *delivery)
{
  const char *place = sf_job_ran_on_gpu (&delivery->job) ? _ ("Graphics card") : _ ("Processor");
  g_autofree char *size = g_strdup_printf ("%d × %d", preview->width, preview->height);
  /* TRANSLATORS: "Draft" or "Result", width, height, "Processor", time, and maybe a sentence. */
  g_autofree char *details =
    g_strdup_printf (_ ("%s, %d × %d. %s, %.0f ms. %s"),
                     preview->reduction > 1 ? _ ("Draft") : _ ("Result"), preview->width,
                     preview->height, place, 1e3 * delivery->seconds, why_not_gpu (&delivery->job));

  g_object_set (bar->size, "label", size, "tooltip-text", g_strchomp (details), NULL);
}

void
sf_status_bar_spin (SfStatusBar *bar, gboolean is_busy)
{
  const char *text = _ ("The preview is being updated");

  g_object_set (bar->spinner, "active", is_busy, "tooltip-text", is_busy ? text : NULL, NULL);
  atk_object_set_description (gtk_widget_get_accessible (bar->spinner), is_busy ? text : "");
}

/* The label's limit of lines is for each paragraph. The tooltip has whatever is cut off. */
void
sf_status_bar_notify (SfStatusBar *bar, GtkMessageType type, const char *text)
{
  g_autofree char *paragraph = g_strdelimit (g_strdup (text ? text : ""), "\n", ' ');

  bar->shows_error = text && type == GTK_MESSAGE_ERROR;
  g_object_set (bar->notice_text, "label", paragraph, "tooltip-text", text, NULL);
  gtk_widget_set_name (bar->notice, bar->shows_error ? "error" : "warning");
  gtk_widget_set_opacity (bar->notice, text ? 1 : 0);
}

/* A blank label of two lines holds its height. The tints suit a light theme and a dark one. */
static GtkWidget *
notice_new (SfStatusBar *bar)
{
  GtkContainer *row = g_object_new (GTK_TYPE_BOX, "spacing", 8, "opacity", 0.0, NULL);

  bar->notice = GTK_WIDGET (row);
  bar->notice_text = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "lines", 2, "ellipsize",
                                   PANGO_ELLIPSIZE_END, "xalign", 0.0, "hexpand", TRUE,
                                   "max-width-chars", 1, NULL);

  sf_widget_add_css (GTK_WIDGET (bar->notice_text), "label { background: none; }");
  sf_widget_add_css (bar->notice, "box { padding: 4px 0 4px 8px; border-radius: 4px; }"
                                  "#warning { background: rgba(240, 170, 0, 0.25); }"
                                  "#error { background: rgba(230, 50, 40, 0.3); }");
  atk_object_set_role (gtk_widget_get_accessible (bar->notice), ATK_ROLE_INFO_BAR);
  gtk_container_add (row, gtk_image_new_from_icon_name (GIMP_ICON_DIALOG_WARNING,
                                                        GTK_ICON_SIZE_LARGE_TOOLBAR));
  gtk_container_add (row, GTK_WIDGET (bar->notice_text));
  gtk_container_add (row, gtk_label_new ("\n"));

  return bar->notice;
}

void
sf_status_bar_init (SfStatusBar *bar)
{
  GtkGrid *figures = g_object_new (GTK_TYPE_GRID, "valign", GTK_ALIGN_START, NULL);

  *bar = (SfStatusBar) {
    .box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6),
    .readout = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, NULL),
    .spinner = gtk_spinner_new (),
    .size = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "width-chars", 12, NULL),
  };

  gtk_grid_attach (figures, GTK_WIDGET (bar->size), 0, 0, 1, 1);
  gtk_grid_attach (figures, bar->spinner, 1, 0, 1, 1);
  gtk_grid_attach (figures, GTK_WIDGET (bar->readout), 0, 1, 2, 1);
  gtk_container_add (GTK_CONTAINER (bar->box), GTK_WIDGET (figures));
  gtk_container_add (GTK_CONTAINER (bar->box), notice_new (bar));
}
