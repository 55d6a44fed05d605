/* A crop is worth the attention that it keeps. A photographer's rules then move it a little: keep
 * things whole, never cut a face or a word, and leave room at the frame. The picture's own edges
 * are never blamed.
 */
#include "reframe/costs.h"

/* The weights were chosen on the training photographs, by their scores and by eye. */
static const double BROKEN[] = { 0.4, 1.4 }; /* times the interest of an object, of a figure */
static const double CLIPPED = 0.5;
static const double CRAMPED_BODY = 0.1;
static const double BEHEADED = 0.8;    /* likewise, without its top; or for a face above the crop */
static const double CUT_FIGURE = 0.3;  /* for an edge that runs through figures from end to end */
static const double CUT_SUBJECT = 0.4; /* times as much, through any other subject */
static const double CUT_FACE = 1;
static const double LOST_FACE = 0.25;
static const double CUT_HEAD = 0.15;
static const double CUT_TEXT = 3;
static const double LOST_HEADLINE = 1.5;
static const double CRAMPED_HEAD = 0.12;
static const double CRAMPED_TEXT = 0.15;
static const double CRAMPED_ABOVE = 3; /* times as much */
static const double OFF_BALANCE = 0.5;
static const double LOPSIDED = 5;
static const double OFF_FOCUS = 3;
static const double LOST_PROTECTION = 1000;

/* As shares of the crop's side. */
static const double ROOM = 0.06;
static const double ASIDE = 0.13; /* from the middle */
static const double EYE_LINE = 0.38;

static const double HAIR = 1.8; /* times as wide as its face */

/* Shares of a region: a loss within the error of a detection, and one that is a cut in full. */
static const double SLIVER = 0.02;
static const double SEVERED = 0.12;

/* What the middle of the picture weighs in its balance, in the unit of interest. */
static const double MIDDLE_WEIGHT = 0.05;

/* From 0, if an edge of the crop leaves room or is the picture's own, to 1 if it touches. */
static double
nearness (const SfRect *bounds, const SfRect *crop, SfAxis axis, int end)
{
  const double gap = end ? crop->end[axis] - bounds->end[axis]
                         : bounds->begin[axis] - crop->begin[axis];
  const double near = sf_ramp (gap, ROOM * sf_rect_side (crop, axis), 0);

  return (end ? crop->end[axis] < 1 : crop->begin[axis] > 0) * near * near;
}

static double
crampedness (const SfRect *bounds, const SfRect *crop)
{
  return nearness (bounds, crop, SF_AXIS_WIDTH, 0) + nearness (bounds, crop, SF_AXIS_WIDTH, 1)
         + CRAMPED_ABOVE * nearness (bounds, crop, SF_AXIS_HEIGHT, 0)
         + nearness (bounds, crop, SF_AXIS_HEIGHT, 1);
}

/* From 0, for something that is wholly in or wholly out, to 1. */
static double
severance (double kept)
{
  return sf_ramp (fmin (kept, 1 - kept), 0, SEVERED);
}

static double
face_cost (const SfRegion *face, const SfRect *crop)
{
  const SfRect head = sf_head_bounds (face);
  const double kept = sf_region_share_within (face, crop);
  const double body_shown = face->center[1] < crop->begin[1]
                              ? sf_region_share (face, SF_AXIS_WIDTH, crop->begin[0], crop->end[0])
                              : 0;

  return face->prominence
         * (CUT_FACE * severance (kept) + CUT_HEAD * severance (sf_rect_share_within (&head, crop))
            + LOST_FACE * (1 - kept) + BEHEADED * body_shown
            + CRAMPED_HEAD * kept * crampedness (&head, crop));
}

/* A credit or a watermark may be left out, but never cut. */
static double
text_cost (const SfRegion *text, const SfRect *crop)
{
  const double kept = sf_rect_share_within (&text->bounds, crop);

  return kept == 0  ? LOST_HEADLINE * sf_is_headline (text)
         : kept < 1 ? CUT_TEXT
                    : CRAMPED_TEXT * crampedness (&text->bounds, crop);
}

/* From 0 to 1, for a cut through a side of a body that the picture showed whole. It goes by the
 * extent that is lost, since the tip of a nose or a wing has next to no area. */
static double
clipping (const SfRect *bounds, const SfRect *crop)
{
  double worst = 0;

  for (int axis = 0; axis < 2; axis++)
    {
      const double before = (bounds->begin[axis] > 0) * (crop->begin[axis] - bounds->begin[axis]);
      const double after = (bounds->end[axis] < 1) * (bounds->end[axis] - crop->end[axis]);

      worst =
        fmax (worst, sf_ramp (fmax (before, after) / sf_rect_side (bounds, axis), 0, SEVERED));
    }

  return worst;
}

/* The top of a figure is its head even if no face is found, and that of a tower its spire. */
static double
body_cost (const SfRegion *body, const SfRect *crop)
{
  const double kept = sf_region_share_within (body, crop);
  const double above = sf_region_share (body, SF_AXIS_HEIGHT, 0, crop->begin[1]);
  const bool has_top = body->kind == SF_REGION_FIGURE || body->bounds.begin[SF_AXIS_HEIGHT] > 0;
  const double beheading = sf_ramp (kept, 0, SEVERED)
                           * (sf_ramp (above, 0, SLIVER) + above
                              + CRAMPED_BODY * nearness (&body->bounds, crop, SF_AXIS_HEIGHT, 0));

  return body->interest
         * (BROKEN[body->kind == SF_REGION_FIGURE] * sf_ramp (1 - kept, SLIVER, SEVERED)
            + CLIPPED * clipping (&body->bounds, crop) + BEHEADED * has_top * beheading
            + CRAMPED_BODY * sf_ramp (kept, 1 - 2 * SEVERED, 1)
                * crampedness (&body->bounds, crop));
}

static double
region_cost (const SfRegion *region, const SfRect *crop)
{
  return sf_region_is_face (region)       ? face_cost (region, crop)
         : region->kind == SF_REGION_TEXT ? text_cost (region, crop)
                                          : body_cost (region, crop);
}

/* How much of the new edges runs through figures or the subject. It finds the gap between two that
 * touch. */
static double
cut_length (const SfScene *scene, const SfRect *crop)
{
  double length = 0;

  for (int axis = 0; axis < 2; axis++)
    for (int end = 0; end < 2; end++)
      {
        const double place = end ? crop->end[axis] : crop->begin[axis];
        const double thickness = 1.0 / scene->size[axis];
        SfRect edge = *crop;

        if (place <= 0 || place >= 1)
          continue;

        edge.begin[axis] = fmax (place - thickness, 0);
        edge.end[axis] = fmin (place + thickness, 1);
        length += fmax (sf_scene_integrate (scene, SF_FIELD_FIGURE, &edge),
                        CUT_SUBJECT * sf_scene_integrate (scene, SF_FIELD_SUBJECT, &edge))
                  / (2 * thickness) / sf_rect_side (crop, !axis);
      }

  return length;
}

/* Where a point of the picture lies in the crop: from 0 to 1, if it is inside. */
static double
place_within (const SfRect *crop, SfAxis axis, double place)
{
  return (place - crop->begin[axis]) / sf_rect_side (crop, axis);
}

/* What is kept should lie about where it did in the picture, and faces no lower than the eye line.
 * The middle of the picture counts as a light thing. */
static double
imbalance (const SfScene *scene, const SfRect *crop, SfAxis axis)
{
  double total = MIDDLE_WEIGHT;
  double offset = total * (place_within (crop, axis, 0.5) - 0.5);

  for (const SfRegion *region = scene->regions.items;
       region < scene->regions.items + scene->regions.count; region++)
    {
      const double place = place_within (crop, axis, region->center[axis]);
      const double was = 0.5 + 0.3 * (region->center[axis] - 0.5);
      const bool is_raised = sf_region_is_face (region) && axis == SF_AXIS_HEIGHT;
      const double weight = place > 0 && place < 1 ? region->interest : 0;

      offset += weight * (place - (is_raised ? fmin (was, EYE_LINE) : was));
      total += weight;
    }

  return fmin (fabs (offset / total), 0.5);
}

/* How far the main faces that are kept lie to one side, beyond what looks meant and beyond where
 * they were. Otherwise a head would be pushed against the frame to save an elbow. */
static double
lopsidedness (const SfScene *scene, const SfRect *crop)
{
  double total = 1e-9;
  double now = 0;
  double before = 0;
  double spare = 0; /* beside the hair, on each side of a centred head */

  for (int i = 0; i < scene->regions.count && sf_region_is_face (&scene->regions.items[i]); i++)
    {
      const SfRegion *face = &scene->regions.items[i];
      const double weight = face->is_main * face->prominence * sf_region_share_within (face, crop);

      now += weight * (place_within (crop, SF_AXIS_WIDTH, face->center[0]) - 0.5);
      before += weight * (face->center[0] - 0.5);
      spare += weight * (1 - HAIR * sf_rect_side (&face->bounds, 0) / sf_rect_side (crop, 0)) / 2;
      total += weight;
    }

  const double allowed = sf_clamp_double (spare / total, 0, fmax (fabs (before / total), ASIDE));

  return fmax (fabs (now / total) - allowed, 0);
}

/* The user's focus takes the place of the picture's own balance. */
static double
balance_cost (const SfReframeTask *task, const SfRect *crop, SfAxis axis)
{
  return task->focus[axis] >= 0
           ? OFF_FOCUS * pow (place_within (crop, axis, task->focus[axis]) - 0.5, 2)
           : OFF_BALANCE * pow (imbalance (task->scene, crop, axis), 2)
               + (axis == SF_AXIS_WIDTH ? LOPSIDED * lopsidedness (task->scene, crop) : 0);
}

double
sf_crop_cost (const SfReframeTask *task, const SfRect *crop, double bound)
{
  const SfScene *scene = task->scene;
  const double lost =
    scene->has_protection ? 1 - sf_rect_share_within (&scene->protected_bounds, crop) : 0;
  double cost = 1 - sf_scene_integrate (scene, SF_FIELD_ATTENTION, crop)
                + CUT_FIGURE * cut_length (scene, crop) + LOST_PROTECTION * ((lost > 0) + lost);

  if (scene->has_protection)
    cost += CRAMPED_BODY * crampedness (&scene->protected_bounds, crop);

  for (int i = 0; i < scene->regions.count && cost < bound; i++)
    if (!task->ignores_text || scene->regions.items[i].kind != SF_REGION_TEXT)
      cost += region_cost (&scene->regions.items[i], crop);
  for (SfAxis axis = SF_AXIS_WIDTH; axis <= SF_AXIS_HEIGHT && cost < bound; axis++)
    cost += balance_cost (task, crop, axis);

  return cost;
}

double
sf_crop_clipping (const SfScene *scene, const SfRect *crop)
{
  double sum = 0;

  for (const SfRegion *region = scene->regions.items;
       region < scene->regions.items + scene->regions.count; region++)
    if (sf_region_share_within (region, crop) > 0)
      sum += region->interest * sqrt (clipping (&region->bounds, crop));

  return sum;
}
