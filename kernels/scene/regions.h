/* The things in a scene: connected areas of cells. Places are shares of the picture's sides. */
#pragma once

#include "core/rect.h"
#include "scene/cells.h"

typedef enum
{
  SF_REGION_FACE,
  SF_REGION_ANIMAL_FACE,
  SF_REGION_TEXT,   /* a block of lines */
  SF_REGION_FIGURE, /* those that touch form one, unless only one of them is the subject */
  SF_REGION_OBJECT, /* anything else that is the subject, or can be counted */
  SF_REGION_KINDS,
} SfRegionKind;

enum
{
  SF_MAX_REGIONS_OF_KIND = 16,
  SF_MAX_REGIONS = SF_REGION_KINDS * SF_MAX_REGIONS_OF_KIND,
};

/* A smaller face, or figure, is part of the scenery. */
#define SF_NOTABLE_FACE 0.0012
#define SF_NOTABLE_FIGURE 0.01

typedef struct
{
  SfRegionKind kind;
  SfRect bounds;
  double area;
  double center[2];
  double interest;   /* its share of the picture's */
  double attention;  /* the mean over its cells */
  double subject;    /* likewise, the probability that it is the subject */
  double prominence; /* of a face: from 0, in a crowd or far behind the main one, to 1 */
  bool is_main;      /* a face of someone whom the picture is of, and not of a passer-by */
  int size[2];       /* of the grid of cells */
  float before[2][SF_SCENE_MAX_SIDE + 1]; /* by axis, the share of it before each line of cells */
} SfRegion;

typedef struct
{
  SfRegion items[SF_MAX_REGIONS]; /* in the order of their kinds */
  int count;
} SfRegions;

/* Lists the most interesting of each kind, and gives the cells their `figure_area` and `is_head`.
 * They must have their attention. */
SfStatus sf_regions_find (SfRegions *regions, const SfCellGrid *grid);

/* The share of a region that lies between two places along an axis. */
double sf_region_share (const SfRegion *region, SfAxis axis, double begin, double end);

/* About the share of it that lies within a rectangle. */
double sf_region_share_within (const SfRegion *region, const SfRect *rect);

SF_INLINE bool
sf_region_is_face (const SfRegion *region)
{
  return region->kind == SF_REGION_FACE || region->kind == SF_REGION_ANIMAL_FACE;
}

SF_INLINE bool
sf_is_notable_face (const SfRegion *region)
{
  return sf_region_is_face (region) && region->area >= SF_NOTABLE_FACE;
}

/* Whether it is text, and more than a credit or a watermark. */
bool sf_is_headline (const SfRegion *region);

/* The area of a face, by which it is ranked. An animal's counts for less than a person's. */
double sf_face_size (const SfRegion *face);

/* The box around the head that a face belongs to. */
SfRect sf_head_bounds (const SfRegion *face);
