/* Starts at the steepest pixels of the rim, and follows each edge outwards for as long as it stays
 * straight. Only the pixels on the way are read, so the cost goes by the rim and not the area. */
#include "fill/stubs.h"

#include <stdlib.h>

#include "core/memory.h"
#include "core/rgba.h"
#include "fill/least-squares.h"

enum
{
  FINER_THAN_COARSEST = 2, /* levels */
  MOST_STARTS = 600,
  PROFILE_REACH = 3, /* pixels to either side of an edge */
  FEWEST_POINTS = 4,
  MOST_MISSES = 3,  /* in a row */
  MOST_HIDDEN = 12, /* steps in a row */
};

/* Chosen as synthesis.c says. */
static const float STRIDE = 2;
static const float FAINTEST_EDGE = 9;   /* in 8-bit steps over two pixels, all channels together */
static const float FADED_SHARE = 0.35f; /* of an edge's strength, below which it has ended */
static const float MOST_STRAY = 1.1f;   /* from the line so far, in pixels */
static const float MOST_SKEW = 0.6f;    /* the change along an edge, for that across it */
static const float ADAPTION = 0.15f;    /* of the step that is looked for, to each that is found */

typedef int Channels __attribute__ ((vector_size (16)));

typedef struct
{
  const SfPlane *guide;
  const SfFillLayout *layout;
  int level;
} Picture;

typedef struct
{
  SfCoord pixel;
  SfVector normal;
  SfColor step;
  float strength;
} Start;

typedef enum
{
  EDGE_FOUND,
  EDGE_MISSING,
  EDGE_HIDDEN,
} Sighting;

SF_INLINE SfColor
guide_at (const Picture *picture, int x, int y)
{
  const SfBox window = picture->layout->window;
  const uint32_t rgba =
    sf_weigh_by_alpha (sf_plane_pixel (picture->guide, window.left + x, window.top + y));

  return __builtin_convertvector ((Channels) { sf_channel (rgba, 0), sf_channel (rgba, 1),
                                               sf_channel (rgba, 2), sf_channel (rgba, 3) },
                                  SfColor);
}

/* A pixel of a coarser level is the mean of four of its parts. */
SF_INLINE bool
read_pixel (const Picture *picture, SfCoord pixel, SfColor *color)
{
  if (!sf_layout_is_known (picture->layout, picture->level, pixel))
    return false;

  const int side = 1 << picture->level;
  const int left = pixel.x * side + side / 4;
  const int top = pixel.y * side + side / 4;

  *color = guide_at (picture, left, top);
  if (side > 1)
    *color = 0.25f
             * (*color + guide_at (picture, left + side / 2, top)
                + guide_at (picture, left, top + side / 2)
                + guide_at (picture, left + side / 2, top + side / 2));

  return true;
}

static bool
interpolate (const Picture *picture, SfVector point, SfColor *color)
{
  const SfCoord first = sf_pixel_under ((SfVector) { point.x - 0.5f, point.y - 0.5f });
  const SfVector share = sf_step (point, -1, sf_center_of (first));
  SfColor parts[4];

  for (int i = 0; i < 4; i++)
    if (!read_pixel (picture, sf_coord (first.x + i % 2, first.y + i / 2), &parts[i]))
      return false;

  const SfColor upper = parts[0] + share.x * (parts[1] - parts[0]);
  const SfColor lower = parts[2] + share.x * (parts[3] - parts[2]);

  *color = upper + share.y * (lower - upper);

  return true;
}

/* Sobel's gradient, in the direction in which the colour changes most. */
static bool
measure_start (const Picture *picture, SfCoord pixel, Start *start)
{
  SfColor across = { 0 };
  SfColor down = { 0 };
  SfColor color;

  for (int y = -1; y <= 1; y++)
    for (int x = -1; x <= 1; x++)
      {
        if (!read_pixel (picture, sf_coord (pixel.x + x, pixel.y + y), &color))
          return false;
        across += (float) (x * (2 - y * y)) / 4 * color;
        down += (float) (y * (2 - x * x)) / 4 * color;
      }

  const SfColor larger = sf_color_dot (across, across) > sf_color_dot (down, down) ? across : down;
  const SfVector normal =
    sf_vector_towards ((SfVector) { 0, 0 },
                       (SfVector) { sf_color_dot (across, larger), sf_color_dot (down, larger) });
  const SfColor step = normal.x * across + normal.y * down;

  *start = (Start) { pixel, normal, step, sqrtf (sf_color_dot (step, step)) };

  return start->strength > FAINTEST_EDGE;
}

static int
compare_starts (const void *first, const void *second)
{
  const Start *a = first;
  const Start *b = second;

  if (a->strength != b->strength)
    return a->strength > b->strength ? -1 : 1;

  return a->pixel.y != b->pixel.y ? a->pixel.y - b->pixel.y : a->pixel.x - b->pixel.x;
}

/* Counts the edges' pixels in the rim, and lists them unless `starts` is NULL. */
static int
list_starts (const Picture *picture, Start *starts)
{
  const SfHoleTiles *tiles = &picture->layout->levels[picture->level].tiles;
  int count = 0;

  for (int i = 0; i < tiles->count * SF_TILE_AREA; i++)
    {
      const SfCoord pixel = sf_hole_tile_spot (tiles, i);
      const uint8_t state = sf_layout_state (picture->layout, picture->level, pixel);

      if (state & SF_STATE_TARGET && state >> SF_RING_SHIFT == SF_RING_KNOWN)
        count += !starts || measure_start (picture, pixel, &starts[count]);
    }

  return count;
}

/* Looks across the line for a step like `step`, moves `point` onto it, and updates the step. */
static Sighting
look_for_edge (const Picture *picture, const SfFillLine *line, SfVector *point, SfColor *step,
               SfColor sides[2])
{
  SfColor profile[2 * PROFILE_REACH + 1];
  SfColor ends[2];
  float slopes[2 * PROFILE_REACH] = { 0 };
  int peak = PROFILE_REACH;

  for (int i = 0; i <= 2 * PROFILE_REACH; i++)
    if (!interpolate (picture, sf_step (*point, (float) (i - PROFILE_REACH), line->normal),
                      &profile[i]))
      return EDGE_HIDDEN;

  for (int i = 1; i < 2 * PROFILE_REACH; i++)
    slopes[i] = sf_color_dot (profile[i + 1] - profile[i - 1], *step);
  for (int i = PROFILE_REACH - 1; i <= PROFILE_REACH + 1; i++)
    peak = slopes[i] > slopes[peak] ? i : peak;

  const float before = slopes[peak] - slopes[peak - 1];
  const float after = slopes[peak] - slopes[peak + 1];

  if (slopes[peak] < FADED_SHARE * sf_color_dot (*step, *step) || before <= 0 || after < 0)
    return EDGE_MISSING;

  const float stray = (float) (peak - PROFILE_REACH) + 0.5f * (before - after) / (before + after);

  *point = sf_step (*point, stray, line->normal);
  for (int i = 0; i < 2; i++)
    if (!interpolate (picture, sf_step (*point, i ? 1 : -1, sf_line_tangent (line)), &ends[i]))
      return EDGE_HIDDEN;
  if (fabsf (stray) > MOST_STRAY
      || fabsf (sf_color_dot (ends[1] - ends[0], *step)) > MOST_SKEW * slopes[peak])
    return EDGE_MISSING;

  *step += ADAPTION * (profile[peak + 1] - profile[peak - 1] - *step);
  sides[0] = profile[peak - 2];
  sides[1] = profile[peak + 2];

  return sf_color_dot (*step, *step) > sf_square (FAINTEST_EDGE / 2) ? EDGE_FOUND : EDGE_MISSING;
}

/* Turns the line so that it leads away from the hole. False if it does not lead into one. */
static bool
face_outwards (const Picture *picture, SfFillLine *line, SfColor *step)
{
  for (int along = 2; along <= 3 * SF_PATCH_SIDE; along += 2)
    for (int way = -1; way <= 1; way += 2)
      if (sf_layout_role (picture->layout, picture->level,
                          sf_pixel_under (sf_line_point (line, (float) (way * along), 0)))
          == SF_FILL_HOLE)
        {
          line->normal = sf_step ((SfVector) { 0, 0 }, (float) -way, line->normal);
          *step *= (float) -way;
          return true;
        }

  return false;
}

static void
add_point (SfStub *stub, SfVector point, const SfColor sides[2])
{
  stub->points[stub->count++] = point;
  for (int i = 0; i < 2; i++)
    stub->sides[i] += (sides[i] - stub->sides[i]) / (float) sf_min (stub->count, 24);

  /* A long stub hardly turns for one more point. */
  if (stub->count < FEWEST_POINTS - 1)
    stub->line.middle =
      sf_step (stub->line.middle, sf_line_across (&stub->line, point), stub->line.normal);
  else if (stub->count % (1 + stub->count / 8) == 0)
    sf_line_fit (&stub->line, stub->points, stub->count, false);
}

static bool
follow (const Picture *picture, const Start *start, SfStub *stub)
{
  SfColor step = start->step;
  int misses = 0;
  int hidden = 0;
  int credit = 1; /* an edge must show more often than not */

  *stub = (SfStub) { .line = { .middle = sf_center_of (start->pixel), .normal = start->normal } };
  if (!face_outwards (picture, &stub->line, &step))
    return false;

  for (int i = 0; stub->count < SF_STUB_POINTS && credit >= 0 && hidden <= MOST_HIDDEN
                  && misses <= MOST_MISSES + stub->count / 8;
       i++)
    {
      SfVector point = sf_line_point (&stub->line, STRIDE * (float) i, 0);
      SfColor sides[2];
      const Sighting sighting = look_for_edge (picture, &stub->line, &point, &step, sides);

      hidden = sighting == EDGE_HIDDEN ? hidden + 1 : 0;
      misses = sighting == EDGE_FOUND ? 0 : misses + (sighting == EDGE_MISSING);
      credit += (sighting == EDGE_FOUND) - (sighting == EDGE_MISSING);
      if (sighting == EDGE_FOUND)
        add_point (stub, point, sides);
    }

  stub->length = STRIDE * (float) stub->count;

  return stub->count >= FEWEST_POINTS;
}

/* Whether a start lies on the first part of a stub, with the same colour on the same side. */
static bool
is_taken (const SfStubs *stubs, const Start *start)
{
  const SfVector point = sf_center_of (start->pixel);

  for (const SfStub *stub = stubs->stubs; stub < stubs->stubs + stubs->count; stub++)
    if (fabsf (sf_line_across (&stub->line, point)) < 2
        && fabsf (sf_line_along (&stub->line, point)) < 2 * SF_PATCH_SIDE
        && sf_dot (start->normal, stub->line.normal)
               * sf_color_dot (start->step, stub->sides[1] - stub->sides[0])
             > 0
        && fabsf (sf_dot (start->normal, stub->line.normal)) > 0.8f)
      return true;

  return false;
}

SfStatus
sf_stubs_find (SfStubs *stubs, const SfPlane *guide, const SfFillLayout *layout)
{
  const Picture picture = { guide, layout,
                            sf_max (layout->level_count - 1 - FINER_THAN_COARSEST, 0) };
  SF_AUTO_FREE Start *starts = sf_alloc (list_starts (&picture, NULL) + 1, sizeof *starts);

  if (!starts)
    return SF_ERROR_MEMORY;

  const int count = list_starts (&picture, starts);

  qsort (starts, count, sizeof *starts, compare_starts);
  stubs->level = picture.level;
  stubs->count = 0;
  for (int i = 0; i < sf_min (count, MOST_STARTS) && stubs->count < SF_MOST_STUBS; i++)
    if (!is_taken (stubs, &starts[i]) && follow (&picture, &starts[i], &stubs->stubs[stubs->count]))
      stubs->count++;

  return SF_OK;
}

float
sf_line_fit (SfFillLine *line, const SfVector *points, int count, bool may_bend)
{
  SfLeastSquares squares = { .count = may_bend ? 3 : 2 };
  double change[3][4] = { 0 };
  float sum = 0;

  for (int i = 0; i < count; i++)
    {
      const SfVector step = sf_step (points[i], -1, line->middle);
      const double terms[3] = { 1, sf_line_along (line, points[i]), sf_dot (step, step) / 2 };

      sf_least_squares_add (&squares, terms, (SfColor) { sf_line_across (line, points[i]) });
    }

  sf_least_squares_solve (&squares, change);
  line->middle = sf_step (line->middle, (float) change[0][0], line->normal);
  line->normal =
    sf_vector_towards ((SfVector) { 0, 0 },
                       sf_step (line->normal, (float) -change[1][0], sf_line_tangent (line)));
  line->bend += (float) change[2][0];

  for (int i = 0; i < count; i++)
    sum += sf_square (sf_line_across (line, points[i]));

  return sqrtf (sum / (float) count);
}
