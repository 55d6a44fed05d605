/* Reads a mask as the user meant it. */
#include "core/mask-noise.h"
#include "core/picture.h"
#include "filters/resize/resize.h"

enum
{
  QUARTER = UINT16_MAX / 4,
  LEAST_CONTRAST = UINT16_MAX / 32,
};

const int sf_resize_marks[SF_MASK_COUNT] = { [SF_MASK_PROTECT] = SF_MARK_PROTECT,
                                             [SF_MASK_REMOVE] = SF_MARK_REMOVE,
                                             [SF_MASK_STRAIGHT] = SF_HINT_STRAIGHT };

static bool
is_nearly_opaque (const SfPlane *alpha)
{
  const uint16_t *alphas = alpha->pixels;
  size_t clear = 0;

  for (size_t i = 0; i < sf_plane_area (alpha); i++)
    clear += alphas[i] < 3 * QUARTER;

  return clear <= sf_plane_area (alpha) / 10;
}

/* Paint of one colour has no contrast, and a photograph is mostly of middle tones. */
static bool
is_drawn_on_black (const SfPlane *brightness, const SfPlane *alpha)
{
  const uint16_t *levels = brightness->pixels;
  const uint16_t *alphas = alpha->pixels;
  size_t middle_tones = 0;
  int darkest = UINT16_MAX;
  int lightest = 0;

  for (size_t i = 0; i < sf_plane_area (alpha); i++)
    if (alphas[i] >= 3 * QUARTER)
      {
        middle_tones += levels[i] > QUARTER && levels[i] < 3 * QUARTER;
        darkest = MIN (darkest, levels[i]);
        lightest = MAX (lightest, levels[i]);
      }

  return darkest <= QUARTER && lightest - darkest >= LEAST_CONTRAST
         && middle_tones <= sf_plane_area (alpha) / 4;
}

/* A mask in white on black may have stray transparent pixels, or a thin transparent margin. Its
 * alpha would then mark everything else. */
static SfStatus
find_coverage (const SfPixmap *mask, SfPlane *coverage, const SfJob *job)
{
  SF_AUTO_PLANE brightness = { 0 };
  bool is_alpha;

  SF_TRY (sf_pixmap_coverage (mask, coverage, &is_alpha, job));
  if (!is_alpha || !is_nearly_opaque (coverage))
    return SF_OK;

  SF_TRY (sf_pixmap_brightness (mask, &brightness, job));
  if (!is_drawn_on_black (&brightness, coverage))
    return SF_OK;

  const uint16_t *levels = brightness.pixels;
  uint16_t *covered = coverage->pixels;

  for (size_t i = 0; i < sf_plane_area (coverage); i++)
    covered[i] = MIN (covered[i], levels[i]);

  return SF_OK;
}

SfStatus
sf_resize_add_mask (SfPlane *marks, const SfPixmap *mask, SfBox picture, int mark, const SfJob *job)
{
  SF_AUTO_PLANE coverage = { 0 };

  SF_TRY (find_coverage (mask, &coverage, job));

  /* This comes before the crop, whose black padding would pass for the mask's ground. */
  SF_TRY (sf_mask_clear_noise (&coverage));
  SF_TRY (
    sf_plane_crop_in_place (&coverage, picture.left, picture.top, picture.width, picture.height));

  return sf_marks_add (marks, &coverage, mark);
}
