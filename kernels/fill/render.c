/* Copies each pixel of a hole from its origin, and adds the membrane that closes the steps where
 * two pieces meet, or a piece and the rim.
 *
 * Steps are measured on the pixels that are rendered, so each layer gets its own membrane, at its
 * own precision. They are measured in tones (see surface.h). Only material and known pixels are
 * read, so the hole is written in place.
 *
 * Within a smooth rim the pieces only bring their grain, and the surface gives the colour.
 */
#include "core/memory.h"
#include "fill/fill.h"
#include "fill/membrane.h"
#include "fill/surface.h"

enum
{
  CYCLES = 4,
  DRAFT_CYCLES = 2,
};

/* A step of more than this, in tones, is taken for an edge. Closing it would smear its colour over
 * the surroundings, so it counts for less. Chosen as synthesis.c says. */
static const float EDGE_STEP = 0.17f;

/* The same beside an object, where only a faint step can be one within the background. */
static const float OBJECT_STEP = 0.06f;

/* A correction fades over this many pixels of the coarsest level. Otherwise the shading of each
 * piece would add up across a wide extension. */
static const float FADING_LENGTH = 16;

/* Where a hole is open, as at the frame, no rim holds the membrane, and its corrections can add up
 * to colours that the picture does not have. So rough material is held to its own colour there.
 * Smooth material stays free, so that a sky's gradient goes on. Chosen on the corners of 48 rotated
 * photographs. */
static const float OPEN_ANCHOR = 8;    /* for each pixel of the coarsest level */
static const float ROUGH_STEP = 0.03f; /* between neighbours, in tones */

/* A pixel next to an object takes this much of its colour, or the outline would be jagged. */
static const float OBJECT_SHARE = 0.35f;

/* A smaller correction leaves a pixel's bits as they are. */
static const float NEGLIGIBLE = 1e-6f;

typedef struct
{
  const SfFillPart *part;
  SfPlane *pixels;
  const SfTransfer *transfer;
  SfMembraneCell *cells; /* NULL if pixels are copied as they are */
  SfSurface surface;     /* if the part has a smooth rim */
} Rendering;

static void *
pixel_at (const Rendering *rendering, int number)
{
  return (uint8_t *) rendering->pixels->pixels + (size_t) number * rendering->pixels->pixel_size;
}

static SfColor
color_at (const Rendering *rendering, int number)
{
  SfColor color;

  sf_decode (rendering->transfer, pixel_at (rendering, number), &color, 1);

  return color;
}

/* What is opaque or clear stays so, and no colour falls below black that was not there. */
SF_INLINE SfColor
correct (SfColor color, SfColor correction)
{
  const SfColor before = sf_tones_of (color);
  const SfColor tones = before + correction;
  const float alpha = color[3] > 0 && color[3] < 1 ? sf_clamp_float (tones[3], 0, 1) : color[3];

  for (int i = 0; i < 3; i++)
    {
      const float tone = before[i] < 0 ? tones[i] : sf_max_float (tones[i], 0);

      color[i] = tone * fabsf (tone) * alpha;
    }
  color[3] = alpha;

  return color;
}

/* What has to be added to one pixel to make it the other. Colour counts as far as both show. */
static SfColor
step_between (const Rendering *rendering, int from, int to)
{
  const SfColor start = sf_tones_of (color_at (rendering, from));
  const SfColor end = sf_tones_of (color_at (rendering, to));
  const float shown = sf_clamp_float (sf_min_float (start[3], end[3]), 0, 1);

  return (end - start) * (SfColor) { shown, shown, shown, 1 };
}

/* The mean over the colour channels. */
SF_INLINE float
squared_step (const Rendering *rendering, SfColor step)
{
  return sf_color_dot (step, step) / (rendering->transfer->encoding.channels > 2 ? 3.0f : 1.0f);
}

static float
open_anchor (const Rendering *rendering, int origin)
{
  const SfColor across = step_between (rendering, origin, origin + 1);
  const SfColor down = step_between (rendering, origin, origin + rendering->part->width);
  const float step = (squared_step (rendering, across) + squared_step (rendering, down)) / 2;
  const float roughness = step / (step + sf_square (ROUGH_STEP));

  return OPEN_ANCHOR * sf_square (roughness) / (float) rendering->part->coarseness;
}

/* The membrane takes up what little the surface misses at the rim. */
static float
couple_to_surface (const Rendering *rendering, SfMembraneCell *cell, int other, SfCoord next)
{
  if (other == SF_ORIGIN_KNOWN)
    {
      const SfColor step =
        sf_tones_of (color_at (rendering, sf_part_number (rendering->part, next)))
        - sf_surface_at (&rendering->surface, next);
      const float weight = squared_step (rendering, step) < sf_square (OBJECT_STEP) ? 0.25f : 0;

      cell->load += weight * step;
      cell->anchor += weight;
    }

  return other >= 0;
}

/* Couples a pixel of the hole to one neighbour, and returns the weight if that is in the hole too.
 * The step is how far each piece would be from the other, if it went on for another pixel. */
SF_INLINE float
couple (const Rendering *rendering, SfMembraneCell *cell, int origin, SfCoord spot, int dx, int dy)
{
  const SfFillPart *part = rendering->part;
  const SfCoord next = { spot.x + dx, spot.y + dy };
  const int other = sf_part_origin (part, next);
  const int stride = dy * part->width + dx;

  if (part->rim.pixels)
    return couple_to_surface (rendering, cell, other, next);

  if (other == SF_ORIGIN_ABSENT)
    {
      cell->anchor += open_anchor (rendering, origin);
      return 0;
    }

  if (other == origin + stride)
    return 1;

  const SfColor step = other < 0
                         ? step_between (rendering, origin + stride, sf_part_number (part, next))
                         : 0.5f
                             * (step_between (rendering, origin + stride, other)
                                + step_between (rendering, origin, other - stride));
  const float edge = other == SF_ORIGIN_OBJECT ? OBJECT_STEP : EDGE_STEP;
  const float weight = sf_square (1 / (1 + squared_step (rendering, step) / sf_square (edge)));

  cell->load += weight * step;
  cell->anchor += other < 0 ? weight : 0;

  return other < 0 ? 0 : weight;
}

static void
assemble_tile (const Rendering *rendering, int tile)
{
  const int *origins = rendering->part->origins.pixels;

  for (int i = tile * SF_TILE_AREA; i < (tile + 1) * SF_TILE_AREA; i++)
    {
      const SfCoord spot = sf_hole_tile_spot (&rendering->part->tiles, i);
      SfMembraneCell cell = { 0 };

      if (origins[i] >= 0)
        {
          cell.anchor = 1 / sf_square (FADING_LENGTH * (float) rendering->part->coarseness);
          couple (rendering, &cell, origins[i], spot, -1, 0);
          couple (rendering, &cell, origins[i], spot, 0, -1);
          cell.right = couple (rendering, &cell, origins[i], spot, 1, 0);
          cell.down = couple (rendering, &cell, origins[i], spot, 0, 1);
        }

      rendering->cells[i] = cell;
    }
}

/* The number of a neighbour that belongs to an object, or -1. */
static int
find_object_beside (const SfFillPart *part, SfCoord pixel)
{
  for (int way = 0; way < 4 && part->has_objects; way++)
    if (sf_part_origin (part, sf_coord_add (pixel, sf_step_towards (way))) == SF_ORIGIN_OBJECT)
      return sf_part_number (part, sf_coord_add (pixel, sf_step_towards (way)));

  return -1;
}

/* Finds the colour of the pixel with that index among the tiles. False if it is outside the hole,
 * or keeps its origin's bits. */
SF_INLINE bool
find_color (const Rendering *rendering, int index, SfColor *color)
{
  const SfFillPart *part = rendering->part;
  const int origin = ((const int *) part->origins.pixels)[index];

  if (origin < 0 || !rendering->cells)
    return false;

  const SfCoord pixel = sf_hole_tile_spot (&part->tiles, index);
  const int object = find_object_beside (part, pixel);
  SfColor correction = rendering->cells[index].value;

  if (part->rim.pixels)
    correction += sf_surface_at (&rendering->surface, pixel)
                  - sf_surface_at (&rendering->surface, sf_part_pixel (part, origin));
  if (object < 0 && !(sf_color_dot (correction, correction) > sf_square (NEGLIGIBLE)))
    return false;

  *color = correct (color_at (rendering, origin), correction);
  if (object >= 0)
    *color += OBJECT_SHARE * (color_at (rendering, object) - *color);

  return true;
}

/* New colours are encoded in runs, which is several times as fast as one by one. */
static void
paint_row (const Rendering *rendering, int first)
{
  const SfFillPart *part = rendering->part;
  const int *origins = (const int *) part->origins.pixels + first;
  const int number = sf_part_number (part, sf_hole_tile_spot (&part->tiles, first));
  SfColor colors[SF_TILE_SIDE];

  for (int x = 0; x < SF_TILE_SIDE; x++)
    {
      const int start = x;

      while (x < SF_TILE_SIDE && find_color (rendering, first + x, &colors[x]))
        x++;
      if (x > start)
        sf_encode (rendering->transfer, colors + start, pixel_at (rendering, number + start),
                   x - start);
      if (x < SF_TILE_SIDE && origins[x] >= 0)
        memcpy (pixel_at (rendering, number + x), pixel_at (rendering, origins[x]),
                rendering->pixels->pixel_size);
    }
}

static void
paint_tile (const Rendering *rendering, int tile)
{
  for (int y = 0; y < SF_TILE_SIDE; y++)
    paint_row (rendering, tile * SF_TILE_AREA + y * SF_TILE_SIDE);
}

static void
for_each_tile (const Rendering *rendering, void (*step) (const Rendering *, int), const SfJob *job)
{
#pragma omp parallel for num_threads(sf_job_threads(job)) schedule(dynamic, 16)
  for (int tile = 0; tile < rendering->part->tiles.count; tile++)
    step (rendering, tile);
}

static SfStatus
level (Rendering *rendering, int cycles, SfMeter *meter)
{
  const SfFillPart *part = rendering->part;

  if (part->rim.pixels)
    sf_surface_fit (&rendering->surface, part, rendering->pixels, rendering->transfer);
  for_each_tile (rendering, assemble_tile, meter->job);

  return sf_membrane_solve (rendering->cells, &part->tiles, cycles, meter);
}

SfStatus
sf_fill_render (const SfFill *fill, SfPlane *pixels, const SfEncoding *encoding, const SfJob *job)
{
  const bool is_mixed = encoding->is_color && encoding->sample != SF_SAMPLE_INDEX;
  const int cycles = fill->is_draft ? DRAFT_CYCLES : CYCLES;
  SfMeter meter = { job, fill->count * cycles + 1, 0 };
  Rendering renderings[SF_MOST_PARTS];
  SfTransfer transfer;
  size_t area = 0;

  for (int i = 0; i < fill->count && is_mixed; i++)
    area += sf_plane_area (&fill->parts[i].origins);

  SF_AUTO_FREE SfMembraneCell *cells = sf_alloc (area + 1, sizeof *cells);

  if (!cells)
    return SF_ERROR_MEMORY;

  sf_transfer_init (&transfer, encoding);
  for (int i = 0; i < fill->count; i++)
    {
      const SfFillPart *part = &fill->parts[i];

      renderings[i] = (Rendering) { part, pixels, .transfer = &transfer };
      if (is_mixed && !part->is_thin)
        {
          area -= sf_plane_area (&part->origins);
          renderings[i].cells = cells + area;
          SF_TRY (level (&renderings[i], cycles, &meter));
        }
    }

  for (int i = 0; i < fill->count; i++)
    for_each_tile (&renderings[i], paint_tile, job);

  return SF_OK;
}
