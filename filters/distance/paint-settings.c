#include "filters/distance/paint-settings.h"

bool
sf_paint_uses_art (const SfDistanceParams *params, SfChannel channel)
{
  return params->render == SF_RENDER_NEAREST_COLOR || SF_RENDER_IS_EFFECT (params->render)
         || channel != SF_CHANNEL_GRAY;
}

bool
sf_paint_needs_rgb (const SfDistanceParams *params, SfChannel channel)
{
  return params->render == SF_RENDER_DIRECTION || params->render == SF_RENDER_NORMAL_MAP
         || SF_RENDER_IS_MULTI_CHANNEL (params->render)
         || (channel >= SF_CHANNEL_RED && channel <= SF_CHANNEL_BLUE);
}

bool
sf_paint_goes_below (const SfDistanceParams *params, const SfPaint *paint)
{
  return SF_RENDER_IS_EFFECT (params->render) && params->outline_position == SF_OUTLINE_OUTSIDE
         && paint->shape_is_art;
}
