/* A model that is open: its graphs as functions of named tensors, run on the CPU by ONNX Runtime.
 * Any thread may call any of these, and threads may share a session. */
#pragma once

#include "core/inline.h"
#include "core/job.h"
#include "inference/models.h"

enum
{
  SF_MAX_TENSORS = 8,   /* inputs, or outputs, of a run */
  SF_ERROR_BYTES = 512, /* kept of ONNX Runtime's text */
};

/* Each list ends at the first tensor without a name. */
typedef struct
{
  int graph; /* its index among the model's */
  int layer; /* among those that the graph serves for */
  SfTensor inputs[SF_MAX_TENSORS];
  SfTensor outputs[SF_MAX_TENSORS];
} SfInference;

typedef struct SfSession SfSession;

/* Loads ONNX Runtime, from `folder` if that is not NULL and has it, and else from the system.
 * sf_session_open() does so by itself, with no folder. */
SfStatus sf_session_load_runtime (const char *folder);

/* Reads the model's file in `folder`, and leaves its checksum to the caller. The session works on a
 * copy, so whatever happens to the file afterwards changes nothing. The job says how many threads
 * the runs will share. After a failure `*session` is NULL. */
SfStatus sf_session_open (SfSession **session, const SfModel *model, const char *folder,
                          const SfJob *job);
void sf_session_free (SfSession *session);

/* Fills the outputs. Meanwhile it asks the meter's job whether to go on, without advancing. A short
 * run needs no meter. */
SfStatus sf_session_run (SfSession *session, const SfInference *inference, SfMeter *meter);

/* What ONNX Runtime said at the latest SF_ERROR_RUNTIME_FAILED in this process. */
void sf_session_last_error (char text[SF_ERROR_BYTES]);

/* Frees a session when its variable leaves the scope. */
#define SF_AUTO_SESSION __attribute__ ((cleanup (sf_session_free_variable))) SfSession *

SF_DEFINE_CLEANUP (SfSession, sf_session_free)
