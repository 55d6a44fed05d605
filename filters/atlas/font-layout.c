/* Which glyph a character has, and how pairs of them are kerned. HarfBuzz shapes each pair, so the
 * kerning is the same as in a browser, from whichever table and for whichever axes. */
#include <hb-ot.h>

#include "filters/atlas/font-private.h"

enum
{
  ROWS_AT_ONCE = 64 /* between two questions whether to go on */
};

#define USUAL_SPACE 0.25 /* in ems */

#define WITHOUT(a, b, c, d) \
  { HB_TAG (a, b, c, d), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END }

/* An index has one glyph for each character, whatever stands beside it. */
static const hb_feature_t features[] = { WITHOUT ('l', 'i', 'g', 'a'), WITHOUT ('c', 'l', 'i', 'g'),
                                         WITHOUT ('c', 'a', 'l', 't'),
                                         WITHOUT ('r', 'c', 'l', 't') };

/* A letter that may be kerned. */
typedef struct
{
  gunichar code;
  guint glyph;
  hb_script_t script;
  hb_position_t advance;
} Candidate;

/* Digits and punctuation have none of their own, and the two kinds of kana are kerned together. */
static hb_script_t
script_of (gunichar code)
{
  const hb_script_t script = hb_unicode_script (hb_unicode_funcs_get_default (), code);

  if (script == HB_SCRIPT_KATAKANA)
    return HB_SCRIPT_HIRAGANA;

  return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN
           ? HB_SCRIPT_INVALID
           : script;
}

/* The characters stand from left to right, as a game draws them, in any script. No language is
 * set, so that the user's own changes nothing. Returns whether there is a glyph for each. */
static gboolean
shape (const SfFace *face, hb_buffer_t *buffer, const gunichar *codes, int count,
       hb_script_t script)
{
  hb_buffer_clear_contents (buffer);
  hb_buffer_add_utf32 (buffer, codes, count, 0, count);
  hb_buffer_set_direction (buffer, HB_DIRECTION_LTR);
  hb_buffer_set_script (buffer, script ? script : HB_SCRIPT_LATIN);
  hb_shape (face->layout, buffer, features, G_N_ELEMENTS (features));

  return (int) hb_buffer_get_length (buffer) == count;
}

/* A variable font may swap glyphs along an axis, as for a bold dollar sign. Only shaping tells. */
guint
sf_face_find_glyph (SfFace *face, gunichar code)
{
  hb_codepoint_t glyph;

  /* HarfBuzz reads no Type 1 font. */
  if (!hb_font_get_nominal_glyph (face->layout, code, &glyph))
    {
      g_autoptr (GMutexLocker) lock = g_mutex_locker_new (&face->mutex);

      return FT_Get_Char_Index (face->outlines, code);
    }

  g_autoptr (hb_buffer_t) buffer = hb_buffer_create ();

  hb_buffer_set_flags (buffer, HB_BUFFER_FLAG_PRESERVE_DEFAULT_IGNORABLES);

  return shape (face, buffer, &code, 1, script_of (code))
           ? hb_buffer_get_glyph_infos (buffer, NULL)->codepoint
           : glyph;
}

double
sf_face_guess_space (const SfFace *face, gunichar code)
{
  g_autoptr (hb_buffer_t) buffer = hb_buffer_create ();

  return shape (face, buffer, &code, 1, HB_SCRIPT_INVALID)
             && hb_buffer_get_glyph_infos (buffer, NULL)->codepoint
           ? (double) hb_buffer_get_glyph_positions (buffer, NULL)->x_advance
               / face->outlines->units_per_EM
           : USUAL_SPACE;
}

static void
collect_from_gpos (hb_face_t *tables, hb_set_t *glyphs)
{
  static const hb_tag_t tags[] = { HB_TAG ('k', 'e', 'r', 'n'), HB_TAG ('d', 'i', 's', 't'), 0 };
  g_autoptr (hb_set_t) lookups = hb_set_create ();

  hb_ot_layout_collect_lookups (tables, HB_OT_TAG_GPOS, NULL, NULL, tags, lookups);
  for (hb_codepoint_t lookup = HB_SET_VALUE_INVALID; hb_set_next (lookups, &lookup);)
    hb_ot_layout_lookup_collect_glyphs (tables, HB_OT_TAG_GPOS, lookup, glyphs, glyphs, glyphs,
                                        NULL);
}

/* The older table lists its pairs in words of 16 bits. Taking every word for a glyph finds a few
 * too many, which does no harm. */
static void
collect_from_kern (hb_face_t *tables, hb_set_t *glyphs)
{
  hb_blob_t *table = hb_face_reference_table (tables, HB_TAG ('k', 'e', 'r', 'n'));
  guint size;
  const guint8 *bytes = (const guint8 *) hb_blob_get_data (table, &size);

  for (guint i = 0; i + 1 < size; i += 2)
    hb_set_add (glyphs, bytes[i] << 8 | bytes[i + 1]);

  hb_blob_destroy (table);
}

/* Only the glyphs that the tables mention are paired, which leaves out a font's ideographs. */
static GArray *
find_candidates (const SfFace *face, const guint *glyphs, const GArray *letters)
{
  GArray *candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  g_autoptr (hb_set_t) mentioned = hb_set_create ();

  collect_from_gpos (hb_font_get_face (face->layout), mentioned);
  collect_from_kern (hb_font_get_face (face->layout), mentioned);

  for (guint i = 0; i < letters->len; i++)
    {
      const gunichar code = g_array_index (letters, SfLetter, i).code;
      const Candidate candidate = { code, glyphs[i], script_of (code),
                                    hb_font_get_glyph_h_advance (face->layout, glyphs[i]) };

      if (hb_set_has (mentioned, glyphs[i]) && !g_unichar_ismark (code))
        g_array_append_val (candidates, candidate);
    }

  return candidates;
}

/* In the font's units. Letters of two scripts are never shaped together. */
static int
kerning_of (const SfFace *face, hb_buffer_t *buffer, const Candidate *left, const Candidate *right)
{
  if ((left->script && right->script && left->script != right->script)
      || !shape (face, buffer, (gunichar[]) { left->code, right->code }, 2,
                 left->script ? left->script : right->script))
    return 0;

  const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos (buffer, NULL);
  const hb_glyph_position_t *places = hb_buffer_get_glyph_positions (buffer, NULL);

  return glyphs[0].codepoint == left->glyph && glyphs[1].codepoint == right->glyph
           ? places[0].x_advance - left->advance + places[1].x_offset - places[0].x_offset
           : 0;
}

static void
kern_row (const SfFace *face, const Candidate *left, const GArray *candidates, int *shifts)
{
  g_autoptr (hb_buffer_t) buffer = hb_buffer_create ();

  for (guint i = 0; i < candidates->len; i++)
    shifts[i] = kerning_of (face, buffer, left, &g_array_index (candidates, Candidate, i));
}

SfStatus
sf_face_find_kerning (const SfFace *face, const guint *glyphs, SfFont *font, const SfJob *job)
{
  g_autoptr (GArray) candidates = find_candidates (face, glyphs, font->letters);
  const Candidate *all = (const Candidate *) candidates->data;
  const size_t count = candidates->len;
  const double scale = (double) font->em_size / face->outlines->units_per_EM;
  g_autofree int *shifts = g_new (int, ROWS_AT_ONCE *count);

  for (size_t first = 0; first < count; first += ROWS_AT_ONCE)
    {
      const size_t rows = MIN (ROWS_AT_ONCE, count - first);

#pragma omp parallel for schedule(dynamic) num_threads(sf_job_threads(job))
      for (size_t row = 0; row < rows; row++)
        kern_row (face, &all[first + row], candidates, shifts + row * count);

      for (size_t i = 0; i < rows * count; i++)
        if (shifts[i])
          g_array_append_vals (font->kerning,
                               &(SfKerningPair) { all[first + i / count].code, all[i % count].code,
                                                  shifts[i] * scale },
                               1);

      SF_TRY (sf_meter_advance (&(SfMeter) { .job = job }, 0));
    }

  return SF_OK;
}
