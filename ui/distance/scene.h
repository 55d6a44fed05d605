/* What a call of Distance Field shares with its dialog. */
#pragma once

#include "filters/distance/distance.h"
#include "ui/common/host.h"
#include "ui/distance/preset-chooser.h"

/* The call keeps this up to date, on the main thread. */
typedef struct
{
  SfPlane original; /* 8-bit RGBA; empty if it could not be read */
  const SfDistanceSettings *settings;
} SfDistanceScene;

typedef struct
{
  SfPreview base;
  SfPlane picture;   /* 8-bit RGBA */
  SfPlane distances; /* floats; empty if the rendering has none */
} SfDistancePreview;

/* It takes an SfDistanceRequest and an SfDistanceCache. */
extern const SfPreviewer sf_distance_previewer;

/* Returns whether the user has pressed OK. */
gboolean sf_distance_dialog_run (const SfHost *host, const SfDistanceScene *scene,
                                 const SfPresetList *presets);
