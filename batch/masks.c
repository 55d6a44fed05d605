#include "batch/masks.h"

#include <math.h>

#include "batch/paths.h"
#include "plugin/batch/document.h"
#include "plugin/batch/layers.h"
#include "plugin/common/pixels.h"

/* A mask may have been painted on a smaller copy, but one of another shape is a mistake. */
static GimpLayer *
fit_mask (GimpImage *mask, GimpImage *image, GError **error)
{
  const GeglRectangle wanted = sf_image_bounds (image);
  const GeglRectangle size = sf_image_bounds (mask);

  if (fabs ((double) size.width * wanted.height - (double) size.height * wanted.width)
      > MAX (MAX (size.width, size.height), MAX (wanted.width, wanted.height)))
    {
      sf_fail (error, _ ("Its shape, %d × %d, is not the image's, %d × %d."), size.width,
               size.height, wanted.width, wanted.height);
      return NULL;
    }

  if (!gegl_rectangle_equal (&size, &wanted))
    gimp_image_scale (mask, wanted.width, wanted.height);

  return sf_flatten (mask, error);
}

gboolean
sf_set_masks (const SfBatch *batch, const char *name, GimpImage *image, const char *folder,
              GPtrArray *documents, GError **error)
{
  for (const SfArgument *argument = batch->options->verb->arguments; argument->name; argument++)
    {
      if (!sf_mask_is_given (batch->options, argument))
        continue;

      g_autofree char *path = sf_mask_path (batch->options, argument, name);
      SfDocument *mask = sf_document_load (path, folder, error);
      GimpLayer *layer = mask ? fit_mask (mask->images->pdata[0], image, error) : NULL;

      if (mask)
        g_ptr_array_add (documents, mask);
      if (!layer)
        {
          g_prefix_error (error, "--%s %s: ", argument->name, path);
          return FALSE;
        }

      g_object_set (batch->config, argument->name, layer, NULL);
    }

  return TRUE;
}
