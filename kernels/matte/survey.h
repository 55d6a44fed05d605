/* A trial matte all round an outline, on a reduced picture, from which trimap.c judges the edge. */
#pragma once

#include "matte/matte.h"

enum
{
  SF_SURVEY_CELL = 4 /* pixels on a side, of the cells in which measures are summed */
};

typedef struct
{
  SfBox box;     /* of the picture, that it covers */
  int reduction; /* the picture's pixels on a side of one of its own */
  float size;    /* of the object, in its own pixels: the root of the selected area */

  SfPlane picture;
  SfPlane depth; /* floats: the distance to the outline, positive inside */
  SfPlane band;  /* the trial's trimap */
  SfPlane alpha; /* its result, as 16-bit coverage */
} SfSurvey;

#define SF_AUTO_SURVEY __attribute__ ((cleanup (sf_survey_clear))) SfSurvey

/* How far hair may stand out from the outline, and how deep gaps may go, as shares of the size. */
#define SF_SURVEY_OUTER 0.08f
#define SF_SURVEY_INNER 0.035f

/* Beyond that, the background is looked at up to here. */
#define SF_SURVEY_MARGIN 0.15f

/* Where colours say nothing, a pixel leans to the side on which the selection has it. In hair that
 * side means less. */
enum
{
  SF_LEANING = 20,
  SF_HAIR_LEANING = 10,
};

SF_INLINE uint8_t
sf_trimap_leaning (bool is_inside, int leaning)
{
  return (uint8_t) (SF_TRIMAP_UNKNOWN + (is_inside ? leaning : -leaning));
}

/* The survey starts as zeros, and stays empty if nothing is selected. Clear it even after a
 * failure. */
SfStatus sf_survey_make (SfSurvey *survey, const SfPlane *picture, const SfPlane *selection,
                         SfJob *job);
void sf_survey_clear (SfSurvey *survey);

/* Makes a plane with a float of 0 for each cell. */
SfStatus sf_survey_cells_init (SfPlane *cells, const SfSurvey *survey);

/* The cell of one of the survey's pixels. */
SF_INLINE float *
sf_survey_cell (const SfPlane *cells, int x, int y)
{
  return sf_plane_pixel (cells, x / SF_SURVEY_CELL, y / SF_SURVEY_CELL);
}

typedef enum
{
  SF_SPREAD_MEAN, /* for each pixel, weighted by a tent */
  SF_SPREAD_MOST,
} SfSpread;

/* Replaces each cell by the mean or the greatest of those within `radius` pixels. */
SfStatus sf_survey_cells_spread (SfPlane *cells, float radius, SfSpread spread, const SfJob *job);
