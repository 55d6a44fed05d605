#include "filters/common/colors.h"

enum
{
  RUN = 512 /* pixels */
};

static SfSample
sample_of (const Babl *format)
{
  static const char *const types[] = {
    [SF_SAMPLE_U8] = "u8",     [SF_SAMPLE_U16] = "u16",     [SF_SAMPLE_U32] = "u32",
    [SF_SAMPLE_HALF] = "half", [SF_SAMPLE_FLOAT] = "float", [SF_SAMPLE_DOUBLE] = "double",
  };

  for (SfSample sample = SF_SAMPLE_U8; sample <= SF_SAMPLE_DOUBLE; sample++)
    if (!babl_format_is_palette (format)
        && babl_format_get_type (format, 0) == babl_type (types[sample]))
      return sample;

  return SF_SAMPLE_INDEX;
}

/* What babl makes of NaN, or of a float too large for an integer, depends on the conversion that
 * it happens to pick. So it is never shown one. */
void
sf_convert_rows (const SfPlane *source, const Babl *from, const Babl *to, const SfPlane *target,
                 int top, const SfJob *job)
{
  const Babl *fish = babl_fish (from, to);
  const SfSample sample = sample_of (from);
  const int channels = babl_format_get_n_components (from);
  const float limit = sample_of (to) < SF_SAMPLE_HALF ? 1000 : SF_BRIGHTEST;
  const int run = sample < SF_SAMPLE_HALF ? source->width : RUN;

#pragma omp parallel for num_threads(sf_job_threads(job))
  for (int y = 0; y < source->height; y++)
    for (int x = 0; x < source->width; x += run)
      {
        const int count = sf_min (run, source->width - x);
        const void *pixels = sf_plane_pixel (source, x, y);
        _Alignas (32) double sanitized[RUN * 4];

        if (sample >= SF_SAMPLE_HALF)
          sf_sanitize_samples (pixels, sanitized, count * channels, sample, limit);

        babl_process (fish, sample >= SF_SAMPLE_HALF ? sanitized : pixels,
                      sf_plane_pixel (target, x, top + y), count);
      }
}

SfStatus
sf_convert_pixels (const SfPlane *source, const Babl *from, const Babl *to, SfPlane *target,
                   const SfJob *job)
{
  SF_TRY (
    sf_plane_init (target, source->width, source->height, babl_format_get_bytes_per_pixel (to)));
  sf_convert_rows (source, from, to, target, 0, job);

  return SF_OK;
}

SfEncoding
sf_encoding_of (const Babl *format, bool is_color)
{
  SfEncoding encoding = { .sample = sample_of (format),
                          .channels = babl_format_get_n_components (format),
                          .gamma = 1,
                          .is_color = is_color };

  if (!is_color || babl_format_is_palette (format) || sf_format_is_linear (format))
    return encoding;

  /* A perceptual precision has the curve of sRGB, whatever the profile. */
  if (babl_get_model_flags (format) & BABL_MODEL_FLAG_PERCEPTUAL)
    encoding.gamma = SF_GAMMA_SRGB;
  else
    sf_tone_curves_of (babl_format_get_space (format), &encoding);

  return encoding;
}

const Babl *
sf_format_in_space_of (const Babl *format, const char *encoding)
{
  return babl_format_with_space (encoding, babl_format_get_space (format));
}

const Babl *
sf_format_rgba (const Babl *format)
{
  return sf_format_in_space_of (format, "R'G'B'A u8");
}

bool
sf_format_is_linear (const Babl *format)
{
  return babl_get_model_flags (format) & BABL_MODEL_FLAG_LINEAR;
}

bool
sf_format_is_gray (const Babl *format)
{
  return babl_get_model_flags (format) & BABL_MODEL_FLAG_GRAY;
}

const Babl *
sf_format_like (const Babl *model, bool is_gray, bool has_alpha)
{
  static const char *const colors[][3] = { { "RGB", "R'G'B'", "R~G~B~" }, { "Y", "Y'", "Y~" } };
  const BablModelFlag flags = babl_format_is_palette (model) ? 0 : babl_get_model_flags (model);
  const int curve = flags & BABL_MODEL_FLAG_LINEAR ? 0 : flags & BABL_MODEL_FLAG_PERCEPTUAL ? 2 : 1;
  g_autofree char *encoding = g_strdup_printf ("%s%s %s", colors[is_gray][curve],
                                               has_alpha ? "A" : "",
                                               babl_get_name (babl_format_get_type (model, 0)));

  return is_gray == sf_format_is_gray (model) ? sf_format_in_space_of (model, encoding)
                                              : babl_format (encoding);
}

SfStatus
sf_extract_alpha (const SfPlane *pixels, const Babl *format, SfPlane *alpha, bool *has_transparency,
                  const SfJob *job)
{
  const bool indexed = babl_format_is_palette (format);
  const SfEncoding encoding = indexed
                                ? (SfEncoding) { SF_SAMPLE_U8, pixels->pixel_size, 1, false, NULL }
                                : sf_encoding_of (format, false);
  SfTransfer transfer;
  int common = UINT16_MAX;

  SF_TRY (sf_plane_init (alpha, pixels->width, pixels->height, sizeof (uint16_t)));
  transfer.encoding = encoding; /* alpha has no curve, and so needs none of the tables */

#pragma omp parallel for reduction(& : common) num_threads(sf_job_threads(job))
  for (int y = 0; y < pixels->height; y++)
    {
      uint16_t *row = sf_plane_row (alpha, y);

      sf_decode_alpha (&transfer, sf_plane_row (pixels, y), row, pixels->width);
      for (int x = 0; x < pixels->width; x++)
        common &= row[x];
    }

  if (has_transparency)
    *has_transparency = common != UINT16_MAX;

  return SF_OK;
}

void
sf_swatch_convert (const SfSwatch *swatch, const Babl *format, void *pixel)
{
  babl_process (babl_fish (swatch->format ? swatch->format : babl_format ("RGBA float"), format),
                swatch->pixel, pixel, 1);
}
