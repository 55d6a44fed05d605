#include "batch/formats/colors.h"

#include <lcms2.h>

#include "batch/formats/cursor.h"

#define D65 0.3127, 0.3290
#define ILLUMINANT_C 0.310, 0.316

/* Table 2 of ITU-T H.273: white, red, green and blue. */
static const double primaries_by_code[][8] = {
  [SF_PRIMARIES_SRGB] = { D65, 0.640, 0.330, 0.300, 0.600, 0.150, 0.060 },
  [4] = { ILLUMINANT_C, 0.670, 0.330, 0.210, 0.710, 0.140, 0.080 },
  [5] = { D65, 0.640, 0.330, 0.290, 0.600, 0.150, 0.060 },
  [6] = { D65, 0.630, 0.340, 0.310, 0.595, 0.155, 0.070 },
  [7] = { D65, 0.630, 0.340, 0.310, 0.595, 0.155, 0.070 },
  [8] = { ILLUMINANT_C, 0.681, 0.319, 0.243, 0.692, 0.145, 0.049 },
  [SF_PRIMARIES_BT2020] = { D65, 0.708, 0.292, 0.170, 0.797, 0.131, 0.046 },
  [11] = { 0.314, 0.351, 0.680, 0.320, 0.265, 0.690, 0.150, 0.060 },
  [SF_PRIMARIES_P3] = { D65, 0.680, 0.320, 0.265, 0.690, 0.150, 0.060 },
  [22] = { D65, 0.630, 0.340, 0.295, 0.605, 0.155, 0.077 },
};

#define BT709_CURVE 1 / 0.45, 1 / 1.099, 0.099 / 1.099, 1 / 4.5, 0.081

/* Its table 3, as the parameters of ICC's curve (aX + b)^g, which is cX below d. */
static const double curves_by_code[][5] = {
  [1] = { BT709_CURVE },
  [4] = { 2.2, 1 },
  [5] = { 2.8, 1 },
  [6] = { BT709_CURVE },
  [7] = { 1 / 0.45, 1 / 1.1115, 0.1115 / 1.1115, 1 / 4.0, 0.0912 },
  [SF_TRANSFER_LINEAR] = { 1, 1 },
  [SF_TRANSFER_SRGB] = { 2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045 },
  [14] = { BT709_CURVE },
  [15] = { BT709_CURVE },
};

static GBytes *
share (GBytes *bytes)
{
  return bytes ? g_bytes_ref (bytes) : NULL;
}

SfColors
sf_colors_copy (const SfColors *colors)
{
  SfColors copy = *colors;

  copy.profile = share (colors->profile);
  copy.stated = share (colors->stated);
  copy.light_level = share (colors->light_level);
  copy.mastering_display = share (colors->mastering_display);
  copy.png_chunks = share (colors->png_chunks);

  return copy;
}

void
sf_colors_clear (SfColors *colors)
{
  g_bytes_unref (colors->profile);
  g_bytes_unref (colors->stated);
  g_bytes_unref (colors->light_level);
  g_bytes_unref (colors->mastering_display);
  g_bytes_unref (colors->png_chunks);
  *colors = (SfColors) { 0 };
}

gboolean
sf_colors_take_profile (SfColors *colors, const void *bytes, gsize size, int colorants)
{
  static const cmsColorSpaceSignature spaces[] = {
    [1] = cmsSigGrayData, [3] = cmsSigRgbData, [4] = cmsSigCmykData
  };
  cmsHPROFILE profile = size ? cmsOpenProfileFromMem (bytes, (cmsUInt32Number) size) : NULL;
  const gboolean fits = profile && cmsGetColorSpace (profile) == spaces[colorants];

  g_clear_pointer (&profile, cmsCloseProfile);
  if (fits && !colors->stated)
    {
      g_bytes_unref (colors->profile);
      colors->stated = g_bytes_new (bytes, size);
      colors->profile = g_bytes_ref (colors->stated);
    }

  return fits;
}

/* NULL if no colours have those chromaticities. */
static cmsHPROFILE
make_profile (const double *xy, const double parameters[5], int colorants)
{
  const cmsCIExyY white = { xy[0], xy[1], 1 };
  const cmsCIExyYTRIPLE corners = { { xy[2], xy[3], 1 }, { xy[4], xy[5], 1 }, { xy[6], xy[7], 1 } };
  cmsToneCurve *curve = cmsBuildParametricToneCurve (NULL, parameters[3] ? 4 : 1, parameters);
  cmsHPROFILE profile =
    colorants == 1
      ? cmsCreateGrayProfile (cmsD50_xyY (), curve)
      : cmsCreateRGBProfile (&white, &corners, (cmsToneCurve *[]) { curve, curve, curve });

  cmsFreeToneCurve (curve);

  return profile;
}

/* Takes the profile. A new one bears the time of day, which would change with every run. */
static GBytes *
undate (GBytes *profile)
{
  enum
  {
    DATE_OFFSET = 24 /* in the header of ICC.1: six numbers of 16 bits, from year to second */
  };
  static const guint8 date[12] = { 2000 >> 8, 2000 & 0xff, 0, 1, 0, 1 };
  gsize size;
  guint8 *bytes = g_bytes_unref_to_data (profile, &size);

  memcpy (bytes + DATE_OFFSET, date, sizeof date);

  return g_bytes_new_take (bytes, size);
}

void
sf_colors_make_undated (SfColors *colors)
{
  g_clear_pointer (&colors->stated, g_bytes_unref);
  colors->profile = colors->profile ? undate (colors->profile) : NULL;
}

static void
make_up_profile (SfColors *colors, const double *xy, const double parameters[5], int colorants)
{
  cmsHPROFILE profile = make_profile (xy, parameters, colorants);
  cmsUInt32Number size = 0;

  if (profile && cmsSaveProfileToMem (profile, NULL, &size))
    {
      guint8 *bytes = g_malloc (size);

      cmsSaveProfileToMem (profile, bytes, &size);
      g_bytes_unref (colors->profile);
      colors->profile = undate (g_bytes_new_take (bytes, size));
    }

  g_clear_pointer (&profile, cmsCloseProfile);
}

void
sf_colors_take_codes (SfColors *colors, int primaries, int transfer, int colorants)
{
  const guint gamut = primaries == SF_CODE_UNSPECIFIED ? SF_PRIMARIES_SRGB : primaries;
  const guint curve = transfer == SF_CODE_UNSPECIFIED ? SF_TRANSFER_SRGB : transfer;

  g_clear_pointer (&colors->profile, g_bytes_unref);
  colors->primaries = (int) gamut;
  colors->transfer = (int) curve;
  colors->needs_codes = gamut >= G_N_ELEMENTS (primaries_by_code) || !primaries_by_code[gamut][0]
                        || curve >= G_N_ELEMENTS (curves_by_code) || !curves_by_code[curve][0];

  if (!colors->needs_codes && (gamut != SF_PRIMARIES_SRGB || curve != SF_TRANSFER_SRGB))
    make_up_profile (colors, primaries_by_code[gamut], curves_by_code[curve], colorants);
}

void
sf_colors_take_gamma (SfColors *colors, const double *chromaticities, double gamma, int colorants)
{
  make_up_profile (colors, chromaticities ? chromaticities : primaries_by_code[SF_PRIMARIES_SRGB],
                   gamma ? (double[5]) { gamma, 1 } : curves_by_code[SF_TRANSFER_SRGB], colorants);
}

/* babl aborts on a curve whose exponent is not positive, or whose straight part does not end
 * between black and white. The numbers of ICC.1's "para" have 16 bits after the point. */
static gboolean
is_sound_curve (SfCursor curve)
{
  if (SF_CURSOR_SKIP (&curve, "curv"))
    return sf_cursor_number_at (curve, 4, 4) != 1 || sf_cursor_number_at (curve, 8, 2) > 0;
  if (!SF_CURSOR_SKIP (&curve, "para"))
    return TRUE;

  const double gamma = (gint32) sf_cursor_number_at (curve, 8, 4) / 65536.0;
  const double slope = (gint32) sf_cursor_number_at (curve, 20, 4) / 65536.0;
  const double knee = (gint32) sf_cursor_number_at (curve, 24, 4) / 65536.0;

  return gamma > 0 && MIN (knee, slope * knee) >= 0 && MAX (knee, slope * knee) < 0.99;
}

static gboolean
has_sound_curves (GBytes *profile)
{
  enum
  {
    HEADER_SIZE = 128
  };
  const SfCursor whole = sf_cursor_of (profile);
  SfCursor tags = sf_cursor_at (whole, HEADER_SIZE);

  for (guint64 count = sf_cursor_number (&tags, 4); count > 0 && tags.left > 0; count--)
    {
      SfCursor name = sf_cursor_at (sf_cursor_take (&tags, 4), 1);
      SfCursor data = sf_cursor_at (whole, sf_cursor_number (&tags, 4));

      data = sf_cursor_take (&data, sf_cursor_number (&tags, 4));
      if (SF_CURSOR_SKIP (&name, "TRC") && !is_sound_curve (data))
        return FALSE;
    }

  return TRUE;
}

const Babl *
sf_colors_space (const SfColors *colors)
{
  static GMutex mutex;
  g_autoptr (GMutexLocker) lock = g_mutex_locker_new (&mutex);
  const char *complaint = NULL;
  const Babl *space = colors->profile && has_sound_curves (colors->profile)
                        ? babl_space_from_icc (g_bytes_get_data (colors->profile, NULL),
                                               (int) g_bytes_get_size (colors->profile),
                                               BABL_ICC_INTENT_RELATIVE_COLORIMETRIC, &complaint)
                        : NULL;

  return space ? space : babl_space ("sRGB");
}

gboolean
sf_colors_to_srgb (GBytes *profile, guint32 from_format, const void *from, guint32 to_format,
                   void *to, int width, int height)
{
  cmsHPROFILE source = cmsOpenProfileFromMem (g_bytes_get_data (profile, NULL),
                                              (cmsUInt32Number) g_bytes_get_size (profile));
  cmsHPROFILE srgb = make_profile (primaries_by_code[SF_PRIMARIES_SRGB],
                                   curves_by_code[SF_TRANSFER_SRGB], T_CHANNELS (to_format));
  cmsHTRANSFORM transform =
    cmsCreateTransform (source, from_format, srgb, to_format, INTENT_RELATIVE_COLORIMETRIC,
                        cmsFLAGS_BLACKPOINTCOMPENSATION | cmsFLAGS_COPY_ALPHA);
  const guint32 from_row = width * T_BYTES (from_format)
                           * (T_CHANNELS (from_format) + T_EXTRA (from_format));
  const guint32 to_row = width * T_BYTES (to_format)
                         * (T_CHANNELS (to_format) + T_EXTRA (to_format));

  if (transform)
    {
      cmsDoTransformLineStride (transform, from, to, width, height, from_row, to_row, 0, 0);
      cmsDeleteTransform (transform);
    }

  cmsCloseProfile (srgb);
  g_clear_pointer (&source, cmsCloseProfile);

  return transform != NULL;
}
