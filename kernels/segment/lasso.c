/* The objects in a rough selection. The model was taught boxes and not lassos, so each region is
 * given as its box, and then only limits the answer. */
#include "contour/outline.h"
#include "core/memory.h"
#include "segment/sam.h"

/* A hasty lasso may cut into its object by this share of its longer side. */
static const float SLACK = 0.04f;

/* Regions whose box has less than this share of the largest one's area are crumbs. */
static const float CRUMB = 0.01f;

static const int MOST_REGIONS = 32;

/* The box around a contour, as a gesture. A hole's has no size. */
static SfGesture
box_around (SfContour contour, SfBox limits)
{
  SfGesture box = { SF_CUE_BOX_START, { INFINITY, INFINITY }, { 0, 0 }, 0 };
  double area = 0;

  for (int i = 0; i < contour.count; i++)
    {
      const SfVector point = contour.points[i];
      const float x = sf_clamp_float (point.x, 0, limits.width);
      const float y = sf_clamp_float (point.y, 0, limits.height);

      area += (double) point.x
              * (sf_contour_point (contour, i + 1).y - sf_contour_point (contour, i - 1).y);
      box.place = (SfVector) { sf_min_float (box.place.x, x), sf_min_float (box.place.y, y) };
      box.end = (SfVector) { sf_max_float (box.end.x, x), sf_max_float (box.end.y, y) };
    }

  box.end = area > 0 ? box.end : box.place;

  return box;
}

static float
area_of (SfGesture box)
{
  return (box.end.x - box.place.x) * (box.end.y - box.place.y);
}

/* Whether one of 5 × 5 samples around a place is selected. */
static bool
is_near_selection (const SfPlane *selection, SfVector place, float distance)
{
  for (int row = -2; row <= 2; row++)
    for (int column = -2; column <= 2; column++)
      {
        const int x = sf_clamp ((int) (place.x + column * distance / 2), 0, selection->width - 1);
        const int y = sf_clamp ((int) (place.y + row * distance / 2), 0, selection->height - 1);

        if (sf_is_covered (*(const uint16_t *) sf_plane_pixel (selection, x, y)))
          return true;
      }

  return false;
}

static void
allow_near (const SfPlane *selection, const SfGesture *box, bool *allowed)
{
  const SfBox view = sf_plane_box (selection);
  const float slack =
    sf_max_float (SLACK * sf_max_float (box->end.x - box->place.x, box->end.y - box->place.y),
                  (float) sf_max (view.width, view.height) / SF_MASK_SIDE);

  for (int i = 0; i < SF_MASK_AREA; i++)
    {
      const SfVector place = sf_cell_place (view, i);

      allowed[i] = place.x > box->place.x - slack && place.x < box->end.x + slack
                   && place.y > box->place.y - slack && place.y < box->end.y + slack
                   && is_near_selection (selection, place, slack);
    }
}

SfStatus
sf_objects_surround (SfObjects *objects, const SfSegmenter *segmenter, const SfPlane *selection,
                     const SfJob *job)
{
  const SfBox limits = sf_plane_box (selection);
  SF_AUTO_FREE bool *allowed = sf_alloc (SF_MASK_AREA, sizeof *allowed);
  SF_AUTO_OUTLINE outline = { 0 };
  float largest = 0;

  SF_TRY (allowed ? sf_outline_trace (&outline, selection) : SF_ERROR_MEMORY);
  for (int i = 0; i < outline.count; i++)
    largest =
      sf_max_float (largest, area_of (box_around (sf_outline_contour (&outline, i), limits)));

  for (int i = 0; i < outline.count; i++)
    {
      const SfGesture box = box_around (sf_outline_contour (&outline, i), limits);

      if (area_of (box) <= CRUMB * largest)
        continue;
      if (objects->count >= MOST_REGIONS)
        return SF_ERROR_MANY_REGIONS;

      allow_near (selection, &box, allowed);
      SF_TRY (sf_objects_add_within (objects, segmenter, &box, allowed, job));
    }

  return SF_OK;
}
