#include "plugin/batch/document.h"

#include <glib/gstdio.h>

#include "batch/staging.h"
#include "plugin/batch/layers.h"
#include "plugin/common/images.h"

/* gimp_file_load() may go by the name, and gives an empty string to every loader that takes a
 * choice, which that refuses. So a loader is called by name where that can be guessed. */
static GimpProcedure *
find_loader (const SfFormat *format, const char *path)
{
  const char *dot = strrchr (path, '.');
  g_autofree char *extension = g_ascii_strdown (dot && !format->name ? dot + 1 : "", -1);
  g_autofree char *guess = g_strdup_printf ("file-%s-load", extension);
  const char *name = format->loader ? format->loader : guess;

  return gimp_is_canonical_identifier (name) && gimp_pdb_procedure_exists (gimp_get_pdb (), name)
           ? gimp_pdb_lookup_procedure (gimp_get_pdb (), name)
           : NULL;
}

GimpImage *
sf_load_image (const SfFormat *format, const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  GimpProcedure *loader = find_loader (format, path);
  GimpImage *image = NULL;

  if (loader)
    {
      GimpValueArray *values =
        gimp_procedure_run (loader, "run-mode", GIMP_RUN_NONINTERACTIVE, "file", file, NULL);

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

static char *
copy_path (const SfDocument *document, const char *folder)
{
  g_autofree char *name = g_path_get_basename (document->path);

  return g_build_filename (folder, name, NULL);
}

/* Writes the file and so many bytes more. Its end is repeated, as some formats have a footer. */
static gboolean
write_copy (const char *path, const char *copy, gsize filling, GError **error)
{
  g_autoptr (GBytes) file = sf_map_file (path, error);
  g_autoptr (GString) bytes = g_string_new (NULL);

  if (!file)
    return FALSE;

  const char *original = g_bytes_get_data (file, NULL);
  const gsize size = g_bytes_get_size (file);
  const gsize footer = filling ? MIN (size, 1024) : 0;

  g_string_append_len (bytes, original, (gssize) size);
  while (bytes->len < size + filling)
    g_string_append (bytes, "1 "); /* also a sample in the formats that are text */
  g_string_append_len (bytes, original + size - footer, (gssize) footer);

  return sf_write_bytes (copy, bytes->str, bytes->len, error);
}

/* A loader that wants more than the file has makes up the rest. So a file is whole if it gives the
 * same picture with more bytes after its end. Some loaders need enough of them for a row. */
static gboolean
check_length (const SfDocument *document, GimpImage *image, const char *folder, GError **error)
{
  g_autofree char *copy = copy_path (document, folder);
  const gsize longest_row = 4 * sizeof (float) * gimp_image_get_width (image);

  if (!write_copy (document->path, copy, 2 * longest_row + 4096, error))
    return FALSE;

  /* babl picks a conversion for each palette by timing them, and their last bits differ. */
  const double tolerance = gimp_image_get_base_type (image) == GIMP_INDEXED ? 0.5 / 255 : 0;
  GimpImage *longer = sf_load_image (document->format, copy, NULL);
  const gboolean is_whole = !longer || sf_images_agree (image, longer, tolerance, TRUE);

  g_unlink (copy);
  if (longer)
    gimp_image_delete (longer);

  return is_whole || sf_fail_damaged (NULL, error);
}

static gboolean
check_header (SfDocument *document, GimpImage *image, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (document->path);
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, error);
  g_autoptr (GDataInputStream) data = stream ? g_data_input_stream_new (G_INPUT_STREAM (stream))
                                             : NULL;

  return data && document->format->check_header (data, image, &document->contents, error);
}

/* `path` is the document's, or that of a copy. */
static gboolean
add_image (SfDocument *document, const char *path, const char *folder, GError **error)
{
  const SfCodec *codec = document->format->codec;
  GimpImage *image = codec && codec->load ? codec->load (path, error)
                                          : sf_load_image (document->format, path, error);

  if (!image)
    return FALSE;

  g_autoptr (GPtrArray) layers = sf_layers_upwards (image);

  g_ptr_array_add (document->images, image);

  if (layers->len == 0)
    return sf_fail_damaged (NULL, error);
  if (document->format->check_header && !check_header (document, image, error))
    return FALSE;
  if (codec && codec->mend && !codec->mend (path, &document->contents, layers->pdata[0], error))
    return FALSE;
  if ((document->format->traits & SF_FORMAT_LENIENT)
      && !check_length (document, image, folder, error))
    return FALSE;

  /* So that no filter mixes greys. */
  if ((document->format->traits & SF_FORMAT_BILEVEL)
      && gimp_image_get_base_type (image) != GIMP_INDEXED)
    gimp_image_convert_indexed (image, GIMP_CONVERT_DITHER_NONE, GIMP_CONVERT_PALETTE_MONO, 2,
                                FALSE, FALSE, "");

  gimp_image_policy_rotate (image, FALSE);

  return TRUE;
}

/* Pages are loaded one by one, from a copy that holds no other. */
static gboolean
add_images (SfDocument *document, const char *folder, GError **error)
{
  const SfContents *contents = &document->contents;
  const int step = contents->has_placed_pages ? contents->pages : 1;
  g_autofree char *copy = copy_path (document, folder);
  gboolean fine = TRUE;

  if (contents->pages <= step && !contents->has_thumbnails)
    return add_image (document, document->path, folder, error);

  for (int page = 0; fine && page < contents->pages; page += step)
    fine = write_copy (document->path, copy, 0, error)
           && document->format->codec->keep_pages (copy, contents, page, step, error)
           && add_image (document, copy, folder, error);

  g_unlink (copy);

  return fine;
}

/* Returns a copy of its data, with a null byte after that; or NULL. */
static guint8 *
read_parasite (GimpImage *image, const char *name, guint32 *size)
{
  GimpParasite *parasite = gimp_image_get_parasite (image, name);

  *size = 0;
  if (!parasite)
    return NULL;

  const void *data = gimp_parasite_get_data (parasite, size);
  guint8 *copy = memcpy (g_malloc0 (*size + 1), data, *size);

  gimp_parasite_free (parasite);

  return copy;
}

static void
remember_origin (SfDocument *document)
{
  GimpImage *image = document->images->pdata[0];
  guint32 size;
  g_autofree guint8 *jpeg_settings = read_parasite (image, "jpeg-settings", &size);

  document->jpeg_quality = size > 1 ? jpeg_settings[1] : 0;
  document->comment = (char *) read_parasite (image, "gimp-comment", &size);
  document->profile = gimp_image_get_color_profile (image);
  document->precision = gimp_image_get_precision (image);
}

/* GIMP also makes layers of the pages of a PDF and the sizes of an icon. */
static gboolean
has_pages_as_layers (const SfDocument *document)
{
  g_autoptr (GPtrArray) layers = sf_layers_upwards (document->images->pdata[0]);

  return layers->len > 1 && !document->format->codec
         && !(document->format->holds & SF_HOLDS_LAYERS);
}

SfDocument *
sf_document_load (const char *path, const char *folder, GError **error)
{
  g_autoptr (SfDocument) document = g_new0 (SfDocument, 1);
  g_autoptr (GBytes) readable = sf_map_file (path, error);
  const SfFormat *format = sf_format_of_file (path);
  SfContents *contents = &document->contents;

  *document = (SfDocument) { .path = path, .format = format, .images = sf_image_array_new () };
  contents->lacks_profile = !(format->holds & SF_HOLDS_PROFILE);
  contents->lacks_resolution = !format->codec && !(format->holds & SF_HOLDS_LAYERS);

  if (!readable || (format->codec && !format->codec->inspect (path, contents, error)))
    return NULL;

  if (!add_images (document, folder, error))
    return NULL;

  remember_origin (document);
  if (has_pages_as_layers (document))
    sf_document_split (document);

  return g_steal_pointer (&document);
}

SfDocument *
sf_document_copy (const SfDocument *document)
{
  SfDocument *copy = g_memdup2 (document, sizeof *document);

  copy->comment = g_strdup (document->comment);
  copy->images = sf_image_array_new ();
  for (guint i = 0; i < document->images->len; i++)
    g_ptr_array_add (copy->images, sf_scratch_image_new (document->images->pdata[i]));

  if (copy->profile)
    g_object_ref (copy->profile);
  if (copy->contents.delays)
    g_array_ref (copy->contents.delays);
  if (copy->contents.notes)
    g_variant_ref (copy->contents.notes);

  return copy;
}

void
sf_document_free (SfDocument *document)
{
  sf_contents_clear (&document->contents);
  g_ptr_array_unref (document->images);
  g_clear_object (&document->profile);
  g_free (document->comment);
  g_free (document);
}

void
sf_document_split (SfDocument *document)
{
  g_autoptr (GPtrArray) layers = sf_layers_upwards (document->images->pdata[0]);

  for (guint i = 0; i < layers->len; i++)
    g_ptr_array_add (document->images, sf_image_of_layer (layers->pdata[i]));

  g_ptr_array_remove_index (document->images, 0);
}

gboolean
sf_document_is_layered (const SfDocument *document)
{
  return !document->contents.delays && document->images->len == 1
         && !sf_plain_layer (document->images->pdata[0]);
}
