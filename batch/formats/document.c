#include "batch/formats/document.h"

#include <lcms2.h>

SfDocument *
sf_document_new (void)
{
  return g_memdup2 (&(SfDocument) { .pages = sf_page_array_new () }, sizeof (SfDocument));
}

void
sf_document_free (SfDocument *document)
{
  if (document->image)
    document->delete_image (document->image);

  g_bytes_unref (document->file);
  g_ptr_array_unref (document->pages);
  g_clear_pointer (&document->left_out, g_ptr_array_unref);
  g_clear_pointer (&document->beyond_picture, g_ptr_array_unref);
  g_clear_pointer (&document->beyond_gimp, g_ptr_array_unref);
  sf_metadata_clear (&document->metadata);
  g_free (document);
}

SfPage *
sf_document_add_page (SfDocument *document, gint64 width, gint64 height, SfSample sample,
                      int channels, GError **error)
{
  const SfReading *reading = &document->reading;
  const int pixel_size = channels * sf_sample_size (sample);
  g_autoptr (SfPage) page = g_new0 (SfPage, 1);

  if (MIN (width, height) < 1 || MAX (width, height) > SF_MAX_SIDE)
    {
      sf_fail (error, _ ("It states a size of %.0f × %.0f pixels, but a side must have 1 to %d."),
               (double) width, (double) height, SF_MAX_SIDE);
      return NULL;
    }

  if (reading->admit)
    reading->admit ((double) width * (double) height * pixel_size, reading->data);
  if (!sf_allocate_plane (&page->pixels, (int) width, (int) height, pixel_size, error))
    return NULL;

  page->sample = sample;
  page->channels = channels;
  g_ptr_array_add (document->pages, page);

  return g_steal_pointer (&page);
}

gboolean
sf_document_turn (SfDocument *document, guint first, int orientation, GError **error)
{
  document->is_turned |= orientation > 1;
  for (guint i = first; i < document->pages->len; i++)
    if (!sf_page_turn (sf_page_at (document->pages, i), orientation, error))
      return FALSE;

  return TRUE;
}

void
sf_document_note_trailer (SfDocument *document, SfCursor trailer)
{
  SfCursor rest = trailer;

  while (rest.left > 0 && (*rest.next == 0 || *rest.next == 0xff || g_ascii_isspace (*rest.next)))
    sf_cursor_take (&rest, 1);
  if (rest.left == 0)
    return;

  const gboolean has_video = sf_cursor_holds (trailer, "ftyp");
  const gboolean has_gain_map = sf_cursor_holds (trailer, "hdr-gain-map")
                                || sf_cursor_holds (trailer, "hdrgainmap")
                                || sf_cursor_holds (trailer, "iso:ts:21496");

  if (has_video)
    sf_leave_out (&document->left_out, _ ("a video"));
  if (has_gain_map)
    sf_leave_out (&document->left_out, _ ("a gain map"));
  if (!has_video && !has_gain_map)
    sf_leave_out (&document->left_out, sf_holds_picture (trailer)
                                         ? _ ("a second picture")
                                         : _ ("data after the end of the picture"));
}

gboolean
sf_document_convert_inks (SfDocument *document, SfPage *page, const void *profile, gsize size,
                          GError **error)
{
  const int bytes = sf_sample_size (page->sample);
  const gboolean is_deep = page->sample == SF_SAMPLE_U16;
  SF_AUTO_PLANE rgb = { 0 };
  SfColors inks = { 0 };

  if (!sf_allocate_plane (&rgb, page->pixels.width, page->pixels.height, 3 * bytes, error))
    return FALSE;

  const gboolean is_converted =
    page->sample <= SF_SAMPLE_U16 && sf_colors_take_profile (&inks, profile, size, 4)
    && sf_colors_to_srgb (inks.profile, is_deep ? TYPE_CMYK_16 : TYPE_CMYK_8, page->pixels.pixels,
                          is_deep ? TYPE_RGB_16 : TYPE_RGB_8, rgb.pixels, rgb.width, rgb.height);

  sf_colors_clear (&inks);
  if (!is_converted)
    return sf_fail_unknown_inks (error);

  SF_SWAP (page->pixels, rgb);
  page->channels = 3;
  document->was_cmyk = TRUE;

  return TRUE;
}

gboolean
sf_fail_damaged (const char *detail, GError **error)
{
  return detail ? sf_fail (error, _ ("The file is incomplete or damaged: %s"), detail)
                : sf_fail (error, _ ("The file is incomplete or damaged."));
}

gboolean
sf_fail_animated (GError **error)
{
  return sf_fail (error, _ ("This file holds several frames or pictures, and all but one would be "
                            "lost. Convert it to WebP or GIF, or to separate files, first."));
}

gboolean
sf_fail_unknown_inks (GError **error)
{
  return sf_fail (error, _ ("This file is CMYK without a colour profile, so its colours are "
                            "unknown. Give it a profile, or convert it to RGB, first."));
}

gboolean
sf_fail_to_encode (const char *detail, GError **error)
{
  return sf_fail (error, _ ("The encoder has failed: %s"), detail ? detail : "?");
}
