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
#include "inference/models.h"

enum
{
  API_VERSION = 21, /* the first that maps external weights for a graph in memory */

  /* With many more, a thread's share of a product is so narrow that it is summed in another
   * order. */
  MOST_THREADS = 16,
};

static const unsigned char graph[] = {
#include "kernels/saliency/network.onnx.inc"
};

struct SfNetwork
{
  OrtEnv *environment;
  OrtMemoryInfo *memory;
  OrtSessionOptions *options;
  OrtSession *session;
};

static const OrtApi *ort;

/* Returns from the calling function unless ONNX Runtime's `call` succeeds. */
#define ORT_TRY(call) SF_TRY (status_of (ort->call))

static SfStatus
status_of (OrtStatus *failure)
{
  if (!failure)
    return SF_OK;

  ort->ReleaseStatus (failure);

  return SF_ERROR_RUNTIME_FAILED;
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
sf_network_load_runtime (const char *folder)
{
  /* The makers' name, Debian's for the version of the headers, that of a developer's link,
   * and then those on macOS and on Windows. */
  static const char *const names[] = { "libonnxruntime.so.1",
                                       ("libonnxruntime.so.1." QUOTE_VALUE (ORT_API_VERSION)),
                                       "libonnxruntime.so", "libonnxruntime.dylib",
                                       "onnxruntime.dll" };

  for (int i = 0; i < SF_COUNT_OF (names) && folder && !ort; i++)
    ort = load (folder, names[i]);
  for (int i = 0; i < SF_COUNT_OF (names) && !ort; i++)
    ort = load ("", names[i]);

  return ort ? SF_OK : SF_ERROR_RUNTIME_MISSING;
}

/* The network mostly runs once, so nothing is worth preparing: optimising the graph and packing the
 * weights treble the time to open it, and save 3% of a run. The weights are mapped, where handing
 * them over in memory would have them copied twice. */
static SfStatus
set_options (OrtSessionOptions *options, const char *folder, const SfJob *job)
{
  const char *const entries[][2] = {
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
start_session (SfNetwork *network, const char *folder, const SfJob *job)
{
  ORT_TRY (CreateEnv (ORT_LOGGING_LEVEL_FATAL, "seamfield", &network->environment));
  ORT_TRY (DisableTelemetryEvents (network->environment));
  ORT_TRY (CreateCpuMemoryInfo (OrtDeviceAllocator, OrtMemTypeDefault, &network->memory));
  ORT_TRY (CreateSessionOptions (&network->options));
  SF_TRY (set_options (network->options, folder, job));

  /* Debian's build registers every operator twice, and says so on standard error each time. */
  const int standard_error = sf_os_mute_errors ();
  OrtStatus *failure = ort->CreateSessionFromArray (network->environment, graph, sizeof graph,
                                                    network->options, &network->session);

  sf_os_unmute_errors (standard_error);

  return status_of (failure);
}

SfStatus
sf_network_open (SfNetwork **network, const char *weights_path, const SfJob *job)
{
  const int folder_length = (int) strlen (weights_path) - (int) strlen (SF_WEIGHTS_NAME);
  char folder[FILENAME_MAX];

  *network = NULL;
  if (folder_length < 0 || strcmp (weights_path + folder_length, SF_WEIGHTS_NAME) != 0)
    return SF_ERROR_WEIGHTS_MISSING;

  snprintf (folder, sizeof folder, "%.*s.", folder_length, weights_path);
  SF_TRY (sf_network_load_runtime (NULL));
  SF_TRY (sf_weights_verify (weights_path));

  SF_AUTO_NETWORK made = sf_alloc_zeroed (1, sizeof *made);

  SF_TRY (made ? start_session (made, folder, job) : SF_ERROR_MEMORY);
  SF_SWAP (*network, made);

  return SF_OK;
}

void
sf_network_free (SfNetwork *network)
{
  if (!network)
    return;

  ort->ReleaseSession (network->session);
  ort->ReleaseSessionOptions (network->options);
  ort->ReleaseMemoryInfo (network->memory);
  ort->ReleaseEnv (network->environment);
  sf_free (network);
}

static void
release_tensor (OrtValue **tensor)
{
  ort->ReleaseValue (*tensor);
}

static SfStatus
wrap (const SfNetwork *network, float *values, const int64_t shape[3], OrtValue **tensor)
{
  return status_of (ort->CreateTensorWithDataAsOrtValue (
    network->memory, values, shape[0] * shape[1] * shape[2] * sizeof *values, shape, 3,
    ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT, tensor));
}

SfStatus
sf_network_run (SfNetwork *network, const SfPlane *input, float *output)
{
  const int64_t pixels[] = { input->height, input->width, 3 };
  const int64_t cells[] = { SF_DETECTION_COUNT, input->height / SF_PATCH_PIXELS * SF_PATCH_CELLS,
                            input->width / SF_PATCH_PIXELS * SF_PATCH_CELLS };
  __attribute__ ((cleanup (release_tensor))) OrtValue *picture = NULL;
  __attribute__ ((cleanup (release_tensor))) OrtValue *result = NULL;

  SF_TRY (wrap (network, input->pixels, pixels, &picture));
  SF_TRY (wrap (network, output, cells, &result));
  ORT_TRY (Run (network->session, NULL, (const char *[]) { "picture" },
                (const OrtValue *[]) { picture }, 1, (const char *[]) { "maps" }, 1, &result));

  return SF_OK;
}
