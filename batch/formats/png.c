/* PNG, by libpng. The notes are the palette, whether its alpha is more than one transparent entry,
 * and the chunks that are to be copied. */
#include <png.h>

#include "batch/formats/raster.h"
#include "batch/staging.h"

#define NOTES "(@ayb@a(say))"
#define METRES_PER_INCH 0.0254

typedef struct
{
  const guint8 *next;
  gsize left;
} Source;

static void
jump_with_message (png_struct *png, const char *message)
{
  *(char **) png_get_error_ptr (png) = g_strdup (message);
  png_longjmp (png, 1);
}

static void
ignore_warning (G_GNUC_UNUSED png_struct *png, G_GNUC_UNUSED const char *message)
{
}

static void
read_bytes (png_struct *png, png_byte *bytes, size_t size)
{
  Source *source = png_get_io_ptr (png);

  if (size > source->left)
    png_error (png, _ ("it ends too early"));

  memcpy (bytes, source->next, size);
  source->next += size;
  source->left -= size;
}

static gboolean
read_to_end (png_struct *png, png_info *info)
{
  static const png_byte copied[] = "gAMA\0cHRM\0sRGB\0cICP\0tEXt\0zTXt\0iTXt";

  if (setjmp (png_jmpbuf (png)))
    return FALSE;

  png_set_benign_errors (png, TRUE);
  png_set_keep_unknown_chunks (png, PNG_HANDLE_CHUNK_IF_SAFE, NULL, 0);
  png_set_keep_unknown_chunks (png, PNG_HANDLE_CHUNK_ALWAYS, copied, sizeof copied / 5);
  png_read_info (png, info);

  for (int passes = png_set_interlace_handling (png); passes > 0; passes--)
    for (png_uint_32 y = 0; y < png_get_image_height (png, info); y++)
      png_read_row (png, NULL, NULL);

  png_read_end (png, info);

  return TRUE;
}

static GVariant *
bytes_variant (const void *bytes, gsize size)
{
  return g_variant_new_fixed_array (G_VARIANT_TYPE_BYTE, bytes, size, 1);
}

/* GIMP's palettes know one way to be transparent. */
static gboolean
has_rich_alpha (png_struct *png, png_info *info)
{
  png_byte *alphas = NULL;
  int count = 0;
  int lost = 0;

  png_get_tRNS (png, info, &alphas, &count, NULL);
  for (int i = 0; alphas && i < count; i++)
    lost += 255 - alphas[i];

  return lost > 0 && (lost != 255 || !memchr (alphas, 0, count));
}

static gboolean
take_notes (png_struct *png, png_info *info, SfContents *contents, GError **error)
{
  g_auto (GVariantBuilder) copies = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(say)"));
  png_unknown_chunk *chunks = NULL;
  const int count = png_get_unknown_chunks (png, info, &chunks);
  png_color *palette = NULL;
  int colors = 0;

  for (int i = 0; i < count; i++)
    {
      const char *name = (const char *) chunks[i].name;

      if (g_str_equal (name, "acTL") && chunks[i].size >= 4 && png_get_uint_32 (chunks[i].data) > 1)
        return sf_fail_animated (error);

      g_variant_builder_add (&copies, "(s@ay)", name,
                             bytes_variant (chunks[i].data, chunks[i].size));
    }

  png_get_PLTE (png, info, &palette, &colors);
  contents->lacks_profile = !png_get_valid (png, info, PNG_INFO_iCCP);
  contents->lacks_resolution = png_get_x_pixels_per_meter (png, info) == 0;
  contents->notes = g_variant_ref_sink (
    g_variant_new (NOTES, bytes_variant (palette, colors * sizeof *palette),
                   has_rich_alpha (png, info), g_variant_builder_end (&copies)));

  return TRUE;
}

static gboolean
inspect (const char *path, SfContents *contents, GError **error)
{
  g_autoptr (GBytes) file = sf_map_file (path, error);
  g_autofree char *message = NULL;

  if (!file)
    return FALSE;

  Source source = { g_bytes_get_data (file, NULL), g_bytes_get_size (file) };
  png_struct *png =
    png_create_read_struct (PNG_LIBPNG_VER_STRING, &message, jump_with_message, ignore_warning);
  png_info *info = png_create_info_struct (png);

  png_set_read_fn (png, &source, read_bytes);

  const gboolean fine = read_to_end (png, info) ? take_notes (png, info, contents, error)
                                                : sf_fail_damaged (message, error);

  png_destroy_read_struct (&png, &info, NULL);

  return fine;
}

static gboolean
mend (G_GNUC_UNUSED const char *path, const SfContents *contents, GimpLayer *layer,
      G_GNUC_UNUSED GError **error)
{
  GimpImage *image = gimp_item_get_image (GIMP_ITEM (layer));
  g_autoptr (GVariant) palette = NULL;
  gboolean rich_alpha;

  /* An oFFs chunk tells where to print the picture, but GIMP moves it off the canvas. */
  gimp_layer_set_offsets (layer, 0, 0);
  if (!gimp_drawable_is_indexed (GIMP_DRAWABLE (layer)))
    return TRUE;

  /* GIMP takes a palette for sRGB, whatever the file says. */
  g_variant_get (contents->notes, NOTES, &palette, &rich_alpha, NULL);
  gimp_palette_set_colormap (gimp_image_get_palette (image),
                             babl_format_with_space ("R'G'B' u8", gimp_drawable_get_format (
                                                                    GIMP_DRAWABLE (layer))),
                             (guint8 *) g_variant_get_data (palette), g_variant_get_size (palette));

  if (rich_alpha)
    gimp_image_convert_rgb (image);

  return TRUE;
}

static void
append_bytes (png_struct *png, png_byte *bytes, size_t size)
{
  g_string_append_len (png_get_io_ptr (png), (const char *) bytes, (gssize) size);
}

static void
flush_nothing (G_GNUC_UNUSED png_struct *png)
{
}

static void
set_header (png_struct *png, png_info *info, const SfRaster *raster)
{
  int type = (raster->colors == 3 ? PNG_COLOR_MASK_COLOR : 0)
             | (raster->has_alpha ? PNG_COLOR_MASK_ALPHA : 0);
  int bits = raster->bits;
  png_byte alphas[256];

  if (raster->palette_size)
    for (type = PNG_COLOR_TYPE_PALETTE, bits = 1; 1 << bits < raster->palette_size;)
      bits *= 2;

  png_set_IHDR (png, info, raster->plane.width, raster->plane.height, bits, type,
                PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);

  if (raster->palette_size)
    png_set_PLTE (png, info, (const png_color *) raster->palette, raster->palette_size);

  if (raster->clear_index >= 0)
    {
      memset (alphas, 255, sizeof alphas);
      alphas[raster->clear_index] = 0;
      png_set_tRNS (png, info, alphas, raster->clear_index + 1, NULL);
    }
}

static void
set_description (png_struct *png, png_info *info, const SfExport *export, const SfRaster *raster)
{
  const gboolean copies_colors = export->notes && export->keeps_colors;
  const png_text comment = { .compression = PNG_ITXT_COMPRESSION_NONE,
                             .key = "Comment",
                             .text = (char *) export->comment };
  double x;
  double y;

  if (raster->profile && !(copies_colors && export->input->lacks_profile))
    png_set_iCCP (png, info, "ICC profile", PNG_COMPRESSION_TYPE_BASE,
                  g_bytes_get_data (raster->profile, NULL), g_bytes_get_size (raster->profile));
  if (sf_export_resolution (export, export->layers->pdata[0], &x, &y))
    png_set_pHYs (png, info, lround (x / METRES_PER_INCH), lround (y / METRES_PER_INCH),
                  PNG_RESOLUTION_METER);
  if (export->comment && !export->notes)
    png_set_text (png, info, &comment, 1);
}

static void
copy_chunks (png_struct *png, const SfExport *export)
{
  static const char *const about_colors[] = { "gAMA", "cHRM", "sRGB", "cICP", NULL };
  GVariant *chunks = g_variant_get_child_value (export->notes, 2);
  GVariantIter each;
  const char *name;
  GVariant *data;

  /* A small fourth letter says that the chunk stays true when the pixels change. */
  for (g_variant_iter_init (&each, chunks); g_variant_iter_loop (&each, "(&s@ay)", &name, &data);)
    if (g_strv_contains (about_colors, name) ? export->keeps_colors
                                             : g_ascii_islower (name[3]) && !export->strips)
      png_write_chunk (png, (const png_byte *) name, g_variant_get_data (data),
                       g_variant_get_size (data));

  g_variant_unref (chunks);
}

static gboolean
encode (png_struct *png, png_info *info, const SfExport *export, const SfRaster *raster)
{
  if (setjmp (png_jmpbuf (png)))
    return FALSE;

  png_set_benign_errors (png, TRUE);
  png_set_option (png, PNG_SKIP_sRGB_CHECK_PROFILE, PNG_OPTION_ON);
  set_header (png, info, raster);
  set_description (png, info, export, raster);
  png_write_info_before_PLTE (png, info);
  if (export->notes)
    copy_chunks (png, export);
  png_write_info (png, info);

  png_set_packing (png);
  if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
    png_set_swap (png);
  for (int y = 0; y < raster->plane.height; y++)
    png_write_row (png, sf_plane_row (&raster->plane, y));
  png_write_end (png, NULL);

  return TRUE;
}

static gboolean
write_file (const SfExport *export, const char *path, GError **error)
{
  g_auto (SfRaster) raster = { 0 };
  g_autoptr (GString) file = g_string_new (NULL);
  g_autofree char *message = NULL;

  if (!sf_raster_read (export, export->layers->pdata[0], SF_LAYOUT_PALETTE, export->bits, &raster,
                       error))
    return FALSE;

  png_struct *png =
    png_create_write_struct (PNG_LIBPNG_VER_STRING, &message, jump_with_message, ignore_warning);
  png_info *info = png_create_info_struct (png);

  png_set_write_fn (png, file, append_bytes, flush_nothing);

  const gboolean encoded = encode (png, info, export, &raster);

  png_destroy_write_struct (&png, &info);

  return encoded ? sf_write_bytes (path, file->str, file->len, error)
                 : sf_fail_to_encode (message, error);
}

const SfCodec sf_png_codec = { .inspect = inspect, .write = write_file, .mend = mend };
