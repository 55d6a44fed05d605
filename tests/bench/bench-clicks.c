/* Selecting by clicks: the overlap with known objects, beside SAM 2.1 as its makers prompt it, and
 * the time and the memory on a large photograph. */
#include <stdio.h>

#include "bench.h"
#include "core/memory.h"
#include "core/os.h"
#include "distance/distance.h"
#include "segment/sam.h"
#include "snap/snap.h"

enum
{
  FIRST_STUFF = 253, /* the labels from here on are no objects */
  CLICKS = 3,
  HOVERS = 25,
};

enum
{
  ONE_CLICK,
  ALL_CLICKS,
  BOX,
  TASKS,
};

static const double SMALLEST = 0.01; /* of the photograph */

typedef struct
{
  double alone[TASKS];
  double rough[TASKS];
  double snapped[TASKS];
  int count;
} Sums;

static const char *model_folder;
static SfJob job = BENCH_JOB;

static SfSession *
open_model (void)
{
  SfSession *session = NULL;

  require (sf_session_open (&session, &sf_models[SF_MODEL_OBJECTS], model_folder, &job));

  return session;
}

/* The point of `a` without `b` that is furthest from its edge. Returns that distance. */
static float
find_deepest (const SfPlane *a, const SfPlane *b, SfVector *place)
{
  const SfDistanceParams params = {
    .threshold = 0.5, .edges = SF_EDGES_PIXEL, .padding = 1, .downscale = 1
  };
  SF_AUTO_PLANE error = { 0 };
  SF_AUTO_PLANE field = { 0 };
  float deepest = -INFINITY;

  require (sf_plane_copy (&error, a));
  for (size_t i = 0; b->pixels && i < sf_plane_area (a); i++)
    ((uint16_t *) error.pixels)[i] *= !sf_is_covered (((uint16_t *) b->pixels)[i]);
  require (sf_field_compute (&field, &error, &params, &job));

  for (int y = 0; y < a->height; y++)
    for (int x = 0; x < a->width; x++)
      if (*(float *) sf_plane_pixel (&field, x + 1, y + 1) > deepest)
        {
          deepest = *(float *) sf_plane_pixel (&field, x + 1, y + 1);
          *place = (SfVector) { x + 0.5f, y + 0.5f };
        }

  return deepest;
}

/* A user clicks in the middle of the largest error. */
static SfGesture
next_click (const SfPlane *truth, const SfPlane *selected)
{
  SfGesture add = { .kind = SF_CUE_INCLUDE };
  SfGesture take = { .kind = SF_CUE_EXCLUDE };
  const float missed = find_deepest (truth, selected, &add.place);

  return selected->pixels && find_deepest (selected, truth, &take.place) > missed ? take : add;
}

static SfGesture
box_around (const SfPlane *truth)
{
  const SfBox box = sf_coverage_bounds (truth);

  return (SfGesture) {
    SF_CUE_BOX_START, { box.left, box.top }, { box.left + box.width, box.top + box.height }, 0
  };
}

static void
spread (const SfRoughSelection *part, const SfPlane *picture, SfPlane *selection)
{
  sf_plane_clear (selection);
  require (
    part->coverage.pixels
      ? sf_plane_crop (&part->coverage, sf_box_within (sf_plane_box (picture), part->box),
                       selection)
      : sf_plane_init_zeroed (selection, picture->width, picture->height, sizeof (uint16_t)));
}

/* Makes a gesture, and adds the overlaps to the sums unless the task is TASKS. */
static void
point (SfObjects *objects, SfSegmenter *segmenter, SfGesture gesture, const SfPlane *truth,
       SfPlane *selection, Sums *sums, int task)
{
  SF_AUTO_ROUGH_SELECTION part = { 0 };

  require (sf_objects_point (objects, segmenter, &gesture, &job));
  require (sf_objects_settle (objects, segmenter, &part, &job));
  spread (&part, truth, selection);
  if (task < TASKS)
    sums->rough[task] += overlap (selection, truth);

  if (part.coverage.pixels)
    require (sf_snap_part (&segmenter->picture,
                           &(SfSnapParams) { part.reach, SF_SNAP_USUAL_SMOOTHNESS }, &part.coverage,
                           &part.box, &job));
  spread (&part, truth, selection);
  if (task < TASKS)
    sums->snapped[task] += overlap (selection, truth);
}

/* The makers take the best rated of a lone click's three masks, and else the first. */
static double
prompt_alone (const SfObject *cues, const SfSegmenter *segmenter, const SfPlane *truth,
              SfPlane *selection)
{
  SF_AUTO_FREE SfProposals *proposals = NULL;
  int best = cues->cue_count == 1;

  require (sf_sam_decode (segmenter, &segmenter->wide, cues, NULL, &proposals, &job));
  for (int i = 2; best && i < SF_PROPOSALS; i++)
    best = proposals->scores[i] > proposals->scores[best] ? i : best;

  const SfLogits mask = { proposals->view,
                          { proposals->logits[best], SF_MASK_SIDE, SF_MASK_SIDE, sizeof (float) } };

  sf_plane_clear (selection);
  require (sf_plane_copy (selection, truth));
  for (int y = 0; y < truth->height; y++)
    for (int x = 0; x < truth->width; x++)
      *(uint16_t *) sf_plane_pixel (selection, x, y) =
        sf_logit_at (&mask, (SfVector) { x + 0.5f, y + 0.5f }) > 0 ? UINT16_MAX : 0;

  return overlap (selection, truth);
}

static void
score_object (SfSegmenter *segmenter, const SfPlane *truth, Sums *sums)
{
  const SfGesture box = box_around (truth);
  SF_AUTO_OBJECTS clicked = { 0 };
  SF_AUTO_OBJECTS boxed = { 0 };
  SF_AUTO_PLANE ours = { 0 };
  SF_AUTO_PLANE theirs = { 0 };
  SfObject cues = { 0 };

  for (int click = 1; click <= CLICKS; click++)
    {
      const int task = click == 1 ? ONE_CLICK : click == CLICKS ? ALL_CLICKS : TASKS;
      const SfGesture next = next_click (truth, &theirs);

      point (&clicked, segmenter, next_click (truth, &ours), truth, &ours, sums, task);
      cues.cues[cues.cue_count++] = (SfCue) { next.place, next.kind };

      const double alone = prompt_alone (&cues, segmenter, truth, &theirs);

      if (task < TASKS)
        sums->alone[task] += alone;
    }

  cues = (SfObject) { .cues = { { box.place, SF_CUE_BOX_START }, { box.end, SF_CUE_BOX_END } },
                      .cue_count = 2 };
  point (&boxed, segmenter, box, truth, &ours, sums, BOX);
  sums->alone[BOX] += prompt_alone (&cues, segmenter, truth, &theirs);
  sums->count++;
}

static void
score_photo (SfSession *session, const char *path, Sums *sums)
{
  SF_AUTO_PLANE photo = load_picture (path);
  SF_AUTO_PLANE labels = load_mask (path, "scene");
  SF_AUTO_PLANE truth = load_mask (path, "scene");
  SF_AUTO_SEGMENTER segmenter = NULL;

  require (sf_segmenter_new (&segmenter, session, &photo, &job));

  for (int label = 1; label < FIRST_STUFF; label++)
    {
      double area = 0;

      for (size_t i = 0; i < sf_plane_area (&truth); i++)
        {
          const bool is_it = ((uint16_t *) labels.pixels)[i] == 257 * label;

          ((uint16_t *) truth.pixels)[i] = is_it ? UINT16_MAX : 0;
          area += is_it;
        }

      if (area >= SMALLEST * (double) sf_plane_area (&truth))
        score_object (segmenter, &truth, sums);
    }
}

static void
report_overlaps (const char *folder)
{
  static const char *const names[TASKS] = { "one click", "three clicks", "a box" };
  g_autoptr (GPtrArray) paths = list_photos (folder);
  SF_AUTO_SESSION session = open_model ();
  Sums sums = { 0 };

  for (guint i = 0; i < paths->len; i++)
    score_photo (session, paths->pdata[i], &sums);

  for (int task = 0; task < TASKS; task++)
    printf ("%d objects, %s: overlap %.3f (before the snap %.3f; SAM alone %.3f)\n", sums.count,
            names[task], sums.snapped[task] / sums.count, sums.rough[task] / sums.count,
            sums.alone[task] / sums.count);
}

/* The score is the time that encoding takes once the model is open and the picture small. */
static double
get_ready (const void *photo, double *score)
{
  const double start = sf_os_clock ();
  SF_AUTO_SESSION session = open_model ();
  SF_AUTO_SEGMENTER segmenter = NULL;
  SF_AUTO_OBJECTS objects = { 0 };

  require (sf_segmenter_new (&segmenter, session, photo, &job));

  const double ready = sf_os_clock ();

  require (sf_sam_encode (segmenter, (SfBox) { 0, 0, 64, 64 }, &segmenter->close, &job));
  *score = sf_os_clock () - ready;
  require (sf_objects_point (&objects, segmenter, &(SfGesture) { .kind = SF_CUE_INCLUDE }, &job));

  return ready - start;
}

/* The score is the time of a click in the middle, until the selection is snapped. */
static double
hover (const void *input, double *score)
{
  const SfPlane *photo = input;
  const SfGesture click = { .kind = SF_CUE_INCLUDE,
                            .place = { photo->width / 2.0f, photo->height / 2.0f } };
  SF_AUTO_SESSION session = open_model ();
  SF_AUTO_SEGMENTER segmenter = NULL;
  SF_AUTO_OBJECTS clicked = { 0 };
  SF_AUTO_PLANE selection = { 0 };

  require (sf_segmenter_new (&segmenter, session, photo, &job));

  const double start = sf_os_clock ();

  for (int i = 0; i < HOVERS; i++)
    {
      const SfVector place = sf_vector_mix ((SfVector) { 0, 0 }, click.place, 2.0f * i / HOVERS);
      SF_AUTO_OBJECTS objects = { 0 };

      require (sf_objects_point (&objects, segmenter,
                                 &(SfGesture) { .kind = SF_CUE_INCLUDE, .place = place }, &job));
    }

  const double end = sf_os_clock ();

  point (&clicked, segmenter, click, photo, &selection, NULL, TASKS);
  *score = sf_os_clock () - end;

  return (end - start) / HOVERS;
}

static void
report_times (const char *folder)
{
  g_autoptr (GPtrArray) paths = list_photos (folder);

  for (guint i = 0; i < paths->len; i++)
    {
      SF_AUTO_PLANE photo = load_picture (paths->pdata[i]);
      const Measure ready = measure (get_ready, &photo, 2);
      const Measure pointer = measure (hover, &photo, 1);

      printf ("%.0f MP: ready in %.2f s, %.2f times the encoder alone, with %.0f MB; "
              "%.0f ms for the mask under the pointer; %.2f s from a click to the selection\n",
              (double) sf_plane_area (&photo) / 1e6, ready.seconds, ready.seconds / ready.score,
              ready.peak_bytes / 1e6, 1e3 * pointer.seconds, pointer.score);
    }
}

/* The arguments are the model's folder, one of large photographs, and one of NAME.jpg with
 * NAME-scene.png, which numbers the objects. Either of the last two may be empty. */
int
main (int argc, char **argv)
{
  if (argc != 4)
    return EXIT_FAILURE;

  model_folder = argv[1];
  if (*argv[2])
    report_times (argv[2]);
  if (*argv[3] || !*argv[2])
    report_overlaps (argv[3]);

  return EXIT_SUCCESS;
}
