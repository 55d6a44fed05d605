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
#include "inference/weights.h"

enum
{
  API_VERSION = 21, /* the oldest that has been tried */

  /* With many more, a thread's share of a product is so narrow that it is summed in another
   * order. */
  MOST_THREADS = 16,

  POLL_MILLISECONDS = 20,
};

typedef struct
{
  const char *names[SF_MAX_WEIGHTS + SF_MAX_TENSORS];
  OrtValue *values[SF_MAX_WEIGHTS + SF_MAX_TENSORS];
  int count;
} Arguments;

struct SfSession
{
  OrtEnv *environment;
  OrtMemoryInfo *memory;
  OrtSessionOptions *options;
  OrtSession *graphs[SF_MAX_GRAPHS];
  SfWeights weights[SF_MAX_GRAPHS];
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

/* A graph mostly runs once, so nothing is worth preparing: optimising it takes longer than that
 * saves. */
static SfStatus
set_options (OrtSessionOptions *options, const SfModel *model, const SfJob *job)
{
  const int threads = model->runs_in_parts ? 1 : sf_min (sf_job_threads (job), MOST_THREADS);

  ORT_TRY (SetSessionGraphOptimizationLevel (options, ORT_DISABLE_ALL));
  ORT_TRY (DisableMemPattern (options));
  ORT_TRY (SetIntraOpNumThreads (options, threads));

  /* GIMP and OpenMP's threads share the cores. */
  ORT_TRY (AddSessionConfigEntry (options, "session.intra_op.allow_spinning", "0"));

  /* The arena would give one thread the memory that is in another's cache. */
  if (model->runs_in_parts)
    ORT_TRY (DisableCpuMemArena (options));

  return SF_OK;
}

static SfStatus
open_graph (SfSession *session, SfOnnxGraph graph, OrtSession **opened)
{
  /* Debian's build registers every operator twice, and says so on standard error each time. */
  const int standard_error = sf_os_mute_errors ();
  OrtStatus *failure = ort->CreateSessionFromArray (session->environment, graph.bytes, graph.size,
                                                    session->options, opened);

  sf_os_unmute_errors (standard_error);

  return status_of (failure);
}

static SfStatus
open_graphs (SfSession *session, const SfModel *model, const SfJob *job)
{
  ORT_TRY (CreateEnv (ORT_LOGGING_LEVEL_FATAL, "seamfield", &session->environment));
  ORT_TRY (DisableTelemetryEvents (session->environment));
  ORT_TRY (CreateCpuMemoryInfo (OrtDeviceAllocator, OrtMemTypeDefault, &session->memory));
  ORT_TRY (CreateSessionOptions (&session->options));
  SF_TRY (set_options (session->options, model, job));
  for (int i = 0; i < SF_MAX_GRAPHS && model->graphs[i].bytes; i++)
    SF_TRY (open_graph (session, model->graphs[i], &session->graphs[i]));

  return SF_OK;
}

typedef struct
{
  const SfModel *model;
  FILE *file;
  SfWeights *weights; /* for each graph */
  SfStatus status;
} Reading;

static void *
read_weights (void *data)
{
  Reading *reading = data;
  const SfOnnxGraph *graphs = reading->model->graphs;

  for (int i = 0; i < SF_MAX_GRAPHS && graphs[i].bytes && reading->status == SF_OK; i++)
    reading->status = sf_weights_read (&reading->weights[i], graphs[i], reading->file);

  return NULL;
}

/* ONNX Runtime starts on one thread, which takes longer than another needs for the weights. */
static SfStatus
open_while_reading (SfSession *session, const SfModel *model, FILE *file, const SfJob *job)
{
  Reading reading = { model, file, session->weights, SF_OK };
  SfThread reader;

  if (!sf_os_start_thread (&reader, read_weights, &reading))
    return SF_ERROR_MEMORY;

  const SfStatus status = open_graphs (session, model, job);

  sf_os_join (reader);

  return status == SF_OK ? reading.status : status;
}

SfStatus
sf_session_open (SfSession **session, const SfModel *model, const char *folder, const SfJob *job)
{
  SF_AUTO_FILE file = NULL;

  *session = NULL;
  SF_TRY (sf_session_load_runtime (NULL));
  SF_TRY (sf_model_open_file (model, folder, &file));

  SF_AUTO_SESSION made = sf_alloc_zeroed (1, sizeof *made);

  SF_TRY (made ? open_while_reading (made, model, file, job) : SF_ERROR_MEMORY);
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
      sf_weights_clear (&session->weights[i]);
    }

  ort->ReleaseSessionOptions (session->options);
  ort->ReleaseMemoryInfo (session->memory);
  ort->ReleaseEnv (session->environment);
  sf_free (session);
}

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
  for (int i = 0; i < run->inputs.count; i++)
    ort->ReleaseValue (run->inputs.values[i]);
  for (int i = 0; i < run->outputs.count; i++)
    ort->ReleaseValue (run->outputs.values[i]);

  ort->ReleaseRunOptions (run->options);
  ort->ReleaseStatus (run->failure);
  sf_os_clear_event (&run->end);
}

static SfStatus
wrap (const SfSession *session, const SfTensor *tensor, int layer, Arguments *arguments)
{
  static const ONNXTensorElementDataType types[] = {
    [SF_ELEMENT_FLOAT] = ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT,
    [SF_ELEMENT_INT64] = ONNX_TENSOR_ELEMENT_DATA_TYPE_INT64,
    [SF_ELEMENT_INT8] = ONNX_TENSOR_ELEMENT_DATA_TYPE_INT8,
  };
  const size_t bytes = sf_tensor_bytes (tensor);

  arguments->names[arguments->count] = tensor->name;

  return status_of (
    ort->CreateTensorWithDataAsOrtValue (session->memory, (char *) tensor->values + layer * bytes,
                                         bytes, tensor->shape, tensor->rank, types[tensor->element],
                                         &arguments->values[arguments->count++]));
}

static SfStatus
wrap_all (const SfSession *session, const SfTensor *tensors, Arguments *arguments)
{
  for (int i = 0; i < SF_MAX_TENSORS && tensors[i].name; i++)
    SF_TRY (wrap (session, &tensors[i], 0, arguments));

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
  const SfWeights *weights = &session->weights[inference->graph];
  OrtStatus *failure = NULL;

  ORT_TRY (CreateRunOptions (&run.options));
  for (int i = 0; i < weights->count; i++)
    SF_TRY (wrap (session, &weights->tensors[i], inference->layer, &run.inputs));
  SF_TRY (wrap_all (session, inference->inputs, &run.inputs));
  SF_TRY (wrap_all (session, inference->outputs, &run.outputs));
  if (meter)
    SF_TRY (perform_and_poll (&run, meter));
  else
    perform (&run);
  SF_SWAP (failure, run.failure);

  return status_of (failure);
}
