/* Turns the strokes of a mask into straight lines. Strokes may cross, so the band that holds most
 * of the mask is taken out of it, again and again. A stroke is only as steady as the hand, so the
 * edges under it give the exact direction. */
#include "core/memory.h"
#include "fill/solver.h"

enum
{
  MOST_POINTS = 4096,
  DIRECTIONS = 64, /* in each quarter of a turn */
  BANDS = 512,
  MOST_DRAWN = SF_MOST_LINES / 2,
};

/* A stroke is at least this many times as long as it is broad. */
static const float LEAST_SLENDERNESS = 2.5f;

typedef struct
{
  float band; /* the breadth of one */
  SfVector center;
  int count;
  SfVector points[MOST_POINTS];
  SfVector taken[MOST_POINTS];
} Ink;

/* Counts the mask's pixels in the window, and keeps every so many. */
static int
gather_ink (Ink *ink, const SfPlane *drawn, SfBox window, int every)
{
  int seen = 0;

  ink->count = 0;
  for (int y = 0; y < window.height; y++)
    {
      const uint16_t *row = sf_plane_pixel (drawn, window.left, window.top + y);

      for (int x = 0; x < window.width; x++)
        if (row[x] > UINT16_MAX / 2 && seen++ % every == 0 && ink->count < MOST_POINTS)
          ink->points[ink->count++] = sf_center_of (sf_coord (x, y));
    }

  return seen;
}

static int
band_of (const Ink *ink, SfVector normal, SfVector point)
{
  return (int) (sf_dot (sf_step (point, -1, ink->center), normal) / ink->band + BANDS / 2.0f);
}

static void
count_bands (const Ink *ink, SfVector normal, int counts[BANDS])
{
  memset (counts, 0, BANDS * sizeof *counts);
  for (int i = 0; i < ink->count; i++)
    counts[band_of (ink, normal, ink->points[i])]++;
}

/* The direction in which the ink heaps up most. */
static SfVector
find_normal (const Ink *ink)
{
  SfVector best = { 0, 1 };
  int64_t most = 0;
  int counts[BANDS];

  for (int i = -DIRECTIONS; i < DIRECTIONS; i++)
    {
      const SfVector normal =
        sf_vector_towards ((SfVector) { 0, 0 },
                           (SfVector) { (float) i, (float) (DIRECTIONS - sf_abs (i)) });
      int64_t heaping = 0;

      count_bands (ink, normal, counts);
      for (int band = 1; band < BANDS; band++)
        heaping += (int64_t) counts[band] * counts[band] * counts[band - 1];
      best = heaping > most ? normal : best;
      most = heaping > most ? heaping : most;
    }

  return best;
}

/* Moves the fullest stroke's points to `taken`, and returns how many they are. */
static int
take_stroke (Ink *ink, SfFillLine *line)
{
  const SfVector normal = find_normal (ink);
  int counts[BANDS];
  int peak = 0;
  int taken = 0;
  int left = 0;

  count_bands (ink, normal, counts);
  for (int band = 0; band < BANDS; band++)
    peak = counts[band] > counts[peak] ? band : peak;

  int first = peak;
  int last = peak;

  while (first > 0 && 4 * counts[first] > counts[peak])
    first--;
  while (last < BANDS - 1 && 4 * counts[last] > counts[peak])
    last++;

  for (int i = 0; i < ink->count; i++)
    {
      const int band = band_of (ink, normal, ink->points[i]);

      *(band >= first && band <= last ? &ink->taken[taken++] : &ink->points[left++]) =
        ink->points[i];
    }

  ink->count = left;
  *line = (SfFillLine) { .middle = ink->taken[0], .normal = normal };

  return taken;
}

/* For now all of it counts as hidden. */
static void
measure_stroke (SfFillLine *line, const SfVector *points, int count)
{
  float from = INFINITY;
  float to = -INFINITY;

  line->breadth = 1 + sqrtf (3) * sf_line_fit (line, points, count, false);
  for (int i = 0; i < count; i++)
    {
      from = sf_min_float (from, sf_line_along (line, points[i]));
      to = sf_max_float (to, sf_line_along (line, points[i]));
    }

  line->middle = sf_line_point (line, (from + to) / 2, 0);
  line->hidden = (to - from) / 2;
}

/* Finds the part of a stroke that lies in holes; false if there is none. A stroke that runs on over
 * the picture tells where the line shows. One that only spans the hole is taken to show on both
 * sides. */
static bool
find_hidden_part (SfFillLine *line, const SfFillLayout *layout)
{
  const float reach = line->hidden;
  float from = INFINITY;
  float to = -INFINITY;

  for (int along = (int) -reach; along <= (int) reach; along++)
    if (sf_layout_role (layout, 0, sf_pixel_under (sf_line_point (line, (float) along, 0)))
        == SF_FILL_HOLE)
      {
        from = sf_min_float (from, (float) along);
        to = (float) along;
      }

  if (from > to)
    return false;

  const float middle = (from + to) / 2;
  const float hidden = (to - from) / 2;
  const bool shows = 2 * (reach - hidden) > sf_max_float (3 * SF_PATCH_SIDE, hidden / 3);
  const float seen = shows ? reach : 1.5f * reach + 2 * SF_PATCH_SIDE;

  line->middle = sf_line_point (line, middle, 0);
  line->hidden = hidden;
  line->seen_from = -seen - middle;
  line->seen_to = seen - middle;

  return true;
}

/* Turns the line like the longest stub that runs under the stroke, if that is long enough. */
static void
follow_stubs (SfFillLine *line, const SfStubs *stubs)
{
  const float scale = (float) (1 << stubs->level);
  const SfFillLine stroke = sf_line_scale (*line, 1 / scale);
  float longest = stroke.hidden / 2;

  for (const SfStub *stub = stubs->stubs; stub < stubs->stubs + stubs->count; stub++)
    {
      const float start =
        fabsf (sf_line_across (&stub->line, sf_line_point (&stroke, -stroke.hidden, 0)));
      const float end =
        fabsf (sf_line_across (&stub->line, sf_line_point (&stroke, stroke.hidden, 0)));

      if (stub->length > longest && sf_max_float (start, end) < stroke.breadth + 1)
        {
          longest = stub->length;
          line->normal = stub->line.normal;
        }
    }
}

SfStatus
sf_fill_trace_drawn_lines (SfFillLines *lines, const SfPlane *drawn, const SfFillLayout *layout,
                           const SfStubs *stubs)
{
  const SfBox window = layout->window;
  SF_AUTO_FREE Ink *ink = sf_alloc (1, sizeof *ink);

  if (!ink)
    return SF_ERROR_MEMORY;

  ink->center = (SfVector) { (float) window.width / 2, (float) window.height / 2 };
  ink->band = sf_max_float (1.5f, (float) (window.width + window.height) / (BANDS - 2));
  gather_ink (ink, drawn, window, gather_ink (ink, drawn, window, 1) / MOST_POINTS + 1);

  /* What a wavering stroke leaves over is no line of its own. */
  const int fewest = ink->count / (2 * MOST_DRAWN);

  for (int i = 0; i < MOST_DRAWN && ink->count > fewest; i++)
    {
      SfFillLine *line = &lines->lines[lines->count];
      const int count = take_stroke (ink, line);

      measure_stroke (line, ink->taken, count);
      follow_stubs (line, stubs);
      lines->count += count > fewest && line->hidden > LEAST_SLENDERNESS * line->breadth
                      && find_hidden_part (line, layout);
    }

  return SF_OK;
}
