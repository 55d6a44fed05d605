/* Distance fields, in two steps.
 *
 *   field    measures each pixel's distance to the edge of a shape. This is the expensive step.
 *   render   draws that field as a picture.
 *
 * A. Meijster, J. B. T. M. Roerdink and W. H. Hesselink, "A General Algorithm for Computing
 * Distance Transforms in Linear Time", 2000, for pixel edges.
 *
 * Stefan Gustavson and Robin Strand, "Anti-aliased Euclidean Distance Transform", 2011, for placing
 * an edge within a pixel by its coverage. nearest.h tells how distances to it are measured.
 */
#pragma once

#include "core/encoding.h"
#include "core/plane.h"
#include "distance/choices.h"

/* The largest coverage, with its padding. A pixel's position has to fit in 31 bits, and up to this
 * area it does for any shape, even with what downscaling adds on the far sides. */
#define SF_FIELD_MAX_MEGAPIXELS 500

/* The samples of a rendering. */
typedef struct
{
  SfSample sample;
  int steps; /* unless 0, floats are rounded to so many steps from 0 to 1 */
} SfQuantizer;

/* What an outline or a glow is laid on. */
typedef struct
{
  const SfPlane *art; /* of the field's size */
  const SfTransfer *transfer;
  SfEffectStyle style;
} SfGround;

typedef struct
{
  /* What the field depends on. */
  double threshold; /* 0 to 1: coverage from here up is inside */
  bool invert;
  SfEdges edges;
  SfMetric metric; /* any but Euclid's implies pixel edges */
  SfSide side;
  SfBorderRule border;
  int padding;      /* source pixels on each side */
  bool pad_inside;  /* whether the padding is inside the shape */
  double downscale; /* from 1 to 1024 */
  bool defringe;    /* nearest colours come from the fullest coverage, whatever the threshold */
  int cell_width;   /* source pixels, or 0; only cells.h knows of cells */
  int cell_height;

  /* How it is drawn; lengths are in output pixels. */
  SfRender render;
  SfScale scale;
  double spread;
  double edge_value;
  double effect_width;
  SfOutlinePosition outline_position;
  SfBevelProfile bevel_profile;
  SfNormalGreen normal_green;
  double smoothing; /* the standard deviation of a Gaussian, or 0 */
  double offset_x;  /* of an outline or a glow */
  double offset_y;
  double bevel_depth;           /* percent of its width; negative for a hollow */
  const SfQuantizer *quantizer; /* NULL for floats */
  const SfGround *ground;       /* for an outline or a glow; NULL for its coverage alone */

  /* The field will only be drawn as above, so distances that this cannot show may be cut short. */
  bool is_drawn_once;
} SfDistanceParams;

/* A side of the field, given that of the coverage. */
int sf_field_side (const SfDistanceParams *params, SfAxis axis, int source_side);

/* The source pixels for each of the field. This is exactly the downscale, except along an axis that
 * wraps: a tile has to become a whole number of pixels, so it is stretched a little. */
double sf_field_step (const SfDistanceParams *params, SfAxis axis, int source_side);

/* The source pixels that the field spans: the coverage, its padding, and on the far side what
 * completes the field's last pixel. */
int sf_field_span (const SfDistanceParams *params, SfAxis axis, int source_side);

/* Whether coverage of that size is within the limits. */
SfStatus sf_field_check_size (const SfDistanceParams *params, int width, int height);

/* From 16-bit `coverage`, makes a plane of floats in output pixels. A signed field is positive
 * inside. Where there is no edge at all, the distance is the field's width plus its height.
 *
 * For SF_RENDER_NEAREST_COLOR, the field tells each pixel's nearest one of the shape instead. It is
 * padded, but not shrunk.
 *
 * The plane is frozen (core/frozen.h), so that renderings find it on the GPU. */
SfStatus sf_field_compute (SfPlane *field, const SfPlane *coverage, const SfDistanceParams *params,
                           SfJob *job);

/* The part of an outline's or a glow's width that lies outside the shape. */
double sf_effect_width_outside (const SfDistanceParams *params);

/* Whether two renderings are drawn from the same field, if all that it depends on is equal. */
bool sf_renderings_share_field (const SfDistanceParams *params, const SfDistanceParams *other);

/* Makes a plane of samples, from 0 to 1 unless the scale is pixels: three for each pixel of a
 * direction or a normal map, four from a multi-channel field, else one. An outline or a glow gives
 * pixels like its ground's, and without one an SfOutlineCoverage or an SfGlowCoverage for each. */
SfStatus sf_field_render (const SfPlane *field, const SfDistanceParams *params, SfPlane *picture,
                          SfJob *job);

/* Both steps as one task, which on a GPU uploads the coverage and downloads only the picture. */
SfStatus sf_field_draw (const SfPlane *coverage, const SfDistanceParams *params, SfPlane *picture,
                        SfJob *job);

/* Gives each pixel of a plane of the field's size the first `color_size` bytes of its nearest.
 * The other bytes are alpha. With `keeps_visible`, only pixels where they are all zero change. */
void sf_field_spread_colors (const SfPlane *field, SfPlane *pixels, int color_size,
                             bool keeps_visible);
