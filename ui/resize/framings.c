/* The column beside the canvas under Reframe: a thumbnail for each of the best framings, and a way
 * back from a focus or a dragged crop. */
#include "ui/resize/editor.h"

enum
{
  WIDTH = 140, /* of a thumbnail's room; its height is its share of the column's */
  LEAST_HEIGHT = 48,
  RING = 3, /* around the chosen one */
};

typedef struct
{
  const SfResizeScene *scene;
  const SfResizePreview *framing;
} Thumbnail;

/* NULL if there are not so many. */
static const SfResizePreview *
framing_at (const SfResizeEditor *editor, int index)
{
  return editor->framings && index < (int) editor->framings->len
           ? &g_array_index (editor->framings, SfResizePreview, index)
           : NULL;
}

static int
index_of (GtkWidget *button)
{
  return GPOINTER_TO_INT (g_object_get_data (G_OBJECT (button), "index"));
}

static guint32
sample (gconstpointer data, float x, float y)
{
  const Thumbnail *thumbnail = data;

  return sf_resize_sample_plainly (thumbnail->scene, thumbnail->framing, x, y);
}

static gboolean
draw (GtkWidget *area, cairo_t *cairo, const SfResizeEditor *editor)
{
  GtkWidget *button = gtk_widget_get_parent (area);
  const Thumbnail thumbnail = { editor->scene, framing_at (editor, index_of (button)) };

  if (!thumbnail.framing || !editor->scene->picture)
    return FALSE;

  const SfPreview *size = &thumbnail.framing->base;
  const SfPoint room = { gtk_widget_get_allocated_width (area),
                         gtk_widget_get_allocated_height (area) };
  const double scale = MIN ((room.x - 2 * RING) / size->width, (room.y - 2 * RING) / size->height);
  const SfPoint sides = { MAX (round (scale * size->width), 1),
                          MAX (round (scale * size->height), 1) };
  const SfPoint corner = { round ((room.x - sides.x) / 2), round ((room.y - sides.y) / 2) };

  if (gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (button)))
    {
      GdkRGBA color;

      gdk_rgba_parse (&color, SF_LIT_COLOR);
      cairo_rectangle (cairo, corner.x - RING, corner.y - RING, sides.x + 2 * RING,
                       sides.y + 2 * RING);
      gdk_cairo_set_source_rgba (cairo, &color);
      cairo_fill (cairo);
    }

  sf_canvas_paint (editor->dialog.canvas, cairo,
                   &(SfCanvasPicture) { sample, &thumbnail, corner, sides, scale, FALSE });

  return FALSE;
}

static void
choose (GtkWidget *button, SfResizeEditor *editor)
{
  if (editor->is_setting_widgets)
    return;

  editor->scene->crop = (SfBox) { 0 };
  g_object_set (editor->dialog.host->config, "variation", index_of (button), NULL);
}

static void
forget_choice (GimpProcedureConfig *config)
{
  g_object_set (config, "variation", 0, NULL);
}

/* One that is missing keeps its room. */
static void
show_thumbnail (GtkWidget *button, const SfResizePreview *framing)
{
  g_autofree char *tooltip =
    g_strjoin ("\n", _ ("Use this framing"), framing ? framing->base.warning : NULL, NULL);

  g_object_set (button, "opacity", framing ? 1.0 : 0.0, "sensitive", framing != NULL,
                "tooltip-text", framing ? tooltip : NULL, NULL);
  gtk_widget_queue_draw (button);
}

/* A draft brings no framings, so a drag spends no time on them. The last ones stay meanwhile. */
static void
take_framings (SfResizeEditor *editor)
{
  const SfResizePreview *preview = (const SfResizePreview *) editor->dialog.preview;

  if (!preview || !preview->framings || preview->framings == editor->framings)
    return;

  g_clear_pointer (&editor->framings, g_array_unref);
  editor->framings = g_array_ref (preview->framings);
  for (int i = 0; i < SF_MOST_FRAMINGS; i++)
    show_thumbnail (editor->thumbnails[i], framing_at (editor, i));
}

void
sf_framings_show (SfResizeEditor *editor)
{
  const SfResizeScene *scene = editor->scene;
  const gboolean has_crop = scene->crop.width > 0 && scene->settings->params.allow_crop;
  const gboolean has_focus = scene->settings->focus[0] >= 0 || scene->settings->focus[1] >= 0;

  take_framings (editor);
  g_object_set (editor->framings_column, "visible",
                scene->settings->params.method == SF_METHOD_REFRAME, "sensitive",
                !editor->dialog.is_held, NULL);
  gtk_widget_set_sensitive (gtk_stack_get_child_by_name (editor->steering, "hint"),
                            editor->brush.mark == SF_NO_BRUSH);
  gtk_stack_set_visible_child_name (editor->steering, has_crop    ? "crop"
                                                      : has_focus ? "focus"
                                                                  : "hint");

  const int last = editor->framings ? (int) editor->framings->len - 1 : 0;

  editor->is_setting_widgets = TRUE;
  for (int i = 0; i < SF_MOST_FRAMINGS; i++)
    gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (editor->thumbnails[i]),
                                  !has_crop && i == MIN (scene->settings->variation, last));
  editor->is_setting_widgets = FALSE;
}

static GtkWidget *
thumbnail_new (SfResizeEditor *editor, int index, GtkAccelGroup *keys)
{
  g_autofree char *name = g_strdup_printf (_ ("Framing %d"), index + 1);
  GtkWidget *button = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "relief", GTK_RELIEF_NONE, NULL);
  GtkWidget *area = gtk_drawing_area_new ();

  gtk_widget_set_size_request (area, WIDTH, LEAST_HEIGHT);
  gtk_container_add (GTK_CONTAINER (button), area);
  g_object_set_data (G_OBJECT (button), "index", GINT_TO_POINTER (index));
  sf_widget_set_name (button, name);
  gtk_widget_add_accelerator (button, "clicked", keys, GDK_KEY_1 + index, GDK_MOD1_MASK, 0);
  g_signal_connect (button, "clicked", G_CALLBACK (choose), editor);
  g_signal_connect (area, "draw", G_CALLBACK (draw), editor);
  show_thumbnail (button, NULL);

  return button;
}

static GtkWidget *
undo_button_new (SfResizeEditor *editor, const char *label, void (*undo) (SfResizeEditor *editor))
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", label, "valign", GTK_ALIGN_END, NULL);

  g_signal_connect_swapped (button, "clicked", G_CALLBACK (undo), editor);

  return button;
}

/* A stack is as large as the largest of its pages, whichever it shows. */
static GtkWidget *
steering_new (SfResizeEditor *editor)
{
  GtkWidget *hint = g_object_new (GTK_TYPE_LABEL, "label", _ ("Click the picture to set the focus"),
                                  "wrap", TRUE, "justify", GTK_JUSTIFY_CENTER, "width-chars", 16,
                                  "max-width-chars", 16, NULL);

  editor->steering = GTK_STACK (gtk_stack_new ());
  gtk_stack_add_named (editor->steering, hint, "hint");
  gtk_stack_add_named (editor->steering,
                       undo_button_new (editor, _ ("Clear the focus"), sf_focus_clear), "focus");
  gtk_stack_add_named (editor->steering,
                       undo_button_new (editor, _ ("Reset the crop"), sf_crop_drag_drop), "crop");

  return GTK_WIDGET (editor->steering);
}

void
sf_framings_build (SfResizeEditor *editor)
{
  GimpProcedureConfig *config = editor->dialog.host->config;
  GtkBox *column = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 2));
  g_autoptr (GtkAccelGroup) keys = gtk_accel_group_new ();

  gtk_window_add_accel_group (GTK_WINDOW (editor->dialog.window), keys);
  for (int i = 0; i < SF_MOST_FRAMINGS; i++)
    {
      editor->thumbnails[i] = thumbnail_new (editor, i, keys);
      gtk_box_pack_start (column, editor->thumbnails[i], TRUE, TRUE, 0);
    }
  gtk_box_pack_end (column, steering_new (editor), FALSE, FALSE, 2);

  editor->framings_column = GTK_WIDGET (column);
  gtk_container_add (GTK_CONTAINER (editor->dialog.canvas_row), editor->framings_column);

  /* A framing is chosen for one shape. */
  g_signal_connect (config, "notify::width", G_CALLBACK (forget_choice), editor);
  g_signal_connect (config, "notify::height", G_CALLBACK (forget_choice), editor);
}
