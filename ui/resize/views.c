/* What the resize dialog's canvas shows: the picture, and what is highlighted on it. */
#include "ui/resize/editor.h"

static uint8_t
marks_at (const SfPlane *marks, float x, float y)
{
  return marks->pixels ? *(const uint8_t *) sf_reduced_pixel (marks, 1, x, y) : SF_MARK_NONE;
}

/* All but the subject fades to grey, the more the less it looks like one. */
static guint32
light_subject (const SfPlane *saliency, const SfPlane *picture, guint32 color, float x, float y)
{
  const int probability =
    *(const uint8_t *) sf_reduced_pixel (saliency, 1,
                                         x * (float) saliency->width / (float) picture->width,
                                         y * (float) saliency->height / (float) picture->height);
  const guint32 light = 64 + sf_min (probability * probability / 170, 192);
  const guint32 rgba = GUINT32_TO_LE (color);

  return GUINT32_FROM_LE ((((rgba & 0xff00ff) * light >> 8 & 0xff00ff)
                           | ((rgba & 0xff00) * light >> 8 & 0xff00) | (rgba & 0xff000000))
                          + (256 - light) / 2 * 0x010101);
}

static guint32
tint (guint32 color, uint8_t marks)
{
  if (marks & SF_HINT_STRAIGHT)
    return sf_rgba_mix (color, SF_RGBA (255, 220, 0, 255));
  if (marks & SF_MARK_PROTECT)
    return sf_rgba_mix (color, SF_RGBA (0, 200, 255, 255));

  return marks & SF_MARK_REMOVE ? sf_rgba_mix (color, SF_RGBA (255, 30, 30, 255)) : color;
}

/* At a point of the source. */
static guint32
add_highlights (const SfResizeEditor *editor, guint32 color, float x, float y)
{
  const SfResizeScene *scene = editor->scene;
  const SfResizePreview *preview = (const SfResizePreview *) editor->dialog.preview;

  if (editor->shows_subject && preview && preview->saliency.pixels)
    color = light_subject (&preview->saliency, scene->picture, color, x, y);

  if (scene->shows_seams && preview && preview->seam_order.pixels)
    {
      const uint8_t order =
        *(const uint8_t *) sf_reduced_pixel (&preview->seam_order, preview->map_reduction, x, y);

      color = order ? sf_seam_color (order) : color;
    }

  return editor->shows_masks
           ? tint (color, marks_at (&scene->painting.marks, x, y) | marks_at (&scene->masks, x, y))
           : color;
}

static guint32
lay_over (guint32 below, guint32 above)
{
  const guint8 *under = (const guint8 *) &below;
  guint8 *over = (guint8 *) &above;
  const int rest = under[3] * (255 - over[3]) / 255;

  for (int channel = 0; channel < 3 && over[3] + rest > 0; channel++)
    over[channel] = (over[channel] * over[3] + under[channel] * rest) / (over[3] + rest);
  over[3] += rest;

  return above;
}

/* A preview may still be that of other layers. */
static guint32
add_overlays (const GArray *overlays, const SfResizePreview *result, guint32 color, float x,
              float y)
{
  const float reduction = result ? (float) result->map_reduction : 1;

  for (guint i = 0; overlays && i < overlays->len && (!result || i < result->mapping.placed->len);
       i++)
    {
      const SfOverlay *overlay = &g_array_index (overlays, SfOverlay, i);
      const SfPlane *picture = &overlay->picture;
      const SfBox box = result ? g_array_index (result->mapping.placed, SfBox, i) : overlay->box;
      const float across = (x / reduction - (float) box.left) / (float) box.width;
      const float down = (y / reduction - (float) box.top) / (float) box.height;

      if (picture->pixels && across >= 0 && across < 1 && down >= 0 && down < 1)
        color = lay_over (
          color, *(const guint32 *) sf_reduced_pixel (picture, 1, across * (float) picture->width,
                                                      down * (float) picture->height));
    }

  return color;
}

static guint32
sample_extension (const SfResizeScene *scene, const SfResizePreview *result, float x, float y)
{
  const SfExtension extension = sf_map_extension (result->mapping.map);
  const SfPlane *blur = result->blur.pixels ? &result->blur : &result->colors;

  if (extension != SF_EXTENSION_BLUR)
    return extension == SF_EXTENSION_COLOR ? scene->background : 0;

  return *(const guint32 *) sf_reduced_pixel (blur, 1,
                                              x * (float) blur->width / (float) result->base.width,
                                              y * (float) blur->height
                                                / (float) result->base.height);
}

/* Of the result, or without one of the source. The highlights are those of `editor`, if any. */
static guint32
sample_picture (const SfResizeScene *scene, const SfResizeEditor *editor,
                const SfResizePreview *result, float result_x, float result_y)
{
  float x = result_x;
  float y = result_y;

  if (result && !sf_resize_locate (result, result->mapping.map, &x, &y))
    return sample_extension (scene, result, result_x, result_y);

  const guint32 *color = result && result->colors.pixels
                           ? sf_reduced_pixel (&result->colors, 1, result_x, result_y)
                           : sf_reduced_pixel (scene->picture, 1, x, y);

  return editor ? add_highlights (editor, *color, x, y) : *color;
}

guint32
sf_resize_sample_plainly (const SfResizeScene *scene, const SfResizePreview *result, float x,
                          float y)
{
  return add_overlays (scene->overlays, result, sample_picture (scene, NULL, result, x, y), x, y);
}

guint32
sf_resize_views_sample (gconstpointer data, float x, float y)
{
  const SfResizeEditor *editor = data;
  const SfResizeScene *scene = editor->scene;
  const SfResizePreview *result = sf_resize_editor_result (editor);

  return scene->picture ? add_overlays (scene->overlays, result,
                                        sample_picture (scene, editor, result, x, y), x, y)
                        : 0;
}

void
sf_resize_views_show (gpointer data)
{
  SfResizeEditor *editor = data;
  SfCanvas *canvas = editor->dialog.canvas;
  const SfResizePreview *result = sf_resize_editor_result (editor);
  const SfBox area = editor->scene->painting.area;
  const SfPoint source = { MAX (area.width, 1), MAX (area.height, 1) };
  const SfPoint size = result ? (SfPoint) { result->base.width, result->base.height } : source;

  gtk_widget_set_sensitive (editor->subject_button,
                            editor->scene->settings->params.protect_subject);

  /* The scale must not change under a drag. */
  sf_canvas_set_size (canvas, size,
                      editor->edge_drag.is_on
                        ? canvas->room
                        : (SfPoint) { MAX (source.x, size.x), MAX (source.y, size.y) });
}

void
sf_resize_views_build (SfResizeEditor *editor)
{
  SfDialog *dialog = &editor->dialog;

  editor->shows_masks = TRUE;
  sf_dialog_add_switch (
    dialog, &editor->shows_masks, sf_dialog_show, _ ("Mas_ks"),
    _ ("Show protected areas in blue, areas to remove in red, and straight lines in yellow"));
  editor->subject_button =
    sf_dialog_add_switch (dialog, &editor->shows_subject, sf_dialog_show, _ ("Subject"),
                          _ ("Show what was recognised as the subject, by fading everything else"));
  sf_dialog_add_switch (
    dialog, &editor->scene->shows_seams, sf_dialog_refresh, _ ("Seams"),
    _ ("Show the seams on the original: the first ones red, the last ones yellow"));
}
