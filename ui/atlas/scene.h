/* What a call of Export Sprite Sheet shares with its dialog. */
#pragma once

#include "filters/atlas/font.h"
#include "ui/common/host.h"
#include "ui/distance/preset-chooser.h"

/* A packed atlas, as it will be written. Nothing in it changes. */
typedef struct
{
  const SfSpriteSet *set;
  const SfFont *font; /* NULL for sprites */
  GArray *sheets;     /* of SfPlane, in 8-bit RGBA */
} SfAtlasView;

typedef struct
{
  SfPreview base;
  SfAtlasView *view;
} SfAtlasPreview;

typedef struct
{
  const SfPreviewer *previewer; /* which makes an SfAtlasPreview */
  const SfPresetList *presets;

  /* Writes the files. It gets the host's call. */
  gboolean (*export) (gpointer call, GError **error);
  gboolean has_image;
} SfAtlasScene;

/* Returns whether the sheet was exported. If that fails, the dialog stays, and says why. */
gboolean sf_atlas_dialog_run (const SfHost *host, const SfAtlasScene *scene);
