/* From a picture to the network's input, and from its output to planes. */
#include "saliency/network.h"

#include "core/memory.h"
#include "inference/input.h"
#include "saliency/backbone.h"

enum
{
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
  const int side = sf_divide_up (SF_PATCH_PIXELS, SF_PATCH_CELLS);

  for (int y = 0; y < side; y++)
    {
      const float *row = sf_plane_pixel (opacities, cell_x * SF_PATCH_PIXELS / SF_PATCH_CELLS,
                                         cell_y * SF_PATCH_PIXELS / SF_PATCH_CELLS + y);

      for (int x = 0; x < side; x++)
        if (row[x] > 0)
          return true;
    }

  return false;
}

static SfStatus
make_plane (SfPlane *plane, const float *found, const SfPlane *opacities)
{
  SF_TRY (sf_plane_init (plane, opacities->width / SF_PATCH_PIXELS * SF_PATCH_CELLS,
                         opacities->height / SF_PATCH_PIXELS * SF_PATCH_CELLS, sizeof (float)));

  float *values = plane->pixels;

  /* ONNX Runtime's logistic function overshoots by a rounding error. */
  for (int y = 0, i = 0; y < plane->height; y++)
    for (int x = 0; x < plane->width; x++, i++)
      values[i] = is_visible (opacities, x, y) ? sf_clamp_float (found[i], 0, 1) : 0;

  return SF_OK;
}

SfStatus
sf_network_detect (SfSession *network, const SfPlane *picture, SfDetections *detections,
                   const SfJob *job)
{
  const int columns = patches_along (picture->width, picture->height);
  const int rows = patches_along (picture->height, picture->width);
  const size_t cells = (size_t) columns * rows * SF_PATCH_CELLS * SF_PATCH_CELLS;
  SF_AUTO_FREE float *output = sf_alloc (SF_DETECTION_COUNT * cells, sizeof *output);
  SF_AUTO_PLANE input = { 0 };
  SF_AUTO_PLANE opacities = { 0 };
  SF_AUTO_DETECTIONS made = { 0 };

  *detections = (SfDetections) { 0 };
  if (!output)
    return SF_ERROR_MEMORY;

  SF_TRY (
    sf_plane_init (&input, columns * SF_PATCH_PIXELS, rows * SF_PATCH_PIXELS, 3 * sizeof (float)));
  SF_TRY (sf_plane_init (&opacities, input.width, input.height, sizeof (float)));
  SF_TRY (sf_scale_for_model (picture, &input, &opacities, job));
  SF_TRY (sf_backbone_run (network, &input, output, job));

  for (SfDetection kind = 0; kind < SF_DETECTION_COUNT; kind++)
    SF_TRY (make_plane (&made.maps[kind], output + kind * cells, &opacities));
  SF_SWAP (*detections, made);

  return SF_OK;
}
