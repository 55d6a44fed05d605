/* The outline of a shape as circular arcs, in texels. The first texel's centre is at 0. */
#pragma once

#include "msdf/chain.h"
#include "stencil/grid.h"

/* The shape is on its right. */
typedef struct
{
  SfComplex start;
  SfComplex end;
  float curvature; /* positive where the shape is convex */
  int edge;
} SfArc;

/* Arcs in a row that get one colour. */
typedef struct
{
  SfComplex start;
  int across_corner; /* the edge that ends in a corner where this one starts, or -1 */
  int channels;      /* a bit for each of the two that hold its distance */
} SfArcEdge;

typedef struct
{
  SfGrid grid; /* of texels. Where it wraps, arcs may lie in any copy of it */
  SF_LIST (SfArc) arcs;
  SF_LIST (SfArcEdge) edges;
} SfArcOutline;

#define SF_AUTO_ARC_OUTLINE __attribute__ ((cleanup (sf_arc_outline_clear))) SfArcOutline

void sf_arc_outline_clear (SfArcOutline *outline);

/* Adds a run of points that has no corner, and starts a new edge with it. */
SfStatus sf_arc_outline_add (SfArcOutline *outline, const SfEdgePoint *points, int count);

/* A unit vector along the arc, at its start if `side` is -1, or at its end if it is 1. */
SfComplex sf_arc_tangent (const SfArc *arc, int side);

/* How many samples lie at most half a texel apart on it. */
SF_INLINE int
sf_arc_sample_count (const SfArc *arc)
{
  return 1 + (int) (2 * sf_place_length (arc->end - arc->start));
}

/* From its start at 0 to its end at 1, within a hundredth of a texel. */
SF_INLINE SfComplex
sf_arc_place (const SfArc *arc, double share)
{
  const SfComplex chord = arc->end - arc->start;
  const double bulge = arc->curvature * sf_place_length (chord) * share * (1 - share) / 2;

  return arc->start + chord * (share - bulge * I);
}
