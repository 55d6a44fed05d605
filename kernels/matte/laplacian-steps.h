/* The matting Laplacian: within each window of 3 × 3 pixels, alpha should be an affine function of
 * the colour. That couples each pixel to 24 others. Shared by C and CUDA.
 *
 * Arrays with several values for each pixel have a plane for each, so that vectors and warps read
 * neighbouring words.
 */
#pragma once

#include "matte/spans.h"

enum
{
  SF_WINDOW_VALUES = 9, /* the mean, and the whitening's lower triangle */
  SF_LINKS = 12,        /* of a pixel to those after it; the others hold the rest */
};

/* Colours that vary by less than this in a window, relative to their light, count as one. */
#define SF_WINDOW_FLOOR 3.3e-6f

/* No eigenvalue of the Laplacian is greater, since a pixel is in nine windows. */
#define SF_LAPLACIAN_BOUND 9.0f

/* From one value of a pixel to its next. An odd number of spans keeps them apart in the cache. */
SF_INLINE ptrdiff_t
sf_matte_stride (const SfMatteLevel *level)
{
  return (ptrdiff_t) (level->grid.height | 1) * SF_SPAN_WIDTH;
}

/* A link's offset, from (1, 0) on in the order of reading. */
SF_INLINE int
sf_link_dx (int link)
{
  return (link + 3) % 5 - 2;
}

SF_INLINE int
sf_link_dy (int link)
{
  return (link + 3) / 5;
}

typedef struct
{
  SfMatteLevel level;
  float *windows;
} SfMatteWindowArgs;

/* The inverse of a scatter matrix's Cholesky factor, by rows. Colours in a window mostly lie on a
 * line, where the adjugate would cancel to nothing in single precision. */
SF_INLINE void
sf_whitening (const float scatter[3][3], const SfLight *least_scatter, float whitening[6])
{
  const float *least = least_scatter->channels;
  const float a = 1 / sqrtf (scatter[0][0] + least[0]);
  const float ba = scatter[1][0] * a;
  const float ca = scatter[2][0] * a;
  const float b = 1 / sqrtf (sf_max_float (scatter[1][1] - ba * ba, 0) + least[1]);
  const float cb = (scatter[2][1] - ca * ba) * b;
  const float c = 1 / sqrtf (sf_max_float (scatter[2][2] - ca * ca - cb * cb, 0) + least[2]);

  whitening[0] = a;
  whitening[1] = -ba * a * b;
  whitening[2] = b;
  whitening[3] = (cb * ba * b - ca) * a * c;
  whitening[4] = -cb * b * c;
  whitening[5] = c;
}

SF_INLINE SfLight
sf_light_near (const SfMatteLevel *level, int x, int span, int dx, int dy)
{
  return sf_light_of (level->pixels[sf_span_index (level, x, span, dx, dy)]);
}

SF_INLINE void
sf_matte_window (const SfMatteWindowArgs *args, int x, int span)
{
  const SfMatteLevel *level = &args->level;
  const ptrdiff_t stride = sf_matte_stride (level);
  float *window = args->windows + sf_grid_index (&level->grid, x, span);
  float scatter[3][3] = { { 0 } };
  float whitening[6];
  SfLight mean = { { 0 } };
  SfLight least;

  SF_UNROLL
  for (int i = 0; i < 27; i++)
    mean.channels[i % 3] += sf_light_near (level, x, span, i / 3 % 3 - 1, i / 9 - 1).channels[i % 3]
                            * (1.0f / 9);

  SF_UNROLL
  for (int i = 0; i < 9; i++)
    {
      const SfLight light = sf_light_near (level, x, span, i % 3 - 1, i / 3 - 1);

      SF_UNROLL
      for (int j = 0; j < 9; j++)
        scatter[j / 3][j % 3] += (light.channels[j / 3] - mean.channels[j / 3])
                                 * (light.channels[j % 3] - mean.channels[j % 3]);
    }

  SF_UNROLL
  for (int c = 0; c < 3; c++)
    {
      least.channels[c] = SF_WINDOW_FLOOR * (mean.channels[c] + SF_DARKEST_LIGHT);
      window[c * stride] = mean.channels[c];
    }

  sf_whitening (scatter, &least, whitening);
  SF_UNROLL
  for (int i = 0; i < 6; i++)
    window[(3 + i) * stride] = whitening[i];
}

typedef struct
{
  SfMatteLevel level;
  const float *windows;
  float *links;
} SfMatteLinkArgs;

/* Adds what one of a pixel's windows, at (dx, dy) from it, gives to its links. */
SF_INLINE void
sf_add_links (const SfMatteLinkArgs *args, int x, int span, int dx, int dy, float links[SF_LINKS])
{
  const SfMatteLevel *level = &args->level;
  const ptrdiff_t stride = sf_matte_stride (level);
  const float *window = args->windows + sf_span_index (level, x, span, dx, dy);
  const float *w = window + 3 * stride;
  const float weight = sf_span_is_inside (level, x, span, dx, dy, 1) ? 1.0f : 0.0f;
  const SfLight own = sf_light_near (level, x, span, 0, 0);
  const float red = own.channels[0] - window[0];
  const float green = own.channels[1] - window[stride];
  const float blue = own.channels[2] - window[2 * stride];
  const float z0 = w[0] * red;
  const float z1 = w[stride] * red + w[2 * stride] * green;
  const float z2 = w[3 * stride] * red + w[4 * stride] * green + w[5 * stride] * blue;
  const float slope[3] = { w[0] * z0 + w[stride] * z1 + w[3 * stride] * z2,
                           w[2 * stride] * z1 + w[4 * stride] * z2, w[5 * stride] * z2 };

  SF_UNROLL
  for (int link = 0; link < SF_LINKS; link++)
    if (sf_abs (sf_link_dx (link) - dx) <= 1 && sf_abs (sf_link_dy (link) - dy) <= 1)
      {
        const SfLight other = sf_light_near (level, x, span, sf_link_dx (link), sf_link_dy (link));

        links[link] += weight
                       * (1.0f / 9 + slope[0] * (other.channels[0] - window[0])
                          + slope[1] * (other.channels[1] - window[stride])
                          + slope[2] * (other.channels[2] - window[2 * stride]));
      }
}

SF_INLINE void
sf_matte_link (const SfMatteLinkArgs *args, int x, int span)
{
  const SfMatteLevel *level = &args->level;
  float *stored = args->links + sf_grid_index (&level->grid, x, span);
  float links[SF_LINKS] = { 0 };

  SF_UNROLL
  for (int i = 0; i < 9; i++)
    sf_add_links (args, x, span, i % 3 - 1, i / 3 - 1, links);

  SF_UNROLL
  for (int link = 0; link < SF_LINKS; link++)
    stored[link * sf_matte_stride (level)] = links[link];
}

typedef struct
{
  SfMatteLevel level;
  const float *links;
  const float *guesses;
  const float *trusts;
  const float *alphas;
  float *others; /* the alphas of the step before, which those of this step replace */
  float momentum;
  float rate;
} SfMatteRelaxArgs;

/* A step of Chebyshev's iteration. Unlike conjugate gradients it needs no sums over the picture, so
 * it is one launch, and alpha can be kept between 0 and 1. */
SF_INLINE void
sf_matte_relax (const SfMatteRelaxArgs *args, int x, int span)
{
  const SfMatteLevel *level = &args->level;
  const size_t index = sf_grid_index (&level->grid, x, span);
  const float alpha = args->alphas[index];
  const float trust = args->trusts[index];
  float pulls[2] = { trust * (args->guesses[index] - alpha), 0 };

  SF_UNROLL
  for (int link = 0; link < SF_LINKS; link++)
    {
      const float *links = args->links + link * sf_matte_stride (level);
      const int dx = sf_link_dx (link);
      const int dy = sf_link_dy (link);
      const ptrdiff_t after = sf_span_index (level, x, span, dx, dy);
      const ptrdiff_t before = sf_span_index (level, x, span, -dx, -dy);
      const float pull = links[before] * (args->alphas[before] - alpha);

      pulls[0] += links[index] * (args->alphas[after] - alpha);
      pulls[1] += sf_span_is_inside (level, x, span, -dx, -dy, 0) ? pull : 0;
    }

  const float step = args->momentum * (alpha - args->others[index])
                     + args->rate * (pulls[0] + pulls[1]) / (SF_LAPLACIAN_BOUND + trust);

  args->others[index] = sf_clamp_float (alpha + (trust > 0 ? step : 0), 0, 1);
}

typedef struct
{
  SfMatteLevel level;
  const float *alphas;
  uint16_t *coverage;
} SfMatteFinishArgs;

/* What is nearly clear or nearly opaque is noise, and becomes wholly so. */
SF_INLINE void
sf_matte_finish (const SfMatteFinishArgs *args, int x, int span)
{
  const size_t index = sf_grid_index (&args->level.grid, x, span);

  args->coverage[index] =
    (uint16_t) (int) (UINT16_MAX * sf_ramp_float (args->alphas[index], 0.03f, 0.95f) + 0.5f);
}
