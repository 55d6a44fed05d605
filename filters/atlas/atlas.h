/* Filtered icons, and their places on a sheet. */
#pragma once

#include <glib.h>

#include "core/plane.h"

typedef struct
{
  char *name;
  SfPlane pixels;   /* perceptual RGBA, in 16 bits */
  gboolean is_deep; /* it needs more than 8 bits */
  gboolean has_alpha;
  int x;
  int y;
} SfSprite;

typedef struct
{
  GArray *sprites; /* of SfSprite */
  int width;
  int height;
} SfSpriteSheet;
