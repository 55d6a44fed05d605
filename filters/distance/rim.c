/* The rim of opaque art on a plain ground. Anti-aliasing has mixed the ground's colour into it, so
 * it is no colour to spread, and it would show as a seam beside an outline. */
#include <math.h>

#include "core/transfer-steps.h"
#include "filters/distance/paint.h"

enum
{
  /* A pixel's depth is its layer of the rim, counted from 1, or else one of these. */
  GROUND = 0,
  SOLID = UINT8_MAX,

  WIDEST_RIM = 4,
  CONTRAST_STEPS = 1024, /* of a level, in a sum */
};

/* Under a box filter, the outermost layer has at most 0.9 of the contrast of the next one. Once
 * that has shown the edge to be soft, less evidence will do for the layers within. */
#define SOFT_OUTER_LAYER 0.94
#define SOFT_INNER_LAYER 0.997

/* A ground is plain if the art stands out by this many times its own unevenness. */
#define PLAIN_GROUND 3

/* The share of a layer that has to look like a mixture. The rest may be texture or noise. */
#define MIXED_SHARE 0.6

typedef struct
{
  SfPlane colors; /* 8-bit RGBA */
  SfPlane depths;
  SfColor ground;
  float unevenness; /* the mean contrast of the ground's own pixels */
  int layers;
} Rim;

static void
clear_rim (Rim *rim)
{
  sf_plane_clear (&rim->colors);
  sf_plane_clear (&rim->depths);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Rim, clear_rim)

static int
depth_at (const Rim *rim, size_t index)
{
  return ((const uint8_t *) rim->depths.pixels)[index];
}

static SfColor
difference_at (const Rim *rim, size_t index)
{
  const uint8_t *color = (const uint8_t *) rim->colors.pixels + 4 * index;

  return (SfColor) { color[0], color[1], color[2], 0 } - rim->ground;
}

static float
dot (SfColor one, SfColor other)
{
  return one[0] * other[0] + one[1] * other[1] + one[2] * other[2];
}

static float
contrast_at (const Rim *rim, size_t index)
{
  return sqrtf (dot (difference_at (rim, index), difference_at (rim, index)));
}

/* The pixels of the 3 × 3 square around one. Returns their number. */
static int
find_neighbors (const Rim *rim, size_t index, size_t neighbors[9])
{
  const int width = rim->depths.width;
  const int x = (int) (index % width);
  const int y = (int) (index / width);
  int count = 0;

  for (int row = MAX (y - 1, 0); row <= MIN (y + 1, rim->depths.height - 1); row++)
    for (int column = MAX (x - 1, 0); column <= MIN (x + 1, width - 1); column++)
      neighbors[count++] = (size_t) row * width + column;

  return count;
}

/* The neighbour with the most contrast, or for a `sign` of -1 with the least. Unless that clearly
 * differs, it is the pixel itself. */
static size_t
step (const Rim *rim, size_t index, float sign)
{
  size_t neighbors[9];
  size_t best = index;
  float most = sign * contrast_at (rim, index) + 2;

  for (int i = find_neighbors (rim, index, neighbors); i--;)
    if (sign * contrast_at (rim, neighbors[i]) > most)
      most = sign * contrast_at (rim, best = neighbors[i]);

  return best;
}

/* The sums are of integers, so the threads' order does not matter. */
static void
survey_ground (Rim *rim, const SfJob *job)
{
  const size_t area = sf_plane_area (&rim->depths);
  const uint8_t (*colors)[4] = rim->colors.pixels;
  int64_t red = 0, green = 0, blue = 0, count = 0, contrast = 0;

#pragma omp parallel for num_threads(sf_job_threads(job)) reduction(+ : red, green, blue, count)
  for (size_t i = 0; i < area; i++)
    if (depth_at (rim, i) == GROUND)
      {
        red += colors[i][0];
        green += colors[i][1];
        blue += colors[i][2];
        count++;
      }

  count = MAX (count, 1);
  rim->ground = (SfColor) { (float) ((double) red / count), (float) ((double) green / count),
                            (float) ((double) blue / count), 0 };

#pragma omp parallel for num_threads(sf_job_threads(job)) reduction(+ : contrast)
  for (size_t i = 0; i < area; i++)
    if (depth_at (rim, i) == GROUND)
      contrast += (int) (CONTRAST_STEPS * contrast_at (rim, i));

  rim->unevenness = (float) ((double) contrast / count / CONTRAST_STEPS);
}

/* The next pixel of a depth, at or after `index`. Rims are sparse, so a search beats a loop. */
static size_t
next_at_depth (const Rim *rim, size_t index, int depth)
{
  const uint8_t *depths = rim->depths.pixels;
  const size_t area = sf_plane_area (&rim->depths);
  const uint8_t *found = memchr (depths + index, depth, area - index);

  return found ? (size_t) (found - depths) : area;
}

static bool
touches (const uint8_t *const rows[3], int x, int depth)
{
  return rows[0][x] == depth || rows[1][x] == depth || rows[2][x] == depth;
}

static void
mark_layer (Rim *rim, int layer)
{
  const SfPlane *depths = &rim->depths;
  const int last = depths->width - 1;

  for (int y = 0; y < depths->height; y++)
    {
      uint8_t *row = sf_plane_row (depths, y);
      const uint8_t *const rows[] = { sf_plane_row (depths, MAX (y - 1, 0)), row,
                                      sf_plane_row (depths, MIN (y + 1, depths->height - 1)) };

      for (int x = 0; x <= last; x++)
        if (row[x] == SOLID
            && (touches (rows, MAX (x - 1, 0), layer - 1) || touches (rows, x, layer - 1)
                || touches (rows, MIN (x + 1, last), layer - 1)))
          row[x] = layer;
    }
}

/* Whether a colour lies near the line from the ground's to that of a purer pixel. */
static bool
is_mixture (SfColor own, SfColor pure)
{
  const float aside = dot (own, own) - sf_square (dot (own, pure)) / fmaxf (dot (pure, pure), 1);

  return aside <= sf_square (0.25f * sqrtf (dot (own, own)) + 4);
}

/* One pixel cannot tell anti-aliasing from texture or from a drawn contour, so the whole layer
 * decides. Unless it `is_assumed` to be soft, it must also be fainter than what lies within. */
static bool
is_soft_layer (const Rim *rim, int layer, bool is_assumed)
{
  double pixels = 0, mixtures = 0, pure_contrast = 0, outer_contrast = 0, inner_contrast = 0;

  for (size_t i = 0; (i = next_at_depth (rim, i, layer)) < sf_plane_area (&rim->depths); i++)
    {
      const size_t pure = step (rim, i, 1);
      size_t neighbors[9];
      float inner = 0;
      int count = 0;

      for (int j = find_neighbors (rim, i, neighbors); j--;)
        if (depth_at (rim, neighbors[j]) == SOLID)
          {
            inner += contrast_at (rim, neighbors[j]);
            count++;
          }

      pixels++;
      mixtures += is_mixture (difference_at (rim, i), difference_at (rim, pure));
      pure_contrast += contrast_at (rim, pure);
      outer_contrast += count ? contrast_at (rim, i) : 0;
      inner_contrast += count ? inner / (float) count : 0;
    }

  return pure_contrast > PLAIN_GROUND * rim->unevenness * pixels && mixtures > MIXED_SHARE * pixels
         && (is_assumed
             || outer_contrast
                  < (layer == 1 ? SOFT_OUTER_LAYER : SOFT_INNER_LAYER) * inner_contrast);
}

static SfStatus
find_rim (Rim *rim, SfCell cell, const Babl *format, const SfDistanceParams *params,
          bool is_assumed, const SfJob *job)
{
  const uint16_t *coverage = cell.coverage->pixels;
  const int threshold = sf_distance_threshold (params);

  SF_TRY (sf_convert_pixels (cell.art, format, sf_format_rgba (format), &rim->colors, job));
  SF_TRY (sf_plane_init (&rim->depths, cell.art->width, cell.art->height, 1));
  for (size_t i = 0; i < sf_plane_area (cell.art); i++)
    ((uint8_t *) rim->depths.pixels)[i] = (coverage[i] >= threshold) != params->invert ? SOLID
                                                                                       : GROUND;

  survey_ground (rim, job);
  for (; rim->layers < WIDEST_RIM; rim->layers++)
    {
      mark_layer (rim, rim->layers + 1);
      if (!is_soft_layer (rim, rim->layers + 1, is_assumed && rim->layers == 0))
        break;
    }

  return SF_OK;
}

/* The nearest pixel whose colour is the art's alone, or for the open ground one of that. */
static size_t
purest_near (const Rim *rim, size_t index)
{
  for (int i = 0; i <= rim->layers && depth_at (rim, index) <= rim->layers; i++)
    index = step (rim, index, 1);

  return index;
}

SfStatus
sf_find_islands (SfCell cell, const void *data, SfPlane *islands, SfJob *job)
{
  const SfDistanceRequest *request = data;
  const SfDistanceParams params = sf_distance_params (&request->settings, request->source);
  const uint16_t *coverage = cell.coverage->pixels;
  g_auto (Rim) rim = { 0 };

  SF_TRY (find_rim (&rim, cell, request->format, &params, params.defringe, job));
  SF_TRY (sf_plane_init_zeroed (islands, cell.art->width, cell.art->height, sizeof (uint16_t)));
  if (params.edges == SF_EDGES_PIXEL && !params.defringe)
    rim.layers = 0;

  for (size_t i = 0; i < sf_plane_area (islands); i++)
    if (depth_at (&rim, i) != GROUND && purest_near (&rim, i) == i)
      ((uint16_t *) islands->pixels)[i] = request->source == SF_SOURCE_LUMINANCE
                                            ? UINT16_MAX
                                            : coverage[i] ^ (params.invert ? UINT16_MAX : 0);

  return SF_OK;
}

/* How much of a pixel is ink. Sets the pixels that have the colours of its ink and of its paper. */
static float
unmix (const Rim *rim, size_t index, size_t *ink, size_t *paper)
{
  const int depth = depth_at (rim, index);
  const float contrast = contrast_at (rim, index);

  *ink = *paper = index;
  if (depth > rim->layers || (depth == GROUND && contrast <= rim->unevenness + 2))
    return depth != GROUND;

  const size_t pure = purest_near (rim, index);

  if (pure == index || depth_at (rim, pure) == GROUND)
    return depth != GROUND;

  *ink = pure;
  for (int i = 0; i <= rim->layers; i++)
    *paper = step (rim, *paper, -1);

  return (contrast - contrast_at (rim, *paper))
         / (contrast_at (rim, pure) - contrast_at (rim, *paper));
}

SfStatus
sf_lift_ink (SfCell cell, const Babl *art_format, const SfDistanceParams *params,
             const Babl *format, SfPlane *ink, SfPlane *paper, const SfJob *job)
{
  const SfEncoding encoding = sf_encoding_of (format, true);
  g_auto (Rim) rim = { 0 };
  SF_AUTO_PLANE art = { 0 };

  SF_TRY (find_rim (&rim, cell, art_format, params, true, job));
  if (rim.layers == 0)
    return SF_OK;

  SF_TRY (sf_convert_pixels (cell.art, art_format, format, &art, job));
  SF_TRY (sf_plane_init (ink, art.width, art.height, art.pixel_size));
  SF_TRY (sf_plane_init (paper, art.width, art.height, art.pixel_size));

  const size_t size = art.pixel_size;

#pragma omp parallel for num_threads(sf_job_threads(job))
  for (size_t i = 0; i < sf_plane_area (&art); i++)
    {
      const size_t alpha = (i + 1) * encoding.channels - 1;
      size_t of_ink, of_paper;
      const float share = unmix (&rim, i, &of_ink, &of_paper);

      memcpy ((char *) ink->pixels + i * size, (char *) art.pixels + of_ink * size, size);
      memcpy ((char *) paper->pixels + i * size, (char *) art.pixels + of_paper * size, size);
      sf_store_sample (ink->pixels, alpha, encoding.sample, share);
      sf_store_sample (paper->pixels, alpha, encoding.sample, share < 1);
    }

  return SF_OK;
}
