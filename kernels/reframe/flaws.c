#include "reframe/costs.h"

/* The numbers were chosen on the training photographs, by eye. */
static const double PROMINENT = 0.6;
static const double LARGE_FACE = 0.01; /* of the picture */
static const double SLIVER = 0.12;     /* the share of a region that can go, or stay, unnoticed */

/* A body is the subject, or one of them, from this probability and this interest on. */
static const double SURELY_SUBJECT = 0.5;
static const double MAIN_INTEREST = 0.2;
static const double PART_INTEREST = 0.08; /* from here on it is missed if it is left out */

static const double PORTRAIT = 0.045; /* from this share of a body on, its face is what counts */

/* It is cut if it loses this share of its area, on sides that the picture showed whole. A dish or
 * a flower bears a closer crop than a vehicle does. */
static const double NOTABLE_LOSS[] = { [SF_REGION_FIGURE] = 0.15, [SF_REGION_OBJECT] = 0.3 };

static unsigned
face_warnings (const SfRegion *face, const SfRect *crop)
{
  const double kept = sf_region_share_within (face, crop);

  if (face->prominence < PROMINENT || kept > 1 - SLIVER)
    return 0;
  if (kept > SLIVER)
    return SF_WARNING_FACE_CUT;

  /* Nobody misses a chin at the top of the picture. */
  return face->is_main && (face->bounds.begin[1] > 0 || face->area > LARGE_FACE)
           ? SF_WARNING_FIGURE_LEFT_OUT
           : 0;
}

static unsigned
text_warnings (const SfRegion *text, const SfRect *crop)
{
  const double kept = sf_rect_share_within (&text->bounds, crop);

  return kept < 1 && (kept > 0 || sf_is_headline (text)) ? SF_WARNING_TEXT_CUT : 0;
}

/* How much of a body is faces. */
static double
face_share (const SfRegions *regions, const SfRegion *body)
{
  double faces = 0;

  for (int i = 0; i < regions->count; i++)
    if (sf_region_is_face (&regions->items[i]))
      faces += regions->items[i].area
               * sf_rect_share_within (&regions->items[i].bounds, &body->bounds);

  return faces / body->area;
}

/* The share that a crop cuts off on those sides which the picture showed whole. Someone who
 * `is_upright` may lose their legs. */
static double
spoilt_share (const SfRegion *body, const SfRect *crop, bool is_upright)
{
  double lost = 0;

  for (SfAxis axis = SF_AXIS_WIDTH; axis <= SF_AXIS_HEIGHT; axis++)
    lost += (body->bounds.begin[axis] > 0) * sf_region_share (body, axis, 0, crop->begin[axis])
            + (body->bounds.end[axis] < 1 && !(is_upright && axis == SF_AXIS_HEIGHT))
                * sf_region_share (body, axis, crop->end[axis], 1);

  return lost;
}

/* In a portrait, nobody misses what the sitter holds or leans on. */
static bool
is_portrait (const SfRegions *regions)
{
  for (int i = 0; i < regions->count; i++)
    if (regions->items[i].is_main && regions->items[i].area > LARGE_FACE
        && sf_region_is_face (&regions->items[i]))
      return true;

  return false;
}

static unsigned
body_warnings (const SfRegions *regions, const SfRegion *body, const SfRect *crop)
{
  const double faces = face_share (regions, body);
  const bool is_missing = body->interest >= PART_INTEREST
                          && (body->kind == SF_REGION_FIGURE || !is_portrait (regions))
                          && sf_region_share_within (body, crop) < SLIVER;
  const bool is_cut = body->interest >= MAIN_INTEREST
                      && spoilt_share (body, crop, faces > 0) > NOTABLE_LOSS[body->kind];

  return body->subject >= SURELY_SUBJECT && faces < PORTRAIT && (is_missing || is_cut)
           ? SF_WARNING_SUBJECT_CUT
           : 0;
}

unsigned
sf_crop_warnings (const SfScene *scene, const SfRect *crop)
{
  const SfRegions *regions = &scene->regions;
  unsigned warnings = scene->has_protection
                          && sf_rect_share_within (&scene->protected_bounds, crop) < 1
                        ? SF_WARNING_PROTECTION
                        : 0;

  /* A subject that is guessed from colours is too often wrong to raise an alarm. */
  for (int i = 0; i < regions->count && scene->is_detected; i++)
    {
      const SfRegion *region = &regions->items[i];

      warnings |= sf_region_is_face (region)       ? face_warnings (region, crop)
                  : region->kind == SF_REGION_TEXT ? text_warnings (region, crop)
                                                   : body_warnings (regions, region, crop);
    }

  return warnings;
}
