/* JPEG, by libjpeg. */
#include <setjmp.h>
#include <stdio.h>

#include <jerror.h>
#include <jpeglib.h>

#include "batch/formats/raster.h"
#include "batch/staging.h"
#include "filters/common/fail.h"
#include "plugin/batch/layers.h"

enum
{
  ICC_MARKER = JPEG_APP0 + 2,
  LONGEST_MARKER = 65533,
};

typedef struct
{
  struct jpeg_error_mgr manager;
  jmp_buf escape;
  char message[JMSG_LENGTH_MAX];
} Errors;

static void
jump_with_message (j_common_ptr jpeg)
{
  Errors *errors = (Errors *) jpeg->err;

  errors->manager.format_message (jpeg, errors->message);
  longjmp (errors->escape, 1);
}

/* The library only warns when it makes up pixels. */
static void
judge_warning (j_common_ptr jpeg, G_GNUC_UNUSED int level)
{
  const int code = jpeg->err->msg_code;

  if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_MUST_RESYNC
      || code == JWRN_HUFF_BAD_CODE)
    jump_with_message (jpeg);
}

static struct jpeg_error_mgr *
catch_errors (Errors *errors)
{
  jpeg_std_error (&errors->manager);
  errors->manager.error_exit = jump_with_message;
  errors->manager.emit_message = judge_warning;

  return &errors->manager;
}

static void
read_header (struct jpeg_decompress_struct *jpeg, GBytes *file, SfContents *contents)
{
  JOCTET *profile = NULL;
  unsigned size = 0;

  jpeg_create_decompress (jpeg);
  jpeg_mem_src (jpeg, g_bytes_get_data (file, NULL), g_bytes_get_size (file));
  jpeg_save_markers (jpeg, ICC_MARKER, LONGEST_MARKER);
  jpeg_read_header (jpeg, TRUE);

  contents->is_cmyk = jpeg->out_color_space == JCS_CMYK;
  contents->lacks_profile = !jpeg_read_icc_profile (jpeg, &profile, &size)
                            || (contents->is_cmyk && !sf_is_cmyk_profile (profile, size));
  contents->lacks_resolution = jpeg->density_unit == 0;
  free (profile);
}

/* Decodes into `pixels`. Without those, it only checks the file, at the smallest size. */
static gboolean
decode (struct jpeg_decompress_struct *jpeg, GBytes *file, SfContents *contents, SfPlane *pixels)
{
  if (setjmp (((Errors *) jpeg->err)->escape))
    return FALSE;

  read_header (jpeg, file, contents);
  jpeg->scale_denom = pixels ? 1 : 8;
  jpeg_start_decompress (jpeg);

  JSAMPARRAY spare = jpeg->mem->alloc_sarray ((j_common_ptr) jpeg, JPOOL_IMAGE,
                                              jpeg->output_width * jpeg->output_components, 1);

  while (jpeg->output_scanline < jpeg->output_height)
    jpeg_read_scanlines (
      jpeg, pixels ? &(JSAMPROW) { sf_plane_row (pixels, jpeg->output_scanline) } : spare, 1);

  return jpeg_finish_decompress (jpeg);
}

static gboolean
read_file (const char *path, SfContents *contents, SfPlane *pixels, GError **error)
{
  g_autoptr (GBytes) file = sf_map_file (path, error);
  Errors errors = { 0 };
  struct jpeg_decompress_struct jpeg = { .err = catch_errors (&errors) };
  const gboolean fine =
    file && (decode (&jpeg, file, contents, pixels) || sf_fail_damaged (errors.message, error));

  jpeg_destroy_decompress (&jpeg);

  return fine;
}

static gboolean
inspect (const char *path, SfContents *contents, GError **error)
{
  return read_file (path, contents, NULL, error);
}

/* Without a profile, GIMP mixes the inks in linear light, which washes the picture out. Browsers
 * multiply the stored numbers, which say how much each ink leaves uncovered. */
static gboolean
mend (const char *path, const SfContents *contents, GimpLayer *layer, GError **error)
{
  GimpDrawable *drawable = GIMP_DRAWABLE (layer);
  SF_AUTO_PLANE plane = { 0 };

  if (!contents->is_cmyk || !contents->lacks_profile)
    return TRUE;
  if (!sf_allocate_plane (&plane, gimp_drawable_get_width (drawable),
                          gimp_drawable_get_height (drawable), 4, error)
      || !read_file (path, &(SfContents) { 0 }, &plane, error))
    return FALSE;

  guint8 (*pixels)[4] = plane.pixels;

  for (size_t i = 0; i < sf_plane_area (&plane); i++)
    {
      for (int ink = 0; ink < 3; ink++)
        pixels[i][ink] = (pixels[i][ink] * pixels[i][3] + 127) / 255;
      pixels[i][3] = 255;
    }

  sf_layer_fill_from (layer, &plane, babl_format ("R'G'B'A u8"));

  return TRUE;
}

/* The settings that GIMP's export dialog starts from. */
static void
set_parameters (struct jpeg_compress_struct *jpeg, const SfExport *export, const SfRaster *raster)
{
  double x;
  double y;

  jpeg->image_width = raster->plane.width;
  jpeg->image_height = raster->plane.height;
  jpeg->input_components = raster->colors;
  jpeg->in_color_space = raster->colors == 3 ? JCS_RGB : JCS_GRAYSCALE;
  jpeg_set_defaults (jpeg);
  jpeg_set_quality (jpeg, export->quality, TRUE);
  jpeg->comp_info[0].h_samp_factor = 1;
  jpeg->comp_info[0].v_samp_factor = 1;
  jpeg->optimize_coding = TRUE;
  jpeg_simple_progression (jpeg);

  if (sf_export_resolution (export, export->layers->pdata[0], &x, &y))
    {
      jpeg->density_unit = 1; /* per inch */
      jpeg->X_density = CLAMP (lround (x), 1, G_MAXUINT16);
      jpeg->Y_density = CLAMP (lround (y), 1, G_MAXUINT16);
    }
}

static gboolean
encode (struct jpeg_compress_struct *jpeg, const SfExport *export, const SfRaster *raster,
        unsigned char **bytes, unsigned long *size)
{
  if (setjmp (((Errors *) jpeg->err)->escape))
    return FALSE;

  jpeg_create_compress (jpeg);
  jpeg_mem_dest (jpeg, bytes, size);
  set_parameters (jpeg, export, raster);
  jpeg_start_compress (jpeg, TRUE);

  if (raster->profile)
    jpeg_write_icc_profile (jpeg, g_bytes_get_data (raster->profile, NULL),
                            g_bytes_get_size (raster->profile));
  if (export->comment)
    jpeg_write_marker (jpeg, JPEG_COM, (const JOCTET *) export->comment,
                       MIN (strlen (export->comment), LONGEST_MARKER));

  for (int y = 0; y < raster->plane.height; y++)
    jpeg_write_scanlines (jpeg, &(JSAMPROW) { sf_plane_row (&raster->plane, y) }, 1);
  jpeg_finish_compress (jpeg);

  return TRUE;
}

static gboolean
write_file (const SfExport *export, const char *path, GError **error)
{
  g_auto (SfRaster) raster = { 0 };
  Errors errors = { 0 };
  struct jpeg_compress_struct jpeg = { .err = catch_errors (&errors) };
  unsigned char *bytes = NULL;
  unsigned long size = 0;

  if (!sf_raster_read (export, export->layers->pdata[0], SF_LAYOUT_OPAQUE, 8, &raster, error))
    return FALSE;

  const gboolean encoded = encode (&jpeg, export, &raster, &bytes, &size);

  jpeg_destroy_compress (&jpeg);

  /* After a failure, `bytes` may point to a buffer that the library has outgrown and freed. */
  if (!encoded)
    return sf_fail_to_encode (errors.message, error);

  const gboolean written = sf_write_bytes (path, bytes, size, error);

  free (bytes);

  return written;
}

const SfCodec sf_jpeg_codec = { .inspect = inspect, .write = write_file, .mend = mend };
