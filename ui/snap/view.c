#include "ui/snap/view.h"

#include "core/rgba.h"
#include "matte/matte.h"

#define BLACK SF_RGBA (0, 0, 0, 255)
#define WHITE SF_RGBA (255, 255, 255, 255)

/* A pixel of a plane that covers a box of the canvas; NULL beside it. */
static const void *
pixel_in (const SfPlane *plane, SfBox box, float x, float y)
{
  const int column = (int) x - box.left;
  const int row = (int) y - box.top;

  return column >= 0 && row >= 0 && column < plane->width && row < plane->height
           ? sf_plane_pixel (plane, column, row)
           : NULL;
}

/* Mixes light, as GIMP's layers do. The result is as opaque as `under`. */
static guint32
lay_over (guint32 color, guint32 under, float alpha)
{
  guint32 mixed = under & BLACK;

  if (alpha == 0 || alpha == 1)
    return alpha == 0 ? under : mixed | (color & ~BLACK);

  for (int c = 0; c < 3; c++)
    mixed |= (guint32) (sqrtf (alpha * sf_square ((float) sf_channel (color, c))
                               + (1 - alpha) * sf_square ((float) sf_channel (under, c)))
                        + 0.5f)
             << 8 * c;

  return mixed;
}

static guint32
sample_result (SfBackdrop backdrop, const SfSnapPreview *result, guint32 color, float x, float y)
{
  const guint32 grounds[] = { BLACK, WHITE, SF_RGBA (0, 177, 64, 255) };
  const guint32 *own = pixel_in (&result->colors, result->selection.box, x, y);
  const guint16 *coverage = pixel_in (&result->selection.coverage, result->selection.box, x, y);
  const int selected = coverage ? *coverage : 0;
  const float alpha = (float) selected / UINT16_MAX;

  if (backdrop == SF_BACKDROP_MASK)
    return SF_RGBA (selected >> 8, selected >> 8, selected >> 8, 255);
  if (backdrop == SF_BACKDROP_PICTURE)
    return alpha == 1 ? color
                      : lay_over (color, sf_rgba_mix (color, SF_RGBA (48, 48, 48, 255)), alpha);

  return lay_over (own ? *own : color, grounds[backdrop - SF_BACKDROP_BLACK],
                   alpha * (float) sf_channel (color, 3) / 255);
}

/* On a colour, strokes would hide what they are meant to mend, so they show only while the user
 * paints. */
guint32
sf_snap_view_sample (const SfSnapView *view, const SfSnapPreview *result, float x, float y)
{
  const SfPlane *picture = view->scene->picture;
  const SfPainting *painting = &view->scene->painting;
  const guint8 *mark = pixel_in (&painting->marks, painting->area, x, y);
  const guint32 original = picture ? *(const guint32 *) sf_reduced_pixel (picture, 1, x, y) : 0;
  const guint32 color = result ? sample_result (view->backdrop, result, original, x, y) : original;
  const guint32 *flow =
    result && view->scene->shows_flow ? pixel_in (&result->flow, result->flow_box, x, y) : NULL;

  if (flow && *flow)
    return *flow;
  if (!mark || !*mark || (view->backdrop != SF_BACKDROP_PICTURE && !view->brush->is_down))
    return color;

  const guint32 tint = *mark == SF_MATTE_ADD        ? SF_RGBA (30, 255, 30, 255)
                       : *mark == SF_MATTE_SUBTRACT ? SF_RGBA (255, 30, 30, 255)
                                                    : SF_RGBA (0, 200, 255, 255);

  return sf_rgba_mix (color, sf_rgba_mix (color, tint));
}

static void
take_backdrop (GtkComboBox *chooser, SfSnapView *view)
{
  view->backdrop = gtk_combo_box_get_active (chooser);
  sf_dialog_show (view->dialog);
}

void
sf_snap_view_build (SfSnapView *view)
{
  const char *labels[] = { _ ("On the picture"), _ ("On black"), _ ("On white"), _ ("On green"),
                           _ ("As a mask") };
  GtkWidget *chooser = gtk_combo_box_text_new ();

  for (int i = 0; i < SF_COUNT_OF (labels); i++)
    gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (chooser), labels[i]);

  gtk_combo_box_set_active (GTK_COMBO_BOX (chooser), view->backdrop);
  gtk_widget_set_tooltip_text (chooser, _ ("What the preview shows behind the selection"));
  sf_widget_set_name (chooser, _ ("Backdrop"));
  g_signal_connect (chooser, "changed", G_CALLBACK (take_backdrop), view);
  gtk_container_add (GTK_CONTAINER (view->dialog->toolbar), chooser);
}
