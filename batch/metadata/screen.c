/* What a result may take over, kind by kind. */
#include <glib/gi18n.h>

#include "batch/metadata/metadata.h"

static void
screen_texts (const GPtrArray *texts, SfMetadata *result)
{
  result->png_texts = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);

  for (guint i = 0; i < texts->len; i++)
    {
      char **entry = texts->pdata[i];

      if (g_str_has_prefix (entry[0], "Raw profile type")
          || sf_holds_picture ((SfCursor) { (guint8 *) entry[1], .left = strlen (entry[1]) }))
        sf_leave_out (&result->left_out, entry[0]);
      else if (!g_str_has_prefix (entry[0], "exif:thumbnail:")
               && !g_str_has_prefix (entry[0], "exif:Subject")
               && !g_str_equal (entry[0], "exif:MakerNote"))
        g_ptr_array_add (result->png_texts, g_strdupv (entry));
    }
}

static GBytes *
share (GBytes *bytes)
{
  return bytes ? g_bytes_ref (bytes) : NULL;
}

SfMetadata
sf_metadata_for_result (const SfMetadata *input, SfGeometry geometry)
{
  g_auto (SfMetadata) found = { share (input->exif), share (input->xmp),
                                .iptc = share (input->iptc) };
  SfMetadata result = { .png_chunks = share (input->png_chunks) };
  const char *comment = input->comment ? input->comment : "";

  sf_leave_all_out (&result.left_out, input->left_out);
  if (input->resources)
    sf_resources_screen (input->resources, &found, &result);
  if (found.exif)
    sf_exif_screen (found.exif, geometry, &result);
  if (found.xmp)
    sf_xmp_screen (found.xmp, geometry, &result);
  if (found.iptc)
    sf_iptc_screen (found.iptc, &result);
  if (input->png_texts)
    screen_texts (input->png_texts, &result);

  if (sf_holds_picture ((SfCursor) { (const guint8 *) comment, .left = strlen (comment) }))
    sf_leave_out (&result.left_out, _ ("the comment"));
  else if (*comment)
    result.comment = g_strdup (comment);

  return result;
}
