/* Layers that belong together form a group. Each group has a home, which its margins decide. The
 * groups are placed in turn, those that hold to the most edges first, each where moving and
 * shrinking cost it least. If one finds no free place, all start again at a smaller scale.
 */
#include "retarget/layout.h"

#include "core/memory.h"
#include "retarget/layer-groups.h"

/* The numbers were chosen by eye. */
static const double SHRINKS[] = { 1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4 };
static const double SHRINK_COST = 1.5;  /* the unit is a free move across the canvas */
static const double HELD_MOVE_COST = 3; /* away from an edge, or from the centre */
static const double HEAD_COST = 10;
static const double ON_HEAD = 0.6;      /* the share of a group that overlaps the head it sits on */
static const double FREE_MARGIN = 0.06; /* of a group's side, where it holds to no edge */
static const double OBSTACLE_GAP = 0.02; /* of the target's shorter side */
static const double RETREAT = 0.8;       /* of the scale, each time that all start again */

typedef struct
{
  const SfLayoutSpace *canvas;
  SfLayerGroup *groups;
  int count;
  double scale;
  double retreat; /* from 1 down, while some group finds no place */
} Layout;

/* To the nearer edge, in the source. */
static double
margin_of (const SfLayoutSpace *canvas, const SfLayerGroup *group, int axis)
{
  return fmax (fmin (group->bounds.begin[axis], canvas->source[axis] - group->bounds.end[axis]), 0);
}

/* The head that the group sits on, like a pair of glasses; or -1. */
static int
head_under (const SfLayoutSpace *canvas, const SfLayerGroup *group)
{
  for (int i = 0; i < canvas->head_count; i++)
    if (sf_rect_common_area (&group->bounds, &canvas->heads[i])
        > ON_HEAD * sf_rect_area (&group->bounds))
      return i;

  return -1;
}

/* A group at one scale. */
typedef struct
{
  const SfLayerGroup *group;
  double size[2];
  double margin[2];
  double home[2];
  int head; /* that it sits on, or -1 */
  double shrink_cost;
} Pose;

static double
home_of (const SfLayoutSpace *canvas, const Pose *pose, int axis)
{
  const SfRect *bounds = &pose->group->bounds;
  const double room = canvas->target[axis] - pose->size[axis];

  if (pose->head >= 0)
    {
      const SfRect *head = &canvas->heads[pose->head];
      const SfRect *moved = &canvas->moved_heads[pose->head];

      return sf_rect_middle (moved, axis) - pose->size[axis] / 2
             + (sf_rect_middle (bounds, axis) - sf_rect_middle (head, axis))
                 * sf_rect_side (moved, axis) / sf_rect_side (head, axis);
    }

  switch (pose->group->holds[axis])
    {
    case SF_HOLD_BEGIN:
      return pose->margin[axis];
    case SF_HOLD_END:
      return room - pose->margin[axis];
    case SF_HOLD_CENTER:
      return room / 2;
    default:
      return room * bounds->begin[axis] / (canvas->source[axis] - sf_rect_side (bounds, axis));
    }
}

/* The scale is lowered until the group fits, with some of its margin on both sides. */
static Pose
pose_of (const Layout *layout, const SfLayerGroup *group, double shrink)
{
  const SfLayoutSpace *canvas = layout->canvas;
  Pose pose = { group, .head = head_under (canvas, group),
                .shrink_cost = SHRINK_COST * (1 - shrink) };
  double scale = layout->scale;
  double least[2];

  if (pose.head >= 0)
    scale = sf_rect_side (&canvas->moved_heads[pose.head], 0)
            / sf_rect_side (&canvas->heads[pose.head], 0);

  for (int axis = 0; axis < 2; axis++)
    {
      const double margin = margin_of (canvas, group, axis);
      const bool is_held = group->holds[axis] == SF_HOLD_BEGIN || group->holds[axis] == SF_HOLD_END;

      least[axis] = is_held ? margin
                            : fmin (margin, FREE_MARGIN * sf_rect_side (&group->bounds, axis));
      scale = fmin (scale,
                    canvas->target[axis] / (sf_rect_side (&group->bounds, axis) + 2 * least[axis]));
    }

  for (int axis = 0; axis < 2; axis++)
    {
      pose.size[axis] = scale * layout->retreat * shrink * sf_rect_side (&group->bounds, axis);
      pose.margin[axis] = scale * layout->retreat * least[axis];
      pose.home[axis] = home_of (canvas, &pose, axis);
    }

  return pose;
}

/* Moves the group there, or as near as its margins allow, if that costs less than `*least`. */
static void
try_place (const Layout *layout, SfLayerGroup *group, const Pose *pose, const double at[2],
           double *least)
{
  const SfLayoutSpace *canvas = layout->canvas;
  double cost = pose->shrink_cost;
  SfRect rect;

  for (int axis = 0; axis < 2; axis++)
    {
      const double margin = pose->head >= 0 ? 0 : pose->margin[axis];

      rect.begin[axis] =
        fmax (fmin (at[axis], canvas->target[axis] - pose->size[axis] - margin), margin);
      rect.end[axis] = rect.begin[axis] + pose->size[axis];
      cost += (group->holds[axis] == SF_HOLD_NONE ? 1 : HELD_MOVE_COST)
              * fabs (rect.begin[axis] - pose->home[axis]) / canvas->target[axis];
    }

  for (int i = 0; i < canvas->head_count && pose->head < 0; i++)
    {
      const SfRect *head = &canvas->moved_heads[i];
      const double covered = sf_rect_common_area (&rect, head) / sf_rect_area (head);

      cost += covered > 0 ? HEAD_COST * (1 + covered) : 0;
    }

  for (const SfLayerGroup *other = layout->groups; other < group && cost < *least; other++)
    cost = sf_rect_common_area (&rect, &other->placed) > 0 ? INFINITY : cost;

  if (cost < *least)
    {
      *least = cost;
      group->placed = rect;
    }
}

/* Tries each side of an obstacle. */
static void
try_around (const Layout *layout, SfLayerGroup *group, const Pose *pose, const SfRect *obstacle,
            double *least)
{
  const double gap = OBSTACLE_GAP * sf_min (layout->canvas->target[0], layout->canvas->target[1]);

  for (int side = 0; side < 4; side++)
    {
      const int axis = side / 2;
      double at[2] = { pose->home[0], pose->home[1] };

      at[axis] = side % 2 ? obstacle->end[axis] + gap
                          : obstacle->begin[axis] - gap - pose->size[axis];
      try_place (layout, group, pose, at, least);
    }
}

static bool
place_group (const Layout *layout, SfLayerGroup *group)
{
  const SfLayoutSpace *canvas = layout->canvas;
  double least = INFINITY;

  for (int i = 0; i < SF_COUNT_OF (SHRINKS) && least > 0; i++)
    {
      const Pose pose = pose_of (layout, group, SHRINKS[i]);

      try_place (layout, group, &pose, pose.home, &least);
      for (int k = 0; k < canvas->head_count; k++)
        try_around (layout, group, &pose, &canvas->moved_heads[k], &least);
      for (const SfLayerGroup *other = layout->groups; other < group && least > 0; other++)
        try_around (layout, group, &pose, &other->placed, &least);
      for (int corner = 0; corner < 4; corner++)
        try_place (layout, group, &pose,
                   (double[]) { corner & 1 ? canvas->target[0] : 0,
                                corner & 2 ? canvas->target[1] : 0 },
                   &least);
    }

  return least < INFINITY;
}

static bool
place_all (const Layout *layout)
{
  for (int i = 0; i < layout->count; i++)
    if (!place_group (layout, &layout->groups[i]))
      return false;

  return true;
}

/* Sizes are rounded down, so that layers which only touched do not come to overlap. */
static SfBox
place_layer (const Layout *layout, SfBox layer)
{
  const SfRect rect = sf_rect_of_box (layer);
  const SfLayerGroup *group = layout->groups;
  int begin[2];
  int size[2];

  while (sf_rect_common_area (&rect, &group->bounds) == 0)
    group++;

  for (int axis = 0; axis < 2; axis++)
    {
      const int side = layout->canvas->target[axis];
      const double scale = sf_rect_side (&group->placed, axis)
                           / sf_rect_side (&group->bounds, axis);
      const double offset = scale * (rect.begin[axis] - group->bounds.begin[axis]);

      size[axis] = sf_clamp ((int) (scale * sf_rect_side (&rect, axis) + 1e-6), 1, side);
      begin[axis] =
        sf_clamp ((int) lround (group->placed.begin[axis] + offset), 0, side - size[axis]);
    }

  return (SfBox) { begin[0], begin[1], size[0], size[1] };
}

/* Layers follow the canvas's shorter side, but never grow more than the picture does. */
SfStatus
sf_layout (const SfLayoutSpace *canvas, const SfBox *layers, SfBox *placed, int count)
{
  SF_AUTO_FREE SfLayerGroup *groups = sf_alloc (sf_max (count, 1), sizeof *groups);
  const double scale = fmin (canvas->scale, (double) sf_min (canvas->target[0], canvas->target[1])
                                              / sf_min (canvas->source[0], canvas->source[1]));
  Layout layout = { canvas, groups, .scale = scale, .retreat = 1 };

  if (!groups)
    return SF_ERROR_MEMORY;

  layout.count = sf_group_layers (groups, layers, count, canvas->source);
  while (!place_all (&layout))
    layout.retreat *= RETREAT;

  for (int i = 0; i < count; i++)
    placed[i] = place_layer (&layout, layers[i]);

  return SF_OK;
}
