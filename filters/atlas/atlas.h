/* Sprite sheets: from the pictures of icons to the pixels of a sheet and the text of its index. */
#pragma once

#include <math.h>

#include "filters/distance/distance.h"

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

/* All that decides what the sprites and the sheet look like. */
typedef struct
{
  SfAtlasSettings sheet;
  SfDistanceSettings distance; /* its lengths are for a pixel ratio of 1 */
  bool is_invert_given;        /* so the user has said where the shapes are */
  double svg_zoom;             /* an icon's pixels for each that an SVG file states */
} SfAtlasRecipe;

/* Fails if a sheet cannot hold the filter's results. */
gboolean sf_atlas_check_recipe (const SfAtlasRecipe *recipe, GError **error);

/* The art that a sprite is made from. */
typedef struct
{
  SfPixmap art;

  /* Of a drawing: its pixels for each of the original's, along a side, and the last columns and
   * rows, which it does not fill if its size is fractional. Otherwise 0. */
  int enlargement;
  int spare_columns;
  int spare_rows;
} SfIcon;

static inline void
sf_icon_clear (SfIcon *icon)
{
  sf_pixmap_clear (&icon->art);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SfIcon, sf_icon_clear)

/* What a length may exceed a whole number by, from rounding in its unit or in a quotient. */
#define SF_LENGTH_SLACK 1e-3

static inline int
sf_round_up (double length)
{
  return (int) fmax (ceil (length - SF_LENGTH_SLACK), 1);
}

/* A sprite's pixels for each of the original's, along a side. */
static inline double
sf_sprite_scale (const SfAtlasRecipe *recipe)
{
  return recipe->sheet.pixel_ratio / recipe->distance.params.downscale;
}

/* Whether the sprite of an original of that size fits on a sheet. */
gboolean sf_sprite_check_size (const SfAtlasRecipe *recipe, double width, double height,
                               GError **error);

typedef struct
{
  char *name;
  SfPlane pixels;   /* perceptual RGBA, in 16 bits */
  gboolean is_deep; /* it needs more than 8 bits */
  gboolean has_alpha;
  gboolean is_empty; /* no shape was found in its icon */
  int x;
  int y;
} SfSprite;

typedef struct
{
  GArray *sprites; /* of SfSprite */
  int width;
  int height;
} SfSpriteSheet;

GArray *sf_sprite_array_new (void);

/* Makes all of a sprite but its name and place. It is just what Distance Field gives. The icon may
 * be enlarged for that. Any number of threads may call this at once. */
gboolean sf_sprite_make (const SfAtlasRecipe *recipe, SfIcon *icon, SfSprite *sprite, SfJob *job,
                         GError **error);

/* Sets the sheet's size and each sprite's place, and sorts them by name. No sprite is turned, since
 * MapLibre cannot turn it back. */
gboolean sf_pack (SfSpriteSheet *sheet, const SfAtlasSettings *settings, GError **error);

/* Makes its pixels. They are RGB, with alpha and 16 bits if any sprite needs them. */
gboolean sf_compose_sheet (const SfSpriteSheet *sheet, const SfAtlasRecipe *recipe,
                           SfPixmap *pixels, GError **error);

/* Whether the sprites are pictures, or the kind of field that MapLibre's shader reads. */
gboolean sf_suits_maplibre (const SfDistanceSettings *distance);

/* The JSON that tells where each sprite is. `image` is the name of the sheet's file, in UTF-8. */
char *sf_index_text (const SfSpriteSheet *sheet, const char *image, const SfAtlasSettings *settings,
                     const SfDistanceSettings *distance);

/* The rest is for sf_sprite_make(). */

/* Gives an icon at least as many pixels as its sprite will have. */
gboolean sf_icon_enlarge (SfIcon *icon, const SfAtlasRecipe *recipe, SfJob *job, GError **error);

/* Perceptual RGB, and alpha. */
typedef struct
{
  guint16 color[3];
  guint16 alpha;
} SfIconPixel;

/* Where an icon's shape is. The icons of one atlas differ in that, so no one setting serves all. */
typedef struct
{
  SfSource source;
  double threshold;
  gboolean is_empty;

  /* If the source is the selection, then that is how far each pixel is from the ground. It is whole
   * at this contrast. */
  SfIconPixel ground;
  int contrast;
} SfIconShape;

/* Unless the recipe says where it is, the shape is what differs from the ground, which is
 * transparency, or else the colour of the border. An icon of one colour is a filled rectangle. */
SfStatus sf_icon_find_shape (const SfIcon *icon, const SfAtlasRecipe *recipe, SfIconShape *shape,
                             const SfJob *job);

/* Makes the coverage of such a selection. The icon may have been enlarged since. */
SfStatus sf_icon_select_shape (const SfIcon *icon, const SfIconShape *shape, SfPlane *coverage,
                               const SfJob *job);
