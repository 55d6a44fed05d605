/* One filter over a list of files, inside GIMP. */
#pragma once

#include <libgimp/gimp.h>

#include "batch/options.h"
#include "plugin/batch/document.h"
#include "plugin/common/caller.h"

typedef struct
{
  SfOptions *options;
  GimpProcedure *procedure; /* the filter's, which runs in this process */
  GimpProcedureConfig *config;
  SfCaller *caller; /* the procedure owns it */
  int results_tried;
  GThread *gpu_opener; /* NULL until a CUDA context promises to pay */

  /* The last input, which is kept for its other shapes: its document, or why there is none. */
  char *input;
  SfDocument *document;
  GError *load_error;
} SfBatch;

/* `words` are the options that follow the verb on a command line. */
SfBatch *sf_batch_new (GimpPlugIn *plug_in, const char *verb, char **words, GError **error);

void sf_batch_forget_input (SfBatch *batch);

void sf_batch_free (SfBatch *batch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SfBatch, sf_batch_free)
