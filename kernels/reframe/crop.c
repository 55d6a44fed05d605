/* A photographer's rules, as costs: keep things whole, never cut a head, leave room at the frame,
 * and keep the picture's balance. The picture's own edges are never blamed.
 */
#include "reframe/crop.h"

#include "core/warning.h"

/* The weights were chosen on 66 photographs of COCO, by their scores and by eye. */
static const double LOST_SCENE = 0.15;
static const double WHOLENESS = 0.8;  /* the part of a thing's weight that the first cut costs */
static const double LOST_PART = 0.3;  /* and that which goes by how much of it is lost */
static const double SLIVER = 0.02;    /* a loss within the error of a detection */
static const double BROKEN = 0.14;    /* and one that is a cut in full */
static const double CUT_FIGURE = 0.4; /* for an edge that runs through figures from end to end */
static const double BEHEADED = 0.8;
static const double CLIPPED = 0.06;
static const double LOST_FACE = 0.7;
static const double CUT_FACE = 3;
static const double THROUGH_FACE = 0.85; /* the part of that for the face itself */
static const double THROUGH_HEAD = 0.15;
static const double CRAMPED = 0.05;
static const double CRAMPED_ABOVE = 5; /* times as much */
static const double OFF_BALANCE = 0.4;
static const double LOST_PROTECTION = 1000;

/* As shares of the crop's side. */
static const double ROOM = 0.05;
static const double HEAD_ROOM = 0.08;
static const double EYE_LINE = 0.36;

/* What the middle of the picture weighs in its balance: without, with the network. */
static const double MIDDLE_WEIGHT[] = { 0.6, 0.05 };

/* Shares of a thing. */
static const double SEVERED = 0.1;       /* with this much on both sides, a cut runs through it */
static const double NEARLY_WHOLE = 0.75; /* from here on it needs room around it */

/* A loss between the first two shares looks like an accident, and from the third on like intent. */
static const double SLIGHTEST_CLIP = 0.03;
static const double BOLDEST_CLIP = 0.12;
static const double BOLD_CUT = 0.25;

/* A warning is worth it for a figure of this weight, of which less than this share is kept. */
static const double NOTABLE_WEIGHT = 0.15;
static const double WHOLE_ENOUGH = 0.85;

/* A lighter face is one of a crowd. */
static const double NOTABLE_FACE_WEIGHT = 0.03;

static double
kept_share (const SfThing *thing, const SfRect *crop)
{
  return sf_thing_share (thing, SF_AXIS_WIDTH, crop->begin[0], crop->end[0])
         * sf_thing_share (thing, SF_AXIS_HEIGHT, crop->begin[1], crop->end[1]);
}

static double
overlap_share (const SfRect *rect, const SfRect *crop)
{
  double share = 1;

  for (int axis = 0; axis < 2; axis++)
    share *= sf_ramp (crop->end[axis], rect->begin[axis], rect->end[axis])
             - sf_ramp (crop->begin[axis], rect->begin[axis], rect->end[axis]);

  return share;
}

/* From 0, if the crop leaves room all round, up for each new edge that comes near or enters. */
static double
crampedness (const SfRect *bounds, const SfRect *crop)
{
  double sum = 0;

  for (int axis = 0; axis < 2; axis++)
    {
      const double side = sf_rect_side (crop, axis);
      const double room = axis == SF_AXIS_HEIGHT ? HEAD_ROOM : ROOM;
      const double before = sf_ramp (bounds->begin[axis] - crop->begin[axis], room * side, 0);
      const double after = sf_ramp (crop->end[axis] - bounds->end[axis], ROOM * side, 0);

      sum += (crop->begin[axis] > 0) * before * before
               * (axis == SF_AXIS_HEIGHT ? CRAMPED_ABOVE : 1)
             + (crop->end[axis] < 1) * after * after;
    }

  return sum;
}

/* From 0, for something that is wholly in or wholly out, to 1. */
static double
severance (double kept)
{
  return sf_ramp (fmin (kept, 1 - kept), 0, SEVERED);
}

static double
face_cost (const SfThing *face, const SfRect *crop)
{
  const SfRect head = sf_head_bounds (face);
  const double kept = kept_share (face, crop);
  const double head_kept = overlap_share (&head, crop);
  const double notability = sf_ramp (face->area, 0, 2 * SF_NOTABLE_FACE)
                            * sf_ramp (face->weight, 0, NOTABLE_FACE_WEIGHT);
  const double body_shown = face->center[1] < crop->begin[1]
                              ? sf_thing_share (face, SF_AXIS_WIDTH, crop->begin[0], crop->end[0])
                              : 0;

  return face->weight
           * (2 * BEHEADED * body_shown + LOST_FACE * (1 - kept)
              + CRAMPED * kept * crampedness (&head, crop))
         + CUT_FACE * notability
             * (THROUGH_FACE * severance (kept) + THROUGH_HEAD * severance (head_kept));
}

/* From 0 to 1, which is for a cut just inside an end: at the ankles, or at the tip of a wing. It
 * looks like an accident, where a bolder one would not. */
static double
clipping (const SfRect *bounds, const SfRect *crop)
{
  double worst = 0;

  for (int axis = 0; axis < 2; axis++)
    for (int end = 0; end < 2; end++)
      {
        const double lost = end
                              ? sf_ramp (crop->end[axis], bounds->end[axis], bounds->begin[axis])
                              : sf_ramp (crop->begin[axis], bounds->begin[axis], bounds->end[axis]);
        const bool was_whole = end ? bounds->end[axis] < 1 : bounds->begin[axis] > 0;

        worst = fmax (worst, was_whole * sf_ramp (lost, 0, SLIGHTEST_CLIP)
                               * sf_ramp (lost, BOLD_CUT, BOLDEST_CLIP));
      }

  return worst;
}

/* The first cut costs most. The top of a figure is often its head, even if no face is found. */
static double
body_cost (const SfThing *thing, const SfRect *crop)
{
  const double kept = kept_share (thing, crop);
  const double above = sf_thing_share (thing, SF_AXIS_HEIGHT, 0, crop->begin[1]);
  const double beheading = sf_ramp (kept, 0, SEVERED) * (sf_ramp (above, 0, SLIVER) + above);

  return thing->weight
         * (WHOLENESS * sf_ramp (1 - kept, SLIVER, BROKEN) + LOST_PART * (1 - kept)
            + BEHEADED * (thing->kind == SF_THING_FIGURE) * beheading
            + CLIPPED * clipping (&thing->bounds, crop)
            + CRAMPED * sf_ramp (kept, NEARLY_WHOLE, 1) * crampedness (&thing->bounds, crop));
}

/* How much of the new edges runs through figures. It finds the gap between two that touch. */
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
        length += sf_scene_integrate (scene, SF_FIELD_FIGURE, &edge) / (2 * thickness)
                  / sf_rect_side (crop, !axis);
      }

  return length;
}

/* What is kept should lie about where it did in the picture, and faces no lower than the eye line.
 * The middle of the picture counts as a light thing. */
static double
imbalance (const SfScene *scene, const SfRect *crop, SfAxis axis)
{
  const double side = sf_rect_side (crop, axis);
  double total = MIDDLE_WEIGHT[scene->is_detected];
  double offset = total * ((0.5 - crop->begin[axis]) / side - 0.5);

  for (int i = 0; i < scene->thing_count; i++)
    {
      const SfThing *thing = &scene->things[i];
      const double place = (thing->center[axis] - crop->begin[axis]) / side;
      const double was = 0.5 + 0.5 * (thing->center[axis] - 0.5);
      const bool is_raised = thing->kind == SF_THING_FACE && axis == SF_AXIS_HEIGHT;
      const double weight = place > 0 && place < 1 ? thing->weight : 0;

      offset += weight * (place - (is_raised ? fmin (was, EYE_LINE) : was));
      total += weight;
    }

  return fmin (fabs (offset / total), 0.5);
}

static double
lost_protection (const SfScene *scene, const SfRect *crop)
{
  return scene->has_protection ? 1 - overlap_share (&scene->protected_bounds, crop) : 0;
}

double
sf_crop_cost (const SfScene *scene, const SfRect *crop, double bound)
{
  const double lost = lost_protection (scene, crop);
  double cost = LOST_SCENE * (1 - sf_scene_integrate (scene, SF_FIELD_INTEREST, crop))
                + CUT_FIGURE * cut_length (scene, crop) + LOST_PROTECTION * ((lost > 0) + lost);

  if (scene->has_protection)
    cost += CRAMPED * crampedness (&scene->protected_bounds, crop);

  for (int i = 0; i < scene->thing_count && cost < bound; i++)
    cost += scene->things[i].kind == SF_THING_FACE ? face_cost (&scene->things[i], crop)
                                                   : body_cost (&scene->things[i], crop);

  for (SfAxis axis = SF_AXIS_WIDTH; axis <= SF_AXIS_HEIGHT && cost < bound; axis++)
    cost += OFF_BALANCE * sf_square ((float) imbalance (scene, crop, axis));

  return cost;
}

unsigned
sf_crop_warnings (const SfScene *scene, const SfRect *crop)
{
  unsigned warnings = lost_protection (scene, crop) > 0 ? SF_WARNING_PROTECTION : 0;

  for (int i = 0; i < scene->thing_count; i++)
    {
      const SfThing *thing = &scene->things[i];
      const double kept = kept_share (thing, crop);

      if (sf_is_notable_face (thing) && kept > SEVERED && kept < 1 - SEVERED)
        warnings |= SF_WARNING_FACE_CUT;
      if (thing->kind == SF_THING_FIGURE && thing->area >= SF_NOTABLE_FIGURE
          && thing->weight > NOTABLE_WEIGHT && kept < WHOLE_ENOUGH)
        warnings |= SF_WARNING_FIGURE_CUT;
    }

  return warnings;
}
