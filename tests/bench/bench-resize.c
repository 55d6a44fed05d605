/* Takes a quarter of the width off each photograph of a folder, with liblqr and with our engine.
 * Smaller pictures fit the caches better, so it does that at three sizes. */
#include <math.h>
#include <stdio.h>

#include "core/os.h"
#include "resizers.h"

typedef struct
{
  SfPlane photo;
  SfRetargetParams params;
} Input;

static int
target_width (const SfPlane *photo)
{
  return photo->width - photo->width / 4;
}

static double
run_liblqr (const void *data, G_GNUC_UNUSED double *score)
{
  const SfPlane *photo = &((const Input *) data)->photo;
  const double start = sf_os_clock ();
  SF_AUTO_PLANE result = resize_by_liblqr (photo, photo, target_width (photo), photo->height);

  return sf_os_clock () - start;
}

/* The score is the cost of all seams. */
static double
run_seamfield (const void *data, double *score)
{
  const Input *input = data;
  const SfPlane *photo = &input->photo;
  const double start = sf_os_clock ();

  *score = 0;

  SF_AUTO_PLANE result =
    resize_with (input->params, photo, photo, target_width (photo), photo->height, score);

  return sf_os_clock () - start;
}

static const struct
{
  const char *name;
  SfRetargetParams params;
} ours[] = {
  { "exact", { .method = SF_METHOD_SEAMS, .search = SF_SEARCH_EXACT } },
  { "fast", { .method = SF_METHOD_SEAMS, .search = SF_SEARCH_FAST } },
  { "natural", BENCH_NATURAL },
};

/* Memory counts the source's 4 bytes a pixel too. */
static void
print_row (const char *name, Measure row, Measure peer, const SfPlane *photo)
{
  printf ("  %-8s %8.3f s %7.1fx %6.1f bytes/pixel", name, row.seconds, peer.seconds / row.seconds,
          4 + row.peak_bytes / sf_plane_area (photo));
}

static SfPlane
load_reduced (const char *path, int divisor)
{
  SF_AUTO_PLANE photo = load_picture (path);
  g_autoptr (GdkPixbuf) whole = pixbuf_of (&photo);
  SfPlane reduced;

  require (sf_plane_init (&reduced, photo.width / divisor, photo.height / divisor, 4));

  g_autoptr (GdkPixbuf) view = pixbuf_of (&reduced);

  gdk_pixbuf_scale (whole, view, 0, 0, reduced.width, reduced.height, 0, 0, 1.0 / divisor,
                    1.0 / divisor, GDK_INTERP_TILES);

  return reduced;
}

/* Adds the logarithm of each of our ratios. */
static void
compare (const char *path, int divisor, double *log_ratios)
{
  g_autofree char *name = g_path_get_basename (path);
  SF_AUTO_PLANE photo = load_reduced (path, divisor);
  Input input = { .photo = photo };
  const Measure peer = measure (run_liblqr, &input, divisor);
  double exact_cost = 0;

  printf ("%s, %d x %d\n", name, photo.width, photo.height);
  print_row ("liblqr", peer, peer, &photo);

  for (int k = 0; k < SF_COUNT_OF (ours); k++)
    {
      input.params = ours[k].params;

      const Measure row = measure (run_seamfield, &input, 3 * divisor);

      puts ("");
      print_row (ours[k].name, row, peer, &photo);
      log_ratios[k] += log (peer.seconds / row.seconds);

      if (k == 0)
        exact_cost = row.score;
      else if (row.score > 0)
        printf (", seam cost %+.1f%%", 100 * (row.score / exact_cost - 1));
    }

  puts ("");
}

int
main (G_GNUC_UNUSED int argc, char **argv)
{
  g_autoptr (GPtrArray) paths = list_photos (argv[1]);

  for (int divisor = 4; divisor > 0; divisor /= 2)
    {
      double log_ratios[SF_COUNT_OF (ours)] = { 0 };

      for (guint i = 0; i < paths->len; i++)
        compare (paths->pdata[i], divisor, log_ratios);
      for (int k = 0; k < SF_COUNT_OF (ours); k++)
        printf ("Geometric mean at 1/%d of the size, %s: %.1fx liblqr\n", divisor, ours[k].name,
                exp (log_ratios[k] / paths->len));
    }

  return 0;
}
