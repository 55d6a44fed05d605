/* Strokes in the fill's dialog on 24 megapixels, from the brush's release to the finished preview:
 * all that the main thread and the worker do, without GTK.
 *
 * Usage: stroke PHOTOS
 */
#include <stdio.h>

#include "bench.h"
#include "core/os.h"
#include "core/sample.h"
#include "ui/fill/scene.h"

enum
{
  WIDTH = 6000,
  HEIGHT = 4000,
  STROKES = 60,
  GROUP = 10,

  /* About a tourist in the middle distance. */
  RADIUS = 60,
  LENGTH = 400,
};

/* Repeats the photograph, mirrored, until it is large enough. */
static SfPlane
enlarge (const SfPlane *photo)
{
  SfPlane picture;

  g_assert (photo->width > 0 && photo->height > 0);
  require (sf_plane_init (&picture, WIDTH, HEIGHT, 4));
  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++)
      {
        const int column = x % (2 * photo->width);
        const int row = y % (2 * photo->height);

        memcpy (sf_plane_pixel (&picture, x, y),
                sf_plane_pixel (photo, MIN (column, 2 * photo->width - 1 - column),
                                MIN (row, 2 * photo->height - 1 - row)),
                4);
      }

  return picture;
}

static SfPlane
load_largest (const char *folder)
{
  g_autoptr (GPtrArray) paths = list_photos (folder);
  SF_AUTO_PLANE largest = { 0 };

  for (guint i = 0; i < paths->len; i++)
    {
      SF_AUTO_PLANE photo = load_picture (paths->pdata[i]);

      if (sf_plane_area (&photo) > sf_plane_area (&largest))
        SF_SWAP (photo, largest);
    }

  return enlarge (&largest);
}

static void
paint (SfPainting *painting, uint64_t *random)
{
  const float x = (float) sf_random_between (random, 0, WIDTH - LENGTH / 4);
  const float y = (float) sf_random_between (random, 0, HEIGHT - LENGTH);

  for (int i = 0; i <= LENGTH; i += 10)
    require (sf_painting_dab (painting, i == 0, x + (float) i / 4, y + (float) i, RADIUS,
                              SF_STROKE_REMOVE));
}

static double
time_preview (SfFillScene *scene, SfFillRequest *request, SfFillCache *cache)
{
  SfJob job = BENCH_JOB;
  SfPreview *preview = sf_preview_new (&sf_fill_previewer, 1);
  const double start = sf_os_clock ();

  g_clear_pointer (&request->strokes, g_array_unref);
  request->strokes = sf_fill_strokes_new ();
  require (sf_fill_scene_list_strokes (scene, request->strokes));
  require (sf_fill_measure (request, NULL) ? SF_OK : SF_ERROR_MEMORY);
  require (sf_fill_previewer.compute (cache, request, preview, &job));
  sf_preview_free (&sf_fill_previewer, preview);

  return sf_os_clock () - start;
}

int
main (G_GNUC_UNUSED int argc, char **argv)
{
  babl_init ();

  SfPlane picture = load_largest (argv[1]);
  SfFillRequest request = { &sf_fill_request_type, .picture = sf_plane_box (&picture),
                            .format = babl_format ("R'G'B'A u8") };
  SfFillScene scene = { .masks = sf_fill_strokes_new () };
  g_auto (SfFillCache) cache = { 0 };
  uint64_t random = 1;

  sf_settings_init (sf_fill_arguments, &request.settings);
  request.pixels = sf_shared_plane_take (&picture);
  require (sf_painting_start (&scene.painting, request.picture, &(SfPlane) { 0 }));
  g_thread_join (sf_fill_look_ahead (&request));

  for (int first = 0; first < STROKES; first += GROUP)
    {
      double sum = 0;
      double worst = 0;

      for (int i = 0; i < GROUP; i++)
        {
          paint (&scene.painting, &random);

          const double seconds = time_preview (&scene, &request, &cache);

          sum += seconds;
          worst = MAX (worst, seconds);
        }

      printf ("Strokes %d to %d on 24 MP: %.3f s each, at worst %.3f s\n", first + 1, first + GROUP,
              sum / GROUP, worst);
    }

  printf ("The model was %s.\n",
          sf_detections_are_empty (&cache.detections) ? "not found" : "used");
  sf_request_release (&request);
  sf_fill_scene_forget_painting (&scene);
  g_array_unref (scene.masks);

  return 0;
}
