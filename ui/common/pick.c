#include "ui/common/pick.h"

#include "filters/common/request.h"

SfPick *
sf_pick_new (const SfPick *start)
{
  static guint count;
  SfPick *pick = g_rc_box_new (SfPick);

  *pick = (SfPick) { .previous = start->previous ? g_rc_box_acquire (start->previous) : NULL,
                     .base = start->base,
                     .gesture = start->gesture,
                     .lasso = sf_shared_plane_acquire (start->lasso),
                     .mark = start->mark,
                     .serial = ++count };

  return pick;
}

static void
clear (gpointer data)
{
  SfPick *pick = data;

  sf_pick_release (pick->previous);
  sf_shared_plane_clear (&pick->lasso);
  sf_objects_clear (&pick->objects);
  sf_shared_plane_clear (&pick->coverage);
}

void
sf_pick_release (SfPick *pick)
{
  if (pick)
    g_rc_box_release_full (pick, clear);
}

static SfStatus
apply_gesture (SfPick *pick, const SfSegmenter *segmenter, const SfJob *job)
{
  SF_AUTO_OBJECTS objects = { 0 };

  SF_TRY (pick->base ? sf_objects_copy (&objects, &pick->base->objects) : SF_OK);
  SF_TRY (pick->lasso ? sf_objects_surround (&objects, segmenter, pick->lasso, job)
                      : sf_objects_point (&objects, segmenter, &pick->gesture, job));
  SF_SWAP (pick->objects, objects);

  return SF_OK;
}

/* A pick that has failed has no objects, so that further ones can still go on from it. */
SfStatus
sf_pick_find_objects (SfPick *pick, const SfSegmenter *segmenter, const SfJob *job)
{
  while (!pick->has_objects)
    {
      SfPick *oldest = pick;

      while (oldest->base && !oldest->base->has_objects)
        oldest = oldest->base;

      oldest->has_objects = TRUE;
      SF_TRY (apply_gesture (oldest, segmenter, job));
    }

  return SF_OK;
}

void
sf_pick_settle (SfPick *pick, SfRoughSelection *selection)
{
  sf_shared_plane_clear (&pick->coverage);
  pick->is_settled = TRUE;
  pick->coverage = selection->coverage.pixels ? sf_shared_plane_take (&selection->coverage) : NULL;
  pick->box = selection->box;
  pick->reach = selection->reach;

  for (SfPick *old = pick->previous ? pick->previous->previous : NULL; old; old = old->previous)
    {
      sf_shared_plane_clear (&old->coverage);
      old->is_settled = FALSE;
    }
}

const SfPick *
sf_pick_last_settled (const SfPick *pick)
{
  while (pick && !pick->is_settled)
    pick = pick->previous;

  return pick;
}
