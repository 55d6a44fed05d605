/* From a selection and the user's strokes to a trimap, and on to the matte. */
#include "matte/matte.h"

#include "contour/outline.h"
#include "core/progress.h"
#include "matte/spans.h"

/* The share of the 3 × 3 pixels there that have a mark, as coverage: a stroke with a smooth edge.
 */
static int
stroke_coverage (const SfPlane *marks, int x, int y, SfMatteMark mark)
{
  int count = 0;

  for (int i = 0; i < 9; i++)
    count += *(const uint8_t *) sf_plane_pixel (marks,
                                                sf_clamp (x + i % 3 - 1, 0, marks->width - 1),
                                                sf_clamp (y + i / 3 - 1, 0, marks->height - 1))
             == mark;

  return UINT16_MAX * sf_clamp (count - 3, 0, 5) / 5;
}

static void
mend (SfPlane *selection, const SfPlane *marks, const SfJob *job)
{
#pragma omp parallel for num_threads(sf_job_threads(job))
  for (int y = 0; y < marks->height; y++)
    for (int x = 0; x < marks->width; x++)
      {
        const int mark = *(const uint8_t *) sf_plane_pixel (marks, x, y);
        uint16_t *coverage = sf_plane_pixel (selection, x, y);

        if (mark == SF_MATTE_ADD)
          *coverage = (uint16_t) sf_max (*coverage, stroke_coverage (marks, x, y, mark));
        else if (mark == SF_MATTE_SUBTRACT)
          *coverage =
            (uint16_t) sf_min (*coverage, UINT16_MAX - stroke_coverage (marks, x, y, mark));
      }
}

static SfStatus
start_trimap (SfPlane *trimap, const SfPlane *selection)
{
  SF_TRY (sf_plane_init (trimap, selection->width, selection->height, 1));

  const uint16_t *coverage = selection->pixels;
  uint8_t *values = trimap->pixels;
  const size_t area = sf_plane_area (trimap);

  SF_VECTORIZE
  for (size_t i = 0; i < area; i++)
    values[i] = sf_is_covered (coverage[i]) ? 255 : 0;

  return SF_OK;
}

/* Strokes outrank what was found. A pixel that is not opaque is no mixture of two colours: its own
 * alpha is its edge. */
static void
finish_trimap (SfPlane *trimap, const SfPlane *picture, const SfPlane *selection,
               const SfPlane *marks)
{
  const uint32_t *pixels = picture->pixels;
  const uint16_t *coverage = selection->pixels;
  const uint8_t *painted = marks->pixels;
  uint8_t *values = trimap->pixels;
  const size_t area = sf_plane_area (trimap);

  SF_VECTORIZE
  for (size_t i = 0; i < area; i++)
    {
      const int mark = painted ? painted[i] : 0;
      const uint8_t known = sf_is_covered (coverage[i]) ? 255 : 0;
      const bool is_known = (pixels[i] >> 24 < 255) | (mark == SF_MATTE_ADD)
                            | (mark == SF_MATTE_SUBTRACT);

      values[i] = is_known ? known : mark == SF_MATTE_REFINE ? SF_TRIMAP_UNKNOWN : values[i];
    }
}

SfStatus
sf_matte_apply (const SfPlane *picture, const SfPlane *marks, bool finds_soft_edges,
                SfPlane *selection, SfJob *job)
{
  SF_AUTO_PLANE trimap = { 0 };
  SF_AUTO_PROGRESS progress;

  sf_progress_begin (&progress, job);
  mend (selection, marks, job);
  SF_TRY (start_trimap (&trimap, selection));
  if (finds_soft_edges)
    SF_TRY (sf_trimap_find (&trimap, picture, selection, sf_progress_until (&progress, 0.4)));
  finish_trimap (&trimap, picture, selection, marks);

  return sf_matte_solve (picture, &trimap, selection, sf_progress_until (&progress, 1));
}
