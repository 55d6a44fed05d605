/* Usage: detect MODEL_FOLDER THREADS WIDTH HEIGHT <RGBA >FLOATS
 * The network as a filter, for test_network.py. It writes the width and the height of the
 * detections, and then their planes. */
#include <stdio.h>
#include <stdlib.h>

#include "saliency/network.h"

static SfStatus
detect (const char *folder, int threads, int width, int height)
{
  const SfJob job = { .threads = threads };
  SF_AUTO_SESSION network = NULL;
  SF_AUTO_PLANE picture = { 0 };
  SF_AUTO_DETECTIONS found = { 0 };

  SF_TRY (sf_plane_init (&picture, width, height, 4));
  if (!fread (picture.pixels, sf_plane_bytes (&picture), 1, stdin))
    return SF_ERROR_SIZE;

  SF_TRY (sf_session_open (&network, &sf_models[SF_MODEL_SUBJECTS], folder, &job));
  SF_TRY (sf_network_detect (network, &picture, &found, &job));

  fwrite ((float[]) { found.maps[0].width, found.maps[0].height }, sizeof (float), 2, stdout);
  for (SfDetection kind = 0; kind < SF_DETECTION_COUNT; kind++)
    fwrite (found.maps[kind].pixels, sf_plane_bytes (&found.maps[kind]), 1, stdout);

  return SF_OK;
}

int
main (int argc, char **argv)
{
  if (argc != 5)
    return EXIT_FAILURE;

  const SfStatus status = detect (argv[1], atoi (argv[2]), atoi (argv[3]), atoi (argv[4]));

  if (status != SF_OK)
    fputs (sf_status_message (status), stderr);

  return status != SF_OK;
}
