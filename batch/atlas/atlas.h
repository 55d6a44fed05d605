/* The files of an atlas: a sheet of sprites as PNG, and their index as JSON. Each icon is filtered
 * as it is added, and nothing is replaced until both files are whole. */
#pragma once

#include "batch/steps.h"
#include "filters/atlas/atlas.h"

/* A sheet has this comment among its first bytes. */
#define SF_ATLAS_MARK "Seamfield sprite sheet"

typedef enum
{
  SF_ATLAS_SHEET,
  SF_ATLAS_INDEX,
  SF_ATLAS_FILES
} SfAtlasFile;

/* outputs.c */

/* Derives the PNG and JSON paths from either name, with or without its extension. */
char **sf_atlas_paths (const char *output);

/* Whether `output` ends in a name, and in none that promises another format than PNG. */
gboolean sf_atlas_check_name (const char *output, GError **error);

/* 2 for "sprite@2x", and 1 if the name tells none. */
double sf_pixel_ratio_by_name (const char *output);

/* Whether both paths may be written. */
gboolean sf_atlas_check_paths (char **paths, gboolean overwrite, GError **error);

/* Whether a file is the sheet or the index of some atlas. */
gboolean sf_is_atlas_file (const char *path);

/* list.c */

/* Returns an array of SfBatchItem, or NULL if the atlas must not be written. An item's name is that
 * of its sprite, and its output is the sheet. Earlier sheets and their indices are no icons. A last
 * item, without a name, stands for the sheet itself. */
GArray *sf_atlas_list (const SfOptions *options, char **paths, GError **error);

static inline gboolean
sf_is_sheet_item (const SfBatchItem *item)
{
  return !item->name;
}

/* Says that there is no atlas, as some icons have failed. Returns FALSE. */
gboolean sf_fail_incomplete (GError **error);

/* writer.c */

typedef struct
{
  SfAtlasRecipe recipe;
  SfSpriteSheet sheet;
  GMutex mutex; /* guards the sheet */
  char **paths; /* by SfAtlasFile */
  SfStagingDir *staging[SF_ATLAS_FILES];
} SfAtlas;

/* `output` is as for sf_atlas_paths(). */
SfAtlas *sf_atlas_new (const SfAtlasRecipe *recipe, const char *output, GError **error);
SfAtlas *sf_atlas_of_options (const SfOptions *options, GError **error);

void sf_atlas_free (SfAtlas *atlas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SfAtlas, sf_atlas_free)

/* Adds the sprite of that item's name, which is UTF-8. These two note in the item how it went, and
 * the first may be called by many threads at once. */
gboolean sf_atlas_add (SfAtlas *atlas, SfIcon *icon, SfJob *job, SfBatchItem *item);
gboolean sf_atlas_write (SfAtlas *atlas, SfBatchItem *item);

/* icon.c: the same for the file of an item. */
gboolean sf_atlas_add_file (SfAtlas *atlas, SfLane *lane, SfBatchItem *item);
