/* The two files of an atlas: the sheet, and its index. Nothing here calls GIMP. */
#pragma once

#include <glib.h>

/* A sheet has this comment among its first bytes. */
#define SF_ATLAS_MARK "Seamfield sprite sheet"

typedef enum
{
  SF_ATLAS_SHEET,
  SF_ATLAS_INDEX,
  SF_ATLAS_FILES
} SfAtlasFile;

/* The paths of both, from that of either, with or without its extension. */
char **sf_atlas_paths (const char *output);

/* Whether `output` ends in a name, and in none that promises another format than PNG. */
gboolean sf_atlas_check_name (const char *output, GError **error);

/* 2 for "sprite@2x", and 1 if the name tells none. */
double sf_pixel_ratio_by_name (const char *output);

/* Whether both paths may be written. */
gboolean sf_atlas_check_paths (char **paths, gboolean overwrite, GError **error);

/* Whether a file is the sheet or the index of some atlas. */
gboolean sf_is_atlas_file (const char *path);
