/* Each object is moved as its pixels have moved, and then snapped again within its own box. */

#include "core/memory.h"
#include "core/progress.h"
#include "snap/fit.h"
#include "snap/objects.h"

/* The share of the reach by which an object may change its shape in one frame. */
static const double RESHAPING = 0.4;

struct SfTracker
{
  SfSnapParams params;
  SfPlane previous;
  SfObject *objects;
  int count;
};

static SfStatus
snap_moved (const SfTracker *tracker, SfObject *object, const SfPlane *frame, SfJob *job)
{
  const SfSnapParams params = { fmin (tracker->params.reach, 2 + RESHAPING * tracker->params.reach),
                                tracker->params.smoothness };
  const int stride = sf_max (sf_abs (object->motion_x), sf_abs (object->motion_y));
  const SfBox moved = { object->box.left + object->motion_x, object->box.top + object->motion_y,
                        object->box.width, object->box.height };
  const SfBox area = sf_box_grow (moved, sf_snap_margin (&params) + stride, sf_plane_box (frame));
  SF_AUTO_PLANE picture = { 0 };
  SF_AUTO_PLANE previous = { 0 };
  const SfMotion motion = { &previous, object->motion_x, object->motion_y };
  SF_AUTO_FIT fit = NULL;

  SF_TRY (sf_plane_crop (frame, area, &picture));
  SF_TRY (sf_plane_crop (&tracker->previous, area, &previous));
  SF_TRY (sf_plane_crop_in_place (&object->coverage, area.left - moved.left, area.top - moved.top,
                                  area.width, area.height));
  SF_TRY (sf_fit_new_moving (&fit, &picture, &object->coverage, &params, &motion, job));
  sf_plane_clear (&object->coverage);
  SF_TRY (sf_fit_refine (fit, &params, &object->coverage, job));
  object->box = area;

  return sf_coverage_trim (&object->coverage, &object->box);
}

static void
add_object (SfPlane *selection, const SfObject *object)
{
  for (int y = 0; y < object->coverage.height; y++)
    {
      const uint16_t *from = sf_plane_row (&object->coverage, y);
      uint16_t *to = sf_plane_pixel (selection, object->box.left, object->box.top + y);

      for (int x = 0; x < object->coverage.width; x++)
        to[x] = (uint16_t) sf_max (to[x], from[x]);
    }
}

SfStatus
sf_tracker_advance (SfTracker *tracker, const SfPlane *frame, SfPlane *selection, SfJob *job)
{
  const int radius = (int) ceil (2 * tracker->params.reach);
  SF_AUTO_PLANE joined = { 0 };
  SF_AUTO_PROGRESS progress;

  *selection = (SfPlane) { 0 };
  sf_progress_begin (&progress, job);
  SF_TRY (sf_plane_init_zeroed (&joined, frame->width, frame->height, sizeof (uint16_t)));

  for (int i = 0; i < tracker->count; i++)
    {
      SfObject *object = &tracker->objects[i];

      sf_progress_until (&progress, (i + 1.0) / tracker->count);
      if (object->coverage.pixels && sf_object_find (object, &tracker->previous, frame, radius))
        SF_TRY (snap_moved (tracker, object, frame, job));
      else
        sf_plane_clear (&object->coverage);

      add_object (&joined, object);
    }

  memcpy (tracker->previous.pixels, frame->pixels, sf_plane_bytes (frame));
  SF_SWAP (*selection, joined);

  return SF_OK;
}

int
sf_tracker_count (const SfTracker *tracker)
{
  int count = 0;

  for (int i = 0; i < tracker->count; i++)
    count += tracker->objects[i].coverage.pixels != NULL;

  return count;
}

SfStatus
sf_tracker_new (SfTracker **tracker, const SfPlane *frame, const SfPlane *selection,
                const SfSnapParams *params, const SfJob *job)
{
  SF_AUTO_TRACKER made = sf_alloc_zeroed (1, sizeof *made);

  *tracker = NULL;
  if (!made)
    return SF_ERROR_MEMORY;

  made->params = *params;
  SF_TRY (sf_plane_copy (&made->previous, frame));
  SF_TRY (sf_objects_split (&made->objects, &made->count, selection, job));

  SF_SWAP (*tracker, made);
  return SF_OK;
}

void
sf_tracker_free (SfTracker *tracker)
{
  if (!tracker)
    return;

  sf_objects_free (tracker->objects, tracker->count);
  sf_plane_clear (&tracker->previous);
  sf_free (tracker);
}
