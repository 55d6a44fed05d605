/* A smooth surface over a hole: a polynomial in tones, fitted to a layer's own rim. */
#pragma once

#include "core/transfer-steps.h"
#include "core/transfer.h"
#include "core/vector.h"
#include "fill/least-squares.h"
#include "fill/origin.h"

typedef struct
{
  int degree;
  SfVector center;
  SfVector scale;
  SfColor factors[SF_MOST_TERMS];
} SfSurface;

/* Tones are the square root of linear RGB, which is close to what the eye sees, and alpha. */
SF_INLINE SfColor
sf_tones_of (SfColor color)
{
  const SfColor plain = color * sf_unweighting (color[3]);

  for (int i = 0; i < 3; i++)
    color[i] = copysignf (sqrtf (fabsf (plain[i])), plain[i]);

  return color;
}

/* Fits the surface to the part's `rim` in a layer. */
void sf_surface_fit (SfSurface *surface, const SfFillPart *part, const SfPlane *pixels,
                     const SfTransfer *transfer);

/* At a pixel of the part's window. */
SfColor sf_surface_at (const SfSurface *surface, SfCoord pixel);
