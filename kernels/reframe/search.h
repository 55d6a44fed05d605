/* The search for the cheapest way to the target's shape. */
#pragma once

#include "reframe/framing.h"

/* What makes up the change of shape that a crop leaves. */
typedef enum
{
  SF_REST_NONE,
  SF_REST_WARP,
  SF_REST_EXTEND,  /* a plain border, or bars */
  SF_REST_CONTENT, /* a fill */
  SF_REST_BLUR,
  SF_REST_GROUND, /* the crop is not searched for: see sf_extend_whole() */
} SfRest;

typedef struct
{
  SfInterval crop[2];
  SfRest rest;
  double cost; /* infinite if there is no such candidate */
} SfCandidate;

/* It always shows the scene's lead, unless the user has asked for something else. */
SfCandidate sf_search_best (const SfReframeTask *task);

/* The best plain crop that is unlike each of `count` others, and cuts no face. */
SfCandidate sf_search_unlike (const SfReframeTask *task, const SfCandidate *others, int count);
