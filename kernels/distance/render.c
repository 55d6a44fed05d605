/* The steps from a field to a picture of it. */
#include "distance/render.h"

#include <float.h>

#include "distance/operations.h"
#include "distance/steps.h"

/* Takes the steps out of a bevel's rim and ridge, which lighting would show. */
static const double NORMAL_BLUR = 0.7;

/* The most that smoothing blurs the depth into a bevel. More would make small discs shrink. */
static const double DEPTH_BLUR = 2.25;

/* The most that it blurs a glow's distances, as a share of its width. More would make the glow of
 * thin strokes fade away. */
static const double GLOW_BLUR = 0.25;

static float *
new_floats (SfWork *work, const SfGrid *grid, int per_pixel)
{
  return sf_work_alloc (work, sf_grid_area (grid), per_pixel * sizeof (float));
}

/* Folds the rows into one, and that into one pixel. */
static float
greatest_distance (SfWork *work, SfGrid grid)
{
  SF_AUTO_PLANE greatest = { NULL, 1, 1, sizeof (float) };
  SfFoldArgs fold = { grid, 0, NULL };

  do
    {
      if (fold.grid.height == 1)
        SF_SWAP (fold.grid.width, fold.grid.height);

      float *last = fold.output;

      fold.input_rows = fold.grid.height;
      fold.grid.height = sf_divide_up (fold.grid.height, SF_FOLDED_ROWS);
      fold.output = new_floats (work, &fold.grid, 1);
      SF_RUN (work, sf_fold_rows, &fold);
      sf_work_release (work, last);
      fold.grid.input = fold.output;
    }
  while (fold.grid.width > 1 || fold.grid.height > 1);

  sf_work_export (work, fold.output, &greatest);

  return sf_max_float (greatest.pixels ? *(float *) greatest.pixels : 0, 1e-6f);
}

static bool
is_ramp (SfRender render)
{
  return render == SF_RENDER_DISTANCE || SF_RENDER_IS_MULTI_CHANNEL (render);
}

static void
set_ramp (SfWork *work, const SfDistanceParams *params, SfQuantizeArgs *args)
{
  const bool is_plain = params->render == SF_RENDER_DISTANCE;
  const bool is_signed = sf_field_side_needed (params) == SF_SIDE_SIGNED;

  if (is_plain && params->scale == SF_SCALE_PIXELS)
    return;

  const double range = is_plain && params->scale == SF_SCALE_NORMALIZE
                         ? greatest_distance (work, args->grid)
                         : params->spread;

  args->gain = (float) ((is_signed ? 0.5 : 1) / range);
  args->bias = is_signed ? (float) params->edge_value : 0;
  args->low = 0;
  args->high = 1;
}

/* Returns the buffer that holds the heights. The output serves as scratch. */
static const float *
draw_bevel (SfWork *work, SfRenderArgs args, double blur)
{
  args.gain = 1 / args.width;
  SF_RUN (work, sf_draw_bevel, &args);
  args.grid.input = args.output;

  return sf_smooth (work, args.grid, blur);
}

/* Blurred heights would flatten the bevel, and a bevel of the blurred field would lose thin
 * strokes. So the directions come from the blurred field, and the depths hardly move. */
static void
draw_smooth_normals (SfWork *work, SfRenderArgs args, double smoothing)
{
  SfRenderArgs depths = args;

  depths.second_input = sf_smooth (work, args.grid, fmin (smoothing, DEPTH_BLUR));
  depths.output = new_floats (work, &args.grid, 1);
  SF_RUN (work, sf_draw_depth, &depths);

  args.grid.input = smoothing > DEPTH_BLUR ? sf_smooth (work, args.grid, smoothing)
                                           : depths.second_input;
  args.second_input = depths.output;
  SF_RUN (work, sf_draw_smooth_normal, &args);
}

static void
draw_normals (SfWork *work, SfRenderArgs args)
{
  args.grid.input = draw_bevel (work, args, NORMAL_BLUR);
  SF_RUN (work, sf_draw_normal, &args);
}

static const float *
shift (SfWork *work, SfGrid grid, const SfDistanceParams *params)
{
  if (params->offset_x == 0 && params->offset_y == 0)
    return grid.input;

  const SfShiftArgs args = { grid,
                             new_floats (work, &grid, 1),
                             { (float) params->offset_x, (float) params->offset_y } };

  SF_RUN (work, sf_shift_field, &args);

  return args.output;
}

static void
draw_glow (SfWork *work, const SfDistanceParams *params, SfRenderArgs args)
{
  SfGlowArgs glow = { args.grid, args.grid.input, (SfGlowCoverage *) args.output,
                      (float) sf_effect_width_outside (params),
                      args.width - (float) sf_effect_width_outside (params) };

  glow.grid.input =
    sf_smooth (work, glow.grid, fmin (params->smoothing, GLOW_BLUR * params->effect_width));
  glow.grid.input = shift (work, glow.grid, params);
  SF_RUN (work, sf_draw_glow, &glow);
}

static int
floats_per_pixel (SfRender render)
{
  static const int counts[] = {
    [SF_RENDER_DISTANCE] = 1,
    [SF_RENDER_DIRECTION] = 3,
    [SF_RENDER_OUTLINE] = sizeof (SfOutlineCoverage) / sizeof (float),
    [SF_RENDER_BEVEL] = 1,
    [SF_RENDER_NORMAL_MAP] = 3,
    [SF_RENDER_MSDF] = 4,
    [SF_RENDER_MTSDF] = 4,
    [SF_RENDER_GLOW] = sizeof (SfGlowCoverage) / sizeof (float),
  };

  return counts[render];
}

/* Returns the buffer that holds the picture. */
static const float *
draw (SfWork *work, const SfDistanceParams *params, SfGrid grid)
{
  SfRenderArgs args = {
    .grid = grid,
    .output = new_floats (work, &grid, floats_per_pixel (params->render)),
    .gain = 1,
    .width = (float) params->effect_width,
    .depth = (float) (params->bevel_depth / 100),
    .green_sign = params->normal_green == SF_GREEN_UP ? -1 : 1,
    .profile = params->bevel_profile,
  };

  switch (params->render)
    {
    case SF_RENDER_DIRECTION:
      args.gain = params->side != SF_SIDE_OUTSIDE;
      args.bias = params->side != SF_SIDE_INSIDE;
      args.second_input = args.grid.input;
      args.grid.input = sf_smooth (work, args.grid, params->smoothing);
      SF_RUN (work, sf_draw_direction, &args);
      break;
    case SF_RENDER_OUTLINE:
      args.bias = 0.5f + (float) sf_effect_width_outside (params);
      args.grid.input = shift (work, args.grid, params);
      SF_RUN (work, sf_draw_outline, &args);
      break;
    case SF_RENDER_GLOW:
      draw_glow (work, params, args);
      break;
    case SF_RENDER_BEVEL:
      args.depth = sf_clamp_float (args.depth, -1, 1);
      return draw_bevel (work, args, params->smoothing);
    default:
      if (params->smoothing > 0)
        draw_smooth_normals (work, args, params->smoothing);
      else
        draw_normals (work, args);
    }

  return args.output;
}

static SfQuantizer
quantizer_of (const SfDistanceParams *params)
{
  return params->quantizer ? *params->quantizer : (SfQuantizer) { SF_SAMPLE_FLOAT, 0 };
}

static void *
quantize (SfWork *work, SfQuantizeArgs args, const SfDistanceParams *params)
{
  const SfQuantizer quantizer = quantizer_of (params);
  static const SfOperation *const stores[] = {
    [SF_SAMPLE_U8] = &sf_store_u8_operation,       [SF_SAMPLE_U16] = &sf_store_u16_operation,
    [SF_SAMPLE_U32] = &sf_store_u32_operation,     [SF_SAMPLE_HALF] = &sf_store_half_operation,
    [SF_SAMPLE_FLOAT] = &sf_store_float_operation, [SF_SAMPLE_DOUBLE] = &sf_store_double_operation,
  };

  args.grid.width *= floats_per_pixel (params->render);
  args.steps = (float) quantizer.steps;
  args.samples = sf_work_alloc (work, sf_grid_area (&args.grid), sf_sample_size (quantizer.sample));
  sf_work_run (work, quantizer.steps ? &sf_store_steps_operation : stores[quantizer.sample],
               &args.grid);

  return args.samples;
}

static void *
copy_art (SfWork *work, const SfPlane *art)
{
  void *copy = sf_work_alloc (work, sf_plane_area (art), art->pixel_size);

  if (sf_work_on_gpu (work))
    sf_cuda_upload (&work->cuda, copy, art->pixels, sf_plane_bytes (art));
  else if (copy)
    memcpy (copy, art->pixels, sf_plane_bytes (art));

  return copy;
}

static void *
composite (SfWork *work, SfGrid grid, const SfDistanceParams *params)
{
  const SfGround *ground = params->ground;
  const SfCompositeArgs args = {
    .grid = grid,
    .pixels = copy_art (work, ground->art),
    .transfer = sf_work_import_transfer (work, ground->transfer),
    .style = ground->style,
    .position = params->outline_position,
    .is_glow = params->render == SF_RENDER_GLOW,
    .has_offset = params->offset_x != 0 || params->offset_y != 0,
  };

  SF_RUN (work, sf_composite, &args);

  return args.pixels;
}

static int
picture_pixel_size (const SfDistanceParams *params)
{
  if (params->ground)
    return params->ground->art->pixel_size;

  return floats_per_pixel (params->render) * sf_sample_size (quantizer_of (params).sample);
}

static void
draw_picture (SfWork *work, void *field, const SfDistanceParams *params, SfPlane *picture)
{
  SfQuantizeArgs args = { sf_field_grid (picture->width, picture->height, params->border),
                          .gain = 1, .low = -FLT_MAX, .high = FLT_MAX };

  args.grid.input = field;
  if (is_ramp (params->render))
    set_ramp (work, params, &args);
  else
    {
      args.grid.input = draw (work, params, args.grid);
      sf_work_release (work, field);
    }

  picture->pixel_size = picture_pixel_size (params);
  sf_work_export (work,
                  params->ground ? composite (work, args.grid, params)
                                 : quantize (work, args, params),
                  picture);
}

SfFieldSink
sf_drawing_sink (const SfDistanceParams *params)
{
  /* Smoothing holds two planes, and a smooth normal map does it twice around a third. */
  const int planes = floats_per_pixel (params->render) + (params->smoothing > 0 ? 5 : 1);

  return (SfFieldSink) { draw_picture, picture_pixel_size (params),
                         is_ramp (params->render) ? 0 : planes * (int) sizeof (float) };
}

SfStatus
sf_field_draw (const SfPlane *coverage, const SfDistanceParams *params, SfPlane *picture,
               SfJob *job)
{
  SfDistanceParams once = *params;

  once.is_drawn_once = true;

  return sf_field_measure (picture, coverage, &once, sf_drawing_sink (params), job);
}

typedef struct
{
  const SfPlane *field;
  const SfDistanceParams *params;
  SfPlane *picture;
} Rendering;

static SfStatus
run_steps (SfJob *job, void *data)
{
  const Rendering *rendering = data;
  const SfPlane *field = rendering->field;
  SfWork work;

  *rendering->picture = (SfPlane) { NULL, field->width, field->height, 0 };
  sf_work_begin (&work, job, 1);
  draw_picture (&work, (void *) sf_work_import (&work, field->pixels, sf_plane_bytes (field)),
                rendering->params, rendering->picture);

  return sf_work_end (&work);
}

SfStatus
sf_field_render (const SfPlane *field, const SfDistanceParams *params, SfPlane *picture, SfJob *job)
{
  Rendering rendering = { field, params, picture };
  const double area = (double) sf_plane_area (field);
  const double bytes = area * picture_pixel_size (params);
  const SfWorkload workload = { SF_KIND_DRAWING, area,
                                .gpu_bytes = (double) sf_plane_bytes (field)
                                             + sf_drawing_sink (params).scratch * area + bytes };

  *picture = (SfPlane) { 0 };

  return sf_job_run (job, &(SfTask) { run_steps, &rendering, workload, &sf_distance_probe });
}

void
sf_field_spread_colors (const SfPlane *field, SfPlane *pixels, int color_size, bool keeps_visible)
{
  static const uint8_t transparent[sizeof (double)];
  const int x_bits = sf_site_bits (field->width);
  const int alpha_size = keeps_visible ? pixels->pixel_size - color_size : 0;

  for (int y = 0; y < field->height; y++)
    for (int x = 0; x < field->width; x++)
      {
        const int32_t site = *(const int32_t *) sf_plane_pixel (field, x, y);
        uint8_t *pixel = sf_plane_pixel (pixels, x, y);

        if (site != SF_NO_SITE && memcmp (pixel + color_size, transparent, alpha_size) == 0)
          memmove (pixel, sf_plane_pixel (pixels, site & ((1 << x_bits) - 1), site >> x_bits),
                   color_size);
      }
}
