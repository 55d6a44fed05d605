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

/* The different sprites that have no place yet. */
typedef struct
{
  const SfAtlasSettings *settings;
  int limit;     /* of a sheet's sides */
  GArray *cells; /* of SfPackedBox; each takes in the border of its item, which is a sprite */
  const SfSprite **originals; /* for each sprite the first that equals it; NULL if it is empty */
} Packing;

static SfPackedBox *
cell_at (const Packing *packing, guint index)
{
  return &g_array_index (packing->cells, SfPackedBox, index);
}

static int
by_name (gconstpointer one, gconstpointer other)
{
  return strcmp (((const SfSprite *) one)->name, ((const SfSprite *) other)->name);
}

/* The sprites are in the order of their names. */
static int
tallest_first (gconstpointer first, gconstpointer second)
{
  const SfPackedBox *one = first;
  const SfPackedBox *other = second;

  if (one->box.height != other->box.height)
    return other->box.height - one->box.height;
  if (one->box.width != other->box.width)
    return other->box.width - one->box.width;

  return (one->item > other->item) - (one->item < other->item);
}

static int
by_group (gconstpointer one, gconstpointer other)
{
  return ((const SfPackedBox *) one)->group - ((const SfPackedBox *) other)->group;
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

static gboolean
are_equal_frames (gconstpointer one, gconstpointer other)
{
  return g_strcmp0 (((const SfSprite *) one)->animation, ((const SfSprite *) other)->animation) == 0
         && have_equal_art (one, other);
}

static void
make_cells (const Packing *packing, const SfSpriteSet *set, GEqualFunc are_equal)
{
  const int borders = 2 * packing->settings->extrude;
  g_autoptr (GHashTable) seen = g_hash_table_new (hash_art, are_equal);

  g_array_set_size (packing->cells, 0);

  for (guint i = 0; i < set->sprites->len; i++)
    {
      SfSprite *sprite = sf_sprite_at (set, i);
      const SfPlane *pixels = &sprite->art.pixels;
      const SfPackedBox cell = { { 0, 0, pixels->width + borders, pixels->height + borders },
                                 .item = sprite };

      packing->originals[i] = pixels->pixels ? g_hash_table_lookup (seen, sprite) : NULL;
      if (pixels->pixels && !packing->originals[i])
        {
          packing->originals[i] = sprite;
          g_hash_table_add (seen, sprite);
          g_array_append_val (packing->cells, cell);
        }
    }
}

/* Sorts the cells from the tallest down. With `joins_frames`, the rest of an animation follows its
 * tallest frame, in one group. */
static void
sort_cells (const Packing *packing, gboolean joins_frames)
{
  g_autoptr (GHashTable) groups = g_hash_table_new (g_str_hash, g_str_equal);

  g_array_sort (packing->cells, tallest_first);

  for (guint i = 0; i < packing->cells->len; i++)
    {
      SfPackedBox *cell = cell_at (packing, i);
      char *animation = joins_frames ? ((SfSprite *) cell->item)->animation : NULL;
      const SfPackedBox *tallest = animation ? g_hash_table_lookup (groups, animation) : NULL;

      cell->group = tallest ? tallest->group : (int) i;
      if (animation && !tallest)
        g_hash_table_insert (groups, animation, cell);
    }

  g_array_sort (packing->cells, by_group);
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
  const SfBox used = sf_skyline_pack (cell_at (packing, 0), packing->cells->len, width, height);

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

  for (guint i = 0; i < packing->cells->len; i++)
    area += (double) cell_at (packing, i)->box.width * cell_at (packing, i)->box.height;

  return area;
}

/* Packs all cells on one sheet, which may pass the limit. */
static SfBox
pack_tightly (const Packing *packing)
{
  if (packing->cells->len == 0)
    return (SfBox) { 0, 0, 1, 1 };

  sort_cells (packing, FALSE);

  const double area = area_of (packing);
  const int tries = CLAMP (PLACINGS / (int) packing->cells->len, FEWEST_WIDTHS, MOST_WIDTHS);
  SfBox best = { 0, 0, INT_MAX, INT_MAX };
  int best_width = 0;
  int widest = 0;

  for (guint i = 0; i < packing->cells->len; i++)
    widest = MAX (widest, cell_at (packing, i)->box.width);

  const int least = MAX (widest, (int) fmin (sqrt (area / LONGEST_ASPECT),
                                             area / cell_at (packing, 0)->box.height));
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

/* Returns whether one sheet holds all cells. */
static gboolean
pack_all (const Packing *packing, SfBox *sheet)
{
  if (area_of (packing) > (double) packing->limit * packing->limit)
    return FALSE;

  *sheet = pack_tightly (packing);

  return fits (*sheet, packing->limit);
}

/* Adds a sheet with the sprites whose cells are packed, and leaves the others. */
static void
settle (const Packing *packing, SfBox sheet, GArray *sheets)
{
  guint left = 0;

  for (guint i = 0; i < packing->cells->len; i++)
    {
      const SfPackedBox cell = *cell_at (packing, i);
      SfSprite *sprite = cell.item;

      sprite->sheet = (int) sheets->len;
      sprite->x = cell.box.left + packing->settings->extrude;
      sprite->y = cell.box.top + packing->settings->extrude;
      if (cell.box.left < 0)
        *cell_at (packing, left++) = cell;
    }

  g_array_set_size (packing->cells, left);
  g_array_append_val (sheets, sheet);
}

static gboolean
check_cells (const Packing *packing, GError **error)
{
  for (guint i = 0; i < packing->cells->len; i++)
    {
      const SfPackedBox *cell = cell_at (packing, i);

      if (!fits (cell->box, packing->limit))
        return sf_fail (error,
                        _ ("With its border, \"%s\" needs a sheet of %d × %d pixels, but the "
                           "greatest size is %d."),
                        ((SfSprite *) cell->item)->name,
                        round_side (cell->box.width, packing->settings),
                        round_side (cell->box.height, packing->settings),
                        packing->settings->max_size);
    }

  return TRUE;
}

static gboolean
check_further_sheets (const Packing *packing, GError **error)
{
  const SfAtlasSettings *settings = packing->settings;

  if (settings->index != SF_INDEX_MAPLIBRE && settings->index != SF_INDEX_MSDF_ATLAS_GEN)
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

/* Pixi wants an animation on one sheet. So among several sheets, it shares no frame with another.
 */
static gboolean
pack_sheets (const Packing *packing, SfSpriteSet *set, GError **error)
{
  SfBox sheet;

  make_cells (packing, set, have_equal_art);
  if (!check_cells (packing, error))
    return FALSE;
  if (pack_all (packing, &sheet))
    {
      settle (packing, sheet, set->sheets);
      return TRUE;
    }
  if (!check_further_sheets (packing, error))
    return FALSE;

  for (make_cells (packing, set, are_equal_frames); packing->cells->len > 0;)
    {
      if (!pack_all (packing, &sheet))
        {
          sort_cells (packing, TRUE);
          sheet = pack_within (packing, packing->limit, packing->limit);
        }

      settle (packing, sheet, set->sheets);
    }

  return TRUE;
}

gboolean
sf_pack (SfSpriteSet *set, const SfAtlasSettings *settings, GError **error)
{
  const int limit = settings->power_of_two ? 1 << (g_bit_storage (settings->max_size) - 1)
                                           : settings->max_size;
  g_autofree const SfSprite **originals = g_new0 (const SfSprite *, set->sprites->len);
  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (SfPackedBox));

  g_array_sort (set->sprites, by_name);
  g_array_set_size (set->sheets, 0);
  if (!pack_sheets (&(Packing) { settings, limit, cells, originals }, set, error))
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
