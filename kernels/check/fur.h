/* A furry ball on a smooth ground, whose true alpha is known. */
#pragma once

#include "core/plane.h"

typedef struct
{
  SfPlane picture;   /* 8-bit RGBA */
  SfPlane alpha;     /* the truth, as 16-bit coverage */
  SfPlane selection; /* the ball without its fur */
} SfFurBall;

#define SF_AUTO_FUR_BALL __attribute__ ((cleanup (sf_fur_ball_clear))) SfFurBall

/* The colour of the ball and its fur, but for some noise. */
#define SF_FUR_COLOR 0xff2060c0

/* The ball is in the middle, 60% as large as the shorter side, and has fur on its left half. The
 * hairs are up to `length` times its radius long. Clear it even after a failure. */
SfStatus sf_fur_ball_draw (SfFurBall *ball, int width, int height, float length, uint64_t seed);
void sf_fur_ball_clear (SfFurBall *ball);
