#include "filters/fill/roles.h"

#include <stdlib.h>

#include "fill/figures.h"
#include "fill/fill.h"
#include "fill/role.h"
#include "saliency/probability.h"

/* Of the material, once the figures are gone from it. Chosen by eye. */
#define LEAST_SHARE_LEFT 0.1

/* A speck has this much figure on a square around it. The lengths are in cells of a detection, and
 * all three were chosen by eye. */
#define LEAST_SHARE_AROUND_SPECK 0.75
enum
{
  SPECK_RADIUS = 4,
  SPECK_REACH = 8, /* of the material that it gets */
};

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

static bool
is_in (const SfPlane *cells, int x, int y)
{
  return *(const uint16_t *) sf_plane_pixel (cells, x, y) > 0;
}

static bool
is_speck (const SfPlane *cells, const SfPlane *figure, int x, int y)
{
  int around = 0;
  int on_figure = 0;

  for (int row = y - SPECK_RADIUS; row <= y + SPECK_RADIUS; row++)
    for (int column = x - SPECK_RADIUS; column <= x + SPECK_RADIUS; column++)
      if ((abs (row - y) == SPECK_RADIUS || abs (column - x) == SPECK_RADIUS) && row >= 0
          && column >= 0 && row < cells->height && column < cells->width)
        {
          around++;
          on_figure += !is_in (cells, column, row)
                       && *(const float *) sf_plane_pixel (figure, column, row) > 0.5f;
        }

  return on_figure > LEAST_SHARE_AROUND_SPECK * around;
}

/* Makes coverage of the cells near small parts of the hole that lie on a figure, as dust does. */
static SfStatus
find_specks (const SfPlane *hole, const SfPlane *figure, SfPlane *specks, const SfJob *job)
{
  SF_AUTO_PLANE cells = { 0 };

  SF_TRY (sf_hole_find_cells (hole, figure, &cells, job));
  SF_TRY (sf_plane_copy (specks, &cells));

  for (int y = 0; y < cells.height; y++)
    for (int x = 0; x < cells.width; x++)
      if (is_in (&cells, x, y) && !is_speck (&cells, figure, x, y))
        *(uint16_t *) sf_plane_pixel (specks, x, y) = 0;

  return sf_fill_grow (specks, SPECK_REACH, job);
}

static bool
is_near_speck (const SfPlane *specks, const SfPlane *roles, int x, int y)
{
  return is_in (specks, (int) ((int64_t) x * specks->width / roles->width),
                (int) ((int64_t) y * specks->height / roles->height));
}

static bool
is_figure (const SfPlane *figure, const SfPlane *roles, int x, int y)
{
  return sf_probability_at (figure, ((float) x + 0.5f) / (float) roles->width,
                            ((float) y + 0.5f) / (float) roles->height)
         > SF_FAINTEST_FIGURE;
}

SfStatus
sf_roles_spare_figures (SfPlane *roles, const SfPlane *hole, const SfPlane *figure,
                        const SfJob *job)
{
  SF_AUTO_PLANE spared = { 0 };
  SF_AUTO_PLANE specks = { 0 };
  bool is_blemish;
  size_t material = 0;
  size_t left = 0;

  SF_TRY (sf_hole_lies_on_figure (hole, figure, &is_blemish, job));
  if (is_blemish)
    return SF_OK;

  SF_TRY (find_specks (hole, figure, &specks, job));
  SF_TRY (sf_plane_copy (&spared, roles));

#pragma omp parallel for num_threads(sf_job_threads(job)) reduction(+ : material, left)
  for (int y = 0; y < roles->height; y++)
    for (int x = 0; x < roles->width; x++)
      {
        uint8_t *role = sf_plane_pixel (&spared, x, y);

        material += *role == SF_FILL_MATERIAL;
        if (*role == SF_FILL_MATERIAL && is_figure (figure, roles, x, y)
            && !is_near_speck (&specks, roles, x, y))
          *role = SF_FILL_CONTEXT;
        left += *role == SF_FILL_MATERIAL;
      }

  if ((double) left > LEAST_SHARE_LEFT * (double) material)
    SF_SWAP (*roles, spared);

  return SF_OK;
}
