/* The header of OpenEXR. See "OpenEXR File Layout" in that project's documentation. */
#include "batch/formats/document.h"

/* GIMP reads R, G, B and A, or else Y and A. */
static gboolean
check_channels (SfDocument *document, SfCursor list, GError **error)
{
  gboolean has_color = FALSE;
  gboolean has_brightness = FALSE;

  for (const char *name; *(name = sf_cursor_string (&list)); sf_cursor_take (&list, 16))
    {
      if (g_str_equal (name, "RY") || g_str_equal (name, "BY"))
        return sf_fail (error, _ ("It stores brightness and chroma, which GIMP would read as grey. "
                                  "Convert it to RGB first."));

      has_color |= !name[1] && strchr ("RGB", *name);
      has_brightness |= g_str_equal (name, "Y");
      document->is_premultiplied |= g_str_equal (name, "A");
      if (name[1] || !strchr ("RGBAY", *name) || (has_color && has_brightness))
        {
          g_autofree char *part = g_strdup_printf (_ ("the channel %s"), name);

          sf_leave_out (&document->left_out, part);
        }
    }

  return TRUE;
}

gboolean
sf_exr_inspect (SfDocument *document, GError **error)
{
  enum
  {
    DEEP_OR_MULTIPART = 0x1800 /* in the version field */
  };
  static const char *const about_storage[] = {
    "compression",         "lineOrder",          "tiles",          "type",     "chunkCount",
    "pixelAspectRatio",    "screenWindowCenter", "preview",        "name",     "version",
    "dwaCompressionLevel", "screenWindowWidth",  "chromaticities", "xDensity", NULL,
  };
  SfCursor rest = sf_cursor_of (document->file);
  g_autoptr (GBytes) window = NULL;

  rest.is_little_endian = TRUE;
  sf_cursor_take (&rest, 4);
  if (sf_cursor_number (&rest, 4) & DEEP_OR_MULTIPART)
    sf_leave_out (&document->left_out, _ ("a second picture"));

  for (const char *name; *(name = sf_cursor_string (&rest));)
    {
      sf_cursor_string (&rest); /* its type */

      const SfCursor value = sf_cursor_take (&rest, sf_cursor_number (&rest, 4));

      if (g_str_equal (name, "channels"))
        {
          if (!check_channels (document, value, error))
            return FALSE;
        }
      else if (g_str_equal (name, "dataWindow") || g_str_equal (name, "displayWindow"))
        {
          g_autoptr (GBytes) other = window;

          window = sf_cursor_bytes (value);
          if (other && !g_bytes_equal (window, other))
            sf_leave_out (&document->left_out, "displayWindow");
        }
      else if (!g_strv_contains (about_storage, name))
        sf_leave_out (&document->metadata.left_out, name);
    }

  return !rest.has_overrun || sf_fail_damaged (NULL, error);
}
