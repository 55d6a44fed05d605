/* A vector of 32-bit lanes, as wide as the processor's own.
 *
 * C's operators work on it, and a comparison gives a mask: all ones in a lane where it holds. Here
 * is what they lack, for AVX2 or NEON in a file that is compiled for them, and else in plain terms.
 */
#pragma once

#include "core/inline.h"

#if defined SF_SIMD && defined __AVX2__
#include <immintrin.h>
#define SF_LANES_AVX2
#define SF_LANES 8
#define SF_LANES_FROM(n) (n), (n) + 1, (n) + 2, (n) + 3, (n) + 4, (n) + 5, (n) + 6, (n) + 7
#else
#define SF_LANES 4
#define SF_LANES_FROM(n) (n), (n) + 1, (n) + 2, (n) + 3
#endif

#if defined SF_SIMD && defined __ARM_NEON
#include <arm_neon.h>
#define SF_LANES_NEON
#endif

typedef uint32_t SfLanes __attribute__ ((vector_size (4 * SF_LANES)));
typedef int32_t SfSignedLanes __attribute__ ((vector_size (4 * SF_LANES)));
typedef SfSignedLanes SfLaneMask;

#define SF_LANE_NUMBERS ((SfLanes) { SF_LANES_FROM (0) })

/* At any address, and unlike memcpy() known to touch only 32-bit words. */
typedef SfLanes SfLooseLanes __attribute__ ((aligned (4)));

SF_INLINE SfLanes
sf_lanes_load (const uint32_t *values)
{
  return *(const SfLooseLanes *) values;
}

SF_INLINE void
sf_lanes_store (uint32_t *values, SfLanes lanes)
{
  *(SfLooseLanes *) values = lanes;
}

SF_INLINE SfLanes
sf_lanes_all (uint32_t value)
{
  return (SfLanes) { 0 } + value;
}

/* What lies one lane to the left of `own`, if `left` comes before it. */
SF_INLINE SfLanes
sf_lanes_before (SfLanes left, SfLanes own)
{
  return __builtin_shufflevector (left, own, SF_LANES_FROM (SF_LANES - 1));
}

SF_INLINE SfLanes
sf_lanes_after (SfLanes own, SfLanes right)
{
  return __builtin_shufflevector (own, right, SF_LANES_FROM (1));
}

SF_INLINE SfLanes
sf_lanes_select (SfLaneMask mask, SfLanes yes, SfLanes no)
{
#ifdef SF_LANES_AVX2
  return (SfLanes) _mm256_blendv_epi8 ((__m256i) no, (__m256i) yes, (__m256i) mask);
#else
  return (yes & (SfLanes) mask) | (no & ~(SfLanes) mask);
#endif
}

SF_INLINE SfLanes
sf_lanes_min (SfLanes a, SfLanes b)
{
#if defined SF_LANES_AVX2
  return (SfLanes) _mm256_min_epu32 ((__m256i) a, (__m256i) b);
#elif defined SF_LANES_NEON
  return vminq_u32 (a, b);
#else
  return sf_lanes_select (a < b, a, b);
#endif
}

SF_INLINE SfLanes
sf_lanes_max (SfLanes a, SfLanes b)
{
#if defined SF_LANES_AVX2
  return (SfLanes) _mm256_max_epu32 ((__m256i) a, (__m256i) b);
#elif defined SF_LANES_NEON
  return vmaxq_u32 (a, b);
#else
  return sf_lanes_select (a > b, a, b);
#endif
}

/* The least of the lanes. */
SF_INLINE uint32_t
sf_lanes_least (SfLanes lanes)
{
#ifdef SF_LANES_AVX2
  lanes = sf_lanes_min (lanes, __builtin_shufflevector (lanes, lanes, 4, 5, 6, 7, 0, 1, 2, 3));
  lanes = sf_lanes_min (lanes, __builtin_shufflevector (lanes, lanes, 2, 3, 0, 1, 6, 7, 4, 5));
  lanes = sf_lanes_min (lanes, __builtin_shufflevector (lanes, lanes, 1, 0, 3, 2, 5, 4, 7, 6));
#else
  lanes = sf_lanes_min (lanes, __builtin_shufflevector (lanes, lanes, 2, 3, 0, 1));
  lanes = sf_lanes_min (lanes, __builtin_shufflevector (lanes, lanes, 1, 0, 3, 2));
#endif

  return lanes[0];
}

/* A bit for each lane, the first one lowest. */
SF_INLINE uint32_t
sf_mask_bits (SfLaneMask mask)
{
#if defined SF_LANES_AVX2
  return _mm256_movemask_ps ((__m256) mask);
#elif defined SF_LANES_NEON
  return vaddvq_u32 ((SfLanes) mask & 1 << SF_LANE_NUMBERS);
#else
  const SfLanes bits = (SfLanes) mask & 1 << SF_LANE_NUMBERS;

  return bits[0] | bits[1] | bits[2] | bits[3];
#endif
}

/* Adds the absolute differences of each lane's four bytes to its sum. */
SF_INLINE SfLanes
sf_lanes_add_differences (SfLanes sums, SfLanes a, SfLanes b)
{
#if defined SF_LANES_AVX2
  const __m256i bytes = _mm256_subs_epu8 ((__m256i) a, (__m256i) b)
                        | _mm256_subs_epu8 ((__m256i) b, (__m256i) a);
  const __m256i pairs = _mm256_maddubs_epi16 (bytes, _mm256_set1_epi8 (1));

  return sums + (SfLanes) _mm256_madd_epi16 (pairs, _mm256_set1_epi16 (1));
#elif defined SF_LANES_NEON
  return vpadalq_u16 (sums, vpaddlq_u8 (vabdq_u8 ((uint8x16_t) a, (uint8x16_t) b)));
#else
  typedef uint8_t Bytes __attribute__ ((vector_size (sizeof (SfLanes))));

  const Bytes negative = (Bytes) ((Bytes) a < (Bytes) b);
  const SfLanes bytes = (SfLanes) ((((Bytes) a - (Bytes) b) ^ negative) - negative);
  const SfLanes pairs = (bytes & 0x00ff00ff) + (bytes >> 8 & 0x00ff00ff);

  return sums + (pairs & 0xffff) + (pairs >> 16);
#endif
}

/* A byte for each lane. */
SF_INLINE SfLanes
sf_lanes_load_bytes (const uint8_t *bytes)
{
#if defined SF_LANES_AVX2
  return (SfLanes) _mm256_cvtepu8_epi32 (_mm_loadu_si64 (bytes));
#elif defined SF_LANES_NEON
  uint32_t word;

  memcpy (&word, bytes, sizeof word);

  return vmovl_u16 (vget_low_u16 (vmovl_u8 (vcreate_u8 (word))));
#else
  return (SfLanes) { bytes[0], bytes[1], bytes[2], bytes[3] };
#endif
}

/* The entries that the lowest two bits of each lane name. */
SF_INLINE SfLanes
sf_lanes_look_up (const uint32_t table[4], SfLanes indices)
{
#if defined SF_LANES_AVX2
  return (SfLanes) _mm256_permutevar_ps ((__m256) _mm256_broadcastsi128_si256 (
                                           _mm_loadu_si128 ((const __m128i *) table)),
                                         (__m256i) indices);
#elif defined SF_LANES_NEON
  return (SfLanes) vqtbl1q_u8 ((uint8x16_t) vld1q_u32 (table),
                               (uint8x16_t) (indices % 4 * 0x04040404 + 0x03020100));
#else
  indices %= 4;

  return (SfLanes) { table[indices[0]], table[indices[1]], table[indices[2]], table[indices[3]] };
#endif
}
