/* The cells of a scene, and the things that they form. Places are shares of the picture's sides. */
#pragma once

#include "core/rect.h"

enum
{
  SF_SCENE_MAX_SIDE = 128,
  SF_SCENE_MAX_THINGS = 48,
};

/* A smaller face, or figure, is part of the scenery. */
#define SF_NOTABLE_FACE 0.0012
#define SF_NOTABLE_FIGURE 0.01

typedef enum
{
  SF_THING_FIGURE,
  SF_THING_FACE,
  SF_THING_SUBJECT,
} SfThingKind;

/* A connected area of one kind. Figures that touch form one, unless only one is the subject. */
typedef struct
{
  SfThingKind kind;
  int number; /* which keeps their order definite */
  SfRect bounds;
  double area;
  double center[2];
  double weight; /* what it costs to lose all of it: about 1 for all of a kind */
  int size[2];   /* of the grid of cells */
  float before[2][SF_SCENE_MAX_SIDE + 1]; /* by axis, the share of it before each line of cells */
} SfThing;

typedef struct
{
  float probability[3]; /* by SfThingKind */
  float detail;         /* from 0 to 1 */
  float structure;      /* the same, for edges that agree in direction: what people have built */
  float slant;          /* the same, for those of them that are neither level nor upright */
  float figure_area;    /* of the figure that it belongs to, or 0 */
  bool is_head;
  bool is_protected;
  bool is_background; /* by the user's hint */
} SfSceneCell;

typedef struct
{
  SfSceneCell *cells; /* in rows */
  int size[2];
  bool is_detected; /* by the network, and not guessed from colours */
} SfCellGrid;

/* Lists and weighs up to SF_SCENE_MAX_THINGS, and gives the cells their `figure_area` and
 * `is_head`. */
SfStatus sf_things_find (SfThing *things, int *count, const SfCellGrid *grid);

/* The share of a thing that lies between two places along an axis. */
double sf_thing_share (const SfThing *thing, SfAxis axis, double begin, double end);

/* Whether a thing is a face, and large enough to be more than scenery. */
bool sf_is_notable_face (const SfThing *thing);

/* The box around the head that a face belongs to. */
SfRect sf_head_bounds (const SfThing *face);
