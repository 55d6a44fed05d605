#include "retarget/analysis.h"

#include "core/memory.h"
#include "saliency/probability.h"
#include "saliency/saliency.h"

/* The share of the picture from which a filled hole usually shows; chosen by eye. */
static const double LARGE_HOLE = 0.15;

void
sf_analysis_clear (SfAnalysis *analysis)
{
  sf_detections_clear (&analysis->detections);
  sf_plane_clear (&analysis->saliency);
  sf_picture_clear (&analysis->picture);
  sf_passes_clear (&analysis->removal);
  sf_shared_fill_clear (&analysis->removal_fill);
  sf_thumbnail_clear (&analysis->thumbnail);
  sf_detections_clear (&analysis->detections_left);
  sf_free (analysis->scene);
}

bool
sf_analysis_must_fill (const SfAnalysis *analysis)
{
  const uint8_t *marks = analysis->picture.marks.pixels;

  if (analysis->removal_done || !sf_removes_by_fill (&analysis->params))
    return false;

  for (size_t i = 0; marks && i < sf_plane_area (&analysis->picture.marks); i++)
    if (marks[i] % SF_MARK_COUNT == SF_MARK_REMOVE)
      return true;

  return false;
}

SfStatus
sf_analysis_fill (SfAnalysis *analysis, SfJob *job)
{
  SF_TRY (
    sf_remove_by_fill (&analysis->picture, &analysis->detections, &analysis->removal_fill, job));
  analysis->removal_done = true;

  return SF_OK;
}

/* Makes `carried`, of the same size as the detection, for the picture that the carving leaves. */
static SfStatus
carry (const SfAnalysis *analysis, const SfCarving *carving, const SfPlane *detection,
       SfPlane *carried)
{
  SF_TRY (sf_plane_copy (carried, detection));

  for (int row = 0; row < carried->height; row++)
    for (int column = 0; column < carried->width; column++)
      {
        int32_t x = (int32_t) ((column + 0.5) / carried->width * carving->size[SF_AXIS_WIDTH]);
        int32_t y = (int32_t) ((row + 0.5) / carried->height * carving->size[SF_AXIS_HEIGHT]);

        sf_carving_trace (carving, &x, &y, 1);
        *(float *) sf_plane_pixel (carried, column, row) =
          sf_probability_at (detection, ((float) x + 0.5f) / (float) analysis->source[0],
                             ((float) y + 0.5f) / (float) analysis->source[1]);
      }

  return SF_OK;
}

SfStatus
sf_analysis_measure_figures (const SfAnalysis *analysis, const SfPassList *passes, double *area,
                             const SfJob *job)
{
  SF_AUTO_PLANE carried = { 0 };
  SF_AUTO_CARVING carving = { 0 };

  SF_TRY (sf_carving_init (&carving, passes->items, passes->count, analysis->source[0],
                           analysis->source[1], job));
  SF_TRY (carry (analysis, &carving, &analysis->detections.maps[SF_DETECTION_FIGURE], &carried));

  *area = 0;
  for (size_t i = 0; i < sf_plane_area (&carried); i++)
    if (((const float *) carried.pixels)[i] > 0.5f)
      *area += (double) carving.size[0] * carving.size[1] / (double) sf_plane_area (&carried);

  return SF_OK;
}

/* Makes `left`: the detections that count, in the picture that the removal has left. */
static SfStatus
carry_detections (const SfAnalysis *analysis, SfDetections *left, const SfJob *job)
{
  SF_AUTO_CARVING carving = { 0 };

  if (!analysis->params.protect_subject || sf_detections_are_empty (&analysis->detections))
    return SF_OK;
  if (analysis->removal.count == 0)
    return sf_detections_copy (left, &analysis->detections);

  SF_TRY (sf_carving_init (&carving, analysis->removal.items, analysis->removal.count,
                           analysis->source[0], analysis->source[1], job));
  for (SfDetection kind = 0; kind < SF_DETECTION_COUNT; kind++)
    SF_TRY (carry (analysis, &carving, &analysis->detections.maps[kind], &left->maps[kind]));

  return SF_OK;
}

static SfStatus
make_thumbnail (SfAnalysis *analysis, SfJob *job)
{
  if (analysis->analyzed_passes == analysis->removal.count)
    return SF_OK;

  SF_TRY (sf_thumbnail_make (&analysis->thumbnail, &analysis->picture, job));

  sf_detections_clear (&analysis->detections_left);
  SF_TRY (carry_detections (analysis, &analysis->detections_left, job));

  if (analysis->params.protect_subject)
    SF_TRY (sf_detections_are_empty (&analysis->detections_left)
              ? sf_find_color_saliency (&analysis->thumbnail, job)
              : sf_take_detected_saliency (&analysis->thumbnail, &analysis->detections_left));

  analysis->analyzed_passes = analysis->removal.count;

  return SF_OK;
}

/* Saliency reaches the seams through the marks. A warp without marks needs no seams. */
static SfStatus
find_saliency (SfAnalysis *analysis, SfJob *job)
{
  if (!analysis->params.protect_subject || analysis->saliency.pixels)
    return SF_OK;

  SF_TRY (make_thumbnail (analysis, job));
  if (analysis->params.method == SF_METHOD_SEAMS || analysis->picture.marks.pixels)
    SF_TRY (sf_saliency_to_importance (&analysis->thumbnail, &analysis->picture, job));

  return sf_plane_copy (&analysis->saliency, &analysis->thumbnail.saliency);
}

SfStatus
sf_analysis_prepare (SfAnalysis *analysis, SfJob *job, SfMeter *meter)
{
  SF_TRY (find_saliency (analysis, job));
  if (analysis->picture.marks.pixels && !analysis->removal_done)
    SF_TRY (
      sf_remove_by_seams (&analysis->picture, &analysis->removal, &analysis->params, job, meter));
  analysis->removal_done = true;

  return SF_OK;
}

SfStatus
sf_analysis_find_scene (SfAnalysis *analysis, SfJob *job)
{
  SF_TRY (make_thumbnail (analysis, job));
  if (analysis->scene)
    return SF_OK;

  analysis->thumbnail.line_count = 0;
  SF_TRY (sf_find_lines (&analysis->thumbnail));

  return sf_scene_new (&analysis->scene, &analysis->thumbnail, &analysis->detections_left);
}

unsigned
sf_analysis_warnings (const SfAnalysis *analysis)
{
  const int *source = analysis->source;
  const SfPlane *left = &analysis->picture.guide;
  const bool removes_most = 2 * left->width < source[0] || 2 * left->height < source[1];
  const bool fills_much = analysis->removal_fill
                          && (double) analysis->removal_fill->hole_area
                               > LARGE_HOLE * source[0] * source[1];
  const bool is_poor = analysis->removal_fill && sf_fill_is_doubtful (analysis->removal_fill->fill);

  return (fills_much ? SF_WARNING_LARGE_FILL
          : is_poor  ? SF_WARNING_POOR_FILL
                     : 0)
         | (removes_most ? SF_WARNING_LARGE_REMOVAL : 0);
}
