/* For a build without ONNX Runtime's headers. */
#include "inference/session.h"

#define UNUSED __attribute__ ((unused))

SfStatus
sf_network_load_runtime (UNUSED const char *folder)
{
  return SF_ERROR_RUNTIME_NOT_BUILT;
}

SfStatus
sf_network_open (SfNetwork **network, UNUSED const char *weights_path, UNUSED const SfJob *job)
{
  *network = NULL;

  return SF_ERROR_RUNTIME_NOT_BUILT;
}

void
sf_network_free (UNUSED SfNetwork *network)
{
}

SfStatus
sf_network_run (UNUSED SfNetwork *network, UNUSED const SfPlane *input, UNUSED float *output)
{
  return SF_ERROR_RUNTIME_NOT_BUILT;
}
