/* A corner of a chain, and the arms that meet in it. */
#pragma once

#include "msdf/chain.h"

/* Indices are those of the chain, and may run past its end. */
typedef struct
{
  int before;    /* the last point of the edge that arrives */
  int after;     /* the first of the edge that leaves; those between are false */
  int arm;       /* how many more points on each side have to be free of other corners */
  double misfit; /* the less, the more surely it is one */
  SfComplex tip;
  SfComplex cap; /* from there to a second tip, across the square end of a thin stroke; else 0 */
} SfChainCorner;

typedef struct
{
  SfComplex end;       /* towards the corner */
  SfComplex direction; /* of the chain */
  double bend;         /* how the chain turns behind it, in radians */
} SfArm;

/* Whether there are that many points, with none counted twice. */
SF_INLINE bool
sf_chain_spans (const SfChain *chain, int first, int last)
{
  return chain->is_closed ? last - first < chain->points.count
                          : first >= 0 && last < chain->points.count;
}

SF_INLINE SfComplex
sf_arms_meet (SfArm arriving, SfArm leaving)
{
  return sf_lines_meet (arriving.end, arriving.direction, leaving.end, leaving.direction);
}

/* A quick test of whether two directions differ by more than the angle with this tangent. */
SF_INLINE bool
sf_place_veers (SfComplex from, SfComplex to, double tangent)
{
  return fabs (sf_place_cross (from, to)) >= tangent * sf_place_dot (from, to);
}
