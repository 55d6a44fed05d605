/* What all fonts have in common, wherever their letters come from. */
#include "core/transfer-steps.h"
#include "filters/atlas/font-private.h"

/* The names of the sprites have the order of their letters. */
#define SPRITE_NAME "U+%06X"

SfFont *
sf_font_new (const char *name, const SfAtlasRecipe *recipe, GError **error)
{
  if (recipe->sheet.index == SF_INDEX_TEXTURE_PACKER || recipe->sheet.index == SF_INDEX_MAPLIBRE)
    {
      sf_fail (error, _ ("The indices of TexturePacker and MapLibre are for icons. A font needs "
                         "msdf-atlas-gen's or BMFont's."));
      return NULL;
    }

  SfFont *font = g_new0 (SfFont, 1);

  /* A letter's outermost pixels are as good as empty, so they are the first of the extrusion. */
  font->recipe = *recipe;
  font->recipe.sheet.extrude = MAX (recipe->sheet.extrude - 1, 0);
  font->recipe.distance.params.border = SF_BORDER_RULE_OPEN;

  font->name = g_utf8_make_valid (name, -1);
  font->set = sf_sprite_set_new ();
  font->set->has_equal_sheets = TRUE;
  font->letters = g_array_new (FALSE, TRUE, sizeof (SfLetter));
  font->kerning = g_array_new (FALSE, FALSE, sizeof (SfKerningPair));
  font->missing = g_array_new (FALSE, FALSE, sizeof (gunichar));

  return font;
}

void
sf_font_free (SfFont *font)
{
  g_free (font->name);
  sf_sprite_set_free (font->set);
  g_array_unref (font->letters);
  g_array_unref (font->kerning);
  g_array_unref (font->missing);
  g_free (font);
}

int
sf_by_code (gconstpointer one, gconstpointer other)
{
  return (int) *(const gunichar *) one - (int) *(const gunichar *) other;
}

const SfLetter *
sf_font_find_letter (const SfFont *font, gunichar code)
{
  guint at;

  return g_array_binary_search (font->letters, &code, sf_by_code, &at)
           ? &g_array_index (font->letters, SfLetter, at)
           : NULL;
}

gboolean
sf_is_letter (gunichar code)
{
  const GUnicodeType type = g_unichar_type (code);

  return g_unichar_validate (code) && type != G_UNICODE_CONTROL && type != G_UNICODE_FORMAT
         && type != G_UNICODE_LINE_SEPARATOR && type != G_UNICODE_PARAGRAPH_SEPARATOR;
}

gunichar
sf_letter_of_name (const char *name)
{
  g_autofree char *composed = g_utf8_normalize (name, -1, G_NORMALIZE_NFC);
  guint64 code = 0;

  if (composed && g_utf8_strlen (composed, -1) == 1)
    code = g_utf8_get_char (composed);
  else if (g_ascii_strcasecmp (name, "space") == 0)
    code = ' ';
  else if (g_ascii_strncasecmp (name, "U+", 2) == 0)
    g_ascii_string_to_unsigned (name + 2, 16, 0, G_MAXINT, &code, NULL);

  return sf_is_letter (code) ? code : 0;
}

/* A character that cannot be seen alone is listed by its code. */
static void
list_character (GString *list, gunichar code)
{
  if (list->len > 0)
    g_string_append_c (list, ' ');

  if (g_unichar_isgraph (code) && !g_unichar_ismark (code)
      && g_unichar_type (code) != G_UNICODE_PRIVATE_USE)
    g_string_append_unichar (list, code);
  else
    g_string_append_printf (list, "U+%04X", code);
}

char *
sf_font_tell_missing (const SfFont *font)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < font->missing->len; i++)
    list_character (list, g_array_index (font->missing, gunichar, i));

  return list->len ? g_strdup_printf (_ ("The font lacks these characters: %s"), list->str) : NULL;
}

char *
sf_font_tell_lost_strokes (const SfFont *font)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < font->letters->len; i++)
    {
      const gunichar code = g_array_index (font->letters, SfLetter, i).code;
      const SfSprite *sprite = sf_font_find_sprite (font, code);

      if (sprite && (sprite->is_empty || (sprite->flaws & SF_FLAW_LOST_PART)))
        list_character (list, code);
    }

  return list->len ? g_strdup_printf (_ ("These letters have strokes or gaps that are too thin for "
                                         "the field. Make them larger on the sheet: %s"),
                                      list->str)
                   : NULL;
}

/* The presentation forms of Arabic, which come later, are what a game that shapes its text uses. */
static gboolean
needs_shaping (gunichar code)
{
  static const gunichar ranges[][2] = {
    { 0x0600, 0x077f }, /* Arabic and Syriac */
    { 0x0900, 0x0dff }, /* from Devanagari to Sinhala */
    { 0x0f00, 0x109f }, /* Tibetan and Myanmar */
    { 0x1780, 0x18af }, /* Khmer and Mongolian */
  };

  for (int i = 0; i < SF_COUNT_OF (ranges); i++)
    if (code >= ranges[i][0] && code <= ranges[i][1])
      return g_unichar_isalpha (code);

  return FALSE;
}

char *
sf_font_tell_unshaped (const SfFont *font)
{
  char letter[8] = "";

  for (guint i = 0; i < font->letters->len && !*letter; i++)
    if (needs_shaping (g_array_index (font->letters, SfLetter, i).code))
      g_unichar_to_utf8 (g_array_index (font->letters, SfLetter, i).code, letter);

  return *letter ? g_strdup_printf (_ ("Letters such as %s change their form within a word, but an "
                                       "index has only one form of each. They will not join."),
                                    letter)
                 : NULL;
}

int
sf_letter_margin (const SfAtlasRecipe *recipe)
{
  return sf_round_up (sf_distance_reach (&recipe->distance.params) * recipe->sheet.pixel_ratio);
}

/* Makes it RGBA, as Godot takes no BMFont whose sheet is plain RGB.
 *
 * Where two letters touch on the sheet, a sampler mixes their rims. Two colours whose medians are
 * both far outside can mix to one that is inside, but greys cannot. So the rim of a multi-channel
 * field becomes the grey of its median. */
static SfStatus
finish_sprite (SfPixmap *art, SfRender render)
{
  const SfSample type = sf_encoding_of (art->format, false).sample;
  const int channels = babl_format_get_n_components (art->format);
  const SfPlane *from = &art->pixels;
  SF_AUTO_PLANE to = { 0 };

  SF_TRY (sf_plane_init (&to, from->width, from->height, from->pixel_size / channels * 4));

  for (int y = 0; y < to.height; y++)
    for (int x = 0; x < to.width; x++)
      {
        const void *pixel = sf_plane_pixel (from, x, y);
        float c[4] = { [3] = channels % 2 ? 1 : sf_load_sample (pixel, channels - 1, type) };

        for (int i = 0; i < 3; i++)
          c[i] = sf_load_sample (pixel, channels < 3 ? 0 : i, type);
        if (SF_RENDER_IS_MULTI_CHANNEL (render)
            && (x == 0 || y == 0 || x == to.width - 1 || y == to.height - 1))
          c[0] = c[1] = c[2] = CLAMP (c[2], fminf (c[0], c[1]), fmaxf (c[0], c[1]));
        for (int i = 0; i < 4; i++)
          sf_store_sample (sf_plane_pixel (&to, x, y), i, type, c[i]);
      }

  SF_SWAP (art->pixels, to);
  art->format = babl_format (type == SF_SAMPLE_U8 ? "R'G'B'A u8" : "R'G'B'A u16");

  return SF_OK;
}

gboolean
sf_letter_make_sprite (const SfAtlasRecipe *recipe, gunichar code, SfIcon *icon, bool finds_flaws,
                       SfSprite *sprite, SfJob *job, GError **error)
{
  SfAtlasRecipe own = *recipe;
  SfDistanceParams *params = &own.distance.params;
  SfIconShape shape;

  own.sheet.trim = false;
  params->padding = params->cell_width = params->cell_height = 0;
  params->invert = false;
  params->border = SF_BORDER_RULE_OPEN;
  sprite->name = g_strdup_printf (SPRITE_NAME, code);

  return sf_succeeded (sf_icon_find_shape (icon, &own, &shape, job), job, error)
         && sf_sprite_draw (&own, icon, &shape, finds_flaws, sprite, job, error)
         && sf_succeeded (finish_sprite (&sprite->art, params->render), job, error);
}

static int
by_name (gconstpointer sprite, gconstpointer name)
{
  return strcmp (((const SfSprite *) sprite)->name, name);
}

const SfSprite *
sf_font_find_sprite (const SfFont *font, gunichar code)
{
  g_autofree char *name = g_strdup_printf (SPRITE_NAME, code);
  guint at;

  return g_array_binary_search (font->set->sprites, name, by_name, &at)
           ? sf_sprite_at (font->set, at)
           : NULL;
}

gboolean
sf_font_pack (SfFont *font, GError **error)
{
  return sf_pack (font->set, &font->recipe.sheet, error);
}
