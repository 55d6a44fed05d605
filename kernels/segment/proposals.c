/* Which of the model's four masks the user means. The model only rates how exact each one is, and
 * so it likes small parts with clear edges. The weights here were fitted on 309 objects of COCO;
 * `make bench-clicks` measures them on others. */
#include "core/rect.h"
#include "saliency/probability.h"
#include "segment/sam.h"

/* Beside the model's own score, which has a weight of 1. */
static const float LONE_CLICK_STABILITY = 0.7f;
static const float LONE_CLICK_SIZE = 0.23f; /* on the logarithm of the area */
static const float STABILITY = 2.5f;
static const float BOX_FIT = 1;
static const float LIKENESS = 3;
static const float BROKEN_CUE = 1;

/* The model rates a whole person far below her shirt, however well it has drawn her. So a lone
 * click takes the mask that it keeps for the whole, if that is this stable. */
static const int WHOLE = 1;
static const float STABLE_WHOLE = 0.8f;

/* From this many cues on, the model's first mask is the best. */
static const int CLEAR_CUES = 3;

/* Stepping skips a mask that overlaps another by this much, and a part that is mostly speckle. */
static const float ALIKE = 0.9f;
static const float LEAST_STABILITY = 0.55f;

/* An island or a hole is noise unless its logits reach this somewhere, or half the highest. */
static const float SURE = 2.5f;

float
sf_logit_at (const SfLogits *mask, SfVector place)
{
  const float across = (place.x - mask->view.left) / mask->view.width;
  const float down = (place.y - mask->view.top) / mask->view.height;

  if (!(across >= 0 && across <= 1 && down >= 0 && down <= 1))
    return SF_LOGIT_OUTSIDE;

  return sf_bilinear_at (&mask->logits, across, down);
}

static int
count_above (const float *logits, float level)
{
  int count = 0;

  for (int i = 0; i < SF_MASK_AREA; i++)
    count += logits[i] > level;

  return count;
}

int
sf_count_cells (const float *logits)
{
  return count_above (logits, 0);
}

float
sf_mask_overlap (const float *a, const float *b)
{
  int common = 0;

  for (int i = 0; i < SF_MASK_AREA; i++)
    common += (a[i] > 0) & (b[i] > 0);

  return (float) common / sf_max (sf_count_cells (a) + sf_count_cells (b) - common, 1);
}

SfBox
sf_mask_bounds (const float *logits, SfBox view)
{
  const SfPlane plane = { (float *) logits, SF_MASK_SIDE, SF_MASK_SIDE, sizeof *logits };

  return sf_bounds_above (&plane, 0, view);
}

SfBox
sf_object_box (const SfObject *object)
{
  const SfVector start = object->cues[0].place;
  const SfVector end = object->cues[1].place;

  return object->cues[0].kind == SF_CUE_BOX_START
           ? (SfBox) { (int) start.x, (int) start.y, (int) (end.x - start.x),
                       (int) (end.y - start.y) }
           : (SfBox) { 0 };
}

/* How little the mask changes with the threshold. */
static float
stability (const float *logits)
{
  return (count_above (logits, 1) + 1.0f) / (count_above (logits, -1) + 1.0f);
}

static float
box_overlap (SfBox first, SfBox second)
{
  const SfRect a = sf_rect_of_box (first);
  const SfRect b = sf_rect_of_box (second);
  const double common = sf_rect_common_area (&a, &b);

  return (float) (common / (sf_rect_area (&a) + sf_rect_area (&b) - common));
}

static int
count_broken_cues (const float *logits, SfBox view, const SfObject *object)
{
  const SfLogits mask = { view, { (float *) logits, SF_MASK_SIDE, SF_MASK_SIDE, sizeof *logits } };
  int count = 0;

  for (const SfCue *cue = object->cues; cue < object->cues + object->cue_count; cue++)
    count += cue->kind == (sf_logit_at (&mask, cue->place) > 0 ? SF_CUE_EXCLUDE : SF_CUE_INCLUDE);

  return count;
}

static float
merit (const SfProposals *proposals, int index, const SfObject *object, const float *like)
{
  const float *logits = proposals->logits[index];
  const SfBox box = sf_object_box (object);
  const float base = proposals->scores[index]
                     - BROKEN_CUE * count_broken_cues (logits, proposals->view, object);

  if (object->cue_count == 1 && index == WHOLE && stability (logits) > STABLE_WHOLE
      && !count_broken_cues (logits, proposals->view, object))
    return INFINITY;
  if (object->cue_count == 1)
    return base + LONE_CLICK_STABILITY * stability (logits)
           + LONE_CLICK_SIZE * logf (sf_count_cells (logits) + 1.0f);

  return base + STABILITY * stability (logits)
         + (like ? LIKENESS * sf_mask_overlap (logits, like) : 0)
         + (box.width ? BOX_FIT * box_overlap (sf_mask_bounds (logits, proposals->view), box) : 0);
}

int
sf_proposals_choose (const SfProposals *proposals, const SfObject *object, const float *like)
{
  float highest = -INFINITY;
  int best = 0;

  for (int i = 0; i < SF_PROPOSALS && (like || object->cue_count < CLEAR_CUES); i++)
    {
      const float value = merit (proposals, i, object, like);

      best = value > highest ? i : best;
      highest = sf_max_float (highest, value);
    }

  return best;
}

/* Lists `from`, and each other proposal that is unlike those before it. Returns how many. */
static int
list_distinct (const SfProposals *proposals, int from, int list[SF_PROPOSALS])
{
  int count = 1;

  list[0] = from;
  for (int i = SF_PROPOSALS - 1; i >= 0; i--)
    {
      bool is_new = i != from && sf_count_cells (proposals->logits[i]) > 0
                    && (i == WHOLE || stability (proposals->logits[i]) >= LEAST_STABILITY);

      for (int j = 0; j < count && is_new; j++)
        is_new = sf_mask_overlap (proposals->logits[i], proposals->logits[list[j]]) < ALIKE;
      if (is_new)
        list[count++] = i;
    }

  return count;
}

int
sf_proposals_step (const SfProposals *proposals, int from, int step)
{
  int list[SF_PROPOSALS];
  const int count = step ? list_distinct (proposals, from, list) : 1;
  int position = 0;

  if (count == 1)
    return from;

  for (int i = 1; i < count; i++)
    for (int j = i; j > 0; j--)
      if (sf_count_cells (proposals->logits[list[j]])
          < sf_count_cells (proposals->logits[list[j - 1]]))
        SF_SWAP (list[j], list[j - 1]);

  while (list[position] != from)
    position++;

  return list[(position + step % count + count) % count];
}

/* The second round works on the negative, and so closes the holes. */
static SfStatus
drop_specks (SfPlane *logits)
{
  for (int round = 0; round < 2; round++)
    {
      SF_TRY (sf_drop_weak_regions (logits, 0, sf_min_float (SURE, sf_highest_value (logits) / 2)));
      for (int i = 0; i < SF_MASK_AREA; i++)
        ((float *) logits->pixels)[i] *= -1;
    }

  return SF_OK;
}

SfStatus
sf_proposals_take (const SfProposals *proposals, int index, SfLogits *mask)
{
  sf_plane_clear (&mask->logits);
  SF_TRY (sf_plane_init (&mask->logits, SF_MASK_SIDE, SF_MASK_SIDE, sizeof (float)));
  memcpy (mask->logits.pixels, proposals->logits[index], sizeof proposals->logits[index]);
  mask->view = proposals->view;

  return drop_specks (&mask->logits);
}
