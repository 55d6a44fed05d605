/* What each pixel is to a fill. Without the model, objects are material like anything else. */
#include "core/box.h"
#include "filters/common/detect.h"
#include "filters/common/model.h"
#include "filters/fill/private.h"
#include "scene/neighbors.h"

/* More groups of holes than this share one look. */
static const int MOST_LOOKS = 3;

SfStatus
sf_roles_assign (SfPlane *roles, const SfPlane *hole, const SfPlane *source)
{
  SF_TRY (sf_plane_init (roles, hole->width, hole->height, 1));

  const uint16_t *in_hole = hole->pixels;
  const uint16_t *in_source = source ? source->pixels : NULL;
  uint8_t *role = roles->pixels;

  for (size_t i = 0; i < sf_plane_area (roles); i++)
    role[i] = in_hole[i]                                    ? SF_FILL_HOLE
              : !in_source || in_source[i] > UINT16_MAX / 2 ? SF_FILL_MATERIAL
                                                            : SF_FILL_CONTEXT;

  return SF_OK;
}

static SfStatus
detect (const SfPlane *pixels, const Babl *format, SfDetections *detections, const SfJob *job)
{
  const Babl *rgba = sf_format_rgba (format);
  SF_AUTO_PLANE converted = { 0 };

  if (format != rgba)
    SF_TRY (sf_convert_pixels (pixels, format, rgba, &converted, job));

  const SfStatus status =
    sf_detect_cached (converted.pixels ? &converted : pixels, rgba, detections, job);

  return sf_model_is_lacking (status) ? SF_OK : status;
}

static SfStatus
spare_within (SfPlane *roles, SfBox box, const SfPlane *guide, const Babl *format, const SfJob *job)
{
  SF_AUTO_DETECTIONS detections = { 0 };
  SF_AUTO_PLANE part = { 0 };
  const bool is_all = box.width == guide->width && box.height == guide->height;

  if (!is_all)
    SF_TRY (sf_plane_crop (guide, box, &part));
  SF_TRY (detect (is_all ? guide : &part, format, &detections, job));
  if (sf_detections_are_empty (&detections))
    return SF_OK;

  sf_plane_clear (&part);
  SF_TRY (sf_plane_crop (roles, box, &part));
  SF_TRY (
    sf_fill_spare_objects (&part, sf_plane_box (&part), sf_plane_box (&part), &detections, job));
  for (int y = 0; y < box.height; y++)
    memcpy (sf_plane_pixel (roles, box.left, box.top + y), sf_plane_row (&part, y), box.width);

  return SF_OK;
}

SfStatus
sf_roles_spare_nearby (SfPlane *roles, const SfPlane *guide, const Babl *format, const SfJob *job)
{
  const SfBox all = sf_plane_box (roles);
  const SfHoleGroups groups = sf_fill_group_holes (roles);
  SfBox windows[SF_MOST_PARTS];
  bool are_apart = groups.count <= MOST_LOOKS;

  /* One hole's look must not take from another the face that it lies on. */
  for (int i = 0; i < groups.count; i++)
    {
      windows[i] = sf_fill_window (groups.bounds[i], (SfBox) { 0 }, all);
      for (int j = 0; j < groups.count; j++)
        are_apart &= i == j || !sf_boxes_overlap (windows[i], groups.bounds[j]);
    }

  if (!are_apart)
    return spare_within (roles, all, guide, format, job);

  for (int i = 0; i < groups.count; i++)
    SF_TRY (spare_within (roles, windows[i], guide, format, job));

  return SF_OK;
}

static SfStatus
find_what_is_left (SfFillPatch *patch, const SfDetections *before, SfBox picture, const SfJob *job)
{
  SF_AUTO_DETECTIONS left = { 0 };
  SF_AUTO_PLANE roles = { 0 };

  SF_TRY (sf_detections_copy (&left, before));
  SF_TRY (sf_roles_assign (&roles, &patch->coverage, NULL));
  SF_TRY (sf_fill_erase_detections (&left, &roles, patch->box, picture, job));
  SF_SWAP (patch->left, left);

  return SF_OK;
}

SfStatus
sf_roles_spare_known (SfPlane *roles, SfBox window, SfFillCache *cache, const GPtrArray *earlier,
                      const SfJob *job)
{
  const SfFillRequest *request = cache->made_for;
  const SfDetections *detections = &cache->detections;

  if (!cache->has_looked)
    SF_TRY (detect (request->pixels, request->format, &cache->detections, job));
  cache->has_looked = true;
  if (sf_detections_are_empty (detections))
    return SF_OK;

  for (guint i = 0; i < earlier->len; i++)
    {
      SfFillPatch *patch = earlier->pdata[i];

      if (sf_detections_are_empty (&patch->left))
        SF_TRY (find_what_is_left (patch, detections, request->picture, job));
      detections = &patch->left;
    }

  return sf_fill_spare_objects (roles, window, request->picture, detections, job);
}

/* The detector keeps its last answer. A failure will show when that is asked for. */
static gpointer
look (gpointer data)
{
  const SfFillRequest *request = data;
  SF_AUTO_DETECTIONS detections = { 0 };

  detect (request->pixels, request->format, &detections, &(SfJob) { 0 });
  sf_request_free (data);

  return NULL;
}

GThread *
sf_fill_look_ahead (const SfFillRequest *request)
{
  return g_thread_new ("objects", look, sf_request_copy (request));
}
