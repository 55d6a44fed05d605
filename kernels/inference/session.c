/* All calls of ONNX Runtime. It is loaded late, so that the plug-in starts quickly and works
 * without it. */
#include "inference/session.h"

/* The header uses an annotation of Microsoft's that MinGW 12 lacks. */
#ifdef __MINGW32__
#include <specstrings.h>
#undef _Return_type_success_
#define _Return_type_success_(condition)
#endif

#include <onnxruntime_c_api.h>
#include <stdio.h>

#include "core/memory.h"
#include "core/os.h"
#include "inference/initializers.h"

enum
{
  API_VERSION = 21, /* the first that finds external weights for a graph in memory */

  /* With many more, a thread's share of a product is so narrow that it is summed in another
   * order. */
  MOST_THREADS = 16,

  POLL_MILLISECONDS = 20,
};

/* A tensor of the weights. It has to outlive the graphs that use it. */
typedef struct Initializer
{
  OrtValue *value;
  struct Initializer *next;
} Initializer;

struct SfSession
{
  OrtEnv *environment;
  OrtMemoryInfo *memory;
  uint8_t *weights;
  Initializer *initializers;
  OrtSessionOptions *options[SF_MAX_GRAPHS];
  OrtSession *graphs[SF_MAX_GRAPHS];
  int graph_count; /* of those that are open */
};

static SfMutex mutex = SF_MUTEX_INIT; /* for loading the runtime, and for the last error */
static const OrtApi *ort;
static char last_error[SF_ERROR_BYTES];

/* Returns from the calling function unless ONNX Runtime's `call` succeeds. */
#define ORT_TRY(call) SF_TRY (status_of (ort->call))

static SfStatus
status_of (OrtStatus *failure)
{
  if (!failure)
    return SF_OK;

  sf_os_lock (&mutex);
  snprintf (last_error, sizeof last_error, "%s", ort->GetErrorMessage (failure));
  sf_os_unlock (&mutex);
  ort->ReleaseStatus (failure);

  return SF_ERROR_RUNTIME_FAILED;
}

void
sf_session_last_error (char text[SF_ERROR_BYTES])
{
  sf_os_lock (&mutex);
  memcpy (text, last_error, sizeof last_error);
  sf_os_unlock (&mutex);
}

static const OrtApi *
load (const char *folder, const char *name)
{
  char path[FILENAME_MAX];

  snprintf (path, sizeof path, "%s%s%s", folder, *folder ? "/" : "", name);

  void *library = sf_os_load_library (path);
  __typeof__ (OrtGetApiBase) *get_base = library ? sf_os_find_symbol (library, "OrtGetApiBase")
                                                 : NULL;

  return get_base ? get_base ()->GetApi (API_VERSION) : NULL;
}

#define QUOTE(text) #text
#define QUOTE_VALUE(macro) QUOTE (macro)

SfStatus
sf_session_load_runtime (const char *folder)
{
  /* The makers' name, Debian's for the version of the headers, that of a developer's link,
   * and then those on macOS and on Windows. */
  static const char *const names[] = { "libonnxruntime.so.1",
                                       ("libonnxruntime.so.1." QUOTE_VALUE (ORT_API_VERSION)),
                                       "libonnxruntime.so", "libonnxruntime.dylib",
                                       "onnxruntime.dll" };

  sf_os_lock (&mutex);
  for (int i = 0; i < SF_COUNT_OF (names) && folder && !ort; i++)
    ort = load (folder, names[i]);
  for (int i = 0; i < SF_COUNT_OF (names) && !ort; i++)
    ort = load ("", names[i]);

  const SfStatus status = ort ? SF_OK : SF_ERROR_RUNTIME_MISSING;

  sf_os_unlock (&mutex);

  return status;
}

static SfStatus
wrap (const SfSession *session, const SfTensor *tensor, OrtValue **value)
{
  const bool is_float = tensor->element == SF_ELEMENT_FLOAT;
  size_t bytes = is_float ? sizeof (float) : sizeof (int64_t);

  for (int i = 0; i < tensor->rank; i++)
    bytes *= tensor->shape[i];

  return status_of (ort->CreateTensorWithDataAsOrtValue (
    session->memory, tensor->values, bytes, tensor->shape, tensor->rank,
    is_float ? ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT : ONNX_TENSOR_ELEMENT_DATA_TYPE_INT64, value));
}

/* Gives the tensor to the graph that is being opened. */
static SfStatus
add_initializer (const SfTensor *tensor, void *data)
{
  SfSession *session = data;
  Initializer *added = sf_alloc (1, sizeof *added);

  if (!added)
    return SF_ERROR_MEMORY;

  *added = (Initializer) { NULL, session->initializers };
  session->initializers = added;
  SF_TRY (wrap (session, tensor, &added->value));
  ORT_TRY (AddInitializer (session->options[session->graph_count], tensor->name, added->value));

  return SF_OK;
}

/* A graph mostly runs once, so nothing is worth preparing: optimising it and packing the weights
 * treble the time to open it, and save 3% of a run. The optimiser would also read the file anew. */
static SfStatus
set_options (OrtSessionOptions *options, const char *folder, const SfJob *job)
{
  const char *const entries[][2] = {
    /* Later versions want to see that the file exists, although they do not need it. */
    { "session.model_external_initializers_file_folder_path", folder },
    { "session.disable_prepacking", "1" },
    { "session.intra_op.allow_spinning", "0" }, /* GIMP and OpenMP's threads share the cores */
  };

  for (int i = 0; i < SF_COUNT_OF (entries); i++)
    ORT_TRY (AddSessionConfigEntry (options, entries[i][0], entries[i][1]));
  ORT_TRY (SetSessionGraphOptimizationLevel (options, ORT_DISABLE_ALL));
  ORT_TRY (DisableMemPattern (options));
  ORT_TRY (SetIntraOpNumThreads (options, sf_min (sf_job_threads (job), MOST_THREADS)));

  return SF_OK;
}

static SfStatus
open_next_graph (SfSession *session, SfOnnxGraph graph, const char *folder, const SfJob *job)
{
  OrtSessionOptions **options = &session->options[session->graph_count];

  ORT_TRY (CreateSessionOptions (options));
  SF_TRY (set_options (*options, folder, job));
  SF_TRY (sf_initializers_for_each (graph, session->weights, add_initializer, session));

  /* Debian's build registers every operator twice, and says so on standard error each time. */
  const int standard_error = sf_os_mute_errors ();
  OrtStatus *failure = ort->CreateSessionFromArray (session->environment, graph.bytes, graph.size,
                                                    *options,
                                                    &session->graphs[session->graph_count++]);

  sf_os_unmute_errors (standard_error);

  return status_of (failure);
}

SfStatus
sf_session_open (SfSession **session, const SfModel *model, const char *folder, uint8_t *weights,
                 const SfJob *job)
{
  SF_AUTO_FREE uint8_t *taken = weights;

  *session = NULL;
  SF_TRY (sf_session_load_runtime (NULL));

  SF_AUTO_SESSION made = sf_alloc_zeroed (1, sizeof *made);

  if (!made)
    return SF_ERROR_MEMORY;

  SF_SWAP (made->weights, taken);
  ORT_TRY (CreateEnv (ORT_LOGGING_LEVEL_FATAL, "seamfield", &made->environment));
  ORT_TRY (DisableTelemetryEvents (made->environment));
  ORT_TRY (CreateCpuMemoryInfo (OrtDeviceAllocator, OrtMemTypeDefault, &made->memory));
  for (int i = 0; i < SF_MAX_GRAPHS && model->graphs[i].bytes; i++)
    SF_TRY (open_next_graph (made, model->graphs[i], folder, job));
  SF_SWAP (*session, made);

  return SF_OK;
}

void
sf_session_free (SfSession *session)
{
  if (!session)
    return;

  for (int i = 0; i < SF_MAX_GRAPHS; i++)
    {
      ort->ReleaseSession (session->graphs[i]);
      ort->ReleaseSessionOptions (session->options[i]);
    }

  for (Initializer *each = session->initializers, *next; each; each = next)
    {
      next = each->next;
      ort->ReleaseValue (each->value);
      sf_free (each);
    }

  ort->ReleaseMemoryInfo (session->memory);
  ort->ReleaseEnv (session->environment);
  sf_free (session->weights);
  sf_free (session);
}

typedef struct
{
  const char *names[SF_MAX_TENSORS];
  OrtValue *values[SF_MAX_TENSORS];
  int count;
} Arguments;

typedef struct
{
  OrtSession *graph;
  OrtRunOptions *options;
  Arguments inputs;
  Arguments outputs;

  SfEvent end;
  OrtStatus *failure;
} Run;

static void
clear_run (Run *run)
{
  for (int i = 0; i < SF_MAX_TENSORS; i++)
    {
      ort->ReleaseValue (run->inputs.values[i]);
      ort->ReleaseValue (run->outputs.values[i]);
    }

  ort->ReleaseRunOptions (run->options);
  ort->ReleaseStatus (run->failure);
  sf_os_clear_event (&run->end);
}

static SfStatus
wrap_all (const SfSession *session, const SfTensor *tensors, Arguments *arguments)
{
  for (int i = 0; i < SF_MAX_TENSORS && tensors[i].name; i++)
    {
      arguments->names[arguments->count++] = tensors[i].name;
      SF_TRY (wrap (session, &tensors[i], &arguments->values[i]));
    }

  return SF_OK;
}

static void *
perform (void *data)
{
  Run *run = data;

  run->failure = ort->Run (run->graph, run->options, run->inputs.names,
                           (const OrtValue *const *) run->inputs.values, run->inputs.count,
                           run->outputs.names, run->outputs.count, run->outputs.values);
  sf_os_announce (&run->end);

  return NULL;
}

/* ONNX Runtime calls nothing back, and a job's listener must be asked on the caller's thread. So
 * the graph runs on another, and is told from here when to stop. */
static SfStatus
perform_and_poll (Run *run, SfMeter *meter)
{
  SfStatus status = SF_OK;
  SfThread thread;

  if (!sf_os_start_thread (&thread, perform, run))
    return SF_ERROR_MEMORY;

  do
    status = sf_meter_advance (meter, 0);
  while (status == SF_OK && !sf_os_await (&run->end, POLL_MILLISECONDS));

  if (status != SF_OK)
    ort->ReleaseStatus (ort->RunOptionsSetTerminate (run->options));
  sf_os_join (thread);

  return status;
}

SfStatus
sf_session_run (SfSession *session, const SfInference *inference, SfMeter *meter)
{
  __attribute__ ((cleanup (clear_run))) Run run = {
    .graph = session->graphs[inference->graph],
    .end = SF_EVENT_INIT,
  };
  OrtStatus *failure = NULL;

  ORT_TRY (CreateRunOptions (&run.options));
  SF_TRY (wrap_all (session, inference->inputs, &run.inputs));
  SF_TRY (wrap_all (session, inference->outputs, &run.outputs));
  SF_TRY (perform_and_poll (&run, meter));
  SF_SWAP (failure, run.failure);

  return status_of (failure);
}
