/* Distance fields of several sizes and kinds of shape, beside OpenCV and GEGL.
 *
 * Seamfield and OpenCV are both timed on their second run. OpenCV then writes to the output that it
 * already has, while Seamfield allocates a new one, as it always does.
 */
#include <cairo.h>
#include <gegl.h>
#include <stdio.h>

#include "bench.h"
#include "core/os.h"
#include "core/sample.h"
#include "distance/distance.h"
#include "opencv.h"

enum
{
  RUNS = 5
};

typedef enum
{
  SPARSE,
  NOISE,
  TEXT,
  DISC,
} Shape;

typedef struct
{
  SfPlane coverage;
  SfPlane mask;      /* the coverage, thresholded */
  gboolean subpixel; /* and signed */
} Input;

static void
draw_text (cairo_t *cairo, int height)
{
  cairo_select_font_face (cairo, "DejaVu Sans", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
  cairo_set_font_size (cairo, 100);

  for (int line = 1; line * 128 < height; line++)
    {
      cairo_move_to (cairo, -37 * line, 128 * line);
      for (int i = 0; i < 2; i++)
        cairo_show_text (cairo, "Sphinx of black quartz, judge my vow! The five boxing wizards "
                                "jump quickly; 0123456789 & so on. ");
    }
}

/* The width is a multiple of four, as cairo asks. */
static void
draw_figure (const SfPlane *bytes, Shape shape)
{
  const int width = bytes->width;
  const int height = bytes->height;
  cairo_surface_t *surface =
    cairo_image_surface_create_for_data (bytes->pixels, CAIRO_FORMAT_A8, width, height, width);
  cairo_t *cairo = cairo_create (surface);

  memset (bytes->pixels, 0, sf_plane_bytes (bytes));
  if (shape == TEXT)
    draw_text (cairo, height);
  else
    cairo_arc (cairo, width / 2.0, height / 2.0, 0.4 * MIN (width, height), 0, 2 * G_PI);

  cairo_fill (cairo);
  cairo_destroy (cairo);
  cairo_surface_destroy (surface);
}

static void
draw_dots (const SfPlane *bytes, int one_in)
{
  uint64_t seed = 1;

  for (size_t i = 0; i < sf_plane_area (bytes); i++)
    ((guint8 *) bytes->pixels)[i] = sf_random (&seed) % one_in ? 0 : 255;
}

static void
draw (const Input *input, Shape shape)
{
  guint8 *bytes = input->mask.pixels;

  if (shape == SPARSE || shape == NOISE)
    draw_dots (&input->mask, shape == SPARSE ? 10000 : 2);
  else
    draw_figure (&input->mask, shape);

  for (size_t i = 0; i < sf_plane_area (&input->mask); i++)
    {
      ((uint16_t *) input->coverage.pixels)[i] = bytes[i] * 257;
      bytes[i] = bytes[i] >= 128;
    }
}

static double
run_seamfield (const void *data, G_GNUC_UNUSED double *score)
{
  const Input *input = data;
  const SfDistanceParams params = {
    .threshold = 0.5,
    .edges = input->subpixel ? SF_EDGES_SUBPIXEL : SF_EDGES_PIXEL,
    .side = input->subpixel ? SF_SIDE_SIGNED : SF_SIDE_OUTSIDE,
    .downscale = 1,
  };
  double seconds = 0;

  for (int run = 0; run < 2; run++)
    {
      const double start = sf_os_clock ();
      SF_AUTO_PLANE field = { 0 };

      require (sf_field_compute (&field, &input->coverage, &params, &(SfJob) BENCH_JOB));
      seconds = sf_os_clock () - start;
    }

  return seconds;
}

static double
run_opencv (const void *data, G_GNUC_UNUSED double *score)
{
  const Input *input = data;

  return opencv_time_distance (input->mask.pixels, input->mask.width, input->mask.height,
                               input->subpixel);
}

static double
run_gegl (const void *data, G_GNUC_UNUSED double *score)
{
  const SfPlane *mask = &((const Input *) data)->mask;
  const GeglRectangle all = { 0, 0, mask->width, mask->height };
  g_autofree float *outside = g_new (float, sf_plane_area (mask));
  g_autoptr (GeglBuffer) result = NULL;

  gegl_init (NULL, NULL);
  g_object_set (gegl_config (), "threads", 2, NULL);

  for (size_t i = 0; i < sf_plane_area (mask); i++)
    outside[i] = ((const guint8 *) mask->pixels)[i] == 0;

  g_autoptr (GeglBuffer) buffer = gegl_buffer_new (&all, babl_format ("Y float"));
  g_autoptr (GeglNode) graph = gegl_node_new ();
  GeglNode *sink =
    gegl_node_new_child (graph, "operation", "gegl:buffer-sink", "buffer", &result, NULL);

  gegl_buffer_set (buffer, &all, 0, babl_format ("Y float"), outside, GEGL_AUTO_ROWSTRIDE);
  gegl_node_link_many (
    gegl_node_new_child (graph, "operation", "gegl:buffer-source", "buffer", buffer, NULL),
    gegl_node_new_child (graph, "operation", "gegl:distance-transform", "normalize", FALSE, NULL),
    sink, NULL);

  const double start = sf_os_clock ();

  gegl_node_process (sink);

  return sf_os_clock () - start;
}

/* Returns how many times faster we are. Memory counts the coverage's 2 bytes a pixel too. */
static double
compare (const Input *input, Shape shape, const char *peer_name, Work peer_work)
{
  static const char *const names[] = { "sparse", "noise", "text", "disc" };

  draw (input, shape);

  const Measure peer = measure (peer_work, input, RUNS);
  const Measure ours = measure (run_seamfield, input, RUNS);

  printf ("  %-6s %-16s %6.1f ms, %4.1f bytes/pixel; %-6s %6.1f ms: %5.2fx\n", names[shape],
          input->subpixel ? "signed sub-pixel" : "pixel edges", 1e3 * ours.seconds,
          2 + ours.peak_bytes / (double) sf_plane_area (&input->mask), peer_name,
          1e3 * peer.seconds, peer.seconds / ours.seconds);

  return peer.seconds / ours.seconds;
}

static void
compare_at (int width, int height, gboolean with_gegl)
{
  Input input = { 0 };
  double product = 1;

  require (sf_plane_init (&input.coverage, width, height, sizeof (uint16_t)));
  require (sf_plane_init (&input.mask, width, height, 1));
  printf ("%d x %d\n", width, height);

  for (Shape shape = SPARSE; shape <= TEXT; shape++)
    product *= compare (&input, shape, "OpenCV", run_opencv);
  printf ("  Geometric mean: %.2fx OpenCV\n", cbrt (product));

  compare (&input, DISC, "OpenCV", run_opencv);
  if (with_gegl)
    compare (&input, TEXT, "GEGL", run_gegl);

  input.subpixel = TRUE;
  compare (&input, TEXT, "OpenCV", run_opencv);
  compare (&input, DISC, "OpenCV", run_opencv);

  sf_plane_clear (&input.mask);
  sf_plane_clear (&input.coverage);
}

int
main (void)
{
  compare_at (1000, 1000, FALSE);
  compare_at (2500, 2500, FALSE);
  compare_at (4000, 4000, TRUE);
  compare_at (4096, 4096, FALSE);
  compare_at (5472, 3078, FALSE);

  return 0;
}
