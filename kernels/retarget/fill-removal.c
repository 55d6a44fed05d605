/* Covers what is marked for removal with material from elsewhere in the picture. */
#include "retarget/removal.h"
#include "scene/neighbors.h"

/* A hole grows by these pixels and by this share of the longer side, to take the halo that a
 * selection leaves. Chosen by eye. */
static const int LEAST_GROWTH = 2;
static const double GROWTH = 0.0025;

static bool
is_covered (const SfPlane *coverage, size_t index)
{
  return ((const uint16_t *) coverage->pixels)[index] > 0;
}

/* Makes 16-bit coverage. */
static SfStatus
find_hole (const SfPlane *marks, SfPlane *hole, const SfJob *job)
{
  const uint8_t *mark = marks->pixels;
  const int growth = LEAST_GROWTH + (int) (GROWTH * sf_max (marks->width, marks->height));

  SF_TRY (sf_plane_init (hole, marks->width, marks->height, sizeof (uint16_t)));

  uint16_t *covered = hole->pixels;

  for (size_t i = 0; i < sf_plane_area (hole); i++)
    covered[i] = mark[i] % SF_MARK_COUNT == SF_MARK_REMOVE ? UINT16_MAX : 0;

  SF_TRY (sf_fill_grow (hole, growth, job));

  for (size_t i = 0; i < sf_plane_area (hole); i++)
    covered[i] = mark[i] % SF_MARK_COUNT == SF_MARK_PROTECT ? 0 : covered[i];

  return SF_OK;
}

static SfStatus
assign_roles (const SfPlane *marks, SfPlane *roles, const SfJob *job)
{
  SF_AUTO_PLANE hole = { 0 };

  SF_TRY (find_hole (marks, &hole, job));
  SF_TRY (sf_plane_init (roles, marks->width, marks->height, 1));

  for (size_t i = 0; i < sf_plane_area (roles); i++)
    ((uint8_t *) roles->pixels)[i] = is_covered (&hole, i) ? SF_FILL_HOLE
                                     : ((const uint8_t *) marks->pixels)[i] & SF_MARK_PROTECT
                                       ? SF_FILL_CONTEXT
                                       : SF_FILL_MATERIAL;

  return SF_OK;
}

/* A filled pixel is as important as its origin. A line that must stay straight runs on. */
static void
fill_marks (SfPlane *marks, const SfFill *fill)
{
  for (int y = 0; y < marks->height; y++)
    for (int x = 0; x < marks->width; x++)
      {
        uint8_t *mark = sf_plane_pixel (marks, x, y);
        int origin[2] = { x, y };

        if (sf_fill_locate (fill, &origin[0], &origin[1]))
          *mark = (*mark & SF_HINT_STRAIGHT)
                  | (*(uint8_t *) sf_plane_pixel (marks, origin[0], origin[1]) & SF_MAX_IMPORTANCE);
      }
}

/* `left` is a copy of the detections, which loses what is removed. */
static SfStatus
prepare (const SfPlane *marks, SfPlane *roles, SfDetections *left, const SfJob *job)
{
  const SfBox picture = sf_plane_box (marks);

  SF_TRY (assign_roles (marks, roles, job));
  if (sf_detections_are_empty (left))
    return SF_OK;

  SF_TRY (sf_fill_spare_objects (roles, picture, picture, left, job));

  return sf_fill_erase_detections (left, roles, picture, picture, job);
}

SfStatus
sf_remove_by_fill (SfPicture *picture, SfDetections *detections, SfSharedFill **fill, SfJob *job)
{
  SF_AUTO_DETECTIONS left = { 0 };
  SF_AUTO_SHARED_FILL shared = NULL;
  SF_AUTO_PLANE roles = { 0 };

  SF_TRY (sf_detections_copy (&left, detections));
  SF_TRY (prepare (&picture->marks, &roles, &left, job));

  const SfStatus status =
    sf_shared_fill_solve (&shared, &picture->guide, &roles, sf_plane_box (&roles), job);

  SF_TRY (status == SF_ERROR_NO_MATERIAL ? SF_ERROR_NOTHING_LEFT : status);
  SF_TRY (sf_fill_render (shared->fill, &picture->guide, &SF_FILL_GUIDE_ENCODING,
                          &(SfJob) { .backend = job->backend, .threads = job->threads }));

  /* Nothing can fail from here on, so the picture is never left half filled. */
  fill_marks (&picture->marks, shared->fill);
  SF_SWAP (*detections, left);
  SF_SWAP (*fill, shared);

  return SF_OK;
}
