/* How soon the resize dialog has a picture for the screen, by its own steps but without GTK. */
#include <stdio.h>

#include "core/os.h"
#include "filters/common/model.h"
#include "resizers.h"
#include "ui/common/painting.h"
#include "ui/common/screen.h"
#include "ui/resize/preview.h"

enum
{
  SCREEN_WIDTH = 1200,
  DRAG_FRAMES = 60,
};

typedef struct
{
  SfResizeRequest request;
  SfResizePreviewCache plans;
  SfPreview *result;
} Preview;

static guint32
sample (gconstpointer data, float x, float y)
{
  const Preview *preview = data;
  const SfResizePreview *result = (const SfResizePreview *) preview->result;

  sf_resize_locate (result, result->mapping.map, &x, &y);

  return *(const guint32 *) sf_reduced_pixel (preview->request.guide, 1, x, y);
}

/* Returns the seconds from the request to the screen's pixels. */
static double
time_frame (Preview *preview, gboolean draft)
{
  const double start = sf_os_clock ();
  const SfPlane *rgba = preview->request.guide;
  const SfScreenView view = { sample, preview, 0, 0, (double) rgba->width / SCREEN_WIDTH, draft };
  SF_AUTO_PLANE screen = { 0 };

  sf_preview_free (&sf_resize_previewer, preview->result);
  preview->result = sf_preview_new (&sf_resize_previewer,
                                    draft ? sf_draft_reduction (rgba->width, rgba->height) : 1);
  require (sf_resize_previewer.compute (&preview->plans, &preview->request, preview->result,
                                        &(SfJob) BENCH_JOB));
  require (sf_plane_init (&screen, (int) (preview->result->width / view.step),
                          (int) (preview->result->height / view.step), 4));
  sf_screen_fill (&view, &screen);

  return sf_os_clock () - start;
}

static double
time_stroke (Preview *preview, SfMark mark)
{
  const SfPlane *rgba = preview->request.guide;
  const float width = (float) rgba->width;
  SF_AUTO_PLANE marks = { 0 };
  SfPainting painting = { 0 };

  require (sf_painting_start (&painting, sf_plane_box (rgba), &marks));
  require (sf_painting_dab (&painting, TRUE, width / 2, width / 8, width / 40, mark));
  require (sf_painting_dab (&painting, FALSE, width / 2, width / 3, width / 40, mark));

  const double start = sf_os_clock ();

  require (sf_marks_merge (&marks, &painting.marks));
  sf_shared_plane_clear (&preview->request.marks);
  preview->request.marks = sf_shared_plane_take (&marks);
  sf_painting_clear (&painting);
  time_frame (preview, TRUE);

  return sf_os_clock () - start;
}

static void
time_photo (const char *path)
{
  SfPlane photo = load_picture (path);
  const int width = photo.width;
  Preview preview = { .request = { .settings = { .width = width,
                                                 .height = photo.height,
                                                 .params = BENCH_NATURAL,
                                                 .focus = { -1, -1 },
                                                 .margin = -1 },
                                   .type = &sf_resize_request_type } };
  double dragging = 0;

  preview.request.guide = sf_shared_plane_take (&photo);
  preview.request.picture = sf_shared_plane_acquire (preview.request.guide);
  preview.request.format = babl_format ("R'G'B'A u8");
  preview.request.overlays = g_array_new (FALSE, FALSE, sizeof (SfOverlaySource));
  preview.request.settings.params.method = SF_METHOD_REFRAME;
  preview.request.settings.params.allow_crop = preview.request.settings.params.allow_warp = true;
  preview.request.settings.params.allow_extend = true;
  preview.request.marks = sf_shared_plane_take (&(SfPlane) { 0 });
  printf ("%s\n  first picture        %6.0f ms\n", path, 1e3 * time_frame (&preview, TRUE));

  for (int i = 1; i <= DRAG_FRAMES; i++)
    {
      preview.request.settings.width = width - i * width / (3 * DRAG_FRAMES);
      dragging += time_frame (&preview, TRUE);
    }

  printf ("  dragging in by 1/3   %6.0f frames a second\n", DRAG_FRAMES / dragging);
  printf ("  then the true result %6.0f ms\n", 1e3 * time_frame (&preview, FALSE));
  preview.request.settings.params.rigidity = 10;
  printf ("  after a slider       %6.0f ms\n", 1e3 * time_frame (&preview, TRUE));
  printf ("  after Protect        %6.0f ms\n", 1e3 * time_stroke (&preview, SF_MARK_PROTECT));
  printf ("  after Remove         %6.0f ms\n", 1e3 * time_stroke (&preview, SF_MARK_REMOVE));

  sf_preview_free (&sf_resize_previewer, preview.result);
  sf_resize_preview_cache_clear (&preview.plans);
  sf_request_release (&preview.request);
}

int
main (G_GNUC_UNUSED int argc, char **argv)
{
  g_autoptr (GPtrArray) paths = list_photos (argv[1]);

  babl_init ();
  for (guint i = 0; i < paths->len; i++)
    time_photo (paths->pdata[i]);
  sf_model_stop ();

  return 0;
}
