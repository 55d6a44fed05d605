/* All that follows from the roles alone: how many levels the pyramid has, where their targets and
 * sources are, and the order in which the coarsest is filled. The CPU makes it for every back end.
 */
#pragma once

#include "core/plane.h"
#include "fill/level.h"

enum
{
  SF_MAX_LEVELS = 12,
  SF_MAX_SEEDS = 1024,
};

typedef struct
{
  int width;
  int height;
  int pitch;
  size_t start; /* of pixel (0, 0) in a buffer that has the planes of all levels */
  size_t end;   /* of the margin after the last pixel */
  int source_count;
  SfHoleTiles tiles;
} SfLevelLayout;

typedef struct
{
  SfBox window;
  bool is_thin;
  int level_count;
  SfLevelLayout levels[SF_MAX_LEVELS]; /* the finest first */
  uint8_t *states;

  /* Of the coarsest level. */
  int ring_count;
  int seed_count;
  SfCoord seeds[SF_MAX_SEEDS]; /* sources, evenly spread */
} SfFillLayout;

SF_INLINE uint8_t *
sf_layout_row (const SfFillLayout *layout, int number, int y)
{
  const SfLevelLayout *level = &layout->levels[number];

  return layout->states + level->start + (ptrdiff_t) y * level->pitch;
}

/* Of a pixel that may be anywhere. */
SF_INLINE uint8_t
sf_layout_state (const SfFillLayout *layout, int number, SfCoord pixel)
{
  const SfLevelLayout *level = &layout->levels[number];

  return (unsigned) pixel.x < (unsigned) level->width
             && (unsigned) pixel.y < (unsigned) level->height
           ? sf_layout_row (layout, number, pixel.y)[pixel.x]
           : SF_FILL_ABSENT | SF_RING_ABSENT << SF_RING_SHIFT;
}

SF_INLINE SfFillRole
sf_layout_role (const SfFillLayout *layout, int number, SfCoord pixel)
{
  return sf_layout_state (layout, number, pixel) & SF_STATE_ROLE;
}

SF_INLINE bool
sf_layout_is_known (const SfFillLayout *layout, int number, SfCoord pixel)
{
  return sf_layout_state (layout, number, pixel) >> SF_RING_SHIFT == SF_RING_KNOWN;
}

#define SF_AUTO_FILL_LAYOUT __attribute__ ((cleanup (sf_fill_layout_clear))) SfFillLayout

/* The window must hold material. Objects, and the holes outside `bounds`, become absent. Clear the
 * layout even after a failure. */
SfStatus sf_fill_layout_init (SfFillLayout *layout, const SfPlane *roles, SfBox bounds,
                              SfBox window, const SfJob *job);

void sf_fill_layout_clear (SfFillLayout *layout);
