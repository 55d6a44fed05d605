#include "batch/formats/page.h"

#include <glib/gi18n.h>
#include <lcms2.h>
#include <math.h>

#include "filters/common/colors.h"
#include "filters/common/fail.h"

static const char *const types[] = {
  [SF_SAMPLE_U8] = "u8",     [SF_SAMPLE_U16] = "u16",     [SF_SAMPLE_U32] = "u32",
  [SF_SAMPLE_HALF] = "half", [SF_SAMPLE_FLOAT] = "float", [SF_SAMPLE_DOUBLE] = "double",
};

void
sf_page_free (SfPage *page)
{
  sf_plane_clear (&page->pixels);
  sf_colors_clear (&page->colors);
  g_clear_pointer (&page->tiff_texts, g_variant_unref);
  g_free (page);
}

GPtrArray *
sf_page_array_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) sf_page_free);
}

SfPage *
sf_page_new_like (const SfPage *model)
{
  SfPage *page = g_memdup2 (model, sizeof *model);

  page->pixels = (SfPlane) { 0 };
  page->colors = sf_colors_copy (&model->colors);
  if (page->tiff_texts)
    g_variant_ref (page->tiff_texts);

  return page;
}

SfPage *
sf_page_new_from (const SfPage *model, SfPlane *pixels, const Babl *format)
{
  SfPage *page = sf_page_new_like (model);

  SF_SWAP (page->pixels, *pixels);
  page->sample = sf_encoding_of (format, false).sample;
  page->channels = babl_format_get_n_components (format);
  if (sf_page_is_gray (page) != sf_page_is_gray (model)
      || (page->sample != SF_SAMPLE_INDEX
          && babl_format_get_space (format) != sf_colors_space (&model->colors)))
    sf_colors_clear (&page->colors);

  return page;
}

void
sf_palettes_prepare (void)
{
  babl_new_palette ("Seamfield's first", NULL, NULL);
}

/* A palette is named after its colours, since babl never frees one. */
static const Babl *
palette_format (const SfPage *page, const Babl *space, gboolean has_alpha)
{
  static GMutex mutex;
  g_autoptr (GMutexLocker) lock = g_mutex_locker_new (&mutex);
  g_autofree char *digest =
    g_compute_checksum_for_data (G_CHECKSUM_SHA1, page->palette[0],
                                 page->palette_size * sizeof page->palette[0]);
  g_autofree char *name = g_strdup_printf ("%s-%p", digest, (const void *) space);
  const gboolean is_known = babl_format_exists (name);
  const Babl *formats[2];

  babl_new_palette_with_space (name, space, &formats[0], &formats[1]);
  if (!is_known)
    babl_palette_set_palette (formats[0], babl_format_with_space ("R'G'B' u8", space),
                              (void *) page->palette, page->palette_size);

  return formats[has_alpha];
}

static const Babl *
format_of (SfSample sample, int channels, const Babl *space)
{
  static const char *const models[] = { "Y'", "Y'A", "R'G'B'", "R'G'B'A" };
  g_autofree char *encoding = g_strdup_printf ("%s %s", models[channels - 1], types[sample]);

  return babl_format_with_space (encoding, space);
}

const Babl *
sf_page_format (const SfPage *page)
{
  const Babl *space = sf_colors_space (&page->colors);

  return page->sample == SF_SAMPLE_INDEX ? palette_format (page, space, sf_page_has_alpha (page))
                                         : format_of (page->sample, page->channels, space);
}

SfPixmap
sf_page_pixmap (const SfPage *page)
{
  return (SfPixmap) { page->pixels, sf_page_format (page),
                      .palette_with_alpha =
                        page->sample == SF_SAMPLE_INDEX
                          ? palette_format (page, sf_colors_space (&page->colors), TRUE)
                          : NULL };
}

int
sf_page_bits (const SfPage *page)
{
  static const int bits[] = {
    [SF_SAMPLE_INDEX] = 8, [SF_SAMPLE_U8] = 8,     [SF_SAMPLE_U16] = 16,   [SF_SAMPLE_U32] = 64,
    [SF_SAMPLE_HALF] = 32, [SF_SAMPLE_FLOAT] = 32, [SF_SAMPLE_DOUBLE] = 64
  };

  return bits[page->sample];
}

/* Makes `converted`. The numbers stay in the page's encoding, so sRGB stands in for its space. */
static gboolean
convert (const SfPage *page, SfSample sample, int channels, SfPlane *converted, GError **error)
{
  const Babl *srgb = babl_space ("sRGB");
  const Babl *from = page->sample == SF_SAMPLE_INDEX
                       ? palette_format (page, srgb, sf_page_has_alpha (page))
                       : format_of (page->sample, page->channels, srgb);

  return sf_succeeded (sf_convert_pixels (&page->pixels, from, format_of (sample, channels, srgb),
                                          converted, &(SfJob) { .threads = 1 }),
                       NULL, error);
}

gboolean
sf_page_convert (SfPage *page, SfSample sample, int channels, GError **error)
{
  SF_AUTO_PLANE converted = { 0 };

  if (page->sample == sample && page->channels == channels)
    return TRUE;
  if (!convert (page, sample, channels, &converted, error))
    return FALSE;

  SF_SWAP (page->pixels, converted);
  page->sample = sample;
  page->channels = channels;

  return TRUE;
}

static gboolean
apply_profile (SfPage *page)
{
  const gboolean is_gray = sf_page_is_gray (page);
  const guint32 format = FLOAT_SH (page->sample == SF_SAMPLE_FLOAT)
                         | COLORSPACE_SH (is_gray ? PT_GRAY : PT_RGB)
                         | CHANNELS_SH (is_gray ? 1 : 3) | EXTRA_SH (sf_page_has_alpha (page))
                         | BYTES_SH (sf_sample_size (page->sample));
  SfPlane *pixels = &page->pixels;

  if (page->sample == SF_SAMPLE_INDEX)
    return sf_colors_to_srgb (page->colors.profile, TYPE_RGB_8, page->palette, TYPE_RGB_8,
                              page->palette, page->palette_size, 1);

  return sf_colors_to_srgb (page->colors.profile, format, pixels->pixels, format, pixels->pixels,
                            pixels->width, pixels->height);
}

gboolean
sf_page_make_srgb (SfPage *page, GError **error)
{
  if (page->colors.profile && page->sample > SF_SAMPLE_U16
      && !sf_page_convert (page, SF_SAMPLE_FLOAT, page->channels, error))
    return FALSE;
  if (page->colors.profile && !apply_profile (page))
    return sf_fail (error, _ ("Its colour profile is damaged."));

  sf_colors_clear (&page->colors);

  return TRUE;
}

gboolean
sf_page_turn (SfPage *page, int orientation, GError **error)
{
  enum
  {
    BAND = 32 /* rows of the result at a time, so that a column of the source stays in the cache */
  };
  const SfPlane *stored = &page->pixels;
  const gboolean swaps = orientation >= 5;
  const gboolean flips_x = orientation == 2 || orientation == 3 || orientation >= 7;
  const gboolean flips_y = orientation == 3 || orientation == 4 || orientation == 6
                           || orientation == 7;
  SF_AUTO_PLANE upright = { 0 };

  if (orientation < 2 || orientation > 8)
    return TRUE;
  if (!sf_allocate_plane (&upright, sf_plane_side (stored, swaps), sf_plane_side (stored, !swaps),
                          stored->pixel_size, error))
    return FALSE;

  for (int top = 0; top < upright.height; top += BAND)
    for (int x = 0; x < upright.width; x++)
      for (int y = top; y < MIN (top + BAND, upright.height); y++)
        {
          const int column = swaps ? y : x;
          const int row = swaps ? x : y;

          memcpy (sf_plane_pixel (&upright, x, y),
                  sf_plane_pixel (stored, flips_x ? stored->width - 1 - column : column,
                                  flips_y ? stored->height - 1 - row : row),
                  stored->pixel_size);
        }

  SF_SWAP (page->pixels, upright);
  if (swaps)
    SF_SWAP (page->resolution[0], page->resolution[1]);

  return TRUE;
}

gboolean
sf_page_unpremultiply (SfPage *page, GError **error)
{
  const SfSample sample = page->sample;

  if (!sf_page_convert (page, SF_SAMPLE_FLOAT, page->channels, error))
    return FALSE;

  for (size_t i = 0; i < sf_plane_area (&page->pixels); i++)
    {
      float *pixel = (float *) page->pixels.pixels + i * page->channels;
      const float alpha = pixel[page->channels - 1];

      for (int channel = 0; alpha > 0 && channel < page->channels - 1; channel++)
        pixel[channel] /= alpha;
    }

  return sf_page_convert (page, sample, page->channels, error);
}

SfSurvey
sf_page_survey (const SfPage *page)
{
  const float rounding = 1e-6F;
  SfSurvey survey = { 0 };

  if (!sf_page_has_alpha (page) && page->sample < SF_SAMPLE_HALF)
    return survey;

  const Babl *format = sf_page_format (page);
  const Babl *fish = babl_fish (format, sf_format_in_space_of (format, "R'G'B'A float"));
  g_autofree float *row = g_new (float, 4 * (gsize) page->pixels.width);

  for (int y = 0; y < page->pixels.height; y++)
    {
      babl_process (fish, sf_plane_row (&page->pixels, y), row, page->pixels.width);
      for (const float *pixel = row; pixel < row + 4 * (gsize) page->pixels.width; pixel += 4)
        {
          survey.is_transparent |= pixel[3] < 1 - rounding;
          survey.is_translucent |= pixel[3] < 1 - rounding && pixel[3] > rounding;
          for (int channel = 0; channel < 3; channel++)
            survey.is_out_of_range |= fabsf (pixel[channel] - 0.5F) > 0.5001F;
        }
    }

  return survey;
}

int
sf_page_fold_alpha (SfPage *page)
{
  guint8 *bytes = page->pixels.pixels;
  gboolean is_used[257] = { FALSE };
  int clear = -1;

  if (page->sample != SF_SAMPLE_INDEX || !sf_page_has_alpha (page))
    return -1;

  for (size_t i = 0; i < sf_plane_area (&page->pixels); i++)
    if (bytes[2 * i + 1] >= 128)
      is_used[bytes[2 * i]] = TRUE;
    else
      clear = bytes[2 * i];

  /* If it can, the entry that the transparent pixels have stays theirs. */
  if (clear >= 0 && is_used[clear])
    for (clear = 0; is_used[clear];)
      clear++;
  if (clear == 256)
    return -1;

  for (size_t i = 0; i < sf_plane_area (&page->pixels); i++)
    bytes[i] = bytes[2 * i + 1] >= 128 ? bytes[2 * i] : clear;

  page->pixels.pixel_size = page->channels = 1;
  page->palette_size = MAX (page->palette_size, clear + 1);

  return clear;
}
