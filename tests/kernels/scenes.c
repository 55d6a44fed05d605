#include "scenes.h"

void
scene_clear (Scene *scene)
{
  sf_picture_clear (&scene->picture);
  sf_detections_clear (&scene->detections);
}

void
outcome_clear (Outcome *outcome)
{
  sf_plan_free (outcome->plan);
  sf_map_free (outcome->map);
  sf_plane_clear (&outcome->pixels);
}

void
paint_box (SfPlane *pixels, SfBox box, uint32_t color)
{
  for (int y = box.top; y < box.top + box.height; y++)
    for (int x = box.left; x < box.left + box.width; x++)
      *pixel_at (pixels, x, y) = color;
}

/* Detections may have any size, so these have the picture's. */
void
detect (Scene *scene, SfDetection kind, SfBox box, float probability)
{
  SfPlane *maps = scene->detections.maps;

  for (SfDetection each = 0; each < SF_DETECTION_COUNT && !maps[each].pixels; each++)
    {
      assert_ok (sf_plane_copy (&maps[each], &scene->picture.guide));
      paint_box (&maps[each], sf_plane_box (&maps[each]),
                 sf_float_bits (each == SF_DETECTION_GROUND));
    }

  paint_box (&maps[kind], box, sf_float_bits (probability));
}

void
add_figure (Scene *scene, SfBox box)
{
  detect (scene, SF_DETECTION_FIGURE, box, 1);
}

void
add_face (Scene *scene, SfBox box)
{
  add_figure (scene, box);
  detect (scene, SF_DETECTION_FACE, box, 1);
}

void
add_ball (Scene *scene, int center_x, int center_y, int radius, uint32_t color)
{
  draw_disc (&scene->picture, center_x, center_y, radius, color);
  add_figure (scene, (SfBox) { center_x - radius, center_y - radius, 2 * radius, 2 * radius });
}

SfPlan *
plan_scene (const Scene *scene, SfRetargetParams params)
{
  SfPicture copy;
  SfPlan *plan;

  assert_ok (sf_plane_copy (&copy.guide, &scene->picture.guide));
  assert_ok (sf_plane_copy (&copy.marks, &scene->picture.marks));
  assert_ok (sf_plan_new (&plan, &copy, &scene->detections, &params));

  return plan;
}

Outcome
reshape (const Scene *scene, SfRetargetParams params, SfTarget target)
{
  const SfEncoding encoding = { SF_SAMPLE_U8, 4, SF_GAMMA_SRGB, true, NULL };
  SfJob job = { .backend = SF_BACKEND_CPU };
  Outcome outcome = { .plan = plan_scene (scene, params) };

  assert_ok (sf_plan_resize (outcome.plan, &target, &job));
  assert_ok (sf_map_new (&outcome.map, outcome.plan, &job));
  assert_ok (sf_map_render (outcome.map, &scene->picture.guide, &encoding, &outcome.pixels, &job));
  g_assert_cmpint (outcome.pixels.width, ==, target.width);
  g_assert_cmpint (outcome.pixels.height, ==, target.height);
  outcome.kept = sf_plan_kept_box (outcome.plan);
  outcome.warnings = sf_plan_warnings (outcome.plan);

  return outcome;
}

SfBox
find_color (const SfPlane *pixels, uint32_t color)
{
  int left = pixels->width;
  int top = pixels->height;
  int right = 0;
  int bottom = 0;

  for (int y = 0; y < pixels->height; y++)
    for (int x = 0; x < pixels->width; x++)
      if (*pixel_at (pixels, x, y) == color)
        {
          left = MIN (left, x);
          top = MIN (top, y);
          right = MAX (right, x + 1);
          bottom = y + 1;
        }

  g_assert_cmpint (right, >, 0);

  return (SfBox) { left, top, right - left, bottom - top };
}

double
ovality (const SfPlane *pixels, uint32_t color)
{
  const SfBox box = find_color (pixels, color);

  return (double) MAX (box.width, box.height) / MIN (box.width, box.height) - 1;
}

bool
box_contains (SfBox outer, SfBox inner)
{
  return inner.left >= outer.left && inner.left + inner.width <= outer.left + outer.width
         && inner.top >= outer.top && inner.top + inner.height <= outer.top + outer.height;
}

bool
boxes_overlap (SfBox a, SfBox b)
{
  return a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height
         && b.top < a.top + a.height;
}

bool
same_pixels (const SfPlane *a, SfBox box, const SfPlane *b, int left, int top)
{
  for (int y = 0; y < box.height; y++)
    if (memcmp (sf_plane_pixel (a, box.left, box.top + y), sf_plane_pixel (b, left, top + y),
                (size_t) box.width * a->pixel_size)
        != 0)
      return false;

  return true;
}
