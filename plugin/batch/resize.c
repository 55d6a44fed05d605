/* Resizes all layers and channels of a file, by the steps of the resize's own procedure. */
#include "plugin/batch/services.h"
#include "plugin/common/images.h"
#include "plugin/common/procedure.h"
#include "plugin/common/settings.h"
#include "plugin/resize/call.h"

enum
{
  /* Two programs round and smooth differently. Beyond so many levels of 255, in more than one of so
   * many pixels, the pictures differ. */
  LEAST_DIFFERENCE = 6,
  PIXELS_PER_STRAY = 1000,
};

/* As both would look on white. */
static gboolean
look_alike (SfPage *one, SfPage *other)
{
  size_t strays = 0;

  if (!sf_page_convert (one, SF_SAMPLE_U8, 4, NULL)
      || !sf_page_convert (other, SF_SAMPLE_U8, 4, NULL)
      || sf_plane_bytes (&one->pixels) != sf_plane_bytes (&other->pixels))
    return FALSE;

  for (size_t i = 0; i < sf_plane_bytes (&one->pixels); i += 4)
    {
      const guint8 *a = (guint8 *) one->pixels.pixels + i;
      const guint8 *b = (guint8 *) other->pixels.pixels + i;
      int most = 0;

      for (int channel = 0; channel < 3; channel++)
        most = MAX (most, abs ((255 - a[channel]) * a[3] - (255 - b[channel]) * b[3]) / 255);
      strays += most > LEAST_DIFFERENCE;
    }

  return strays <= sf_plane_area (&one->pixels) / PIXELS_PER_STRAY;
}

static GimpImage *
load_photoshop_layers (const SfDocument *document, GError **error)
{
  g_autoptr (SfScratchImage) image =
    sf_load_image (document->format->loader, document->path, NULL, error);
  g_autoptr (SfPage) drawn = image ? sf_page_of_image (image, error) : NULL;
  g_autoptr (SfPage) stored = drawn ? sf_page_of_image (GIMP_IMAGE (document->image), error) : NULL;

  if (stored && look_alike (drawn, stored))
    return g_steal_pointer (&image);
  if (stored)
    sf_fail (error, _ ("Its layers would look different in GIMP than in Photoshop. For the picture "
                       "that it shows, use --format tif."));

  return NULL;
}

static GimpImage *
copy_layers (const SfDocument *document, GError **error)
{
  if (document->has_composite)
    return load_photoshop_layers (document, error);

  return document->image ? sf_scratch_image_new (GIMP_IMAGE (document->image))
                         : sf_image_of_pages ((SfPage **) document->pages->pdata, 1);
}

static int
count_texts (GimpImage *image)
{
  g_autoptr (GPtrArray) drawables = sf_list_drawables (image);
  int count = 0;

  for (guint i = 0; i < drawables->len; i++)
    count += gimp_item_is_text_layer (drawables->pdata[i]);

  return count;
}

/* The resize cuts that off. */
static gboolean
reaches_past_canvas (GimpImage *image)
{
  g_autoptr (GPtrArray) drawables = sf_list_drawables (image);
  const GeglRectangle canvas = sf_image_bounds (image);

  for (guint i = 0; i < drawables->len; i++)
    {
      const GeglRectangle bounds = sf_drawable_bounds (drawables->pdata[i]);

      if (!gegl_rectangle_contains (&canvas, &bounds))
        return TRUE;
    }

  return FALSE;
}

/* It takes the colour of an extension. */
static GimpDrawable *
lowest_visible_layer (GimpImage *image)
{
  g_autofree GimpLayer **layers = gimp_image_get_layers (image);
  GimpLayer *lowest = layers[0];

  for (GimpLayer **layer = layers; *layer; layer++)
    lowest = gimp_item_get_visible (GIMP_ITEM (*layer)) ? *layer : lowest;

  return GIMP_DRAWABLE (lowest);
}

/* A procedure takes its masks as drawables. `masks` gets their images. */
static GimpProcedureConfig *
configure (GimpProcedure *procedure, SfResizeSettings settings, SfDocument *masks[SF_MASK_COUNT])
{
  GimpProcedureConfig *config = gimp_procedure_create_config (procedure);
  SfResizeSettings defaults = { 0 };

  sf_settings_read (sf_resize_arguments, G_OBJECT (config), &defaults);
  for (const SfArgument *argument = sf_resize_arguments; argument->name; argument++)
    {
      SfPixmap *mask =
        argument->kind == SF_ARGUMENT_DRAWABLE
          ? g_steal_pointer (&G_STRUCT_MEMBER (SfPixmap *, &settings, argument->offset))
          : NULL;

      if (!mask)
        continue;

      const gboolean is_indexed = babl_format_is_palette (mask->format);
      g_auto (SfPixmap) rgba = { .format = sf_format_rgba (mask->format) };

      if (is_indexed)
        sf_pixmap_to_rgba (mask, &rgba.pixels, &(SfJob) { 0 });
      mask = is_indexed ? &rgba : mask;

      g_autoptr (SfPage) page = sf_page_new_from (&(SfPage) { 0 }, &mask->pixels, mask->format);
      GimpImage *image = sf_image_of_pages (&page, 1);

      sf_document_take_image (*masks++ = sf_document_new (), image);
      g_object_set (config, argument->name, sf_plain_layer (image), NULL);
    }

  settings.all_layers = true;
  settings.output = SF_OUTPUT_REPLACE;
  sf_settings_write (sf_resize_arguments, G_OBJECT (config), &defaults, &settings);

  return config;
}

static gboolean
run_resize (GimpImage *image, const SfResizeSettings *settings, SfResizeMapping *mapping,
            GError **error)
{
  g_autoptr (GimpProcedure) procedure =
    sf_filter_procedure_new (gimp_get_plug_in (), &sf_resize_filter);
  SfDocument *masks[SF_MASK_COUNT] = { NULL };
  g_autoptr (GimpProcedureConfig) config = configure (procedure, *settings, masks);
  SfResizeCall resize = { .call = { &sf_resize_filter, procedure, config, GIMP_RUN_NONINTERACTIVE,
                                    image, lowest_visible_layer (image),
                                    .job.threads = gimp_get_num_processors () },
                          .for_batch = mapping };
  const gboolean is_resized = sf_call_run (&resize.call, error) != NULL;

  g_free (resize.call.warning);
  for (int i = 0; i < SF_MASK_COUNT; i++)
    g_clear_pointer (&masks[i], sf_document_free);

  return is_resized;
}

gboolean
sf_gimp_resize_layers (const SfDocument *document, const SfResizeSettings *settings,
                       const SfSwatch *background, SfDocument *result, SfResizeMapping *mapping,
                       GError **error)
{
  GimpImage *image = copy_layers (document, error);
  g_autoptr (GObject) color = G_OBJECT (gegl_color_new ("white"));

  if (!image)
    return FALSE;

  const int texts = count_texts (image);

  sf_document_take_image (result, image);
  if (reaches_past_canvas (image))
    sf_leave_out (&result->left_out, _ ("what lies outside the canvas"));
  if (background->format)
    gegl_color_set_pixel (GEGL_COLOR (color), background->format, background->pixel);

  /* A result does not depend on the colours that were last chosen in GIMP. */
  gimp_context_push ();
  gimp_context_set_background (GEGL_COLOR (color));

  SfPage *page = run_resize (image, settings, mapping, error) ? sf_page_of_image (image, error)
                                                              : NULL;

  gimp_context_pop ();
  if (page)
    g_ptr_array_add (result->pages, page);
  if (count_texts (image) < texts)
    sf_leave_out (&result->left_out, _ ("editable text"));

  return page != NULL;
}
