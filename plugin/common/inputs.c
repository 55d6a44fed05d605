#include "plugin/common/inputs.h"

#include "filters/common/digest.h"

typedef struct
{
  GimpDrawable *drawable;
  GeglRectangle bounds;
  const char *encoding; /* babl's own string */
  GeglRectangle area;   /* of the digest; empty without one */
  guint64 digest;
} Reading;

static guint64
digest_structure (GimpImage *image)
{
  g_autoptr (GPtrArray) drawables = sf_list_drawables (image);
  guint64 digest =
    sf_digest_word (gimp_image_get_width (image), (guint64) gimp_image_get_height (image) << 32);

  for (guint i = 0; i < drawables->len; i++)
    digest = sf_digest_word (digest, gimp_item_get_id (drawables->pdata[i]));

  return digest;
}

void
sf_inputs_init (SfInputs *inputs, GimpImage *image, gboolean watches_pixels)
{
  *inputs = (SfInputs) { .image = image,
                         .watches_pixels = watches_pixels,
                         .readings = g_array_new (FALSE, FALSE, sizeof (Reading)) };
}

void
sf_inputs_clear (SfInputs *inputs)
{
  g_clear_pointer (&inputs->readings, g_array_unref);
}

void
sf_inputs_forget (SfInputs *inputs)
{
  g_array_set_size (inputs->readings, 0);
  inputs->has_composite = FALSE;
}

static Reading *
add_reading (SfInputs *inputs, GimpDrawable *drawable)
{
  const Reading reading = { .drawable = drawable,
                            .bounds = sf_drawable_bounds (drawable),
                            .encoding =
                              babl_format_get_encoding (gimp_drawable_get_format (drawable)) };

  if (inputs->readings->len == 0)
    inputs->structure = digest_structure (inputs->image);
  g_array_append_val (inputs->readings, reading);

  return &g_array_index (inputs->readings, Reading, inputs->readings->len - 1);
}

void
sf_inputs_note (SfInputs *inputs, GimpDrawable *drawable)
{
  add_reading (inputs, drawable);
}

static guint64
digest_composite (GimpImage *image)
{
  const GeglRectangle canvas = sf_image_bounds (image);
  GimpLayer *visible = gimp_layer_new_from_visible (image, image, NULL);
  guint64 digest = 0;

  sf_digest_drawable (GIMP_DRAWABLE (visible), &canvas, &digest);
  gimp_item_delete (GIMP_ITEM (visible));

  return digest;
}

void
sf_inputs_note_composite (SfInputs *inputs)
{
  inputs->has_composite = inputs->watches_pixels;
  if (inputs->has_composite)
    inputs->composite = digest_composite (inputs->image);
}

SfStatus
sf_inputs_read (SfInputs *inputs, GimpDrawable *drawable, const GeglRectangle *area,
                SfPlane *pixels)
{
  Reading *reading = add_reading (inputs, drawable);

  SF_TRY (sf_read_pixels (drawable, area, pixels));

  if (inputs->watches_pixels)
    {
      reading->area = *area;
      reading->digest = sf_digest_plane (0, pixels);
    }

  return SF_OK;
}

SfStatus
sf_inputs_read_as (SfInputs *inputs, GimpDrawable *drawable, const GeglRectangle *area,
                   const Babl *format, SfPlane *pixels, const SfJob *job)
{
  Reading *reading = add_reading (inputs, drawable);

  reading->area = inputs->watches_pixels ? *area : reading->area;

  return sf_read_strips (drawable, area, format, pixels,
                         inputs->watches_pixels ? &reading->digest : NULL, job);
}

SfStatus
sf_inputs_read_pixmap (SfInputs *inputs, GimpDrawable *drawable, GeglRectangle area,
                       SfPixmap *pixmap)
{
  *pixmap = sf_pixmap_for (drawable);

  return sf_inputs_read (inputs, drawable, &area, &pixmap->pixels);
}

SfStatus
sf_inputs_read_selection (SfInputs *inputs, const GeglRectangle *area, SfPlane *coverage,
                          const SfJob *job)
{
  GimpDrawable *selection = GIMP_DRAWABLE (gimp_image_get_selection (inputs->image));
  const SfPixmap kind = sf_pixmap_for (selection);

  return sf_inputs_read_as (inputs, selection, area, sf_pixmap_coverage_format (&kind), coverage,
                            job);
}

static gboolean
keeps_shape (const Reading *reading)
{
  if (!gimp_item_is_valid (GIMP_ITEM (reading->drawable)))
    return FALSE;

  const GeglRectangle bounds = sf_drawable_bounds (reading->drawable);

  return gegl_rectangle_equal (&bounds, &reading->bounds)
         && g_str_equal (reading->encoding,
                         babl_format_get_encoding (gimp_drawable_get_format (reading->drawable)));
}

gboolean
sf_inputs_keep_shape (const SfInputs *inputs)
{
  if (inputs->readings->len == 0)
    return TRUE;
  if (!gimp_image_is_valid (inputs->image) || digest_structure (inputs->image) != inputs->structure)
    return FALSE;

  for (guint i = 0; i < inputs->readings->len; i++)
    if (!keeps_shape (&g_array_index (inputs->readings, Reading, i)))
      return FALSE;

  return TRUE;
}

static gboolean
keeps_pixels (const Reading *reading)
{
  guint64 digest;

  return sf_digest_drawable (reading->drawable, &reading->area, &digest) == SF_OK
         && digest == reading->digest;
}

gboolean
sf_inputs_hold (const SfInputs *inputs)
{
  if (!sf_inputs_keep_shape (inputs))
    return FALSE;

  for (guint i = 0; i < inputs->readings->len; i++)
    if (!keeps_pixels (&g_array_index (inputs->readings, Reading, i)))
      return FALSE;

  return !inputs->has_composite || digest_composite (inputs->image) == inputs->composite;
}
