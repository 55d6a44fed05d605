/* Each chain is cut at its corners into runs, which are smoothed and then covered with arcs. */
#include "msdf/steps.h"

/* In source pixels. */
static const double NEAREST_TO_TIP = 0.3;   /* a nearer point would give no direction */
static const double FARTHEST_RETOUCH = 1.5; /* of a tip, once its edges are smooth */

enum
{
  OVERLAP = 48 /* points, by which a ring is smoothed beyond its ends */
};

typedef struct
{
  const SfDomain *domain;
  SfInkGrid raster;
  SfArcOutline *outline;
  SfMeter meter;
  int first_edge; /* of the chain */
  SfChainCorners corners;
  SfEdgePoints run;
  SfSmoothingSums sums;
} Vectorizer;

static SfStatus
copy_points (SfEdgePoints *run, const SfChain *chain, int first, int last)
{
  for (int i = first; i <= last; i++)
    {
      SfEdgePoint point = *sf_chain_point (chain, i);

      point.place = sf_chain_place (chain, i);
      SF_TRY_APPEND (run, point);
    }

  return SF_OK;
}

/* Leaves the points in texels. */
static SfStatus
add_arcs (Vectorizer *vectorizer, SfEdgePoint *points, int count)
{
  const SfDomain *domain = vectorizer->domain;

  for (int i = 0; i < count; i++)
    {
      const SfComplex place = points[i].place + (0.5 - domain->ring) * (1 + I);

      points[i].place = creal (place) / domain->step.x - 0.5
                        + (cimag (place) / domain->step.y - 0.5) * I;
    }

  SfArcOutline *outline = vectorizer->outline;
  const int edge = outline->edges.count;

  SF_TRY (sf_arc_outline_add (outline, points, count));
  if (edge > vectorizer->first_edge && edge < outline->edges.count)
    outline->edges.items[edge].across_corner = edge - 1;

  return SF_OK;
}

/* A closed chain without a corner. Its end fades into its start. */
static SfStatus
add_ring (Vectorizer *vectorizer, const SfChain *chain)
{
  const int count = chain->points.count;
  const int overlap = sf_min (count, OVERLAP);
  const int fade = overlap / 2;
  SfEdgePoints *run = &vectorizer->run;

  run->count = 0;
  SF_TRY (copy_points (run, chain, -overlap, count + overlap));
  SF_TRY (sf_smooth_points (run->items, run->count, &vectorizer->sums));

  SfEdgePoint *points = run->items + overlap;

  for (int i = 0; i <= fade; i++)
    points[i].place += (points[count + i].place - chain->lap - points[i].place)
                       * (1 - i / (fade + 1.0));

  return add_arcs (vectorizer, points, count + 1);
}

/* In place, from point `first` to `last`. */
static SfStatus
smooth_run (Vectorizer *vectorizer, SfChain *chain, int first, int last)
{
  SfEdgePoints *run = &vectorizer->run;

  run->count = 0;
  SF_TRY (copy_points (run, chain, first, last));
  SF_TRY (sf_smooth_points (run->items, run->count, &vectorizer->sums));

  for (int i = first; i <= last; i++)
    chain->points.items[i % chain->points.count].place += run->items[i - first].place
                                                          - sf_chain_place (chain, i);

  return SF_OK;
}

/* The index may be one beyond either end. The ends of an open chain count as corners. */
static SfChainCorner
corner_at (const Vectorizer *vectorizer, const SfChain *chain, int index)
{
  const SfChainCorners *corners = &vectorizer->corners;
  const int count = chain->points.count;

  if (index >= 0 && index < corners->count)
    return corners->items[index];

  if (!chain->is_closed)
    return (SfChainCorner) { .before = count - 1,
                             .tip = sf_chain_place (chain, index < 0 ? 0 : count - 1) };

  const int laps = index < 0 ? -1 : 1;
  SfChainCorner corner = corners->items[index - laps * corners->count];

  corner.before += laps * count;
  corner.after += laps * count;
  corner.tip += (double) laps * chain->lap;

  return corner;
}

static void
retouch_tip (Vectorizer *vectorizer, const SfChain *chain, int index)
{
  SfChainCorner *corner = &vectorizer->corners.items[index];

  if (corner->cap != 0 || corner_at (vectorizer, chain, index - 1).after == corner->before
      || corner_at (vectorizer, chain, index + 1).before == corner->after)
    return;

  const SfComplex before = sf_chain_place (chain, corner->before);
  const SfComplex after = sf_chain_place (chain, corner->after);
  const SfComplex tip = sf_lines_meet (before, before - sf_chain_place (chain, corner->before - 1),
                                       after, sf_chain_place (chain, corner->after + 1) - after);

  if (sf_place_length (tip - corner->tip) < FARTHEST_RETOUCH)
    corner->tip = tip;
}

/* Whether a point lies clear of a tip, on the way to the next one. */
static bool
is_clear_of (SfComplex tip, const SfChain *chain, int index, int next)
{
  const SfComplex place = sf_chain_place (chain, index);

  return sf_place_dot (place - tip, sf_place_unit (sf_chain_place (chain, next) - place))
         > NEAREST_TO_TIP;
}

static SfStatus
add_run (Vectorizer *vectorizer, const SfChain *chain, SfChainCorner from, SfChainCorner to)
{
  SfEdgePoints *run = &vectorizer->run;
  int first = from.after;
  int last = to.before;

  while (first < last && !is_clear_of (from.tip + from.cap, chain, first, first + 1))
    first++;
  while (first < last && !is_clear_of (to.tip, chain, last, last - 1))
    last--;

  run->count = 0;
  SF_TRY_APPEND (run, (SfEdgePoint) { .place = from.tip + from.cap });
  if (first < last)
    SF_TRY (copy_points (run, chain, first, last));
  SF_TRY_APPEND (run, (SfEdgePoint) { .place = to.tip });

  return add_arcs (vectorizer, run->items, run->count);
}

static SfStatus
add_runs (Vectorizer *vectorizer, const SfChain *chain)
{
  SfArcOutline *outline = vectorizer->outline;
  const int first_edge = vectorizer->first_edge;

  for (int i = chain->is_closed ? 0 : -1; i < vectorizer->corners.count; i++)
    {
      const SfChainCorner from = corner_at (vectorizer, chain, i);
      SfEdgePoint cap[] = { { .place = from.tip }, { .place = from.tip + from.cap } };

      SF_TRY (add_arcs (vectorizer, cap, SF_COUNT_OF (cap)));
      SF_TRY (add_run (vectorizer, chain, from, corner_at (vectorizer, chain, i + 1)));
    }

  if (chain->is_closed && outline->edges.count > first_edge + 1)
    outline->edges.items[first_edge].across_corner = outline->edges.count - 1;

  return SF_OK;
}

static SfStatus
take_chain (SfChain *chain, void *data)
{
  Vectorizer *vectorizer = data;

  vectorizer->first_edge = vectorizer->outline->edges.count;
  if (chain->is_hard)
    sf_stairs_set_slack (chain);

  SF_TRY (
    sf_chain_find_corners (chain, &vectorizer->raster, &vectorizer->corners, &vectorizer->meter));
  if (chain->is_closed && vectorizer->corners.count == 0)
    return add_ring (vectorizer, chain);

  for (int i = chain->is_closed ? 0 : -1; i < vectorizer->corners.count; i++)
    SF_TRY (smooth_run (vectorizer, chain, corner_at (vectorizer, chain, i).after,
                        corner_at (vectorizer, chain, i + 1).before));

  for (int i = 0; i < vectorizer->corners.count; i++)
    retouch_tip (vectorizer, chain, i);

  return add_runs (vectorizer, chain);
}

SfStatus
sf_vectorize (SfArcOutline *outline, const SfDomain *domain, const SfJob *job)
{
  Vectorizer vectorizer = { .domain = domain, .raster = sf_raster_of (domain), .outline = outline };

  vectorizer.meter = (SfMeter) { .job = job, .total = domain->grid.height };
  outline->grid =
    sf_field_grid (domain->field->width, domain->field->height, domain->params->border);

  const SfStatus status =
    sf_trace_chains (&vectorizer.raster, take_chain, &vectorizer, &vectorizer.meter);

  sf_free (vectorizer.corners.items);
  sf_free (vectorizer.run.items);
  sf_free (vectorizer.sums.items);

  return status;
}
