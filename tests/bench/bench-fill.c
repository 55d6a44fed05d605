/* The fill as a command on raw files, which bench-fill.py times beside G'MIC's.
 *
 * Usage: fill WIDTH HEIGHT full|draft GUIDE ROLES RESULT
 * Prints the seconds in the engine, and its peak bytes.
 */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/os.h"
#include "fill/fill.h"
#include "raw-files.h"

int
main (int argc, char **argv)
{
  if (argc != 7)
    errx (EXIT_FAILURE, "usage: fill WIDTH HEIGHT full|draft GUIDE ROLES RESULT");

  const int width = (int) strtol (argv[1], NULL, 10);
  const int height = (int) strtol (argv[2], NULL, 10);
  const SfFillParams params = { .is_draft = strcmp (argv[3], "draft") == 0 };
  SfJob job = { .backend = SF_BACKEND_CPU, .threads = 2 };
  SF_AUTO_PLANE guide = read_plane (argv[4], width, height, 4);
  SF_AUTO_PLANE roles = read_plane (argv[5], width, height, 1);
  SF_AUTO_FILL fill = NULL;
  const double held = peak_bytes ();
  const double start = sf_os_clock ();

  require (sf_fill_solve (&fill, &guide, &roles, &params, &job));
  require (sf_fill_render (fill, &guide, &SF_FILL_GUIDE_ENCODING, &job));
  printf ("%f %f\n", sf_os_clock () - start, peak_bytes () - held);
  write_plane (argv[6], &guide);

  return EXIT_SUCCESS;
}
