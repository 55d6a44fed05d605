#include "core/box.h"
#include "core/progress.h"
#include "matte/matte.h"
#include "plugin/snap/call.h"

static void
clear_shape (gpointer data)
{
  SfSnapShape *shape = data;

  sf_plane_clear (&shape->part.coverage);
  sf_outline_clear (&shape->curves);
  sf_plane_clear (&shape->cut_out);
  sf_plane_clear (&shape->cut_out_mask);
}

static SfSnapShape *
add_shape (SfSnapCall *snap, GimpDrawable *drawable)
{
  g_array_append_val (snap->shapes, ((SfSnapShape) { .drawable = drawable }));

  return &g_array_index (snap->shapes, SfSnapShape, snap->shapes->len - 1);
}

/* Fits curves to the shape's coverage, if a path is wanted, trims that, and cuts it out if that is
 * wanted. */
static SfStatus
finish_shape (SfSnapCall *snap, SfSnapShape *shape, SfJob *job)
{
  SF_AUTO_OUTLINE outline = { 0 };

  if (snap->request.settings.output == SF_SNAP_TO_PATH)
    {
      SF_TRY (sf_outline_trace (&outline, &shape->part.coverage));
      SF_TRY (
        sf_outline_to_curves (&outline, sf_plane_box (&shape->part.coverage), &shape->curves));

      for (int i = 0; i < shape->curves.starts[shape->curves.count]; i++)
        {
          shape->curves.points[i].x += (float) shape->part.box.left;
          shape->curves.points[i].y += (float) shape->part.box.top;
        }
    }

  SF_TRY (sf_coverage_trim (&shape->part.coverage, &shape->part.box));

  return snap->request.settings.output == SF_SNAP_TO_CUT_OUT
           ? sf_snap_cut_out (&snap->call, shape, job)
           : SF_OK;
}

static void
note_loss (SfSnapCall *snap, GimpDrawable *frame, gboolean is_total)
{
  g_autofree char *name = gimp_item_get_name (GIMP_ITEM (frame));

  g_string_append_printf (snap->losses,
                          is_total ? _ ("The object was lost in frame %u, \"%s\".")
                                   : _ ("A part of the selection was lost in frame %u, \"%s\"."),
                          snap->shapes->len, name);
  g_string_append_c (snap->losses, '\n');
}

static SfStatus
follow_frame (SfSnapCall *snap, SfTracker *tracker, GimpDrawable *frame, SfJob *job)
{
  const int count = sf_tracker_count (tracker);
  SfSnapShape *shape = add_shape (snap, frame);
  SF_AUTO_PLANE picture = { 0 };
  SF_AUTO_PROGRESS progress;

  sf_progress_begin (&progress, job);
  shape->part.box = snap->request.canvas;
  SF_TRY (sf_snap_read_picture (&snap->call, frame, shape->part.box, &picture));
  SF_TRY (sf_tracker_advance (tracker, &picture, &shape->part.coverage,
                              sf_progress_until (&progress, 0.6)));
  if (sf_select_finds_soft_edges (&snap->request.settings))
    SF_TRY (sf_matte_apply (&picture, &(SfPlane) { 0 }, true, &shape->part.coverage,
                            sf_progress_until (&progress, 0.9)));

  if (sf_tracker_count (tracker) < count)
    note_loss (snap, frame, sf_tracker_count (tracker) == 0);
  if (sf_tracker_count (tracker) > 0)
    return finish_shape (snap, shape, sf_progress_until (&progress, 1));

  g_array_set_size (snap->shapes, snap->shapes->len - 1);

  return SF_OK;
}

/* Hairs would mislead the tracker, so it follows the hard edge. */
static SfStatus
start_tracker (SfSnapCall *snap, SfTracker **tracker, SfJob *job)
{
  SfSnapRequest hard = snap->request;
  g_auto (SfMaskPart) first = { 0 };
  SF_AUTO_PLANE picture = { 0 };
  SF_AUTO_PLANE selection = { 0 };

  hard.settings.edge = SF_EDGE_HARD;
  SF_TRY (sf_select_apply (&hard, &snap->cache, &first, job));
  SF_TRY (sf_mask_part_spread (&first, hard.canvas, &selection));
  SF_TRY (sf_snap_read_picture (&snap->call, snap->call.drawable, hard.canvas, &picture));

  return sf_tracker_new (tracker, &picture, &selection, &snap->request.settings.params, job);
}

static SfStatus
follow_frames (SfSnapCall *snap, SfProgress *progress)
{
  g_autoptr (GList) frames = sf_snap_list_frames (&snap->call);
  const double share = (1 - progress->end) / g_list_length (frames);
  SfTracker *tracker = NULL;
  SfStatus status = start_tracker (snap, &tracker, sf_progress_until (progress, progress->end));

  for (GList *frame = frames; frame && status == SF_OK && sf_tracker_count (tracker) > 0;
       frame = frame->next)
    status = follow_frame (snap, tracker, frame->data,
                           sf_progress_until (progress, progress->end + share));

  sf_tracker_free (tracker);

  return status;
}

SfStatus
sf_snap_compute (SfSnapCall *snap)
{
  const SfSnapSettings *settings = &snap->request.settings;
  const double share = settings->track ? 0.05 : 1;
  SfJob *job = &snap->call.job;
  SF_AUTO_PROGRESS progress;

  snap->shapes = g_array_new (FALSE, FALSE, sizeof (SfSnapShape));
  snap->losses = g_string_new (NULL);
  g_array_set_clear_func (snap->shapes, clear_shape);

  sf_progress_begin (&progress, job);
  sf_progress_until (&progress, 0.9 * share);

  SfSnapShape *shape = add_shape (snap, snap->call.drawable);

  SF_TRY (sf_select_apply (&snap->request, &snap->cache, &shape->part, job));
  SF_TRY (finish_shape (snap, shape, sf_progress_until (&progress, share)));

  return settings->track && shape->part.coverage.pixels ? follow_frames (snap, &progress) : SF_OK;
}
