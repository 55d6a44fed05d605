/* Puts the samples of a rendering in the channels of a pixel format. */
#include "core/transfer-steps.h"
#include "filters/distance/paint.h"

enum
{
  RUN = 512 /* pixels */
};

/* Whether the format stores the very numbers that an exported PNG would hold. */
static bool
stores_as_is (const SfPaint *paint)
{
  const BablModelFlag flags = babl_get_model_flags (paint->format);

  return paint->channel == SF_CHANNEL_ALPHA || (flags & BABL_MODEL_FLAG_NONLINEAR)
         || (paint->raw && (flags & BABL_MODEL_FLAG_LINEAR));
}

/* One half lies exactly between two steps of a PNG. On its way through linear light it could fall
 * to either, so it takes the upper one first. */
SfQuantizer
sf_quantizer_for (const SfPaint *paint)
{
  const SfSample sample = sf_encoding_of (paint->format, false).sample;
  const int steps = sample == SF_SAMPLE_HALF ? 2047 : UINT16_MAX;

  return stores_as_is (paint)
           ? (SfQuantizer) { sample, 0 }
           : (SfQuantizer) { SF_SAMPLE_FLOAT, sf_format_is_linear (paint->format) ? steps : 0 };
}

typedef struct
{
  int size;    /* of a sample, in bytes */
  int samples; /* in a pixel of the rendering */
  int colors;  /* in a pixel of the format */
  bool has_alpha;
  int alpha_sample; /* or -1 for opaque */
} Layout;

/* Inlined with a constant layout, the copies become shuffles. */
SF_INLINE void
interleave (uint8_t *restrict pixels, const uint8_t *restrict samples, int count, Layout layout,
            const void *restrict opaque)
{
  const size_t size = layout.size;
  const int channels = layout.colors + layout.has_alpha;

#pragma omp simd
  for (int i = 0; i < count; i++)
    {
      const uint8_t *from = samples + size * layout.samples * i;
      uint8_t *to = pixels + size * channels * i;

      for (int color = 0; color < layout.colors; color++)
        memcpy (to + size * color, from + (layout.samples > 1 ? size * color : 0), size);
      if (layout.has_alpha)
        memcpy (to + size * layout.colors,
                layout.alpha_sample < 0 ? opaque : from + size * layout.alpha_sample, size);
    }
}

static void
interleave_any (uint8_t *pixels, const uint8_t *samples, int count, Layout layout,
                const void *opaque)
{
  if (layout.size == 1 && layout.samples == 1 && layout.colors == 3 && layout.has_alpha
      && layout.alpha_sample < 0)
    interleave (pixels, samples, count, (Layout) { 1, 1, 3, true, -1 }, &(uint8_t) { UINT8_MAX });
  else if (layout.size == 1)
    interleave (
      pixels, samples, count,
      (Layout) { 1, layout.samples, layout.colors, layout.has_alpha, layout.alpha_sample }, opaque);
  else if (layout.size == 2)
    interleave (
      pixels, samples, count,
      (Layout) { 2, layout.samples, layout.colors, layout.has_alpha, layout.alpha_sample }, opaque);
  else if (layout.size == 4)
    interleave (
      pixels, samples, count,
      (Layout) { 4, layout.samples, layout.colors, layout.has_alpha, layout.alpha_sample }, opaque);
  else
    interleave (pixels, samples, count, layout, opaque);
}

static void
copy_channel (uint8_t *pixels, const uint8_t *from, int count, const SfPaint *paint)
{
  const int channels = babl_format_get_n_components (paint->format);
  const size_t size = babl_format_get_bytes_per_pixel (paint->format) / channels;
  const int channel = paint->channel == SF_CHANNEL_ALPHA ? channels - 1
                                                         : (int) paint->channel - SF_CHANNEL_RED;

  for (int i = channel; i < count * channels; i += channels)
    memcpy (pixels + i * size, from + i * size, size);
}

/* From floats that a PNG would hold, to a format that stores others. */
static const Babl *
fish_for (const Babl *format, bool has_alpha)
{
  static const char *const encodings[][2] = { { "R'G'B' float", "R'G'B'A float" },
                                              { "Y' float", "Y'A float" } };

  return babl_fish (
    sf_format_in_space_of (format, encodings[sf_format_is_gray (format)][has_alpha]), format);
}

void
sf_place_samples (SfPlane *pixels, const SfPlane *samples, const SfDistanceParams *params,
                  const SfPaint *paint, const SfJob *job)
{
  const SfSample sample = params->quantizer->sample;
  const Layout layout = {
    .size = sf_sample_size (sample),
    .samples = samples->pixel_size / sf_sample_size (sample),
    .colors = sf_format_is_gray (paint->format) ? 1 : 3,
    .has_alpha = babl_format_has_alpha (paint->format),
    .alpha_sample = params->render == SF_RENDER_MTSDF    ? 3
                    : paint->channel == SF_CHANNEL_ALPHA ? 0
                                                         : -1,
  };
  const Babl *fish = stores_as_is (paint) ? NULL : fish_for (paint->format, layout.has_alpha);
  union
  {
    uint8_t bytes[sizeof (double)];
    double aligned;
  } opaque;

  sf_store_sample (opaque.bytes, 0, sample, 1);

#pragma omp parallel for num_threads(sf_job_threads(job))
  for (int y = 0; y < pixels->height; y++)
    for (int x = 0; x < pixels->width; x += RUN)
      {
        const int count = sf_min (RUN, pixels->width - x);
        _Alignas (32) uint8_t floats[RUN * 4 * sizeof (float)];
        _Alignas (32) uint8_t aside[RUN * 4 * sizeof (double)];
        uint8_t *native = paint->channel == SF_CHANNEL_GRAY ? sf_plane_pixel (pixels, x, y) : aside;

        interleave_any (fish ? floats : native, sf_plane_pixel (samples, x, y), count, layout,
                        opaque.bytes);
        if (fish)
          babl_process (fish, floats, native, count);
        if (native == aside)
          copy_channel (sf_plane_pixel (pixels, x, y), aside, count, paint);
      }
}
