/* Snaps what is painted in the resize dialog to the picture's edges. */
#include "ui/resize/editor.h"

#include "core/box.h"
#include "filters/common/request.h"
#include "snap/snap.h"

typedef struct
{
  SfPlane *rgba; /* shared */
  SfPlane marks;
  double reach;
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
snap_mark (const SfPlane *rgba, double reach, SfMark mark, SfPlane *marks, SfJob *job)
{
  SfBox area = sf_plane_box (marks);
  SF_AUTO_PLANE coverage = { 0 };

  SF_TRY (coverage_of (marks, mark, &coverage));
  SF_TRY (sf_coverage_trim (&coverage, &area));
  if (!coverage.pixels)
    return SF_OK;

  SF_TRY (sf_snap_marked (rgba, reach, &coverage, &area, job));

  for (int y = 0; y < area.height; y++)
    for (int x = 0; x < area.width; x++)
      {
        uint8_t *pixel = sf_plane_pixel (marks, area.left + x, area.top + y);
        const uint16_t covered = *(const uint16_t *) sf_plane_pixel (&coverage, x, y);

        *pixel = sf_marks_join (*pixel & ~mark, covered ? mark : SF_MARK_NONE);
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
    status = snap_mark (order->rgba, order->reach, mark, &order->marks, &order->job);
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
    .reach = MAX (gtk_adjustment_get_value (editor->brush.size) / 2, SF_SNAP_USUAL_REACH),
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
