#include "batch/metadata/metadata.h"

#include <glib/gi18n.h>

void
sf_metadata_clear (SfMetadata *metadata)
{
  g_bytes_unref (metadata->exif);
  g_bytes_unref (metadata->xmp);
  g_bytes_unref (metadata->iptc);
  g_bytes_unref (metadata->resources);
  g_bytes_unref (metadata->png_chunks);
  g_free (metadata->comment);
  g_clear_pointer (&metadata->png_texts, g_ptr_array_unref);
  g_clear_pointer (&metadata->left_out, g_ptr_array_unref);
  *metadata = (SfMetadata) { 0 };
}

void
sf_leave_out (GPtrArray **list, const char *part)
{
  enum
  {
    MOST_NAMED = 12 /* which keeps a message short */
  };
  g_autofree char *name = g_strdelimit (g_utf8_make_valid (part, -1), "\r\n\033", ' ');

  if (!*list)
    *list = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  if ((*list)->len < MOST_NAMED
      && !g_ptr_array_find_with_equal_func (*list, name, g_str_equal, NULL))
    g_ptr_array_add (*list, g_steal_pointer (&name));
}

void
sf_leave_all_out (GPtrArray **list, const GPtrArray *parts)
{
  for (guint i = 0; parts && i < parts->len; i++)
    sf_leave_out (list, parts->pdata[i]);
}

/* A long run of Base64 or of hexadecimal digits, perhaps in lines, may encode anything. */
static gboolean
holds_encoded_data (SfCursor bytes)
{
  gsize letters = 0;
  gsize digits = 0;

  for (const guint8 *byte = bytes.next; bytes.left > 0; byte++, bytes.left--)
    {
      if (!g_ascii_isalnum (*byte) && (!*byte || !strchr ("+/\r\n", *byte)))
        letters = digits = 0;
      letters += g_ascii_isalpha (*byte);
      digits += g_ascii_isdigit (*byte);
      if (letters + digits > (gsize) 4 * SF_HARMLESS_SIZE
          && MIN (letters, digits) > SF_HARMLESS_SIZE / 4)
        return TRUE;
    }

  return FALSE;
}

gboolean
sf_holds_picture (SfCursor bytes)
{
  static const char *const signatures[] = {
    "\xff\xd8\xff\xdb",
    "\xff\xd8\xff\xe0",
    "\xff\xd8\xff\xe1",
    "\xff\xd8\xff\xee",
    "\xff\xd8\xff\xc0",
    "\xff\xd8\xff\xc4",
    "\xff\xd8\xff\xfe",
    "\x89PNG",
    "GIF89a",
    "WEBPVP8",
    "/9j/4",
    "/9j/2",
    "/9j/7",
    "iVBORw0KGgo",
    "R0lGOD",
    "data:image/",
  };

  for (gsize i = 0; bytes.left > SF_HARMLESS_SIZE / 4 && i < G_N_ELEMENTS (signatures); i++)
    if (sf_cursor_holds (bytes, signatures[i]))
      return TRUE;

  return holds_encoded_data (bytes);
}

gboolean
sf_rules_remove (const SfFieldRule *rules, const char *field, SfGeometry geometry,
                 SfMetadata *result)
{
  for (const SfFieldRule *rule = rules; rule->pattern; rule++)
    if (!(rule->is_position && geometry.keeps_positions)
        && g_regex_match_simple (rule->pattern, field, G_REGEX_RAW, 0))
      {
        if (rule->part)
          sf_leave_out (&result->left_out, _ (rule->part));
        return TRUE;
      }

  return FALSE;
}
