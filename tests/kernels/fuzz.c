/* libFuzzer's way into the engines: the first bytes choose one and its parameters, and the rest are
 * repeated over its planes. Whatever comes out, the portable code and AVX2 must agree. */
#include <assert.h>
#include <stdlib.h>

#include "core/sample.h"
#include "distance/distance.h"
#include "fill/fill.h"
#include "msdf/msdf.h"
#include "retarget/retarget.h"
#include "snap/snap.h"

typedef struct
{
  const uint8_t *bytes;
  size_t size;
  size_t next;
} Input;

static int
take (Input *input, int count)
{
  return input->bytes[input->next++ % input->size] % count;
}

/* In squares, so that there are shapes as well as noise. */
static SfPlane
take_plane (Input *input, int width, int height, int pixel_size, int mask)
{
  const int square = 1 + take (input, 16);
  const size_t first = input->next;
  SfPlane plane;

  if (sf_plane_init (&plane, width, height, pixel_size) != SF_OK)
    abort ();

  for (int y = 0; y < height; y++)
    for (int i = 0; i < width * pixel_size; i++)
      {
        const size_t cell = y / square * 37 + i / pixel_size / square;

        ((uint8_t *) sf_plane_row (&plane, y))[i] =
          input->bytes[(first + cell * pixel_size + i % pixel_size) % input->size] & mask;
      }

  input->next += 7;

  return plane;
}

/* It may lie partly or wholly outside the picture. */
static SfBox
take_box (Input *input, bool has_size)
{
  return (SfBox) { take (input, 256) - 32, take (input, 64) - 8, has_size * take (input, 256),
                   take (input, 64) };
}

static SfTarget
take_target (Input *input)
{
  return (SfTarget) { 1 + take (input, 256),
                      1 + take (input, 64),
                      take (input, 6),
                      take_box (input, take (input, 2)),
                      take (input, 4) == 0,
                      take (input, 2),
                      { take (input, 12) / 10.0 - 0.1, take (input, 12) / 10.0 - 0.1 },
                      take (input, 5),
                      take (input, 2),
                      take (input, 41) };
}

/* What the plug-in asks of a map besides a rendering: for a selection, for paths, and for bars. */
static SfStatus
use_map (SfMap *map, const SfPlane *pixels, const SfJob *job)
{
  SF_AUTO_PLANE moved = { 0 };

  SF_TRY (sf_map_apply (sf_map_unfilled (map), pixels, &moved, job));
  sf_map_paint_extension (map, &moved, pixels->pixels);
  SF_TRY (sf_map_index (map, job));

  for (int i = 0; i < sf_max (moved.width, moved.height); i++)
    {
      float x = (float) (i % moved.width) + 0.5f;
      float y = (float) (i % moved.height) + 0.5f;

      if (sf_map_locate (map, &x, &y))
        assert (isfinite (x) && isfinite (y));
    }

  return SF_OK;
}

static SfStatus
resize (Input *input, int width, int height, SfJob *job, SfPlane *result)
{
  const SfRetargetParams params = { take (input, 2), take (input, 2), take (input, 101),
                                    take (input, 2), take (input, 3), take (input, 5) * 25,
                                    take (input, 2), take (input, 2), take (input, 2),
                                    take (input, 2), take (input, 5), take (input, 3) };
  const SfEncoding encoding = { take (input, SF_SAMPLE_DOUBLE) + 1, take (input, 4) + 1,
                                1 + take (input, 8) / 5.0, true, NULL };
  const SfTarget target = take_target (input);
  const SfTarget earlier = take_target (input);
  const SfBox layers[] = { take_box (input, 1), take_box (input, 1), take_box (input, 1) };
  SfBox placed[SF_COUNT_OF (layers)];
  SF_AUTO_DETECTIONS detections = { 0 };
  SfPicture picture = { .guide = take_plane (input, width, height, 4, 0xff) };
  SF_AUTO_PLANE pixels =
    take_plane (input, width, height, sf_sample_size (encoding.sample) * encoding.channels, 0xff);
  SF_AUTO_PLANE order = { 0 };
  SF_AUTO_PLAN plan = NULL;
  SF_AUTO_MAP map = NULL;

  for (SfDetection kind = 0; kind < SF_DETECTION_COUNT; kind++)
    detections.maps[kind] = take_plane (input, 7, 5, 4, 0xff);

  picture.marks = take_plane (input, width, height, 1, take (input, 16));
  for (size_t i = 0; i < sf_plane_area (&picture.marks); i++)
    ((uint8_t *) picture.marks.pixels)[i] =
      sf_marks_join (((uint8_t *) picture.marks.pixels)[i], 0);

  SF_TRY (sf_picture_weigh (&picture));
  SF_TRY (sf_plan_new (&plan, &picture, take (input, 2) ? &detections : NULL, &params));

  /* A plan's result does not depend on what it was asked before. */
  if (take (input, 4) == 0 && job->backend == SF_BACKEND_CPU)
    (void) sf_plan_resize (plan, &earlier, job);

  SF_TRY (sf_plan_resize (plan, &target, job));
  if (params.method == SF_METHOD_REFRAME)
    SF_TRY (sf_plan_place_layers (plan, layers, placed, SF_COUNT_OF (layers)));
  SF_TRY (sf_plan_draw_order (plan, &order, job));
  SF_TRY (sf_map_new (&map, plan, job));
  SF_TRY (use_map (map, &pixels, job));

  return sf_map_render (map, &pixels, &encoding, result, job);
}

static SfStatus
measure (Input *input, int width, int height, SfJob *job, SfPlane *result)
{
  SfDistanceParams params = {
    .threshold = take (input, 256) / 255.0,
    .invert = take (input, 2),
    .edges = take (input, 2),
    .metric = take (input, 3),
    .side = take (input, 3),
    .border = take (input, 6),
    .padding = take (input, 9),
    .pad_inside = take (input, 2),
    .downscale = 1 + take (input, 2) * take (input, 64) / 4.,
    .defringe = take (input, 2),
    .render = take (input, SF_RENDER_GLOW + 1),
    .scale = take (input, 3),
    .spread = 0.01 + take (input, 100),
    .edge_value = take (input, 256) / 255.0,
    .effect_width = 0.01 + take (input, 64),
    .outline_position = take (input, 3),
    .bevel_profile = take (input, 3),
    .normal_green = take (input, 2),
    .smoothing = take (input, 2) * take (input, 64) / 4.,
    .offset_x = take (input, 256) / 2. - 64,
    .offset_y = take (input, 256) / 2. - 64,
    .bevel_depth = 8 * take (input, 251) - 1000,
    .quantizer = &(SfQuantizer) { SF_SAMPLE_U8 + take (input, 6), 0 },
    .is_drawn_once = job->backend == SF_BACKEND_CPU,
  };
  SF_AUTO_PLANE coverage = take_plane (input, width, height, 2, 0xff);
  SF_AUTO_PLANE field = { 0 };

  if (params.render == SF_RENDER_NEAREST_COLOR)
    return sf_field_compute (result, &coverage, &params, job);

  SF_TRY (SF_RENDER_IS_MULTI_CHANNEL (params.render)
            ? sf_msdf_compute (&field, &coverage, &params, job)
            : sf_field_compute (&field, &coverage, &params, job));

  return sf_field_render (&field, &params, result, job);
}

static SfStatus
snap (Input *input, int width, int height, SfJob *job, SfPlane *result)
{
  const SfSnapParams params = { 1 + take (input, 256) / 4.0, take (input, 101) };
  SF_AUTO_PLANE picture = take_plane (input, width, height, 4, 0xff);
  SF_AUTO_PLANE frame = take_plane (input, width, height, 4, 0xff);
  SF_AUTO_PLANE selection = take_plane (input, width, height, 2, 0xff);
  SF_AUTO_PLANE refined = { 0 };
  SfTracker *tracker = NULL;
  SF_AUTO_FIT fit = NULL;

  SF_TRY (sf_fit_new (&fit, &picture, &selection, &params, job));

  SfStatus status = sf_fit_refine (fit, &params, &refined, job);

  if (status == SF_OK)
    status = sf_tracker_new (&tracker, &picture, &refined, &params, job);
  if (status == SF_OK)
    status = sf_tracker_advance (tracker, take (input, 2) ? &frame : &picture, result, job);

  sf_tracker_free (tracker);

  return status;
}

/* Holes take their pixels from material, and no other pixel has an origin. */
static void
check_origins (const SfFill *solved, const SfPlane *roles)
{
  for (int y = 0; y < roles->height; y++)
    for (int x = 0; x < roles->width; x++)
      {
        const bool is_hole = *(uint8_t *) sf_plane_pixel (roles, x, y) == SF_FILL_HOLE;
        int from_x = x;
        int from_y = y;
        const bool has_origin = sf_fill_locate (solved, &from_x, &from_y);

        assert (has_origin == is_hole);
        assert (!is_hole
                || *(uint8_t *) sf_plane_pixel (roles, from_x, from_y) == SF_FILL_MATERIAL);
      }
}

static SfStatus
fill (Input *input, int width, int height, SfJob *job, SfPlane *result)
{
  SfFillParams params = { take (input, 256), take (input, 2), take (input, 2) };
  const SfEncoding encoding = { take (input, SF_SAMPLE_DOUBLE + 1), take (input, 4) + 1,
                                1 + take (input, 8) / 5.0, take (input, 4) };
  const int material_from = take (input, 256);
  const SfBox hole = take_box (input, take (input, 2));
  SF_AUTO_PLANE guide = take_plane (input, width, height, 4, 0xff);
  SF_AUTO_PLANE roles = take_plane (input, width, height, 1, 3);
  SF_AUTO_PLANE coverage = take_plane (input, width, height, 2, 0xff);
  SF_AUTO_FILL solved = NULL;

  for (int y = 0; y < height && material_from < width; y++)
    memset (sf_plane_pixel (&roles, material_from, y), SF_FILL_MATERIAL, width - material_from);

  /* One deep hole, which needs a pyramid. */
  for (int y = sf_max (hole.top, 0); y < sf_min (hole.top + hole.height, height); y++)
    for (int x = sf_max (hole.left, 0); x < sf_min (hole.left + hole.width, width); x++)
      *(uint8_t *) sf_plane_pixel (&roles, x, y) = SF_FILL_HOLE;

  *result =
    take_plane (input, width, height, sf_sample_size (encoding.sample) * encoding.channels, 0xff);
  SF_TRY (sf_fill_grow (&coverage, take (input, 4), job));
  params.straight = take (input, 2) ? &coverage : NULL;
  SF_TRY (sf_fill_solve (&solved, &guide, &roles, &params, job));
  check_origins (solved, &roles);

  return sf_fill_render (solved, result, &encoding, job);
}

static uint64_t
solve (Input input, SfBackend backend)
{
  SfStatus (*const engines[]) (Input *, int, int, SfJob *, SfPlane *) = { resize,  resize,  resize,
                                                                          measure, measure, snap,
                                                                          fill };
  const int engine = take (&input, SF_COUNT_OF (engines));
  const int width = 1
                    + (engines[engine] == snap
                         ? take (&input, 48)
                         : take (&input, 256) + 240 * (take (&input, 4) == 0));
  const int height = 1 + take (&input, engines[engine] == fill && width < 128 ? 100 : 40);
  SF_AUTO_PLANE result = { 0 };
  const SfStatus status =
    engines[engine](&input, width, height, &(SfJob) { .backend = backend, .threads = 1 }, &result);

  assert (status == SF_OK || status == SF_ERROR_NOTHING_LEFT || status == SF_ERROR_NO_HOLE
          || status == SF_ERROR_NO_MATERIAL || status == SF_ERROR_NOTHING_ALLOWED);

  return status == SF_OK ? sf_digest (result.pixels, sf_plane_bytes (&result)) : status;
}

int
LLVMFuzzerTestOneInput (const uint8_t *bytes, size_t size)
{
  const Input input = { bytes, size, 0 };

  if (size > 0 && solve (input, SF_BACKEND_PORTABLE) != solve (input, SF_BACKEND_CPU))
    abort ();

  return 0;
}
