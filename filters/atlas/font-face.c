/* Opens a face of a font file, and sets its axes. */
#include <hb-ft.h>

#include "filters/atlas/font-private.h"

#include FT_MULTIPLE_MASTERS_H
#include FT_TRUETYPE_TABLES_H

enum
{
  FIXED_ONE = 1 << 16, /* in FreeType's coordinates of axes */
  INSTANCE_SHIFT = 16, /* in the number of a face */
};

gboolean
sf_fail_damaged_font (GError **error)
{
  return sf_fail (error, _ ("The font is damaged or cut short, or this is no font."));
}

void
sf_face_free (SfFace *face)
{
  hb_font_destroy (face->layout);
  FT_Done_FreeType (face->library);
  g_clear_pointer (&face->file, g_mapped_file_unref);
  g_mutex_clear (&face->mutex);
  g_free (face);
}

/* Takes the place of the outlines that were open. */
static gboolean
open_outlines (SfFace *face, int index)
{
  g_clear_pointer (&face->outlines, FT_Done_Face);

  return FT_New_Memory_Face (face->library,
                             (const FT_Byte *) g_mapped_file_get_contents (face->file),
                             (FT_Long) g_mapped_file_get_length (face->file), index,
                             &face->outlines)
         == FT_Err_Ok;
}

static SfFace *
open_file (const char *path, int index, GError **error)
{
  g_autoptr (SfFace) face = g_new0 (SfFace, 1);

  g_mutex_init (&face->mutex);
  face->file = g_mapped_file_new (path, FALSE, error);
  if (!face->file)
    return NULL;
  if (FT_Init_FreeType (&face->library) == FT_Err_Ok && open_outlines (face, index))
    return g_steal_pointer (&face);

  sf_fail_damaged_font (error);

  return NULL;
}

/* FreeType passes over a table that the file has lost, which may hold all the kerning. */
static gboolean
has_all_tables (const SfFace *face)
{
  FT_ULong count = 0;

  FT_Sfnt_Table_Info (face->outlines, 0, NULL, &count);

  return count >= hb_face_get_table_tags (hb_font_get_face (face->layout), 0, NULL, NULL);
}

static gboolean
check_outlines (const SfFace *face, GError **error)
{
  FT_Face outlines = face->outlines;

  if (FT_IS_SCALABLE (outlines) && outlines->units_per_EM > 0 && has_all_tables (face))
    return TRUE;

  return !FT_IS_SCALABLE (outlines) && FT_HAS_FIXED_SIZES (outlines)
           ? sf_fail (error, _ ("The font has only bitmaps, and Seamfield needs outlines."))
           : sf_fail_damaged_font (error);
}

static gboolean
refuse_axis (const FT_MM_Var *design, const char *setting, GError **error)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (FT_UInt i = 0; i < design->num_axis; i++)
    {
      const FT_Var_Axis *axis = &design->axis[i];
      char tag[5] = "";

      hb_tag_to_string (axis->tag, tag);
      g_string_append_printf (list, "%s%s=%g…%g", i ? ", " : "", tag,
                              (double) axis->minimum / FIXED_ONE,
                              (double) axis->maximum / FIXED_ONE);
    }

  return sf_fail (error, _ ("The font has no \"%s\". Its axes are: %s"), setting, list->str);
}

static gboolean
read_axis (const FT_MM_Var *design, const char *setting, FT_Fixed *coordinates, GError **error)
{
  hb_variation_t wanted;

  if (hb_variation_from_string (setting, -1, &wanted))
    for (FT_UInt i = 0; i < design->num_axis; i++)
      {
        const FT_Var_Axis *axis = &design->axis[i];
        const double value = round ((double) wanted.value * FIXED_ONE);

        if (axis->tag == wanted.tag && value >= (double) axis->minimum
            && value <= (double) axis->maximum)
          {
            coordinates[i] = (FT_Fixed) value;
            return TRUE;
          }
      }

  return refuse_axis (design, setting, error);
}

/* The axes that are not named stay as the face's instance has them. */
static gboolean
move_in_design (const SfFace *face, const FT_MM_Var *design, const char *axes, GError **error)
{
  g_auto (GStrv) settings = g_strsplit (axes ? axes : "", ",", -1);
  g_autofree FT_Fixed *coordinates = g_new0 (FT_Fixed, design->num_axis);
  g_autofree float *values = g_new (float, design->num_axis);

  FT_Get_Var_Design_Coordinates (face->outlines, design->num_axis, coordinates);
  for (char **setting = settings; *setting; setting++)
    if (!read_axis (design, g_strstrip (*setting), coordinates, error))
      return FALSE;

  for (FT_UInt i = 0; i < design->num_axis; i++)
    values[i] = (float) coordinates[i] / FIXED_ONE;
  hb_font_set_var_coords_design (face->layout, values, design->num_axis);

  return !axes || FT_Set_Var_Design_Coordinates (face->outlines, design->num_axis, coordinates) == 0
         || sf_fail_damaged_font (error);
}

static gboolean
set_axes (const SfFace *face, const char *axes, GError **error)
{
  FT_MM_Var *design;

  if (FT_Get_MM_Var (face->outlines, &design) != FT_Err_Ok)
    return !axes || sf_fail (error, _ ("This is no variable font, so it has no \"%s\"."), axes);

  const gboolean is_set = move_in_design (face, design, axes, error);

  FT_Done_MM_Var (face->library, design);

  return is_set;
}

SfFace *
sf_face_open (const char *path, int index, const char *axes, GError **error)
{
  g_autoptr (SfFace) face = open_file (path, index, error);

  if (!face)
    return NULL;

  /* HarfBuzz gets the tables from FreeType, which has unpacked those of a WOFF. */
  hb_face_t *tables = hb_ft_face_create (face->outlines, NULL);

  face->layout = hb_font_create (tables);
  hb_face_destroy (tables);

  return check_outlines (face, error) && set_axes (face, axes, error) ? g_steal_pointer (&face)
                                                                      : NULL;
}

static void
clear_name (gpointer data)
{
  SfFaceName *name = data;

  g_free (name->family);
  g_free (name->style);
}

static void
add_name (GArray *names, FT_Face outlines, int index)
{
  const SfFaceName name = { index, g_strdup (outlines->family_name ? outlines->family_name : ""),
                            g_strdup (outlines->style_name ? outlines->style_name : "") };

  g_array_append_val (names, name);
}

GArray *
sf_font_list_faces (const char *path, GError **error)
{
  g_autoptr (SfFace) face = open_file (path, 0, error);
  GArray *names = face ? g_array_new (FALSE, FALSE, sizeof (SfFaceName)) : NULL;

  if (!face)
    return NULL;

  g_array_set_clear_func (names, clear_name);

  for (int i = 0, count = (int) face->outlines->num_faces; i < count && open_outlines (face, i);
       i++)
    {
      const int instances = (int) (face->outlines->style_flags >> INSTANCE_SHIFT);

      add_name (names, face->outlines, i);
      for (int j = 1; j <= instances && FT_Set_Named_Instance (face->outlines, j) == FT_Err_Ok; j++)
        add_name (names, face->outlines, j << INSTANCE_SHIFT | i);
    }

  return names;
}
