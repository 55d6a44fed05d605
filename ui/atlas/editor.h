/* The state of the dialog of Export Sprite Sheet, which its controls and its view share. */
#pragma once

#include "ui/atlas/scene.h"
#include "ui/common/dialog.h"

typedef struct
{
  SfDialog dialog;
  const SfAtlasScene *scene;
  GtkWidget *presets;

  /* The picture is a grid of the sheets, and for a font a line of text above that. */
  SfBox grid;
  SfBox slot; /* of the first sheet, with the gap after it */
  int columns;
  SfPlane text;      /* 8-bit RGBA */
  double text_scale; /* its pixels for each of the picture */

  GtkLabel *summary;
  GtkEntry *sample;
} SfAtlasEditor;

/* view.c */

void sf_atlas_view_build (SfAtlasEditor *editor);

/* As in SfEditorClass. */
void sf_atlas_view_show (gpointer editor);
guint32 sf_atlas_view_sample (gconstpointer editor, float x, float y);

/* content.c: adds the choice of what the sheet is made from, and the controls of each kind. Returns
 * the menu of that choice. */
GtkWidget *sf_atlas_add_content_controls (SfAtlasEditor *editor);
