/* From a picture to the network's input, and from its output to planes. */
#include "saliency/network.h"

#include "core/cpu.h"
#include "core/memory.h"

enum
{
  PATCH_PIXELS = 14, /* along a side of a patch, in the input */
  PATCH_CELLS = 4,   /* and in the output */
  PATCH_COUNT = 430, /* as the heads were trained */

  /* A panorama gets more patches, so that its short side still shows something. Beyond 8:1 it is
   * squeezed instead, as attention's cost grows with the square. */
  FEWEST_ALONG_A_SIDE = 10,
  MOST_ALONG_A_SIDE = 80,
};

/* What shows through transparent pixels. The heads have seen subjects cut out on this gray. */
static const float BACKDROP = 128;

static int
patches_along (int side, int other_side)
{
  const double aspect = (double) side / other_side;
  const double count = fmax (sqrt (PATCH_COUNT * aspect), FEWEST_ALONG_A_SIDE * aspect);

  return (int) lround (sf_clamp_double (count, FEWEST_ALONG_A_SIDE, MOST_ALONG_A_SIDE));
}

/* What a new pixel averages of the old ones: its own extent, but one old pixel at least. That makes
 * a reduction an area average, and an enlargement bilinear. */
typedef struct
{
  double begin;
  double end;
} Footprint;

static Footprint
footprint_of (int index, int new_count, int old_count)
{
  const double scale = (double) old_count / new_count;
  const double center = (index + 0.5) * scale;
  const double radius = fmax (scale, 1) / 2;

  return (Footprint) { fmax (center - radius, 0), fmin (center + radius, old_count) };
}

SF_INLINE float
share_of (Footprint footprint, int old_index)
{
  const double begin = old_index > footprint.begin ? old_index : footprint.begin;
  const double end = old_index + 1 < footprint.end ? old_index + 1 : footprint.end;

  return (float) ((end - begin) / (footprint.end - footprint.begin));
}

/* Makes a row of premultiplied colours, and opacities from 0 to 1. */
static void
average_rows (const SfPlane *picture, Footprint rows, float (*restrict sums)[4])
{
  memset (sums, 0, picture->width * sizeof *sums);

  for (int y = (int) rows.begin; y < rows.end; y++)
    {
      const uint8_t (*restrict pixels)[4] = sf_plane_row (picture, y);
      const float share = share_of (rows, y) / 255;

      for (int x = 0; x < picture->width; x++)
        {
          const float weight = share * pixels[x][3];

          sums[x][0] += weight * pixels[x][0];
          sums[x][1] += weight * pixels[x][1];
          sums[x][2] += weight * pixels[x][2];
          sums[x][3] += weight;
        }
    }
}

static void
average_columns (float (*sums)[4], Footprint columns, float color[3], float *opacity)
{
  float mean[4] = { 0 };

  for (int x = (int) columns.begin; x < columns.end; x++)
    for (int channel = 0; channel < 4; channel++)
      mean[channel] += share_of (columns, x) * sums[x][channel];

  for (int channel = 0; channel < 3; channel++)
    color[channel] = mean[channel] + (1 - mean[3]) * BACKDROP;
  *opacity = mean[3];
}

/* Fills `input` and `opacities`, which are of one size. */
static SfStatus
scale_picture (const SfPlane *picture, SfPlane *input, SfPlane *opacities, const SfJob *job)
{
  const int threads = sf_job_threads (job);
  SF_AUTO_FREE float (*rows)[4] = sf_alloc ((size_t) threads * picture->width, sizeof *rows);

  if (!rows)
    return SF_ERROR_MEMORY;

#pragma omp parallel for num_threads(threads)
  for (int y = 0; y < input->height; y++)
    {
      float (*sums)[4] = rows + (size_t) sf_cpu_thread_index () * picture->width;

      average_rows (picture, footprint_of (y, input->height, picture->height), sums);
      for (int x = 0; x < input->width; x++)
        average_columns (sums, footprint_of (x, input->width, picture->width),
                         sf_plane_pixel (input, x, y), sf_plane_pixel (opacities, x, y));
    }

  return SF_OK;
}

/* Whether any of the input's pixels under a cell of the output can be seen. */
static bool
is_visible (const SfPlane *opacities, int cell_x, int cell_y)
{
  const int side = sf_divide_up (PATCH_PIXELS, PATCH_CELLS);

  for (int y = 0; y < side; y++)
    {
      const float *row = sf_plane_pixel (opacities, cell_x * PATCH_PIXELS / PATCH_CELLS,
                                         cell_y * PATCH_PIXELS / PATCH_CELLS + y);

      for (int x = 0; x < side; x++)
        if (row[x] > 0)
          return true;
    }

  return false;
}

static SfStatus
make_plane (SfPlane *plane, const float *found, const SfPlane *opacities)
{
  SF_TRY (sf_plane_init (plane, opacities->width / PATCH_PIXELS * PATCH_CELLS,
                         opacities->height / PATCH_PIXELS * PATCH_CELLS, sizeof (float)));

  float *values = plane->pixels;

  /* ONNX Runtime's logistic function overshoots by a rounding error. */
  for (int y = 0, i = 0; y < plane->height; y++)
    for (int x = 0; x < plane->width; x++, i++)
      values[i] = is_visible (opacities, x, y) ? sf_clamp_float (found[i], 0, 1) : 0;

  return SF_OK;
}

/* The input has three floats a pixel, from 0 to 255. The output is a plane for each SfDetection. */
static SfStatus
run (SfSession *network, const SfPlane *input, float *output, SfMeter *meter)
{
  const int rows = input->height / PATCH_PIXELS * PATCH_CELLS;
  const int columns = input->width / PATCH_PIXELS * PATCH_CELLS;
  const SfInference inference = {
    .inputs = { { "picture",
                  SF_ELEMENT_FLOAT,
                  3,
                  { input->height, input->width, 3 },
                  input->pixels } },
    .outputs = { { "maps", SF_ELEMENT_FLOAT, 3, { SF_DETECTION_COUNT, rows, columns }, output } },
  };

  return sf_session_run (network, &inference, meter);
}

SfStatus
sf_network_detect (SfSession *network, const SfPlane *picture, SfDetections *detections,
                   const SfJob *job)
{
  const int columns = patches_along (picture->width, picture->height);
  const int rows = patches_along (picture->height, picture->width);
  const size_t cells = (size_t) columns * rows * PATCH_CELLS * PATCH_CELLS;
  SF_AUTO_FREE float *output = sf_alloc (SF_DETECTION_COUNT * cells, sizeof *output);
  SF_AUTO_PLANE input = { 0 };
  SF_AUTO_PLANE opacities = { 0 };
  SF_AUTO_DETECTIONS made = { 0 };
  SfMeter meter = { .job = job, .total = 1 };

  *detections = (SfDetections) { 0 };
  if (!output)
    return SF_ERROR_MEMORY;

  SF_TRY (sf_plane_init (&input, columns * PATCH_PIXELS, rows * PATCH_PIXELS, 3 * sizeof (float)));
  SF_TRY (sf_plane_init (&opacities, input.width, input.height, sizeof (float)));
  SF_TRY (scale_picture (picture, &input, &opacities, job));
  SF_TRY (sf_meter_advance (&meter, 0.1));
  SF_TRY (run (network, &input, output, &meter));
  SF_TRY (sf_meter_advance (&meter, 0.9));

  for (SfDetection kind = 0; kind < SF_DETECTION_COUNT; kind++)
    SF_TRY (make_plane (&made.maps[kind], output + kind * cells, &opacities));
  SF_SWAP (*detections, made);

  return SF_OK;
}
