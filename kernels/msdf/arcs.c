#include "msdf/arcs.h"

/* In texels. At the usual spread of 4, this is a tenth of an 8-bit step. */
static const double TOLERANCE = 0.003;

/* Edges are kept short and flat, so that the colour can change wherever it has to. */
static const double LONGEST_EDGE = 16;
static const double LONGEST_ARC = 8;
static const double GREATEST_TURN = 0.8; /* radians, of an arc and of an edge */

typedef struct
{
  SfArcOutline *outline;
  const SfEdgePoint *points;
  int count;
  double edge_length;
  SfComplex edge_direction; /* at its start; 0 before the first */
} Run;

void
sf_arc_outline_clear (SfArcOutline *outline)
{
  sf_free (outline->arcs.items);
  sf_free (outline->edges.items);
  *outline = (SfArcOutline) { 0 };
}

SfComplex
sf_arc_tangent (const SfArc *arc, int side)
{
  const SfComplex chord = arc->end - arc->start;
  const double sine = arc->curvature * sf_place_length (chord) / 2;

  return sf_place_unit (chord) * (sqrt (1 - sine * sine) + side * sine * I);
}

/* Of the circle through three of the points. */
static double
curvature_through (const Run *run, int first, int middle, int last)
{
  const SfComplex a = run->points[middle].place - run->points[first].place;
  const SfComplex b = run->points[last].place - run->points[middle].place;

  return 2 * sf_place_cross (a, b)
         / sqrt (sf_place_dot (a, a) * sf_place_dot (b, b) * sf_place_dot (a + b, a + b) + 1e-30);
}

/* Between two neighbours, the curvature that the points on both sides agree on. */
static double
curvature_after (const Run *run, int first)
{
  const int last = run->count - 1;
  const bool is_ring = sf_place_length (run->points[last].place - run->points[0].place) < TOLERANCE;

  if (!is_ring && (first == 0 || first + 1 == last))
    return 0;

  const double before = curvature_through (run, (first + last - 1) % last, first, first + 1);
  const double after = curvature_through (run, first, first + 1, first + 2 > last ? 1 : first + 2);

  return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

static bool
fits (const Run *run, const SfArc *arc, int first, int last)
{
  const SfComplex chord = arc->end - arc->start;
  const SfComplex tangent = sf_arc_tangent (arc, -1);

  for (int i = first + 1; i < last; i++)
    {
      const SfComplex step = run->points[i].place - arc->start;
      const double off = sf_place_cross (tangent, step)
                         - arc->curvature * sf_place_dot (step, step) / 2;

      if (fabs (off) > TOLERANCE || sf_place_dot (step, chord - step) < 0)
        return false;
    }

  return true;
}

static SfStatus
append (Run *run, SfArc arc, double length)
{
  SfArcOutline *outline = run->outline;

  run->edge_length += length;
  if (run->edge_length > LONGEST_EDGE
      || sf_place_dot (run->edge_direction, sf_arc_tangent (&arc, 1)) < cos (GREATEST_TURN))
    {
      SF_TRY_APPEND (&outline->edges, (SfArcEdge) { .start = arc.start, .across_corner = -1 });
      run->edge_length = length;
      run->edge_direction = sf_arc_tangent (&arc, -1);
    }

  arc.edge = outline->edges.count - 1;
  SF_TRY_APPEND (&outline->arcs, arc);

  return SF_OK;
}

/* Halves the points until an arc fits them. */
static SfStatus
cover (Run *run, int first, int last)
{
  const int middle = (first + last) / 2;
  const double curvature = middle > first ? curvature_through (run, first, middle, last)
                                          : curvature_after (run, first);
  SfArc arc = { .start = run->points[first].place, .end = run->points[last].place };
  const double length = sf_place_length (arc.end - arc.start);
  const double limit = GREATEST_TURN / (length + 1e-9);

  arc.curvature = (float) sf_clamp_double (curvature, -limit, limit);
  if (middle > first && (length > LONGEST_ARC || !fits (run, &arc, first, last)))
    {
      SF_TRY (cover (run, first, middle));

      return cover (run, middle, last);
    }

  return length > 1e-4 ? append (run, arc, length) : SF_OK;
}

SfStatus
sf_arc_outline_add (SfArcOutline *outline, const SfEdgePoint *points, int count)
{
  Run run = { .outline = outline, .points = points, .count = count };

  return count > 1 ? cover (&run, 0, count - 1) : SF_OK;
}
