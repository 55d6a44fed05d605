/* From a selection to an outline along the borders of pixels.
 *
 * A pass works at the scale at which its reach is about 16 pixels, so its cost depends on the
 * length of the outline alone. After a reduced pass comes a finer one, which reaches just far
 * enough to mend the steps of the first.
 */
#include "snap/fit.h"

#include "core/memory.h"
#include "core/progress.h"
#include "distance/distance.h"
#include "snap/band.h"

static const float REDUCED_REACH = 16;

/* The evidence of a pixel that has clearly moved, and the difference of colour that noise makes. */
static const float MOTION_WEIGHT = 3;
static const float MOTION_NOISE = 20;

typedef struct
{
  SfFit *fit;
  const SfPlane *picture;
  const SfMotion *motion; /* or NULL */
} Problem;

static int
scale_for (float reach)
{
  return sf_max ((int) lroundf (reach / REDUCED_REACH), 1);
}

double
sf_snap_usual_reach (int width, int height)
{
  return round (SF_SNAP_USUAL_REACH * fmax (sqrt ((double) width * height) / 1024, 1));
}

int
sf_snap_margin (const SfSnapParams *params)
{
  return (int) ceil (params->reach) + (SF_BAND_MARGIN + 1) * scale_for ((float) params->reach);
}

static SfStatus
measure (SfPlane *distances, const SfPlane *selection, SfJob *job)
{
  const SfDistanceParams params = { .threshold = 0.5, .edges = SF_EDGES_PIXEL, .downscale = 1 };

  return sf_field_compute (distances, selection, &params, job);
}

/* A selection needs some pixels across at the scale of a pass, however far it may reach. */
static int
first_scale (const SfFit *fit)
{
  const float *distances = fit->distances.pixels;
  const int scale = scale_for (fit->reach);
  float deepest = 0;

  for (size_t i = 0; i < sf_plane_area (&fit->distances) && scale_for (2 * deepest) < scale; i++)
    deepest = sf_max_float (deepest, distances[i]);

  return sf_min (scale, scale_for (2 * deepest));
}

/* A pixel that has moved along with the object is evidence for inside, and one that has stayed is
 * evidence for outside. */
static void
weigh_motion (SfBand *band, const SfPlane *picture, const SfMotion *motion)
{
  const int scale = band->tiles->scale;

  for (SfBandPixel *pixel = band->pixels; pixel < band->pixels + band->count; pixel++)
    {
      const int x = pixel->x * scale + scale / 2;
      const int y = pixel->y * scale + scale / 2;
      const uint32_t color = sf_color_near (picture, x, y);
      const float if_still =
        (float) sf_pixel_difference (color, sf_color_near (motion->previous, x, y));
      const float if_moved = (float) sf_pixel_difference (
        color, sf_color_near (motion->previous, x - motion->x, y - motion->y));

      pixel->evidence = MOTION_WEIGHT * (if_still - if_moved)
                        / (if_still + if_moved + MOTION_NOISE);
    }
}

/* Keeps a later pass within reach of the outline as it was drawn. */
static void
fix_beyond_reach (SfBand *band, const SfFit *fit)
{
  for (SfBandPixel *pixel = band->pixels; pixel < band->pixels + band->count; pixel++)
    {
      const float depth =
        *(const float *) sf_tiles_middle (band->tiles, &fit->distances, pixel->x, pixel->y);

      if (fabsf (depth) > fit->reach - 0.5f)
        {
          pixel->is_fixed = true;
          pixel->is_inside = depth > 0;
        }
    }
}

static SfStatus
trace_band (const SfBand *band, const SfPlane *distances, SfOutline *outline)
{
  const SfTiles *tiles = band->tiles;
  SF_AUTO_PLANE mask = { 0 };

  SF_TRY (sf_plane_init (&mask, tiles->width, tiles->height, sizeof (uint16_t)));

  for (int y = 0; y < mask.height; y++)
    {
      const float *depths = sf_tiles_middle (tiles, distances, 0, y);
      uint16_t *row = sf_plane_row (&mask, y);

      for (int x = 0; x < mask.width - 1; x++)
        row[x] = depths[x * tiles->scale] > 0 ? UINT16_MAX : 0;

      row[mask.width - 1] =
        *(const float *) sf_tiles_middle (tiles, distances, mask.width - 1, y) > 0 ? UINT16_MAX : 0;
    }

  for (const SfBandPixel *pixel = band->pixels; pixel < band->pixels + band->count; pixel++)
    *(uint16_t *) sf_plane_pixel (&mask, pixel->x, pixel->y) = pixel->is_inside ? UINT16_MAX : 0;

  sf_outline_clear (outline);
  SF_TRY (sf_outline_trace (outline, &mask));

  for (int i = 0; i < outline->starts[outline->count]; i++)
    outline->points[i] = sf_vector_mix ((SfVector) { 0, 0 }, outline->points[i], tiles->scale);

  return SF_OK;
}

static SfStatus
run_pass (const Problem *problem, int scale, float reach, SfJob *job)
{
  SfFit *fit = problem->fit;
  const SfMotion *motion = problem->motion;
  const bool is_first = !fit->outline.points;
  SF_AUTO_PLANE to_last_outline = { 0 };
  const SfPlane *distances = is_first ? &fit->distances : &to_last_outline;
  const SfVector direction = { motion ? motion->x : 0, motion ? motion->y : 0 };
  SfTiles *tiles = &fit->tiles;
  SF_AUTO_BAND band = { 0 };
  SF_AUTO_PROGRESS progress;

  sf_progress_begin (&progress, job);
  sf_tiles_clear (tiles);

  if (!is_first)
    {
      SF_AUTO_PLANE selection = { 0 };

      SF_TRY (sf_outline_fill (&fit->outline, sf_plane_box (problem->picture), &selection, job));
      SF_TRY (measure (&to_last_outline, &selection, sf_progress_until (&progress, 0.2)));
    }

  SF_TRY (sf_tiles_init (tiles, problem->picture, distances, scale,
                         reach + (float) (SF_BAND_MARGIN * scale), direction,
                         sf_progress_until (&progress, 0.5)));
  SF_TRY (sf_band_init (&band, tiles, distances, reach));

  if (!is_first)
    fix_beyond_reach (&band, fit);
  if (motion)
    weigh_motion (&band, problem->picture, motion);

  SF_TRY (sf_band_cut (&band, sf_progress_until (&progress, 1)));

  return trace_band (&band, distances, &fit->outline);
}

static SfStatus
run_passes (const Problem *problem, const SfPlane *selection, SfJob *job)
{
  SfFit *fit = problem->fit;
  float reach = fit->reach;
  SF_AUTO_PROGRESS progress;

  sf_progress_begin (&progress, job);
  SF_TRY (measure (&fit->distances, selection, sf_progress_until (&progress, 0.1)));
  fit->first_scale = first_scale (fit);

  for (int scale = fit->first_scale; scale > 1; scale = scale_for (reach))
    {
      SF_TRY (
        run_pass (problem, scale, reach, sf_progress_until (&progress, (progress.end + 0.8) / 2)));
      reach = 1.5f * (float) scale + 1;
    }

  return run_pass (problem, 1, reach, sf_progress_until (&progress, 1));
}

SfStatus
sf_fit_new_moving (SfFit **fit, const SfPlane *picture, const SfPlane *selection,
                   const SfSnapParams *params, const SfMotion *motion, SfJob *job)
{
  SF_AUTO_FIT made = sf_alloc_zeroed (1, sizeof *made);

  *fit = NULL;
  if (!made)
    return SF_ERROR_MEMORY;

  made->reach = (float) params->reach;
  SF_TRY (run_passes (&(Problem) { made, picture, motion }, selection, job));

  SF_SWAP (*fit, made);
  return SF_OK;
}

SfStatus
sf_fit_new (SfFit **fit, const SfPlane *picture, const SfPlane *selection,
            const SfSnapParams *params, SfJob *job)
{
  return sf_fit_new_moving (fit, picture, selection, params, NULL, job);
}

void
sf_fit_free (SfFit *fit)
{
  if (!fit)
    return;

  sf_tiles_clear (&fit->tiles);
  sf_plane_clear (&fit->distances);
  sf_outline_clear (&fit->outline);
  sf_free (fit);
}
