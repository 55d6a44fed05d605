/* From a font of GIMP's to its file. */
#include <fontconfig/fontconfig.h>

#include "plugin/atlas/request.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FcPattern, FcPatternDestroy)

/* GIMP tells no path. But describing a font loads GIMP's rules into Fontconfig, by which the
 * description's family, such as "gimpfont17", stands for one face of one file. Only the aliases,
 * such as "Serif Bold", have a weight and a slant. */
static FcPattern *
match (GimpFont *font)
{
  g_autoptr (PangoFontDescription) description = gimp_font_get_pango_font_description (font);
  const gboolean is_upright = pango_font_description_get_style (description) == PANGO_STYLE_NORMAL;
  g_autoptr (FcPattern) pattern =
    FcPatternBuild (NULL, FC_FAMILY, FcTypeString, pango_font_description_get_family (description),
                    FC_WEIGHT, FcTypeInteger,
                    FcWeightFromOpenType (pango_font_description_get_weight (description)),
                    FC_SLANT, FcTypeInteger, is_upright ? FC_SLANT_ROMAN : FC_SLANT_ITALIC, NULL);
  FcResult result;

  FcConfigSubstitute (NULL, pattern, FcMatchPattern);
  FcDefaultSubstitute (pattern);

  return FcFontMatch (NULL, pattern, &result);
}

gboolean
sf_atlas_find_font (SfAtlasRequest *request, GError **error)
{
  const char *name = request->font_name;
  GimpFont *font = name ? gimp_font_get_by_name (name) : gimp_context_get_font ();
  g_autoptr (FcPattern) found = font ? match (font) : NULL;
  FcChar8 *path;

  if (!found || FcPatternGetString (found, FC_FILE, 0, &path) != FcResultMatch
      || FcPatternGetInteger (found, FC_INDEX, 0, &request->font_face) != FcResultMatch)
    return sf_fail (error,
                    _ ("There is no font \"%s\". Give a name from GIMP's list of fonts, which is "
                       "empty if GIMP was started with --no-fonts."),
                    name ? name : "");

  request->font_path = g_intern_string ((const char *) path);

  return TRUE;
}
