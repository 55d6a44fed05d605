/* What a click or a box of the object tool has picked, together with those before it. Picks belong
 * to the main thread. No GTK here. */
#pragma once

#include <glib.h>

#include "segment/segment.h"

typedef struct SfPick SfPick;

struct SfPick
{
  SfPick *previous; /* the pick that this one supersedes, or NULL */
  SfPick *base;     /* whose objects the gesture changes: `previous`, or one before it, or NULL */
  SfGesture gesture;
  SfPlane *lasso; /* shared. If it is not NULL, it stands in for the gesture */
  int mark;       /* that it paints */

  guint serial; /* no other pick has it */
  gboolean has_objects;
  SfObjects objects;

  gboolean is_settled;
  SfPlane *coverage; /* shared: 16-bit, of the box; NULL if nothing was found */
  SfBox box;
  double reach; /* how far its outline may be off */
};

/* Copies the first five members. */
SfPick *sf_pick_new (const SfPick *start);
void sf_pick_release (SfPick *pick);

/* Finds its objects, and first those of its base, unless that has been done. */
SfStatus sf_pick_find_objects (SfPick *pick, const SfSegmenter *segmenter, const SfJob *job);

/* Takes the selection. Older picks give up theirs, and are settled anew if undoing gets to them. */
void sf_pick_settle (SfPick *pick, SfRoughSelection *selection);

/* The pick itself if it is settled, or else the latest that it supersedes and that is; or NULL. */
const SfPick *sf_pick_last_settled (const SfPick *pick);
