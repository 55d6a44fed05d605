/* Solves one trimap, on files of bare pixels, and prints the least seconds of several runs. The
 * arguments are the width, the height, the picture and the trimap. */
#include <stdio.h>
#include <stdlib.h>

#include "core/os.h"
#include "matte/matte.h"
#include "raw-files.h"

int
main (int argc, char **argv)
{
  if (argc != 5)
    return 2;

  const int width = (int) strtol (argv[1], NULL, 10);
  const int height = (int) strtol (argv[2], NULL, 10);
  SF_AUTO_PLANE picture = read_plane (argv[3], width, height, sizeof (uint32_t));
  SF_AUTO_PLANE trimap = read_plane (argv[4], width, height, 1);
  SF_AUTO_PLANE alpha = { 0 };
  double least = INFINITY;

  require (sf_plane_init_zeroed (&alpha, width, height, sizeof (uint16_t)));
  for (int run = 0; run < 2; run++)
    {
      const double start = sf_os_clock ();

      require (sf_matte_solve (&picture, &trimap, &alpha, &(SfJob) { .backend = SF_BACKEND_CPU }));
      least = fmin (least, sf_os_clock () - start);
    }

  printf ("%f\n", least);

  return 0;
}
