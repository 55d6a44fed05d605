/* What the object tool does on another thread, one piece at a time: it has the model look at the
 * picture, and it settles each pick that shows. */
#include <stdatomic.h>

#include "filters/common/model.h"
#include "filters/common/request.h"
#include "filters/select/objects.h"
#include "snap/snap.h"
#include "ui/common/picker-private.h"

enum
{
  POLL_MILLISECONDS = 30
};

struct SfPickerTask
{
  SfStatus (*run) (SfPickerTask *task);
  SfPickerSight sight; /* the picker's, which it leaves alone meanwhile; or the one being made */
  const Babl *format;
  SfJob job;

  /* For settling. The thread reads only what never changes in the pick. */
  SfPick *pick;
  SfObjects objects;
  SfRoughSelection selection;

  GThread *thread;
  guint poll_source;
  SfStatus status;
  atomic_bool is_cancelled;
  atomic_bool has_ended;
};

static SfStatus
look (SfPickerTask *task)
{
  SfPickerSight *sight = &task->sight;
  SfSession *session;

  SF_TRY (sf_share_as_srgb (sight->picture, task->format, &sight->srgb, &task->job));
  SF_TRY (sf_model_open (SF_MODEL_OBJECTS, &session, &task->job));

  return sf_segmenter_new (&sight->segmenter, session, sight->srgb, &task->job);
}

static SfStatus
settle_without_model (SfPickerTask *task)
{
  const SfGesture *box = &task->pick->gesture;
  SfRoughSelection *selection = &task->selection;

  if (task->pick->lasso)
    {
      selection->box = sf_plane_box (task->pick->lasso);
      SF_TRY (sf_plane_copy (&selection->coverage, task->pick->lasso));
    }
  else if (box->kind == SF_CUE_BOX_START)
    {
      selection->box = (SfBox) { (int) box->place.x, (int) box->place.y,
                                 (int) (box->end.x - box->place.x),
                                 (int) (box->end.y - box->place.y) };
      SF_TRY (sf_plane_init (&selection->coverage, selection->box.width, selection->box.height,
                             sizeof (uint16_t)));
      memset (selection->coverage.pixels, 0xff, sf_plane_bytes (&selection->coverage));
    }

  return selection->coverage.pixels ? sf_narrow_to_object (task->sight.srgb, selection, &task->job)
                                    : SF_OK;
}

static SfStatus
settle (SfPickerTask *task)
{
  SfRoughSelection *selection = &task->selection;

  SF_TRY (task->sight.segmenter
            ? sf_objects_settle (&task->objects, task->sight.segmenter, selection, &task->job)
            : settle_without_model (task));
  if (task->pick->mark == SF_NO_BRUSH || !selection->coverage.pixels)
    return SF_OK;

  return sf_snap_marked (task->sight.picture, selection->reach, &selection->coverage,
                         &selection->box, &task->job);
}

static gpointer
run_task (gpointer data)
{
  SfPickerTask *task = data;

  task->status = task->run (task);
  task->has_ended = true;

  return NULL;
}

static bool
is_wanted (G_GNUC_UNUSED double fraction, void *task)
{
  return !((SfPickerTask *) task)->is_cancelled;
}

/* Waits for the thread, and takes over what it has seen. */
static SfPickerTask *
end_task (SfPicker *picker)
{
  SfPickerTask *task = g_steal_pointer (&picker->task);

  g_source_remove (task->poll_source);
  g_thread_join (task->thread);
  if (task->run == look)
    {
      picker->sight = task->sight;
      picker->sight.status = task->status;
    }

  return task;
}

static void
free_task (SfPickerTask *task)
{
  sf_pick_release (task->pick);
  sf_objects_clear (&task->objects);
  sf_rough_selection_clear (&task->selection);
  g_free (task);
}

/* A pick that has failed counts as settled on nothing, or it would be tried for ever. */
static void
take_selection (SfPicker *picker, SfPickerTask *task)
{
  if (task->status != SF_OK)
    sf_rough_selection_clear (&task->selection);
  else
    SF_SWAP (task->pick->objects, task->objects);

  sf_pick_settle (task->pick, &task->selection);

  const SfStatus painted = sf_painting_redraw (picker->owner.painting);

  if (picker->failure == SF_OK)
    picker->failure = task->status == SF_OK ? painted : task->status;
}

static gboolean
poll_task (gpointer data)
{
  SfPicker *picker = data;

  gtk_progress_bar_pulse (picker->bar);
  if (!picker->task->has_ended)
    return G_SOURCE_CONTINUE;

  SfPickerTask *task = end_task (picker);

  if (task->pick)
    take_selection (picker, task);
  sf_picker_work (picker);
  sf_picker_hover (picker);
  if (task->pick)
    picker->owner.changed (picker->owner.data, TRUE);
  free_task (task);

  return G_SOURCE_REMOVE;
}

static void
start_task (SfPicker *picker, SfStatus (*run) (SfPickerTask *task), SfPick *pick)
{
  const Babl *space =
    gimp_color_profile_get_space (picker->owner.dialog->canvas->profile,
                                  GIMP_COLOR_RENDERING_INTENT_RELATIVE_COLORIMETRIC, NULL);
  SfPickerTask *task = picker->task = g_new (SfPickerTask, 1);

  *task = (SfPickerTask) { .run = run,
                           .sight = picker->sight,
                           .format = babl_format_with_space ("R'G'B'A u8", space),
                           .job = { .backend = SF_BACKEND_CPU,
                                    .threads = gimp_get_num_processors (),
                                    .progress = is_wanted,
                                    .progress_data = task },
                           .pick = pick ? g_rc_box_acquire (pick) : NULL };
  if (pick && sf_objects_copy (&task->objects, &pick->objects) != SF_OK)
    picker->failure = SF_ERROR_MEMORY;

  task->thread = g_thread_new ("objects", run_task, task);
  task->poll_source = g_timeout_add (POLL_MILLISECONDS, poll_task, picker);
}

void
sf_picker_work (SfPicker *picker)
{
  const SfPickerSight *sight = &picker->sight;
  SfPick *pick = sf_painting_unsettled_pick (picker->owner.painting);
  const SfStatus status = pick && sight->segmenter
                            ? sf_pick_find_objects (pick, sight->segmenter, &(SfJob) { 0 })
                            : SF_OK;
  const gboolean has_looked = sight->segmenter || sight->status != SF_OK;

  if (status != SF_OK)
    picker->failure = status;

  if (!picker->task && sight->picture && !has_looked && (picker->is_on || pick))
    start_task (picker, look, NULL);
  else if (!picker->task && sight->srgb && pick)
    start_task (picker, settle, pick);

  sf_dialog_wait (picker->owner.dialog, pick && picker->task);
  sf_picker_show_state (picker);
}

void
sf_picker_look_anew (SfPicker *picker)
{
  if (picker->task)
    {
      picker->task->is_cancelled = true;
      free_task (end_task (picker));
    }

  g_clear_pointer (&picker->sight.segmenter, sf_segmenter_free);
  sf_shared_plane_clear (&picker->sight.srgb);
  picker->sight.status = SF_OK;
  sf_objects_clear (&picker->hovered);
}
