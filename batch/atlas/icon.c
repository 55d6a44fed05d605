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

  icon->enlargement = enlargement;
  icon->spare_columns = (int) sides[0] - (int) fmax (width * enlargement + SF_LENGTH_SLACK, 1);
  icon->spare_rows = (int) sides[1] - (int) fmax (height * enlargement + SF_LENGTH_SLACK, 1);

  return TRUE;
}

gboolean
sf_atlas_add_file (SfAtlas *atlas, SfLane *lane, SfBatchItem *item)
{
  g_autoptr (SfDocument) document = sf_document_open (item->input, &item->error);
  g_auto (SfIcon) icon = { 0 };

  if (!document)
    return FALSE;

  document->reading = lane->reading;
  if (!(document->format->read == sf_svg_read
          ? draw_svg (document, &atlas->recipe, &icon, &item->error)
          : sf_document_read (document, lane->gimp, &item->error)))
    return FALSE;
  if (document->pages->len > 1)
    return sf_fail (&item->error,
                    _ ("It has several frames, pages or sizes, and a sprite has one."));

  SfPage *page = sf_page_at (document->pages, 0);

  icon.art = sf_page_pixmap (page);
  page->pixels = (SfPlane) { 0 };

  return sf_atlas_add (atlas, &icon, &lane->job, item);
}
