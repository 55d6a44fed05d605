/* A thread for each pixel of a pass. One fused pass would need less memory, but where a picture
 * shrinks to a few pixels, each thread would add up millions. */
#include "core/transfer-steps.h"
#include "resample/passes-device.h"
#include "stencil/define-cuda.cuh"

/* Mixes the colours that `color_at` gives for the taps' positions. The first product is added to
 * `zero`, whose sign is that of a sum of negative zeros. */
template <typename Colors>
SF_INLINE SfColor
mix (SfTaps taps, const float *weights, float zero, SfEncoding encoding, Colors color_at)
{
  SfColor sum = { zero, zero, zero, zero };
  SfColor before = sum;
  SfColor after = sum;

#pragma unroll 1
  for (int i = 0; i < taps.count; i++)
    {
      const SfColor color = color_at (taps.first + i);

      if (taps.count == 1)
        return color;

      sum = sum + color * weights[taps.first_weight + i];
      before = i == taps.near[0] ? color : before;
      after = i == taps.near[1] ? color : after;
    }

  if (taps.near[0] < 0)
    return sum;

  sum = sf_color_between (sum, before, after);

  return sf_has_unbounded_colors (encoding) ? sf_color_straight_between (sum, before, after) : sum;
}

SF_INLINE void
sf_filter_along (const SfPassArgs *args, int x, int y)
{
  const SfTransfer *transfer = args->transfer;
  const SfEncoding encoding = transfer->encoding;
  const size_t row = (size_t) (args->top + y) * args->source_width;
  const uint8_t *source = args->source;

  args->filtered[sf_grid_index (&args->grid, x, y)] =
    mix (args->across.taps[x], args->across.weights, -0.0f, encoding, [=] (int column) {
      return sf_decode_pixel (transfer, source, row + column, encoding.sample, encoding.channels);
    });
}

SF_INLINE void
sf_filter_down (const SfPassArgs *args, int x, int y)
{
  const SfEncoding encoding = args->transfer->encoding;
  const SfTaps across = args->across.taps[x];
  const SfTaps down = args->down.taps[y];
  const size_t index = sf_grid_index (&args->grid, x, y);

  if (across.count == 1 && down.count == 1)
    {
      const size_t origin = (size_t) down.first * args->source_width + across.first;

      for (int i = 0; i < args->pixel_size; i++)
        args->target[index * args->pixel_size + i] = args->source[origin * args->pixel_size + i];
      return;
    }

  const SfColor color = mix (down, args->down.weights, 0.0f, encoding, [=] (int row) {
    return args->filtered[sf_grid_index (&args->grid, x, row - args->top)];
  });

  sf_encode_pixel (args->transfer, color, args->target, index, encoding.sample, encoding.channels);
}

SF_DEFINE_CUDA_POINT (sf_filter_along, SfPassArgs)
SF_DEFINE_CUDA_POINT (sf_filter_down, SfPassArgs)
