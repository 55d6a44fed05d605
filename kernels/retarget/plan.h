/* The inside of a plan, for the files of this folder. */
#pragma once

#include "core/task.h"
#include "fill/figures.h"
#include "reframe/border.h"
#include "retarget/retarget.h"
#include "retarget/shared-fill.h"
#include "seam/carving.h"
#include "warp/warp.h"

/* What lies between protected areas is no more than a cut at this scale; chosen by eye. */
#define SF_COLLAPSED_SCALE 0.15

/* What reframing has chosen. All zeros under the other methods. */
typedef struct
{
  SfBox crop;  /* of the picture that the removal has left */
  SfBox place; /* where that goes in the result */
  int width;   /* of the result */
  int height;
  SfExtension extension;
  double material[2][2]; /* as in SfFraming */
  int variation_count;
} SfPlanFrame;

/* What the frame adds on a side, by 2 * SfAxis + end. Those above and below have the corners. */
SF_INLINE SfBox
sf_frame_strip (const SfPlanFrame *frame, int side)
{
  const SfBox place = frame->place;
  const int right = place.left + place.width;
  const int bottom = place.top + place.height;
  const SfBox strips[4] = { { 0, place.top, place.left, place.height },
                            { right, place.top, frame->width - right, place.height },
                            { 0, 0, frame->width, place.top },
                            { 0, bottom, frame->width, frame->height - bottom } };

  return strips[side];
}

struct SfPlan
{
  SfRetargetParams params;
  SfSeamParams seam_params; /* its part that concerns seams */
  int source_width;
  int source_height;
  SfDetections detections; /* of the source, less what a fill has removed */

  SfPicture picture; /* as the removal has left it */
  SfSeams first[2];  /* of `picture`, by axis: what every size starts with */

  SfPass *passes; /* each owns its seams, unless they are `first` */
  int pass_count;
  int removal_count; /* the passes at the start that belong to the removal */
  bool removal_done;
  SfSharedFill *removal_fill; /* or NULL */

  SfThumbnail thumbnail;
  SfDetections detections_left; /* of what that shows */
  int analyzed_passes;          /* the removal's passes that the thumbnail shows; -1 without one */
  SfPlane saliency;             /* of the source */
  SfScene *scene;               /* NULL until it is found, and with it one of the next two */
  SfColumns columns[2];         /* for the axis-aligned warp, by axis */
  SfPlainBorder border;         /* for reframing */
  SfBox unbarred;               /* likewise: the picture without its black bars */

  SfPlanFrame frame;
  SfSharedFill *side_fills[4]; /* NULL in a draft, and without new content */
  SfPlane spans[2];            /* the warp after the passes and the crop, if there is one */
  unsigned warnings;           /* a set of SfWarning, besides what the passes tell */
};

/* Appends a pass. Unless its seams are the plan's `first`, they move into the plan. */
SfStatus sf_plan_add_pass (SfPlan *plan, SfPass pass);

/* Drops the frame, the warp, and all but the first `keep` passes. */
void sf_plan_drop_passes (SfPlan *plan, int keep);

/* Carves a picture and its marks into `result`. That may be `picture`, if it owns its planes. */
SfStatus sf_pass_apply (const SfPass *pass, const SfPicture *picture, SfPicture *result,
                        const SfJob *job);

/* analysis.c: finds the saliency of the source, before any removal. */
SfStatus sf_plan_find_saliency (SfPlan *plan, SfJob *job);

/* analysis.c: finds what the method needs in order to warp or reframe the plan's picture. */
SfStatus sf_plan_find_scene (SfPlan *plan, SfJob *job);

/* analysis.c: how many pixels of figures the first `pass_count` passes leave, by the detections. */
SfStatus sf_plan_measure_figures (const SfPlan *plan, int pass_count, double *area,
                                  const SfJob *job);

/* warnings.c: finds those of a plan that has reached its size by seams. */
SfStatus sf_plan_check_seams (SfPlan *plan, const int size[2], const SfJob *job);

/* removal.c: plans what is left of the removal. */
SfStatus sf_plan_remove (SfPlan *plan, SfJob *job, SfMeter *meter);

/* fill-removal.c: whether something is marked that a fill has yet to remove. */
bool sf_plan_must_fill_removal (const SfPlan *plan);

/* fill-removal.c: does so, before anything is analysed. After a failure nothing has changed. */
SfStatus sf_plan_fill_removal (SfPlan *plan, SfJob *job);

/* fill-extension.c: whether a side of the frame, by 2 * SfAxis + end, gets new content. */
bool sf_plan_fills_side (const SfPlan *plan, int side);

/* fill-extension.c: solves it. The sides must come in their order. */
SfStatus sf_plan_fill_side (SfPlan *plan, int side, SfJob *job);

/* schedule.c: runs the route, with the fills before and after it. */
SfStatus sf_plan_run (SfPlan *plan, const SfTask *route, bool is_draft, SfJob *job);

/* plan-warp.c: plans the spans, unless only seams can spare what is protected. */
SfStatus sf_plan_warp (SfPlan *plan, const int target[2]);

/* plan-reframe.c: plans the frame and the spans. `size` replaces the target's own. */
SfStatus sf_plan_reframe (SfPlan *plan, const SfTarget *target, const int size[2]);

SF_INLINE bool
sf_plan_has_warp (const SfPlan *plan)
{
  return plan->spans[SF_AXIS_WIDTH].pixels;
}

/* Whether reframing may extend any side, with transparency, a colour or a blur. */
SF_INLINE bool
sf_plan_adds_bars (const SfPlan *plan)
{
  return plan->params.extend_with == SF_EXTEND_TRANSPARENT
         || plan->params.extend_with == SF_EXTEND_COLOR
         || plan->params.extend_with == SF_EXTEND_BLUR;
}
