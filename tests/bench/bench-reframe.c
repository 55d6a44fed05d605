/* Gives everyday photographs another shape, and scores what becomes of the
 * figures in them. Each NAME.jpg needs a NAME-figures.png, and a NAME-scene.png that numbers
 * its objects: see figure-scores.h.
 *
 * Usage: reframe FIGURES WEIGHTS
 */
#include <stdio.h>
#include <time.h>
#include <vips/vips.h>

#include "contact-sheets.h"
#include "figure-scores.h"
#include "retarget/retarget.h"
#include "saliency/network.h"

typedef enum
{
  MILD, /* to a square, or to 4:3 from a near square */
  HARD, /* to 9:16 from wide, and to 16:9 from tall */
  TASK_COUNT,
} Task;

typedef struct
{
  const char *name;
  SfPlane pixels;
  SfPlane labels;
  SfPlane objects;
  SfPlane ramp;
  SfDetections detections;
} Photo;

typedef struct
{
  const char *name;
  VipsInteresting interesting; /* for a crop by libvips; else VIPS_INTERESTING_NONE */
  SfMethod method;
  bool has_model;
  const char *sheet_name; /* or NULL */
  bool may_extend;
} Contender;

typedef struct
{
  Scores sums;
  double objects_deformed;
  int warned;
  int filled;     /* results with new content */
  double slowest; /* processor seconds, to plan a draft once the picture is analysed */
  GArray *exhibits;
} Tally;

static const Contender contenders[] = {
  { "centre crop", .interesting = VIPS_INTERESTING_CENTRE },
  { "libvips smartcrop", .interesting = VIPS_INTERESTING_ATTENTION },
  { "natural, no model", .method = SF_METHOD_NATURAL },
  { "natural", .method = SF_METHOD_NATURAL, .has_model = true, "natural" },
  { "reframe, no model", .method = SF_METHOD_REFRAME, .sheet_name = "reframe-no-model" },
  { "reframe", .method = SF_METHOD_REFRAME, .has_model = true, "reframe" },
  { "extending, no model", .method = SF_METHOD_REFRAME, .sheet_name = "extending-no-model",
    .may_extend = true },
  { "extending", .method = SF_METHOD_REFRAME, .has_model = true, "extending", .may_extend = true },
};

static SfTarget
target_of (const SfPlane *photo, Task task)
{
  const int shorter = sf_min (photo->width, photo->height);
  const bool is_oblong = sf_max (photo->width, photo->height) > 1.2 * shorter;
  const int side = (int) lrint (shorter * (task == HARD ? 9 / 16.0 : is_oblong ? 1 : 0.75));

  return photo->width >= photo->height ? (SfTarget) { .width = side, .height = photo->height }
                                       : (SfTarget) { .width = photo->width, .height = side };
}

static void
add_scores (Tally *tally, Scores scores)
{
  tally->sums.intact += scores.intact;
  tally->sums.deformed += scores.deformed;
  tally->sums.strain += scores.strain;
  tally->sums.shown += scores.shown;
}

static void
run_libvips (Tally *tally, const Contender *contender, const Photo *photo, SfTarget target)
{
  g_autoptr (VipsImage) source = vips_image_new_from_file (photo->name, NULL);
  g_autoptr (VipsImage) cropped = NULL;
  SF_AUTO_PLANE ramp = { 0 };

  if (!source
      || vips_smartcrop (source, &cropped, target.width, target.height, "interesting",
                         contender->interesting, NULL))
    vips_error_exit (NULL);

  require (sf_plane_crop (
    &photo->ramp, (SfBox) { -cropped->Xoffset, -cropped->Yoffset, target.width, target.height },
    &ramp));
  add_scores (tally, score_figures (&photo->labels, &ramp));
}

static GdkPixbuf *
copy_as_pixbuf (const SfPlane *picture)
{
  g_autoptr (GdkPixbuf) view = pixbuf_of (picture);

  return gdk_pixbuf_copy (view);
}

static void
exhibit (Tally *tally, const Photo *photo, const SfPlan *plan, const SfMap *map, Scores scores)
{
  static const SfEncoding encoding = { SF_SAMPLE_U8, 4, SF_GAMMA_SRGB, true, NULL };
  g_autofree char *name = g_path_get_basename (photo->name);
  SF_AUTO_PLANE result = { 0 };

  require (sf_map_render (map, &photo->pixels, &encoding, &result, &(SfJob) BENCH_JOB));
  g_array_append_vals (
    tally->exhibits,
    &(Exhibit) { copy_as_pixbuf (&photo->pixels), copy_as_pixbuf (&result), sf_plan_kept_box (plan),
                 g_strdup_printf ("%s  intact %.2f  strain %.2f%s%s", name, scores.intact,
                                  scores.strain, scores.deformed > 0 ? "  deformed" : "",
                                  sf_plan_warnings (plan) ? "  (warns)" : ""),
                 scores.intact - scores.deformed - log (scores.strain) },
    1);
}

static void
run_seamfield (Tally *tallies, const Contender *contender, const Photo *photo)
{
  static const SfEncoding ramp_encoding = { SF_SAMPLE_FLOAT, 3, 1, false, NULL };
  const SfRetargetParams params = { .method = contender->method,
                                    .amount = 100,
                                    .protect_subject = true,
                                    .allow_crop = true,
                                    .allow_warp = true,
                                    .allow_extend = contender->may_extend };
  SfJob job = BENCH_JOB;
  SfPicture picture = { 0 };
  SF_AUTO_PLAN plan = NULL;

  require (sf_plane_copy (&picture.guide, &photo->pixels));
  require (
    sf_plan_new (&plan, &picture, contender->has_model ? &photo->detections : NULL, &params));
  require (sf_plan_resize (plan, &(SfTarget) { .width = 1, .height = 1, .is_draft = true }, &job));

  for (Task task = MILD; task < TASK_COUNT; task++)
    {
      SfTarget target = target_of (&photo->pixels, task);
      const clock_t start = clock ();
      Tally *tally = &tallies[task];
      SF_AUTO_MAP map = NULL;
      SF_AUTO_PLANE ramp = { 0 };

      target.is_draft = true;
      require (sf_plan_resize (plan, &target, &job));
      tally->slowest = fmax (tally->slowest, (double) (clock () - start) / CLOCKS_PER_SEC);
      target.is_draft = false;
      require (sf_plan_resize (plan, &target, &job));
      require (sf_map_new (&map, plan, &job));
      require (sf_map_render (sf_map_unfilled (map), &photo->ramp, &ramp_encoding, &ramp, &job));

      const Scores scores = score_figures (&photo->labels, &ramp);

      add_scores (tally, scores);
      tally->objects_deformed += score_figures (&photo->objects, &ramp).deformed;
      tally->filled += sf_map_extension (map) == SF_EXTENSION_CONTENT;
      tally->warned += sf_plan_warnings (plan) != 0;
      if (contender->sheet_name)
        exhibit (tally, photo, plan, map, scores);
    }
}

static SfPlane
load_labels (const char *photo, const char *kind)
{
  g_autofree char *path = g_strdup_printf ("%.*s-%s.png", (int) strlen (photo) - 4, photo, kind);

  return load_picture (path);
}

/* False if it has no figure to score. */
static bool
run_photo (Tally tallies[][TASK_COUNT], const char *path, SfSession *network)
{
  SF_AUTO_PLANE labels = load_labels (path, "figures");
  SF_AUTO_PLANE objects = load_labels (path, "scene");
  SF_AUTO_PLANE pixels = load_picture (path);
  SF_AUTO_PLANE ramp = make_ramp (pixels.width, pixels.height);
  Photo photo = { path, pixels, labels, objects, .ramp = ramp };

  if (isnan (score_figures (&labels, &ramp).intact))
    return false;

  require (sf_network_detect (network, &pixels, &photo.detections, &(SfJob) BENCH_JOB));

  for (int i = 0; i < SF_COUNT_OF (contenders); i++)
    if (contenders[i].interesting == VIPS_INTERESTING_NONE)
      run_seamfield (tallies[i], &contenders[i], &photo);
    else
      for (Task task = MILD; task < TASK_COUNT; task++)
        run_libvips (&tallies[i][task], &contenders[i], &photo, target_of (&pixels, task));

  sf_detections_clear (&photo.detections);

  return true;
}

static void
report (const Tally *tally, const Contender *contender, const char *task, int count)
{
  g_autofree char *sheet_name = g_strjoin ("-", task, contender->sheet_name, NULL);

  printf ("%-5s %-19s %7.3f %8.3f %7.3f %7.3f %6.2f %6.2f %6.2f %7.1f ms\n", task, contender->name,
          tally->sums.intact / count, tally->sums.deformed / count, tally->objects_deformed / count,
          tally->sums.strain / count, tally->sums.shown / count, (double) tally->warned / count,
          (double) tally->filled / count, 1000 * tally->slowest);
  write_sheets (tally->exhibits, sheet_name);
  g_array_unref (tally->exhibits);
}

int
main (int argc, char **argv)
{
  g_autoptr (GPtrArray) paths = list_photos (argc > 2 ? argv[1] : NULL);
  Tally tallies[SF_COUNT_OF (contenders)][TASK_COUNT] = { 0 };
  SF_AUTO_SESSION network = NULL;
  int count = 0;

  if (VIPS_INIT (argv[0]))
    vips_error_exit (NULL);
  require (sf_session_open (&network, &sf_models[SF_MODEL_SUBJECTS], argv[2], &(SfJob) BENCH_JOB));

  for (int i = 0; i < SF_COUNT_OF (contenders); i++)
    for (Task task = MILD; task < TASK_COUNT; task++)
      tallies[i][task].exhibits = exhibits_new ();

  for (guint i = 0; i < paths->len; i++)
    count += run_photo (tallies, paths->pdata[i], network);

  printf ("%3d photographs            intact deformed objects  strain  shown warned filled slowest "
          "plan\n",
          count);

  for (Task task = MILD; task < TASK_COUNT; task++)
    for (int i = 0; i < SF_COUNT_OF (contenders); i++)
      report (&tallies[i][task], &contenders[i], task == MILD ? "mild" : "hard", count);

  return 0;
}
