/* Which kind of field the sprites are, for the shaders that read them. */
#include "filters/atlas/atlas.h"

/* The alpha at which MapLibre draws a field's edge, to within one level of 8 bits. */
#define MAPLIBRE_EDGE 0.75
#define EDGE_TOLERANCE (1 / 255.0)

static gboolean
is_signed_field (const SfDistanceParams *params)
{
  return params->render == SF_RENDER_DISTANCE && params->side == SF_SIDE_SIGNED;
}

gboolean
sf_has_field_in_alpha (const SfDistanceSettings *distance)
{
  return is_signed_field (&distance->params) && sf_distance_channel (distance) == SF_CHANNEL_ALPHA;
}

gboolean
sf_suits_maplibre (const SfDistanceSettings *distance)
{
  const SfDistanceParams *params = &distance->params;

  if (sf_has_field_in_alpha (distance))
    return params->scale == SF_SCALE_SPREAD
           && fabs (params->edge_value - MAPLIBRE_EDGE) <= EDGE_TOLERANCE;

  return params->render == SF_RENDER_NEAREST_COLOR || SF_RENDER_IS_EFFECT (params->render);
}

const char *
sf_field_type (const SfDistanceParams *params)
{
  if (params->render == SF_RENDER_MSDF || params->render == SF_RENDER_MTSDF)
    return params->render == SF_RENDER_MSDF ? "msdf" : "mtsdf";

  return is_signed_field (params) && params->scale == SF_SCALE_SPREAD ? "sdf" : NULL;
}
