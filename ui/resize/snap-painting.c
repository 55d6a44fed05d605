/* Snaps what is painted in the resize dialog to the picture's edges. */
#include "ui/resize/editor.h"

#include "core/box.h"
#include "filters/select/select.h"

typedef struct
{
  SfPlane *rgba; /* shared */
  SfPlane marks;
  SfSnapParams params;
  SfJob job;
} Order;

static SfStatus
coverage_of (const SfPlane *marks, SfMark mark, SfPlane *coverage)
{
  SF_TRY (sf_plane_init (coverage, marks->width, marks->height, sizeof (uint16_t)));

  for (size_t i = 0; i < sf_plane_area (marks); i++)
    ((uint16_t *) coverage->pixels)[i] = ((uint8_t *) marks->pixels)[i] & mark ? UINT16_MAX : 0;

  return SF_OK;
}

static SfStatus
snap_mark (SfPlane *rgba, const SfSnapParams *params, SfMark mark, SfPlane *marks, SfJob *job)
{
  SF_AUTO_PLANE coverage = { 0 };

  SF_TRY (coverage_of (marks, mark, &coverage));

  SfSnapRequest request = { &sf_snap_request_type, .settings.params = *params,
                            .canvas = sf_plane_box (rgba), .bounds = sf_coverage_bounds (&coverage),
                            .read = sf_plane_box (rgba) };
  g_auto (SfSnapCache) cache = { 0 };
  g_auto (SfMaskPart) snapped = { 0 };

  if (request.bounds.width == 0)
    return SF_OK;

  request.picture = sf_shared_plane_acquire (rgba);
  request.selection = sf_shared_plane_take (&coverage);

  const SfStatus status = sf_select_apply (&request, &cache, &snapped, job);
  const SfBox area = snapped.box;

  sf_request_release (&request);
  SF_TRY (status);

  /* The whole soft rim is marked, and a pixel more, so that a removed object leaves no fringe. */
  for (int y = 0; y < area.height; y++)
    for (int x = 0; x < area.width; x++)
      {
        uint8_t *pixel = sf_plane_pixel (marks, area.left + x, area.top + y);
        int touched = 0;

        for (int row = y - 1; row <= y + 1; row++)
          for (int column = x - 1; column <= x + 1; column++)
            touched |= *(uint16_t *) sf_reduced_pixel (&snapped.coverage, 1, column, row);

        *pixel = sf_marks_join (*pixel & ~mark, touched ? mark : SF_MARK_NONE);
      }

  return SF_OK;
}

static void
work (GTask *task, G_GNUC_UNUSED gpointer source, gpointer data,
      G_GNUC_UNUSED GCancellable *closing)
{
  Order *order = data;
  SfStatus status = SF_OK;

  for (SfMark mark = SF_MARK_PROTECT; mark <= SF_MARK_REMOVE && status == SF_OK; mark++)
    status = snap_mark (order->rgba, &order->params, mark, &order->marks, &order->job);
  g_task_return_int (task, status);
}

static bool
is_wanted (G_GNUC_UNUSED double fraction, void *task)
{
  return !g_cancellable_is_cancelled (g_task_get_cancellable (task));
}

static void
free_order (gpointer data)
{
  Order *order = data;

  sf_shared_plane_clear (&order->rgba);
  sf_plane_clear (&order->marks);
  g_free (order);
}

static void
receive (G_GNUC_UNUSED GObject *source, GAsyncResult *task, gpointer data)
{
  if (!is_wanted (1, task))
    return;

  SfResizeEditor *editor = data;
  Order *order = g_task_get_task_data (G_TASK (task));
  SfStatus status = (SfStatus) g_task_propagate_int (G_TASK (task), NULL);

  /* The image may have been read again meanwhile. */
  if (status == SF_OK && order->rgba == editor->scene->picture)
    status = sf_painting_replace (&editor->scene->painting, &order->marks);
  if (status != SF_OK)
    gimp_message (_ (sf_status_message (status)));

  sf_dialog_hold (&editor->dialog, FALSE);
}

void
sf_resize_snap_painting (SfResizeEditor *editor)
{
  if (!editor->scene->picture)
    return;

  g_autoptr (GTask) task = g_task_new (NULL, editor->closing, receive, editor);
  Order *order = g_new (Order, 1);

  /* A brush overshoots by up to its radius. */
  *order = (Order) {
    .rgba = sf_shared_plane_acquire (editor->scene->picture),
    .params = { MAX (gtk_adjustment_get_value (editor->brush.size) / 2, SF_SNAP_USUAL_REACH),
                SF_SNAP_USUAL_SMOOTHNESS },
    .job = { .backend = SF_BACKEND_CPU,
             .threads = gimp_get_num_processors (),
             .progress = is_wanted,
             .progress_data = task },
  };
  g_task_set_task_data (task, order, free_order);
  sf_dialog_hold (&editor->dialog, TRUE);

  if (sf_plane_copy (&order->marks, &editor->scene->painting.marks) == SF_OK)
    g_task_run_in_thread (task, work);
  else
    g_task_return_int (task, SF_ERROR_MEMORY);
}
