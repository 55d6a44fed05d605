/* The median is right at a corner if its two edges differ in colour. So it is across a stroke or a
 * gap that is thinner than a texel. In general, two edges that run different ways should differ
 * wherever they draw on the same texel. Three colours cannot always do that, so simulated annealing
 * looks for the least conflict.
 */
#include "msdf/steps.h"

#include "core/sample.h"

/* Two sides of a thin stroke conflict by up to 2 for each texel of their length. */
static const float CORNER_CONFLICT = 4;
static const float CROSSING_CONFLICT = -12;
static const float ALIKE = 0.9f; /* the cosine above which edges rather share a colour */
static const float KINSHIP = 25; /* how much rather: a change of colour dents a thin stroke */
static const float FIRST_TEMPERATURE = 2;
static const float COOLING = 0.78f;

/* In texels: how far apart the corners of a crossing lie at most. */
static const double CROSSING_SIZE = 1.5;

enum
{
  COLORS = 3,
  NO_COLOR = COLORS,
  SWEEPS = 24,

  /* These bound the work on noise, which no colours could draw. */
  MOST_RIVALS = 4,         /* at a texel */
  MOST_CORNER_RIVALS = 16, /* there too */
  MOST_LINKS = 16,         /* of an edge */
};

/* What an edge asks of a texel. Lists are linked by indices, and item 0 ends them. */
typedef struct
{
  int next;
  int edge;
  float weight;
  float complex direction; /* times the weight */
} Claim;

typedef struct
{
  int next;
  int other;
  float conflict;
} Link;

typedef struct
{
  SfArcOutline *outline;
  SfMeter meter;
  int *first_claims; /* of each texel */
  int *first_links;  /* of each edge */
  SF_LIST (Claim) claims;
  SF_LIST (Link) links;
} Graph;

static SfStatus
add_link (Graph *graph, int edge, int other, float conflict)
{
  for (int i = graph->first_links[edge], seen = 1; i; i = graph->links.items[i].next, seen++)
    {
      if (graph->links.items[i].other == other)
        {
          graph->links.items[i].conflict += conflict;
          return SF_OK;
        }

      if (seen == MOST_LINKS)
        return SF_OK;
    }

  SF_TRY_APPEND (&graph->links, (Link) { graph->first_links[edge], other, conflict });
  graph->first_links[edge] = graph->links.count - 1;

  return SF_OK;
}

static SfStatus
add_conflict (Graph *graph, int edge, int other, float conflict)
{
  SF_TRY (add_link (graph, edge, other, conflict));

  return add_link (graph, other, edge, conflict);
}

static float
conflict_with (const Claim *claim, float complex direction)
{
  const float discord = ALIKE * claim->weight - (float) sf_place_dot (direction, claim->direction);

  return discord < 0 ? KINSHIP * discord : discord;
}

/* Edges claim in order, so an edge's own claim is the first of a texel's. */
static SfStatus
claim_texel (Graph *graph, int *first, int edge, float weight, float complex direction)
{
  if (!*first || graph->claims.items[*first].edge != edge)
    {
      SF_TRY_APPEND (&graph->claims, (Claim) { .next = *first, .edge = edge });
      *first = graph->claims.count - 1;
    }

  Claim *claims = graph->claims.items;

  claims[*first].weight += weight;
  claims[*first].direction += weight * direction;

  for (int i = claims[*first].next, seen = 0; i && seen < MOST_RIVALS; i = claims[i].next, seen++)
    SF_TRY (
      add_conflict (graph, edge, claims[i].edge, weight * conflict_with (&claims[i], direction)));

  return SF_OK;
}

static SfStatus
claim_along (Graph *graph, const SfArc *arc)
{
  const SfGrid *grid = &graph->outline->grid;
  const int count = sf_arc_sample_count (arc);
  const double spacing = sf_place_length (arc->end - arc->start) / count;
  const SfComplex first = sf_arc_tangent (arc, -1);
  const SfComplex last = sf_arc_tangent (arc, 1);

  for (int sample = 0; sample < count; sample++)
    {
      const double way = (sample + 0.5) / count;
      const SfComplex place = sf_arc_place (arc, way);
      const float complex direction = (float complex) sf_place_unit (first + way * (last - first));

      for (int i = 0; i < 4; i++)
        {
          const int x = (int) floor (creal (place)) + i % 2;
          const int y = (int) floor (cimag (place)) + i / 2;
          const double share = (1 - fabs (creal (place) - x)) * (1 - fabs (cimag (place) - y));

          if (sf_grid_reaches (grid, x, y))
            SF_TRY (claim_texel (graph, &graph->first_claims[sf_border_index (grid, x, y)],
                                 arc->edge, (float) (share * spacing), direction));
        }
    }

  return SF_OK;
}

/* Of the corners that lie on a texel: how many are near the one at the start of `edge`, and share
 * no edge with it. */
static int
count_facing_corners (const Graph *graph, int edge, int x, int y)
{
  const SfGrid *grid = &graph->outline->grid;
  const SfArcEdge *edges = graph->outline->edges.items;
  const Claim *claims = graph->claims.items;
  int count = 0;

  for (int i = graph->first_claims[sf_border_index (grid, x, y)], seen = 0;
       i && seen < MOST_CORNER_RIVALS; i = claims[i].next, seen++)
    {
      const int other = claims[i].edge;
      const SfComplex start = edges[other].start;

      count += edges[other].across_corner >= 0 && other != edge
               && other != edges[edge].across_corner && edge != edges[other].across_corner
               && floor (creal (start) + 0.5) == x && floor (cimag (start) + 0.5) == y
               && sf_place_length (start - edges[edge].start) < CROSSING_SIZE;
    }

  return count;
}

/* Where two thin strokes cross, four sharp corners would need four colours. If each corner has one
 * colour instead, two channels form opposite saddles, which draw a clean and nearly sharp cross. */
static bool
starts_at_crossing (const Graph *graph, int edge)
{
  const SfArcEdge *own = &graph->outline->edges.items[edge];
  const int left = (int) floor (creal (own->start)) - 1;
  const int top = (int) floor (cimag (own->start)) - 1;
  int count = 0;

  for (int i = 0; own->across_corner >= 0 && i < 16; i++)
    count += count_facing_corners (graph, edge, left + i % 4, top + i / 4);

  return count == 3;
}

static SfStatus
find_conflicts (Graph *graph)
{
  const SfArcOutline *outline = graph->outline;

  SF_TRY_APPEND (&graph->claims, (Claim) { 0 });
  SF_TRY_APPEND (&graph->links, (Link) { 0 });

  for (int i = 0; i < outline->edges.count; i++)
    if (outline->edges.items[i].across_corner >= 0)
      SF_TRY (add_conflict (graph, i, outline->edges.items[i].across_corner, CORNER_CONFLICT));

  for (int i = 0; i < outline->arcs.count; i++)
    {
      SF_TRY (claim_along (graph, &outline->arcs.items[i]));
      SF_TRY (sf_meter_poll (&graph->meter, i));
    }

  for (int i = 0; i < outline->edges.count; i++)
    {
      if (starts_at_crossing (graph, i))
        SF_TRY (add_conflict (graph, i, outline->edges.items[i].across_corner, CROSSING_CONFLICT));

      SF_TRY (sf_meter_poll (&graph->meter, i));
    }

  return SF_OK;
}

/* Whether an edge moves with those from `first` up to it: it has their colour, and is their kin. */
static bool
belongs (const Graph *graph, const uint8_t *colors, int first, int edge)
{
  bool is_kin = false;

  for (int i = graph->first_links[edge]; i; i = graph->links.items[i].next)
    {
      const Link *link = &graph->links.items[i];

      if (link->other >= first && link->other < edge && link->conflict > 0)
        return false;

      is_kin |= link->other == edge - 1;
    }

  return is_kin && colors[edge] == colors[first];
}

/* Gives the edges from `first` up to `end` the cheapest colour, after each has been given a random
 * handicap of up to `temperature`. */
static void
recolor (const Graph *graph, uint8_t *colors, int first, int end, float temperature,
         uint64_t random_bits)
{
  float costs[COLORS + 1] = { 0 };
  int best = 0;

  for (int color = 0; color < COLORS; color++)
    costs[color] = temperature * (float) (uint16_t) (random_bits >> 16 * color) / UINT16_MAX;

  memset (colors + first, NO_COLOR, end - first);
  for (int edge = first; edge < end; edge++)
    for (int i = graph->first_links[edge]; i; i = graph->links.items[i].next)
      costs[colors[graph->links.items[i].other]] += graph->links.items[i].conflict;

  for (int color = 1; color < COLORS; color++)
    best = costs[color] < costs[best] ? color : best;

  memset (colors + first, best, end - first);
}

/* No single edge would leave the colour of its kin, so every other sweep moves them `together`. */
static void
sweep_edges (const Graph *graph, uint8_t *colors, bool together, float temperature, uint64_t *state)
{
  const int count = graph->outline->edges.count;

  for (int first = 0, end = 1; first < count; first = end++)
    {
      while (together && end < count && belongs (graph, colors, first, end))
        end++;

      recolor (graph, colors, first, end, temperature, sf_random (state));
    }
}

static SfStatus
anneal (Graph *graph)
{
  SfArcOutline *outline = graph->outline;
  SF_AUTO_FREE uint8_t *colors = sf_alloc (outline->edges.count + 1, 1);
  float temperature = FIRST_TEMPERATURE;
  uint64_t state = 0;

  if (!colors)
    return SF_ERROR_MEMORY;

  memset (colors, NO_COLOR, outline->edges.count);
  for (int sweep = 0; sweep < SWEEPS; sweep++)
    {
      sweep_edges (graph, colors, sweep % 2 == 0, temperature, &state);
      temperature *= COOLING;
      SF_TRY (sf_meter_advance (&graph->meter, 1));
    }

  /* A colour is the channel that an edge leaves out. */
  for (int i = 0; i < outline->edges.count; i++)
    outline->edges.items[i].channels = 7 ^ 1 << colors[i];

  return SF_OK;
}

SfStatus
sf_color_edges (SfArcOutline *outline, const SfJob *job)
{
  const SfGrid *grid = &outline->grid;
  SF_AUTO_FREE int *first_claims = sf_alloc_zeroed (sf_grid_area (grid), sizeof (int));
  SF_AUTO_FREE int *first_links = sf_alloc_zeroed (outline->edges.count + 1, sizeof (int));
  Graph graph = { .outline = outline,
                  .meter = { .job = job, .total = SWEEPS },
                  .first_claims = first_claims,
                  .first_links = first_links };
  SfStatus status = first_claims && first_links ? find_conflicts (&graph) : SF_ERROR_MEMORY;

  if (status == SF_OK)
    status = anneal (&graph);

  sf_free (graph.claims.items);
  sf_free (graph.links.items);

  return status;
}
