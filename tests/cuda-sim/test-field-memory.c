/* Each kind of field holds at most 12 bytes a pixel on the card. That takes bands, so the results
 * are compared with the CPU's too. */
#include <glib.h>

#include "core/cuda/driver.h"
#include "counts.h"
#include "distance/distance.h"

enum
{
  WIDTH = 400,
  HEIGHT = 420, /* about the least for ten bands */
};

typedef struct
{
  const char *path;
  SfDistanceParams params;
} Kind;

static const Kind kinds[] = {
  { "/field-memory/sub-pixel", { .threshold = 0.5, .downscale = 1 } },
  { "/field-memory/sub-pixel-wrapped-and-shrunk",
    { .threshold = 0.5, .side = SF_SIDE_INSIDE, .border = SF_BORDER_RULE_WRAP, .downscale = 1.1 } },
  { "/field-memory/both-sides-of-pixel-edges",
    { .threshold = 0.5,
      .edges = SF_EDGES_PIXEL,
      .border = SF_BORDER_RULE_BACKGROUND,
      .downscale = 1 } },
  { "/field-memory/nearest-color",
    { .threshold = 0.5, .render = SF_RENDER_NEAREST_COLOR, .downscale = 1 } },
};

/* Two discs, of which the border cuts one. */
static SfPlane
draw_discs (void)
{
  SfPlane coverage;

  g_assert_cmpint (sf_plane_init (&coverage, WIDTH, HEIGHT, sizeof (uint16_t)), ==, SF_OK);

  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++)
      {
        const double depth = MAX (90 - hypot (x - 250, y - 260), 40 - hypot (x - 70, y - 10));

        *(uint16_t *) sf_plane_pixel (&coverage, x, y) = (uint16_t) (CLAMP (depth, 0, 1) * 65535);
      }

  return coverage;
}

static void
test_kind (const void *params)
{
  SF_AUTO_PLANE coverage = draw_discs ();
  SF_AUTO_PLANE on_gpu = { 0 };
  SF_AUTO_PLANE on_cpu = { 0 };
  SimCounts *counts = sim_find_counts ();

  sf_cuda_free_spares ();
  counts->peak_bytes = 0;
  g_assert_cmpint (sf_field_compute (&on_gpu, &coverage, params,
                                     &(SfJob) { .backend = SF_BACKEND_CUDA }),
                   ==, SF_OK);
  g_test_message ("%.2f bytes a pixel", (double) counts->peak_bytes / (WIDTH * HEIGHT));
  g_assert_cmpuint (counts->peak_bytes, >, sf_plane_bytes (&on_gpu));
  g_assert_cmpuint (counts->peak_bytes, <=, 12 * sf_plane_area (&coverage));

  g_assert_cmpint (sf_field_compute (&on_cpu, &coverage, params,
                                     &(SfJob) { .backend = SF_BACKEND_CPU }),
                   ==, SF_OK);
  g_assert_cmpmem (on_gpu.pixels, sf_plane_bytes (&on_gpu), on_cpu.pixels,
                   sf_plane_bytes (&on_cpu));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (int i = 0; i < SF_COUNT_OF (kinds); i++)
    g_test_add_data_func (kinds[i].path, &kinds[i].params, test_kind);

  return g_test_run ();
}
