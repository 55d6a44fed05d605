#include "batch/pipeline.h"

#include <math.h>

#include "batch/atlas/atlas.h"
#include "batch/paths.h"
#include "core/memory.h"
#include "filters/common/model.h"

enum
{
  /* How many results may wait for an earlier one. Each holds a lock on its folder. */
  MOST_AHEAD = 128,
  /* The work on a picture takes about so many times the bytes of its pixels. */
  WORKING_COPIES = 8,
};

/* The lanes together take no more than this, or half of what is free, unless one alone does. */
#define MOST_BYTES 4e9

typedef struct
{
  const SfBatch *batch;
  SfBatchItem *items;
  guint count; /* without an atlas's own item, which is the last */
  SfAtlas *atlas;
  int lanes;
  double budget;

  GMutex mutex; /* guards the rest */
  GCond changed;
  guint next;     /* the first item that no lane has taken */
  guint released; /* how many the listener has heard of */
  gboolean *is_done;
  int unfinished; /* inputs that need work */
  double bytes;   /* that the lanes hold */
} Pipeline;

typedef struct
{
  SfLane lane;
  Pipeline *pipeline;
  double bytes;
} Turn;

static gboolean
lacks_reader (const char *path)
{
  return !sf_format_of_file (path)->read;
}

gboolean
sf_needs_gimp (const SfOptions *options, const SfBatchItem *item)
{
  const SfFormat *input = sf_format_of_file (item->input);
  const SfFormat *target = sf_target_format (options, input, item->output);

  if (options->verb->traits & SF_VERB_PACKS)
    return !input->read && !sf_is_sheet_item (item) && !sf_is_font_file (item->input);

  for (const SfArgument *argument = options->verb->arguments; argument->name; argument++)
    if (sf_mask_is_given (options, argument))
      {
        g_autofree char *mask = sf_mask_path (options, argument, item->name);

        if (lacks_reader (mask))
          return TRUE;
      }

  return !input->read || (!target->write && sf_given (options, "format"))
         || sf_given (options, "seam-map");
}

/* The filter shows each pixel of the source, or sees a mask's, at most this large. */
static double
least_scale (int width, int height, void *data)
{
  const SfOptions *options = ((Turn *) data)->lane.options;
  double least = 0;

  if (!(options->verb->traits & SF_VERB_RESIZES)
      || options->settings.resize.params.method == SF_METHOD_SEAMS
      || sf_given (options, "remove-mask") || sf_given (options, "seam-map"))
    return 1;

  for (guint shape = 0; shape < options->shapes->len; shape++)
    {
      double sides[2];

      sf_size_of_result (options, shape, width, height, sides);
      least =
        fmax (least, fmax (sides[0] ? sides[0] / width : 1, sides[1] ? sides[1] / height : 1));
    }

  return least;
}

/* Only a lane that holds nothing waits, so none can wait for another that waits. One that leaves
 * the others no room gets their threads. */
static void
admit (double bytes, void *data)
{
  Turn *turn = data;
  Pipeline *pipeline = turn->pipeline;
  g_autoptr (GMutexLocker) lock = g_mutex_locker_new (&pipeline->mutex);

  bytes *= WORKING_COPIES;
  while (turn->bytes == 0 && pipeline->bytes > 0 && pipeline->bytes + bytes > pipeline->budget)
    g_cond_wait (&pipeline->changed, &pipeline->mutex);

  turn->bytes += bytes;
  pipeline->bytes += bytes;
  turn->lane.reading.threads =
    MAX (pipeline->batch->threads / MIN (pipeline->lanes, pipeline->unfinished),
         (int) (pipeline->batch->threads * fmin (turn->bytes / pipeline->budget, 1)));
}

/* How many items from `first` on have one input, and whether any of them needs work. */
static guint
measure_input (const Pipeline *pipeline, guint first, gboolean *needs_work)
{
  const SfBatchItem *items = pipeline->items;
  guint end = first;

  *needs_work = FALSE;
  do
    *needs_work |= sf_needs_work (pipeline->batch->options, &items[end++]);
  while (end < pipeline->count && items[end].shape > items[end - 1].shape
         && g_str_equal (items[end].input, items[first].input));

  return end - first;
}

/* Does the next input. The caller holds the mutex, which is open during the work. */
static void
take_turn (Pipeline *pipeline)
{
  const SfBatch *batch = pipeline->batch;
  const guint first = pipeline->next;
  gboolean needs_work;
  const guint count = measure_input (pipeline, first, &needs_work);
  const int threads = batch->threads / CLAMP (pipeline->unfinished, 1, pipeline->lanes);
  Turn turn = {
    { batch->options, batch->gimp, { least_scale, admit, &turn, threads }, { .threads = threads } },
    .pipeline = pipeline
  };

  pipeline->next += count;
  g_mutex_unlock (&pipeline->mutex);

  if (needs_work && pipeline->atlas
      && (batch->options->atlas.chars || sf_is_font_file (pipeline->items[first].input)))
    sf_atlas_add_font (pipeline->atlas, &turn.lane, &pipeline->items[first]);
  else if (needs_work && pipeline->atlas)
    sf_atlas_add_file (pipeline->atlas, &turn.lane, &pipeline->items[first]);
  else if (needs_work)
    sf_process_input (&turn.lane, &pipeline->items[first], count);

  g_mutex_lock (&pipeline->mutex);
  pipeline->bytes -= turn.bytes;
  pipeline->unfinished -= needs_work;
  for (guint i = first; i < first + count; i++)
    pipeline->is_done[i] = TRUE;
  g_cond_broadcast (&pipeline->changed);
}

static gpointer
run_lane (gpointer data)
{
  Pipeline *pipeline = data;
  g_autoptr (GMutexLocker) lock = g_mutex_locker_new (&pipeline->mutex);

  while (pipeline->next < pipeline->count)
    if (pipeline->next < pipeline->released + MOST_AHEAD)
      take_turn (pipeline);
    else
      g_cond_wait (&pipeline->changed, &pipeline->mutex);

  return NULL;
}

static void
join_lane (gpointer thread)
{
  g_thread_join (thread);
}

/* With one lane, the calling thread is that lane. */
static void
wait_for_item (Pipeline *pipeline, guint index)
{
  g_autoptr (GMutexLocker) lock = g_mutex_locker_new (&pipeline->mutex);

  pipeline->released = index;
  g_cond_broadcast (&pipeline->changed);
  while (!pipeline->is_done[index])
    if (pipeline->lanes == 1)
      take_turn (pipeline);
    else
      g_cond_wait (&pipeline->changed, &pipeline->mutex);
}

/* Another run may have made the output since the list was drawn up. */
static void
publish (const SfOptions *options, SfBatchItem *item)
{
  g_autoptr (SfStagingDir) staging = g_steal_pointer (&item->staging);

  if (item->is_kept)
    sf_staging_clear_abandoned (item->output);
  if (staging && staging->file && !item->error
      && (!g_file_test (item->output, G_FILE_TEST_EXISTS)
          || sf_may_replace (options, item->output, &item->error)))
    sf_staging_publish (staging, &item->error);
}

static gboolean
release_items (Pipeline *pipeline)
{
  const SfBatch *batch = pipeline->batch;
  gboolean has_failures = FALSE;

  for (guint i = 0; i < pipeline->count; i++)
    {
      wait_for_item (pipeline, i);
      publish (batch->options, &pipeline->items[i]);
      has_failures |= pipeline->items[i].error != NULL;
      batch->listener (&pipeline->items[i], batch->listener_data);
    }

  return !has_failures;
}

/* Only the main thread may talk to GIMP. */
static void
count_lanes (Pipeline *pipeline)
{
  const SfBatch *batch = pipeline->batch;
  gboolean takes_turns = batch->takes_turns;
  gboolean needs_work;

  for (guint i = 0, count; i < pipeline->count; i += count)
    {
      count = measure_input (pipeline, i, &needs_work);
      pipeline->unfinished += needs_work;
      takes_turns =
        takes_turns
        || (needs_work && batch->gimp && sf_needs_gimp (batch->options, &pipeline->items[i]));
    }

  pipeline->lanes = takes_turns ? 1 : CLAMP (pipeline->unfinished, 1, batch->threads);
}

/* Returns whether no item has failed. */
static gboolean
run_lanes (Pipeline *pipeline)
{
  const SfOptions *options = pipeline->batch->options;
  g_autoptr (GPtrArray) threads = g_ptr_array_new_with_free_func (join_lane);

  count_lanes (pipeline);
  sf_palettes_prepare ();
  if (pipeline->unfinished > 0 && (options->verb->traits & SF_VERB_RESIZES)
      && sf_resize_wants_model (&options->settings.resize))
    sf_model_start (&(SfJob) { .threads = pipeline->batch->threads / pipeline->lanes });

  for (int i = 0; pipeline->lanes > 1 && i < pipeline->lanes; i++)
    g_ptr_array_add (threads, g_thread_new ("lane", run_lane, pipeline));

  return release_items (pipeline);
}

static void
run_atlas (Pipeline *pipeline, SfBatchItem *sheet)
{
  g_autoptr (SfAtlas) atlas =
    sheet->error ? NULL : sf_atlas_of_options (pipeline->batch->options, &sheet->error);

  for (guint i = 0; !atlas && i < pipeline->count; i++)
    pipeline->items[i].skipped = TRUE;

  pipeline->atlas = atlas;
  if (!run_lanes (pipeline) && atlas)
    sf_fail_incomplete (&sheet->error);
  else if (atlas)
    sf_atlas_write (atlas, sheet);

  g_clear_pointer (&atlas, sf_atlas_free);
  pipeline->batch->listener (sheet, pipeline->batch->listener_data);
}

void
sf_batch_run (const SfBatch *batch, GArray *items)
{
  const gboolean packs = (batch->options->verb->traits & SF_VERB_PACKS) != 0;
  g_autofree gboolean *is_done = g_new0 (gboolean, items->len);
  Pipeline pipeline = { batch, (SfBatchItem *) items->data, items->len - packs,
                        .budget = fmin (MOST_BYTES, sf_memory_at_hand () / 2), .is_done = is_done };

  g_mutex_init (&pipeline.mutex);
  g_cond_init (&pipeline.changed);
  if (packs)
    run_atlas (&pipeline, &pipeline.items[pipeline.count]);
  else
    run_lanes (&pipeline);
  g_cond_clear (&pipeline.changed);
  g_mutex_clear (&pipeline.mutex);
}
