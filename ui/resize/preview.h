/* The preview of a resize. No GTK here.
 *
 * It tells where each point of the result comes from. So the window can show the layer, the masks
 * and a brush through it at full resolution, even while it is a draft. */
#pragma once

#include "core/rect.h"
#include "filters/resize/resize.h"
#include "ui/common/preview.h"

enum
{
  SF_MOST_FRAMINGS = 3
};

typedef struct
{
  SfPreview base;
  SfResizeMapping mapping; /* with an indexed map */
  int map_reduction;       /* how many times smaller the map, the boxes and the seams' order are */
  SfPlane colors;          /* of a true result that mixes pixels; else empty */
  SfPlane blur;            /* a sketch of a blurred extension that `colors` lacks; else empty */
  SfPlane saliency;        /* as sf_plan_saliency() has it */
  SfPlane seam_order;      /* if it was asked for */
  char *advice; /* why no model can be used, unless a download would mend that; or NULL */

  /* Shared: the best framings for this size, each as a draft of this type. NULL in a draft, and
   * under the other methods. */
  GArray *framings;
} SfResizePreview;

/* What the previews keep. It starts as zeros. */
typedef struct
{
  SfResizeCache plans;
  GArray *framings; /* as in a preview */
  SfResizeRequest *framings_made_for;
} SfResizePreviewCache;

void sf_resize_preview_cache_clear (SfResizePreviewCache *cache);

/* It takes an SfResizeRequest and an SfResizePreviewCache. */
extern const SfPreviewer sf_resize_previewer;

/* Turns a point of the result into the point of the source that it shows, if it shows one.
 * `map` is the preview's, with or without its fills. */
SF_INLINE bool
sf_resize_locate (const SfResizePreview *preview, const SfMap *map, float *x, float *y)
{
  *x *= (float) sf_map_width (map) / (float) preview->base.width;
  *y *= (float) sf_map_height (map) / (float) preview->base.height;

  const bool has_source = sf_map_locate (map, x, y);

  *x *= (float) preview->map_reduction;
  *y *= (float) preview->map_reduction;

  return has_source;
}

/* The part of the result that is not added. */
SF_INLINE SfRect
sf_resize_place (const SfResizePreview *preview)
{
  const SfRect place = sf_rect_of_box (sf_map_place (preview->mapping.map));
  const double across = (double) preview->base.width / sf_map_width (preview->mapping.map);
  const double down = (double) preview->base.height / sf_map_height (preview->mapping.map);

  return (SfRect) { { place.begin[0] * across, place.begin[1] * down },
                    { place.end[0] * across, place.end[1] * down } };
}
