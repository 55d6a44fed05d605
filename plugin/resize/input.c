#include "filters/common/model.h"
#include "plugin/common/edit.h"
#include "plugin/resize/call.h"

/* Every result is held until all are written. A layer takes the share of the new size that it had
 * of the old. */
static double
bytes_of_results (const SfResizeCall *resize)
{
  const SfResizeSettings *settings = &resize->request.settings;
  const double growth = (double) settings->width * settings->height / resize->area.width
                        / resize->area.height;
  g_autoptr (GPtrArray) sources = sf_resize_list_sources (resize);
  double bytes = 0;

  for (guint i = 0; i < sources->len; i++)
    {
      GeglRectangle part = sf_drawable_bounds (sources->pdata[i]);

      if (!GIMP_IS_GROUP_LAYER (sources->pdata[i])
          && gegl_rectangle_intersect (&part, &part, &resize->area))
        bytes += growth * part.width * part.height * gimp_drawable_get_bpp (sources->pdata[i]);
    }

  return bytes + (settings->seam_map ? 4.0 * resize->area.width * resize->area.height : 0);
}

/* The plan needs the guide, and for seams a copy of it, but is gone before the results come. */
static gboolean
check_memory (const SfResizeCall *resize, GError **error)
{
  const double area = (double) resize->area.width * resize->area.height;
  const double pixels =
    resize->pixels.pixels ? 0 : area * gimp_drawable_get_bpp (GIMP_DRAWABLE (resize->layer));
  const double plan = sf_resize_bytes_of_plan (&resize->request.settings, area);

  return (resize->request.guide || sf_check_memory (pixels + plan, error))
         && sf_check_memory_to_write (bytes_of_results (resize), pixels, error);
}

/* The call's layer guides the resize, unless it is an overlay. With all layers, the preview shows
 * what they show together. */
static SfStatus
read_pixels (SfResizeCall *resize)
{
  SfCall *call = &resize->call;
  SfResizeRequest *request = &resize->request;
  GimpDrawable *layer = GIMP_DRAWABLE (resize->layer);
  const Babl *format = gimp_drawable_get_format (layer);
  const gboolean guides = !sf_resize_is_overlay (resize, layer) && !resize->for_batch;
  const gboolean shows_all = request->settings.all_layers && sf_call_has_dialog (call);
  SF_AUTO_PLANE guide = { 0 };
  SF_AUTO_PLANE backdrop = { 0 };

  request->format = sf_format_rgba (format);
  request->is_indexed = babl_format_is_palette (format);
  SF_TRY (sf_inputs_read (&call->inputs, layer, &resize->area, &resize->pixels));
  SF_TRY (guides ? sf_convert_pixels (&resize->pixels, format, request->format, &guide, &call->job)
                 : sf_resize_render_backdrop (resize, &guide));

  if (shows_all && guides)
    SF_TRY (sf_resize_render_backdrop (resize, &backdrop));
  if (shows_all)
    SF_TRY (sf_resize_render_overlays (resize));

  request->guide = sf_shared_plane_take (&guide);
  request->picture = backdrop.pixels ? sf_shared_plane_take (&backdrop)
                                     : sf_shared_plane_acquire (request->guide);
  resize->scene.picture = request->picture;

  return SF_OK;
}

static SfStatus
add_mask (SfResizeCall *resize, GimpDrawable *drawable, int mark)
{
  g_auto (SfPixmap) mask = { 0 };

  if (!drawable || mark == SF_MARK_NONE)
    return SF_OK;

  const GeglRectangle bounds = sf_drawable_bounds (drawable);

  SF_TRY (sf_inputs_read_pixmap (&resize->call.inputs, drawable, bounds, &mask));

  return sf_resize_add_mask (&resize->scene.masks, &mask, sf_box_in (resize->area, bounds), mark,
                             &resize->call.job);
}

static SfStatus
read_masks (SfResizeCall *resize)
{
  const SfResizeSettings *settings = &resize->request.settings;

  SF_TRY (add_mask (resize, GIMP_DRAWABLE (gimp_image_get_selection (resize->call.image)),
                    settings->selection));
  for (SfResizeMask mask = 0; mask < SF_MASK_COUNT; mask++)
    SF_TRY (add_mask (resize, settings->masks[mask], sf_resize_marks[mask]));

  return SF_OK;
}

/* Strokes are placed from the layer's corner, so they stay on what they were painted on when the
 * layer is moved or "All layers" is toggled. After a change of its size, nothing tells where that
 * has gone. */
static SfStatus
place_painting (SfResizeCall *resize)
{
  SfPainting *painting = &resize->scene.painting;
  const GeglRectangle old = resize->layer_bounds;
  const GeglRectangle now = sf_drawable_bounds (GIMP_DRAWABLE (resize->layer));
  const SfBox area = sf_box_in (resize->area, now);
  SF_AUTO_PLANE recalled = { 0 };

  if (memcmp (&area, &painting->area, sizeof area) != 0)
    resize->request.crop = resize->scene.crop = (SfBox) { 0 };

  resize->layer_bounds = now;
  resize->fingerprint = sf_resize_fingerprint (&resize->pixels);
  resize->guide_fingerprint = sf_resize_fingerprint (resize->request.guide);

  if (sf_painting_is_used (painting) && old.width == now.width && old.height == now.height)
    return sf_painting_move (painting, area);

  if (painting->marks.pixels)
    sf_tell_of_lost_painting ();

  SF_TRY (sf_resize_recall_painting (resize, &recalled));

  return sf_painting_start (painting, area, &recalled);
}

static SfStatus
read_image (SfResizeCall *resize)
{
  if (sf_resize_wants_model (&resize->request.settings))
    sf_model_start (&resize->call.job);

  SF_TRY (sf_resize_find_overlays (resize));
  SF_TRY (read_pixels (resize));
  SF_TRY (read_masks (resize));
  resize->scene.readings++;

  GeglColor *background = gimp_context_get_background ();

  gegl_color_get_pixel (background, resize->request.format, &resize->scene.background);
  g_object_unref (background);

  /* A script's result depends on its arguments alone. */
  return resize->call.run_mode == GIMP_RUN_NONINTERACTIVE ? SF_OK : place_painting (resize);
}

static SfStatus
merge_marks (SfResizeCall *resize)
{
  SfResizeScene *scene = &resize->scene;
  SF_AUTO_PLANE marks = { 0 };

  if (resize->request.marks && resize->painting_version == scene->painting.version)
    return SF_OK;

  if (resize->request.may_steal_planes)
    SF_SWAP (marks, scene->masks);
  SF_TRY (sf_marks_merge (&marks, &scene->masks));
  SF_TRY (sf_marks_merge (&marks, &scene->painting.marks));
  sf_shared_plane_clear (&resize->request.marks);
  resize->request.marks = sf_shared_plane_take (&marks);
  resize->painting_version = scene->painting.version;

  return SF_OK;
}

GeglRectangle
sf_resize_area (const SfResizeCall *resize)
{
  gboolean all_layers;

  g_object_get (resize->call.config, "all-layers", &all_layers, NULL);

  return all_layers ? sf_image_bounds (resize->call.image)
                    : sf_drawable_bounds (GIMP_DRAWABLE (resize->layer));
}

static void
take_arguments (SfResizeCall *resize)
{
  SfCall *call = &resize->call;
  SfResizeRequest *request = &resize->request;
  SfResizeSettings settings = { 0 };

  sf_call_read_settings (call, &settings);
  if (sf_resize_places_overlays (&request->settings) != sf_resize_places_overlays (&settings))
    sf_call_forget (call);

  resize->area = sf_resize_area (resize);
  settings.width = settings.width ? settings.width : resize->area.width;
  settings.height = settings.height ? settings.height : resize->area.height;
  request->settings = settings;
  request->wants_seams = resize->scene.shows_seams;
  request->crop = settings.params.method == SF_METHOD_REFRAME && settings.params.allow_crop
                    ? resize->scene.crop
                    : (SfBox) { 0 };
  request->model_installs = resize->scene.model_installs;
  request->may_steal_planes = !sf_call_has_dialog (call);
}

gboolean
sf_resize_read (SfResizeCall *resize, GError **error)
{
  SfCall *call = &resize->call;

  take_arguments (resize);

  return check_memory (resize, error)
         && (resize->request.guide || sf_call_has_read (call, read_image (resize), error))
         && sf_succeeded (merge_marks (resize), &call->job, error)
         && sf_resize_check_model (&resize->request.settings, &call->job, error);
}
