/* A rim that one smooth surface explains needs no search: the hole gets that surface, and blocks of
 * the rim for its grain. A search would lose a narrow rim at its coarse levels, and cannot copy the
 * brightest part of a glow from anywhere. */
#include "core/box.h"
#include "core/memory.h"
#include "core/rgba.h"
#include "core/sample.h"
#include "fill/solver.h"
#include "fill/surface.h"

enum
{
  NARROWEST_RIM = 2,
  MOST_DEGREE = 6,
  CELL_SIDE = 8, /* the rim is listed in such squares, so that neighbours stay together */
  BLOCK_TRIES = 24,
  PLAIN_EDGE = 96, /* between two pixels, in all channels together */
};

/* In 8-bit steps of tone: how far the mean of some neighbours may be off, beside so many standard
 * errors; and the deviation from which their grain is a texture. */
static const float MOST_MISFIT = 1.5f;
static const float CHANCE = 3;
static const float MOST_GRAIN = 8;

/* The share of the misfit that a higher degree may leave. */
static const float CLEARLY_BETTER = 0.7f;

/* A surface is not led far beyond its rim, so most of that must be there. */
static const double MOST_OPEN = 0.1;

typedef struct
{
  SfFillPart *part;
  const SfFillLayout *layout;
  const SfPlane *guide;
  SfTransfer transfer;
  SfSurface surface;
  SfBox box;        /* of the window: the hole with the broadest rim */
  SfPlane nearness; /* 16 bits for each pixel of the box: not 0 in the hole and the present rim */
} Rim;

static bool
is_near (const Rim *rim, int x, int y)
{
  const SfCoord place = { x - rim->box.left, y - rim->box.top };

  return place.x >= 0 && place.y >= 0 && place.x < rim->box.width && place.y < rim->box.height
         && *(const uint16_t *) sf_plane_pixel (&rim->nearness, place.x, place.y);
}

static bool
is_in_rim (const Rim *rim, int x, int y)
{
  return is_near (rim, x, y)
         && sf_layout_role (rim->layout, 0, sf_coord (x, y)) == SF_FILL_MATERIAL;
}

static SfColor
grain_at (const Rim *rim, SfCoord pixel)
{
  const SfBox window = rim->part->window;
  SfColor color;

  sf_decode (&rim->transfer,
             sf_plane_pixel (rim->guide, window.left + pixel.x, window.top + pixel.y), &color, 1);

  return 255 * (sf_tones_of (color) - sf_surface_at (&rim->surface, pixel));
}

/* Counts the rim's pixels, and lists them cell by cell unless `pixels` is NULL. */
static int
list_rim (const Rim *rim, SfCoord *pixels)
{
  int count = 0;

  for (int top = rim->box.top; top < rim->box.top + rim->box.height; top += CELL_SIDE)
    for (int left = rim->box.left; left < rim->box.left + rim->box.width; left += CELL_SIDE)
      for (int i = 0; i < CELL_SIDE * CELL_SIDE; i++)
        if (is_in_rim (rim, left + i % CELL_SIDE, top + i / CELL_SIDE))
          {
            if (pixels)
              pixels[count] = sf_coord (left + i % CELL_SIDE, top + i / CELL_SIDE);
            count++;
          }

  return count;
}

static SfStatus
widen_to (Rim *rim, int breadth, const SfJob *job)
{
  SfPlane *list = &rim->part->rim;

  for (int y = 0; y < rim->box.height; y++)
    {
      const uint8_t *states = sf_layout_row (rim->layout, 0, rim->box.top + y) + rim->box.left;
      uint16_t *row = sf_plane_row (&rim->nearness, y);

      for (int x = 0; x < rim->box.width; x++)
        row[x] = (states[x] & SF_STATE_ROLE) == SF_FILL_HOLE;
    }

  SF_TRY (sf_fill_grow (&rim->nearness, breadth, job));
  rim->part->rim_breadth = breadth;
  sf_plane_clear (list);
  SF_TRY (sf_plane_init (list, list_rim (rim, NULL), 1, sizeof (SfCoord)));
  list_rim (rim, list->pixels);

  return SF_OK;
}

static float
largest_channel (SfColor color)
{
  return sf_max_float (sf_max_float (fabsf (color[0]), fabsf (color[1])),
                       sf_max_float (fabsf (color[2]), fabsf (color[3])));
}

/* How far the worst stretch is from the surface, where 1 is as far as it may be. */
static float
measure_misfit (const Rim *rim)
{
  const SfCoord *pixels = rim->part->rim.pixels;
  const int count = rim->part->rim.width;
  float worst = 0;

  for (int first = 0, end; first < count && worst <= 1; first = end)
    {
      SfColor sum = { 0 };
      SfColor squares = { 0 };

      for (end = first; end < sf_min (first + 2 * CELL_SIDE, count); end++)
        {
          const SfColor grain = grain_at (rim, pixels[end]);

          sum += grain;
          squares += grain * grain;
        }

      const float size = (float) (end - first);
      const float grain = sqrtf (largest_channel (squares / size - sum * sum / (size * size)));

      worst =
        sf_max_float (worst, sf_max_float (grain / MOST_GRAIN,
                                           largest_channel (sum / size)
                                             / (MOST_MISFIT + CHANCE * grain / sqrtf (size))));
    }

  return worst;
}

/* Chooses the lowest degree that a higher one does not clearly improve on. */
static bool
is_smooth (Rim *rim)
{
  float least = 1;
  int best = -1;

  for (int degree = 0; degree <= MOST_DEGREE && least > 0; degree += 2)
    {
      rim->part->degree = degree;
      sf_surface_fit (&rim->surface, rim->part, rim->guide, &rim->transfer);

      const float misfit = measure_misfit (rim);

      best = misfit < least ? degree : best;
      least = misfit < least ? CLEARLY_BETTER * misfit : least;
    }

  rim->part->degree = sf_max (best, 0);
  sf_surface_fit (&rim->surface, rim->part, rim->guide, &rim->transfer);

  return best >= 0;
}

static bool
fits_block (const Rim *rim, SfCoord corner, int side)
{
  for (int i = 0; i < side * side; i++)
    if (!is_in_rim (rim, corner.x + i % side, corner.y + i / side))
      return false;

  return true;
}

/* Of a few blocks of the rim, the nearest in colour: masks and indexed pixels are only copied, and
 * grain goes with brightness. */
static bool
choose_block (const Rim *rim, SfCoord corner, int side, uint64_t *random, SfCoord *source)
{
  const SfPlane *list = &rim->part->rim;
  const SfColor wanted = sf_surface_at (&rim->surface, corner);
  float least = INFINITY;

  for (int i = 0; i < BLOCK_TRIES && least > 0; i++)
    {
      const SfCoord place =
        ((const SfCoord *) list->pixels)[sf_random_between (random, 0, list->width - 1)];
      const float distance = largest_channel (sf_surface_at (&rim->surface, place) - wanted);

      if (distance < least && fits_block (rim, place, side))
        {
          *source = place;
          least = distance;
        }
    }

  return least < INFINITY;
}

/* Gives origins to a block that lies within a tile, in quarters if the rim is too narrow for it. */
static void
cover_block (const Rim *rim, SfCoord corner, int side, uint64_t *random)
{
  SfFillPart *part = rim->part;
  SfCoord source = corner;

  if (!choose_block (rim, corner, side, random, &source))
    {
      for (int i = 0; i < 4; i++)
        cover_block (rim, sf_coord_add (corner, sf_coord (i % 2 * side / 2, i / 2 * side / 2)),
                     side / 2, random);
      return;
    }

  for (int i = 0; i < side * side; i++)
    {
      const SfCoord step = { i % side, i / side };
      const SfCoord pixel = sf_coord_add (corner, step);
      const SfFillRole role = sf_layout_role (rim->layout, 0, pixel);

      ((int *) part->origins.pixels)[sf_hole_tile_index (&part->tiles, pixel.x, pixel.y)] =
        role == SF_FILL_HOLE     ? sf_part_number (part, sf_coord_add (source, step))
        : role == SF_FILL_ABSENT ? SF_ORIGIN_ABSENT
                                 : SF_ORIGIN_KNOWN;
    }
}

static SfStatus
cover (const Rim *rim, int variation, const SfJob *job)
{
  const SfHoleTiles *tiles = &rim->part->tiles;

  SF_TRY (sf_plane_init (&rim->part->origins, SF_TILE_AREA, tiles->count, sizeof (int)));

#pragma omp parallel for num_threads(sf_job_threads(job))
  for (int i = 0; i < tiles->count; i++)
    {
      uint64_t random = ((uint64_t) variation << 32) + i;

      cover_block (rim, tiles->corners[i], SF_TILE_SIDE, &random);
    }

  return SF_OK;
}

static uint32_t
guide_at (const Rim *rim, SfCoord pixel)
{
  return sf_weigh_by_alpha ((const uint8_t *) rim->guide->pixels
                            + 4 * (size_t) sf_part_number (rim->part, pixel));
}

/* Whether a pixel is in a hole, and one next to it is not. A hole's role has all bits. */
static bool
is_at_outline (const SfFillLayout *layout, SfCoord pixel)
{
  if (sf_layout_role (layout, 0, pixel) != SF_FILL_HOLE)
    return false;

  const uint8_t *state = sf_layout_row (layout, 0, pixel.y) + pixel.x;
  const int pitch = layout->levels[0].pitch;

  return (state[-1] & state[1] & state[-pitch] & state[pitch] & SF_STATE_ROLE) != SF_FILL_HOLE;
}

/* Looks at the pixels next to the hole. False if an edge or a texture is plain to see there, as in
 * most photographs, or if too few are material. */
static bool
may_be_smooth (const Rim *rim)
{
  const SfHoleTiles *tiles = &rim->part->tiles;
  int material = 0;
  int open = 0;

  for (int i = 0; i < tiles->count * SF_TILE_AREA; i++)
    {
      const SfCoord pixel = sf_hole_tile_spot (tiles, i);

      if (!is_at_outline (rim->layout, pixel))
        continue;

      for (int way = 0; way < 4; way++)
        {
          const SfCoord step = sf_step_towards (way);
          const SfCoord next = sf_coord_add (pixel, step);
          const SfCoord after = sf_coord_add (next, step);
          const SfFillRole role = sf_layout_role (rim->layout, 0, next);

          material += role == SF_FILL_MATERIAL;
          open += role == SF_FILL_CONTEXT || role == SF_FILL_ABSENT;
          if (role == SF_FILL_MATERIAL && sf_layout_is_known (rim->layout, 0, after)
              && sf_pixel_difference (guide_at (rim, next), guide_at (rim, after)) > PLAIN_EDGE)
            return false;
        }
    }

  return material > 0 && open <= MOST_OPEN * material;
}

SfStatus
sf_fill_continue_rim (SfFillPart *part, const SfPlane *guide, const SfFillLayout *layout,
                      int variation, const SfJob *job)
{
  const int broadest = sf_clamp (6 * part->coarseness, 8, 48);
  SF_AUTO_FREE Rim *rim = sf_alloc_zeroed (1, sizeof *rim);
  SF_AUTO_PLANE nearness = { 0 };

  if (!rim)
    return SF_ERROR_MEMORY;

  rim->part = part;
  rim->layout = layout;
  rim->guide = guide;
  rim->box = sf_box_within (sf_box_grow (part->bounds, broadest, part->window), part->window);
  if (!may_be_smooth (rim))
    return SF_OK;

  sf_transfer_init (&rim->transfer, &SF_FILL_GUIDE_ENCODING);
  SF_TRY (sf_plane_init (&nearness, rim->box.width, rim->box.height, sizeof (uint16_t)));
  rim->nearness = nearness;

  int breadth = 0;

  for (int next = NARROWEST_RIM; next <= broadest; breadth = next, next *= 2)
    {
      SF_TRY (widen_to (rim, next, job));
      if (!is_smooth (rim))
        break;
    }

  if (breadth == 0)
    {
      sf_plane_clear (&part->rim);
      return SF_OK;
    }

  SF_TRY (widen_to (rim, breadth, job));
  is_smooth (rim);

  return cover (rim, variation, job);
}
