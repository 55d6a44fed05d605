/* Reads the place of an edge from the pixels that it runs through. */
#pragma once

#include "core/crack.h"
#include "distance/domain.h"
#include "msdf/chain.h"

typedef struct
{
  SfGrid grid;     /* its input is the coverage */
  uint16_t flip;   /* all ones to invert it */
  int threshold;   /* the first ink that is inside */
  bool is_binary;  /* ink counts as full or empty */
  bool tells_area; /* the edge asked for is the one whose area the ink gives */
} SfInkGrid;

SfInkGrid sf_raster_of (const SfDomain *domain);

/* From 0 to UINT16_MAX, at any position. */
SF_INLINE int
sf_raster_ink (const SfInkGrid *raster, int x, int y)
{
  const int ink = SF_BORDER_READ (uint16_t, &raster->grid, x, y) ^ raster->flip;

  return raster->is_binary ? (ink >= raster->threshold) * UINT16_MAX : ink;
}

/* Writes 1 for each pixel of a row that is inside, and 0 for the others. */
void sf_raster_classify (const SfInkGrid *raster, int y, uint8_t *inside);

/* Whether the shape is joined where two of its pixels touch by their corners alone. (x, y) is the
 * upper left of the four pixels. */
bool sf_raster_joins (const SfInkGrid *raster, int x, int y);

/* Where the edge passes a crack. False if the edge runs more across it than along it, and its
 * pixels tell nothing that the neighbours do not tell better. */
bool sf_raster_locate (const SfInkGrid *raster, SfCrack crack, SfEdgePoint *point);
