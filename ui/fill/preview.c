#include "core/box.h"
#include "filters/common/messages.h"
#include "ui/fill/scene.h"

enum
{
  SQUARE_SIDE = 32,

  /* Of a hole's bounds. A smaller one is done about as soon. */
  LEAST_AREA_FOR_DRAFT = 700 * 700,
};

static int
draft_reduction (gconstpointer request)
{
  const SfBox box = sf_fill_strokes_current (((const SfFillRequest *) request)->strokes)->box;

  return (double) box.width * box.height >= LEAST_AREA_FOR_DRAFT ? 2 : 1;
}

/* Only the first hole can be soft, so the picture is all that shows through a patch. */
static SfStatus
add_colors (SfFillPatch *patch, const SfFillRequest *request, const SfJob *job)
{
  const GPtrArray alone = { (gpointer[]) { patch }, 1 };
  SF_AUTO_PLANE blended = { 0 };

  SF_TRY (sf_plane_crop (request->pixels, sf_box_within (patch->box, request->area), &blended));
  SF_TRY (sf_fill_paste (request, &alone, &blended, patch->box, request->format, job));

  return sf_convert_pixels (&blended, request->format, sf_format_rgba (request->format),
                            &patch->colors, job);
}

static void
note_squares (SfPlane *topmost, SfBox box, int count)
{
  for (int y = box.top / SQUARE_SIDE; y <= (box.top + box.height - 1) / SQUARE_SIDE; y++)
    for (int x = box.left / SQUARE_SIDE; x <= (box.left + box.width - 1) / SQUARE_SIDE; x++)
      *(int *) sf_plane_pixel (topmost, x, y) = count;
}

/* A draft has the full size too, and only its pieces are coarser. The warning is about the current
 * hole, since the user has seen and kept the others. */
static SfStatus
compute (gpointer cache, gconstpointer request_data, SfPreview *base, SfJob *job)
{
  const SfFillRequest *request = request_data;
  const SfFillStroke *current = sf_fill_strokes_current (request->strokes);
  SfFillPreview *preview = (SfFillPreview *) base;

  base->width = request->picture.width;
  base->height = request->picture.height;
  SF_TRY (sf_fill_update (cache, request, base->reduction > 1, job));
  SF_TRY (sf_plane_init_zeroed (&preview->topmost, sf_divide_up (base->width, SQUARE_SIDE),
                                sf_divide_up (base->height, SQUARE_SIDE), sizeof (int)));
  preview->patches = g_ptr_array_ref (((const SfFillCache *) cache)->patches);

  for (guint i = 0; i < request->strokes->len; i++)
    preview->newest =
      MAX (preview->newest, g_array_index (request->strokes, SfFillStroke, i).serial);

  for (guint i = 0; i < preview->patches->len; i++)
    {
      SfFillPatch *patch = preview->patches->pdata[i];

      if (!patch->colors.pixels)
        SF_TRY (add_colors (patch, request, job));
      note_squares (&preview->topmost, patch->box, (int) i + 1);
      if (patch->serial == current->serial)
        {
          preview->current = patch->box;
          base->warning = sf_describe_warnings (patch->warnings);
        }
    }

  return SF_OK;
}

const guint32 *
sf_fill_preview_color (const SfFillPreview *preview, int x, int y)
{
  if (x >= preview->base.width || y >= preview->base.height)
    return NULL;

  for (int i = *(const int *) sf_plane_pixel (&preview->topmost, x / SQUARE_SIDE, y / SQUARE_SIDE);
       i-- > 0;)
    {
      const SfFillPatch *patch = preview->patches->pdata[i];
      const int column = x - patch->box.left;
      const int row = y - patch->box.top;

      if (column >= 0 && row >= 0 && column < patch->box.width && row < patch->box.height
          && *(const uint16_t *) sf_plane_pixel (&patch->coverage, column, row))
        return sf_plane_pixel (&patch->colors, column, row);
    }

  return NULL;
}

static void
clear_preview (SfPreview *base)
{
  SfFillPreview *preview = (SfFillPreview *) base;

  g_clear_pointer (&preview->patches, g_ptr_array_unref);
  sf_plane_clear (&preview->topmost);
}

const SfPreviewer sf_fill_previewer = { sizeof (SfFillPreview), compute, clear_preview,
                                        draft_reduction };
