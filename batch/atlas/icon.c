/* An icon from a file. */
#include <math.h>

#include "batch/atlas/atlas.h"
#include "batch/formats/svg.h"

enum
{
  /* SVG gets this many pixels for each of its sprite's, along a side: what the presets for glyphs
   * ask of their source. A drawing that would be longer than AMPLE_SIDE gets fewer. */
  OVERSAMPLING = 4,
  AMPLE_SIDE = 4096,
};

/* Returns whether there is an element of that id. */
static gboolean
read_mark (SfSvg *svg, const RsvgRectangle *size, double zoom, const char *id, SfStretchMark mark,
           GArray *marks)
{
  RsvgRectangle box;

  if (!rsvg_handle_has_sub (svg, id)
      || !rsvg_handle_get_geometry_for_layer (svg, id, size, NULL, &box, NULL))
    return FALSE;

  mark.start = zoom * (mark.axis == SF_AXIS_WIDTH ? box.x : box.y);
  mark.end = mark.start + zoom * (mark.axis == SF_AXIS_WIDTH ? box.width : box.height);
  g_array_append_val (marks, mark);

  return TRUE;
}

/* The ids are those that Mapbox's spritezero and spreet read. Returns NULL if there is none. */
static GArray *
read_marks (SfSvg *svg, const RsvgRectangle *size, double zoom)
{
  g_autoptr (GArray) marks = g_array_new (FALSE, FALSE, sizeof (SfStretchMark));

  for (SfAxis axis = SF_AXIS_WIDTH; axis <= SF_AXIS_HEIGHT; axis++)
    {
      const SfStretchMark stretch = { SF_MARK_STRETCH, .axis = axis };
      const guint earlier = marks->len;
      char id[32];
      int number = 0;

      g_snprintf (id, sizeof id, "#mapbox-stretch-%c", "xy"[axis]);
      read_mark (svg, size, zoom, id, stretch, marks);
      do
        g_snprintf (id, sizeof id, "#mapbox-stretch-%c-%d", "xy"[axis], ++number);
      while (read_mark (svg, size, zoom, id, stretch, marks));

      if (marks->len == earlier)
        read_mark (svg, size, zoom, "#mapbox-stretch", stretch, marks);
      read_mark (svg, size, zoom, "#mapbox-content",
                 (SfStretchMark) { SF_MARK_CONTENT, .axis = axis }, marks);
    }

  return marks->len > 0 ? g_steal_pointer (&marks) : NULL;
}

static gboolean
draw_svg (SfDocument *document, const SfAtlasRecipe *recipe, SfIcon *icon, GError **error)
{
  RsvgRectangle size = { 0 };
  g_autoptr (SfSvg) svg = sf_svg_open (document, &size, error);
  const double width = size.width * recipe->svg_zoom;
  const double height = size.height * recipe->svg_zoom;
  const double scale = sf_sprite_scale (recipe);

  if (!svg || !sf_sprite_check_size (recipe, width, height, error))
    return FALSE;

  const double ample = floor (AMPLE_SIDE / fmax (width, height));
  const int enlargement = sf_round_up (fmax (fmin (OVERSAMPLING * scale, ample), scale));
  const double sides[] = { (double) sf_round_up (width) * enlargement,
                           (double) sf_round_up (height) * enlargement };

  if (!sf_svg_draw (document, svg, &size, recipe->svg_zoom * enlargement, sides, error))
    return FALSE;

  icon->marks = read_marks (svg, &size, recipe->svg_zoom);
  icon->enlargement = enlargement;
  icon->spare_columns = (int) sides[0] - (int) fmax (width * enlargement + SF_LENGTH_SLACK, 1);
  icon->spare_rows = (int) sides[1] - (int) fmax (height * enlargement + SF_LENGTH_SLACK, 1);

  return TRUE;
}

static gboolean
read_file (SfDocument *document, const SfLane *lane, const SfAtlasRecipe *recipe, SfIcon *icon,
           GError **error)
{
  document->reading = lane->reading;
  if (document->format->read == sf_svg_read)
    return draw_svg (document, recipe, icon, error);
  if (sf_apng_count_frames (document->file) > 1)
    return sf_apng_read (document, error);

  return sf_document_read (document, lane->gimp, error);
}

/* `icon` has all that is known of the file. Each page's pixels are freed once they have served. */
static gboolean
make_sprites (const SfDocument *document, const SfAtlasRecipe *recipe, SfIcon *icon,
              const char *name, GArray *sprites, SfJob *job, GError **error)
{
  const int enlargement = icon->enlargement;

  if (document->pages->len > 1 && !document->is_animation)
    return sf_fail (error, _ ("It has several pages or sizes, and a sprite has one."));

  for (guint i = 0; i < document->pages->len; i++)
    {
      SfPage *page = sf_page_at (document->pages, i);

      sf_pixmap_clear (&icon->art);
      icon->art = sf_page_pixmap (page);
      page->pixels = (SfPlane) { 0 };
      icon->enlargement = enlargement;
      icon->is_frame = document->pages->len > 1;
      icon->frame = (int) i;
      icon->duration = icon->is_frame ? page->delay : 0;
      if (!sf_sprites_of_icon (recipe, icon, name, sprites, job, error))
        return FALSE;
    }

  return TRUE;
}

gboolean
sf_atlas_add_file (SfAtlas *atlas, SfLane *lane, SfBatchItem *item)
{
  const SfAtlasRecipe recipe =
    sf_recipe_for_density (&atlas->recipe, sf_density_by_name (item->input));
  g_autoptr (SfDocument) document = sf_document_open (item->input, &item->error);
  g_autoptr (SfSpriteSet) made = sf_sprite_set_new ();
  g_auto (SfIcon) icon = { 0 };

  if (!document || !read_file (document, lane, &recipe, &icon, &item->error)
      || !make_sprites (document, &recipe, &icon, item->name, made->sprites, &lane->job,
                        &item->error))
    return FALSE;

  sf_atlas_take_all (atlas, made->sprites, item);

  return TRUE;
}
