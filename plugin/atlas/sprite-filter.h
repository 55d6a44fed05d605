/* Makes sprites of icons with the procedure of Distance Field, which runs in this process. So a
 * sprite is just what that filter gives. */
#pragma once

#include "filters/atlas/arguments.h"
#include "filters/atlas/sprite.h"
#include "filters/distance/distance.h"
#include "plugin/atlas/icon.h"

typedef struct
{
  GObject *wishes;             /* the atlas's config, whose lengths are for a pixel ratio of 1 */
  SfDistanceSettings settings; /* the same */
  double pixel_ratio;
  SfIconUse use;
  gboolean finds_shapes; /* for each icon, as the user has not said where they are */
  GimpProcedure *procedure;
  GimpProcedureConfig *config;
} SfSpriteFilter;

/* Fails if a sheet cannot have the filter's results. Clear it in either case. */
gboolean sf_sprite_filter_init (SfSpriteFilter *filter, GimpProcedureConfig *wishes,
                                const SfAtlasSettings *settings, GError **error);
void sf_sprite_filter_clear (SfSpriteFilter *filter);

/* Gives the sprite its pixels, and tells whether there is no shape in them. */
gboolean sf_sprite_filter_run (const SfSpriteFilter *filter, SfIcon *icon, SfSprite *sprite,
                               gboolean *is_empty, GError **error);
