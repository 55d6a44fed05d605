#include "resizers.h"

#include <lqr.h>

#include "retarget/plan.h"

static LqrCarver *
carver_for (const SfPlane *plane)
{
  return lqr_carver_new (g_memdup2 (plane->pixels, sf_plane_bytes (plane)), plane->width,
                         plane->height, 4);
}

SfPlane
resize_by_liblqr (const SfPlane *photo, const SfPlane *layer, int width, int height)
{
  LqrCarver *carver = carver_for (photo);
  LqrCarver *follower = layer == photo ? carver : carver_for (layer);
  SfPlane result;
  guchar *pixel;

  if (lqr_carver_init (carver, 1, 0) != LQR_OK
      || (follower != carver && lqr_carver_attach (carver, follower) != LQR_OK)
      || lqr_carver_resize (carver, width, height) != LQR_OK)
    require (SF_ERROR_MEMORY);

  require (sf_plane_init (&result, width, height, 4));
  for (int x, y; lqr_carver_scan (follower, &x, &y, &pixel);)
    memcpy (sf_plane_pixel (&result, x, y), pixel, 4);

  lqr_carver_destroy (carver);

  return result;
}

SfPlane
resize_with (SfRetargetParams params, const SfPlane *photo, const SfPlane *layer, int width,
             int height, double *seam_cost)
{
  const SfJob job = BENCH_JOB;

  return resize_on (job.threads, params, photo, layer, width, height, seam_cost);
}

SfPlane
resize_on (int threads, SfRetargetParams params, const SfPlane *photo, const SfPlane *layer,
           int width, int height, double *seam_cost)
{
  const SfEncoding encoding = { SF_SAMPLE_U8, 4, layer == photo ? SF_GAMMA_SRGB : 1, layer == photo,
                                NULL };
  SfJob job = BENCH_JOB;
  SfPicture picture = { 0 };
  SF_AUTO_MAP map = NULL;
  SfPlan *plan;
  SfPlane result;

  job.threads = threads;
  require (sf_plane_copy (&picture.guide, photo));
  require (sf_plan_new (&plan, &picture, NULL, &params));
  require (sf_plan_resize (plan, &(SfTarget) { .width = width, .height = height }, &job));
  require (sf_map_new (&map, plan, &job));

  for (int i = 0;
       seam_cost && plan->route.passes->count > 0 && i < plan->route.passes->items[0].count; i++)
    *seam_cost += plan->route.passes->items[0].seams->costs[i];

  sf_plan_free (plan);
  require (sf_map_render (map, layer, &encoding, &result, &job));

  return result;
}

SfPlane
resize_by_scaling (const SfPlane *photo, const SfPlane *layer, int width, int height)
{
  return resize_with ((SfRetargetParams) { .method = SF_METHOD_NATURAL }, photo, layer, width,
                      height, NULL);
}

SfPlane
resize_by_warp (const SfPlane *photo, const SfPlane *layer, int width, int height)
{
  return resize_with ((SfRetargetParams) BENCH_NATURAL, photo, layer, width, height, NULL);
}
