/* The rough selection that a subject or an object starts from. */
#include "filters/select/objects.h"

#include "core/progress.h"
#include "filters/common/model.h"
#include "filters/select/select.h"
#include "saliency/flat-art.h"
#include "saliency/subject.h"

/* Of a selection's shorter side: what the subject model sees around it, and how far a rectangle may
 * lie from its object. */
static const double CONTEXT = 0.1;
static const double BOX_REACH = 0.25;

static const double BOXLIKE = 0.95; /* the share of its bounds that such a selection fills */

SfStatus
sf_share_as_srgb (SfPlane *picture, const Babl *format, SfPlane **srgb, const SfJob *job)
{
  const Babl *target = babl_format ("R'G'B'A u8");
  SfPlane converted;

  SF_TRY (format == target ? SF_OK : sf_convert_pixels (picture, format, target, &converted, job));
  *srgb = format == target ? sf_shared_plane_acquire (picture) : sf_shared_plane_take (&converted);

  return SF_OK;
}

static double
covered_share (const SfPlane *coverage)
{
  size_t count = 0;

  for (size_t i = 0; i < sf_plane_area (coverage); i++)
    count += sf_is_covered (((const uint16_t *) coverage->pixels)[i]);

  return (double) count / (double) sf_plane_area (coverage);
}

static SfStatus
narrow_to_subject (SfSession *network, const SfPlane *srgb, SfRoughSelection *selection, SfJob *job)
{
  const SfBox box = selection->box;
  const SfBox view =
    sf_box_grow (box, (int) (CONTEXT * MIN (box.width, box.height)), sf_plane_box (srgb));
  SF_AUTO_PLANE part = { 0 };
  SF_AUTO_PLANE subject = { 0 };

  SF_TRY (sf_plane_crop (srgb, view, &part));
  SF_TRY (sf_subject_select (network, &part, &subject, job));
  SF_TRY (sf_plane_crop_in_place (&subject, box.left - view.left, box.top - view.top, box.width,
                                  box.height));

  for (size_t i = 0; i < sf_plane_area (&subject); i++)
    ((uint16_t *) selection->coverage.pixels)[i] &= ((uint16_t *) subject.pixels)[i];
  selection->reach = sf_subject_reach (view.width, view.height);

  return sf_coverage_trim (&selection->coverage, &selection->box);
}

SfStatus
sf_narrow_to_object (const SfPlane *srgb, SfRoughSelection *selection, SfJob *job)
{
  SfSession *network;

  SF_TRY (sf_coverage_trim (&selection->coverage, &selection->box));
  if (!selection->coverage.pixels)
    return SF_OK;

  selection->reach = covered_share (&selection->coverage) > BOXLIKE
                       ? MAX (BOX_REACH * MIN (selection->box.width, selection->box.height), 1)
                       : sf_snap_usual_reach (srgb->width, srgb->height);

  const SfStatus status = sf_model_open (SF_MODEL_SUBJECTS, &network, job) == SF_OK
                            ? narrow_to_subject (network, srgb, selection, job)
                            : SF_OK;

  return status == SF_ERROR_NO_SUBJECT ? SF_OK : status;
}

static SfStatus
click_all (SfObjects *objects, const SfSegmenter *segmenter, const SfSnapRequest *request,
           SfCueKind kind, const SfJob *job)
{
  SfPointList list;

  sf_points_parse (kind == SF_CUE_INCLUDE ? request->settings.include : request->settings.exclude,
                   &list, NULL);

  for (int i = 0; i < list.count; i++)
    {
      const SfGesture click = { .kind = kind,
                                .place = { list.points[i].x - request->read.left + 0.5f,
                                           list.points[i].y - request->read.top + 0.5f } };

      SF_TRY (sf_objects_point (objects, segmenter, &click, job));
    }

  return SF_OK;
}

static SfStatus
find_objects (const SfSnapRequest *request, const SfPlane *srgb, SfRoughSelection *rough,
              SfJob *job)
{
  SF_AUTO_SEGMENTER segmenter = NULL;
  SF_AUTO_OBJECTS objects = { 0 };
  SF_AUTO_PROGRESS progress;

  sf_progress_begin (&progress, job);
  SF_TRY (
    sf_segmenter_new (&segmenter, request->network, srgb, sf_progress_until (&progress, 0.5)));
  sf_progress_until (&progress, 0.6);
  if (request->selection)
    SF_TRY (sf_objects_surround (&objects, segmenter, request->selection, job));
  SF_TRY (click_all (&objects, segmenter, request, SF_CUE_INCLUDE, job));
  SF_TRY (click_all (&objects, segmenter, request, SF_CUE_EXCLUDE, job));

  return sf_objects_settle (&objects, segmenter, rough, sf_progress_until (&progress, 1));
}

static SfStatus
find_without_model (const SfSnapRequest *request, const SfPlane *srgb, SfRoughSelection *rough,
                    SfJob *job)
{
  rough->box = sf_plane_box (srgb);
  SF_TRY (sf_plane_copy (&rough->coverage, request->selection));

  return sf_narrow_to_object (srgb, rough, job);
}

static SfStatus
find_subject (const SfSnapRequest *request, const SfPlane *srgb, SfRoughSelection *rough,
              SfJob *job)
{
  SF_AUTO_PLANE copy = { 0 };
  SfPlane part;

  rough->box = sf_box_within (request->bounds, request->read);
  SF_TRY (sf_plane_view (srgb, rough->box, &part, &copy));
  SF_TRY (sf_flat_art_select (&part, &rough->coverage));
  rough->reach = rough->coverage.pixels ? 1 : request->settings.params.reach;

  return rough->coverage.pixels
           ? SF_OK
           : sf_subject_select (request->network, &part, &rough->coverage, job);
}

SfStatus
sf_select_roughly (const SfSnapRequest *request, SfRoughSelection *rough, SfJob *job)
{
  __attribute__ ((cleanup (sf_shared_plane_clear))) SfPlane *srgb = NULL;

  SF_TRY (sf_share_as_srgb (request->picture, request->format, &srgb, job));
  SF_TRY ((request->settings.start == SF_START_SUBJECT ? find_subject
           : request->network                          ? find_objects
                              : find_without_model) (request, srgb, rough, job));
  rough->box.left += request->read.left;
  rough->box.top += request->read.top;

  return rough->coverage.pixels ? SF_OK : SF_ERROR_NO_OBJECT;
}
