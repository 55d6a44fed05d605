#include "filters/atlas/atlas.h"

/* Round guesses, as shares of the full range. A contrast below the first is taken for noise, as in
 * a JPEG. Art that reaches the second is opaque, and only too thin to fill any pixel. */
#define FAINTEST 0.05
#define NEARLY_OPAQUE 0.9

/* So much of the contrast at each end still counts as the plate or the symbol, for their shading.
 */
#define SHADING 0.15

typedef struct
{
  guint16 brightness;
  guint16 alpha;
} Pixel;

typedef struct
{
  Pixel least;
  Pixel most;
} Survey;

static Survey
survey_pixels (const SfPlane *pixels)
{
  Survey survey = { .least = { UINT16_MAX, UINT16_MAX } };

  for (int y = 0; y < pixels->height; y++)
    for (int x = 0; x < pixels->width; x++)
      {
        const Pixel *pixel = sf_plane_pixel (pixels, x, y);

        survey.least.brightness = MIN (survey.least.brightness, pixel->brightness);
        survey.least.alpha = MIN (survey.least.alpha, pixel->alpha);
        survey.most.brightness = MAX (survey.most.brightness, pixel->brightness);
        survey.most.alpha = MAX (survey.most.alpha, pixel->alpha);
      }

  return survey;
}

/* Whether no pixel reaches the threshold. */
static gboolean
is_empty (const Survey *survey, SfDistanceSettings settings)
{
  const SfSource source =
    sf_distance_choose_source (&settings, survey->least.alpha < UINT16_MAX, false);
  const int least = source == SF_SOURCE_ALPHA ? survey->least.alpha : survey->least.brightness;
  const int most = source == SF_SOURCE_ALPHA ? survey->most.alpha : survey->most.brightness;

  settings.params = sf_distance_params (&settings, source);

  const double threshold = MAX (settings.params.threshold * UINT16_MAX, 1);

  return settings.params.invert ? least >= threshold : most < threshold;
}

/* Leaves out the spare pixels, which would make an opaque drawing seem partly transparent. */
static SfStatus
read_icon (const SfIcon *icon, const char *encoding, SfPlane *pixels, const SfJob *job)
{
  const SfPixmap *art = &icon->art;

  SF_TRY (sf_convert_pixels (&art->pixels, art->format,
                             sf_format_in_space_of (art->format, encoding), pixels, job));

  return sf_plane_crop_in_place (pixels, 0, 0, pixels->width - icon->spare_columns,
                                 pixels->height - icon->spare_rows);
}

SfStatus
sf_icon_read (const SfIcon *icon, SfPlane *pixels, const SfJob *job)
{
  return read_icon (icon, SF_ICON_PIXEL_ENCODING, pixels, job);
}

static int
by_brightness (gconstpointer one, gconstpointer other)
{
  const guint16 *a = ((const SfIconPixel *) one)->color;
  const guint16 *b = ((const SfIconPixel *) other)->color;

  return (a[0] + a[1] + a[2]) - (b[0] + b[1] + b[2]);
}

/* The median, so that the art may touch the border. */
static SfIconPixel
border_color (const SfPlane *pixels)
{
  g_autoptr (GArray) border = g_array_new (FALSE, FALSE, sizeof (SfIconPixel));

  for (int y = 0; y < pixels->height; y++)
    for (int x = 0; x < pixels->width; x++)
      if (x == 0 || y == 0 || x == pixels->width - 1 || y == pixels->height - 1)
        g_array_append_vals (border, sf_plane_pixel (pixels, x, y), 1);

  g_array_sort (border, by_brightness);

  return g_array_index (border, SfIconPixel, border->len / 2);
}

/* The channel that differs most counts, so that yellow is as far from white as black is. */
static int
contrast_of (const SfIconPixel *pixel, const SfIconPixel *ground)
{
  int contrast = 0;

  if (ground->alpha == 0)
    return pixel->alpha;

  for (int channel = 0; channel < 3; channel++)
    contrast = MAX (contrast, abs (pixel->color[channel] - ground->color[channel]));

  return contrast;
}

static SfStatus
choose_for_opaque (const SfIcon *icon, SfIconShape *shape, const SfJob *job)
{
  SF_AUTO_PLANE pixels = { 0 };

  SF_TRY (sf_icon_read (icon, &pixels, job));
  shape->ground = border_color (&pixels);
  for (int y = 0; y < pixels.height; y++)
    for (int x = 0; x < pixels.width; x++)
      shape->contrast =
        MAX (shape->contrast, contrast_of (sf_plane_pixel (&pixels, x, y), &shape->ground));

  shape->source = shape->contrast < FAINTEST * UINT16_MAX ? SF_SOURCE_ALPHA : SF_SOURCE_SELECTION;
  shape->is_empty = FALSE;

  return SF_OK;
}

/* An outline or a glow is blended with the art by its alpha, so that stays the source. */
static void
choose_for_translucent (SfRender render, int opacity, SfIconShape *shape)
{
  shape->is_empty = FALSE;
  shape->contrast = opacity;

  if (SF_RENDER_IS_EFFECT (render))
    shape->threshold *= (double) opacity / UINT16_MAX;
  else
    shape->source = SF_SOURCE_SELECTION;
}

SfStatus
sf_icon_find_shape (const SfIcon *icon, const SfAtlasRecipe *recipe, SfIconShape *shape,
                    const SfJob *job)
{
  const SfDistanceSettings *settings = &recipe->distance;
  const SfDistanceParams *params = &settings->params;
  SF_AUTO_PLANE pixels = { 0 };

  SF_TRY (read_icon (icon, "Y'A u16", &pixels, job));

  const Survey survey = survey_pixels (&pixels);
  const int opacity = survey.most.alpha;

  *shape = (SfIconShape) { settings->source, params->threshold,
                           .is_empty = is_empty (&survey, *settings) };

  /* A cell of a grid goes by the whole, even if it is opaque itself. */
  if (settings->source == SF_SOURCE_AUTO && survey.least.alpha < UINT16_MAX)
    shape->source = SF_SOURCE_ALPHA;

  /* Nearest colours keep every pixel that is visible at all. */
  if (settings->source != SF_SOURCE_AUTO || params->invert || recipe->is_invert_given
      || params->render == SF_RENDER_NEAREST_COLOR)
    return SF_OK;
  if (survey.least.alpha == UINT16_MAX)
    return choose_for_opaque (icon, shape, job);
  if (opacity >= FAINTEST * UINT16_MAX && opacity < NEARLY_OPAQUE * UINT16_MAX)
    choose_for_translucent (params->render, opacity, shape);

  return SF_OK;
}

/* How much of a pixel is left once a symbol is cut out of its plate, from 0 to 1. */
static double
plate_share (const SfIconShape *shape, const SfIconPixel *pixel)
{
  if (shape->plate == shape->symbol)
    return 1;

  const double share = (double) (shape->symbol - sf_lightness_of (pixel))
                       / (shape->symbol - shape->plate);

  return fmin (fmax ((share - SHADING) / (1 - 2 * SHADING), 0), 1);
}

SfStatus
sf_icon_select_shape (const SfIcon *icon, const SfIconShape *shape, SfPlane *coverage,
                      const SfJob *job)
{
  SF_AUTO_PLANE pixels = { 0 };

  SF_TRY (sf_icon_read (icon, &pixels, job));
  SF_TRY (sf_plane_init_zeroed (coverage, icon->art.pixels.width, icon->art.pixels.height,
                                sizeof (guint16)));

  for (int y = 0; y < pixels.height; y++)
    for (int x = 0; x < pixels.width; x++)
      {
        const SfIconPixel *pixel = sf_plane_pixel (&pixels, x, y);
        const guint32 contrast = MIN (contrast_of (pixel, &shape->ground), shape->contrast);
        const guint32 covered = contrast * UINT16_MAX / MAX (shape->contrast, 1);

        *(guint16 *) sf_plane_pixel (coverage, x, y) =
          (guint16) (covered * plate_share (shape, pixel));
      }

  return SF_OK;
}

SfStatus
sf_icon_is_blank (const SfIcon *cell, const SfIconShape *shape, bool *is_blank, const SfJob *job)
{
  const bool has_ground = shape->source == SF_SOURCE_SELECTION && shape->ground.alpha > 0;
  SF_AUTO_PLANE pixels = { 0 };

  SF_TRY (sf_icon_read (cell, &pixels, job));
  *is_blank = true;
  for (size_t i = 0; *is_blank && i < sf_plane_area (&pixels); i++)
    {
      const SfIconPixel *pixel = (const SfIconPixel *) pixels.pixels + i;

      *is_blank = has_ground ? contrast_of (pixel, &shape->ground) < FAINTEST * UINT16_MAX
                             : pixel->alpha == 0;
    }

  return SF_OK;
}
