/* What a picture holds, in the form in which crops and warps are priced. It is made once from the
 * analysis thumbnail, and serves every size.
 *
 * Places are shares of the picture's sides, from 0 to 1, and areas are shares of its area.
 */
#pragma once

#include "scene/contrast.h"
#include "scene/lead.h"

/* Densities over the picture. */
typedef enum
{
  SF_FIELD_STIFFNESS, /* how much a change of shape shows in the detail: about 1 for a building */
  SF_FIELD_RIGID,     /* 0 in sky, water, grass and blur, and 1 in all that has a shape to keep */
  SF_FIELD_SUBJECT,   /* from 0 to 1 */
  SF_FIELD_OBJECT, /* 1 in other objects than figures, where an oval shows; more in faces and text
                    */
  SF_FIELD_FIGURE, /* about 1 in a large figure; more in a small one, in a face and in text */
  SF_FIELD_PROTECTED, /* 0 or 1 */
  SF_FIELD_ATTENTION, /* 1 on average */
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
  SfRegions regions;
  SfLead lead;
  SfContrast contrast;
  double bending[2][SF_SCENE_MAX_SIDE]; /* how much a change of scale at each line bends edges */
  SfSums table[SF_SCENE_MAX_SIDE + 1][SF_SCENE_MAX_SIDE + 1]; /* summed areas */
} SfScene;

/* The thumbnail must have its lines, and the detections may be empty. Release the scene with
 * sf_free(). */
SfStatus sf_scene_new (SfScene **scene, const SfThumbnail *thumbnail,
                       const SfDetections *detections);

/* The integrals of all fields from the top left corner to a point. */
SfSums sf_scene_sums_to (const SfScene *scene, double x, double y);

double sf_scene_integrate (const SfScene *scene, SfField field, const SfRect *rect);
