/* The colours of CSS Color Module Level 3. Pango knows the names and the hexadecimal forms. */
#include <math.h>
#include <pango/pango-color.h>

#include "filters/common/colors.h"

#define NUMBER "\\s*([-+]?\\d*\\.?\\d+)(%?)\\s*"
#define FUNCTION "^(rgb|hsl)a?\\(" NUMBER "," NUMBER "," NUMBER "(?:," NUMBER ")?\\)$"

/* An argument of the function, as a share of `whole` or of 100%. One that is left out is 1. */
static double
share_at (const GMatchInfo *match, int index, double whole)
{
  g_autofree char *number = g_match_info_fetch (match, 2 + 2 * index);
  g_autofree char *unit = g_match_info_fetch (match, 3 + 2 * index);

  return number && *number ? g_ascii_strtod (number, NULL) / (*unit ? 100 : whole) : 1;
}

static double
clamp_share (double share)
{
  return CLAMP (share, 0, 1);
}

static void
convert_hsl (const GMatchInfo *match, double rgb[3])
{
  const double turns = share_at (match, 0, 360);
  const double lightness = clamp_share (share_at (match, 2, 100));
  const double swing = clamp_share (share_at (match, 1, 100)) * fmin (lightness, 1 - lightness);

  for (int channel = 0; channel < 3; channel++)
    {
      const double hour = fmod (12 * (turns - floor (turns)) + 12 - 4 * channel, 12);

      rgb[channel] = lightness - swing * fmax (-1, fmin (fmin (hour - 3, 9 - hour), 1));
    }
}

static bool
parse_function (const char *text, double rgba[4])
{
  g_autoptr (GRegex) function = g_regex_new (FUNCTION, 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  if (!g_regex_match (function, text, 0, &match))
    return false;

  for (int channel = 0; channel < 4; channel++)
    rgba[channel] = clamp_share (share_at (match, channel, channel < 3 ? 255 : 1));
  if (g_str_has_prefix (text, "hsl"))
    convert_hsl (match, rgba);

  return true;
}

bool
sf_swatch_parse (SfSwatch *swatch, const char *text)
{
  g_autofree char *lower = g_strstrip (g_ascii_strdown (text, -1));
  double rgba[4] = { 0 };
  PangoColor color;
  guint16 alpha;

  if (pango_color_parse_with_alpha (&color, &alpha, lower))
    for (int channel = 0; channel < 4; channel++)
      rgba[channel] = (guint16[]) { color.red, color.green, color.blue, alpha }[channel] / 65535.0;
  else if (!g_str_equal (lower, "transparent") && !parse_function (lower, rgba))
    return false;

  *swatch = (SfSwatch) { .format = babl_format ("R'G'B'A double") };
  memcpy (swatch->pixel, rgba, sizeof rgba);

  return true;
}
