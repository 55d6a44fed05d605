/* The formats that only GIMP reads. */
#include "batch/staging.h"
#include "plugin/batch/services.h"

/* gimp_file_load() may go by the name, and gives an empty string to every loader that takes a
 * choice, which that refuses. So a loader is called by name where that can be guessed. */
static GimpProcedure *
find_loader (const char *loader, const char *path)
{
  const char *dot = strrchr (path, '.');
  g_autofree char *extension =
    g_ascii_strdown (dot && !sf_format_of_file (path)->name ? dot + 1 : "", -1);
  g_autofree char *guess = g_strdup_printf ("file-%s-load", extension);
  const char *name = loader ? loader : guess;

  return gimp_is_canonical_identifier (name) && gimp_pdb_procedure_exists (gimp_get_pdb (), name)
           ? gimp_pdb_lookup_procedure (gimp_get_pdb (), name)
           : NULL;
}

static GimpImage *
run_loader (const char *loader, const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  GimpProcedure *procedure = find_loader (loader, path);
  GimpImage *image = NULL;

  if (procedure)
    {
      GimpValueArray *values =
        gimp_procedure_run (procedure, "run-mode", GIMP_RUN_NONINTERACTIVE, "file", file, NULL);

      if (GIMP_VALUES_GET_ENUM (values, 0) == GIMP_PDB_SUCCESS)
        image = GIMP_VALUES_GET_IMAGE (values, 1);
      gimp_value_array_unref (values);
    }
  else
    image = gimp_file_load (GIMP_RUN_NONINTERACTIVE, file);

  if (image)
    gimp_image_undo_disable (image);
  else
    sf_fail (error, _ ("GIMP cannot read it: %s"), gimp_pdb_get_last_error (gimp_get_pdb ()));

  return image;
}

/* GIMP takes the numbers of a PSD for sRGB, and converts them to the file's profile. So it gets a
 * copy without one, and the profile is assigned afterwards. Inks do need theirs to be loaded. */
static GimpImage *
load_psd (const char *loader, const char *path, const char *folder, GError **error)
{
  g_autoptr (GMappedFile) mapped = g_mapped_file_new (path, FALSE, NULL);
  g_autoptr (GBytes) file = mapped ? g_mapped_file_get_bytes (mapped) : NULL;
  const SfCursor icc = file ? sf_psd_profile (file) : (SfCursor) { 0 };
  g_autoptr (GimpColorProfile) profile =
    icc.left ? gimp_color_profile_new_from_icc_profile (icc.next, icc.left, NULL) : NULL;

  if (!profile || !(gimp_color_profile_is_rgb (profile) || gimp_color_profile_is_gray (profile)))
    return run_loader (loader, path, error);

  g_autoptr (GBytes) bare = sf_psd_with_profile (file, (SfCursor) { 0 });
  g_autoptr (GFile) copy = folder ? g_file_new_build_filename (folder, ".bare.psd", NULL)
                                  : gimp_temp_file ("psd");
  GimpImage *image = sf_write_bytes (g_file_peek_path (copy), g_bytes_get_data (bare, NULL),
                                     g_bytes_get_size (bare), error)
                       ? run_loader (loader, g_file_peek_path (copy), error)
                       : NULL;

  g_file_delete (copy, NULL, NULL);
  if (image
      && (gimp_image_get_base_type (image) == GIMP_GRAY) == gimp_color_profile_is_gray (profile))
    gimp_image_set_color_profile (image, profile);

  return image;
}

GimpImage *
sf_load_image (const char *loader, const char *path, const char *folder, GError **error)
{
  const gboolean is_psd = loader && g_str_has_prefix (loader, "file-psd-load");

  return is_psd ? load_psd (loader, path, folder, error) : run_loader (loader, path, error);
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

/* Names what the image holds beyond the picture that it shows. */
static void
note_parts (GimpImage *image, GPtrArray **parts)
{
  GimpLayer *plain = sf_plain_layer (image);
  g_auto (GStrv) parasites = gimp_image_get_parasite_list (image);

  for (char **name = parasites; *name; name++)
    if (sf_is_foreign_parasite (*name) && !g_str_has_prefix (*name, "psd-"))
      sf_leave_out (parts, *name);
  if (!plain)
    sf_leave_out (parts, _ ("layers"));
  if (plain && gimp_item_is_text_layer (GIMP_ITEM (plain)))
    sf_leave_out (parts, _ ("editable text"));
  if (count_with_members ((GimpItem **) gimp_image_get_channels (image)) > 0
      || !gimp_selection_is_empty (image))
    sf_leave_out (parts, _ ("further channels"));
  if (count_with_members ((GimpItem **) gimp_image_get_paths (image)) > 0)
    sf_leave_out (parts, _ ("paths"));
  if (gimp_image_find_next_guide (image, 0) || gimp_image_find_next_sample_point (image, 0))
    sf_leave_out (parts, _ ("guides"));
}

/* GIMP makes up a resolution, and a profile that bears the time of day, for a format without. */
static gboolean
add_page (SfDocument *document, SfPage *page, GError **error)
{
  if (!page)
    return FALSE;

  g_ptr_array_add (document->pages, page);
  if (!(document->format->holds & SF_HOLDS_LAYERS))
    page->resolution[0] = page->resolution[1] = 0;
  if (!(document->format->holds & SF_HOLDS_PROFILE))
    sf_colors_make_undated (&page->colors);

  return !document->is_premultiplied || !sf_page_has_alpha (page)
         || sf_page_unpremultiply (page, error);
}

/* GIMP makes layers of the pages of a PDF and the sizes of an icon. */
static gboolean
add_pages (SfDocument *document, GimpImage *image, GError **error)
{
  g_autofree GimpLayer **layers = gimp_image_get_layers (image);
  int count = (int) gimp_core_object_array_get_length ((GObject **) layers);

  if (count == 1 || (document->format->holds & SF_HOLDS_LAYERS))
    return add_page (document, sf_page_of_image (image, error), error);

  while (count-- > 0)
    if (!add_page (document, sf_page_of_layer (layers[count], error), error))
      return FALSE;

  return TRUE;
}

/* GIMP draws the layers of a PSD otherwise than Photoshop, so the picture is its stored composite.
 * GIMP loads CMYK as floating-point RGB, and without a profile in wrong colours. */
gboolean
sf_gimp_load (SfDocument *document, GError **error)
{
  const SfFormat *format = document->format;
  const char *loader = document->has_composite ? "file-psd-load-merged" : format->loader;
  GimpImage *image =
    document->pages->len > 0
      ? sf_image_of_pages ((SfPage **) document->pages->pdata, document->pages->len)
      : sf_load_image (loader, document->path, NULL, error);

  if (!image)
    return FALSE;

  g_autoptr (GimpColorProfile) inks = gimp_image_get_simulation_profile (image);

  sf_document_take_image (document, image);
  g_ptr_array_set_size (document->pages, 0);
  if (count_with_members ((GimpItem **) gimp_image_get_layers (image))
      < MAX (document->promised_layers, 1))
    return sf_fail_damaged (NULL, error);
  if (document->was_cmyk && !inks)
    return sf_fail_unknown_inks (error);
  if (document->beyond_gimp && !document->has_composite)
    return sf_fail (
      error, _ ("It was saved without its composite, and GIMP cannot draw all of its layers. "
                "Save it with \"Maximize Compatibility\"."));

  /* So that no filter mixes greys. */
  if ((format->traits & SF_FORMAT_BILEVEL) && gimp_image_get_base_type (image) != GIMP_INDEXED)
    gimp_image_convert_indexed (image, GIMP_CONVERT_DITHER_NONE, GIMP_CONVERT_PALETTE_MONO, 2,
                                FALSE, FALSE, "");
  if (format->holds & SF_HOLDS_LAYERS)
    note_parts (image, &document->beyond_picture);

  return add_pages (document, image, error)
         && (format->inspect != sf_xcf_inspect
             || sf_metadata_of_image (image, &document->metadata, error));
}
