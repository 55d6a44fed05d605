/* Gives each sprite a place. Sheets of many widths are tried, and the smallest wins. If that is too
 * large, one of the greatest size is filled, and the rest go on. The places do not depend on the
 * order of the sprites. */
#include "filters/atlas/atlas.h"
#include "filters/atlas/skyline.h"

enum
{
  /* Among many sprites the width matters less, so fewer are tried, within this many placings. */
  PLACINGS = 1 << 16,
  FEWEST_WIDTHS = 8,
  MOST_WIDTHS = 256,
  LONGEST_ASPECT = 2 /* of the sheets that are tried, unless a sprite or the limit says otherwise */
};

/* The different sprites that have no place yet, each with its cell, which takes in its border. */
typedef struct
{
  const SfAtlasSettings *settings;
  int limit; /* of a sheet's sides */
  SfSprite **sprites;
  SfBox *cells;
  guint count;
} Packing;

static int
by_name (gconstpointer one, gconstpointer other)
{
  return strcmp (((const SfSprite *) one)->name, ((const SfSprite *) other)->name);
}

static int
tallest_first (gconstpointer first, gconstpointer second)
{
  const SfSprite *one = *(SfSprite *const *) first;
  const SfSprite *other = *(SfSprite *const *) second;

  if (one->art.pixels.height != other->art.pixels.height)
    return other->art.pixels.height - one->art.pixels.height;
  if (one->art.pixels.width != other->art.pixels.width)
    return other->art.pixels.width - one->art.pixels.width;

  return by_name (one, other);
}

static guint
hash_art (gconstpointer sprite)
{
  const SfPlane *pixels = &((const SfSprite *) sprite)->art.pixels;
  g_autoptr (GBytes) bytes = g_bytes_new_static (pixels->pixels, sf_plane_bytes (pixels));

  return g_bytes_hash (bytes);
}

static gboolean
have_equal_art (gconstpointer first, gconstpointer second)
{
  const SfPixmap *one = &((const SfSprite *) first)->art;
  const SfPixmap *other = &((const SfSprite *) second)->art;

  return one->format == other->format && one->pixels.width == other->pixels.width
         && one->pixels.height == other->pixels.height
         && memcmp (one->pixels.pixels, other->pixels.pixels, sf_plane_bytes (&one->pixels)) == 0;
}

/* Returns the different sprites. Each of `originals` becomes the first sprite that equals the one
 * of its index, or NULL if that has no pixels. */
static GPtrArray *
find_originals (const SfSpriteSet *set, const SfSprite **originals)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (hash_art, have_equal_art);
  GPtrArray *different = g_ptr_array_new ();

  for (guint i = 0; i < set->sprites->len; i++)
    {
      SfSprite *sprite = sf_sprite_at (set, i);

      originals[i] = sprite->art.pixels.pixels ? g_hash_table_lookup (seen, sprite) : NULL;
      if (sprite->art.pixels.pixels && !originals[i])
        {
          originals[i] = sprite;
          g_hash_table_add (seen, sprite);
          g_ptr_array_add (different, sprite);
        }
    }

  g_ptr_array_sort (different, tallest_first);

  return different;
}

static int
round_side (int side, const SfAtlasSettings *settings)
{
  return settings->power_of_two && side > 1 ? 1 << g_bit_storage (side - 1) : MAX (side, 1);
}

/* The sheet shrinks to what is used. */
static SfBox
pack_within (const Packing *packing, int width, int height)
{
  const SfBox used = sf_skyline_pack (packing->cells, packing->count, width, height);

  return (SfBox) { 0, 0, round_side (used.width, packing->settings),
                   round_side (used.height, packing->settings) };
}

/* Too long a side is worse than any area. Of equal areas, the squarer is better. */
static gboolean
is_better (SfBox sheet, SfBox other, int limit)
{
  const int side = MAX (sheet.width, sheet.height);
  const int other_side = MAX (other.width, other.height);
  const gint64 area = (gint64) sheet.width * sheet.height;
  const gint64 other_area = (gint64) other.width * other.height;

  return MAX (side, other_side) > limit || area == other_area ? side < other_side
                                                              : area < other_area;
}

static double
area_of (const Packing *packing)
{
  double area = 0;

  for (guint i = 0; i < packing->count; i++)
    area += (double) packing->cells[i].width * packing->cells[i].height;

  return area;
}

/* Packs all cells on one sheet, which may pass the limit. */
static SfBox
pack_tightly (const Packing *packing)
{
  const double area = area_of (packing);
  const int tries = CLAMP (PLACINGS / (int) packing->count, FEWEST_WIDTHS, MOST_WIDTHS);
  SfBox best = { 0, 0, INT_MAX, INT_MAX };
  int best_width = 0;
  int widest = 0;

  for (guint i = 0; i < packing->count; i++)
    widest = MAX (widest, packing->cells[i].width);

  const int least =
    MAX (widest, (int) fmin (sqrt (area / LONGEST_ASPECT), area / packing->cells[0].height));
  const int most = (int) sqrt (area * LONGEST_ASPECT) + widest;

  /* The last try is the limit itself, which the others may have stepped over. */
  for (int i = 0, last = 0; i <= tries; i++)
    {
      const int width = i < tries
                          ? round_side (least + (most - least) * i / (tries - 1), packing->settings)
                          : CLAMP (packing->limit, least, most);
      const SfBox sheet = width == last ? best : pack_within (packing, last = width, INT_MAX);

      if (is_better (sheet, best, packing->limit))
        {
          best = sheet;
          best_width = width;
        }
    }

  return pack_within (packing, best_width, INT_MAX);
}

static gboolean
fits (SfBox box, int limit)
{
  return MAX (box.width, box.height) <= limit;
}

/* Packs as many cells as one sheet takes. */
static SfBox
pack_sheet (const Packing *packing)
{
  const int limit = packing->limit;

  if (area_of (packing) <= (double) limit * limit)
    {
      const SfBox sheet = pack_tightly (packing);

      if (fits (sheet, limit))
        return sheet;
    }

  return pack_within (packing, limit, limit);
}

/* Puts the sprites whose cells are packed on a sheet, and leaves the others. */
static void
settle (Packing *packing, int sheet)
{
  guint left = 0;

  for (guint i = 0; i < packing->count; i++)
    {
      SfSprite *sprite = packing->sprites[i];
      const SfBox cell = packing->cells[i];

      sprite->sheet = sheet;
      sprite->x = cell.left + packing->settings->extrude;
      sprite->y = cell.top + packing->settings->extrude;
      if (cell.left < 0)
        {
          packing->sprites[left] = sprite;
          packing->cells[left++] = cell;
        }
    }

  packing->count = left;
}

static gboolean
measure_cells (const Packing *packing, GError **error)
{
  const int borders = 2 * packing->settings->extrude;

  for (guint i = 0; i < packing->count; i++)
    {
      const SfSprite *sprite = packing->sprites[i];
      SfBox *cell = &packing->cells[i];

      *cell =
        (SfBox) { 0, 0, sprite->art.pixels.width + borders, sprite->art.pixels.height + borders };
      if (!fits (*cell, packing->limit))
        return sf_fail (error,
                        _ ("With its border, \"%s\" needs a sheet of %d × %d pixels, but the "
                           "greatest size is %d."),
                        sprite->name, round_side (cell->width, packing->settings),
                        round_side (cell->height, packing->settings), packing->settings->max_size);
    }

  return TRUE;
}

static gboolean
check_further_sheet (const Packing *packing, GError **error)
{
  const SfAtlasSettings *settings = packing->settings;
  gboolean is_needed = FALSE;

  for (guint i = 0; i < packing->count; i++)
    is_needed |= packing->cells[i].left < 0;
  if (!is_needed
      || (settings->index != SF_INDEX_MAPLIBRE && settings->index != SF_INDEX_MSDF_ATLAS_GEN))
    return TRUE;

  const SfBox sheet = pack_tightly (packing);

  return sf_fail (error,
                  _ ("The sprites need a sheet of %d × %d pixels, but the greatest size is %d, and "
                     "the index of %s allows only one sheet. Raise the size, or take fewer."),
                  sheet.width, sheet.height, settings->max_size,
                  sf_arguments_find (sf_atlas_arguments, "index")->options[settings->index].label);
}

static void
equalize (GArray *sheets)
{
  SfBox *boxes = (SfBox *) sheets->data;

  for (guint i = 1; i < sheets->len; i++)
    boxes[0] = (SfBox) { 0, 0, MAX (boxes[0].width, boxes[i].width),
                         MAX (boxes[0].height, boxes[i].height) };
  for (guint i = 1; i < sheets->len; i++)
    boxes[i] = boxes[0];
}

static gboolean
pack_sheets (Packing *packing, GArray *sheets, GError **error)
{
  g_array_set_size (sheets, 0);

  do
    {
      const SfBox sheet = packing->count ? pack_sheet (packing) : (SfBox) { 0, 0, 1, 1 };

      if (!check_further_sheet (packing, error))
        return FALSE;

      settle (packing, (int) sheets->len);
      g_array_append_val (sheets, sheet);
    }
  while (packing->count > 0);

  return TRUE;
}

gboolean
sf_pack (SfSpriteSet *set, const SfAtlasSettings *settings, GError **error)
{
  g_array_sort (set->sprites, by_name);

  const int limit = settings->power_of_two ? 1 << (g_bit_storage (settings->max_size) - 1)
                                           : settings->max_size;
  g_autofree const SfSprite **originals = g_new (const SfSprite *, set->sprites->len);
  g_autoptr (GPtrArray) different = find_originals (set, originals);
  g_autofree SfBox *cells = g_new (SfBox, different->len);
  Packing packing = { settings, limit, (SfSprite **) different->pdata, cells, different->len };

  if (!measure_cells (&packing, error) || !pack_sheets (&packing, set->sheets, error))
    return FALSE;
  if (set->has_equal_sheets)
    equalize (set->sheets);

  for (guint i = 0; i < set->sprites->len; i++)
    if (originals[i])
      {
        sf_sprite_at (set, i)->sheet = originals[i]->sheet;
        sf_sprite_at (set, i)->x = originals[i]->x;
        sf_sprite_at (set, i)->y = originals[i]->y;
      }

  return TRUE;
}
