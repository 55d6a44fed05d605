/* On Windows GIO looks at no content, and knows only the extensions that some program has put in
 * the registry. The types are named as in freedesktop.org's database. */
#include "filters/common/os.h"

typedef struct
{
  const char *type;
  const char *extensions; /* a regular expression, like the next */
  const char *signature;  /* of the first bytes, or NULL */
} MediaType;

static const MediaType types[] = {
  { "image/png", "a?png", "\\x89PNG" },
  { "image/jpeg", "jpe?g|jpe|jfif", "\\xff\\xd8\\xff" },
  { "image/tiff", "tiff?", "II[*+]\\x00|MM\\x00[*+]" },
  { "image/webp", "webp", "RIFF....WEBP" },
  { "image/avif", "avif", "....ftyp(?:avi[fs]|mif1.{4,24}avif)" },
  { "image/heif", "hei[cf]|hif", "....ftyp(?:he[iv][cx]|m[is]f1)" },
  { "image/jxl", "jxl", "\\xff\\x0a|....JXL " },
  { "image/gif", "gif", "GIF8[79]a" },
  { "image/x-xcf", "xcf", "gimp xcf " },
  { "image/x-compressed-xcf", "xcf\\.?(?:gz|bz2|xz)", NULL },
  { "image/bmp", "bmp|dib", "BM....\\x00{4}" },
  { "image/qoi", "qoi", "qoif" },
  { "image/x-exr", "exr", "v/1\\x01" },
  { "image/vnd.adobe.photoshop", "psd", "8BPS" },
  { "image/x-portable-bitmap", "pbm", "P[14]\\s" },
  { "image/x-portable-graymap", "pgm", "P[25]\\s" },
  { "image/x-portable-pixmap", "p[np]m", "P[36]\\s" },
  { "image/x-portable-arbitrarymap", "pam", NULL },
  { "image/x-pfm", "pfm", NULL },
  { "image/x-tga", "tga", NULL },
  { "image/vnd.microsoft.icon", "ico", NULL },
  { "image/openraster", "ora", NULL },
  { "image/svg+xml", "svgz?", NULL },
  { "image/jp2", "jp2|j2k", NULL },
  { "image/x-dds", "dds", NULL },
  { "image/x-dcraw", "arw|cr[23w]|dng|kdc|mrw|nef|nrw|orf|pef|raf|raw|rw2|sr[2f]|x3f", NULL },
  { "application/pdf", "pdf", "%PDF-" },
};

static const char UNKNOWN[] = "application/octet-stream";

static gboolean
has_extension (const MediaType *type, const char *name)
{
  g_autofree char *pattern = g_strdup_printf ("\\.(?:%s)\\z", type->extensions);

  return g_regex_match_simple (pattern, name, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

static gboolean
has_signature (const MediaType *type, const guchar *head, gsize size)
{
  g_autoptr (GRegex) pattern =
    type->signature ? g_regex_new (type->signature, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL) : NULL;

  return pattern
         && g_regex_match_full (pattern, (const char *) head, (gssize) size, 0,
                                G_REGEX_MATCH_ANCHORED, NULL, NULL);
}

static char *
ask_registry (const char *name)
{
  g_autofree char *extension = g_content_type_guess (name, NULL, 0, NULL);
  g_autofree char *type = g_content_type_get_mime_type (extension);

  /* GIO makes up this type for an extension that is not there. */
  return g_strdup (!type || g_str_has_prefix (type, "application/x-ext-") ? UNKNOWN : type);
}

char *
sf_os_media_type (const char *name, const guchar *head, gsize size)
{
  for (const MediaType *type = types; type < types + G_N_ELEMENTS (types); type++)
    if (name ? has_extension (type, name) : has_signature (type, head, size))
      return g_strdup (type->type);

  return name ? ask_registry (name) : g_strdup (UNKNOWN);
}
