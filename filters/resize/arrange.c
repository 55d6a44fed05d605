#include "filters/resize/arrange.h"

#include "core/box.h"

/* In pixels. A lower line of text is hard to read. */
static const int LEGIBLE_HEIGHT = 10;

/* Hidden layers are often other versions of the shown ones, so the two are placed apart. */
static SfStatus
place_kind (const GArray *sources, bool is_shown, const SfPlan *plan, int reduction, SfBox *placed)
{
  const SfOverlaySource *source = (const SfOverlaySource *) sources->data;
  g_autofree SfBox *from = g_new (SfBox, sources->len);
  g_autofree SfBox *to = g_new (SfBox, sources->len);
  int count = 0;

  for (guint i = 0; i < sources->len; i++)
    if (source[i].is_shown == is_shown)
      from[count++] = sf_box_reduce (source[i].box, reduction);

  if (count == 0)
    return SF_OK;

  SF_TRY (sf_plan_place_layers (plan, from, to, count));
  for (guint i = 0, next = 0; i < sources->len; i++)
    if (source[i].is_shown == is_shown)
      placed[i] = to[next++];

  return SF_OK;
}

static SfBox
stretch_band (const SfOverlaySource *source, SfBox box, const SfMap *map)
{
  if (source->is_band[SF_AXIS_WIDTH] && box.width < sf_map_width (map))
    return (SfBox) { 0, box.top, sf_map_width (map), box.height };
  if (source->is_band[SF_AXIS_HEIGHT] && box.height < sf_map_height (map))
    return (SfBox) { box.left, 0, box.width, sf_map_height (map) };

  return box;
}

SfStatus
sf_arrange_overlays (const GArray *sources, const SfPlan *plan, const SfMap *map, int reduction,
                     GArray **placed, unsigned *warnings)
{
  *placed = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (SfBox)), sources->len);

  SfBox *boxes = (SfBox *) (*placed)->data;

  SF_TRY (place_kind (sources, true, plan, reduction, boxes));
  SF_TRY (place_kind (sources, false, plan, reduction, boxes));

  for (guint i = 0; i < sources->len; i++)
    {
      const SfOverlaySource *source = &g_array_index (sources, SfOverlaySource, i);

      boxes[i] = stretch_band (source, boxes[i], map);
      if (source->is_text && source->is_shown && source->box.height >= LEGIBLE_HEIGHT
          && boxes[i].height * reduction < LEGIBLE_HEIGHT)
        *warnings |= SF_WARNING_SMALL_TEXT;
    }

  return SF_OK;
}
