/* A font from the outlines in a file. */
#include "filters/atlas/font-private.h"

enum
{
  /* A glyph is drawn with this many pixels for each of its sprite's, along a side, unless the
   * downscale asks for more. But its em stays between these lengths, so that a hairline covers a
   * pixel, and a poster's letter does not take seconds. */
  OVERSAMPLING = 4,
  LEAST_EM = 128,
  AMPLE_EM = 1024,
  SAFE_EM = 32,         /* from which a multi-channel field draws even a hairline font */
  GLYPHS_AT_ONCE = 256, /* between two reports of progress */
  BLANK_BRAILLE = 0x2800,
  BYTES_PER_PIXEL = 12, /* for a sprite, the sheet and its file */
};

/* The work on one character. */
typedef struct
{
  SfLetter letter;
  guint glyph; /* 0 if the font has none */
  SfSprite sprite;
  GError *error;
} Slot;

static void
clear_slot (gpointer data)
{
  Slot *slot = data;

  sf_sprite_clear (&slot->sprite);
  g_clear_error (&slot->error);
}

static GArray *
list_slots (SfFace *face, const char *text)
{
  GArray *slots = g_array_new (FALSE, FALSE, sizeof (Slot));
  g_autoptr (hb_set_t) codes = sf_face_choose_characters (face, text);

  g_array_set_clear_func (slots, clear_slot);
  for (hb_codepoint_t code = HB_SET_VALUE_INVALID; hb_set_next (codes, &code);)
    if (sf_is_letter (code))
      g_array_append_vals (slots, &(Slot) { .letter.code = code }, 1);

  return slots;
}

static void
fill_slot (SfFace *face, int em_size, const SfAtlasRecipe *recipe, Slot *slot)
{
  const double wanted = em_size * fmax (OVERSAMPLING, recipe->distance.params.downscale);
  g_auto (SfIcon) icon = { .enlargement =
                             sf_round_up (CLAMP (wanted, LEAST_EM, AMPLE_EM) / em_size) };
  const bool may_lose_strokes = em_size < SAFE_EM
                                || !SF_RENDER_IS_MULTI_CHANNEL (recipe->distance.params.render);
  SfAtlasRecipe own = *recipe;

  slot->glyph = sf_face_find_glyph (face, slot->letter.code);
  if (!slot->glyph
      || !sf_face_draw_glyph (face, slot->glyph, em_size, recipe, &slot->letter, &icon,
                              &slot->error)
      || !icon.art.format)
    return;

  /* The em size has the pixel ratio in it already, so only the filter's lengths grow by that. */
  own.distance.params.downscale = recipe->sheet.pixel_ratio;
  own.distance.source = SF_SOURCE_ALPHA;
  if (own.distance.precision == SF_PRECISION_SAME)
    own.distance.precision = SF_PRECISION_U8;

  sf_letter_make_sprite (&own, slot->letter.code, &icon, may_lose_strokes, &slot->sprite,
                         &(SfJob) { .threads = 1 }, &slot->error);
}

static gboolean
fill_slots (SfFace *face, int em_size, const SfAtlasRecipe *recipe, GArray *slots, SfJob *job,
            GError **error)
{
  SfMeter meter = { job, .total = slots->len };

  for (guint first = 0; first < slots->len; first += GLYPHS_AT_ONCE)
    {
      Slot *some = &g_array_index (slots, Slot, first);
      const int count = (int) MIN (GLYPHS_AT_ONCE, slots->len - first);

#pragma omp parallel for schedule(dynamic) num_threads(sf_job_threads(job))
      for (int i = 0; i < count; i++)
        fill_slot (face, em_size, recipe, &some[i]);

      for (int i = 0; i < count; i++)
        if (some[i].error)
          return sf_fail (error, "%s", some[i].error->message);
      if (!sf_succeeded (sf_meter_advance (&meter, count), job, error))
        return FALSE;
    }

  return TRUE;
}

/* Many fonts have a blank for each letter that was never drawn, and the outline of a coloured glyph
 * is often empty. A space is never missing, as it needs only a width. */
static gboolean
is_missing (const SfFace *face, const Slot *slot)
{
  const gunichar code = slot->letter.code;
  const gboolean needs_ink = FT_HAS_COLOR (face->outlines)
                               ? g_unichar_isgraph (code)
                               : g_unichar_isalnum (code) || g_unichar_ispunct (code);

  return !g_unichar_isspace (code)
         && (!slot->glyph || (needs_ink && !slot->sprite.name && code != BLANK_BRAILLE));
}

/* Moves the letters and their sprites out of the slots. Returns the glyph of each letter. */
static guint *
gather_letters (const SfFace *face, GArray *slots, SfFont *font)
{
  const SfAtlasSettings *settings = &font->recipe.sheet;
  guint *glyphs = g_new (guint, slots->len);

  for (guint i = 0; i < slots->len; i++)
    {
      Slot *slot = &g_array_index (slots, Slot, i);

      if (is_missing (face, slot))
        {
          g_array_append_val (font->missing, slot->letter.code);
          continue;
        }

      if (!slot->glyph)
        slot->letter.advance = font->em_size * sf_face_guess_space (face, slot->letter.code);
      if (slot->letter.advance > 0)
        slot->letter.advance += MAX (settings->letter_spacing, 0) * settings->pixel_ratio;
      glyphs[font->letters->len] = slot->glyph;
      g_array_append_val (font->letters, slot->letter);
      if (slot->sprite.name)
        g_array_append_val (font->set->sprites, slot->sprite);
      slot->sprite = (SfSprite) { 0 };
    }

  return glyphs;
}

static char *
name_of (FT_Face outlines)
{
  const char *family = outlines->family_name ? outlines->family_name : "Font";

  return g_strjoin (" ", family,
                    g_strcmp0 (outlines->style_name, "Regular") ? outlines->style_name : NULL,
                    NULL);
}

static void
measure_lines (FT_Face outlines, int em_size, SfFont *font)
{
  const double scale = (double) em_size / outlines->units_per_EM;

  font->em_size = em_size;
  font->line_height = outlines->height * scale;
  font->ascent = outlines->ascender * scale;
  font->descent = -outlines->descender * scale;
  font->underline = -outlines->underline_position * scale;
  font->underline_thickness = outlines->underline_thickness * scale;
}

static gboolean
check_sprites (const SfFace *face, const SfFont *font, GError **error)
{
  if (font->set->sprites->len > 0)
    return TRUE;

  return FT_HAS_COLOR (face->outlines)
           ? sf_fail (error, _ ("The font has only coloured pictures for these characters, if any, "
                                "and Seamfield needs outlines."))
           : sf_fail (error, _ ("The font has none of these characters."));
}

SfFont *
sf_font_from_file (const char *path, int index, const SfAtlasRecipe *recipe, SfJob *job,
                   GError **error)
{
  const int em_size = (int) lround (recipe->sheet.em_size * recipe->sheet.pixel_ratio);
  const double side = em_size + 2.0 * sf_letter_margin (recipe);
  g_autoptr (SfFace) face = sf_face_open (path, index, recipe->sheet.axis, error);
  g_autofree char *name = face ? name_of (face->outlines) : NULL;
  g_autoptr (SfFont) font = face ? sf_font_new (name, recipe, error) : NULL;
  g_autoptr (GArray) slots = font ? list_slots (face, recipe->sheet.chars) : NULL;

  if (!font || !sf_check_memory (BYTES_PER_PIXEL * side * side * slots->len, error)
      || !fill_slots (face, em_size, recipe, slots, job, error))
    return NULL;

  measure_lines (face->outlines, em_size, font);

  g_autofree guint *glyphs = gather_letters (face, slots, font);

  return check_sprites (face, font, error)
             && sf_succeeded (sf_face_find_kerning (face, glyphs, font, job), job, error)
           ? g_steal_pointer (&font)
           : NULL;
}
