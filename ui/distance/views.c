/* The ways to look at a field. */
#include "ui/distance/editor.h"

#include "msdf/texel.h"

enum
{
  SHADER_ZOOM = 8
};

static const SfDistancePreview *
preview_of (const SfDistanceEditor *editor)
{
  return (const SfDistancePreview *) editor->dialog.preview;
}

static float
plane_value (const SfPlane *plane, int channel, int x, int y)
{
  const void *pixel =
    sf_plane_pixel (plane, sf_clamp (x, 0, plane->width - 1), sf_clamp (y, 0, plane->height - 1));

  return channel < 0 ? *(const float *) pixel : (float) ((const uint8_t *) pixel)[channel] / 255;
}

/* As a GPU filters a texture. A `channel` of -1 is a plane of floats. */
static float
interpolate (const SfDistancePreview *preview, const SfPlane *plane, int channel, float x, float y)
{
  x = x / preview->base.reduction - 0.5f;
  y = y / preview->base.reduction - 0.5f;

  const int left = (int) floorf (x);
  const int top = (int) floorf (y);
  float rows[2];

  for (int i = 0; i < 2; i++)
    rows[i] = (left + 1 - x) * plane_value (plane, channel, left, top + i)
              + (x - left) * plane_value (plane, channel, left + 1, top + i);

  return (top + 1 - y) * rows[0] + (y - top) * rows[1];
}

static float
distance_at (const SfDistancePreview *preview, float x, float y)
{
  return preview->base.reduction * interpolate (preview, &preview->distances, -1, x, y);
}

/* Lines come at a power of two of pixels that keeps them apart on the screen. */
static guint32
draw_contours (const SfDistanceEditor *editor, guint32 color, float x, float y)
{
  const float distance = distance_at (preview_of (editor), x, y);
  const float spacing = exp2f (ceilf (log2f (10 * editor->dialog.canvas->step)));
  const float line = roundf (distance / spacing);

  if (fabsf (distance - line * spacing) > 0.6f * editor->dialog.canvas->step || distance == 0)
    return color;

  return line == 0 ? SF_RGBA (255, 60, 40, 255)
                   : sf_rgba_mix (color, line > 0 ? SF_RGBA (255, 170, 0, 255)
                                                  : SF_RGBA (40, 160, 255, 255));
}

static float
sample_texture (const SfDistanceEditor *editor, float x, float y)
{
  const SfDistancePreview *preview = preview_of (editor);
  const SfPlane *picture = &preview->picture;

  if (!SF_RENDER_IS_MULTI_CHANNEL (editor->scene->settings->params.render))
    return interpolate (
      preview, picture,
      MAX ((int) sf_distance_channel (editor->scene->settings) - SF_CHANNEL_RED, 0), x, y);

  return sf_median (interpolate (preview, picture, 0, x, y),
                    interpolate (preview, picture, 1, x, y),
                    interpolate (preview, picture, 2, x, y));
}

/* From the 8-bit values, so that it shows what too small a spread does. */
static guint32
draw_as_shader (const SfDistanceEditor *editor, float x, float y)
{
  const float value = sample_texture (editor, x, y);
  const float pixels = (value - (float) editor->scene->settings->params.edge_value) * 2
                       * (float) editor->scene->settings->params.spread;
  const int level =
    (int) (255 * sf_clamp_float (pixels / editor->dialog.canvas->step + 0.5f, 0, 1));

  return SF_RGBA (level, level, level, 255);
}

guint32
sf_distance_views_sample (gconstpointer data, float x, float y)
{
  const SfDistanceEditor *editor = data;
  const SfDistancePreview *preview = preview_of (editor);

  if (!editor->scene->original.pixels)
    return 0;
  if (editor->dialog.shows_original || !preview)
    return *(const guint32 *) sf_reduced_pixel (&editor->scene->original, 1, x, y);
  if (editor->view == SF_VIEW_SHADER)
    return draw_as_shader (editor, x, y);

  if (editor->view == SF_VIEW_TILED)
    {
      x = fmodf (x, preview->base.width);
      y = fmodf (y, preview->base.height);
    }

  const guint32 color =
    *(const guint32 *) sf_reduced_pixel (&preview->picture, preview->base.reduction, x, y);

  return editor->view == SF_VIEW_CONTOURS && preview->distances.pixels
           ? draw_contours (editor, color, x, y)
           : color;
}

void
sf_distance_views_show (gpointer data)
{
  SfDistanceEditor *editor = data;
  const SfDistancePreview *preview = preview_of (editor);
  const SfPlane *original = &editor->scene->original;
  const int tiles = editor->view == SF_VIEW_TILED ? 3 : 1;
  const SfPoint size = editor->dialog.shows_original || !preview
                         ? (SfPoint) { MAX (original->width, 1), MAX (original->height, 1) }
                         : (SfPoint) { tiles * preview->base.width, tiles * preview->base.height };

  sf_canvas_set_size (editor->dialog.canvas, size, size);
}

static gboolean
view_applies (const SfDistanceParams *params, SfView view)
{
  if (view == SF_VIEW_SHADER)
    return SF_RENDER_IS_MULTI_CHANNEL (params->render)
           || (params->render == SF_RENDER_DISTANCE && params->side == SF_SIDE_SIGNED
               && params->scale == SF_SCALE_SPREAD);

  return view == SF_VIEW_TILED
           ? params->border >= SF_BORDER_RULE_WRAP
           : view == SF_VIEW_RESULT || params->render != SF_RENDER_NEAREST_COLOR;
}

static void
grey_out_view (G_GNUC_UNUSED GtkCellLayout *layout, GtkCellRenderer *cell, GtkTreeModel *model,
               GtkTreeIter *row, gpointer editor)
{
  g_autoptr (GtkTreePath) path = gtk_tree_model_get_path (model, row);

  g_object_set (cell, "sensitive",
                view_applies (&((SfDistanceEditor *) editor)->scene->settings->params,
                              gtk_tree_path_get_indices (path)[0]),
                NULL);
}

static void
take_view (GtkComboBox *views, SfDistanceEditor *editor)
{
  editor->view = gtk_combo_box_get_active (views);
  sf_canvas_set_zoom (editor->dialog.canvas, editor->view == SF_VIEW_SHADER ? SHADER_ZOOM : 0);
  sf_distance_views_show (editor);
}

static gboolean
read_out (G_GNUC_UNUSED GtkWidget *area, const GdkEventMotion *event, SfDistanceEditor *editor)
{
  const SfDistancePreview *preview = preview_of (editor);
  const SfCanvas *canvas = editor->dialog.canvas;
  const SfPoint point = sf_canvas_to_picture (canvas, event->x, event->y);
  const gboolean known = preview && preview->distances.pixels && !editor->dialog.shows_original
                         && point.x >= 0 && point.y >= 0 && point.x < canvas->size.x
                         && point.y < canvas->size.y;
  g_autofree char *text =
    known ? g_strdup_printf (_ ("Distance: %.2f px"),
                             distance_at (preview, fmodf (point.x, preview->base.width),
                                          fmodf (point.y, preview->base.height)))
          : NULL;

  gtk_label_set_text (editor->dialog.status_bar.readout, text ? text : "");

  return FALSE;
}

void
sf_distance_views_build (SfDistanceEditor *editor)
{
  const char *const labels[] = { _ ("Result"), _ ("Contour lines"), _ ("As a shader draws it"),
                                 _ ("Tiled 3 × 3") };
  GtkWidget *views = gtk_combo_box_text_new ();
  g_autoptr (GList) cells = gtk_cell_layout_get_cells (GTK_CELL_LAYOUT (views));

  for (int i = 0; i < SF_COUNT_OF (labels); i++)
    gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (views), labels[i]);

  editor->views = GTK_COMBO_BOX (views);
  gtk_combo_box_set_active (editor->views, SF_VIEW_RESULT);
  gtk_cell_layout_set_cell_data_func (GTK_CELL_LAYOUT (views), cells->data, grey_out_view, editor,
                                      NULL);
  sf_widget_set_name (views, _ ("View"));
  g_signal_connect (views, "changed", G_CALLBACK (take_view), editor);
  gtk_container_add (GTK_CONTAINER (editor->dialog.toolbar), views);
  g_signal_connect (editor->dialog.canvas->area, "motion-notify-event", G_CALLBACK (read_out),
                    editor);
}

void
sf_distance_views_update (SfDistanceEditor *editor)
{
  if (!view_applies (&editor->scene->settings->params, editor->view))
    gtk_combo_box_set_active (editor->views, SF_VIEW_RESULT);
}
