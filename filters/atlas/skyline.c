#include "filters/atlas/skyline.h"

/* A level stretch of the skyline. It reaches to the next one; the last marks the bin's width. */
typedef struct
{
  int x;
  int y;
} Step;

/* The step at whose start a cell comes to rest nearest to the top, and how near. */
static guint
find_place (const GArray *skyline, int width, int *best_y)
{
  const Step *steps = (const Step *) skyline->data;
  guint best = 0;

  *best_y = INT_MAX;

  for (guint first = 0; steps[first].x + width <= steps[skyline->len - 1].x; first++)
    {
      int y = 0;

      for (guint i = first; steps[i].x < steps[first].x + width && y < *best_y; i++)
        y = MAX (y, steps[i].y);

      if (y < *best_y)
        {
          *best_y = y;
          best = first;
        }
    }

  return best;
}

/* Makes the skyline level at `y`, for `width` pixels from the start of a step. */
static void
cover (GArray *skyline, guint first, int width, int y)
{
  Step *steps = (Step *) skyline->data;
  const Step top = { steps[first].x, y };
  guint next = first;

  while (next + 1 < skyline->len && steps[next + 1].x <= top.x + width)
    next++;

  const gboolean continues = first > 0 && steps[first - 1].y == y;

  steps[next].x = top.x + width;
  g_array_remove_range (skyline, first, next - first);
  if (!continues)
    g_array_insert_val (skyline, first, top);
}

/* Returns whether the bin has had room for all. */
static gboolean
place (GArray *skyline, SfPackedBox *first, const SfPackedBox *end, int height)
{
  gboolean has_room = TRUE;

  for (SfPackedBox *packed = first; packed < end; packed++)
    {
      SfBox *box = &packed->box;
      const guint step = find_place (skyline, box->width, &box->top);

      box->left = box->top <= height - box->height ? g_array_index (skyline, Step, step).x : -1;
      if (box->left >= 0)
        cover (skyline, step, box->width, box->top + box->height);
      has_room &= box->left >= 0;
    }

  return has_room;
}

static void
place_all_or_none (GArray **skyline, SfPackedBox *first, const SfPackedBox *end, int height)
{
  g_autoptr (GArray) trial = g_array_copy (*skyline);

  if (place (trial, first, end, height))
    SF_SWAP (*skyline, trial);
  else
    for (SfPackedBox *packed = first; packed < end; packed++)
      packed->box.left = -1;
}

SfBox
sf_skyline_pack (SfPackedBox *boxes, guint count, int width, int height)
{
  g_autoptr (GArray) skyline = g_array_new (FALSE, FALSE, sizeof (Step));
  const Step ground[] = { { 0, 0 }, { width, 0 } };
  SfBox used = { 0 };

  g_array_append_vals (skyline, ground, G_N_ELEMENTS (ground));

  for (guint first = 0, end = 0; first < count; first = end)
    {
      while (end < count && boxes[end].group == boxes[first].group)
        end++;

      if (first == 0 || end == first + 1)
        place (skyline, boxes + first, boxes + end, height);
      else
        place_all_or_none (&skyline, boxes + first, boxes + end, height);
    }

  for (const SfPackedBox *packed = boxes; packed < boxes + count; packed++)
    if (packed->box.left >= 0)
      used = (SfBox) { 0, 0, MAX (used.width, packed->box.left + packed->box.width),
                       MAX (used.height, packed->box.top + packed->box.height) };

  return used;
}
