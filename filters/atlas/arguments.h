/* The arguments of a sprite sheet, beyond those of Distance Field. Nothing here calls GIMP. */
#pragma once

#include "filters/common/arguments.h"
#include "filters/distance/distance.h"

#define SF_ATLAS_PROCEDURE "plug-in-seamfield-atlas"

typedef enum
{
  SF_INDEX_AUTO, /* TexturePacker's, unless a preset puts its own in the place of this */
  SF_INDEX_TEXTURE_PACKER,
  SF_INDEX_MAPLIBRE,
} SfIndexFormat;

typedef struct
{
  SfIndexFormat index;
  double pixel_ratio;
  int max_size;
  bool power_of_two;
  int extrude;

  /* The command has an option of its own for the first, and no use for the second. */
  bool overwrite;
  bool merge_groups;
} SfAtlasSettings;

/* For the command and the procedure, and for the procedure alone. */
extern const SfArgument sf_atlas_arguments[];
extern const SfArgument sf_atlas_layer_arguments[];

/* The nick of the index that goes with a preset of Distance Field. */
const char *sf_index_for_preset (const SfPreset *preset);
