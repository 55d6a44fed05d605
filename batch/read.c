/* From a file to its pages. */
#include <math.h>

#include "batch/steps.h"

gboolean
sf_document_read (SfDocument *document, const SfGimpServices *gimp, GError **error)
{
  const SfFormat *format = document->format;

  if (format->inspect && !format->inspect (document, error))
    return FALSE;

  /* A file that has changed since the list was drawn up may be of any format. */
  if (!format->read && !gimp)
    return sf_fail_damaged (NULL, error);
  if (!format->read && !format->inspect && !(format->traits & SF_FORMAT_DOCUMENT))
    sf_leave_out (&document->left_out, _ ("whatever else a file of this format may hold"));
  if (!(format->read ? format->read : gimp->load) (document, error))
    return FALSE;

  if (!document->is_reduced)
    {
      document->width = sf_page_at (document->pages, 0)->pixels.width;
      document->height = sf_page_at (document->pages, 0)->pixels.height;
    }

  return TRUE;
}

SfDocument *
sf_document_load (const char *path, SfReading reading, const SfGimpServices *gimp, GError **error)
{
  g_autoptr (SfDocument) document = sf_document_open (path, error);

  if (!document)
    return NULL;

  document->reading = reading;

  return sf_document_read (document, gimp, error) ? g_steal_pointer (&document) : NULL;
}

/* A mask may have been painted on a smaller copy, but one of another shape is a mistake. */
gboolean
sf_read_mask (SfLane *lane, const char *path, const SfPlane *page, SfPixmap *mask, GError **error)
{
  g_autoptr (SfDocument) document = sf_document_load (path, (SfReading) { 0 }, lane->gimp, error);

  if (!document)
    return FALSE;

  SfPage *first = sf_page_at (document->pages, 0);
  const SfPlane *own = &first->pixels;

  if (fabs ((double) own->width * page->height - (double) own->height * page->width)
      > MAX (MAX (own->width, own->height), MAX (page->width, page->height)))
    return sf_fail (error, _ ("Its shape, %d × %d, is not the image's, %d × %d."), own->width,
                    own->height, page->width, page->height);

  mask->format = sf_page_format (first);
  SF_SWAP (mask->pixels, first->pixels);

  return sf_succeeded (sf_pixmap_scale (mask, page->width, page->height, &lane->job), &lane->job,
                       error);
}
