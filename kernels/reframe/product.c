/* A plain border gives a product's bounds to the pixel, but takes in its shadow and any speck of
 * dust. The network's bounds are rough, but those of the product alone, on any ground. */
#include "reframe/product.h"

#include "reframe/extend.h"

static const double SMALLEST_PART = 0.003; /* of the picture */
static const double ROUGHNESS = 0.03;      /* of those bounds, as a share of the side */
static const double MOST_RIGID = 0.2;      /* the share of a smooth ground: shadows and creases */
static const double MATERIAL = 0.3; /* how much of the crop a smooth ground is continued from */

/* Of no area if the network has found none. */
static SfRect
detected_bounds (const SfScene *scene)
{
  SfRect bounds = { { 1, 1 }, { 0, 0 } };

  for (int i = 0; i < scene->regions.count && scene->is_detected; i++)
    {
      const SfRegion *region = &scene->regions.items[i];

      if (region->kind == SF_REGION_TEXT ? sf_is_headline (region) : region->area >= SMALLEST_PART)
        bounds = sf_rect_unite (&bounds, &region->bounds);
    }

  if (scene->has_protection)
    bounds = sf_rect_unite (&bounds, &scene->protected_bounds);

  return bounds.end[0] > bounds.begin[0] ? bounds : (SfRect) { 0 };
}

static bool
has_smooth_ground (const SfScene *scene, const SfRect *product)
{
  const double rigid = sf_scene_integrate (scene, SF_FIELD_RIGID, &(SfRect) { .end = { 1, 1 } })
                       - sf_scene_integrate (scene, SF_FIELD_RIGID, product);

  return sf_rect_area (product) > 0 && rigid < MOST_RIGID * (1 - sf_rect_area (product));
}

static SfInterval
product_along (const SfReframeTask *task, SfAxis axis, const SfRect *detected)
{
  const SfBorderSide *ends = task->border->sides[axis];
  const SfInterval content = sf_content_of (task, axis);
  const int side = task->source[axis];
  const SfInterval rough = { (int) floor (detected->begin[axis] * side),
                             (int) ceil (detected->end[axis] * side) };
  const double slack = ROUGHNESS * side;

  if (sf_rect_area (detected) == 0 || rough.begin >= content.end || rough.end <= content.begin)
    return content;

  return (SfInterval) {
    ends[0].is_plain && rough.begin < content.begin + slack ? content.begin : rough.begin,
    ends[1].is_plain && rough.end > content.end - slack ? content.end : rough.end,
  };
}

/* Whether the product ends before a side of the picture. If not, that side stays at the frame. */
static bool
is_free (const SfReframeTask *task, SfAxis axis, int end, SfInterval product)
{
  return task->border->sides[axis][end].is_plain
         || (end ? product.end < task->source[axis] : product.begin > 0);
}

static void
center_along (SfFraming *framing, const SfReframeTask *task, SfAxis axis, SfInterval product,
              double scale)
{
  const int side = task->target[axis];
  const double share_before = !is_free (task, axis, 0, product)   ? 0
                              : !is_free (task, axis, 1, product) ? 1
                                                                  : 0.5;

  /* Where the source begins in the target. */
  const double origin = share_before * (side - scale * sf_interval_length (product))
                        - scale * product.begin;
  const int begin = (int) sf_clamp_double (floor (-origin / scale), 0, product.begin);
  const int end =
    (int) sf_clamp_double (ceil ((side - origin) / scale), product.end, task->source[axis]);
  const int first = (int) sf_clamp_double (round (origin + scale * begin), 0, side - 1);
  const int last = (int) sf_clamp_double (round (origin + scale * end), first + 1, side);

  framing->crop[axis] = (SfInterval) { begin, end };
  framing->place[axis] = (SfInterval) { first, last };

  for (int at_end = 0; at_end < 2; at_end++)
    if (at_end ? last < side : first > 0)
      {
        framing->material[axis][at_end] = MATERIAL;
        framing->has_content |= !task->may_add_bars && !task->border->sides[axis][at_end].is_plain;
      }
}

bool
sf_center_product (SfFraming *framing, const SfReframeTask *task)
{
  const SfRect detected = detected_bounds (task->scene);
  SfInterval product[2];
  double scale = INFINITY;

  if (task->margin < 0 || task->has_crop
      || !(sf_is_on_plain_ground (task->border) || has_smooth_ground (task->scene, &detected)))
    return false;

  for (SfAxis axis = SF_AXIS_WIDTH; axis <= SF_AXIS_HEIGHT; axis++)
    {
      product[axis] = product_along (task, axis, &detected);

      const int margins = is_free (task, axis, 0, product[axis])
                          + is_free (task, axis, 1, product[axis]);

      scale = fmin (scale, (1 - margins * task->margin) * task->target[axis]
                             / sf_interval_length (product[axis]));
    }

  for (SfAxis axis = SF_AXIS_WIDTH; axis <= SF_AXIS_HEIGHT; axis++)
    center_along (framing, task, axis, product[axis], scale);

  return true;
}
