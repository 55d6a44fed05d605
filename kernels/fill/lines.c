/* Joins the stubs on two sides of a hole that one line or one circle explains, and leads a long
 * stub on if nothing is known where it would come out. */
#include "core/memory.h"
#include "fill/solver.h"
#include "fill/stubs.h"

/* Lengths are in pixels of the stubs' level. Chosen as synthesis.c says. */
static const float MOST_MISFIT = 0.55f; /* of the stubs' points to their line */
static const float LEAST_COSINE = 0.8f; /* between a stub and the way to its partner */
static const float LEAST_SEEN = 0.35f;  /* of a straight line, for each hidden pixel */
static const float LEAST_SEEN_BENT = 0.6f;
static const float LEAST_SEEN_OPEN = 0.6f;
static const float SHORTEST_OPEN = 30;
static const float MOST_MISMATCH = 0.7f; /* of the colours beside two stubs, for their contrast */
static const float BENDING_COST =
  1.3f;                            /* a factor on the misfit, since a circle fits more by chance */
static const float OVERRULING = 3; /* a ratio of merits */
static const float LEAST_MERIT = 100;
static const float BREADTH = 2.5f;

enum
{
  MOST_CANDIDATES = 512,
  FEWEST_BENT_POINTS = 10, /* of each stub */
};

typedef struct
{
  SfFillLine line;
  int stubs[2];
  float merit;
  float contrast;
} Candidate;

typedef struct
{
  const SfFillLayout *layout;
  SfStubs stubs;
  int count;
  Candidate candidates[MOST_CANDIDATES];
} Pairing;

static float
distance_between (SfColor a, SfColor b)
{
  return sqrtf (sf_color_dot (a - b, a - b));
}

static float
contrast (const SfStub *stub)
{
  return distance_between (stub->sides[0], stub->sides[1]);
}

/* Stubs that face each other have opposite normals. The stripe beside a thin line shows in its
 * colours, so the steps are compared, and only the closer of the two sides. */
static float
mismatch (const SfStub *a, const SfStub *b)
{
  const float steps = distance_between (a->sides[1] - a->sides[0], b->sides[0] - b->sides[1]);
  const float sides = sf_min_float (distance_between (a->sides[0], b->sides[1]),
                                    distance_between (a->sides[1], b->sides[0]));

  return (steps + sides / 2) / (contrast (a) + contrast (b) + 1);
}

static SfFillRole
role_on (const Pairing *pairing, const SfFillLine *line, float along)
{
  return sf_layout_role (pairing->layout, pairing->stubs.level,
                         sf_pixel_under (sf_line_point (line, along, 0)));
}

/* A line that the picture shows between its stubs would have been followed there. */
static bool
is_mostly_hidden (const Pairing *pairing, const SfFillLine *line)
{
  int known = 0;
  int hidden = 0;

  for (int along = (int) -line->hidden; along <= (int) line->hidden; along++)
    {
      const SfFillRole role = role_on (pairing, line, (float) along);

      known += role == SF_FILL_MATERIAL || role == SF_FILL_CONTEXT;
      hidden += role == SF_FILL_HOLE;
    }

  return hidden > 0 && known < 3 * SF_PATCH_SIDE + hidden / 2;
}

static void
measure_seen (SfFillLine *line, const SfStub *stub)
{
  const float along = sf_line_along (line, stub->points[stub->count - 1]);

  line->seen_from = sf_min_float (line->seen_from, along);
  line->seen_to = sf_max_float (line->seen_to, along);
}

/* Far points are left out, since a lens bends a long line a little. */
static int
gather_points (const SfStub *stub, float gap, SfVector *points)
{
  const int count = sf_min (stub->count, 16 + (int) (gap / 3));

  memcpy (points, stub->points, count * sizeof *points);

  return count;
}

/* Returns the merit of the line that joins two stubs, or 0 if there is none. */
static float
join (const Pairing *pairing, const SfStub *a, const SfStub *b, SfFillLine *line)
{
  const SfVector way = sf_vector_towards (a->points[0], b->points[0]);
  const float gap = sf_dot (sf_step (b->points[0], -1, a->points[0]), way);
  const float seen = (sf_min_float (a->length, gap) + sf_min_float (b->length, gap)) / (gap + 1);
  SfVector points[2 * SF_STUB_POINTS];

  if (sf_dot (sf_line_tangent (&a->line), way) > -LEAST_COSINE
      || sf_dot (sf_line_tangent (&b->line), way) < LEAST_COSINE || seen < LEAST_SEEN
      || mismatch (a, b) > MOST_MISMATCH)
    return 0;

  int count = gather_points (a, gap, points);

  count += gather_points (b, gap, points + count);
  *line = (SfFillLine) { .middle = sf_vector_mix (a->points[0], b->points[0], 0.5f),
                         .normal = { -way.y, way.x },
                         .hidden = gap / 2,
                         .breadth = BREADTH };

  float misfit = sf_line_fit (line, points, count, false);

  if (misfit > MOST_MISFIT && seen > LEAST_SEEN_BENT
      && sf_min (a->count, b->count) >= FEWEST_BENT_POINTS)
    {
      sf_line_fit (line, points, count, true);
      misfit = BENDING_COST * sf_line_fit (line, points, count, true);
    }

  measure_seen (line, a);
  measure_seen (line, b);

  return misfit <= MOST_MISFIT && is_mostly_hidden (pairing, line)
           ? (float) count * sqrtf (contrast (a) + contrast (b)) * (1 - mismatch (a, b))
               / (misfit + 0.3f)
           : 0;
}

/* The same for a stub whose line ends at the frame, or behind something. */
static float
lead_on (const Pairing *pairing, const SfStub *stub, SfFillLine *line)
{
  int along = 0;

  *line = stub->line;
  while (along < 4 * SF_PATCH_SIDE && role_on (pairing, line, (float) -along) != SF_FILL_HOLE)
    along++;
  while (role_on (pairing, line, (float) -along) == SF_FILL_HOLE)
    along++;

  if (role_on (pairing, line, (float) -along) != SF_FILL_ABSENT || stub->length < SHORTEST_OPEN
      || stub->length < LEAST_SEEN_OPEN * (float) sf_min (along, 2 * SF_STUB_POINTS))
    return 0;

  line->hidden = (float) along / 2;
  line->middle = sf_line_point (line, -line->hidden, 0);
  line->breadth = BREADTH;
  measure_seen (line, stub);

  return is_mostly_hidden (pairing, line) ? (float) stub->count * sqrtf (contrast (stub)) / 2 : 0;
}

static void
list_candidates (Pairing *pairing)
{
  const SfStub *stubs = pairing->stubs.stubs;

  for (int i = 0; i < pairing->stubs.count; i++)
    for (int j = 0; j <= i && pairing->count < MOST_CANDIDATES; j++)
      {
        Candidate *candidate = &pairing->candidates[pairing->count];

        candidate->stubs[0] = i;
        candidate->stubs[1] = j;
        candidate->contrast = contrast (&stubs[i]) + contrast (&stubs[j]);
        candidate->merit = j < i ? join (pairing, &stubs[i], &stubs[j], &candidate->line)
                                 : lead_on (pairing, &stubs[i], &candidate->line);
        pairing->count += candidate->merit > LEAST_MERIT;
      }
}

/* Takes the best candidate, and drops all that share a stub with it. False if none is left. */
static bool
take_best (Pairing *pairing, Candidate *taken)
{
  Candidate *const end = pairing->candidates + pairing->count;
  Candidate *best = pairing->candidates;

  for (Candidate *candidate = best; candidate < end; candidate++)
    best = candidate->merit > best->merit ? candidate : best;
  if (best == end || best->merit == 0)
    return false;

  *taken = *best;
  for (Candidate *other = pairing->candidates; other < end; other++)
    for (int i = 0; i < 4; i++)
      other->merit = other->stubs[i / 2] == best->stubs[i % 2] ? 0 : other->merit;

  return true;
}

/* Whether a line's ends lie well apart, on the two sides of another. */
static bool
runs_across (const SfFillLine *line, const SfFillLine *other)
{
  const float from = sf_line_across (other, sf_line_point (line, -line->hidden, 0));
  const float to = sf_line_across (other, sf_line_point (line, line->hidden, 0));

  return from * to < 0 && fabsf (from - to) > 4 * other->breadth;
}

/* A line that crosses one of more contrast and far more merit mostly lies behind that, or is a
 * coincidence. */
static bool
is_overruled (const Candidate *candidate, const Candidate *taken, int count)
{
  for (const Candidate *other = taken; other < taken + count; other++)
    if (other->merit > OVERRULING * candidate->merit && 0.9f * other->contrast > candidate->contrast
        && runs_across (&candidate->line, &other->line)
        && runs_across (&other->line, &candidate->line))
      return true;

  return false;
}

SfStatus
sf_fill_find_lines (SfFillLines *lines, const SfPlane *guide, const SfFillLayout *layout,
                    const SfPlane *drawn)
{
  SF_AUTO_FREE Pairing *pairing = sf_alloc (1, sizeof *pairing);

  if (!pairing)
    return SF_ERROR_MEMORY;

  pairing->layout = layout;
  pairing->count = lines->count = 0;
  SF_TRY (sf_stubs_find (&pairing->stubs, guide, layout));
  if (drawn)
    SF_TRY (sf_fill_trace_drawn_lines (lines, drawn, layout, &pairing->stubs));

  Candidate taken[SF_MOST_LINES];

  /* What a person has drawn overrules all else. */
  for (int i = 0; i < lines->count; i++)
    taken[i] = (Candidate) { lines->lines[i], .merit = INFINITY, .contrast = INFINITY };

  list_candidates (pairing);
  while (lines->count < SF_MOST_LINES && take_best (pairing, &taken[lines->count]))
    {
      Candidate *best = &taken[lines->count];

      best->line = sf_line_scale (best->line, (float) (1 << pairing->stubs.level));
      if (!is_overruled (best, taken, lines->count))
        lines->lines[lines->count++] = best->line;
    }

  return SF_OK;
}
