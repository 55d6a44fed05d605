/* Drawn scenes with known figures and faces, and what a resize makes of them. */
#pragma once

#include "pictures.h"

#define REFRAME                  \
  { .restore_size = true,        \
    .method = SF_METHOD_REFRAME, \
    .amount = 100,               \
    .protect_subject = true,     \
    .allow_crop = true,          \
    .allow_warp = true,          \
    .allow_extend = true }

#define SIZE(w, h) ((SfTarget) { .width = (w), .height = (h) })

#define RED 0xff0000ffu

typedef struct
{
  SfPicture picture;
  SfDetections detections; /* empty until a figure is added */
} Scene;

typedef struct
{
  SfPlan *plan;
  SfMap *map;
  SfPlane pixels; /* the scene's guide, rendered */
  SfBox kept;
  unsigned warnings;
} Outcome;

#define AUTO_SCENE __attribute__ ((cleanup (scene_clear))) Scene
#define AUTO_OUTCOME __attribute__ ((cleanup (outcome_clear))) Outcome

void scene_clear (Scene *scene);
void outcome_clear (Outcome *outcome);

void paint_box (SfPlane *pixels, SfBox box, uint32_t color);

/* These tell the detections, and leave the pixels alone. All is ground, unless it is said not to
 * be. */
void detect (Scene *scene, SfDetection kind, SfBox box, float probability);
void add_figure (Scene *scene, SfBox box);
void add_face (Scene *scene, SfBox box);

/* A disc that is a figure. */
void add_ball (Scene *scene, int center_x, int center_y, int radius, uint32_t color);

SfPlan *plan_scene (const Scene *scene, SfRetargetParams params);
Outcome reshape (const Scene *scene, SfRetargetParams params, SfTarget target);

/* The box around all pixels of a colour. */
SfBox find_color (const SfPlane *pixels, uint32_t color);

/* How far the ball of that colour is from round: 0.1 if it is 10% longer than wide. */
double ovality (const SfPlane *pixels, uint32_t color);

bool box_contains (SfBox outer, SfBox inner);
bool boxes_overlap (SfBox a, SfBox b);

/* Whether a box of `a` has the same bytes as the one of `b` with this top left corner. */
bool same_pixels (const SfPlane *a, SfBox box, const SfPlane *b, int left, int top);
