/* The files of an atlas: sheets of sprites as PNG, and their indices. Each icon is filtered as it
 * is added, and nothing is replaced until all files are whole. */
#pragma once

#include "batch/atlas/font-options.h"
#include "batch/steps.h"
#include "filters/atlas/font.h"

/* outputs.c */

/* An `output` is the path of the first sheet or of its index, with or without the extension. */
char *sf_atlas_stem (const char *output);
char *sf_atlas_path (const char *output, int sheet, const char *extension);

/* Whether `output` ends in a name, and in none that promises another format than PNG. */
gboolean sf_atlas_check_name (const char *output, GError **error);

/* 2 for "sprite@2x", and 1 if the name tells none. */
double sf_pixel_ratio_by_name (const char *output);

/* The comment by which a sheet, and each of `indices` that is named after it, is known later. */
char *sf_sheet_comment (int sheet, const GArray *indices);

/* The paths of the files that the last run has written for that output. */
char **sf_atlas_files (const char *output);

/* Whether the file at `path` may be written or removed. */
gboolean sf_atlas_check_path (const char *path, gboolean overwrite, GError **error);

/* The same for the files that are known before any sprite is made. */
gboolean sf_atlas_check_output (const char *output, const SfAtlasSettings *settings,
                                GError **error);

/* Whether a file is a sheet or an index of some atlas. */
gboolean sf_is_atlas_file (const char *path);

/* list.c */

/* 2 for the icon "pin@2x.png", and 1 if the name tells none. */
double sf_density_by_name (const char *path);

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
  SfSpriteSet *set;
  GMutex mutex; /* guards the set */
  char *path;   /* of the first sheet */
  SfStagingDir *staging;
  SfFont *font; /* owned; if there is one, it is written in the place of the set */
} SfAtlas;

/* Without an `output`, it is a draft: sf_atlas_write() packs it and warns, but makes no file. */
SfAtlas *sf_atlas_new (const SfAtlasRecipe *recipe, const char *output, GError **error);
SfAtlas *sf_atlas_of_options (const SfOptions *options, GError **error);
SfAtlasRecipe sf_recipe_of_options (const SfOptions *options);

void sf_atlas_free (SfAtlas *atlas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SfAtlas, sf_atlas_free)

/* Adds the sprite of that item's name, which is UTF-8. These two note in the item how it went, and
 * the first may be called by many threads at once. */
gboolean sf_atlas_add (SfAtlas *atlas, SfIcon *icon, SfJob *job, SfBatchItem *item);
gboolean sf_atlas_write (SfAtlas *atlas, SfBatchItem *item);

/* The end of sf_atlas_add(): takes the sprites that were made of an item, and warns of flaws. */
void sf_atlas_take_all (SfAtlas *atlas, GArray *sprites, SfBatchItem *item);

/* publish.c: writes the sheets of a packed atlas and an array of SfIndexFile, or changes nothing.
 * What is left of an earlier atlas of that name is removed. */
gboolean sf_atlas_publish (const SfAtlas *atlas, const GArray *indices, GError **error);

/* font.c: reads the font of an item's file, and writes the atlas's font. */
gboolean sf_atlas_add_font (SfAtlas *atlas, SfLane *lane, SfBatchItem *item);
gboolean sf_atlas_write_font (const SfAtlas *atlas, SfBatchItem *item);

/* icon.c: adds the sprites of an item's file. */
gboolean sf_atlas_add_file (SfAtlas *atlas, SfLane *lane, SfBatchItem *item);
