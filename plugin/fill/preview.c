#include "plugin/fill/preview.h"

#include "core/box.h"
#include "filters/common/colors.h"
#include "filters/fill/cache.h"
#include "ui/fill/scene.h"

/* A draft has the full size too, and only its pieces are coarser. */
static SfStatus
compute (gpointer cache_data, gconstpointer request_data, SfPreview *base, SfJob *job)
{
  SfFillCache *cache = cache_data;
  const SfFillRequest *request = request_data;
  SfFillPreview *preview = (SfFillPreview *) base;
  SF_AUTO_PLANE filled = { 0 };

  base->width = request->picture.width;
  base->height = request->picture.height;
  preview->hole.box = request->bounds;
  SF_TRY (sf_fill_cache_update (cache, request, base->reduction > 1, job));
  SF_TRY (sf_fill_cache_render (cache, true, &filled, job));
  SF_TRY (sf_convert_pixels (&filled, request->format, sf_format_rgba (request->format),
                             &preview->colors, job));

  return sf_plane_crop (request->hole, sf_box_within (request->bounds, request->window),
                        &preview->hole.coverage);
}

static void
clear_preview (SfPreview *base)
{
  SfFillPreview *preview = (SfFillPreview *) base;

  sf_plane_clear (&preview->hole.coverage);
  sf_plane_clear (&preview->colors);
}

const SfPreviewer sf_fill_previewer = { sizeof (SfFillPreview), compute, clear_preview,
                                        sf_fill_request_free };
