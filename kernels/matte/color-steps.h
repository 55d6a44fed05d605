/* The object's and the background's own colours, where alpha mixes them: each pixel's two should
 * give its colour, and be like those of its neighbours. Shared by C and CUDA. */
#pragma once

#include "matte/laplacian-steps.h"

/* The background's three channels, and then the object's. */
enum
{
  SF_UNMIXED_VALUES = 6
};

/* How much a neighbour's colour counts beside the fit of the mixture; and what it adds to that if
 * its alpha differs by 1. Both are above the paper's, which leave more of a fringe where the
 * selection is not the true alpha. */
#define SF_UNMIX_SMOOTHNESS 0.03f
#define SF_UNMIX_EDGE_SMOOTHNESS 0.5f

typedef struct
{
  SfMatteLevel level;
  const float *parents; /* NULL at the coarsest level */
  ptrdiff_t parent_stride;
  float *colors;
} SfMatteInheritColorsArgs;

SF_INLINE void
sf_matte_inherit_colors (const SfMatteInheritColorsArgs *args, int x, int span)
{
  const size_t index = sf_grid_index (&args->level.grid, x, span);
  const int parent = args->level.spans[span].parent + x / 2;
  const uint32_t pixel = args->level.pixels[index];
  const SfLight own = sf_light_of (pixel);

  SF_UNROLL
  for (int i = 0; i < SF_UNMIXED_VALUES; i++)
    args->colors[i * sf_matte_stride (&args->level) + index] =
      args->parents && sf_matte_is_unknown (pixel) ? args->parents[i * args->parent_stride + parent]
                                                   : own.channels[i % 3];
}

typedef struct
{
  SfMatteLevel level;
  const float *colors;
  float *improved;
} SfMatteUnmixArgs;

/* What the neighbours say of a pixel's two colours. */
typedef struct
{
  float weights[2];
  float sums[SF_UNMIXED_VALUES];
} SfColorVotes;

/* A neighbour that is wholly one of the two says nothing of the other. */
SF_INLINE void
sf_add_color_vote (SfColorVotes *votes, const SfMatteUnmixArgs *args, int x, int span, int dx,
                   int dy, float alpha)
{
  const ptrdiff_t index = sf_span_index (&args->level, x, span, dx, dy);
  const float other = sf_matte_given (args->level.pixels[index]);
  const float likeness = SF_UNMIX_SMOOTHNESS + SF_UNMIX_EDGE_SMOOTHNESS * fabsf (other - alpha);
  const float weight = sf_span_is_inside (&args->level, x, span, dx, dy, 0) ? likeness : 0;
  const float weights[2] = { weight * (1 - other), weight * other };

  SF_UNROLL
  for (int i = 0; i < SF_UNMIXED_VALUES; i++)
    votes->sums[i] += weights[i / 3] * args->colors[i * sf_matte_stride (&args->level) + index];
  votes->weights[0] += weights[0];
  votes->weights[1] += weights[1];
}

/* Solves two equations for each channel. The pixel votes too, which damps the iteration. */
SF_INLINE void
sf_matte_unmix (const SfMatteUnmixArgs *args, int x, int span)
{
  const SfMatteLevel *level = &args->level;
  const size_t index = sf_grid_index (&level->grid, x, span);
  const uint32_t pixel = level->pixels[index];
  const SfLight own = sf_light_of (pixel);
  const float alpha = sf_matte_given (pixel);
  SfColorVotes votes = { { 1e-9f, 1e-9f }, { 0 } };

  SF_UNROLL
  for (int i = 0; i < 5; i++)
    sf_add_color_vote (&votes, args, x, span, (i == 1) - (i == 2), (i == 3) - (i == 4), alpha);

  const float back_give = (1 - alpha) / votes.weights[0];
  const float fore_give = alpha / votes.weights[1];
  const float share = 1 / (1 + (1 - alpha) * back_give + alpha * fore_give);
  const bool is_mixed = sf_matte_is_unknown (pixel);

  SF_UNROLL
  for (int c = 0; c < 3; c++)
    {
      const float light = own.channels[c];
      const float back = votes.sums[c] / votes.weights[0];
      const float fore = votes.sums[3 + c] / votes.weights[1];
      const float misfit = share * (light - (1 - alpha) * back - alpha * fore);

      args->improved[c * sf_matte_stride (level) + index] =
        sf_clamp_float (is_mixed ? back + back_give * misfit : light, 0, 1);
      args->improved[(3 + c) * sf_matte_stride (level) + index] =
        sf_clamp_float (is_mixed ? fore + fore_give * misfit : light, 0, 1);
    }
}

typedef struct
{
  SfMatteLevel level;
  const float *colors;
  uint32_t *pixels;
} SfMatteFinishColorsArgs;

SF_INLINE void
sf_matte_finish_colors (const SfMatteFinishColorsArgs *args, int x, int span)
{
  const size_t index = sf_grid_index (&args->level.grid, x, span);
  SfLight fore;

  SF_UNROLL
  for (int c = 0; c < 3; c++)
    fore.channels[c] = args->colors[(3 + c) * sf_matte_stride (&args->level) + index];

  args->pixels[index] = sf_light_to_pixel (fore) | 0xffu << 24;
}
