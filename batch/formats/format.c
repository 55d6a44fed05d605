#include "batch/formats/format.h"

#include "batch/paths.h"

#define OPAQUE (SF_HOLDS_EXACT | SF_HOLDS_MANY_COLORS)
#define TRANSLUCENT (OPAQUE | SF_HOLDS_ALPHA | SF_HOLDS_SOFT_ALPHA)
#define RGBA (TRANSLUCENT | SF_HOLDS_HIDDEN_COLORS)
#define MANAGED (SF_HOLDS_GRAY | SF_HOLDS_PROFILE)

/* clang-format off */
const SfFormat sf_formats[] = {
  { "PNG", "png apng ", "image/png image/apng ", 16, 0, RGBA | MANAGED,
    SF_FORMAT_EXIV2, "file-png-load", .codec = &sf_png_codec },
  { "TIFF", "tif tiff ", "image/tiff ", 64, 0, RGBA | MANAGED | SF_HOLDS_RANGE | SF_HOLDS_PAGES,
    SF_FORMAT_EXIV2, "file-tiff-load", .codec = &sf_tiff_codec },
  { "WebP", "webp ", "image/webp ", 8, 16383, RGBA | SF_HOLDS_PROFILE | SF_HOLDS_FRAMES,
    SF_FORMAT_LOSSY, "file-webp-load", .codec = &sf_webp_codec },
  { "AVIF", "avif ", "image/avif ", 12, 0, RGBA | SF_HOLDS_PROFILE | SF_HOLDS_HDR,
    SF_FORMAT_LOSSY, "file-heif-av1-load", .codec = &sf_avif_codec },
  { "XCF", "xcf xcf.gz xcf.bz2 xcf.xz xcfgz xcfbz2 xcfxz ", "image/x-xcf ", 64, 0,
    RGBA | MANAGED | SF_HOLDS_RANGE | SF_HOLDS_FRAMES | SF_HOLDS_PAGES | SF_HOLDS_LAYERS,
    .check_header = sf_check_xcf_header },
  { "JPEG", "jpg jpeg jpe jfif ", "image/jpeg ", 8, 65500, SF_HOLDS_MANY_COLORS | MANAGED,
    SF_FORMAT_LOSSY | SF_FORMAT_EXIV2, "file-jpeg-load", .codec = &sf_jpeg_codec },
  { "JPEG XL", "jxl ", "image/jxl ", 32, 0, RGBA | MANAGED | SF_HOLDS_RANGE,
    SF_FORMAT_LOSSY, "file-jpegxl-load", .codec = &sf_jxl_codec },
  { "HEIC", "heic heif hif ", "image/heif ", 12, 0, RGBA | SF_HOLDS_PROFILE | SF_HOLDS_HDR,
    SF_FORMAT_LOSSY, "file-heif-load", .codec = &sf_heic_codec },
  { "GIF", "gif ", "image/gif ", 8, 65535, SF_HOLDS_EXACT | SF_HOLDS_ALPHA | SF_HOLDS_FRAMES,
    .codec = &sf_gif_codec },
  { "BMP", "bmp ", "image/bmp ", 8, 0, RGBA | SF_HOLDS_GRAY,
    SF_FORMAT_LENIENT, "file-bmp-load", .exporter = "file-bmp-export" },
  { "TGA", "tga ", "image/x-tga ", 8, 65535, RGBA | SF_HOLDS_GRAY,
    SF_FORMAT_LENIENT, .loader = "file-tga-load" },
  { "QOI", "qoi ", "image/qoi ", 8, 0, RGBA,
    SF_FORMAT_LENIENT, .loader = "file-qoi-load" },
  { "ICO", "ico ", "image/vnd.microsoft.icon ", 8, 256, TRANSLUCENT | SF_HOLDS_PAGES,
    SF_FORMAT_LENIENT, "file-ico-load", .check_header = sf_check_ico_header },
  { "PNM", "pnm ppm pgm ", "image/x-portable-pixmap image/x-portable-graymap ", 16, 0,
    OPAQUE | SF_HOLDS_GRAY, SF_FORMAT_LENIENT, .loader = "file-pnm-load" },
  { "PBM", "pbm ", "image/x-portable-bitmap ", 8, 0, SF_HOLDS_EXACT | SF_HOLDS_GRAY,
    SF_FORMAT_LENIENT | SF_FORMAT_BILEVEL, .loader = "file-pnm-load" },
  { "PAM", "pam ", "", 16, 0, RGBA | SF_HOLDS_GRAY, .traits = SF_FORMAT_LENIENT },
  { "PFM", "pfm ", "", 32, 0, OPAQUE | SF_HOLDS_GRAY | SF_HOLDS_RANGE,
    .traits = SF_FORMAT_LINEAR | SF_FORMAT_LENIENT },
  { "OpenEXR", "exr ", "image/x-exr ", 32, 0, TRANSLUCENT | SF_HOLDS_GRAY | SF_HOLDS_RANGE,
    SF_FORMAT_LINEAR, .loader = "file-exr-load" },
  { "PSD", "psd ", "image/vnd.adobe.photoshop ", 32, 30000,
    RGBA | MANAGED | SF_HOLDS_RANGE | SF_HOLDS_LAYERS, SF_FORMAT_EXIV2 | SF_FORMAT_LENIENT,
    "file-psd-load", "file-psd-export", .check_header = sf_check_psd_header },
  { "OpenRaster", "ora ", "image/openraster ", 8, 0, TRANSLUCENT | SF_HOLDS_LAYERS, .traits = 0 },
  { "SVG", "svg svgz ", "image/svg+xml ", 8, 0, TRANSLUCENT,
    SF_FORMAT_DOCUMENT, .loader = "file-svg-load" },
  { "PDF", "pdf ", "application/pdf ", 8, 0, TRANSLUCENT,
    SF_FORMAT_DOCUMENT, .loader = "file-pdf-load" },
  { "PostScript", "ps eps ", "", 8, 0, OPAQUE | SF_HOLDS_GRAY,
    SF_FORMAT_DOCUMENT, .loader = "file-ps-load" },
  { "C/HTML", "h c html htm xhtml ", "", 8, 0, TRANSLUCENT, .traits = SF_FORMAT_DOCUMENT },

  /* What these hold shows when the result is read back. */
  { NULL, "", "", 64, 0, RGBA | SF_HOLDS_GRAY | SF_HOLDS_RANGE, .traits = SF_FORMAT_LENIENT },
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
        && !sf_format_by_name (path)->codec);

  return format->name && !is_mistaken ? format : sf_format_by_name (path);
}

char *
sf_format_extension (const SfFormat *format)
{
  return g_strndup (format->extensions, strcspn (format->extensions, " "));
}
