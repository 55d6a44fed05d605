/* The tone curves of a colour space, read from its ICC profile with Little CMS. babl would only
 * tell them through a conversion, which it picks by timing, so two runs might not agree. */
#include <glib.h>
#include <lcms2.h>

#include "filters/common/colors.h"

/* In linear RGB. The small tables of compact sRGB profiles stay within the first, and a power of
 * 2.2 is four times as far off. The second allows for a table's 16 bits. */
static const double NEARLY_SRGB = 2e-3;
static const double NEARLY_LINEAR = 4e-5;

typedef struct
{
  double gamma;
  bool needs_curves;
  SfCurve curves[3];
} ToneCurves;

static bool
follow_gamma (const SfCurve curves[3], double gamma, double tolerance)
{
  for (int channel = 0; channel < 3; channel++)
    for (int i = 0; i <= SF_CURVE_STEPS; i++)
      if (fabs (curves[channel].to_linear[i]
                - sf_gamma_to_linear (gamma, (double) i / SF_CURVE_STEPS))
          > tolerance)
        return false;

  return true;
}

static bool
sample_curves (cmsHPROFILE profile, SfCurve curves[3])
{
  static const cmsTagSignature tags[] = { cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag };
  const bool is_gray = cmsGetColorSpace (profile) == cmsSigGrayData;

  for (int channel = 0; channel < 3; channel++)
    {
      const cmsToneCurve *curve = cmsReadTag (profile, is_gray ? cmsSigGrayTRCTag : tags[channel]);

      if (!curve)
        return false;

      for (int i = 0; i <= SF_CURVE_STEPS; i++)
        curves[channel].to_linear[i] = cmsEvalToneCurveFloat (curve, (float) i / SF_CURVE_STEPS);
      sf_curve_finish (&curves[channel]);
    }

  return true;
}

/* GIMP itself takes a profile without curves for sRGB. */
static ToneCurves *
read_tone_curves (const Babl *space)
{
  ToneCurves *tones = g_new (ToneCurves, 1);
  int length = 0;
  const char *icc = babl_space_get_icc (space, &length);
  cmsHPROFILE profile = cmsOpenProfileFromMem (icc, length);

  tones->gamma = SF_GAMMA_SRGB;
  tones->needs_curves = false;

  if (profile && sample_curves (profile, tones->curves)
      && !follow_gamma (tones->curves, SF_GAMMA_SRGB, NEARLY_SRGB))
    {
      const double middle = tones->curves[1].to_linear[SF_CURVE_STEPS / 2];

      /* Beyond 0 and 1, the curves go on as the power that meets green's in the middle. */
      tones->needs_curves = !follow_gamma (tones->curves, 1, NEARLY_LINEAR);
      tones->gamma = tones->needs_curves ? -log2 (middle) : 1;
    }

  if (profile)
    cmsCloseProfile (profile);

  return tones;
}

void
sf_tone_curves_of (const Babl *space, SfEncoding *encoding)
{
  static GMutex mutex;
  static GHashTable *known;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  if (!known)
    known = g_hash_table_new (NULL, NULL);
  if (!g_hash_table_contains (known, space))
    g_hash_table_insert (known, (gpointer) space, read_tone_curves (space));

  const ToneCurves *tones = g_hash_table_lookup (known, space);

  encoding->gamma = tones->gamma;
  encoding->curves = tones->needs_curves ? tones->curves : NULL;
}
