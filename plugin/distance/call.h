/* A call of Distance Field. */
#pragma once

#include "filters/distance/distance.h"
#include "plugin/common/call.h"
#include "ui/distance/scene.h"

typedef struct
{
  SfCall call;

  /* What was read. */
  GeglRectangle bounds; /* of the drawable */
  bool had_selection;
  SfDistanceScene scene;

  SfDistanceRequest request;
  SfDistanceCache cache;

  /* What was computed. */
  SfPixmap result;
  SfPlane selection;    /* to be put back, if it is the shape */
  GimpImage *new_image; /* until it has its layer */
} SfDistanceCall;

/* Whether the result can go where the request says. */
gboolean sf_distance_check_output (const SfDistanceCall *distance, GError **error);

/* As in SfFilter. */
SfStatus sf_distance_compute (SfCall *call);
GimpItem *sf_distance_write (SfCall *call);

/* These change a procedure's config as sf_preset_apply() and sf_preset_rescale() do settings. With
 * `resets`, the arguments that the preset does not name get their defaults, except those that say
 * where the shape is and where the result goes. */
void sf_config_apply_preset (gpointer config, const SfPreset *preset, gboolean resets);
void sf_config_rescale_preset (gpointer config, const SfPreset *preset);

extern const SfPresetList sf_distance_preset_list;
