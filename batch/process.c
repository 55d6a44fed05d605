#include "batch/process.h"

#include "batch/filter.h"
#include "batch/masks.h"
#include "batch/save.h"
#include "batch/shapes.h"
#include "batch/thumbnail.h"
#include "core/task.h"
#include "filters/common/model.h"

/* The filter runs in this process, so all files share a context. It is opened if a card would have
 * saved enough on the results so far, and serves from whichever result it is ready for. Only `auto`
 * misses any gain. */
static void
open_gpu_if_it_pays (SfBatch *batch, const SfBatchItem *item)
{
  const double gain = sf_tasks_missed_gain () / ++batch->results_tried * item->later;

  if (!batch->gpu_opener && gain > SF_CONTEXT_SECONDS)
    batch->gpu_opener = g_thread_new ("cuda", sf_tasks_open_gpu, NULL);
}

/* Puts each result in the place of its image. */
static gboolean
filter_document (const SfBatch *batch, SfDocument *document, SfBatchItem *item, const char *folder)
{
  const gboolean is_animation = document->contents.delays != NULL;

  if (is_animation && !(batch->options->verb->traits & SF_VERB_RESIZES))
    sf_document_split (document);

  for (guint i = 0; i < document->images->len; i++)
    {
      g_autoptr (GPtrArray) masks =
        g_ptr_array_new_with_free_func ((GDestroyNotify) sf_document_free);
      GimpImage *image = document->images->pdata[i];
      GimpImage *result = sf_set_masks (batch, item->name, image, folder, masks, &item->error)
                            ? sf_batch_filter (batch, item, image, is_animation)
                            : NULL;

      if (!result)
        return FALSE;

      document->images->pdata[i] = result;
      if (result != image)
        gimp_image_delete (image);
    }

  return TRUE;
}

static char *
thumbnail_if_wanted (const SfBatch *batch, const SfDocument *document)
{
  return document && sf_given (batch->options, "contact-sheet") ? sf_thumbnail_of (document) : NULL;
}

/* Makes the item's input the batch's, unless it is that already. */
static gboolean
load_input (SfBatch *batch, SfBatchItem *item, const char *folder)
{
  if (item->shape == 0 || g_strcmp0 (batch->input, item->input) != 0)
    {
      sf_batch_forget_input (batch);
      batch->input = g_strdup (item->input);
      batch->document = sf_document_load (batch->input, folder, &batch->load_error);
      item->thumbnails[0] = thumbnail_if_wanted (batch, batch->document);
    }

  return batch->document || sf_fail (&item->error, "%s", batch->load_error->message);
}

static void
make_result (SfBatch *batch, SfBatchItem *item, const SfDraft *draft)
{
  const guint shapes = batch->options->shapes->len;
  g_auto (SfTarget) target = { 0 };

  if (!load_input (batch, item, draft->folder)
      || !sf_target_choose (&target, batch, batch->document, item->output, &item->error))
    return;

  /* Even the last of several shapes works on a copy, so that all are made alike. */
  g_autoptr (SfDocument) document = shapes > 1 ? sf_document_copy (batch->document)
                                               : g_steal_pointer (&batch->document);

  if (filter_document (batch, document, item, draft->folder)
      && sf_save (&target, document, draft, &item->error))
    item->thumbnails[1] = thumbnail_if_wanted (batch, document);
  else
    g_clear_pointer (&item->doubt, g_free);

  if (shapes > 1)
    g_prefix_error (&item->error, "%s: ", sf_shape_at (batch->options, item->shape)->label);

  open_gpu_if_it_pays (batch, item);
}

/* The item stays skipped, and does not fail, even if it cannot be shown. */
static void
show_kept_result (SfBatch *batch, SfBatchItem *item, const SfDraft *draft)
{
  g_autoptr (SfDocument) result = sf_document_load (item->output, draft->folder, NULL);

  item->thumbnails[1] = thumbnail_if_wanted (batch, result);
  load_input (batch, item, draft->folder);
  g_clear_error (&item->error);
}

void
sf_batch_process (SfBatch *batch, SfBatchItem *item)
{
  g_autoptr (SfDraft) draft = sf_draft_open (item->output, item->is_kept ? NULL : &item->error);

  if (draft)
    (item->is_kept ? show_kept_result : make_result) (batch, item, draft);

  if (batch->caller->model_status != SF_OK)
    {
      item->advice = sf_model_advise (batch->caller->model_status);
      batch->caller->model_status = SF_OK;
    }
}
