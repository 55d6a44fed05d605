/* What a picture holds, in the form in which crops and warps are priced. It is made once from the
 * analysis thumbnail, and serves every size.
 *
 * Places are shares of the picture's sides, from 0 to 1, and areas are shares of its area.
 */
#pragma once

#include "saliency/thumbnail.h"
#include "scene/regions.h"

/* Densities over the picture. */
typedef enum
{
  SF_FIELD_STIFFNESS, /* how much a change of shape shows, figures aside: about 1 for a building */
  SF_FIELD_SUBJECT,   /* from 0 to 1 */
  SF_FIELD_FIGURE,    /* about 1 in a large figure; more in a small one, and in a face */
  SF_FIELD_PROTECTED, /* 0 or 1 */
  SF_FIELD_INTEREST,  /* what a crop loses; it sums to 1 */
  SF_FIELD_COUNT,
} SfField;

typedef struct
{
  double of[SF_FIELD_COUNT];
} SfSums;

typedef struct
{
  int size[2];      /* in cells */
  bool is_detected; /* by the network, and not guessed from colours */
  bool has_protection;
  SfRect protected_bounds;
  SfThing things[SF_SCENE_MAX_THINGS];
  int thing_count;
  double bending[2][SF_SCENE_MAX_SIDE]; /* how much a change of scale at each line bends edges */
  SfSums table[SF_SCENE_MAX_SIDE + 1][SF_SCENE_MAX_SIDE + 1]; /* summed areas */
} SfScene;

/* The thumbnail must have its lines. Release the scene with sf_free(). */
SfStatus sf_scene_new (SfScene **scene, const SfThumbnail *thumbnail);

/* The integrals of all fields from the top left corner to a point. */
SfSums sf_scene_sums_to (const SfScene *scene, double x, double y);

double sf_scene_integrate (const SfScene *scene, SfField field, const SfRect *rect);
