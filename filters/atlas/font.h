/* Fonts for games: a sprite for each letter, and the metrics that set them as text. The letters
 * come from a font file or from a painting. Their sprites are packed as any others are. */
#pragma once

#include "filters/atlas/atlas.h"

/* Lengths are in pixels of the sheet, from the pen's place on the baseline. Y points down. */
typedef struct
{
  gunichar code;
  double advance;
  int left; /* of its sprite, unless it is blank and has none */
  int top;
} SfLetter;

typedef struct
{
  gunichar left;
  gunichar right;
  double shift; /* is added to the advance of the left letter */
} SfKerningPair;

typedef struct
{
  char *name;
  SfAtlasRecipe recipe; /* by which its sprites are packed and composed */
  SfSpriteSet *set;

  int em_size;
  double line_height;
  double ascent;
  double descent;
  double underline; /* its middle */
  double underline_thickness;

  GArray *letters; /* of SfLetter, in the order of their codes */
  GArray *kerning; /* of SfKerningPair, likewise */
  GArray *missing; /* of gunichar: what was asked for, but is not there */
} SfFont;

void sf_font_free (SfFont *font);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SfFont, sf_font_free)

/* The preset that suits a font file, or a painted font, if the user has chosen none. */
#define SF_FONT_PRESET "msdf"
#define SF_PAINTED_FONT_PRESET "sprites"

/* Each of the three functions that make a font reports to the job, and sets no error if that is
 * cancelled. A letter gets the margin that its field or effect needs, whatever the recipe's padding
 * is. */

/* From outlines, by the recipe's em size, characters and axes. `face` counts the faces of a
 * collection from 0. Its upper half may name an instance of a variable font, as in Fontconfig. */
SfFont *sf_font_from_file (const char *path, int face, const SfAtlasRecipe *recipe, SfJob *job,
                           GError **error);

/* From a picture whose cells hold the recipe's characters in reading order. A line of those is a
 * row. Without a size for the cells, the lines tell it. */
SfFont *sf_font_from_grid (const char *name, const SfPixmap *grid, const SfAtlasRecipe *recipe,
                           SfJob *job, GError **error);

typedef struct
{
  gunichar code;
  SfPixmap art;
  int top; /* of the layer in its image */
} SfLetterLayer;

/* From layers that stand in one or more rows, or that have one height. */
SfFont *sf_font_from_layers (const char *name, const SfLetterLayer *layers, guint count,
                             const SfAtlasRecipe *recipe, SfJob *job, GError **error);

/* The letter that a layer's name stands for: "A", "U+0041" or "space". Otherwise 0. */
gunichar sf_letter_of_name (const char *name);

/* Each is a warning that lists characters, or NULL if there are none. */
char *sf_font_tell_missing (const SfFont *font);
char *sf_font_tell_lost_strokes (const SfFont *font);
char *sf_font_tell_unshaped (const SfFont *font);

/* Packs the sprites, so that sf_compose_sheet() can draw them. */
gboolean sf_font_pack (SfFont *font, GError **error);

/* Adds the indices of a packed font, as sf_index_sprites() does. */
gboolean sf_font_index (const SfFont *font, const char *stem, GArray *indices, GError **error);

/* Sets UTF-8 text as a game would, with `size` pixels to the em, and makes `picture`: 8-bit RGBA
 * with straight alpha. A field is drawn in white, by the manual's shader. The font need not be
 * packed. */
gboolean sf_font_draw_text (const SfFont *font, const char *text, double size, SfPlane *picture,
                            GError **error);

typedef struct
{
  int face;
  char *family;
  char *style;
} SfFaceName;

/* Returns an array of SfFaceName: a file's faces, and the named instances of those that vary. */
GArray *sf_font_list_faces (const char *path, GError **error);
