/* From a request to a mapping. */
#include "core/box.h"
#include "filters/common/detect.h"
#include "filters/common/model.h"
#include "filters/resize/resize.h"

/* In pixels. A lower line of text is hard to read. */
static const int LEGIBLE_HEIGHT = 10;

const SfRequestType sf_resize_request_type = { sizeof (SfResizeRequest),
                                               sf_resize_arguments,
                                               offsetof (SfResizeRequest, settings),
                                               { offsetof (SfResizeRequest, guide),
                                                 offsetof (SfResizeRequest, picture),
                                                 offsetof (SfResizeRequest, marks) },
                                               offsetof (SfResizeRequest, overlays) };

bool
sf_resize_request_serves (const SfResizeRequest *made_for, const SfResizeRequest *request,
                          SfFilterStep step)
{
  return sf_request_serves (made_for, request, step)
         && made_for->model_installs == request->model_installs
         && (step < SF_STEP_RENDER
             || memcmp (&made_for->crop, &request->crop, sizeof (SfBox)) == 0);
}

static void
clear_cached (SfCachedPlan *cached)
{
  g_clear_pointer (&cached->plan, sf_plan_free);
  g_clear_pointer (&cached->made_for, sf_request_free);
  *cached = (SfCachedPlan) { 0 };
}

void
sf_resize_cache_clear (SfResizeCache *cache)
{
  clear_cached (&cache->reduced);
  clear_cached (&cache->full);
}

bool
sf_resize_wants_model (const SfResizeSettings *settings)
{
  return settings->params.protect_subject && settings->detector != SF_DETECTOR_COLOR;
}

gboolean
sf_resize_check_model (const SfResizeSettings *settings, const SfJob *job, GError **error)
{
  const bool insists = settings->detector == SF_DETECTOR_MODEL && sf_resize_wants_model (settings);
  const SfStatus status = insists ? sf_model_diagnose (job) : SF_OK;
  g_autofree char *reason = status == SF_OK ? NULL : sf_model_explain (status);

  return !reason || sf_fail (error, "%s", reason);
}

bool
sf_resize_misses_model (const SfResizeSettings *settings, const SfResizeMapping *mapping)
{
  g_autofree char *weights = mapping->model_status == SF_OK ? NULL
                                                            : sf_model_find (SF_MODEL_SUBJECTS);

  return mapping->model_status != SF_OK
         && (weights || settings->params.method == SF_METHOD_REFRAME);
}

/* Seams need a copy of the guide. A fill needs the marks, the hole and its roles; what it needs by
 * the hole's size is checked when that is known. */
double
sf_resize_bytes_of_plan (const SfResizeSettings *settings, double area)
{
  const bool removes = settings->masks[SF_MASK_REMOVE] || settings->selection == SF_MARK_REMOVE;

  return area
         * ((settings->params.method == SF_METHOD_SEAMS ? 10 : 4)
            + (removes && sf_removes_by_fill (&settings->params) ? 4 : 0));
}

/* Without a model the detections stay empty, and colour saliency serves. */
static SfStatus
detect (SfCachedPlan *cached, const SfResizeRequest *request, SfDetections *detections,
        const SfJob *job)
{
  if (!sf_resize_wants_model (&request->settings))
    return SF_OK;
  if (request->detections)
    return sf_detections_copy (detections, request->detections);

  cached->model_status = sf_model_diagnose (job);
  if (cached->model_status == SF_OK)
    return sf_detect_cached (request->guide, request->format, detections, job);

  return sf_model_is_lacking (cached->model_status) ? SF_OK : cached->model_status;
}

static SfStatus
start_plan (SfCachedPlan *cached, const SfResizeRequest *request, int reduction, const SfJob *job)
{
  SF_AUTO_DETECTIONS detections = { 0 };
  SF_AUTO_PICTURE picture = { 0 };

  clear_cached (cached);
  SF_TRY (detect (cached, request, &detections, job));

  if (request->may_steal_planes)
    {
      picture.guide = sf_shared_plane_steal (request->guide);
      picture.marks = sf_shared_plane_steal (request->marks);
    }
  else
    {
      SF_TRY (sf_plane_subsample (request->guide, reduction, &picture.guide));
      SF_TRY (sf_plane_subsample (request->marks, reduction, &picture.marks));
    }

  SF_TRY (sf_picture_weigh (&picture));

  return sf_plan_new (&cached->plan, &picture, &detections, &request->settings.params);
}

static SfTarget
target_of (const SfResizeRequest *request, int reduction, bool is_draft)
{
  const SfResizeSettings *settings = &request->settings;

  return (SfTarget) { .width = sf_divide_up (settings->width, reduction),
                      .height = sf_divide_up (settings->height, reduction),
                      .anchor = settings->anchor,
                      .crop = sf_box_reduce (request->crop, reduction),
                      .is_draft = is_draft && sf_may_add_content (&settings->params),
                      .has_focus = settings->focus[0] >= 0 || settings->focus[1] >= 0,
                      .focus = { settings->focus[0], settings->focus[1] },
                      .variation = settings->variation,
                      .has_margin = settings->margin >= 0,
                      .margin = settings->margin };
}

static SfStatus
size_plan (SfCachedPlan *cached, const SfResizeRequest *request, int reduction, bool is_draft,
           SfJob *job)
{
  const SfTarget target = target_of (request, reduction, is_draft);

  g_clear_pointer (&cached->made_for, sf_request_free);
  cached->made_for = sf_request_copy (request);
  cached->has_size = false;
  job->tally = (SfTally) { 0 };
  SF_TRY (sf_plan_resize (cached->plan, &target, job));
  cached->has_size = true;
  cached->is_draft = target.is_draft;
  cached->tally = job->tally;

  return SF_OK;
}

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

static SfStatus
place_overlays (const GArray *sources, const SfPlan *plan, int reduction, SfResizeMapping *mapping)
{
  mapping->placed = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (SfBox)), sources->len);

  SfBox *boxes = (SfBox *) mapping->placed->data;

  SF_TRY (place_kind (sources, true, plan, reduction, boxes));
  SF_TRY (place_kind (sources, false, plan, reduction, boxes));

  for (guint i = 0; i < sources->len; i++)
    {
      const SfOverlaySource *source = &g_array_index (sources, SfOverlaySource, i);

      boxes[i] = stretch_band (source, boxes[i], mapping->map);
      if (source->is_text && source->is_shown && source->box.height >= LEGIBLE_HEIGHT
          && boxes[i].height * reduction < LEGIBLE_HEIGHT)
        mapping->warnings |= SF_WARNING_SMALL_TEXT;
    }

  return SF_OK;
}

SfStatus
sf_resize_map (const SfResizeRequest *request, SfResizeCache *cache, int reduction, bool is_draft,
               SfResizeMapping *mapping, SfJob *job)
{
  SfCachedPlan *cached = reduction > 1 ? &cache->reduced : &cache->full;

  if (!sf_resize_request_serves (cached->made_for, request, SF_STEP_ANALYSE))
    SF_TRY (start_plan (cached, request, reduction, job));

  job->tally = cached->tally;
  if (!cached->has_size || (cached->is_draft && !is_draft)
      || !sf_resize_request_serves (cached->made_for, request, SF_STEP_RENDER))
    SF_TRY (size_plan (cached, request, reduction, is_draft, job));

  *mapping = (SfResizeMapping) { .crop = sf_plan_kept_box (cached->plan),
                                 .warnings = sf_plan_warnings (cached->plan),
                                 .model_status = cached->model_status };
  SF_TRY (sf_map_new (&mapping->map, cached->plan, job));

  return place_overlays (request->overlays, cached->plan, reduction, mapping);
}

const SfPlan *
sf_resize_cached_plan (const SfResizeCache *cache, int reduction)
{
  return reduction > 1 ? cache->reduced.plan : cache->full.plan;
}

void
sf_resize_mapping_clear (SfResizeMapping *mapping)
{
  g_clear_pointer (&mapping->map, sf_map_free);
  g_clear_pointer (&mapping->placed, g_array_unref);
}
