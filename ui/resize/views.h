/* What the resize dialog's canvas shows: the picture, and what is highlighted on it. */
#pragma once

#include "ui/resize/editor.h"

/* Adds the switches of the highlights to the toolbar. */
void sf_resize_views_build (SfResizeEditor *editor);

/* As in SfEditorClass. */
void sf_resize_views_show (gpointer editor);
guint32 sf_resize_views_sample (gconstpointer editor, float x, float y);

/* A point of any result, without masks or highlights. The scene must have its picture. */
guint32 sf_resize_sample_plainly (const SfResizeScene *scene, const SfResizePreview *result,
                                  float x, float y);
