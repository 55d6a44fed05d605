/* The tallest sprites go first, each as near the top as it can. That is tried on sheets of many
 * widths, and the smallest sheet wins. The places do not depend on the order of the sprites.
 *
 * This is the bottom-left skyline of Jukka Jylänki, "A Thousand Ways to Pack the Bin: A Practical
 * Approach to Two-Dimensional Rectangle Bin Packing", 2010. */
#include "filters/atlas/atlas.h"

enum
{
  WIDTHS_TRIED = 256,
  LONGEST_ASPECT = 2 /* of the sheets that are tried, unless a sprite or the limit says otherwise */
};

/* A level stretch of the skyline. It reaches to the next one; the last marks the sheet's width. */
typedef struct
{
  int x;
  int y;
} Step;

static int
cell_side (const SfSprite *sprite, SfAxis axis, const SfAtlasSettings *settings)
{
  return sf_plane_side (&sprite->pixels, axis) + 2 * settings->extrude;
}

static int
by_name (gconstpointer one, gconstpointer other)
{
  return strcmp (((const SfSprite *) one)->name, ((const SfSprite *) other)->name);
}

static int
tallest_first (gconstpointer first, gconstpointer second)
{
  const SfSprite *one = first;
  const SfSprite *other = second;

  if (one->pixels.height != other->pixels.height)
    return other->pixels.height - one->pixels.height;
  if (one->pixels.width != other->pixels.width)
    return other->pixels.width - one->pixels.width;

  return by_name (one, other);
}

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

static int
round_side (int side, const SfAtlasSettings *settings)
{
  return settings->power_of_two && side > 1 ? 1 << g_bit_storage (side - 1) : side;
}

/* No sprite is wider than `width`. The sheet shrinks to what is used. */
static void
pack_within (SfSpriteSheet *sheet, int width, const SfAtlasSettings *settings)
{
  g_autoptr (GArray) skyline = g_array_new (FALSE, FALSE, sizeof (Step));
  const Step ground[] = { { 0, 0 }, { width, 0 } };
  int right = 0;
  int bottom = 0;

  g_array_append_vals (skyline, ground, G_N_ELEMENTS (ground));

  for (guint i = 0; i < sheet->sprites->len; i++)
    {
      SfSprite *sprite = &g_array_index (sheet->sprites, SfSprite, i);
      SfBox cell = { .width = cell_side (sprite, SF_AXIS_WIDTH, settings),
                     .height = cell_side (sprite, SF_AXIS_HEIGHT, settings) };
      const guint step = find_place (skyline, cell.width, &cell.top);

      cell.left = g_array_index (skyline, Step, step).x;
      cover (skyline, step, cell.width, cell.top + cell.height);
      sprite->x = cell.left + settings->extrude;
      sprite->y = cell.top + settings->extrude;
      right = MAX (right, cell.left + cell.width);
      bottom = MAX (bottom, cell.top + cell.height);
    }

  sheet->width = round_side (right, settings);
  sheet->height = round_side (bottom, settings);
}

/* Too long a side is worse than any area. Of equal areas, the squarer is better. */
static gboolean
is_better (const SfSpriteSheet *sheet, const SfSpriteSheet *other, int limit)
{
  const int side = MAX (sheet->width, sheet->height);
  const int other_side = MAX (other->width, other->height);
  const gint64 area = (gint64) sheet->width * sheet->height;
  const gint64 other_area = (gint64) other->width * other->height;

  return MAX (side, other_side) > limit || area == other_area ? side < other_side
                                                              : area < other_area;
}

/* The narrowest and the widest sheet that are worth trying. */
static void
choose_widths (const GArray *sprites, const SfAtlasSettings *settings, int *least, int *most)
{
  double area = 0;
  int widest = 0;
  int tallest = 0;

  for (guint i = 0; i < sprites->len; i++)
    {
      const int width = cell_side (&g_array_index (sprites, SfSprite, i), SF_AXIS_WIDTH, settings);
      const int height =
        cell_side (&g_array_index (sprites, SfSprite, i), SF_AXIS_HEIGHT, settings);

      area += (double) width * height;
      widest = MAX (widest, width);
      tallest = MAX (tallest, height);
    }

  *least = MAX (widest, (int) fmin (sqrt (area / LONGEST_ASPECT), area / tallest));
  *most = (int) sqrt (area * LONGEST_ASPECT) + widest;
}

gboolean
sf_pack (SfSpriteSheet *sheet, const SfAtlasSettings *settings, GError **error)
{
  const int limit = settings->max_size;
  SfSpriteSheet best = { NULL, INT_MAX, INT_MAX };
  int best_width = 0;
  int least;
  int most;

  g_array_sort (sheet->sprites, tallest_first);
  choose_widths (sheet->sprites, settings, &least, &most);

  /* The last try is the limit itself, which the others may have stepped over. */
  for (int i = 0, last = 0; i <= WIDTHS_TRIED; i++)
    {
      const int width = i < WIDTHS_TRIED
                          ? round_side (least + (most - least) * i / (WIDTHS_TRIED - 1), settings)
                          : CLAMP (limit, least, most);

      if (width != last)
        pack_within (sheet, last = width, settings);
      if (is_better (sheet, &best, limit))
        {
          best = *sheet;
          best_width = width;
        }
    }

  pack_within (sheet, best_width, settings);
  g_array_sort (sheet->sprites, by_name);

  return MAX (sheet->width, sheet->height) <= limit
         || sf_fail (error,
                     _ ("The sprites need a sheet of %d × %d pixels, but the greatest size is %d. "
                        "Raise that, or make several sheets."),
                     sheet->width, sheet->height, limit);
}
