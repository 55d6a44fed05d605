/* Frames: of an animated file, of a grid, or of icons with numbers such as walk_01. */
#include "filters/atlas/atlas.h"

enum
{
  /* Below this many pixels, threads would spend more on meeting than on the work. */
  SMALL_FRAME = 256 * 256,
  MOST_CELLS = 1 << 16,
};

/* The name before the number, and without what sets that off, is the animation's. Windows numbers
 * files as in "walk (1)". */
static void
guess_animation (SfSprite *sprite)
{
  const char *name = sprite->name;
  gsize length = strlen (name) - g_str_has_suffix (name, ")");
  const gsize end = length;

  while (length > 0 && g_ascii_isdigit (name[length - 1]))
    length--;
  if (length == end || (name[end] && (length == 0 || name[length - 1] != '(')))
    return;

  sprite->frame = g_ascii_strtoull (name + length, NULL, 10);
  while (length > 0 && strchr (" _-./(", name[length - 1]))
    length--;
  sprite->animation = g_strndup (name, length);
  sprite->is_guessed = TRUE;
}

/* `frame` is -1 for a sprite of its own. The pointer serves until the array grows again. */
static SfSprite *
append_sprite (GArray *sprites, const char *name, gint64 frame, int duration)
{
  SfSprite sprite = { .duration = duration };

  if (frame < 0)
    {
      sprite.name = g_strdup (name);
      guess_animation (&sprite);
    }
  else
    {
      sprite.name = g_strdup_printf ("%s_%" G_GINT64_FORMAT, name, frame);
      sprite.animation = g_strdup (name);
      sprite.frame = frame;
    }

  g_array_append_val (sprites, sprite);

  return &g_array_index (sprites, SfSprite, sprites->len - 1);
}

typedef struct
{
  SfIcon *icon;
  int cell_sides[2]; /* in the art's pixels */
  int counts[2];
} Grid;

static Grid
grid_of (SfIcon *icon, const SfDistanceParams *params)
{
  Grid grid = { icon, { params->cell_width, params->cell_height }, { 0 } };

  for (SfAxis axis = SF_AXIS_WIDTH; axis <= SF_AXIS_HEIGHT; axis++)
    {
      const int side = sf_plane_side (&icon->art.pixels, axis);
      const gint64 cell = (gint64) grid.cell_sides[axis] * MAX (icon->enlargement, 1);

      grid.cell_sides[axis] = cell ? (int) MIN (cell, side) : side;
      grid.counts[axis] = sf_divide_up (side, grid.cell_sides[axis]);
    }

  return grid;
}

/* The last column and the last row may be cut short. */
static SfStatus
cut_cell (const Grid *grid, int index, SfIcon *cell)
{
  const SfIcon *icon = grid->icon;
  const SfPlane *pixels = &icon->art.pixels;
  const int left = index % grid->counts[0] * grid->cell_sides[0];
  const int top = index / grid->counts[0] * grid->cell_sides[1];
  const SfBox box = { left, top, MIN (grid->cell_sides[0], pixels->width - left),
                      MIN (grid->cell_sides[1], pixels->height - top) };

  *cell = (SfIcon) { icon->art, icon->enlargement,
                     .spare_columns = left + box.width == pixels->width ? icon->spare_columns : 0,
                     .spare_rows = top + box.height == pixels->height ? icon->spare_rows : 0 };
  cell->art.pixels = (SfPlane) { 0 };

  return sf_plane_crop (pixels, box, &cell->art.pixels);
}

/* A blank cell is a frame, as in a blink, unless it only fills up its row or the grid. */
static gboolean
add_cells (const SfAtlasRecipe *recipe, const Grid *grid, const SfIconShape *shape,
           const char *name, GArray *sprites, SfJob *job, GError **error)
{
  const int columns = grid->counts[0];
  const int count = columns * grid->counts[1];
  const guint earlier = sprites->len;
  bool is_filler = true;

  for (int index = count - 1; index >= 0; index--)
    {
      g_auto (SfIcon) cell = { 0 };

      is_filler |= columns > 1 && index % columns == columns - 1;
      if (!sf_succeeded (cut_cell (grid, index, &cell), job, error)
          || (is_filler
              && !sf_succeeded (sf_icon_is_blank (&cell, shape, &is_filler, job), job, error)))
        return FALSE;
      if (is_filler && (index > 0 || sprites->len > earlier))
        continue;

      SfSprite *sprite = append_sprite (sprites, name, (gint64) grid->icon->frame * count + index,
                                        grid->icon->duration);

      if (cell.art.pixels.width < grid->cell_sides[0]
          || cell.art.pixels.height < grid->cell_sides[1])
        sprite->flaws = SF_FLAW_SHORT_CELL;
      if (!sf_sprite_draw (recipe, &cell, shape, true, sprite, job, error))
        return FALSE;
    }

  return TRUE;
}

static gboolean
add_frames (const SfAtlasRecipe *recipe, const Grid *grid, const char *name, GArray *sprites,
            SfJob *job, GError **error)
{
  SfIcon *icon = grid->icon;
  SfAtlasRecipe single = *recipe;
  SfIconShape shape;

  single.distance.params.cell_width = single.distance.params.cell_height = 0;
  if (!sf_succeeded (sf_icon_find_shape (icon, recipe, &shape, job), job, error)
      || !sf_succeeded (sf_icon_find_plate (icon, recipe, &shape, job), job, error))
    return FALSE;
  if (grid->counts[0] > 1 || grid->counts[1] > 1)
    return add_cells (&single, grid, &shape, name, sprites, job, error);

  return sf_sprite_draw (
    &single, icon, &shape, true,
    append_sprite (sprites, name, icon->is_frame ? icon->frame : -1, icon->duration), job, error);
}

gboolean
sf_sprites_of_icon (const SfAtlasRecipe *recipe, SfIcon *icon, const char *name, GArray *sprites,
                    SfJob *job, GError **error)
{
  const Grid grid = grid_of (icon, &recipe->distance.params);
  const int threads = job->threads;

  if ((gint64) grid.counts[0] * grid.counts[1] > MOST_CELLS)
    return sf_fail (error, _ ("It has %d × %d cells, but a grid may have %d. Check their size."),
                    grid.counts[0], grid.counts[1], MOST_CELLS);
  if ((gint64) grid.cell_sides[0] * grid.cell_sides[1] < SMALL_FRAME)
    job->threads = 1;

  const gboolean is_made = add_frames (recipe, &grid, name, sprites, job, error);

  job->threads = threads;

  return is_made;
}

static int
in_playing_order (gconstpointer first, gconstpointer second)
{
  const SfSprite *one = *(SfSprite *const *) first;
  const SfSprite *other = *(SfSprite *const *) second;
  const int by_name = strcmp (one->animation, other->animation);

  if (by_name || one->is_guessed != other->is_guessed)
    return by_name ? by_name : one->is_guessed - other->is_guessed;

  return (one->frame > other->frame) - (one->frame < other->frame);
}

static void
clear_animation (gpointer animation)
{
  g_ptr_array_unref (((SfAnimation *) animation)->frames);
}

/* A number alone makes no animation, and adds no frame to that of a file or a grid. */
GArray *
sf_animations_of (const SfSpriteSet *set)
{
  GArray *animations = g_array_new (FALSE, FALSE, sizeof (SfAnimation));
  g_autoptr (GPtrArray) all = g_ptr_array_new ();

  g_array_set_clear_func (animations, clear_animation);
  for (guint i = 0; i < set->sprites->len; i++)
    if (sf_sprite_at (set, i)->animation)
      g_ptr_array_add (all, sf_sprite_at (set, i));
  g_ptr_array_sort (all, in_playing_order);

  SfSprite **sprites = (SfSprite **) all->pdata;

  for (guint first = 0, end = 0; first < all->len; first = end)
    {
      const SfAnimation animation = { sprites[first]->animation, g_ptr_array_new () };

      for (; end < all->len && g_str_equal (sprites[end]->animation, animation.name); end++)
        if (sprites[end]->is_guessed == sprites[first]->is_guessed)
          g_ptr_array_add (animation.frames, sprites[end]);

      if (animation.frames->len > 1 || !sprites[first]->is_guessed)
        g_array_append_val (animations, animation);
      else
        g_ptr_array_unref (animation.frames);
    }

  return animations;
}
