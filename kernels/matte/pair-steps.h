/* Each unknown pixel looks for the pair of known colours, one of the object and one of the
 * background, that explains it best and is near. That gives a guess of its alpha even where no path
 * of like colours leads to it, as in the gaps of a curl. Shared by C and CUDA. */
#pragma once

#include "core/sample.h"
#include "matte/spans.h"

/* This file's constants were fitted to composites of photographs with drawn fur. The first three
 * are squared differences of stored values, which go from 0 to 1. */
#define SF_PAIR_NOISE 2.7e-4f
#define SF_MIXING_COST 1e-3f   /* of explaining a pixel by two colours, where one would do */
#define SF_CHANGE_COST 1.5e-3f /* of leaving the coarser level's alpha */

/* How hard each kind of guess pulls, beside a Laplacian whose diagonal is about 6. */
#define SF_MIXED_TRUST 0.033f
#define SF_SAME_COLOR_TRUST 0.3f
#define SF_LEANING_TRUST 0.3f
#define SF_COARSER_TRUST 1e-3f

#define SF_RANDOM_TRIES 3 /* for each side, in a round */

/* A known pixel that touches an unknown one. */
typedef struct
{
  SfLight light;
  float x;
  float y;
} SfRimSample;

/* The samples of the background, and those of the object. Neighbours in a list are mostly near each
 * other in the picture. */
typedef struct
{
  const SfRimSample *samples[2];
  int counts[2];
} SfRims;

typedef struct
{
  int samples[2];
} SfPair;

typedef struct
{
  SfMatteLevel level;
  SfRims rims;
  const SfPair *parents; /* NULL at the coarsest level */
  const float *parent_alphas;
  SfPair *pairs;
  float *alphas;
  float *others; /* a copy, for the first step of the relaxation */
} SfMatteInheritArgs;

SF_INLINE void
sf_matte_inherit (const SfMatteInheritArgs *args, int x, int span)
{
  const size_t index = sf_grid_index (&args->level.grid, x, span);
  const int parent = args->level.spans[span].parent + x / 2;
  const uint32_t pixel = args->level.pixels[index];
  SfPair pair;

  for (int side = 0; side < 2; side++)
    pair.samples[side] = args->parents ? args->parents[parent].samples[side]
                                       : (int) (index * 97 % (size_t) args->rims.counts[side]);

  args->pairs[index] = pair;
  args->others[index] = args->alphas[index] = args->parents && sf_matte_is_unknown (pixel)
                                                ? args->parent_alphas[parent]
                                                : sf_matte_given (pixel);
}

/* An unknown pixel, as the search sees it. */
typedef struct
{
  SfLight light;
  SfLight weights; /* by which a squared difference of light is one of stored values */
  float x;
  float y;
  float alpha; /* so far */
} SfMixedPixel;

typedef struct
{
  SfPair pair;
  float alpha;
  float misfit;   /* squared, of the mixture's colour */
  float contrast; /* squared, between the two colours */
  float cost;
} SfMixture;

SF_INLINE SfMixedPixel
sf_mixed_pixel (const SfMatteLevel *level, int x, int span, float alpha)
{
  const float side = (float) (1 << level->shift);
  SfMixedPixel pixel;

  pixel.light = sf_light_of (level->pixels[sf_grid_index (&level->grid, x, span)]);
  pixel.x = ((float) (level->spans[span].left + x) + 0.5f) * side;
  pixel.y = ((float) level->spans[span].top + 0.5f) * side;
  pixel.alpha = alpha;
  for (int c = 0; c < 3; c++)
    pixel.weights.channels[c] = 0.25f / (pixel.light.channels[c] + SF_DARKEST_LIGHT);

  return pixel;
}

SF_INLINE float
sf_sample_distance (const SfRimSample *sample, const SfMixedPixel *pixel)
{
  return sqrtf (sf_square (sample->x - pixel->x) + sf_square (sample->y - pixel->y));
}

/* The cost is a product, so that it needs no scale for the distances. */
SF_INLINE SfMixture
sf_mixture_of (const SfRims *rims, const SfMixedPixel *pixel, SfPair pair)
{
  const SfRimSample *back = &rims->samples[0][pair.samples[0]];
  const SfRimSample *fore = &rims->samples[1][pair.samples[1]];
  float along = 0;
  float length = 0;
  SfMixture mixture = { pair, 0, 0, 1e-6f, 0 };

  SF_UNROLL
  for (int c = 0; c < 3; c++)
    {
      const float axis = fore->light.channels[c] - back->light.channels[c];
      const float offset = pixel->light.channels[c] - back->light.channels[c];

      mixture.contrast += pixel->weights.channels[c] * axis * axis;
      along += pixel->weights.channels[c] * axis * offset;
      length += pixel->weights.channels[c] * offset * offset;
    }

  const float alpha = sf_clamp_float (along / mixture.contrast, 0, 1);

  mixture.alpha = alpha;
  mixture.misfit = sf_max_float (length - alpha * (2 * along - alpha * mixture.contrast), 0);
  mixture.cost = (mixture.misfit + SF_PAIR_NOISE + SF_MIXING_COST * alpha * (1 - alpha)
                  + SF_CHANGE_COST * sf_square (alpha - pixel->alpha))
                 * (sf_sample_distance (back, pixel) + sf_sample_distance (fore, pixel));

  return mixture;
}

SF_INLINE void
sf_mixture_try (SfMixture *best, const SfRims *rims, const SfMixedPixel *pixel, SfPair pair)
{
  const SfMixture mixture = sf_mixture_of (rims, pixel, pair);

  if (mixture.cost < best->cost)
    *best = mixture;
}

/* A sample near another in its list, by 32 random bits. Every scale of step is as likely. */
SF_INLINE int
sf_sample_near (int sample, int count, uint32_t bits)
{
  const int step = (((int) (bits >> 8 & 0xffff) - 0x8000) >> (2 + (bits & 0xff) * 13 / 256)) | 1;
  const int other = sample + step;

  return other >= 0 && other < count ? other : (int) ((uint64_t) bits * (uint32_t) count >> 32);
}

typedef struct
{
  SfMatteLevel level;
  SfRims rims;
  int round;
  const float *alphas;
  const SfPair *pairs;
  SfPair *improved;
  float *guesses;
  float *trusts; /* how hard each guess pulls */
} SfMatteSearchArgs;

SF_INLINE SfMixture
sf_best_mixture (const SfMatteSearchArgs *args, int x, int span)
{
  const size_t index = sf_grid_index (&args->level.grid, x, span);
  const SfMixedPixel pixel = sf_mixed_pixel (&args->level, x, span, args->alphas[index]);
  uint64_t seed = (uint64_t) args->round << 48 | (uint64_t) pixel.y << 24 | (uint64_t) pixel.x;
  SfMixture best = sf_mixture_of (&args->rims, &pixel, args->pairs[index]);

  SF_UNROLL
  for (int i = 0; i < 4; i++)
    {
      const int step = i % 2 ? SF_SPAN_REACH : -SF_SPAN_REACH;

      sf_mixture_try (
        &best, &args->rims, &pixel,
        args->pairs[sf_span_index (&args->level, x, span, i < 2 ? step : 0, i < 2 ? 0 : step)]);
    }

  for (int i = 0; i < SF_RANDOM_TRIES; i++)
    {
      const uint64_t bits = sf_random (&seed);
      const SfPair start = best.pair;

      SF_UNROLL
      for (int side = 0; side < 2; side++)
        {
          SfPair pair = start;

          pair.samples[side] = sf_sample_near (pair.samples[side], args->rims.counts[side],
                                               (uint32_t) (bits >> 32 * side));
          sf_mixture_try (&best, &args->rims, &pixel, pair);
        }
    }

  return best;
}

/* A mixture is trusted as far as its colours differ and fit, more near 0 and 1, and far more if the
 * pixel has one of the two colours outright. */
SF_INLINE float
sf_mixture_trust (const SfMixture *mixture)
{
  const float clarity = mixture->contrast / (mixture->contrast + 30 * mixture->misfit + 0.01f);
  const float purity = sf_square (sf_square (2 * mixture->alpha - 1));
  const float remainder = sf_min_float (mixture->alpha, 1 - mixture->alpha);
  const float difference = mixture->misfit + mixture->contrast * sf_square (remainder);
  const float sameness = sf_square (SF_PAIR_NOISE / (SF_PAIR_NOISE + difference));

  return clarity * (SF_MIXED_TRUST * clarity * (0.1f + purity) + SF_SAME_COLOR_TRUST * sameness);
}

/* One round of PatchMatch. The guess blends the best mixture, the trimap's own leaning, and the
 * coarser level's alpha. */
SF_INLINE void
sf_matte_search (const SfMatteSearchArgs *args, int x, int span)
{
  const size_t index = sf_grid_index (&args->level.grid, x, span);
  const uint32_t pixel = args->level.pixels[index];
  const float given = sf_matte_given (pixel);

  if (!sf_matte_is_unknown (pixel))
    {
      args->improved[index] = args->pairs[index];
      args->guesses[index] = given;
      args->trusts[index] = 0;
      return;
    }

  const SfMixture best = sf_best_mixture (args, x, span);
  const float sampled = sf_mixture_trust (&best);
  const float leaning = SF_LEANING_TRUST * sf_square (2 * given - 1);
  const float trust = sampled + leaning + SF_COARSER_TRUST;
  const float sum = sampled * sf_ramp_float (best.alpha, 0.03f, 0.97f)
                    + (given > 0.5f ? leaning : 0) + SF_COARSER_TRUST * args->alphas[index];

  args->improved[index] = best.pair;
  args->guesses[index] = sum / trust;
  args->trusts[index] = trust;
}
