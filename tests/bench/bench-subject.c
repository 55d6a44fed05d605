/* Select > Subject against known subjects, with the model and by colour alone. It leaves a contact
 * sheet for each, the worst first: red is selected wrongly, and blue is missed. */
#include <stdio.h>

#include "bench.h"
#include "core/os.h"
#include "saliency/subject.h"
#include "snap/snap.h"

enum
{
  TILE = 240,
  COLUMNS = 8,
};

typedef struct
{
  double rough; /* the overlaps before and after the snap */
  double snapped;
  double seconds;
  GdkPixbuf *tile;
} Result;

static GdkPixbuf *
draw_tile (const SfPlane *photo, const SfPlane *selection, const SfPlane *truth)
{
  const double scale = (double) TILE / MAX (photo->width, photo->height);
  g_autoptr (GdkPixbuf) view = pixbuf_of (photo);

  for (size_t i = 0; i < sf_plane_area (photo); i++)
    {
      guint8 *pixel = (guint8 *) photo->pixels + 4 * i;
      const bool ours = selection->pixels && sf_is_covered (((uint16_t *) selection->pixels)[i]);
      const bool theirs = sf_is_covered (((uint16_t *) truth->pixels)[i]);

      for (int channel = 0; channel < 3 && !(ours && theirs); channel++)
        pixel[channel] /= 3;
      if (ours != theirs)
        pixel[ours ? 0 : 2] = 255;
    }

  return gdk_pixbuf_scale_simple (view, MAX (scale * photo->width, 1),
                                  MAX (scale * photo->height, 1), GDK_INTERP_BILINEAR);
}

static Result
select_subject (SfSession *network, const char *path)
{
  SF_AUTO_PLANE photo = load_picture (path);
  SF_AUTO_PLANE truth = load_mask (path, "subject");
  SF_AUTO_PLANE rough = { 0 };
  SF_AUTO_PLANE snapped = { 0 };
  SF_AUTO_FIT fit = NULL;
  const SfSnapParams params = { sf_subject_reach (photo.width, photo.height),
                                SF_SNAP_USUAL_SMOOTHNESS };
  SfJob job = BENCH_JOB;
  const double start = sf_os_clock ();
  const SfStatus status = sf_subject_select (network, &photo, &rough, &job);

  if (status == SF_ERROR_NO_SUBJECT)
    return (Result) { 0, 0, sf_os_clock () - start, draw_tile (&photo, &rough, &truth) };

  require (status);
  require (sf_fit_new (&fit, &photo, &rough, &params, &job));
  require (sf_fit_refine (fit, &params, &snapped, &job));

  const double seconds = sf_os_clock () - start;

  return (Result) { overlap (&rough, &truth), overlap (&snapped, &truth), seconds,
                    draw_tile (&photo, &snapped, &truth) };
}

static int
compare_results (const void *a, const void *b)
{
  const double difference = ((const Result *) a)->snapped - ((const Result *) b)->snapped;

  return (difference > 0) - (difference < 0);
}

static void
report (const char *name, SfSession *network, const GPtrArray *paths)
{
  const int count = (int) paths->len;
  g_autofree Result *results = g_new (Result, count);
  g_autoptr (GdkPixbuf) sheet = gdk_pixbuf_new (GDK_COLORSPACE_RGB, TRUE, 8, COLUMNS * TILE,
                                                sf_divide_up (count, COLUMNS) * TILE);
  g_autofree char *sheet_name = g_strdup_printf ("subjects-by-%s.png", name);
  Result mean = { 0 };

  for (int i = 0; i < count; i++)
    results[i] = select_subject (network, paths->pdata[i]);
  qsort (results, count, sizeof *results, compare_results);
  gdk_pixbuf_fill (sheet, 0x000000ff);

  for (int i = 0; i < count; i++)
    {
      g_autoptr (GdkPixbuf) tile = results[i].tile;

      mean.rough += results[i].rough / count;
      mean.snapped += results[i].snapped / count;
      mean.seconds += results[i].seconds / count;
      gdk_pixbuf_copy_area (tile, 0, 0, gdk_pixbuf_get_width (tile), gdk_pixbuf_get_height (tile),
                            sheet, i % COLUMNS * TILE, i / COLUMNS * TILE);
    }

  gdk_pixbuf_save (sheet, sheet_name, "png", NULL, NULL);
  printf (
    "%d subjects by %s: overlap %.3f, snapped %.3f (median %.3f, worst %.3f) in %.0f ms. See %s\n",
    count, name, mean.rough, mean.snapped, results[count / 2].snapped, results[0].snapped,
    1e3 * mean.seconds, sheet_name);
}

/* The arguments are a folder of NAME.jpg with NAME-subject.png, and the model's folder. */
int
main (int argc, char **argv)
{
  g_autoptr (GPtrArray) paths = list_photos (argv[1]);
  SF_AUTO_SESSION network = NULL;
  const SfStatus status = sf_session_open (&network, &sf_models[SF_MODEL_SUBJECTS],
                                           argc > 2 ? argv[2] : "", &(SfJob) BENCH_JOB);

  report ("color", NULL, paths);
  if (status == SF_OK)
    report ("model", network, paths);
  else
    printf ("%s Set SEAMFIELD_MODEL_DIR.\n", sf_status_message (status));

  return 0;
}
