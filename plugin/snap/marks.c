/* The refine mask and the dialog's strokes, as the marks of a request. */
#include "matte/matte.h"
#include "plugin/snap/call.h"

static SfStatus
read_mask (SfSnapCall *snap, GimpDrawable *drawable)
{
  const GeglRectangle bounds = sf_drawable_bounds (drawable);
  const SfBox read = snap->request.read;
  g_auto (SfPixmap) mask = { 0 };
  g_auto (SfMaskPart) part = { 0 };
  SF_AUTO_PLANE coverage = { 0 };

  SF_TRY (sf_inputs_read_pixmap (&snap->call.inputs, drawable, bounds, &mask));
  SF_TRY (
    sf_mask_part_init (&part, &mask, sf_box_in (sf_rectangle_of (read), bounds), &snap->call.job));
  if (!part.coverage.pixels)
    return SF_OK;

  SF_TRY (sf_mask_part_spread (&part, (SfBox) { 0, 0, read.width, read.height }, &coverage));

  return sf_marks_add (&snap->mask_marks, &coverage, SF_MATTE_REFINE);
}

/* Strokes outlast a new reading, unless the canvas has changed its size. */
static SfStatus
place_painting (SfPainting *painting, SfBox canvas)
{
  if (memcmp (&painting->area, &canvas, sizeof canvas) == 0)
    return SF_OK;

  if (painting->marks.pixels)
    sf_tell_of_lost_painting ();

  return sf_painting_start (painting, canvas, &(SfPlane) { 0 });
}

/* The strokes lie on top of the mask. */
static SfStatus
join_marks (SfSnapCall *snap)
{
  const SfPlane *painted = &snap->scene.painting.marks;
  const uint8_t *strokes = painted->pixels;
  SF_AUTO_PLANE joined = { 0 };

  SF_TRY (sf_plane_copy (&joined, snap->mask_marks.pixels ? &snap->mask_marks : painted));

  uint8_t *marks = joined.pixels;

  for (size_t i = 0; snap->mask_marks.pixels && i < sf_plane_area (painted); i++)
    marks[i] = strokes[i] ? strokes[i] : marks[i];

  sf_shared_plane_clear (&snap->request.marks);
  snap->request.marks = joined.pixels ? sf_shared_plane_take (&joined) : NULL;
  snap->painting_version = snap->scene.painting.version;

  return SF_OK;
}

SfStatus
sf_snap_read_marks (SfSnapCall *snap)
{
  const SfSnapRequest *request = &snap->request;

  if (snap->has_marks)
    return snap->painting_version == snap->scene.painting.version ? SF_OK : join_marks (snap);

  sf_plane_clear (&snap->mask_marks);
  if (request->settings.refine_mask)
    SF_TRY (read_mask (snap, request->settings.refine_mask));
  if (sf_call_has_dialog (&snap->call))
    SF_TRY (place_painting (&snap->scene.painting, request->canvas));

  snap->scene.readings++;
  snap->has_marks = TRUE;

  return join_marks (snap);
}
