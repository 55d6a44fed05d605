/* Pseudo-distances to the arcs of an outline. Shared by C and CUDA.
 *
 * A pseudo-distance is measured to the nearest arc as if that went straight on beyond its ends. It
 * is linear around a corner, where the true distance is round, and so survives bilinear sampling.
 */
#pragma once

#include "core/vector.h"
#include "msdf/texel.h"
#include "stencil/grid.h"

/* The side of a bin in texels. A body takes a row of a bin at once, which vectorises. */
#define SF_BIN_SIDE 8

/* Where two arcs are equally near at their common end, the one that faces the point wins. */
#define SF_FACING_BONUS 1e-3f

/* In texels. A channel takes its own arc only if that is at most this much farther than the
 * nearest. Any other can shape no corner there, and only clash with the neighbours. */
#define SF_CHANNEL_LEAD 1.75f

#define SF_CELL_DIAGONAL 1.42f

/* In texels. A mitre stands out at most this far from a round corner, or a sharp tip would flare.
 */
#define SF_MITRE_LIMIT 1.5f

/* In texels. Mitres fade into the true distance over the last part of the reach. */
#define SF_MITRE_FADE 2.0f

/* In texels. The outline has the finer corners, but from this far off the plain field is surer of
 * the side: smoothing may have made two edges cross. No edge passes between four such texels. */
#define SF_SURE_DISTANCE 0.75f

/* The rank of an arc that is not there. */
#define SF_BARRED 1e9f

/* Positions are from the first texel of its bin. */
typedef struct
{
  SfVector start;
  SfVector end;
  SfVector start_tangent;
  SfVector end_tangent;
  SfVector least; /* the corners of its bounds */
  SfVector most;
  float curvature;
  int channels;
} SfBinnedArc;

typedef struct
{
  const SfBinnedArc *arcs;
  const int *starts; /* of each bin's arcs, and then their number */
  int across;
  float reach; /* a bin has every arc that comes this near to one of its texels */
} SfBins;

typedef struct
{
  float rank; /* about the square of the true distance */
  float pseudo;
} SfArcDistance;

SF_INLINE SfArcDistance
sf_measure_arc (SfBinnedArc arc, float x, float y)
{
  const SfVector from_start = { x - arc.start.x, y - arc.start.y };
  const SfVector from_end = { x - arc.end.x, y - arc.end.y };
  const float start_square = sf_dot (from_start, from_start);
  const float end_square = sf_dot (from_end, from_end);
  const float along = sf_dot (arc.start_tangent, from_start);
  const float across = sf_cross (arc.start_tangent, from_start);

  /* The distance to a circle, in a form that holds as it straightens. */
  const float to_circle =
    (2 * across - arc.curvature * start_square)
    / (1 + sqrtf (sf_square (arc.curvature * along) + sf_square (1 - arc.curvature * across)));
  const float to_tangent = start_square < end_square ? across
                                                     : sf_cross (arc.end_tangent, from_end);
  const int is_beside = (along >= 0) & (sf_dot (arc.end_tangent, from_end) <= 0);
  const float pseudo = is_beside ? to_circle : to_tangent;
  const float square = is_beside ? sf_square (to_circle) : sf_min_float (start_square, end_square);
  const SfArcDistance distance = { square - SF_FACING_BONUS * sf_square (pseudo), pseudo };

  return distance;
}

SF_INLINE float
sf_limit_mitre (float pseudo, float rank)
{
  return copysignf (sf_max_float (fabsf (pseudo), sqrtf (rank) - SF_MITRE_LIMIT), pseudo);
}

SF_INLINE void
sf_keep_nearer (SfArcDistance offer, float *rank, float *pseudo)
{
  const float held = *pseudo;

  *pseudo = offer.rank < *rank ? offer.pseudo : held;
  *rank = sf_min_float (offer.rank, *rank);
}

/* Whether an arc's bounds come within `gap` of a place, along each axis. */
SF_INLINE bool
sf_arc_comes_near (const SfBinnedArc *arc, SfVector place, SfVector gap)
{
  return (arc->least.x <= place.x + gap.x) & (arc->least.y <= place.y + gap.y)
         & (arc->most.x >= place.x - gap.x) & (arc->most.y >= place.y - gap.y);
}

typedef struct
{
  SfGrid grid; /* a column for each bin, and a row for each of the field */
  SfBins bins;
  int field_width;
  const float *distances;
  SfMsdfTexel *texels;
} SfChannelArgs;

/* The nearest arc of each channel, for a row of a bin. */
typedef struct
{
  float ranks[3][SF_BIN_SIDE];
  float pseudos[3][SF_BIN_SIDE];
} SfNearestArcs;

SF_INLINE void
sf_offer_arc (SfNearestArcs *nearest, SfBinnedArc arc, float y)
{
  const float barred[3] = { arc.channels & 1 ? 0 : SF_BARRED, arc.channels & 2 ? 0 : SF_BARRED,
                            arc.channels & 4 ? 0 : SF_BARRED };

  SF_VECTORIZE
  for (int x = 0; x < SF_BIN_SIDE; x++)
    {
      const SfArcDistance distance = sf_measure_arc (arc, (float) x, y);

      SF_UNROLL
      for (int c = 0; c < 3; c++)
        {
          const SfArcDistance offer = { distance.rank + barred[c], distance.pseudo };

          sf_keep_nearer (offer, &nearest->ranks[c][x], &nearest->pseudos[c][x]);
        }
    }
}

SF_INLINE int
sf_is_plausible (float median, float distance)
{
  return (fabsf (distance) < SF_SURE_DISTANCE) | (median * distance > 0);
}

/* The nearest arc has two of the channels, so it is their median. The third may be on the other
 * side only if its arc is close by: two such in neighbouring texels would draw a speck. Away
 * from the outline it stays only beside a mitre, or a bolder outline would get spikes. */
SF_INLINE float
sf_channel_value (const SfNearestArcs *nearest, int c, int x, float reach, float distance)
{
  const float median =
    sf_median (nearest->pseudos[0][x], nearest->pseudos[1][x], nearest->pseudos[2][x]);
  const float least = sqrtf (
    sf_min_float (sf_min_float (nearest->ranks[0][x], nearest->ranks[1][x]), nearest->ranks[2][x]));
  const float side = copysignf (1, median);
  const float lowest =
    nearest->ranks[c][x] < sf_square (SF_CHANNEL_LEAD) ? -reach : sf_min_float (side * median, 1);
  const float own = side * sf_max_float (side * nearest->pseudos[c][x], lowest);
  const int matters =
    (nearest->ranks[c][x] < sf_square (sf_min_float (least + SF_CHANNEL_LEAD, reach)))
    & ((least < SF_CELL_DIAGONAL) | (fabsf (nearest->pseudos[c][x] - median) < SF_CELL_DIAGONAL));
  const float value = matters ? own : median;
  const float plain = copysignf (sf_max_float (fabsf (distance), least), distance);
  const float fade = sf_clamp_float ((least - reach) / SF_MITRE_FADE + 1, 0, 1);

  return (fade < 1) & sf_is_plausible (median, distance) ? value + fade * (plain - value) : plain;
}

SF_INLINE void
sf_measure_channels (const SfChannelArgs *args, int column, int y)
{
  const int bin = y / SF_BIN_SIDE * args->bins.across + column;
  const int count = sf_min (SF_BIN_SIDE, args->field_width - column * SF_BIN_SIDE);
  const size_t first = (size_t) y * args->field_width + column * SF_BIN_SIDE;
  const float row = (float) (y % SF_BIN_SIDE);
  const float reach = args->bins.reach;
  const SfVector start = { 0, row };
  const SfVector gap = { INFINITY, reach };
  SfNearestArcs nearest;
  float distances[SF_BIN_SIDE];

  for (int x = 0; x < SF_BIN_SIDE; x++)
    {
      distances[x] = args->distances[first + sf_min (x, count - 1)];

      SF_UNROLL
      for (int c = 0; c < 3; c++)
        {
          nearest.ranks[c][x] = reach * reach;
          nearest.pseudos[c][x] = 0;
        }
    }

  for (int i = args->bins.starts[bin]; i < args->bins.starts[bin + 1]; i++)
    if (sf_arc_comes_near (&args->bins.arcs[i], start, gap))
      sf_offer_arc (&nearest, args->bins.arcs[i], row);

  SF_UNROLL
  for (int c = 0; c < 3; c++)
    for (int x = 0; x < SF_BIN_SIDE; x++)
      nearest.pseudos[c][x] = sf_limit_mitre (nearest.pseudos[c][x], nearest.ranks[c][x]);

  float values[3][SF_BIN_SIDE];

  SF_UNROLL
  for (int c = 0; c < 3; c++)
    for (int x = 0; x < SF_BIN_SIDE; x++)
      values[c][x] = sf_channel_value (&nearest, c, x, reach, distances[x]);

  SF_UNROLL
  for (int x = 0; x < SF_BIN_SIDE; x++)
    if (x < count)
      {
        const SfMsdfTexel texel = { { values[0][x], values[1][x], values[2][x] }, distances[x] };

        args->texels[first + x] = texel;
      }
}
