/* An atlas: a sheet of sprites as a PNG file, and their index as JSON. Each icon is filtered as it
 * is added, and nothing is replaced until both files are whole. */
#pragma once

#include "batch/atlas/outputs.h"
#include "batch/staging.h"
#include "plugin/atlas/sprite-filter.h"

typedef struct
{
  SfAtlasSettings settings;
  SfSpriteFilter filter;
  SfSpriteSheet sheet;
  char **paths; /* by SfAtlasFile */
  SfDraft *drafts[SF_ATLAS_FILES];
} SfAtlas;

/* `config` is that of SF_ATLAS_PROCEDURE, and `output` as for sf_atlas_paths(). Unless
 * `is_ratio_given`, a name such as "sprite@2x" sets the pixel ratio. */
SfAtlas *sf_atlas_new (GimpProcedureConfig *config, const char *output, gboolean is_ratio_given,
                       GError **error);

void sf_atlas_free (SfAtlas *atlas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SfAtlas, sf_atlas_free)

/* `name` is UTF-8. `doubt` is set if a person should check the sprite. */
gboolean sf_atlas_add (SfAtlas *atlas, const char *name, SfIcon *icon, char **doubt,
                       GError **error);

/* `doubt` is set if the index's readers would not show the sprites as they are meant. */
gboolean sf_atlas_write (SfAtlas *atlas, char **doubt, GError **error);
