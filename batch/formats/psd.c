/* The structure of PSD. See Adobe's "Photoshop File Formats Specification". */
#include "batch/formats/document.h"

enum
{
  MODE_RGB = 3,
  MODE_CMYK = 4,
  HEADER_SIZE = 26,
  RESOURCE_PROFILE = 1039,
};

static SfCursor
take_section (SfCursor *rest)
{
  return sf_cursor_take (rest, sf_cursor_number (rest, 4));
}

static void take_layers (SfDocument *document, SfCursor layers);

/* Blocks of further information. GIMP keeps those about names, groups, locks and blending, and the
 * rest of these is the state of Photoshop's windows. */
static void
take_blocks (SfDocument *document, SfCursor rest, int alignment)
{
  static const char harmless[] = "luni lnsr lyid clbl infx knko lspf lclr fxrp lsct lsdk shmd lyvr "
                                 "FMsk Mtrn Mt16 Mt32 LMsk cinf CAI  OCIO GenI";
  static const struct
  {
    const char *keys;
    const char *part;
  } parts[] = {
    { "TySh tySh Txt2", N_ ("editable text") },
    { "lfx2 lrFX lmfx lfxs", N_ ("layer effects") },
    { "SoLd SoLE PlLd plLd lnk2 lnkD lnk3 lnkE", N_ ("smart objects") },
    { "vmsk vsms vstk vscg vogk", N_ ("vector shapes and masks") },
    { "brit levl curv expA vibA hue2 blnc blwh phfl mixr clrL nvrt post thrs grdm selc CgEd SoCo "
      "GdFl PtFl",
      N_ ("adjustment and fill layers") },
  };

  while (SF_CURSOR_SKIP (&rest, "8BIM") && rest.left >= 8)
    {
      g_autofree char *key = g_strndup ((const char *) sf_cursor_take (&rest, 4).next, 4);
      g_autofree char *unknown = g_strdup_printf (_ ("a chunk %s"), key);
      const SfCursor data = take_section (&rest);
      const char *part = unknown;

      sf_cursor_take (&rest, MIN (-data.left % alignment, rest.left));
      for (int i = 0; i < SF_COUNT_OF (parts); i++)
        part = strstr (parts[i].keys, key) ? _ (parts[i].part) : part;

      if (alignment > 1 && strstr ("Layr Lr16 Lr32", key))
        take_layers (document, data);
      else if (part != unknown || (data.left > 0 && !strstr (harmless, key)))
        sf_leave_out (&document->beyond_gimp, part);
    }
}

static void
take_layers (SfDocument *document, SfCursor layers)
{
  const int count = ABS ((gint16) sf_cursor_number_at (layers, 0, 2));

  sf_cursor_take (&layers, 2);
  if (count > 1)
    sf_leave_out (&document->beyond_picture, _ ("layers"));

  for (int i = 0; i < count && !layers.has_overrun; i++)
    {
      sf_cursor_take (&layers, 16); /* its bounds, before its channels and its way of blending */
      sf_cursor_take (&layers, 6 * sf_cursor_number (&layers, 2) + 12);

      SfCursor extra = take_section (&layers);

      if (take_section (&extra).left > 0)
        sf_leave_out (&document->beyond_picture, _ ("layer masks"));
      take_section (&extra);                                     /* the ranges for blending */
      sf_cursor_take (&extra, sf_cursor_number (&extra, 1) | 3); /* the name */
      take_blocks (document, extra, 1);
    }
}

/* Returns whether the file's composite is real. Without "Maximize Compatibility" it is white. */
static gboolean
take_resources (SfDocument *document, SfCursor resources)
{
  enum
  {
    RESOURCE_GUIDES = 1032,
    RESOURCE_VERSION = 1057,
    RESOURCE_LAYER_COMPS = 1065,
  };
  const SfCursor guides = sf_resources_find (resources, RESOURCE_GUIDES);
  const SfCursor version = sf_resources_find (resources, RESOURCE_VERSION);

  document->metadata.resources = sf_cursor_bytes (resources);
  if (sf_cursor_number_at (guides, 12, 4) > 0)
    sf_leave_out (&document->beyond_picture, _ ("guides"));
  if (sf_resources_find (resources, RESOURCE_LAYER_COMPS).left > 0)
    sf_leave_out (&document->beyond_gimp, _ ("layer comps"));

  return version.left == 0 || sf_cursor_number_at (version, 4, 1) != 0;
}

/* In runs, a table with the length of each row comes first. */
static void
skip_composite (SfCursor *rest, guint64 rows, guint64 row_size)
{
  const guint64 compression = sf_cursor_number (rest, 2);
  SfCursor lengths = sf_cursor_take (rest, compression == 1 ? 2 * rows : 0);

  while (lengths.left > 0)
    sf_cursor_take (rest, sf_cursor_number (&lengths, 2));
  if (compression != 1)
    sf_cursor_take (rest, compression == 0 ? rows * row_size : rest->left);
}

gboolean
sf_psd_inspect (SfDocument *document, GError **error)
{
  SfCursor rest = sf_cursor_of (document->file);

  if (!SF_CURSOR_SKIP (&rest, "8BPS\0\1\0\0\0\0\0\0"))
    return sf_fail_damaged (NULL, error);

  const guint64 channels = sf_cursor_number (&rest, 2);
  const guint64 height = sf_cursor_number (&rest, 4);
  const guint64 width = sf_cursor_number (&rest, 4);
  const int bits = (int) sf_cursor_number (&rest, 2);
  const guint64 mode = sf_cursor_number (&rest, 2);

  take_section (&rest); /* the palette */
  document->has_composite = take_resources (document, take_section (&rest));
  document->bits = bits <= 16 ? MAX (bits, 8) : 0;
  document->was_cmyk = mode == MODE_CMYK;
  if (mode > MODE_CMYK)
    sf_leave_out (&document->left_out, _ ("its Lab colours or inks"));

  SfCursor layers_and_masks = take_section (&rest);
  const SfCursor layers = take_section (&layers_and_masks);

  /* A count of layers below 0 says so. Deep files keep theirs in a block, which is not looked at.
   */
  const gboolean has_transparency = bits > 8 || (gint16) sf_cursor_number_at (layers, 0, 2) < 0;

  if (channels > (mode == MODE_CMYK ? 4U : mode >= MODE_RGB ? 3U : 1U) + has_transparency)
    sf_leave_out (&document->beyond_picture, _ ("further channels"));
  take_layers (document, layers);
  take_section (&layers_and_masks); /* how masks are shown */
  take_blocks (document, layers_and_masks, 4);
  skip_composite (&rest, channels * height, (width * bits + 7) / 8);
  sf_document_note_trailer (document, rest);

  return !rest.has_overrun || sf_fail_damaged (NULL, error);
}

/* From the length of the resources to the end of the file. */
static SfCursor
skip_to_resources (GBytes *file)
{
  SfCursor rest = sf_cursor_at (sf_cursor_of (file), HEADER_SIZE);

  take_section (&rest); /* the palette */

  return rest;
}

SfCursor
sf_psd_profile (GBytes *file)
{
  SfCursor rest = skip_to_resources (file);

  return sf_resources_find (take_section (&rest), RESOURCE_PROFILE);
}

GBytes *
sf_psd_with_profile (GBytes *file, SfCursor profile)
{
  SfCursor rest = skip_to_resources (file);
  GString *copy = g_string_new_len (g_bytes_get_data (file, NULL),
                                    (gssize) (g_bytes_get_size (file) - rest.left));
  g_autoptr (GBytes) resources =
    sf_resources_replace (take_section (&rest), RESOURCE_PROFILE, profile);

  sf_append_big_endian (copy, g_bytes_get_size (resources), 4);
  sf_append_bytes (copy, resources);
  g_string_append_len (copy, (const char *) rest.next, (gssize) rest.left);

  return g_string_free_to_bytes (copy);
}
