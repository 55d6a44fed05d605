/* The state of the distance dialog, which its controls and its views share. */
#pragma once

#include "ui/common/dialog.h"
#include "ui/distance/scene.h"

typedef enum
{
  SF_VIEW_RESULT,
  SF_VIEW_CONTOURS,
  SF_VIEW_SHADER,
  SF_VIEW_TILED,
} SfView;

typedef struct
{
  SfDialog dialog;
  const SfDistanceScene *scene;
  SfView view;
  GtkComboBox *views;
  GtkWidget *export_hint;
} SfDistanceEditor;

/* views.c */

void sf_distance_views_build (SfDistanceEditor *editor);

/* Leaves a view that does not suit the parameters. */
void sf_distance_views_update (SfDistanceEditor *editor);

/* As in SfEditorClass. */
void sf_distance_views_show (gpointer editor);
guint32 sf_distance_views_sample (gconstpointer editor, float x, float y);
