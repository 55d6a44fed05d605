/* How time and memory grow from 13 to 130 megapixels, beside the time that it takes just to copy
 * the pixels. The large picture is the small one scaled up. Names after the folder of
 * photographs choose some of the works. */
#include <stdio.h>

#include "core/os.h"
#include "distance/distance.h"
#include "fill/fill.h"
#include "resizers.h"
#include "snap/snap.h"

static double
copy (const void *data, G_GNUC_UNUSED double *score)
{
  const SfPlane *photo = data;
  SF_AUTO_PLANE target = { 0 };

  require (sf_plane_copy (&target, photo));

  const double start = sf_os_clock ();

#pragma omp parallel for num_threads(2)
  for (int y = 0; y < photo->height; y++)
    memcpy (sf_plane_row (&target, y), sf_plane_row (photo, y), (size_t) 4 * photo->width);

  return sf_os_clock () - start;
}

static double
time_resize (const SfPlane *photo, SfRetargetParams params)
{
  const double start = sf_os_clock ();
  SF_AUTO_PLANE result =
    resize_with (params, photo, photo, photo->width * 3 / 4, photo->height, NULL);

  return sf_os_clock () - start;
}

static double
natural (const void *photo, G_GNUC_UNUSED double *score)
{
  return time_resize (photo, (SfRetargetParams) BENCH_NATURAL);
}

static double
seams (const void *photo, G_GNUC_UNUSED double *score)
{
  return time_resize (photo, (SfRetargetParams) { .method = SF_METHOD_SEAMS });
}

static double
time_reframing (const SfPlane *photo, SfRetargetParams params, int width, int height)
{
  const double start = sf_os_clock ();

  params.method = SF_METHOD_REFRAME;
  params.protect_subject = true;

  SF_AUTO_PLANE result = resize_with (params, photo, photo, width, height, NULL);

  return sf_os_clock () - start;
}

/* To a square. It is smaller than a crop would be, so that the pixels are resampled. */
static double
reframe (const void *data, G_GNUC_UNUSED double *score)
{
  const SfPlane *photo = data;
  const int side = sf_min (photo->width, photo->height) * 9 / 10;

  return time_reframing (
    photo, (SfRetargetParams) { .amount = 100, .allow_crop = true, .allow_warp = true }, side,
    side);
}

/* A twentieth wider, with new content. */
static double
extend (const void *data, G_GNUC_UNUSED double *score)
{
  const SfPlane *photo = data;

  return time_reframing (
    photo, (SfRetargetParams) { .allow_extend = true, .extend_with = SF_EXTEND_CONTENT },
    photo->width * 21 / 20, photo->height);
}

/* A round hole of a fiftieth of the picture. */
static double
fill (const void *data, G_GNUC_UNUSED double *score)
{
  const SfPlane *photo = data;
  const double radius = sqrt ((double) sf_plane_area (photo) / 50 / G_PI);
  SF_AUTO_PLANE pixels = { 0 };
  SF_AUTO_PLANE roles = { 0 };
  SF_AUTO_FILL solved = NULL;
  SfJob job = BENCH_JOB;

  require (sf_plane_copy (&pixels, photo));
  require (sf_plane_init (&roles, photo->width, photo->height, 1));

  for (int y = 0; y < photo->height; y++)
    for (int x = 0; x < photo->width; x++)
      *(uint8_t *) sf_plane_pixel (&roles, x, y) =
        pow (x - 0.3 * photo->width, 2) + pow (y - 0.7 * photo->height, 2) < radius * radius
          ? SF_FILL_HOLE
          : SF_FILL_MATERIAL;

  const double start = sf_os_clock ();

  require (sf_fill_solve (&solved, photo, &roles, &(SfFillParams) { 0 }, &job));
  require (sf_fill_render (solved, &pixels, &SF_FILL_GUIDE_ENCODING, &job));

  return sf_os_clock () - start;
}

/* An ellipse that fills half of each side. */
static SfPlane
ellipse_over (const SfPlane *photo)
{
  SfPlane coverage;

  require (sf_plane_init (&coverage, photo->width, photo->height, 2));

  for (int y = 0; y < photo->height; y++)
    for (int x = 0; x < photo->width; x++)
      *(uint16_t *) sf_plane_pixel (&coverage, x, y) =
        sf_square ((float) x / (float) photo->width - 0.5f)
              + sf_square ((float) y / (float) photo->height - 0.5f)
            < 0.0625f
          ? UINT16_MAX
          : 0;

  return coverage;
}

static double
distance (const void *photo, G_GNUC_UNUSED double *score)
{
  const SfDistanceParams params = { .threshold = 0.5, .downscale = 1 };
  SF_AUTO_PLANE coverage = ellipse_over (photo);
  SF_AUTO_PLANE field = { 0 };
  const double start = sf_os_clock ();

  require (sf_field_compute (&field, &coverage, &params, &(SfJob) BENCH_JOB));

  return sf_os_clock () - start;
}

static double
snap (const void *photo, G_GNUC_UNUSED double *score)
{
  const SfSnapParams params = { SF_SNAP_USUAL_REACH, SF_SNAP_USUAL_SMOOTHNESS };
  SF_AUTO_PLANE rough = ellipse_over (photo);
  SF_AUTO_PLANE refined = { 0 };
  const double start = sf_os_clock ();
  SfJob job = BENCH_JOB;
  SF_AUTO_FIT fit = NULL;

  require (sf_fit_new (&fit, photo, &rough, &params, &job));
  require (sf_fit_refine (fit, &params, &refined, &job));

  return sf_os_clock () - start;
}

/* Not by the engine: measure() must fork before OpenMP starts. */
static SfPlane
scaled_to (const SfPlane *photo, double megapixels)
{
  const double factor = sqrt (megapixels * 1e6 / (double) sf_plane_area (photo));
  g_autoptr (GdkPixbuf) source = pixbuf_of (photo);
  SfPlane result;

  require (
    sf_plane_init (&result, (int) (photo->width * factor), (int) (photo->height * factor), 4));

  g_autoptr (GdkPixbuf) target = pixbuf_of (&result);

  gdk_pixbuf_scale (source, target, 0, 0, result.width, result.height, 0, 0, factor, factor,
                    GDK_INTERP_BILINEAR);

  return result;
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    Work work;
  } works[] = { { "copy", copy },         { "natural", natural }, { "fast seams", seams },
                { "reframe", reframe },   { "extend", extend },   { "fill", fill },
                { "distance", distance }, { "snap", snap } };
  g_autoptr (GPtrArray) paths = list_photos (argv[1]);
  SF_AUTO_PLANE photo = load_picture (paths->pdata[0]);
  SF_AUTO_PLANE small = scaled_to (&photo, 13);
  SF_AUTO_PLANE large = scaled_to (&photo, 130);

  for (int i = 0; i < SF_COUNT_OF (works); i++)
    {
      if (argc > 2 && !g_strv_contains ((const char *const *) argv + 2, works[i].name))
        continue;

      const Measure a = measure (works[i].work, &small, 3);
      const Measure b = measure (works[i].work, &large, 3);

      printf ("%-10s %7.3f s, then %7.3f s: %4.1fx. %4.1f, then %4.1f bytes a pixel\n",
              works[i].name, a.seconds, b.seconds, b.seconds / a.seconds, a.peak_bytes / 13e6,
              b.peak_bytes / 130e6);
    }

  return 0;
}
