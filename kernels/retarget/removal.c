/* Takes the pixels marked for removal out of a picture.
 *
 * Marked pixels are cheap for seams, but that does not guarantee that the last one is taken. So
 * each pass fences the line that holds the most of them: its other pixels become walls, and every
 * seam must take one of its marked pixels.
 *
 * There are three ways: by columns, by rows, or by columns for the upright parts of the marks and
 * then by rows for the level ones. The axis with the lower estimate is carried out first, and
 * another way only if its estimate is below what the best has really cost.
 */
#include "retarget/removal.h"

#include "retarget/stages.h"
#include "seam/cover.h"

typedef enum
{
  BY_COLUMNS = SF_AXIS_WIDTH,
  BY_ROWS = SF_AXIS_HEIGHT,
  BY_BOTH,
} Way;

/* Chosen by eye. Two sets of joins show more than one, so both axes are used only to avoid a heavy
 * loss, and only if they halve it. */
static const double HEAVY_LOSS = 0.2;
static const double BOTH_PENALTY = 2;

/* Seams along the axis on which the marks are thinner run straighter, so that one wins a close
 * call. */
static const double THICKER_PENALTY = 1.1;

/* One way, carried out on a copy of the picture. */
typedef struct
{
  SfPicture picture;
  SfPassList passes;
} Trial;

static void
clear_trial (Trial *trial)
{
  sf_picture_clear (&trial->picture);
  sf_passes_clear (&trial->passes);
}

#define AUTO_TRIAL __attribute__ ((cleanup (clear_trial))) Trial

typedef struct
{
  const SfPicture *picture;
  const SfRetargetParams *params;
  SfJob *job;
  SfMeter *meter;
  Way thinner; /* the axis whose fullest line has the smaller share of marked pixels */
  double best_cost;
} Chooser;

static SfStatus
find_fenced_seams (const Chooser *chooser, const Trial *trial, SfSeams *seams, SfMarkedLine line)
{
  const SfSeamParams params = sf_seam_params (chooser->params);
  SF_AUTO_PLANE fenced;

  SF_TRY (sf_plane_copy (&fenced, &trial->picture.marks));
  sf_marks_replace (&fenced, SF_MARK_POSTPONED, SF_MARK_NONE);

  for (int i = 0; i < seams->breadth; i++)
    {
      uint8_t *mark = sf_plane_line_pixel (&fenced, seams->axis, line.index, i);

      if (*mark % SF_MARK_COUNT != SF_MARK_REMOVE)
        *mark = SF_MARK_FENCE;
    }

  return sf_seams_extend (seams, line.marked, &(SfPicture) { trial->picture.guide, fenced },
                          &params, chooser->job, chooser->meter);
}

/* Tries the preferred axis, then the other, and only then a way through protected pixels. */
static SfStatus
take_pass (const Chooser *chooser, Trial *trial, SfAxis preferred, const SfMarkedLine lines[2])
{
  for (int attempt = 0; attempt < 4; attempt++)
    {
      const SfAxis axis = attempt % 2 ? sf_other_axis (preferred) : preferred;
      SF_AUTO_SEAMS seams = sf_seams_for (&trial->picture, axis);

      if (lines[axis].marked == seams.breadth)
        continue;

      seams.removing = true;
      seams.trespassing = attempt >= 2;
      SF_TRY (find_fenced_seams (chooser, trial, &seams, lines[axis]));
      if (seams.count == 0)
        continue;

      const SfPass pass = { &seams, seams.count, false };

      SF_TRY (sf_pass_apply (pass, &trial->picture, &trial->picture, chooser->job));

      return sf_passes_adopt (&trial->passes, pass);
    }

  return SF_ERROR_NOTHING_LEFT;
}

/* Goes on until nothing is marked. Once protection has forced a change of axis, it stays so. */
static SfStatus
take_passes (const Chooser *chooser, Trial *trial, SfAxis axis)
{
  /* As many seams again may restore the size. */
  const int work = chooser->params->restore_size && chooser->params->method == SF_METHOD_SEAMS ? 2
                                                                                               : 1;

  for (;;)
    {
      SfMarkedLine lines[2];

      SF_TRY (sf_marks_find_fullest (&trial->picture.marks, SF_MARK_REMOVE, lines));
      if (lines[axis].marked == 0)
        return SF_OK;

      chooser->meter->total += work * lines[axis].marked;
      SF_TRY (take_pass (chooser, trial, axis, lines));
      axis = trial->passes.items[trial->passes.count - 1].seams->axis;
    }
}

static SfStatus
follow_way (const Chooser *chooser, Trial *trial, Way way)
{
  if (way != BY_BOTH)
    return take_passes (chooser, trial, (SfAxis) way);

  SF_TRY (sf_marks_postpone_level (&trial->picture.marks));
  SF_TRY (take_passes (chooser, trial, SF_AXIS_WIDTH));
  sf_marks_replace (&trial->picture.marks, SF_MARK_POSTPONED, SF_MARK_REMOVE);

  return take_passes (chooser, trial, SF_AXIS_HEIGHT);
}

/* What a way costs that loses a share of the picture. */
static double
cost_of (const Chooser *chooser, Way way, double loss)
{
  if (way == BY_BOTH)
    return fmax (HEAVY_LOSS, BOTH_PENALTY * loss);

  return way == chooser->thinner ? loss : THICKER_PENALTY * loss;
}

/* Carries a way out on a copy of the picture, and keeps it as the best if it costs less. Breaking
 * protection costs more than any loss. */
static SfStatus
try_way (Chooser *chooser, Way way, Trial *best)
{
  const SfPicture *whole = chooser->picture;
  AUTO_TRIAL trial = { 0 };
  double loss = 0;

  if (way == BY_BOTH)
    SF_TRY (sf_cover_estimate_both (&whole->marks, &loss));
  if (cost_of (chooser, way, loss) >= chooser->best_cost)
    return SF_OK;

  SF_TRY (sf_plane_copy (&trial.picture.guide, &whole->guide));
  SF_TRY (sf_plane_copy (&trial.picture.marks, &whole->marks));

  const SfStatus status = follow_way (chooser, &trial, way);

  if (status != SF_OK)
    return status == SF_ERROR_NOTHING_LEFT ? SF_OK : status;

  loss = 1 - (double) sf_plane_area (&trial.picture.guide) / (double) sf_plane_area (&whole->guide);

  const bool trespasses = sf_passes_trespass (&trial.passes);
  const double cost = cost_of (chooser, way, loss) + (trespasses ? BOTH_PENALTY : 0);

  if (cost < chooser->best_cost)
    {
      chooser->best_cost = cost;
      SF_SWAP (*best, trial);
    }

  return SF_OK;
}

static SfStatus
find_best_way (Chooser *chooser, Trial *best)
{
  double estimates[2];

  for (Way way = BY_COLUMNS; way <= BY_ROWS; way++)
    {
      double loss;

      SF_TRY (sf_cover_estimate (&chooser->picture->marks, (SfAxis) way, &loss));
      estimates[way] = cost_of (chooser, way, loss);
    }

  const Way first = estimates[BY_ROWS] < estimates[BY_COLUMNS] ? BY_ROWS : BY_COLUMNS;
  const Way second = first == BY_ROWS ? BY_COLUMNS : BY_ROWS;

  SF_TRY (try_way (chooser, first, best));
  if (chooser->best_cost > HEAVY_LOSS)
    SF_TRY (try_way (chooser, BY_BOTH, best));
  if (chooser->best_cost > estimates[second])
    SF_TRY (try_way (chooser, second, best));

  return best->picture.guide.pixels ? SF_OK : SF_ERROR_NOTHING_LEFT;
}

SfStatus
sf_remove_by_seams (SfPicture *picture, SfPassList *passes, const SfRetargetParams *params,
                    SfJob *job, SfMeter *meter)
{
  const SfPlane *marks = &picture->marks;
  AUTO_TRIAL best = { 0 };
  SfMarkedLine lines[2];

  SF_TRY (sf_marks_find_fullest (marks, SF_MARK_REMOVE, lines));
  if (lines[SF_AXIS_WIDTH].marked == 0)
    return SF_OK;

  const bool is_flat = (int64_t) lines[SF_AXIS_HEIGHT].marked * marks->width
                       < (int64_t) lines[SF_AXIS_WIDTH].marked * marks->height;
  Chooser chooser = { picture, params, job, meter, is_flat ? BY_ROWS : BY_COLUMNS, INFINITY };

  SF_TRY (find_best_way (&chooser, &best));
  SF_SWAP (*picture, best.picture);
  SF_SWAP (*passes, best.passes);

  return SF_OK;
}
