#include "batch/formats/headers.h"

static void
skip (GDataInputStream *file, gsize bytes)
{
  g_input_stream_skip (G_INPUT_STREAM (file), bytes, NULL, NULL);
}

/* Frees the array. */
static int
count_with_members (GimpItem **items)
{
  int count = 0;

  for (GimpItem **item = items; *item; item++, count++)
    if (GIMP_IS_GROUP_LAYER (*item))
      count += count_with_members (gimp_item_get_children (*item));
  g_free (items);

  return count;
}

static gboolean
check_layers (GimpImage *image, int promised, GError **error)
{
  return count_with_members ((GimpItem **) gimp_image_get_layers (image)) >= promised
         || sf_fail_damaged (NULL, error);
}

/* A zero, the type, and the number of sizes. */
gboolean
sf_check_ico_header (GDataInputStream *file, GimpImage *image, G_GNUC_UNUSED SfContents *contents,
                     GError **error)
{
  g_data_input_stream_set_byte_order (file, G_DATA_STREAM_BYTE_ORDER_LITTLE_ENDIAN);
  skip (file, 2 * sizeof (guint16));

  return check_layers (image, g_data_input_stream_read_uint16 (file, NULL, NULL), error);
}

/* A signature with the version; the width, the height and the type; from version 4 the precision;
 * properties; and a pointer to each layer. Both lists end with a zero, which is also what a failed
 * read gives. */
gboolean
sf_check_xcf_header (GDataInputStream *file, GimpImage *image, G_GNUC_UNUSED SfContents *contents,
                     GError **error)
{
  static const char signature[] = "gimp xcf v";
  g_autofree char *start = g_data_input_stream_read_upto (file, "", 1, NULL, NULL, NULL);
  int layers = 0;

  /* A compressed file has a checksum, and one of version 0 may state wrong lengths. */
  if (!start || !g_str_has_prefix (start, signature))
    return TRUE;

  const gint64 version = g_ascii_strtoll (start + strlen (signature), NULL, 10);

  skip (file, 1 + sizeof (guint32) * (version >= 4 ? 4 : 3));
  while (g_data_input_stream_read_uint32 (file, NULL, NULL))
    skip (file, g_data_input_stream_read_uint32 (file, NULL, NULL));
  skip (file, sizeof (guint32));

  while (version >= 11 ? g_data_input_stream_read_uint64 (file, NULL, NULL)
                       : g_data_input_stream_read_uint32 (file, NULL, NULL))
    layers++;

  return check_layers (image, layers, error);
}

/* The header ends with the bits of a sample and the colour mode. */
gboolean
sf_check_psd_header (GDataInputStream *file, GimpImage *image, SfContents *contents, GError **error)
{
  enum
  {
    DEPTH_OFFSET = 22,
    MODE_CMYK = 4,
  };
  g_autoptr (GimpColorProfile) inks = gimp_image_get_simulation_profile (image);

  skip (file, DEPTH_OFFSET);

  const int bits = g_data_input_stream_read_uint16 (file, NULL, NULL);

  contents->bits = bits <= 16 ? MAX (bits, 8) : 0;
  contents->is_cmyk = g_data_input_stream_read_uint16 (file, NULL, NULL) == MODE_CMYK;

  return !contents->is_cmyk || inks || sf_fail_unknown_inks (error);
}
