/* The walk of refine.h for one pixel, as portable C and CUDA take it. */
#pragma once

#include "distance/refine.h"

SF_INLINE SfSite
sf_site_at (const SfRefineArgs *args, SfCoord place)
{
  return sf_site_of (place, args->segments[sf_place_index (&args->grid, place)]);
}

/* Where the site of a pixel of the band lies, or that of one in its halo. */
SF_INLINE SfCoord
sf_site_for (const SfRefineArgs *args, SfPeriod period, int x, int y)
{
  const SfGrid *grid = &args->grid;
  const int column = sf_border_position (x, grid->width, grid->border_x);

  return sf_decode_site (args, period,
                         args->sites[sf_grid_index (grid, column, y - args->top + SF_REFINE_HALO)]);
}

SF_INLINE SfNearest
sf_make_move (const SfRefineArgs *args, SfPeriod period, int x, int y, SfMove move,
              SfNearest nearest)
{
  SF_UNROLL
  for (int i = 0; i < SF_REFINE_TRIES; i++)
    nearest =
      sf_nearer (sf_measure_site (period, sf_center_of (x, y), sf_site_at (args, move.places[i])),
                 nearest);

  return nearest;
}

/* The square of the pixel's distance. */
SF_INLINE float
sf_walk (const SfRefineArgs *args, SfPeriod period, int x, int y)
{
  const SfGrid *grid = &args->grid;
  SfSite sites[SF_REFINE_STARTS];
  float least;

  SF_UNROLL
  for (int i = 0; i < SF_REFINE_STARTS; i++)
    sites[i] = sf_site_at (args, sf_site_for (args, period, x + sf_start_offset (i).x,
                                              y + sf_start_offset (i).y));

  SfNearest nearest = sf_choose_start (period, sf_center_of (x, y), sites, &least);
  const float length = sf_walk_length (args, least);

  nearest = sf_make_move (args, period, x, y,
                          sf_stride_along_edge (grid, period, nearest, SF_FIRST_STRIDE * length),
                          nearest);
  if (sf_needs_second_stride (length))
    nearest = sf_make_move (args, period, x, y,
                            sf_stride_along_edge (grid, period, nearest, SF_SECOND_STRIDE * length),
                            nearest);
  nearest = sf_make_move (args, period, x, y, sf_step_along_edge (grid, period, nearest), nearest);

  return sf_min_float (nearest.square, least);
}

SF_INLINE void
sf_refine_as (const SfRefineArgs *args, SfPeriod period, int x, int y)
{
  const bool is_beyond =
    sf_is_beyond_horizon (args, period, x, y, sf_site_for (args, period, x, y));

  sf_store_distance (args, x, y, is_beyond ? SF_NO_SQUARE : sf_walk (args, period, x, y));
}

/* Most grids do not wrap, and get a walk of their own that never asks. */
SF_INLINE void
sf_refine (const SfRefineArgs *args, int x, int row)
{
  const SfPeriod period = sf_period_of (&args->grid);
  const SfPeriod none = { 0, 0 };

  if (period.x || period.y)
    sf_refine_as (args, period, x, args->top + row);
  else
    sf_refine_as (args, none, x, args->top + row);
}
