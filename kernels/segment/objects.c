/* What a gesture does to the objects that there are. */
#include "core/memory.h"
#include "segment/sam.h"

/* A click extends an object up to this many times the square root of its area away. The model is
 * weak at two distant things in one mask, but a click by itself is a poor guess at a missed limb.
 */
static const float NEIGHBORHOOD = 1.5f;

static const float LARGEST_PART = 0.25f; /* of an object's area */

#define AUTO_OBJECT __attribute__ ((cleanup (clear_object))) SfObject

static void
clear_object (SfObject *object)
{
  sf_plane_clear (&object->wide.logits);
  sf_plane_clear (&object->close.logits);
}

void
sf_objects_clear (SfObjects *objects)
{
  for (int i = 0; i < objects->count; i++)
    clear_object (&objects->items[i]);
  sf_free (objects->items);
  *objects = (SfObjects) { 0 };
}

/* Takes the object's planes. */
static SfStatus
append (SfObjects *objects, SfObject *object)
{
  SfObject *items = sf_alloc_zeroed (objects->count + 1, sizeof *items);

  if (!items)
    return SF_ERROR_MEMORY;

  for (int i = 0; i < objects->count; i++)
    items[i] = objects->items[i];
  SF_SWAP (items[objects->count], *object);
  sf_free (objects->items);
  *objects = (SfObjects) { items, objects->count + 1, objects->count };

  return SF_OK;
}

SfStatus
sf_objects_copy (SfObjects *copy, const SfObjects *objects)
{
  SF_AUTO_OBJECTS made = { 0 };

  *copy = made;
  for (const SfObject *each = objects->items; made.count < objects->count; each++)
    {
      AUTO_OBJECT object = *each;

      object.wide.logits = object.close.logits = (SfPlane) { 0 };
      SF_TRY (sf_plane_copy (&object.wide.logits, &each->wide.logits));
      SF_TRY (sf_plane_copy (&object.close.logits, &each->close.logits));
      SF_TRY (append (&made, &object));
    }

  made.latest = objects->latest;
  SF_SWAP (*copy, made);

  return SF_OK;
}

static bool
covers (const SfObject *object, SfVector place)
{
  return sf_logit_at (sf_object_mask (object), place) > 0;
}

bool
sf_objects_cover (const SfObjects *objects, SfVector place)
{
  for (int i = 0; i < objects->count; i++)
    if (covers (&objects->items[i], place))
      return true;

  return false;
}

/* The first two cues always stay, as they may be a box. */
static void
add_cue (SfObject *object, SfCue cue)
{
  if (object->cue_count == SF_MAX_CUES)
    memmove (object->cues + 2, object->cues + 3, (--object->cue_count - 2) * sizeof cue);

  object->cues[object->cue_count++] = cue;
}

/* Makes the object's mask from its cues, and from the mask that it has, if any. */
static SfStatus
propose (const SfSegmenter *segmenter, const SfObject *object, int step, SfLogits *mask,
         const SfJob *job)
{
  SF_AUTO_FREE SfProposals *proposals = NULL;

  SF_TRY (sf_sam_decode (segmenter, &segmenter->wide, object, object->wide.logits.pixels,
                         &proposals, job));

  const int likeliest = sf_proposals_choose (proposals, object, NULL);

  return sf_proposals_take (proposals, sf_proposals_step (proposals, likeliest, step), mask);
}

/* Adds a mask to the object, or keeps only what both have. */
static void
combine (SfObject *object, const float *mask, SfCueKind kind)
{
  float *logits = object->wide.logits.pixels;

  for (int i = 0; i < SF_MASK_AREA; i++)
    logits[i] = kind == SF_CUE_INCLUDE ? sf_max_float (logits[i], mask[i])
                                       : sf_min_float (logits[i], mask[i]);
}

/* The model may ignore a click, and is mostly right to. But where the user has clicked before, the
 * smallest thing that the click can mean by itself is added or cut out, if that is only a part. */
static SfStatus
insist (SfObject *object, const SfSegmenter *segmenter, const SfGesture *click, const SfJob *job)
{
  AUTO_OBJECT alone = { .cues = { { click->place, SF_CUE_INCLUDE } }, .cue_count = 1 };
  SF_AUTO_FREE SfProposals *proposals = NULL;
  bool was_clicked = false;
  int smallest = 0;

  SF_TRY (sf_sam_decode (segmenter, &segmenter->wide, &alone, NULL, &proposals, job));
  for (int i = 1; i < SF_PROPOSALS; i++)
    if (sf_count_cells (proposals->logits[i]) < sf_count_cells (proposals->logits[smallest]))
      smallest = i;
  SF_TRY (sf_proposals_take (proposals, smallest, &alone.wide));

  float *part = alone.wide.logits.pixels;

  for (int i = 0; i < object->cue_count - 1; i++)
    was_clicked |= covers (&alone, object->cues[i].place);
  if (!was_clicked
      || sf_count_cells (part) > LARGEST_PART * sf_count_cells (object->wide.logits.pixels))
    return SF_OK;

  for (int i = 0; i < SF_MASK_AREA && click->kind == SF_CUE_EXCLUDE; i++)
    part[i] = -part[i];
  combine (object, part, click->kind);

  return SF_OK;
}

static SfStatus
amend (SfObject *object, const SfSegmenter *segmenter, const SfGesture *click, const SfJob *job)
{
  AUTO_OBJECT proposed = { 0 };

  add_cue (object, (SfCue) { click->place, click->kind });
  SF_TRY (propose (segmenter, object, click->step, &proposed.wide, job));
  combine (object, proposed.wide.logits.pixels, click->kind);
  sf_plane_clear (&object->close.logits);
  object->is_settled = false;

  return covers (object, click->place) == (click->kind == SF_CUE_INCLUDE)
           ? SF_OK
           : insist (object, segmenter, click, job);
}

/* The nearest object that has the place in its neighbourhood; or else -1. */
static int
find_neighbor (const SfObjects *objects, SfVector place)
{
  float nearest = INFINITY;
  int found = -1;

  for (int index = 0; index < objects->count; index++)
    {
      const SfLogits *mask = &objects->items[index].wide;
      const float *logits = mask->logits.pixels;
      const float cell_area = (float) mask->view.width * mask->view.height / SF_MASK_AREA;
      const float limit = sf_square (NEIGHBORHOOD) * sf_count_cells (logits) * cell_area;

      for (int i = 0; i < SF_MASK_AREA; i++)
        {
          const SfVector gap = sf_step (sf_cell_place (mask->view, i), -1, place);

          if (logits[i] > 0 && sf_dot (gap, gap) < sf_min_float (nearest, limit))
            {
              nearest = sf_dot (gap, gap);
              found = index;
            }
        }
    }

  return found;
}

bool
sf_objects_are_amended (const SfObjects *objects, const SfGesture *gesture)
{
  return gesture->kind == SF_CUE_EXCLUDE
         || (gesture->kind == SF_CUE_INCLUDE && !gesture->step
             && find_neighbor (objects, gesture->place) >= 0);
}

/* Whoever steps through a click's meanings wants one of them as it is. */
static SfStatus
include (SfObjects *objects, const SfSegmenter *segmenter, const SfGesture *click, const SfJob *job)
{
  AUTO_OBJECT alone = { .cues = { { click->place, SF_CUE_INCLUDE } }, .cue_count = 1 };
  const int neighbor = click->step ? -1 : find_neighbor (objects, click->place);

  if (neighbor >= 0)
    {
      objects->latest = neighbor;
      return amend (&objects->items[neighbor], segmenter, click, job);
    }

  SF_TRY (propose (segmenter, &alone, click->step, &alone.wide, job));

  return append (objects, &alone);
}

static SfStatus
exclude (SfObjects *objects, const SfSegmenter *segmenter, const SfGesture *click, const SfJob *job)
{
  for (int i = 0; i < objects->count; i++)
    if (covers (&objects->items[i], click->place))
      {
        objects->latest = i;
        SF_TRY (amend (&objects->items[i], segmenter, click, job));
      }

  return SF_OK;
}

SfStatus
sf_objects_add_within (SfObjects *objects, const SfSegmenter *segmenter, const SfGesture *box,
                       const bool *allowed, const SfJob *job)
{
  AUTO_OBJECT object = { .cues = { { box->place, SF_CUE_BOX_START }, { box->end, SF_CUE_BOX_END } },
                         .cue_count = 2 };

  SF_TRY (propose (segmenter, &object, box->step, &object.wide, job));

  float *logits = object.wide.logits.pixels;

  for (int i = 0; i < SF_MASK_AREA; i++)
    logits[i] = allowed[i] ? logits[i] : SF_LOGIT_OUTSIDE;

  return append (objects, &object);
}

/* A cell that the box touches at all is allowed. */
static SfStatus
add_in_box (SfObjects *objects, const SfSegmenter *segmenter, const SfGesture *box,
            const SfJob *job)
{
  const SfBox view = segmenter->wide.view;
  const SfVector half_cell = sf_cell_place (view, 0);
  const SfVector start = sf_step (box->place, -1, half_cell);
  const SfVector end = sf_step (box->end, 1, half_cell);
  SF_AUTO_FREE bool *allowed = sf_alloc (SF_MASK_AREA, sizeof *allowed);

  if (!allowed)
    return SF_ERROR_MEMORY;

  for (int i = 0; i < SF_MASK_AREA; i++)
    {
      const SfVector place = sf_cell_place (view, i);

      allowed[i] = place.x > start.x && place.x < end.x && place.y > start.y && place.y < end.y;
    }

  return sf_objects_add_within (objects, segmenter, box, allowed, job);
}

SfStatus
sf_objects_point (SfObjects *objects, const SfSegmenter *segmenter, const SfGesture *gesture,
                  const SfJob *job)
{
  return (gesture->kind == SF_CUE_INCLUDE   ? include
          : gesture->kind == SF_CUE_EXCLUDE ? exclude
                                            : add_in_box) (objects, segmenter, gesture, job);
}
