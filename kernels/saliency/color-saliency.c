/* Each superpixel gets a score from these cues. None of them is its distance from the centre.
 *
 *   boundary connectivity   How much of the picture's boundary it reaches without crossing an edge,
 *                           relative to the area that it reaches. A subject may touch the boundary,
 *                           but a background lies along it.
 *   spread                  How widely its colour is found from side to side.
 *   rarity                  How rare its colour is along the boundary.
 *   skin                    Whether it has the colour of a face or a hand.
 *   redness, sharpness      Whether it is warmer, or more in focus, than the rest.
 *
 * The weighted cues add up to the log-odds that the superpixel is salient.
 */
#include "saliency/saliency.h"

#include "core/memory.h"
#include "saliency/superpixels.h"
#include "stencil/blur.h"

typedef float Table[SF_MAX_SUPERPIXELS][SF_MAX_SUPERPIXELS];

typedef struct
{
  SfSuperpixels found;
  Table differences;
  Table geodesics; /* the least sum of differences along a path between two superpixels */
  float contrast;
  float log_odds[SF_MAX_SUPERPIXELS];
} Graph;

typedef struct
{
  float weight; /* of its standard score */
  float noise;  /* smaller differences count for little */
} Cue;

static const float FAR = 1e6f;

/* Fitted to 48 photographs of ECSSD, both whole and cut so that the subject meets the boundary. */
static const float SKIN_WEIGHT = 2.5f;
static const float CONNECTIVITY_WEIGHT = 2.6f;
static const Cue SPREAD = { -0.55f, 0.01f };
static const Cue RARITY = { 0.7f, 0.1f };
static const Cue REDNESS = { 0.2f, 3 };
static const Cue SHARPNESS = { 0.2f, 1 };
static const float BIAS = -1.85f;

/* The colour of skin, as a hue in radians and a chroma, and how far each may be off. */
static const float SKIN_HUE = 0.88f;
static const float SKIN_HUE_WIDTH = 0.35f;
static const float SKIN_CHROMA = 22;
static const float SKIN_CHROMA_WIDTH = 14;

/* What counts as a distance of 1 for likeness(). */
static const float GEODESIC_SCALE = 32;
static const float SAME_COLOR = 0.25f;   /* of the picture's contrast */
static const float SIMILAR_COLOR = 0.7f; /* likewise */
static const float NEARBY = 0.4f;        /* of the picture's sides */
static const float LARGE_SKIN = 0.2f;    /* of its area */

/* Of the mean step from a superpixel to its closest neighbour. */
static const float FREE_STEP = 0.7f;

/* A lower probability is not scaled up to full saliency. */
static const float LEAST_PEAK = 0.35f;

/* In cells: hides the borders of the superpixels. */
static const float SMOOTHING_SIGMA = 2.5f;

static float
mean_of (const Graph *graph, const float *values)
{
  float mean = 0;

  for (int i = 0; i < graph->found.count; i++)
    mean += graph->found.items[i].area * values[i];

  return mean;
}

static void
compare_superpixels (Graph *graph)
{
  const SfSuperpixel *superpixels = graph->found.items;
  float variance = 0;

  for (int i = 0; i < graph->found.count; i++)
    for (int k = 0; k <= i; k++)
      {
        float squares = 0;

        for (int feature = 0; feature < SF_FEATURE_COUNT; feature++)
          squares +=
            sf_square (superpixels[i].features[feature] - superpixels[k].features[feature]);

        graph->differences[i][k] = graph->differences[k][i] = sqrtf (squares);
        graph->geodesics[i][k] = graph->geodesics[k][i] = i == k ? 0 : FAR;
        variance += 2 * superpixels[i].area * superpixels[k].area * squares;
      }

  graph->contrast = sqrtf (variance) + 2;
}

static void
join (Graph *graph, int a, int b)
{
  if (a != b)
    graph->geodesics[a][b] = graph->geodesics[b][a] = graph->differences[a][b];
}

/* Steps as small as that from an ordinary superpixel to its closest neighbour are free: they are
 * shading and noise. */
static void
find_geodesics (Graph *graph, const uint16_t *labels, int width, int height)
{
  const int count = graph->found.count;
  float closest[SF_MAX_SUPERPIXELS];

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      {
        const uint16_t *label = labels + (size_t) y * width + x;

        join (graph, *label, label[x > 0 ? -1 : 0]);
        join (graph, *label, label[y > 0 ? -width : 0]);
      }

  for (int i = 0; i < count; i++)
    {
      closest[i] = graph->contrast;
      for (int k = 0; k < count; k++)
        closest[i] = k == i ? closest[i] : sf_min_float (closest[i], graph->geodesics[i][k]);
    }

  const float free_step = mean_of (graph, closest) * FREE_STEP;

  for (int i = 0; i < count; i++)
    for (int k = 0; k < count; k++)
      graph->geodesics[i][k] = sf_max_float (graph->geodesics[i][k] - free_step, 0);

  /* The Floyd-Warshall algorithm. Pairs with no known path yet are skipped. */
  for (int via = 0; via < count; via++)
    for (int i = 0; i < count; i++)
      {
        const float first_leg = graph->geodesics[i][via];

        if (i == via || first_leg > FAR / 2)
          continue;

        SF_VECTORIZE
        for (int k = 0; k < count; k++)
          graph->geodesics[i][k] =
            sf_min_float (graph->geodesics[i][k], first_leg + graph->geodesics[via][k]);
      }
}

/* From 1 at no distance to 0, and one half at about 0.64. */
static float
likeness (float distance)
{
  return 1 / sf_square (1 + distance * distance);
}

/* From 0 for a superpixel with a high boundary connectivity to 1 for one with none. */
static float
foreground_by_connectivity (const Graph *graph, int i)
{
  float boundary = 0;
  float area = 1e-6f;

  for (int k = 0; k < graph->found.count; k++)
    {
      const float reach =
        sf_square (sf_square (likeness (graph->geodesics[i][k] / GEODESIC_SCALE)));

      boundary += reach * graph->found.items[k].boundary;
      area += reach * graph->found.items[k].area;
    }

  return expf (-boundary * boundary / area / 2);
}

static float
skin_of (const SfSuperpixel *superpixel)
{
  const float red = superpixel->features[SF_FEATURE_RED];
  const float yellow = superpixel->features[SF_FEATURE_YELLOW];
  const float hue = atan2f (yellow, red);

  return expf (-sf_square ((hue - SKIN_HUE) / SKIN_HUE_WIDTH)
               - sf_square ((hypotf (red, yellow) - SKIN_CHROMA) / SKIN_CHROMA_WIDTH));
}

static void
add_cue (Graph *graph, const float *values, Cue cue)
{
  const float mean = mean_of (graph, values);
  float squares[SF_MAX_SUPERPIXELS];

  for (int i = 0; i < graph->found.count; i++)
    squares[i] = sf_square (values[i] - mean);

  const float deviation = sqrtf (mean_of (graph, squares) + sf_square (cue.noise));

  for (int i = 0; i < graph->found.count; i++)
    graph->log_odds[i] += cue.weight * sf_clamp_float ((values[i] - mean) / deviation, -3, 3);
}

static void
weigh_cues (Graph *graph)
{
  const SfSuperpixel *superpixels = graph->found.items;
  const int count = graph->found.count;
  float foreground[SF_MAX_SUPERPIXELS] = { 0 };
  float spread[SF_MAX_SUPERPIXELS] = { 0 };
  float rarity[SF_MAX_SUPERPIXELS] = { 0 };
  float red[SF_MAX_SUPERPIXELS] = { 0 };
  float sharp[SF_MAX_SUPERPIXELS] = { 0 };

  for (int i = 0; i < count; i++)
    {
      float area = 1e-9f;
      float x = 0;
      float x_squared = 0;
      float boundary = 0;

      for (int k = 0; k < count; k++)
        {
          const float alike = likeness (graph->differences[i][k] / (SAME_COLOR * graph->contrast));

          area += alike * superpixels[k].area;
          x += alike * superpixels[k].area * superpixels[k].x;
          x_squared += alike * superpixels[k].area * sf_square (superpixels[k].x);
          boundary += alike * superpixels[k].boundary;
        }

      foreground[i] = foreground_by_connectivity (graph, i);
      spread[i] = sqrtf (sf_max_float (x_squared / area - sf_square (x / area), 0));
      rarity[i] = -logf (boundary + 1e-3f);
      red[i] = superpixels[i].features[SF_FEATURE_RED];
      sharp[i] = superpixels[i].features[SF_FEATURE_TEXTURE];

      /* Sand and wood have the colour of skin too, but fill more of a picture. */
      graph->log_odds[i] = SKIN_WEIGHT * skin_of (&superpixels[i]) * likeness (area / LARGE_SKIN);
    }

  const float usual = mean_of (graph, foreground);

  for (int i = 0; i < count; i++)
    graph->log_odds[i] += CONNECTIVITY_WEIGHT * (foreground[i] - usual) + BIAS;

  add_cue (graph, spread, SPREAD);
  add_cue (graph, rarity, RARITY);
  add_cue (graph, red, REDNESS);
  add_cue (graph, sharp, SHARPNESS);
}

/* Averages the log-odds over similar superpixels nearby, and turns them into probabilities. */
static void
find_probabilities (const Graph *graph, float *probabilities)
{
  const SfSuperpixel *superpixels = graph->found.items;

  for (int i = 0; i < graph->found.count; i++)
    {
      float sum = 0;
      float total = 1e-9f;

      for (int k = 0; k < graph->found.count; k++)
        {
          const float apart = sqrtf (sf_square (superpixels[i].x - superpixels[k].x)
                                     + sf_square (superpixels[i].y - superpixels[k].y));
          const float weight =
            superpixels[k].area * sf_square (likeness (apart / NEARBY))
            * sf_square (likeness (graph->differences[i][k] / (SIMILAR_COLOR * graph->contrast)));

          sum += weight * graph->log_odds[k];
          total += weight;
        }

      probabilities[i] = 1 / (1 + expf (-(graph->log_odds[i] + sum / total) / 2));
    }
}

/* Scales the highest probability to 255, unless even that is low. */
static void
draw_saliency (SfThumbnail *thumbnail, const float *probabilities)
{
  const size_t area = sf_plane_area (&thumbnail->saliency);
  uint8_t *saliency = thumbnail->saliency.pixels;
  float best = LEAST_PEAK;

  for (size_t i = 0; i < area; i++)
    best = sf_max_float (best, probabilities[i]);

  for (size_t i = 0; i < area; i++)
    saliency[i] = sf_thumbnail_marks (thumbnail, i) & SF_HINT_BACKGROUND
                    ? 0
                    : (uint8_t) (255 * probabilities[i] / best + 0.5f);
}

SfStatus
sf_find_color_saliency (SfThumbnail *thumbnail, SfJob *job)
{
  const size_t area = sf_plane_area (&thumbnail->colors);
  SF_AUTO_FREE Graph *graph = sf_alloc (1, sizeof *graph);
  SF_AUTO_FREE uint16_t *labels = sf_alloc (area, sizeof *labels);
  SF_AUTO_FREE float *painted = sf_alloc (area, sizeof *painted);
  SF_AUTO_PLANE smooth = { NULL, thumbnail->width, thumbnail->height, sizeof (float) };
  float probabilities[SF_MAX_SUPERPIXELS];
  SfWork work;

  if (!graph || !labels || !painted)
    return SF_ERROR_MEMORY;

  SF_TRY (sf_superpixels_find (&graph->found, labels, thumbnail, job));
  compare_superpixels (graph);
  find_geodesics (graph, labels, thumbnail->width, thumbnail->height);
  weigh_cues (graph);
  find_probabilities (graph, probabilities);

  for (size_t i = 0; i < area; i++)
    painted[i] = probabilities[labels[i]];

  sf_work_begin (&work, job, 0);

  const SfGrid grid = { .width = thumbnail->width,
                        .height = thumbnail->height,
                        .input = sf_work_import (&work, painted, area * sizeof *painted) };
  float *blurred = sf_work_alloc (&work, area, sizeof *blurred);

  sf_blur (&work, &grid, SMOOTHING_SIGMA, blurred);
  sf_work_export (&work, blurred, &smooth);
  SF_TRY (sf_work_end (&work));

  SF_TRY (sf_plane_init (&thumbnail->saliency, thumbnail->width, thumbnail->height, 1));
  draw_saliency (thumbnail, smooth.pixels);

  return SF_OK;
}
