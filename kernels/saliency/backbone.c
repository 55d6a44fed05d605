/* ONNX Runtime's own threads would share out each operator anew, and spend a third of their time on
 * waking up and on fetching each other's results. But only attention needs all the tokens. So here
 * a thread takes a part of them through a whole block, and meets the others twice in it.
 *
 * The tokens of a part are rounded to 8 bits together, so the parts never depend on the threads.
 */
#include "saliency/backbone.h"

#include "core/memory.h"
#include "saliency/detections.h"

/* In the order of the model's graphs. */
enum
{
  EMBED,
  PROJECT,
  MIX_FIRST,
  MIX,
  HEADS,
};

enum
{
  WIDTH = 384, /* numbers in a token */
  BLOCKS = 12,
  STAGES = 4, /* The heads see what the last block of each has left. */

  /* Each part has all the weights packed anew, which takes a thirtieth of the whole time. */
  PARTS = 4,
};

typedef float Token[WIDTH];

typedef struct
{
  SfSession *network;
  int count; /* The class token comes first, and then one for each patch. */

  /* All but the values have a run of `count` for each stage. */
  Token *tokens;
  Token *queries;
  Token *keys;
  Token *values;
} State;

typedef SfStatus (*Step) (const State *state, int block, int first, int count);

static Token *
in_stage (const State *state, Token *stages, int block)
{
  return stages + (ptrdiff_t) (block * STAGES / BLOCKS) * state->count;
}

static SfTensor
tensor_of (const char *name, Token *tokens, int count)
{
  return (SfTensor) { name, SF_ELEMENT_FLOAT, 2, { count, WIDTH }, tokens };
}

static SfTensor
tokens_before (const State *state, int block, int first, int count)
{
  return tensor_of ("tokens", in_stage (state, state->tokens, sf_max (block - 1, 0)) + first,
                    count);
}

static SfStatus
embed (const State *state, const SfPlane *input)
{
  const SfInference inference = {
    .graph = EMBED,
    .inputs = { { "picture",
                  SF_ELEMENT_FLOAT,
                  3,
                  { input->height, input->width, 3 },
                  input->pixels } },
    .outputs = { tokens_before (state, 0, 0, state->count) },
  };

  return sf_session_run (state->network, &inference, NULL);
}

static SfStatus
project (const State *state, int block, int first, int count)
{
  const SfInference inference = {
    .graph = PROJECT,
    .layer = block,
    .inputs = { tokens_before (state, block, first, count) },
    .outputs = { tensor_of ("query", in_stage (state, state->queries, block) + first, count),
                 tensor_of ("key", in_stage (state, state->keys, block) + first, count),
                 tensor_of ("value", state->values + first, count) },
  };

  return sf_session_run (state->network, &inference, NULL);
}

/* Within a stage this overwrites the tokens, which the graph's last operator no longer needs. */
static SfStatus
mix (const State *state, int block, int first, int count)
{
  const SfInference inference = {
    .graph = block == 0 ? MIX_FIRST : MIX,
    .layer = sf_max (block - 1, 0),
    .inputs = { tokens_before (state, block, first, count),
                tensor_of ("query", in_stage (state, state->queries, block) + first, count),
                tensor_of ("key", in_stage (state, state->keys, block), state->count),
                tensor_of ("value", state->values, state->count) },
    .outputs = { tensor_of ("mixed", in_stage (state, state->tokens, block) + first, count) },
  };

  return sf_session_run (state->network, &inference, NULL);
}

static SfStatus
for_each_part (Step step, const State *state, int block, const SfJob *job)
{
  SfStatus statuses[PARTS];

#pragma omp parallel for num_threads(sf_min(sf_job_threads(job), PARTS))
  for (int part = 0; part < PARTS; part++)
    {
      const int first = part * state->count / PARTS;

      statuses[part] = step (state, block, first, (part + 1) * state->count / PARTS - first);
    }

  for (int part = 0; part < PARTS; part++)
    SF_TRY (statuses[part]);

  return SF_OK;
}

static SfStatus
run_heads (const State *state, int rows, int columns, float *maps)
{
  const int count = state->count;
  const SfInference inference = {
    .graph = HEADS,
    .inputs = { { "grid", SF_ELEMENT_INT64, 1, { 2 }, (int64_t[]) { rows, columns } },
                { "tokens", SF_ELEMENT_FLOAT, 3, { STAGES, count, WIDTH }, state->tokens },
                { "query", SF_ELEMENT_FLOAT, 3, { STAGES, count, WIDTH }, state->queries },
                { "key", SF_ELEMENT_FLOAT, 3, { STAGES, count, WIDTH }, state->keys } },
    .outputs = { { "maps",
                   SF_ELEMENT_FLOAT,
                   3,
                   { SF_DETECTION_COUNT, (int64_t) rows * SF_PATCH_CELLS,
                     (int64_t) columns * SF_PATCH_CELLS },
                   maps } },
  };

  return sf_session_run (state->network, &inference, NULL);
}

SfStatus
sf_backbone_run (SfSession *network, const SfPlane *input, float *maps, const SfJob *job)
{
  const int rows = input->height / SF_PATCH_PIXELS;
  const int columns = input->width / SF_PATCH_PIXELS;
  const int count = 1 + rows * columns;
  const ptrdiff_t stages = (ptrdiff_t) STAGES * count;
  SF_AUTO_FREE Token *memory = sf_alloc (3 * stages + count, sizeof *memory);
  SfMeter meter = { .job = job, .total = BLOCKS };

  if (!memory)
    return SF_ERROR_MEMORY;

  const State state = {
    network, count, memory, memory + stages, memory + 2 * stages, memory + 3 * stages
  };

  SF_TRY (embed (&state, input));
  for (int block = 0; block < BLOCKS; block++)
    {
      SF_TRY (for_each_part (project, &state, block, job));
      SF_TRY (for_each_part (mix, &state, block, job));
      SF_TRY (sf_meter_advance (&meter, 1));
    }

  return run_heads (&state, rows, columns, maps);
}
