/* Which characters are taken from a font file. */
#include "filters/atlas/font-private.h"

enum
{
  LAST_OF_LATIN_1 = 0xff,
  LAST_OF_UNICODE = 0x10ffff,
};

/* The groups are a code and the end of its range as in CSS, a unit of UTF-16 and its low surrogate
 * as in JSON, and a reference of XML in either base. "CPU+2000" is no code. */
#define WRITTEN_CODE                                                         \
  "(?<![G-Zg-z])U\\+([[:xdigit:]]{4,6})(?:-(?:U\\+)?([[:xdigit:]]{4,6}))?,?" \
  "|\\\\u([[:xdigit:]]{4})(?:\\\\u([dD][c-fC-F][[:xdigit:]]{2}))?"           \
  "|&#x([[:xdigit:]]{1,6});|&#([0-9]{1,7});"

enum
{
  GROUP_FIRST = 1,
  GROUP_LAST,
  GROUP_UNIT,
  GROUP_LOW_UNIT,
  GROUP_HEXADECIMAL,
  GROUP_DECIMAL,
};

typedef struct
{
  SfFace *face;
  hb_set_t *codes;
} Choice;

/* A font of icons may have blank letters, from which its ligatures start. A damaged glyph counts,
 * so that drawing it tells of the damage. */
static gboolean
has_ink (SfFace *face, gunichar code)
{
  const guint glyph = sf_face_find_glyph (face, code);
  const FT_Glyph_Metrics *ink = &face->outlines->glyph->metrics;

  return glyph
         && (FT_Load_Glyph (face->outlines, glyph, FT_LOAD_NO_SCALE) != FT_Err_Ok
             || (ink->width > 0 && ink->height > 0));
}

/* Nobody expects a font to fill a range, so only what it has is taken. */
static void
add_range (const Choice *choice, gunichar first, gunichar last)
{
  for (gunichar code = first; code <= MIN (last, LAST_OF_UNICODE); code++)
    if (g_unichar_isspace (code) ? sf_face_find_glyph (choice->face, code) != 0
                                 : has_ink (choice->face, code))
      hb_set_add (choice->codes, code);
}

/* 0 if the group has not matched. */
static gunichar
code_in (const GMatchInfo *match, int group)
{
  g_autofree char *digits = g_match_info_fetch (match, group);

  return digits ? (gunichar) g_ascii_strtoull (digits, NULL, group == GROUP_DECIMAL ? 10 : 16) : 0;
}

static gboolean
take_written_code (const GMatchInfo *match, GString *text, gpointer choice)
{
  const gunichar2 units[] = { code_in (match, GROUP_UNIT), code_in (match, GROUP_LOW_UNIT), 0 };
  const gunichar code = code_in (match, GROUP_FIRST) | code_in (match, GROUP_HEXADECIMAL)
                        | code_in (match, GROUP_DECIMAL);
  g_autofree char *escaped = g_utf16_to_utf8 (units, -1, NULL, NULL, NULL);

  if (code_in (match, GROUP_LAST))
    add_range (choice, code, code_in (match, GROUP_LAST));
  else if (sf_is_letter (code))
    g_string_append_unichar (text, code);
  else if (escaped)
    g_string_append (text, escaped);

  return FALSE;
}

static void
add_characters (hb_set_t *codes, const char *text)
{
  for (const char *at = text; *at; at = g_utf8_next_char (at))
    hb_set_add (codes, g_utf8_get_char (at));
}

/* Text that spells é as e and an accent gets all three, as an engine may ask for either. */
static void
add_text (Choice *choice, const char *written)
{
  g_autoptr (GRegex) pattern = g_regex_new (WRITTEN_CODE, G_REGEX_RAW, 0, NULL);
  g_autofree char *text =
    g_regex_replace_eval (pattern, written, -1, 0, 0, take_written_code, choice, NULL);
  g_autofree char *composed = g_utf8_normalize (text, -1, G_NORMALIZE_NFC);

  add_characters (choice->codes, text);
  add_characters (choice->codes, composed);
}

hb_set_t *
sf_face_choose_characters (SfFace *face, const char *text)
{
  Choice choice = { face, hb_set_create () };

  hb_set_add (choice.codes, ' ');
  if (text)
    add_text (&choice, text);
  else if (has_ink (face, 'A') || has_ink (face, 'a'))
    hb_set_add_range (choice.codes, ' ', LAST_OF_LATIN_1);
  else
    add_range (&choice, ' ', LAST_OF_UNICODE);

  return choice.codes;
}
