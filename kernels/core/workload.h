/* What a task tells of itself, so that `auto` can choose a side for it. */
#pragma once

#include <stdbool.h>

/* Tasks of one kind take about the same time for the same number of pixels, so each kind has rates
 * of its own. The pixels are those of the input, unless a comment names others. */
typedef enum
{
  SF_KIND_THUMBNAIL,   /* a plan without seams */
  SF_KIND_FAST_SEAMS,  /* of all seams */
  SF_KIND_EXACT_SEAMS, /* of all seams */
  SF_KIND_RESAMPLE_8,  /* of the source and the target, which have 8 bits a sample */
  SF_KIND_RESAMPLE,    /* the same for deeper ones */
  SF_KIND_PIXEL_FIELD,
  SF_KIND_SUBPIXEL_FIELD,
  SF_KIND_DRAWING,    /* of a field that is at hand */
  SF_KIND_MSDF,       /* of the band along the outline */
  SF_KIND_FILL,       /* of the hole */
  SF_KIND_FILL_DRAFT, /* of the window */
  SF_KIND_FLOW,
  SF_KIND_MATTE,        /* of the finest level's spans */
  SF_KIND_MATTE_COLORS, /* the same */
  SF_KIND_COUNT,
} SfTaskKind;

typedef struct
{
  SfTaskKind kind;
  double pixels;
  double gpu_bytes; /* the most that it holds on the card at a time */
  bool may_spill;   /* if that does not fit, the CPU does the task even where the card was chosen */
} SfWorkload;
