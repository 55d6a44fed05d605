/* From the snapped outline to the finished selection, with its soft edges and the user's strokes.
 */
#include "core/box.h"
#include "core/progress.h"
#include "filters/select/select.h"
#include "matte/matte.h"

bool
sf_select_finds_soft_edges (const SfSnapSettings *settings)
{
  return settings->edge == SF_EDGE_SOFT && settings->output != SF_SNAP_TO_PATH;
}

/* Whether the selection changes between two pixels of which neither is to be refined. */
static bool
is_bare_edge (const uint16_t *coverage, const uint8_t *marks, size_t a, size_t b)
{
  return sf_is_covered (coverage[a]) != sf_is_covered (coverage[b]) && marks[a] != SF_MATTE_REFINE
         && marks[b] != SF_MATTE_REFINE;
}

/* A mask that covers the whole outline makes a trimap of the selection. Snapping could only move
 * the outline out from under it. */
static bool
is_trimap (const SfSnapRequest *request)
{
  const SfPlane *selection = request->selection;

  if (!request->settings.refine_mask || !request->marks
      || request->settings.start != SF_START_SELECTION)
    return false;

  for (int y = 0; y < selection->height; y++)
    for (int x = 0; x < selection->width; x++)
      {
        const size_t i = (size_t) y * selection->width + x;

        if ((x > 0 && is_bare_edge (selection->pixels, request->marks->pixels, i, i - 1))
            || (y > 0
                && is_bare_edge (selection->pixels, request->marks->pixels, i,
                                 i - selection->width)))
          return false;
      }

  return true;
}

/* Strokes are no reason to fit anew, so the fit does not see them. */
static SfStatus
find_outline (const SfSnapRequest *request, SfSnapCache *cache, SfMaskPart *outline, SfJob *job)
{
  const bool stays = is_trimap (request);
  SfSnapRequest unmarked = *request;

  unmarked.marks = NULL;
  if (!stays || request->wants_flow)
    SF_TRY (sf_select_snap (&unmarked, cache, outline, job));
  if (!stays)
    return SF_OK;

  sf_mask_part_clear (outline);
  outline->box = request->read;

  return sf_plane_copy (&outline->coverage, request->selection);
}

/* Strokes may be anywhere, but hair only near the outline. */
static SfStatus
make_matte (const SfSnapRequest *request, const SfMaskPart *outline, SfMaskPart *matte, SfJob *job)
{
  const SfPlane no_marks = { 0 };
  SF_AUTO_PLANE part = { 0 };

  matte->box = request->marks
                 ? request->read
                 : sf_box_grow (outline->box, sf_trimap_margin (outline->box), request->read);
  if (memcmp (&matte->box, &request->read, sizeof (SfBox)) != 0)
    SF_TRY (sf_plane_crop (request->picture, sf_box_within (matte->box, request->read), &part));
  SF_TRY (sf_mask_part_spread (outline, matte->box, &matte->coverage));

  return sf_matte_apply (part.pixels ? &part : request->picture,
                         request->marks ? request->marks : &no_marks,
                         sf_select_finds_soft_edges (&request->settings), &matte->coverage, job);
}

SfStatus
sf_select_apply (const SfSnapRequest *request, SfSnapCache *cache, SfMaskPart *selection,
                 SfJob *job)
{
  g_auto (SfMaskPart) outline = { 0 };
  SF_AUTO_PROGRESS progress;

  sf_progress_begin (&progress, job);
  if (!request->marks && !sf_select_finds_soft_edges (&request->settings))
    return find_outline (request, cache, selection, sf_progress_until (&progress, 1));

  SF_TRY (find_outline (request, cache, &outline, sf_progress_until (&progress, 0.6)));
  if (!sf_request_serves (cache->matte_made_for, request, SF_STEP_RENDER))
    {
      g_clear_pointer (&cache->matte_made_for, sf_request_free);
      sf_mask_part_clear (&cache->matte);
      SF_TRY (make_matte (request, &outline, &cache->matte, sf_progress_until (&progress, 1)));
      cache->matte_made_for = sf_request_copy (request);
    }

  selection->box = cache->matte.box;

  return sf_plane_copy (&selection->coverage, &cache->matte.coverage);
}
