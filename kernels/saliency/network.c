/* From a picture to the network's input, and from its output to planes. */
#include "saliency/network.h"

#include "core/memory.h"
#include "inference/input.h"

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

static int
patches_along (int side, int other_side)
{
  const double aspect = (double) side / other_side;
  const double count = fmax (sqrt (PATCH_COUNT * aspect), FEWEST_ALONG_A_SIDE * aspect);

  return (int) lround (sf_clamp_double (count, FEWEST_ALONG_A_SIDE, MOST_ALONG_A_SIDE));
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
  SF_TRY (sf_scale_for_model (picture, &input, &opacities, job));
  SF_TRY (sf_meter_advance (&meter, 0.1));
  SF_TRY (run (network, &input, output, &meter));
  SF_TRY (sf_meter_advance (&meter, 0.9));

  for (SfDetection kind = 0; kind < SF_DETECTION_COUNT; kind++)
    SF_TRY (make_plane (&made.maps[kind], output + kind * cells, &opacities));
  SF_SWAP (*detections, made);

  return SF_OK;
}
