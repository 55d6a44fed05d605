/* For a build without ONNX Runtime's headers. */
#include "inference/session.h"

#define UNUSED __attribute__ ((unused))

SfStatus
sf_session_load_runtime (UNUSED const char *folder)
{
  return SF_ERROR_RUNTIME_NOT_BUILT;
}

SfStatus
sf_session_open (SfSession **session, UNUSED const SfModel *model, UNUSED const char *folder,
                 UNUSED const SfJob *job)
{
  *session = NULL;

  return SF_ERROR_RUNTIME_NOT_BUILT;
}

void
sf_session_free (UNUSED SfSession *session)
{
}

SfStatus
sf_session_run (UNUSED SfSession *session, UNUSED const SfInference *inference,
                UNUSED SfMeter *meter)
{
  return SF_ERROR_RUNTIME_NOT_BUILT;
}

void
sf_session_last_error (char text[SF_ERROR_BYTES])
{
  *text = '\0';
}
