#include "saliency/subject.h"

#include "core/box.h"
#include "core/progress.h"
#include "saliency/probability.h"
#include "saliency/saliency.h"

/* How many times greater the odds are on a figure. On training photographs that the heads had not
 * seen, 4 gave the best overlap, and kept 98% of the faces where 1 kept 93%. */
static const float FIGURE_ODDS = 4;

/* Not tuned. On the same photographs, the closer look and the hysteresis together raise the overlap
 * from 0.857 to 0.879. */
static const float CLOSE_MARGIN = 0.15f; /* of the subject's longer side */
static const float CLOSE_SHARE = 0.6f;   /* of the answer, for the closer look */
static const float SURE = 0.9f; /* of the highest probability: a region needs it somewhere */

static const float MOST_ZOOM = 6; /* bounds the plane's size for a tiny subject */

/* Of the picture's mean side. From 1.5% to 4.5%, the overlap after the snap hardly changes. */
static const double REACH_SHARE = 0.025;

static SfStatus
find_by_color (const SfPlane *picture, SfPlane *probability, SfJob *job)
{
  SF_AUTO_PICTURE weighed = { 0 };
  SF_AUTO_THUMBNAIL thumbnail = { 0 };

  SF_TRY (sf_plane_copy (&weighed.guide, picture));
  SF_TRY (sf_picture_weigh (&weighed));
  SF_TRY (sf_thumbnail_make (&thumbnail, &weighed, job));
  SF_TRY (sf_find_color_saliency (&thumbnail, job));
  SF_TRY (sf_plane_init (probability, thumbnail.width, thumbnail.height, sizeof (float)));

  for (size_t i = 0; i < sf_plane_area (probability); i++)
    ((float *) probability->pixels)[i] = ((uint8_t *) thumbnail.saliency.pixels)[i] / 255.0f;

  return SF_OK;
}

static SfStatus
drop_doubtful_regions (SfPlane *probability)
{
  return sf_drop_weak_regions (probability, 0.5f, SURE * sf_highest_value (probability));
}

/* Favours figures, since the subject's map alone often misses the faces and feet of a group. */
static SfStatus
look (SfSession *network, const SfPlane *picture, SfPlane *probability, const SfJob *job)
{
  SF_AUTO_DETECTIONS found = { 0 };

  SF_TRY (sf_network_detect (network, picture, &found, job));
  SF_SWAP (*probability, found.maps[SF_DETECTION_SUBJECT]);

  const float *figure = found.maps[SF_DETECTION_FIGURE].pixels;
  float *subject = probability->pixels;

  for (size_t i = 0; i < sf_plane_area (probability); i++)
    {
      const float favored = subject[i] * (1 + (FIGURE_ODDS - 1) * figure[i]);

      subject[i] = favored / (favored + 1 - subject[i]);
    }

  return SF_OK;
}

static SfStatus
crop_mirrored (const SfPlane *picture, SfBox box, SfPlane *crop)
{
  SF_TRY (sf_plane_crop (picture, box, crop));

  for (int y = 0; y < box.height; y++)
    {
      uint32_t *row = sf_plane_row (crop, y);

      for (int x = 0; x < box.width / 2; x++)
        SF_SWAP (row[x], row[box.width - 1 - x]);
    }

  return SF_OK;
}

/* Blends in `close`, which spans `box` mirrored, at that one's finer resolution. */
static SfStatus
blend (SfPlane *probability, const SfPlane *close, SfBox box, const SfPlane *picture)
{
  const float zoom =
    sf_min_float ((float) close->width / probability->width * picture->width / box.width,
                  MOST_ZOOM);
  SF_AUTO_PLANE blended = { 0 };

  SF_TRY (sf_plane_init (&blended, (int) (zoom * probability->width),
                         (int) (zoom * probability->height), sizeof (float)));

  for (int y = 0; y < blended.height; y++)
    for (int x = 0; x < blended.width; x++)
      {
        const float across = (x + 0.5f) / blended.width;
        const float down = (y + 0.5f) / blended.height;
        const float close_across = 1 - (across * picture->width - box.left) / box.width;
        const float close_down = (down * picture->height - box.top) / box.height;
        const bool is_close = fabsf (close_across - 0.5f) < 0.5f
                              && fabsf (close_down - 0.5f) < 0.5f;
        const float wide = sf_probability_at (probability, across, down);

        *(float *) sf_plane_pixel (&blended, x, y) =
          is_close
            ? wide + CLOSE_SHARE * (sf_probability_at (close, close_across, close_down) - wide)
            : wide;
      }

  SF_SWAP (*probability, blended);

  return SF_OK;
}

/* A second opinion, on the subject alone and mirrored, shows more of its outline. */
static SfStatus
look_closer (SfSession *network, const SfPlane *picture, SfPlane *probability, const SfJob *job)
{
  const SfBox bounds = sf_bounds_above (probability, 0.5f, sf_plane_box (picture));
  const int margin = (int) (CLOSE_MARGIN * sf_max (bounds.width, bounds.height));
  const SfBox box = sf_box_grow (bounds, margin, sf_plane_box (picture));
  SF_AUTO_PLANE crop = { 0 };
  SF_AUTO_PLANE close = { 0 };

  if (bounds.width == 0)
    return SF_OK;

  SF_TRY (crop_mirrored (picture, box, &crop));
  SF_TRY (look (network, &crop, &close, job));

  return blend (probability, &close, box, picture);
}

static SfStatus
find_by_network (SfSession *network, const SfPlane *picture, SfPlane *probability, SfJob *job)
{
  SF_AUTO_PROGRESS progress;

  sf_progress_begin (&progress, job);
  SF_TRY (look (network, picture, probability, sf_progress_until (&progress, 0.5)));
  SF_TRY (drop_doubtful_regions (probability));

  return look_closer (network, picture, probability, sf_progress_until (&progress, 1));
}

SfStatus
sf_subject_select (SfSession *network, const SfPlane *picture, SfPlane *selection, SfJob *job)
{
  SF_AUTO_PLANE probability = { 0 };
  SF_AUTO_PLANE made = { 0 };

  *selection = (SfPlane) { 0 };
  SF_TRY (network ? find_by_network (network, picture, &probability, job)
                  : find_by_color (picture, &probability, job));
  SF_TRY (drop_doubtful_regions (&probability));
  SF_TRY (sf_probability_select (&probability, picture, &made, job));
  if (sf_coverage_bounds (&made).width == 0)
    return SF_ERROR_NO_SUBJECT;

  SF_SWAP (*selection, made);

  return SF_OK;
}

double
sf_subject_reach (int width, int height)
{
  return fmax (REACH_SHARE * sqrt ((double) width * height), 2);
}
