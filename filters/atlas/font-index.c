/* The files that tell a game a font's metrics, and where its letters are. */
#include <json-glib/json-glib.h>

#include "filters/atlas/font-private.h"

static double
distance_range (const SfFont *font)
{
  return 2 * font->recipe.distance.params.spread * font->recipe.sheet.pixel_ratio;
}

/* Seven digits place any point of any sheet. Adding zero turns -0 into 0. */
static const char *
format_number (char buffer[G_ASCII_DTOSTR_BUF_SIZE], double number)
{
  return g_ascii_formatd (buffer, G_ASCII_DTOSTR_BUF_SIZE, "%.7g", number + 0.0);
}

#define NUMBER(number) format_number ((char[G_ASCII_DTOSTR_BUF_SIZE]) { 0 }, number)

/* msdf-atlas-gen's JSON. Its lengths are in ems, and Y points up, also on the sheet. It is written
 * line by line, as a tree of a hundred thousand pairs would take longer than all the glyphs. */

static void
add_json_head (GString *json, const SfFont *font)
{
  const SfDistanceParams *params = &font->recipe.distance.params;
  const char *type = sf_field_type (params);
  const SfBox sheet = sf_sheet_box (font->set, 0);
  const double em = font->em_size;
  g_autoptr (JsonNode) node = json_node_init_string (json_node_alloc (), font->name);
  g_autofree char *name = json_to_string (node, FALSE);

  g_string_append_printf (json, "{\n\"atlas\": {\"type\": \"%s\", ", type ? type : "softmask");
  if (type)
    g_string_append_printf (json, "\"distanceRange\": %s, \"distanceRangeMiddle\": %s, ",
                            NUMBER (distance_range (font)),
                            NUMBER ((0.5 - params->edge_value) * distance_range (font)));
  g_string_append_printf (
    json,
    "\"size\": %d, \"width\": %d, \"height\": %d, \"yOrigin\": \"bottom\"},\n\"name\": %s,\n"
    "\"metrics\": {\"emSize\": 1, \"lineHeight\": %s, \"ascender\": %s, \"descender\": %s, "
    "\"underlineY\": %s, \"underlineThickness\": %s},\n",
    font->em_size, sheet.width, sheet.height, name, NUMBER (font->line_height / em),
    NUMBER (font->ascent / em), NUMBER (-font->descent / em), NUMBER (-font->underline / em),
    NUMBER (font->underline_thickness / em));
}

static void
add_bounds (GString *json, const char *name, int left, int top, const SfPlane *pixels, double unit)
{
  g_string_append_printf (json,
                          ", \"%s\": {\"left\": %s, \"bottom\": %s, \"right\": %s, \"top\": %s}",
                          name, NUMBER (left / unit), NUMBER ((top - pixels->height) / unit),
                          NUMBER ((left + pixels->width) / unit), NUMBER (top / unit));
}

static void
add_json_glyph (GString *json, const SfFont *font, const SfLetter *letter)
{
  const SfSprite *sprite = sf_font_find_sprite (font, letter->code);

  g_string_append_printf (json, "\n{\"unicode\": %u, \"advance\": %s", letter->code,
                          NUMBER (letter->advance / font->em_size));
  if (sprite)
    {
      add_bounds (json, "planeBounds", letter->left, -letter->top, &sprite->art.pixels,
                  font->em_size);
      add_bounds (json, "atlasBounds", sprite->x, sf_sheet_box (font->set, 0).height - sprite->y,
                  &sprite->art.pixels, 1);
    }

  g_string_append_c (json, '}');
}

static char *
json_of (const SfFont *font)
{
  GString *json = g_string_new (NULL);

  add_json_head (json, font);
  g_string_append (json, "\"glyphs\": [");
  for (guint i = 0; i < font->letters->len; i++)
    add_json_glyph (g_string_append (json, i ? "," : ""), font,
                    &g_array_index (font->letters, SfLetter, i));

  g_string_append (json, "\n],\n\"kerning\": [");
  for (guint i = 0; i < font->kerning->len; i++)
    {
      const SfKerningPair *pair = &g_array_index (font->kerning, SfKerningPair, i);

      g_string_append_printf (json, "%s\n{\"unicode1\": %u, \"unicode2\": %u, \"advance\": %s}",
                              i ? "," : "", pair->left, pair->right,
                              NUMBER (pair->shift / font->em_size));
    }

  return g_string_free (g_string_append (json, "\n]\n}\n"), FALSE);
}

/* BMFont's format, as text or as XML. Its readers take whole pixels, and libGDX finds the fields by
 * their order. See https://www.angelcode.com/products/bmfont/doc/file_format.html. */

typedef struct
{
  GString *text;
  gboolean is_xml;
} Bmfont;

static void
begin_line (const Bmfont *file, const char *tag)
{
  g_string_append (g_string_append (file->text, file->is_xml ? "<" : ""), tag);
}

static void
end_line (const Bmfont *file, gboolean has_children)
{
  g_string_append (file->text, !file->is_xml ? "\n" : has_children ? ">\n" : "/>\n");
}

static void
add_for_xml (const Bmfont *file, const char *markup)
{
  g_string_append (file->text, file->is_xml ? markup : "");
}

static void
add_word (const Bmfont *file, const char *name, const char *word)
{
  g_string_append_printf (file->text, file->is_xml ? " %s=\"%s\"" : " %s=%s", name, word);
}

static void
add_integer (const Bmfont *file, const char *name, long number)
{
  g_string_append_printf (file->text, file->is_xml ? " %s=\"%ld\"" : " %s=%ld", name, number);
}

/* The text format has no way to escape a character. */
#define UNQUOTABLE "\"=\r\n"

static void
add_string (const Bmfont *file, const char *name, const char *string)
{
  g_autofree char *safe = file->is_xml ? g_markup_escape_text (string, -1)
                                       : g_strdelimit (g_strdup (string), UNQUOTABLE, ' ');

  g_string_append_printf (file->text, " %s=\"%s\"", name, safe);
}

/* libGDX takes the padding off a capital's height, to find where a line starts. */
static void
add_info (const Bmfont *file, const SfFont *font)
{
  const int margin = sf_letter_margin (&font->recipe);
  g_autofree char *padding = g_strdup_printf ("%d,%d,%d,%d", margin, margin, margin, margin);

  begin_line (file, "info");
  add_string (file, "face", font->name);
  add_integer (file, "size", font->em_size);
  add_integer (file, "bold", 0);
  add_integer (file, "italic", 0);
  add_string (file, "charset", "");
  add_integer (file, "unicode", 1);
  add_integer (file, "stretchH", 100);
  add_integer (file, "smooth", 1);
  add_integer (file, "aa", 1);
  add_word (file, "padding", padding);
  add_word (file, "spacing", "0,0");
  end_line (file, FALSE);
}

static void
add_common (const Bmfont *file, const SfFont *font)
{
  begin_line (file, "common");
  add_integer (file, "lineHeight", lround (font->line_height));
  add_integer (file, "base", lround (font->ascent));
  add_integer (file, "scaleW", sf_sheet_box (font->set, 0).width);
  add_integer (file, "scaleH", sf_sheet_box (font->set, 0).height);
  add_integer (file, "pages", font->set->sheets->len);
  add_integer (file, "packed", 0);
  end_line (file, FALSE);
}

static void
add_pages (const Bmfont *file, const SfFont *font, const char *stem)
{
  add_for_xml (file, "<pages>\n");
  for (int sheet = 0; sheet < (int) font->set->sheets->len; sheet++)
    {
      g_autofree char *name = sf_sheet_name (stem, sheet, ".png");

      begin_line (file, "page");
      add_integer (file, "id", sheet);
      add_string (file, "file", name);
      end_line (file, FALSE);
    }

  add_for_xml (file, "</pages>\n");
}

/* This line is msdf-bmfont-xml's addition. */
static void
add_field (const Bmfont *file, const SfFont *font, const char *type)
{
  begin_line (file, "distanceField");
  add_word (file, "fieldType", type);
  add_word (file, "distanceRange", NUMBER (distance_range (font)));
  end_line (file, FALSE);
}

static void
add_char (const Bmfont *file, const SfFont *font, const SfLetter *letter)
{
  const SfSprite *sprite = sf_font_find_sprite (font, letter->code);
  const SfSprite place = sprite ? *sprite : (SfSprite) { 0 };

  begin_line (file, "char");
  add_integer (file, "id", letter->code);
  add_integer (file, "x", place.x);
  add_integer (file, "y", place.y);
  add_integer (file, "width", place.art.pixels.width);
  add_integer (file, "height", place.art.pixels.height);
  add_integer (file, "xoffset", letter->left);
  add_integer (file, "yoffset", lround (font->ascent) + letter->top);
  add_integer (file, "xadvance", lround (letter->advance));
  add_integer (file, "page", place.sheet);
  add_integer (file, "chnl", 15);
  end_line (file, FALSE);
}

static void
add_count (const Bmfont *file, const char *tag, guint count)
{
  begin_line (file, tag);
  add_integer (file, "count", count);
  end_line (file, TRUE);
}

/* A pair is rounded together with its advance, so that the two errors do not add up. */
static void
add_kernings (const Bmfont *file, const SfFont *font)
{
  g_autoptr (GString) lines = g_string_new (NULL);
  const Bmfont pairs = { lines, file->is_xml };
  guint count = 0;

  for (guint i = 0; i < font->kerning->len; i++)
    {
      const SfKerningPair *pair = &g_array_index (font->kerning, SfKerningPair, i);
      const double advance = sf_font_find_letter (font, pair->left)->advance;
      const long amount = lround (advance + pair->shift) - lround (advance);

      if (amount == 0)
        continue;

      begin_line (&pairs, "kerning");
      add_integer (&pairs, "first", pair->left);
      add_integer (&pairs, "second", pair->right);
      add_integer (&pairs, "amount", amount);
      end_line (&pairs, FALSE);
      count++;
    }

  add_count (file, "kernings", count);
  g_string_append (file->text, lines->str);
  add_for_xml (file, "</kernings>\n");
}

static char *
bmfont_of (const SfFont *font, const char *stem, gboolean is_xml)
{
  const Bmfont file = { g_string_new (NULL), is_xml };
  const char *type = sf_field_type (&font->recipe.distance.params);

  add_for_xml (&file, "<?xml version=\"1.0\"?>\n<font>\n");
  add_info (&file, font);
  add_common (&file, font);
  add_pages (&file, font, stem);
  if (type)
    add_field (&file, font, type);

  add_count (&file, "chars", font->letters->len);
  for (guint i = 0; i < font->letters->len; i++)
    add_char (&file, font, &g_array_index (font->letters, SfLetter, i));
  add_for_xml (&file, "</chars>\n");

  add_kernings (&file, font);
  add_for_xml (&file, "</font>\n");

  return g_string_free (file.text, FALSE);
}

gboolean
sf_font_index (const SfFont *font, const char *stem, GArray *indices, GError **error)
{
  const SfIndexFormat index = font->recipe.sheet.index;
  const gboolean is_xml = index == SF_INDEX_BMFONT_XML;

  if (index != SF_INDEX_MSDF_ATLAS_GEN && !is_xml && strpbrk (stem, UNQUOTABLE))
    return sf_fail (error, _ ("BMFont's index cannot name a sheet with = or \" in its name."));

  if (index == SF_INDEX_MSDF_ATLAS_GEN || (index == SF_INDEX_AUTO && font->set->sheets->len == 1))
    g_array_append_vals (indices, &(SfIndexFile) { 0, ".json", json_of (font) }, 1);
  if (index != SF_INDEX_MSDF_ATLAS_GEN)
    g_array_append_vals (indices, &(SfIndexFile) { 0, ".fnt", bmfont_of (font, stem, is_xml) }, 1);

  return TRUE;
}
