#include "bench.h"

#include <malloc.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "contour/outline.h"

static void G_GNUC_NORETURN
give_up (const char *message)
{
  g_printerr ("%s\n", message);
  exit (EXIT_FAILURE);
}

void
require (SfStatus status)
{
  if (status != SF_OK)
    give_up (sf_status_message (status));
}

static double
peak_bytes (void)
{
  struct rusage usage;

  getrusage (RUSAGE_SELF, &usage);

  return 1024.0 * usage.ru_maxrss;
}

Measure
measure (Work work, const void *input, int runs)
{
  Measure *shared =
    mmap (NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  Measure best = { .seconds = G_MAXDOUBLE };

  /* Or a child would copy each page of the free memory that it inherits, and not count it. */
  malloc_trim (0);

  for (int run = 0; run < runs; run++)
    {
      int status;

      if (fork () == 0)
        {
          const double before = peak_bytes ();

          shared->seconds = work (input, &shared->score);
          shared->peak_bytes = peak_bytes () - before;
          _exit (EXIT_SUCCESS);
        }

      if (wait (&status) < 0 || status != 0)
        give_up ("A measurement has failed.");
      if (shared->seconds < best.seconds)
        best = *shared;
    }

  munmap (shared, sizeof *shared);

  return best;
}

SfPlane
load_picture (const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GdkPixbuf) loaded = gdk_pixbuf_new_from_file (path, &error);
  SfPlane picture;

  if (!loaded)
    give_up (error->message);

  g_autoptr (GdkPixbuf) rgba = gdk_pixbuf_add_alpha (loaded, FALSE, 0, 0, 0);

  require (sf_plane_init (&picture, gdk_pixbuf_get_width (rgba), gdk_pixbuf_get_height (rgba), 4));
  memcpy (picture.pixels, gdk_pixbuf_read_pixels (rgba), sf_plane_bytes (&picture));

  return picture;
}

GdkPixbuf *
pixbuf_of (const SfPlane *picture)
{
  return gdk_pixbuf_new_from_data (picture->pixels, GDK_COLORSPACE_RGB, TRUE, 8, picture->width,
                                   picture->height, 4 * picture->width, NULL, NULL);
}

GPtrArray *
list_photos (const char *folder)
{
  g_autoptr (GDir) directory = folder ? g_dir_open (folder, 0, NULL) : NULL;
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (const char *name; directory && (name = g_dir_read_name (directory));)
    if (g_str_has_suffix (name, ".jpg"))
      g_ptr_array_add (paths, g_build_filename (folder, name, NULL));

  if (paths->len == 0)
    give_up ("Name a folder with .jpg photographs, as in: make bench PHOTOS=FOLDER");

  g_ptr_array_sort_values (paths, (GCompareFunc) strcmp);

  return paths;
}

SfPlane
load_mask (const char *photo, const char *kind)
{
  g_autofree char *path = g_strdup_printf ("%.*s-%s.png", (int) strlen (photo) - 4, photo, kind);
  SF_AUTO_PLANE picture = load_picture (path);
  SfPlane mask;

  require (sf_plane_init (&mask, picture.width, picture.height, sizeof (uint16_t)));
  for (size_t i = 0; i < sf_plane_area (&mask); i++)
    ((uint16_t *) mask.pixels)[i] = ((guint8 *) picture.pixels)[4 * i] * 257;

  return mask;
}

double
overlap (const SfPlane *a, const SfPlane *b)
{
  double both = 0;
  double either = 0;

  for (size_t i = 0; i < sf_plane_area (a); i++)
    {
      both += sf_is_covered (((uint16_t *) a->pixels)[i] & ((uint16_t *) b->pixels)[i]);
      either += sf_is_covered (((uint16_t *) a->pixels)[i] | ((uint16_t *) b->pixels)[i]);
    }

  return both / either;
}
