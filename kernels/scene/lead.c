#include "scene/lead.h"

/* A face leads if it has this share of the peak's attention. Else what lies so far around the peak
 * does, by SfAxis. */
static const double LEADING_FACE = 0.35;
static const double HEART[2] = { 0.1, 0.06 };

static const double MAIN_OBJECT = 0.25; /* its interest */

/* As shares of a face's height. A frame cuts the hair before the chin. */
static const double FOREHEAD = 0.22;
static const double CHIN_ROOM = 0.12;

/* The most interesting one whose bounds hold the point, or NULL. */
static const SfRegion *
region_at (const SfRegions *regions, const SfRect *point)
{
  const SfRegion *found = NULL;

  for (const SfRegion *each = regions->items; each < regions->items + regions->count; each++)
    if (sf_rect_gap (point, &each->bounds, 0) <= 0 && sf_rect_gap (point, &each->bounds, 1) <= 0
        && (!found || each->interest > found->interest))
      found = each;

  return found;
}

/* The heart of a body lies between the peak and its middle. An object that is wider than the frame
 * is cut evenly, whereas a figure has a front, and a tower a top. */
static SfLead
lead_at_peak (const SfRegions *regions, SfRect peak)
{
  const SfRegion *body = region_at (regions, &peak);
  SfLead lead = { peak, peak, false };

  for (SfAxis axis = SF_AXIS_WIDTH; axis <= SF_AXIS_HEIGHT && body; axis++)
    {
      const double middle = (peak.begin[axis] + body->center[axis]) / 2;
      const SfRect *whole = body->kind == SF_REGION_OBJECT && body->interest >= MAIN_OBJECT
                                && axis == SF_AXIS_WIDTH
                              ? &body->bounds
                              : &lead.heart;

      lead.heart.begin[axis] = fmax (middle - HEART[axis], body->bounds.begin[axis]);
      lead.heart.end[axis] = fmin (middle + HEART[axis], body->bounds.end[axis]);
      lead.whole.begin[axis] = whole->begin[axis];
      lead.whole.end[axis] = whole->end[axis];
    }

  return lead;
}

static SfLead
lead_at_face (SfRect face)
{
  const double height = sf_rect_side (&face, SF_AXIS_HEIGHT);
  SfLead lead = { face, face, true };

  lead.heart.begin[SF_AXIS_HEIGHT] += FOREHEAD * height;
  lead.heart.end[SF_AXIS_HEIGHT] -= height / 2;
  lead.whole.end[SF_AXIS_HEIGHT] = fmin (face.end[SF_AXIS_HEIGHT] + CHIN_ROOM * height, 1);

  return lead;
}

/* Of the faces that are looked at, the one that is largest and looked at most. */
SfLead
sf_lead_find (const SfRegions *regions, const SfCellGrid *grid)
{
  int peak = 0;
  double best_rank = 0;

  for (int i = 0; i < sf_cell_count (grid); i++)
    peak = grid->cells[i].attention > grid->cells[peak].attention ? i : peak;

  const double x = sf_cell_place (grid, peak, SF_AXIS_WIDTH);
  const double y = sf_cell_place (grid, peak, SF_AXIS_HEIGHT);
  SfLead lead = lead_at_peak (regions, (SfRect) { { x, y }, { x, y } });

  for (int i = 0; i < regions->count; i++)
    {
      const SfRegion *face = &regions->items[i];
      const double attention = face->attention / grid->cells[peak].attention;
      const double rank = attention * sqrt (sf_face_size (face));

      if (attention >= LEADING_FACE && face->is_main && rank > best_rank)
        {
          best_rank = rank;
          lead = lead_at_face (face->bounds);
        }
    }

  return lead;
}
