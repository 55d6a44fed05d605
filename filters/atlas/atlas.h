/* Sprite sheets: from the pictures of icons to the pixels of a sheet and the text of its index. */
#pragma once

#include <math.h>

#include "filters/distance/distance.h"

typedef enum
{
  SF_INDEX_AUTO, /* by the input, unless a preset puts its own in the place of this */
  SF_INDEX_TEXTURE_PACKER,
  SF_INDEX_MAPLIBRE,
  SF_INDEX_MSDF_ATLAS_GEN,
  SF_INDEX_BMFONT,
  SF_INDEX_BMFONT_XML,
} SfIndexFormat;

typedef struct
{
  SfIndexFormat index;
  double pixel_ratio;
  int max_size;
  bool power_of_two;
  int extrude;
  bool trim;

  /* Of a font. The texts are NULL if they were not given. */
  double em_size;
  const char *chars;
  const char *axis;
  int letter_spacing; /* or -1 */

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

/* The recipe for a file that has so many pixels along a side for each of the usual ones. */
SfAtlasRecipe sf_recipe_for_density (const SfAtlasRecipe *recipe, double density);

/* Where MapLibre may stretch an icon to fit a label, and where the label goes. */
typedef struct
{
  enum
  {
    SF_MARK_STRETCH,
    SF_MARK_CONTENT
  } kind;
  SfAxis axis;
  double start;
  double end;
} SfStretchMark;

/* The art that a sprite is made from. */
typedef struct
{
  SfPixmap art;

  /* Of a drawing: its pixels for each of the original's, along a side, and the last columns and
   * rows, which it does not fill if its size is fractional. Otherwise 0. */
  int enlargement;
  int spare_columns;
  int spare_rows;

  /* Of a layer: the image's canvas, measured from the art's top left corner. Otherwise zeros. */
  SfBox canvas;

  GArray *marks; /* of SfStretchMark, in the original's pixels; or NULL */

  /* Of a frame of an animation. Otherwise zeros. */
  gboolean is_frame;
  int frame;    /* from 0 */
  int duration; /* in milliseconds */
} SfIcon;

static inline void
sf_icon_clear (SfIcon *icon)
{
  sf_pixmap_clear (&icon->art);
  g_clear_pointer (&icon->marks, g_array_unref);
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

/* Whether the sprites are the icons in their own colours, and not data. */
static inline bool
sf_sprites_are_pictures (const SfDistanceSettings *distance)
{
  return sf_distance_uses_art (distance) && sf_distance_channel (distance) == SF_CHANNEL_GRAY;
}

/* Whether the sprite of an original of that size, or of each of its cells, fits on a sheet. */
gboolean sf_sprite_check_size (const SfAtlasRecipe *recipe, double width, double height,
                               GError **error);

/* What a person should check in a sprite. */
typedef enum
{
  SF_FLAW_LOST_PART = 1 << 0,   /* that is too thin or too faint for a field */
  SF_FLAW_LOST_COLORS = 1 << 1, /* that draw something inside its outline */
  SF_FLAW_SHORT_CELL = 1 << 2,  /* at the end of a grid that its cells do not divide */
} SfSpriteFlaws;

typedef struct
{
  char *name;

  /* Perceptual grey or RGB, with the alpha and the bits that it needs. A sprite without pixels,
   * such as a font's space, takes no room. */
  SfPixmap art;
  gboolean is_empty; /* no shape was found in its icon */
  SfSpriteFlaws flaws;

  /* What it was trimmed from, measured from its own top left corner. */
  SfBox source;
  GArray *marks; /* of SfStretchMark, in its own pixels and in order; or NULL */

  /* The name of the animation that it is a frame of, or NULL. */
  char *animation;
  gboolean is_guessed; /* only a number at the end of its name says so */
  guint64 frame;
  int duration; /* in milliseconds, or 0 */

  /* Its place, once it is packed. Equal sprites share one. */
  int sheet;
  int x;
  int y;
} SfSprite;

void sf_sprite_clear (SfSprite *sprite);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SfSprite, sf_sprite_clear)

/* Makes all of a sprite but its name and place. It is just what Distance Field gives, trimmed if
 * the recipe says so. The icon may be enlarged for that. Any number of threads may call this at
 * once. */
gboolean sf_sprite_make (const SfAtlasRecipe *recipe, SfIcon *icon, SfSprite *sprite, SfJob *job,
                         GError **error);

/* Adds an icon to an array of SfSprite: as one sprite of that name, or as a frame NAME_0, NAME_1
 * and so on for each cell of a grid. Unlike sf_sprite_make(), it cuts a symbol out of its plate,
 * and looks for flaws. */
gboolean sf_sprites_of_icon (const SfAtlasRecipe *recipe, SfIcon *icon, const char *name,
                             GArray *sprites, SfJob *job, GError **error);

/* Cuts off the margins that mean nothing, and moves the sprite's source to match. */
SfStatus sf_sprite_trim (SfSprite *sprite, const SfAtlasRecipe *recipe, const SfJob *job);

/* The sprites of an atlas, and the sheets that they lie on. */
typedef struct
{
  GArray *sprites;           /* of SfSprite, which it owns */
  GArray *sheets;            /* of SfBox; empty until the sprites are packed */
  gboolean has_equal_sheets; /* its index can state only one size for all */
} SfSpriteSet;

SfSpriteSet *sf_sprite_set_new (void);
void sf_sprite_set_free (SfSpriteSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SfSpriteSet, sf_sprite_set_free)

static inline SfSprite *
sf_sprite_at (const SfSpriteSet *set, guint index)
{
  return &g_array_index (set->sprites, SfSprite, index);
}

static inline SfBox
sf_sheet_box (const SfSpriteSet *set, guint sheet)
{
  return g_array_index (set->sheets, SfBox, sheet);
}

/* Sets the sheets and each sprite's place, and sorts the sprites by name. There are further sheets
 * only if one is too small, and the index allows them. No sprite is turned, since MapLibre cannot
 * turn it back. A set may be packed again, with other settings. */
gboolean sf_pack (SfSpriteSet *set, const SfAtlasSettings *settings, GError **error);

/* Makes the pixels of one sheet. They are RGB, with alpha and 16 bits if any sprite of the set
 * needs them. */
gboolean sf_compose_sheet (const SfSpriteSet *set, int sheet, const SfAtlasRecipe *recipe,
                           SfPixmap *pixels, GError **error);

/* Perceptual RGB, and alpha. */
typedef struct
{
  guint16 color[3];
  guint16 alpha;
} SfIconPixel;

#define SF_ICON_PIXEL_ENCODING "R'G'B'A u16"

/* Of the samples as they are stored, since that is how an edge was mixed. */
static inline int
sf_lightness_of (const SfIconPixel *pixel)
{
  return (5 * pixel->color[0] + 9 * pixel->color[1] + 2 * pixel->color[2]) / 16;
}

/* What lies between the sprites means "nothing": no colour, far outside, or no slope. */
SfIconPixel sf_sheet_ground (const SfDistanceParams *params);

/* The frames of one animation, in their order. */
typedef struct
{
  const char *name;  /* empty if the frames' names are only numbers */
  GPtrArray *frames; /* of the set's SfSprite */
} SfAnimation;

/* Returns an array of SfAnimation, by name. */
GArray *sf_animations_of (const SfSpriteSet *set);

gboolean sf_has_field_in_alpha (const SfDistanceSettings *distance);

/* Whether the sprites are pictures, or the kind of field that MapLibre's shader reads. */
gboolean sf_suits_maplibre (const SfDistanceSettings *distance);

/* "sdf", "msdf" or "mtsdf". NULL unless a shader can get a signed distance from the sprites. */
const char *sf_field_type (const SfDistanceParams *params);

/* STEM.png for the sheet 0 and the extension ".png", STEM-2.png for the next, and so on. */
char *sf_sheet_name (const char *stem, int sheet, const char *extension);

/* A file that tells where the sprites are. */
typedef struct
{
  int sheet;             /* that it is named after */
  const char *extension; /* ".json" or ".fnt" */
  char *text;
} SfIndexFile;

/* Returns an array of SfIndexFile, which owns their texts. */
GArray *sf_index_array_new (void);

/* Adds the indices of a packed set. `stem` is that of the sheets' names, in UTF-8 and without a
 * folder. */
gboolean sf_index_sprites (const SfSpriteSet *set, const SfAtlasRecipe *recipe, const char *stem,
                           GArray *indices, GError **error);

/* The rest are the steps from an icon to its sprites. */

/* Gives an icon at least as many pixels as its sprite will have. */
gboolean sf_icon_enlarge (SfIcon *icon, const SfAtlasRecipe *recipe, SfJob *job, GError **error);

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

  /* The lightness of a plate, and of the symbol that is cut out of it. Otherwise they are equal. */
  int plate;
  int symbol;
  SfSpriteFlaws flaws;
} SfIconShape;

/* Unless the recipe says where it is, the shape is what differs from the ground, which is
 * transparency, or else the colour of the border. An icon of one colour is a filled rectangle. */
SfStatus sf_icon_find_shape (const SfIcon *icon, const SfAtlasRecipe *recipe, SfIconShape *shape,
                             const SfJob *job);

/* Makes the coverage of such a selection. The icon may have been enlarged since. */
SfStatus sf_icon_select_shape (const SfIcon *icon, const SfIconShape *shape, SfPlane *coverage,
                               const SfJob *job);

/* Whether a cell of the icon that has this shape shows nothing but the ground. */
SfStatus sf_icon_is_blank (const SfIcon *cell, const SfIconShape *shape, bool *is_blank,
                           const SfJob *job);

/* Makes a plane of SfIconPixel. It leaves out the spare pixels. */
SfStatus sf_icon_read (const SfIcon *icon, SfPlane *pixels, const SfJob *job);

/* Where a field takes the place of an icon that is a symbol on a plate, makes the symbol a hole. */
SfStatus sf_icon_find_plate (const SfIcon *icon, const SfAtlasRecipe *recipe, SfIconShape *shape,
                             const SfJob *job);

/* As sf_sprite_make(), for a shape that has been found. */
gboolean sf_sprite_draw (const SfAtlasRecipe *recipe, SfIcon *icon, const SfIconShape *shape,
                         bool finds_flaws, SfSprite *sprite, SfJob *job, GError **error);

/* Whether a signed `field`, which was made from `art` and its `selection` with these settings,
 * fails to draw a part or a gap of the shape. */
SfStatus sf_field_has_lost_part (const SfPixmap *art, const SfPlane *selection,
                                 const SfDistanceSettings *settings, const SfPixmap *field,
                                 bool *has_lost, const SfJob *job);
