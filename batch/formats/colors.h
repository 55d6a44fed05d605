/* What the numbers in a file mean. A file may say so in several ways, and each becomes a profile.
 */
#pragma once

#include <babl/babl.h>
#include <glib.h>

/* Code points of ITU-T H.273. */
enum
{
  SF_PRIMARIES_SRGB = 1,
  SF_CODE_UNSPECIFIED = 2,
  SF_TRANSFER_LINEAR = 8,
  SF_PRIMARIES_BT2020 = 9,
  SF_PRIMARIES_P3 = 12,
  SF_TRANSFER_SRGB = 13,
  SF_TRANSFER_PQ = 16,
  SF_TRANSFER_HLG = 18,
};

/* All zeros is sRGB, about which the file has said nothing. */
typedef struct
{
  GBytes *profile; /* ICC, stated or made up; NULL for sRGB, and if it `needs_codes` */
  GBytes *stated;  /* the file's own profile, or NULL */

  int primaries; /* code points, or 0 if the file has none */
  int transfer;
  gboolean needs_codes; /* no profile can say what they do, as with PQ and HLG */

  /* Each of these may be missing. The first two are laid out as PNG's cLLI and mDCV. */
  GBytes *light_level;
  GBytes *mastering_display;
  GBytes *png_chunks;     /* gAMA, cHRM and sRGB, each with its length and name */
  float intensity_target; /* of JPEG XL */
} SfColors;

SfColors sf_colors_copy (const SfColors *colors);
void sf_colors_clear (SfColors *colors);

/* As in browsers, a profile is passed over if it is damaged, or is not for pixels of so many
 * `colorants`. Returns whether it was taken. */
gboolean sf_colors_take_profile (SfColors *colors, const void *bytes, gsize size, int colorants);

/* These two make up a profile. The `chromaticities` are x and y of white, red, green and blue, or
 * NULL for those of sRGB. A stored value to the power of `gamma` is linear; 0 is sRGB's curve. */
void sf_colors_take_codes (SfColors *colors, int primaries, int transfer, int colorants);
void sf_colors_take_gamma (SfColors *colors, const double *chromaticities, double gamma,
                           int colorants);

/* For a profile that GIMP has made up, and the file has not stated. */
void sf_colors_make_undated (SfColors *colors);

/* The space in which a filter mixes the pixels: sRGB, unless babl understands the profile. */
const Babl *sf_colors_space (const SfColors *colors);

/* Converts pixels to sRGB of the same depth, or to its grey. The two formats are those of Little
 * CMS, and `from` may be `to` if they are the same. */
gboolean sf_colors_to_srgb (GBytes *profile, guint32 from_format, const void *from,
                            guint32 to_format, void *to, int width, int height);
