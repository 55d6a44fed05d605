/* Copies each pixel of a hole from its origin, and adds the membrane that closes the steps where
 * two pieces meet, or a piece and the rim.
 *
 * Steps are measured on the pixels that are rendered, so each layer gets its own membrane, at its
 * own precision. They are measured in tones: the square root of linear RGB, which is close to what
 * the eye sees, and alpha. Only material and known pixels are read, so the hole is written in
 * place.
 */
#include "core/memory.h"
#include "core/transfer-steps.h"
#include "fill/fill.h"
#include "fill/membrane.h"
#include "fill/origin.h"

enum
{
  CYCLES = 4,
  DRAFT_CYCLES = 2,
};

/* A step of more than this, in tones, is taken for an edge. Closing it would smear its colour over
 * the surroundings, so it counts for less. Chosen as synthesis.c says. */
static const float EDGE_STEP = 0.17f;

/* A correction fades over this many pixels of the coarsest level. Otherwise the shading of each
 * piece would add up across a wide extension. */
static const float FADING_LENGTH = 16;

/* Where a hole is open, as at the frame, no rim holds the membrane, and its corrections can add up
 * to colours that the picture does not have. So rough material is held to its own colour there.
 * Smooth material stays free, so that a sky's gradient goes on. Chosen on the corners of 48 rotated
 * photographs. */
static const float OPEN_ANCHOR = 8;    /* for each pixel of the coarsest level */
static const float ROUGH_STEP = 0.03f; /* between neighbours, in tones */

/* A smaller correction leaves a pixel's bits as they are. */
static const float NEGLIGIBLE = 1e-6f;

typedef struct
{
  const SfFill *fill;
  SfPlane *pixels;
  const SfPlane *coverage;
  SfTransfer transfer;
  SfMembraneCell *cells; /* NULL if pixels are copied as they are */
} Rendering;

static void *
pixel_at (const Rendering *rendering, int number)
{
  return (uint8_t *) rendering->pixels->pixels + (size_t) number * rendering->pixels->pixel_size;
}

static int
number_of (const SfFill *fill, SfCoord spot)
{
  return (fill->window.top + spot.y) * fill->width + fill->window.left + spot.x;
}

static SfColor
color_at (const Rendering *rendering, int number)
{
  SfColor color;

  sf_decode (&rendering->transfer, pixel_at (rendering, number), &color, 1);

  return color;
}

SF_INLINE SfColor
to_tones (SfColor color)
{
  const SfColor plain = color * sf_unweighting (color[3]);

  for (int i = 0; i < 3; i++)
    color[i] = copysignf (sqrtf (fabsf (plain[i])), plain[i]);

  return color;
}

/* What is opaque or clear stays so, and no colour falls below black that was not there. */
SF_INLINE SfColor
correct (SfColor color, SfColor correction)
{
  const SfColor before = to_tones (color);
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
  const SfColor start = to_tones (color_at (rendering, from));
  const SfColor end = to_tones (color_at (rendering, to));
  const float shown = sf_clamp_float (sf_min_float (start[3], end[3]), 0, 1);

  return (end - start) * (SfColor) { shown, shown, shown, 1 };
}

SF_INLINE float
squared_length (SfColor color)
{
  const SfColor squares = color * color;

  return (squares[0] + squares[1]) + (squares[2] + squares[3]);
}

/* The mean over the colour channels. */
SF_INLINE float
squared_step (const Rendering *rendering, SfColor step)
{
  return squared_length (step) / (rendering->transfer.encoding.channels > 2 ? 3.0f : 1.0f);
}

static float
open_anchor (const Rendering *rendering, int origin)
{
  const SfColor across = step_between (rendering, origin, origin + 1);
  const SfColor down = step_between (rendering, origin, origin + rendering->fill->width);
  const float step = (squared_step (rendering, across) + squared_step (rendering, down)) / 2;
  const float roughness = step / (step + sf_square (ROUGH_STEP));

  return OPEN_ANCHOR * sf_square (roughness) / (float) rendering->fill->coarseness;
}

/* Couples a pixel of the hole to one neighbour, and returns the weight if that is in the hole too.
 * The step is how far each piece would be from the other, if it went on for another pixel. */
SF_INLINE float
couple (const Rendering *rendering, SfMembraneCell *cell, int origin, SfCoord spot, int dx, int dy)
{
  const SfFill *fill = rendering->fill;
  const SfCoord next = { spot.x + dx, spot.y + dy };
  const int index = sf_hole_tile_index (&fill->tiles, next.x, next.y);
  const int other = index < 0 ? SF_ORIGIN_ABSENT : ((const int *) fill->origins.pixels)[index];
  const int stride = dy * fill->width + dx;

  if (other == SF_ORIGIN_ABSENT)
    {
      cell->anchor += open_anchor (rendering, origin);
      return 0;
    }

  if (other == origin + stride)
    return 1;

  const SfColor step = other == SF_ORIGIN_KNOWN
                         ? step_between (rendering, origin + stride, number_of (fill, next))
                         : 0.5f
                             * (step_between (rendering, origin + stride, other)
                                + step_between (rendering, origin, other - stride));
  const float weight = sf_square (1 / (1 + squared_step (rendering, step) / sf_square (EDGE_STEP)));

  cell->load += weight * step;
  cell->anchor += other == SF_ORIGIN_KNOWN ? weight : 0;

  return other == SF_ORIGIN_KNOWN ? 0 : weight;
}

static void
assemble_tile (const Rendering *rendering, int tile)
{
  const int *origins = rendering->fill->origins.pixels;

  for (int i = tile * SF_TILE_AREA; i < (tile + 1) * SF_TILE_AREA; i++)
    {
      const SfCoord spot = sf_hole_tile_spot (&rendering->fill->tiles, i);
      SfMembraneCell cell = { 0 };

      if (origins[i] >= 0)
        {
          cell.anchor = 1 / sf_square (FADING_LENGTH * (float) rendering->fill->coarseness);
          couple (rendering, &cell, origins[i], spot, -1, 0);
          couple (rendering, &cell, origins[i], spot, 0, -1);
          cell.right = couple (rendering, &cell, origins[i], spot, 1, 0);
          cell.down = couple (rendering, &cell, origins[i], spot, 0, 1);
        }

      rendering->cells[i] = cell;
    }
}

static void
paint_pixel (const Rendering *rendering, int number, int origin, SfColor correction)
{
  const uint16_t *coverage = rendering->coverage ? rendering->coverage->pixels : NULL;
  const int covered = coverage ? coverage[number] : UINT16_MAX;
  const bool is_indexed = rendering->transfer.encoding.sample == SF_SAMPLE_INDEX;

  if (covered <= (is_indexed ? UINT16_MAX / 2 : 0))
    return;

  if (is_indexed
      || (covered == UINT16_MAX && !(squared_length (correction) > sf_square (NEGLIGIBLE))))
    {
      memcpy (pixel_at (rendering, number), pixel_at (rendering, origin),
              rendering->pixels->pixel_size);
      return;
    }

  const float share = (float) covered / UINT16_MAX;
  SfColor color = correct (color_at (rendering, origin), correction);

  if (covered < UINT16_MAX)
    color = share * color + (1 - share) * color_at (rendering, number);
  sf_encode (&rendering->transfer, &color, pixel_at (rendering, number), 1);
}

static void
paint_tile (const Rendering *rendering, int tile)
{
  const SfFill *fill = rendering->fill;
  const int *origins = fill->origins.pixels;

  for (int i = tile * SF_TILE_AREA; i < (tile + 1) * SF_TILE_AREA; i++)
    if (origins[i] >= 0)
      paint_pixel (rendering, number_of (fill, sf_hole_tile_spot (&fill->tiles, i)), origins[i],
                   rendering->cells ? rendering->cells[i].value : (SfColor) { 0 });
}

static void
for_each_tile (const Rendering *rendering, void (*step) (const Rendering *, int), const SfJob *job)
{
#pragma omp parallel for num_threads(sf_job_threads(job)) schedule(dynamic, 16)
  for (int tile = 0; tile < rendering->fill->tiles.count; tile++)
    step (rendering, tile);
}

SfStatus
sf_fill_render (const SfFill *fill, SfPlane *pixels, const SfEncoding *encoding,
                const SfPlane *coverage, const SfJob *job)
{
  Rendering rendering = { .fill = fill, .pixels = pixels, .coverage = coverage };
  SF_AUTO_FREE SfMembraneCell *cells = NULL;

  sf_transfer_init (&rendering.transfer, encoding);

  if (encoding->is_color && encoding->sample != SF_SAMPLE_INDEX && !fill->is_thin)
    {
      const int cycles = fill->is_draft ? DRAFT_CYCLES : CYCLES;

      rendering.cells = cells = sf_alloc (sf_plane_area (&fill->origins), sizeof *cells);
      if (!cells)
        return SF_ERROR_MEMORY;

      for_each_tile (&rendering, assemble_tile, job);
      SF_TRY (sf_membrane_solve (cells, &fill->tiles, cycles, &(SfMeter) { job, cycles + 1, 0 }));
    }

  for_each_tile (&rendering, paint_tile, job);

  return SF_OK;
}
