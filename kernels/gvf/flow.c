/* The steps from a stack of windows to their flow. */
#include "gvf/flow.h"

#include "core/sample.h"
#include "core/task.h"
#include "gvf/iterations.h"
#include "gvf/operations.h"

typedef struct
{
  const SfFlowWindows *windows;
  const uint32_t *pixels;
  SfPlane *flow;
  SfPlane *iterations;
} Problem;

static float
sign_of (float value)
{
  return (float) ((value > 0) - (value < 0));
}

static SfStatus
run_steps (SfJob *job, void *data)
{
  const Problem *problem = data;
  const SfFlowWindows *windows = problem->windows;
  const SfVector motion = windows->motion;
  SfPlane *flow = problem->flow;
  SfWork work;

  *flow = (SfPlane) { NULL, windows->width, windows->height * windows->count, sizeof (float) };
  *problem->iterations = (SfPlane) { NULL, windows->count, 1, sizeof (int) };
  sf_work_begin (&work, job, windows->count + 2);

  SfEdgeMapArgs map = { .grid = { .width = flow->width, .height = flow->height },
                        .window_height = windows->height };

  map.grid.input = sf_work_import (&work, problem->pixels, sf_plane_bytes (flow));
  map.edges = sf_work_alloc (&work, sf_plane_area (flow), sizeof *map.edges);
  SF_RUN (&work, sf_edge_map, &map);

  SfIterationArgs args = {
    .grid = { .width = windows->width, .height = windows->height, .input = map.edges },
    .count = windows->count,
    .lean = { sign_of (motion.x), sign_of (motion.y), sign_of (motion.y + motion.x),
              sign_of (motion.y - motion.x) },
    .moving = motion.x != 0 || motion.y != 0,
    .tolerance =
      (uint64_t) ceil (SF_FLOW_TOLERANCE * SF_CHANGE_ONE * windows->width * windows->height),
  };

  args.flow = sf_work_alloc (&work, sf_plane_area (flow), sizeof *args.flow);
  args.iterations = sf_work_alloc (&work, windows->count, sizeof *args.iterations);
  sf_flow_iterate (&work, &args);
  sf_work_export (&work, args.iterations, problem->iterations);
  sf_work_export (&work, args.flow, flow);

  const SfStatus status = sf_work_end (&work);

  if (status != SF_OK)
    {
      sf_plane_clear (flow);
      sf_plane_clear (problem->iterations);
    }

  return status;
}

static SfStatus
solve_probe (SfJob *job, uint64_t *digest)
{
  enum
  {
    WIDTH = 20,
    HEIGHT = 4
  };
  const SfFlowWindows windows = { WIDTH, HEIGHT, 1, { 2, -1 } };
  uint32_t pixels[WIDTH * HEIGHT];
  SF_AUTO_PLANE flow = { 0 };
  SF_AUTO_PLANE iterations = { 0 };
  uint64_t seed = 1;

  for (int i = 0; i < WIDTH * HEIGHT; i++)
    pixels[i] = (uint32_t) sf_random (&seed);

  SF_TRY (run_steps (job, &(Problem) { &windows, pixels, &flow, &iterations }));
  *digest = sf_digest (flow.pixels, sf_plane_bytes (&flow));

  return SF_OK;
}

SfStatus
sf_flow_compute (SfPlane *flow, int *iterations, const uint32_t *pixels,
                 const SfFlowWindows *windows, SfJob *job)
{
  static SfProbe probe = { .solve = solve_probe };
  const double area = (double) windows->width * windows->height * windows->count;
  SF_AUTO_PLANE counts = { 0 };
  Problem problem = { windows, pixels, flow, &counts };

  *flow = (SfPlane) { 0 };
  if (windows->width < 1 || windows->height < 1 || windows->count < 1)
    return SF_ERROR_SIZE;
  if (area > INT32_MAX / 2)
    return SF_ERROR_MEMORY;

  const SfWorkload workload = { SF_KIND_FLOW, area, .gpu_bytes = 16 * area };

  SF_TRY (sf_job_run (job, &(SfTask) { run_steps, &problem, workload, &probe }));
  if (iterations)
    memcpy (iterations, counts.pixels, sf_plane_bytes (&counts));

  return SF_OK;
}
