/* The atlas of a font file, or of a picture of letters. */
#include "batch/atlas/atlas.h"
#include "batch/paths.h"

static void
note_first_face (const GArray *names, const char *list, SfBatchItem *item)
{
  const SfFaceName *first = &g_array_index (names, SfFaceName, 0);
  g_autofree char *note =
    g_strdup_printf (_ ("This is a collection, and \"%s %s\" was taken. --face chooses among: %s"),
                     first->family, first->style, list);

  sf_batch_item_add (item, &item->notes, "first-face", note);
}

static gboolean
is_called (const SfFaceName *name, const char *wanted)
{
  g_autofree char *whole = g_strjoin (" ", name->family, name->style, NULL);

  return g_ascii_strcasecmp (wanted, whole) == 0 || g_ascii_strcasecmp (wanted, name->family) == 0
         || g_ascii_strcasecmp (wanted, name->style) == 0
         || sf_number_of (wanted, "") == name->face;
}

/* Returns its number, or -1. */
static int
choose_face (const char *wanted, SfBatchItem *item)
{
  g_autoptr (GArray) names = sf_font_list_faces (item->input, &item->error);
  g_autoptr (GString) list = g_string_new (NULL);
  gboolean is_collection = FALSE;

  if (!names)
    return -1;

  for (guint i = 0; i < names->len; i++)
    {
      const SfFaceName *name = &g_array_index (names, SfFaceName, i);

      if (wanted && is_called (name, wanted))
        return name->face;

      g_string_append_printf (list, "%s%s %s", i ? ", " : "", name->family, name->style);
      is_collection |= name->face == 1;
    }

  if (wanted)
    sf_refuse (&item->error, "face", wanted, list->str);
  else if (is_collection)
    note_first_face (names, list->str, item);

  return wanted ? -1 : 0;
}

static SfFont *
read_font_file (const SfAtlas *atlas, SfLane *lane, SfBatchItem *item)
{
  const int face = choose_face (sf_given (lane->options, "face"), item);

  return face < 0 ? NULL
                  : sf_font_from_file (item->input, face, &atlas->recipe, &lane->job, &item->error);
}

static SfFont *
read_grid (const SfAtlas *atlas, SfLane *lane, SfBatchItem *item)
{
  g_autoptr (SfDocument) document =
    sf_document_load (item->input, lane->reading, lane->gimp, &item->error);

  if (!document)
    return NULL;
  if (document->pages->len > 1)
    {
      sf_fail (&item->error, _ ("It has several frames, pages or sizes, and a grid has one."));
      return NULL;
    }

  const SfPixmap grid = sf_page_pixmap (sf_page_at (document->pages, 0));

  return sf_font_from_grid (item->name, &grid, &atlas->recipe, &lane->job, &item->error);
}

gboolean
sf_atlas_add_font (SfAtlas *atlas, SfLane *lane, SfBatchItem *item)
{
  atlas->font = (sf_is_font_file (item->input) ? read_font_file : read_grid) (atlas, lane, item);

  return atlas->font != NULL;
}

gboolean
sf_atlas_write_font (const SfAtlas *atlas, SfBatchItem *item)
{
  SfFont *font = atlas->font;
  const SfAtlas sheets = { font->recipe, font->set, .path = atlas->path,
                           .staging = atlas->staging };
  g_autofree char *name = g_filename_display_basename (atlas->path);
  g_autofree char *stem = sf_atlas_stem (name);
  g_autofree char *missing = sf_font_tell_missing (font);
  g_autofree char *lost = sf_font_tell_lost_strokes (font);
  g_autofree char *unshaped = sf_font_tell_unshaped (font);
  g_autoptr (GArray) indices = sf_index_array_new ();

  if (!sf_font_pack (font, &item->error) || !sf_font_index (font, stem, indices, &item->error)
      || !sf_atlas_publish (&sheets, indices, &item->error))
    return FALSE;

  item->width = sf_sheet_box (font->set, 0).width;
  item->height = sf_sheet_box (font->set, 0).height;
  item->sprites = (int) font->set->sprites->len;
  if (missing)
    sf_batch_item_add (item, &item->warning, "missing-characters", missing);
  if (lost)
    sf_batch_item_add (item, &item->warning, "part-lost", lost);
  if (unshaped)
    sf_batch_item_add (item, &item->warning, "needs-shaping", unshaped);
  if (font->recipe.sheet.index == SF_INDEX_AUTO && font->set->sheets->len > 1)
    sf_batch_item_add (item, &item->warning, "no-json",
                       _ ("msdf-atlas-gen's index allows only one sheet, so only BMFont's was "
                          "written. For both, raise the greatest size."));

  return TRUE;
}
