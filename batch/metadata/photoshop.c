/* Photoshop's image resources, and the IPTC among them. See Adobe's "Photoshop File Formats
 * Specification", and the IPTC's "Information Interchange Model", version 4. */
#include <glib/gi18n.h>

#include "batch/metadata/metadata.h"

enum
{
  RESOURCE_IPTC = 1028,
  RESOURCE_COPYRIGHT_FLAG = 1034,
  RESOURCE_URL = 1035,
  RESOURCE_EXIF = 1058,
  RESOURCE_XMP = 1060,

  /* All below these are the settings of Photoshop's windows and printer, or its thumbnails. */
  RESOURCE_FIRST_PATH = 2000,
  RESOURCE_LAST_PATH = 2999,
  RESOURCE_FIRST_OF_PLUG_INS = 4000,
  RESOURCE_PRINT_FLAGS = 10000,
};

static GBytes *
bytes_or_null (GString *text)
{
  g_autoptr (GBytes) bytes = g_string_free_to_bytes (text);

  return g_bytes_get_size (bytes) > 0 ? g_steal_pointer (&bytes) : NULL;
}

static void
append_resource (GString *resources, guint id, SfCursor data)
{
  g_string_append (resources, "8BIM");
  sf_append_big_endian (resources, id, 2);
  sf_append_big_endian (resources, 0, 2); /* an empty name */
  sf_append_big_endian (resources, data.left, 4);
  g_string_append_len (resources, (const char *) data.next, (gssize) data.left);
  sf_append_big_endian (resources, 0, (int) (data.left % 2));
}

/* Returns whether there was one more. */
static gboolean
next_resource (SfCursor *rest, guint *id, SfCursor *data)
{
  if (!SF_CURSOR_SKIP (rest, "8BIM") && !SF_CURSOR_SKIP (rest, "MeSa"))
    return FALSE;

  *id = (guint) sf_cursor_number (rest, 2);
  sf_cursor_take (rest, sf_cursor_number (rest, 1) | 1); /* the name, to an even length */
  *data = sf_cursor_take (rest, sf_cursor_number (rest, 4));
  sf_cursor_take (rest, data->left % 2);

  return TRUE;
}

SfCursor
sf_resources_find (SfCursor resources, guint wanted)
{
  SfCursor data;

  for (guint id; next_resource (&resources, &id, &data);)
    if (id == wanted)
      return data;

  return (SfCursor) { 0 };
}

GBytes *
sf_resources_replace (SfCursor resources, guint replaced, SfCursor replacement)
{
  GString *kept = g_string_new (NULL);
  const guint8 *start = resources.next;
  SfCursor data;

  if (replacement.left > 0)
    append_resource (kept, replaced, replacement);
  for (guint id; next_resource (&resources, &id, &data); start = resources.next)
    if (id != replaced)
      g_string_append_len (kept, (const char *) start, resources.next - start);

  return g_string_free_to_bytes (kept);
}

void
sf_resources_screen (GBytes *resources, SfMetadata *found, SfMetadata *result)
{
  GString *kept = g_string_new (NULL);
  SfCursor rest = sf_cursor_of (resources);
  SfCursor data;

  for (guint id; next_resource (&rest, &id, &data);)
    {
      GBytes **place = id == RESOURCE_IPTC   ? &found->iptc
                       : id == RESOURCE_EXIF ? &found->exif
                       : id == RESOURCE_XMP  ? &found->xmp
                                             : NULL;

      if (place && !*place && data.left > 0)
        *place = sf_cursor_bytes (data);
      else if ((id == RESOURCE_COPYRIGHT_FLAG || id == RESOURCE_URL) && !sf_holds_picture (data))
        append_resource (kept, id, data);
      else if (id >= RESOURCE_FIRST_PATH && id <= RESOURCE_LAST_PATH)
        sf_leave_out (&result->left_out, _ ("paths"));
      else if (id >= RESOURCE_FIRST_OF_PLUG_INS && id != RESOURCE_PRINT_FLAGS
               && data.left > SF_HARMLESS_SIZE)
        sf_leave_out (&result->left_out, _ ("Photoshop's own data"));
    }

  result->resources = bytes_or_null (kept);
}

GBytes *
sf_resources_with_iptc (const SfMetadata *metadata)
{
  GString *resources = g_string_new (NULL);

  if (metadata->iptc)
    append_resource (resources, RESOURCE_IPTC, sf_cursor_of (metadata->iptc));
  sf_append_bytes (resources, metadata->resources);

  return bytes_or_null (resources);
}

/* The envelope and the editorial record are text, up to the preview. The later records are the
 * picture itself. */
void
sf_iptc_screen (GBytes *iptc, SfMetadata *result)
{
  enum
  {
    EDITORIAL_RECORD = 2,
    RASTERIZED_CAPTION = 125,
    FIRST_OF_PREVIEW = 200,
    LAST_OF_PREVIEW = 202,
    LONG_FORM = 0x8000,
  };
  GString *kept = g_string_new (NULL);

  for (SfCursor rest = sf_cursor_of (iptc); SF_CURSOR_SKIP (&rest, "\x1c");)
    {
      const guint8 *start = rest.next - 1;
      const guint64 record = sf_cursor_number (&rest, 1);
      const guint64 set = sf_cursor_number (&rest, 1);
      const guint64 length = sf_cursor_number (&rest, 2);
      const SfCursor data = sf_cursor_take (
        &rest, length & LONG_FORM ? sf_cursor_number (&rest, (int) (length - LONG_FORM)) : length);

      if (!rest.has_overrun && record <= EDITORIAL_RECORD && set != RASTERIZED_CAPTION
          && (set < FIRST_OF_PREVIEW || set > LAST_OF_PREVIEW) && !sf_holds_picture (data))
        g_string_append_len (kept, (const char *) start, rest.next - start);
    }

  result->iptc = bytes_or_null (kept);
}
