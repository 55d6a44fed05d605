/* The axis-aligned warp squeezes or stretches whole columns and whole rows, each by its own factor.
 * Vertical and horizontal lines therefore stay exactly so, and no edge can become jagged. This is
 * the natural method, which keeps all of the picture. "Column" here means a column or a row of the
 * thumbnail's cells.
 *
 * Daniele Panozzo, Ofir Weber and Olga Sorkine, "Robust Image Retargeting via Axis-Aligned
 * Deformation", 2012.
 */
#pragma once

#include "core/warning.h"
#include "scene/scene.h"
#include "warp/spans.h"

typedef struct
{
  int count;
  double compliance[SF_THUMBNAIL_MAX_SIDE]; /* how readily it changes: from 0 to about 1 */
  double slack[SF_THUMBNAIL_MAX_SIDE];      /* how far: from 0, an even share, to 1, the limit */
  bool is_protected[SF_THUMBNAIL_MAX_SIDE];
} SfColumns;

typedef struct
{
  double rigidity;        /* 0 to 100: how smoothly the scale changes from column to column */
  bool counts_all_detail; /* and not only the gradient along the axis */
} SfComplianceParams;

void sf_columns_find (SfColumns *columns, const SfThumbnail *thumbnail, SfAxis axis,
                      const SfComplianceParams *params);

/* One side of a picture, in pixels. */
typedef struct
{
  int source;
  int target;
  double scale; /* at which the picture looks right */
} SfStretch;

/* Whether the protected columns can keep their size. */
bool sf_warp_has_room (const SfColumns *columns, const SfStretch *side);

/* The mean scale of the columns that may change. */
double sf_warp_free_scale (const SfColumns *columns, const SfStretch *side);

typedef struct
{
  const SfScene *scene;
  const SfColumns *columns; /* by SfAxis */
  SfStretch sides[2];
  double share;    /* of the change that goes by content, from 0 to 1 */
  double rigidity; /* from 0 to 1 */
} SfWarpInput;

/* Finds the scales for both axes. Returns a set of SfWarning. */
unsigned sf_warp (const SfWarpInput *input, SfProfile profiles[2]);
