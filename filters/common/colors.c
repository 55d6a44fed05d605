#include "filters/common/colors.h"

#include "filters/common/tone-curves.h"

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
SfStatus
sf_convert_pixels (const SfPlane *source, const Babl *from, const Babl *to, SfPlane *target,
                   const SfJob *job)
{
  const Babl *fish = babl_fish (from, to);
  const SfSample sample = sample_of (from);
  const int channels = babl_format_get_n_components (from);
  const float limit = sample_of (to) < SF_SAMPLE_HALF ? 1000 : SF_BRIGHTEST;
  const int run = sample < SF_SAMPLE_HALF ? source->width : RUN;

  SF_TRY (
    sf_plane_init (target, source->width, source->height, babl_format_get_bytes_per_pixel (to)));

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
                      sf_plane_pixel (target, x, y), count);
      }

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
