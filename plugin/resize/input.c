#include "plugin/resize/input.h"

#include "plugin/common/caller.h"
#include "plugin/common/checks.h"
#include "plugin/common/edit.h"
#include "filters/common/model.h"
#include "plugin/common/settings.h"
#include "plugin/resize/composite.h"
#include "plugin/resize/masks.h"
#include "plugin/resize/overlays.h"
#include "plugin/resize/parasite.h"
#include "plugin/resize/result.h"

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

/* A fill needs the marks, the hole and its roles. What it needs by the hole's size is checked when
 * that is known. */
static double
bytes_of_plan (const SfResizeSettings *settings, double area)
{
  const bool removes = settings->masks[SF_MASK_REMOVE] || settings->selection == SF_MARK_REMOVE;

  return area
         * ((settings->params.method == SF_METHOD_SEAMS ? 10 : 4)
            + (removes && sf_removes_by_fill (&settings->params) ? 4 : 0));
}

/* The plan needs the guide, and for seams a copy of it, but is gone before the results come. */
static gboolean
check_memory (const SfResizeCall *resize, GError **error)
{
  const double area = (double) resize->area.width * resize->area.height;
  const double pixels =
    resize->pixels.pixels ? 0 : area * gimp_drawable_get_bpp (GIMP_DRAWABLE (resize->layer));
  const double plan = bytes_of_plan (&resize->request.settings, area);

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
  const SfCaller *batch = sf_caller_of (call->procedure);
  const gboolean guides = sf_resize_overlay_of (resize, layer) < 0
                          && !(batch && batch->guides_by_backdrop);
  const gboolean shows_all = request->settings.all_layers && sf_call_has_dialog (call);
  SF_AUTO_PLANE guide = { 0 };
  SF_AUTO_PLANE backdrop = { 0 };

  request->format = sf_format_rgba (format);
  request->encoding =
    sf_encoding_of (babl_format_is_palette (format) ? format : request->format, true);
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
add_mask (SfResizeCall *resize, GimpDrawable *mask, int mark)
{
  return mask && mark != SF_MARK_NONE
           ? sf_resize_add_mask (&resize->call, mask, &resize->area, mark, &resize->scene.masks)
           : SF_OK;
}

static SfStatus
read_masks (SfResizeCall *resize)
{
  static const int marks[SF_MASK_COUNT] = { [SF_MASK_PROTECT] = SF_MARK_PROTECT,
                                            [SF_MASK_REMOVE] = SF_MARK_REMOVE,
                                            [SF_MASK_STRAIGHT] = SF_HINT_STRAIGHT };
  const SfResizeSettings *settings = &resize->request.settings;

  SF_TRY (add_mask (resize, GIMP_DRAWABLE (gimp_image_get_selection (resize->call.image)),
                    settings->selection));
  for (SfMask mask = 0; mask < SF_MASK_COUNT; mask++)
    SF_TRY (add_mask (resize, settings->masks[mask], marks[mask]));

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
  const SfBox area = { resize->area.x - now.x, resize->area.y - now.y, resize->area.width,
                       resize->area.height };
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
  sf_background_pixel (resize->request.format, &resize->scene.background);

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

  if (resize->request.is_only)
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

  sf_settings_read (sf_resize_arguments, G_OBJECT (call->config), NULL, &settings);
  if (!sf_arguments_agree (sf_resize_arguments, &request->settings, &settings, SF_STEP_READ)
      || sf_resize_places_overlays (&request->settings) != sf_resize_places_overlays (&settings))
    sf_call_forget (call);

  resize->area = sf_resize_area (resize);
  resize->scene.width = settings.width = settings.width ? settings.width : resize->area.width;
  resize->scene.height = settings.height = settings.height ? settings.height : resize->area.height;
  resize->scene.params = settings.params;
  memcpy (resize->scene.focus, settings.focus, sizeof settings.focus);
  resize->scene.variation = settings.variation;
  resize->scene.margin = settings.margin;
  request->settings = settings;
  request->wants_seams = resize->scene.shows_seams;
  request->crop = settings.params.method == SF_METHOD_REFRAME && settings.params.allow_crop
                    ? resize->scene.crop
                    : (SfBox) { 0 };
  request->model_installs = resize->scene.model_installs;
  request->is_only = !sf_call_has_dialog (call);
}

static gboolean
check_model (const SfResizeCall *resize, GError **error)
{
  const SfResizeSettings *settings = &resize->request.settings;
  const SfStatus status = settings->detector == SF_DETECTOR_MODEL
                              && sf_resize_wants_model (settings)
                            ? sf_model_diagnose (&resize->call.job)
                            : SF_OK;
  g_autofree char *reason = status == SF_OK ? NULL : sf_model_explain (status);

  return !reason || sf_fail (error, "%s", reason);
}

gboolean
sf_resize_read (SfResizeCall *resize, GError **error)
{
  SfCall *call = &resize->call;

  take_arguments (resize);
  if (!check_memory (resize, error))
    return FALSE;
  if (!resize->request.guide && !sf_succeeded (read_image (resize), &call->job, error))
    {
      sf_call_forget (call);
      return FALSE;
    }

  return sf_succeeded (merge_marks (resize), &call->job, error) && check_model (resize, error);
}

void
sf_resize_drop_input (SfResizeCall *resize)
{
  sf_resize_request_release (&resize->request);
  sf_plane_clear (&resize->pixels);
  sf_plane_clear (&resize->scene.masks);
  g_clear_pointer (&resize->overlays, g_ptr_array_unref);
  g_clear_pointer (&resize->scene.overlays, g_array_unref);
  resize->scene.picture = NULL;
}
