#include "batch/formats/format.h"

#include "batch/paths.h"

#define OPAQUE (SF_HOLDS_EXACT | SF_HOLDS_MANY_COLORS)
#define TRANSLUCENT (OPAQUE | SF_HOLDS_ALPHA | SF_HOLDS_SOFT_ALPHA)
#define RGBA (TRANSLUCENT | SF_HOLDS_HIDDEN_COLORS)
#define MANAGED (SF_HOLDS_GRAY | SF_HOLDS_PROFILE)
#define ALL_METADATA (SF_HOLDS_EXIF | SF_HOLDS_IPTC | SF_HOLDS_COMMENT)
#define HDR (SF_HOLDS_HDR | SF_HOLDS_LIGHT_LEVELS)

/* clang-format off */
const SfFormat sf_formats[] = {
  { "PNG", "png apng ", "image/png image/apng ", 16, 0,
    RGBA | MANAGED | HDR | ALL_METADATA | SF_HOLDS_PNG_CHUNKS, 0, sf_png_read, .write = sf_png_write },
  { "TIFF", "tif tiff ", "image/tiff ", 64, 0,
    RGBA | MANAGED | SF_HOLDS_RANGE | SF_HOLDS_PAGES | ALL_METADATA,
    0, sf_tiff_read, .write = sf_tiff_write },
  { "WebP", "webp ", "image/webp ", 8, 16383,
    RGBA | SF_HOLDS_PROFILE | SF_HOLDS_FRAMES | SF_HOLDS_EXIF,
    SF_FORMAT_LOSSY, sf_webp_read, .write = sf_webp_write },
  { "AVIF", "avif ", "image/avif ", 12, 0, RGBA | SF_HOLDS_PROFILE | HDR | SF_HOLDS_EXIF,
    SF_FORMAT_LOSSY, sf_heif_read, .write = sf_avif_write },
  { "XCF", "xcf xcf.gz xcf.bz2 xcf.xz xcfgz xcfbz2 xcfxz ", "image/x-xcf ", 64, 0,
    RGBA | MANAGED | SF_HOLDS_RANGE | SF_HOLDS_FRAMES | SF_HOLDS_PAGES | SF_HOLDS_LAYERS
    | ALL_METADATA, .inspect = sf_xcf_inspect },
  { "JPEG", "jpg jpeg jpe jfif ", "image/jpeg ", 8, 65500,
    SF_HOLDS_MANY_COLORS | MANAGED | ALL_METADATA,
    SF_FORMAT_LOSSY, sf_jpeg_read, .write = sf_jpeg_write },
  { "JPEG XL", "jxl ", "image/jxl ", 32, 0,
    RGBA | MANAGED | SF_HOLDS_RANGE | SF_HOLDS_HDR | SF_HOLDS_EXIF,
    SF_FORMAT_LOSSY, sf_jxl_read, .write = sf_jxl_write },
  { "HEIC", "heic heif hif ", "image/heif ", 12, 0, RGBA | SF_HOLDS_PROFILE | HDR | SF_HOLDS_EXIF,
    SF_FORMAT_LOSSY, sf_heif_read, .write = sf_heic_write },
  { "GIF", "gif ", "image/gif ", 8, 65535,
    SF_HOLDS_EXACT | SF_HOLDS_ALPHA | SF_HOLDS_FRAMES | SF_HOLDS_COMMENT,
    0, sf_gif_read, .write = sf_gif_write },
  { "BMP", "bmp ", "image/bmp ", 8, 0, RGBA | SF_HOLDS_GRAY,
    .inspect = sf_bmp_inspect, "file-bmp-load", "file-bmp-export" },
  { "TGA", "tga ", "image/x-tga ", 8, 65535, RGBA | SF_HOLDS_GRAY,
    .inspect = sf_tga_inspect, .loader = "file-tga-load" },
  { "QOI", "qoi ", "image/qoi ", 8, 0, RGBA, .inspect = sf_qoi_inspect, .loader = "file-qoi-load" },
  { "ICO", "ico ", "image/vnd.microsoft.icon ", 8, 256, TRANSLUCENT | SF_HOLDS_PAGES,
    .inspect = sf_ico_inspect, .loader = "file-ico-load" },
  { "PNM", "pnm ppm pgm ", "image/x-portable-pixmap image/x-portable-graymap ", 16, 0,
    OPAQUE | SF_HOLDS_GRAY, .inspect = sf_pnm_inspect, .loader = "file-pnm-load" },
  { "PBM", "pbm ", "image/x-portable-bitmap ", 8, 0, SF_HOLDS_EXACT | SF_HOLDS_GRAY,
    SF_FORMAT_BILEVEL, .inspect = sf_pnm_inspect, .loader = "file-pnm-load" },
  { "PAM", "pam ", "", 16, 0, RGBA | SF_HOLDS_GRAY, .inspect = sf_pam_inspect },
  { "PFM", "pfm ", "", 32, 0, OPAQUE | SF_HOLDS_GRAY | SF_HOLDS_RANGE,
    SF_FORMAT_LINEAR, .inspect = sf_pfm_inspect },
  { "PCX", "pcx ", "", 8, 65535, OPAQUE | SF_HOLDS_GRAY,
    .inspect = sf_pcx_inspect, .loader = "file-pcx-load" },
  { "SGI", "sgi rgb rgba bw ", "", 16, 65535, RGBA | SF_HOLDS_GRAY,
    .inspect = sf_sgi_inspect, .loader = "file-sgi-load" },
  { "OpenEXR", "exr ", "image/x-exr ", 32, 0, TRANSLUCENT | SF_HOLDS_GRAY | SF_HOLDS_RANGE,
    SF_FORMAT_LINEAR, .inspect = sf_exr_inspect, .loader = "file-exr-load" },
  { "PSD", "psd ", "image/vnd.adobe.photoshop ", 32, 30000,
    RGBA | MANAGED | SF_HOLDS_RANGE | SF_HOLDS_LAYERS | SF_HOLDS_EXIF | SF_HOLDS_IPTC,
    .inspect = sf_psd_inspect, "file-psd-load", "file-psd-export" },
  { "OpenRaster", "ora ", "image/openraster ", 8, 0, TRANSLUCENT | SF_HOLDS_LAYERS, .traits = 0 },
  { "SVG", "svg svgz ", "image/svg+xml image/svg+xml-compressed ", 8, 0, TRANSLUCENT,
    SF_FORMAT_DOCUMENT, .read = sf_svg_read },
  { "PDF", "pdf ", "application/pdf ", 8, 0, TRANSLUCENT,
    SF_FORMAT_DOCUMENT, .loader = "file-pdf-load" },
  { "PostScript", "ps eps ", "", 8, 0, OPAQUE | SF_HOLDS_GRAY,
    SF_FORMAT_DOCUMENT, .loader = "file-ps-load" },
  { "C/HTML", "h c html htm xhtml ", "", 8, 0, TRANSLUCENT, .traits = SF_FORMAT_DOCUMENT },

  /* What these hold shows when the result is read back. */
  { NULL, "", "", 64, 0, RGBA | SF_HOLDS_GRAY | SF_HOLDS_RANGE, .traits = 0 },
};

/* As GIMP writes layers. The reader's pages become the layers of an image. */
static const SfFormat layered_tiff = {
  "TIFF", "tif tiff ", "", 64, 0, RGBA | MANAGED | SF_HOLDS_RANGE | SF_HOLDS_LAYERS | SF_HOLDS_COMMENT,
  .inspect = sf_tiff_read, "file-tiff-load", "file-tiff-export"
};
/* clang-format on */

static const SfFormat *
find (gboolean (*matches) (const SfFormat *format, const char *key), const char *key)
{
  const SfFormat *format = sf_formats;

  while (format->name && !matches (format, key))
    format++;

  return format;
}

static gboolean
has_extension_of (const SfFormat *format, const char *path)
{
  g_auto (GStrv) extensions = g_strsplit (format->extensions, " ", -1);
  g_autofree char *name = g_ascii_strdown (path, -1);

  for (char **extension = extensions; *extension && **extension; extension++)
    {
      g_autofree char *ending = g_strconcat (".", *extension, NULL);

      if (g_str_has_suffix (name, ending))
        return TRUE;
    }

  return FALSE;
}

static gboolean
has_type (const SfFormat *format, const char *type)
{
  g_auto (GStrv) types = g_strsplit (format->types, " ", -1);

  return g_strv_contains ((const char *const *) types, type);
}

const SfFormat *
sf_format_by_name (const char *path)
{
  return find (has_extension_of, path);
}

static GBytes *
map_file (const char *path, GError **error)
{
  g_autoptr (GMappedFile) file = g_mapped_file_new (path, FALSE, error);

  return file ? g_mapped_file_get_bytes (file) : NULL;
}

const SfFormat *
sf_format_of_file (const char *path)
{
  g_autofree char *claimed = sf_type_by_name (path);
  g_autofree char *found = sf_type_by_content (path);
  const SfFormat *format = find (has_type, found);

  /* A camera's raw file starts like a TIFF. TGA has no signature, so much else looks like it. */
  const gboolean is_mistaken =
    (g_str_equal (found, "image/tiff") && g_content_type_is_a (claimed, "image/x-dcraw"))
    || (g_str_equal (found, "image/x-tga") && g_str_has_prefix (claimed, "image/")
        && !sf_format_by_name (path)->read);

  if (!format->name || is_mistaken)
    format = sf_format_by_name (path);

  g_autoptr (GBytes) tiff = format->read == sf_tiff_read ? map_file (path, NULL) : NULL;

  return tiff && sf_tiff_has_layers (tiff) ? &layered_tiff : format;
}

char *
sf_format_extension (const SfFormat *format)
{
  return g_strndup (format->extensions, strcspn (format->extensions, " "));
}

SfDocument *
sf_document_open (const char *path, GError **error)
{
  GBytes *file = map_file (path, error);
  SfDocument *document = file ? sf_document_new () : NULL;

  if (document)
    {
      document->path = path;
      document->file = file;
      document->format = sf_format_of_file (path);
    }

  return document;
}
