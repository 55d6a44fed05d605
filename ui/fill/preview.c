#include "core/box.h"
#include "ui/fill/scene.h"

enum
{
  LEAST_AREA_FOR_DRAFT = 200 * 200 /* of a hole's bounds; a smaller one is done about as soon */
};

static int
draft_reduction (gconstpointer request)
{
  const SfBox bounds = ((const SfFillRequest *) request)->bounds;

  return (double) bounds.width * bounds.height >= LEAST_AREA_FOR_DRAFT ? 2 : 1;
}

/* A draft has the full size too, and only its pieces are coarser. */
static SfStatus
compute (gpointer cache, gconstpointer request_data, SfPreview *base, SfJob *job)
{
  const SfFillRequest *request = request_data;
  SfFillPreview *preview = (SfFillPreview *) base;
  SF_AUTO_PLANE filled = { 0 };

  base->width = request->picture.width;
  base->height = request->picture.height;
  preview->hole.box = request->bounds;
  SF_TRY (sf_fill_draw (request, cache, base->reduction > 1, NULL, &filled, job));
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
                                        draft_reduction };
