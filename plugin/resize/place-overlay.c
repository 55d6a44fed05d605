#include "plugin/common/reshape.h"
#include "plugin/resize/call.h"

static gboolean
scale_attribute (const GMatchInfo *match, GString *markup, gpointer factor)
{
  g_autofree char *name = g_match_info_fetch (match, 1);
  g_autofree char *length = g_match_info_fetch (match, 2);

  g_string_append_printf (markup, "%s=\"%ld\"", name,
                          lround (g_ascii_strtod (length, NULL) * *(double *) factor));

  return FALSE;
}

/* Parts of the text may have lengths of their own, which stand within its tags. */
static void
scale_markup (GimpTextLayer *text, double factor)
{
  g_autofree char *markup = gimp_text_layer_get_markup (text);
  g_autoptr (GRegex) lengths =
    g_regex_new ("\\b(size|letter_spacing|rise)=\"(-?\\d+)\"(?=[^<>]*>)", 0, 0, NULL);

  if (!markup || !g_regex_match (lengths, markup, 0, NULL))
    return;

  g_autofree char *scaled =
    g_regex_replace_eval (lengths, markup, -1, 0, 0, scale_attribute, &factor, NULL);

  gimp_text_layer_set_markup (text, scaled);
}

static void
scale_text (GimpTextLayer *text, SfBox from, SfBox to)
{
  const double factor = (double) (to.width + to.height) / (from.width + from.height);
  GimpUnit *unit;
  const double size = gimp_text_layer_get_font_size (text, &unit);

  gimp_text_layer_set_font_size (text, size * factor, unit);
  gimp_text_layer_set_indent (text, gimp_text_layer_get_indent (text) * factor);
  gimp_text_layer_set_line_spacing (text, gimp_text_layer_get_line_spacing (text) * factor);
  gimp_text_layer_set_letter_spacing (text, gimp_text_layer_get_letter_spacing (text) * factor);
  scale_markup (text, factor);

  const GeglRectangle now = sf_drawable_bounds (GIMP_DRAWABLE (text));

  /* A box that has not followed its text is a fixed one. */
  if (now.width == from.width && now.height == from.height && abs (to.width - from.width) > 2)
    gimp_text_layer_resize (text, to.width, to.height);
}

static void
scale_pixels (GimpLayer *layer, SfBox to)
{
  gimp_context_push ();
  gimp_context_set_interpolation (GIMP_INTERPOLATION_CUBIC);
  gimp_layer_scale (layer, to.width, to.height, TRUE);
  gimp_context_pop ();
}

/* Text that is set anew may be a little larger or smaller than its box. */
static int
center_within (int begin, int length, int own_length, int limit)
{
  return MAX (MIN (begin + (length - own_length) / 2, limit - own_length), MIN (begin, 0));
}

void
sf_place_overlay (GimpLayer *layer, SfBox from, SfBox to)
{
  const GeglRectangle canvas = sf_image_bounds (gimp_item_get_image (GIMP_ITEM (layer)));
  const GeglRectangle drawn = sf_rectangle_of (from);
  GeglRectangle bounds = sf_drawable_bounds (GIMP_DRAWABLE (layer));
  const gboolean is_drawing = !gegl_rectangle_equal (&bounds, &drawn);

  if (is_drawing)
    sf_layer_reshape (layer, &drawn);

  /* GIMP would not scale a mask along with a font. */
  if (to.width != from.width || to.height != from.height)
    {
      if (gimp_item_is_text_layer (GIMP_ITEM (layer)) && !gimp_layer_get_mask (layer))
        scale_text (GIMP_TEXT_LAYER (layer), from, to);
      else
        scale_pixels (layer, to);
    }

  bounds = sf_drawable_bounds (GIMP_DRAWABLE (layer));
  gimp_layer_set_offsets (layer, center_within (to.left, to.width, bounds.width, canvas.width),
                          center_within (to.top, to.height, bounds.height, canvas.height));
  if (is_drawing)
    sf_layer_reshape (layer, &canvas);
}
