/* From coarse masks to a selection. A mask has 256 cells a side whatever the picture's size, so a
 * small object is encoded once more, by itself. */
#include "core/box.h"
#include "core/memory.h"
#include "core/progress.h"
#include "segment/sam.h"

static const float CLOSE_MARGIN = 0.25f; /* of the object's longer side */
static const int LEAST_VIEW_MARGIN = 16; /* pixels */

/* A closer look has to magnify this much to be worth its time. Where a cell is only a few pixels
 * wide, there is nothing more to see, unless the object has very few cells. */
static const float LEAST_ZOOM = 1.8f;
static const float FINE_CELL = 3;
static const int FEW_CELLS = 200;

/* A closer look that overlaps the first by less has seen something else. */
static const float LEAST_AGREEMENT = 0.6f;

static const float REACH_CELLS = 1;
static const float LEAST_REACH = 1.5f;

static float
cell_size (SfBox view)
{
  return sqrtf ((float) view.width * view.height) / SF_MASK_SIDE;
}

static bool
contains (SfBox outer, SfBox inner)
{
  const SfBox both = sf_box_unite (outer, inner);

  return both.width == outer.width && both.height == outer.height;
}

/* The mask's, and those of all cues that point at the object. */
static SfBox
bounds_of (const SfObject *object)
{
  SfBox bounds = sf_mask_bounds (object->wide.logits.pixels, object->wide.view);

  for (const SfCue *cue = object->cues; cue < object->cues + object->cue_count; cue++)
    if (cue->kind != SF_CUE_EXCLUDE)
      bounds = sf_box_unite (bounds, (SfBox) { (int) cue->place.x, (int) cue->place.y, 1, 1 });

  return sf_box_grow (bounds, 0, object->wide.view);
}

/* The same clicks, after a box around what they have found. */
static SfObject
restate (const SfObject *object)
{
  const SfBox box = sf_count_cells (object->wide.logits.pixels) < FEW_CELLS
                        && sf_object_box (object).width
                      ? sf_object_box (object)
                      : sf_mask_bounds (object->wide.logits.pixels, object->wide.view);
  SfObject restated = {
    .cues = { { { box.left, box.top }, SF_CUE_BOX_START },
              { { box.left + box.width, box.top + box.height }, SF_CUE_BOX_END } },
    .cue_count = box.width ? 2 : 0,
  };

  for (int i = object->cue_count - 1; i >= 0 && restated.cue_count < SF_MAX_CUES; i--)
    if (object->cues[i].kind <= SF_CUE_INCLUDE)
      restated.cues[restated.cue_count++] = object->cues[i];

  return restated;
}

static SfStatus
prompt_closer (SfObject *object, const SfSegmenter *segmenter, const SfJob *job)
{
  const SfObject restated = restate (object);
  const bool was_clear = sf_count_cells (object->wide.logits.pixels) >= FEW_CELLS;
  SF_AUTO_FREE float *before = sf_alloc (SF_MASK_AREA, sizeof *before);
  SF_AUTO_FREE SfProposals *proposals = NULL;

  if (!before)
    return SF_ERROR_MEMORY;

  for (int i = 0; i < SF_MASK_AREA; i++)
    before[i] = sf_logit_at (&object->wide, sf_cell_place (segmenter->close.view, i));

  SF_TRY (sf_sam_decode (segmenter, &segmenter->close, &restated, was_clear ? before : NULL,
                         &proposals, job));

  const int best = sf_proposals_choose (proposals, &restated, before);

  return was_clear && sf_mask_overlap (proposals->logits[best], before) < LEAST_AGREEMENT
           ? SF_OK
           : sf_proposals_take (proposals, best, &object->close);
}

static SfStatus
look_closer (SfObject *object, SfSegmenter *segmenter, const SfJob *job)
{
  const SfBox whole = segmenter->wide.view;
  const SfBox bounds = bounds_of (object);
  const int margin =
    sf_max ((int) (CLOSE_MARGIN * sf_max (bounds.width, bounds.height)), LEAST_VIEW_MARGIN);
  const SfBox view = sf_box_grow (bounds, margin, whole);
  const SfBox last = segmenter->close.view;

  if (cell_size (whole) < LEAST_ZOOM * cell_size (view)
      || (cell_size (whole) < FINE_CELL
          && sf_count_cells (object->wide.logits.pixels) >= FEW_CELLS))
    return SF_OK;

  if (!contains (last, sf_box_grow (bounds, margin / 3, whole))
      || cell_size (last) >= LEAST_ZOOM * cell_size (view))
    SF_TRY (sf_sam_encode (segmenter, view, &segmenter->close, job));

  return prompt_closer (object, segmenter, job);
}

/* The zero of the logits lies up to half a cell beyond the last positive one. */
static SfBox
drawn_bounds (const SfLogits *mask)
{
  const SfBox bounds = sf_mask_bounds (mask->logits.pixels, mask->view);
  const int cell = sf_divide_up (sf_max (mask->view.width, mask->view.height), SF_MASK_SIDE);

  return bounds.width ? sf_box_grow (bounds, cell, mask->view) : bounds;
}

static void
draw (const SfLogits *mask, const SfPlane *picture, SfRoughSelection *selection, const SfJob *job)
{
  const SfBox box = drawn_bounds (mask);

#pragma omp parallel for num_threads(sf_job_threads(job))
  for (int y = box.top; y < box.top + box.height; y++)
    {
      const uint8_t (*pixels)[4] = sf_plane_row (picture, y);
      uint16_t *row = sf_plane_row (&selection->coverage, y - selection->box.top);

      for (int x = box.left; x < box.left + box.width; x++)
        if (pixels[x][3] && sf_logit_at (mask, (SfVector) { x + 0.5f, y + 0.5f }) > 0)
          row[x - selection->box.left] = UINT16_MAX;
    }
}

static SfStatus
select_all (const SfObjects *objects, const SfPlane *picture, SfRoughSelection *selection,
            const SfJob *job)
{
  selection->reach = LEAST_REACH;
  for (int i = 0; i < objects->count; i++)
    {
      const SfLogits *mask = sf_object_mask (&objects->items[i]);

      selection->box = sf_box_unite (selection->box, drawn_bounds (mask));
      selection->reach = fmax (selection->reach, REACH_CELLS * cell_size (mask->view));
    }

  if (selection->box.width == 0)
    return SF_OK;

  SF_TRY (sf_plane_init_zeroed (&selection->coverage, selection->box.width, selection->box.height,
                                sizeof (uint16_t)));
  for (int i = 0; i < objects->count; i++)
    draw (sf_object_mask (&objects->items[i]), picture, selection, job);

  return sf_coverage_trim (&selection->coverage, &selection->box);
}

SfStatus
sf_objects_settle (SfObjects *objects, SfSegmenter *segmenter, SfRoughSelection *selection,
                   SfJob *job)
{
  SF_AUTO_ROUGH_SELECTION made = { 0 };
  SF_AUTO_PROGRESS progress;

  *selection = made;
  sf_progress_begin (&progress, job);

  for (int i = 0; i < objects->count; i++)
    if (!objects->items[i].is_settled)
      {
        SF_TRY (look_closer (&objects->items[i], segmenter,
                             sf_progress_until (&progress, (i + 1.0) / objects->count)));
        objects->items[i].is_settled = true;
      }

  SF_TRY (select_all (objects, &segmenter->picture, &made, job));
  SF_SWAP (*selection, made);

  return SF_OK;
}
