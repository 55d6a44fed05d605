/* What the files about fonts share. */
#pragma once

#include <ft2build.h>
#include <hb.h>

#include FT_FREETYPE_H

#include "filters/atlas/font.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (hb_buffer_t, hb_buffer_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (hb_set_t, hb_set_destroy)

/* font-letters.c */

/* Fails if the recipe's index is not one for fonts. */
SfFont *sf_font_new (const char *name, const SfAtlasRecipe *recipe, GError **error);

/* Whether a character can be a letter of a font. Line breaks and byte order marks cannot. */
gboolean sf_is_letter (gunichar code);

/* The empty pixels of the sheet that a letter needs on each side. */
int sf_letter_margin (const SfAtlasRecipe *recipe);

/* Makes the sprite of art that has that margin, and whose alpha is its shape. */
gboolean sf_letter_make_sprite (const SfAtlasRecipe *recipe, gunichar code, SfIcon *icon,
                                bool finds_flaws, SfSprite *sprite, SfJob *job, GError **error);

/* Each is NULL if the font has none for that character. */
const SfSprite *sf_font_find_sprite (const SfFont *font, gunichar code);
const SfLetter *sf_font_find_letter (const SfFont *font, gunichar code);

/* Compares two structs that start with a code. */
int sf_by_code (gconstpointer one, gconstpointer other);

/* font-face.c: one face of a font file, with its axes set. FreeType reads its outlines, and
 * HarfBuzz its layout. Any number of threads may use it. */

typedef struct
{
  GMappedFile *file;
  FT_Library library;
  FT_Face outlines;
  GMutex mutex; /* guards the outlines */
  hb_font_t *layout;
} SfFace;

/* `axes` is NULL, or like "wght=700,wdth=75". */
SfFace *sf_face_open (const char *path, int index, const char *axes, GError **error);

void sf_face_free (SfFace *face);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SfFace, sf_face_free)

gboolean sf_fail_damaged_font (GError **error);

/* font-chars.c */

/* Those of the `text`, which may spell out codes and ranges. For NULL they are Latin-1, or all that
 * a font without Latin letters has. No other thread may use the face meanwhile. */
hb_set_t *sf_face_choose_characters (SfFace *face, const char *text);

/* font-layout.c */

/* The glyph that a character has when it stands alone, or 0. */
guint sf_face_find_glyph (SfFace *face, gunichar code);

/* The width in ems of a kind of space that the font lacks, as a browser would make it up. */
double sf_face_guess_space (const SfFace *face, gunichar code);

/* Fills in the font's kerning. `glyphs` has one for each of its letters. */
SfStatus sf_face_find_kerning (const SfFace *face, const guint *glyphs, SfFont *font,
                               const SfJob *job);

/* font-glyph.c */

/* Sets a letter's advance and place, and draws it in white for the recipe's filter, with
 * `icon->enlargement` pixels for each of the sheet's. The art of a blank stays empty. */
gboolean sf_face_draw_glyph (SfFace *face, guint glyph, int em_size, const SfAtlasRecipe *recipe,
                             SfLetter *letter, SfIcon *icon, GError **error);
