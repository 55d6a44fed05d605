/* Paths and guides follow a resize of all layers. */
#include <math.h>

#include "plugin/common/reshape.h"
#include "plugin/resize/call.h"

enum
{
  STEPS = 60 /* of a search, each of which goes half the way that is left */
};

/* A map only tells where a point of the result comes from, so this searches for the point that
 * comes from `point`. What was cut off goes on evenly beyond the edge. */
static void
find_in_result (const SfResizeMapping *mapping, double point[2])
{
  const SfBox place = sf_map_place (mapping->map);
  const double start[] = { place.left + 0.5, place.top + 0.5 };
  const double end[] = { place.left + place.width - 0.5, place.top + place.height - 0.5 };
  const double scale[] = { (double) place.width / mapping->crop.width,
                           (double) place.height / mapping->crop.height };
  double at[] = { place.left + (point[0] - mapping->crop.left) * scale[0],
                  place.top + (point[1] - mapping->crop.top) * scale[1] };

  for (int step = 1; step <= STEPS; step++)
    {
      const double inside[] = { CLAMP (at[0], start[0], end[0]), CLAMP (at[1], start[1], end[1]) };
      float source[] = { (float) inside[0], (float) inside[1] };

      sf_map_locate (mapping->map, &source[0], &source[1]);
      for (int axis = 0; axis < 2; axis++)
        {
          const double beyond = (at[axis] - inside[axis]) / scale[axis];

          /* The steps shrink, as they would swing across a place that is squeezed hard. */
          at[axis] += (point[axis] - source[axis] - beyond) * scale[axis] * fmin (0.5, 8.0 / step);
        }
    }

  /* Seams may have taken the edge of a row, whose points then stay at the new one. */
  const int least[] = { mapping->crop.left, mapping->crop.top };
  const int most[] = { least[0] + mapping->crop.width, least[1] + mapping->crop.height };

  for (int axis = 0; axis < 2; axis++)
    point[axis] = point[axis] > least[axis] && point[axis] < most[axis]
                    ? CLAMP (at[axis], start[axis], end[axis])
                    : at[axis];
}

static void
move_strokes (const SfResizeMapping *mapping, GimpPath *path)
{
  gsize count = 0;
  g_autofree int *strokes = gimp_path_get_strokes (path, &count);

  for (gsize i = 0; i < count; i++)
    {
      g_autofree double *points = NULL;
      gsize numbers = 0;
      gboolean is_closed;
      const GimpPathStrokeType type =
        gimp_path_stroke_get_points (path, strokes[i], &numbers, &points, &is_closed);

      for (gsize j = 0; j < numbers; j += 2)
        find_in_result (mapping, points + j);

      gimp_path_remove_stroke (path, strokes[i]);
      gimp_path_stroke_new_from_points (path, type, numbers, points, is_closed);
    }
}

static void
move_path (const SfResizeMapping *mapping, GimpItem *path)
{
  const gboolean locks_content = gimp_item_get_lock_content (path);

  if (locks_content)
    gimp_item_set_lock_content (path, FALSE);
  move_strokes (mapping, GIMP_PATH (path));
  if (locks_content)
    gimp_item_set_lock_content (path, TRUE);
}

gboolean
sf_resize_has_paths (const SfResizeCall *resize)
{
  g_autofree GimpPath **paths = gimp_image_get_paths (resize->call.image);

  return resize->request.settings.all_layers
         && (paths[0] || gimp_image_find_next_guide (resize->call.image, 0));
}

/* A guide stays straight, and goes through the place where the middle of its line has gone. */
void
sf_resize_canvas_with_paths (const SfResizeCall *resize, GimpImage *image)
{
  const SfResizeMapping *mapping = &resize->mapping;
  const SfBox crop = mapping->crop;
  const int size[] = { sf_map_width (mapping->map), sf_map_height (mapping->map) };
  g_autoptr (GArray) guides = g_array_new (FALSE, FALSE, sizeof (int[2]));
  g_autofree GimpPath **paths = gimp_image_get_paths (image);

  for (guint guide; (guide = gimp_image_find_next_guide (image, 0));)
    {
      const int axis = gimp_image_get_guide_orientation (image, guide)
                       == GIMP_ORIENTATION_HORIZONTAL;
      double point[] = { crop.left + crop.width / 2.0, crop.top + crop.height / 2.0 };

      point[axis] = gimp_image_get_guide_position (image, guide);
      find_in_result (mapping, point);
      g_array_append_vals (guides, (int[2]) { axis, (int) lround (point[axis]) }, 1);
      gimp_image_delete_guide (image, guide);
    }

  sf_canvas_reshape (image, GEGL_RECTANGLE (0, 0, size[0], size[1]));

  for (const int *guide = (int *) guides->data; guide < (int *) guides->data + 2UL * guides->len;
       guide += 2)
    if (guide[1] >= 0 && guide[1] <= size[guide[0]])
      (guide[0] ? gimp_image_add_hguide : gimp_image_add_vguide) (image, guide[1]);
  for (GimpPath **path = paths; *path; path++)
    move_path (mapping, GIMP_ITEM (*path));
}
