/* A planner finds the way from an analysed picture to a size, and returns it as stages. There is
 * one for each SfMethod. It keeps whatever saves time for the next size. */
#pragma once

#include "retarget/analysis.h"
#include "retarget/stages.h"

/* What lies between protected areas is no more than a cut at this scale; chosen by eye. */
#define SF_COLLAPSED_SCALE 0.15

/* What a planner tells of the size that it has planned last. It owns what this points to. */
typedef struct
{
  const SfPassList *passes; /* over the source, the removal's first */
  SfBox crop;               /* of what the removal has left; of no size unless it reframes */
  SfBox kept;               /* the same, of the source */
  const SfPlane *spans;     /* of the warp, by SfAxis; NULL without one */
  unsigned warnings;        /* a set of SfWarning */
  int variation_count;
  bool leaves_to_seams; /* it has planned nothing, as only seams can spare what is protected */
} SfRoute;

/* Each function takes the planner's state, which starts as `state_size` bytes of zeros. */
typedef struct
{
  size_t state_size;

  /* Plans for `size`, which replaces the target's own. The route comes with the removal's passes
   * alone. After a failure of the GPU this is called again. */
  SfStatus (*plan) (void *state, SfAnalysis *analysis, const SfTarget *target, const int size[2],
                    SfRoute *route, SfJob *job, SfMeter *meter);

  /* NULL, or the tasks that follow, which a draft goes without. */
  SfStatus (*finish) (void *state, const SfAnalysis *analysis, SfJob *job);

  /* Appends the stages that lead from the source, after the fill of a removal, to the result. */
  SfStatus (*add_stages) (const void *state, const SfAnalysis *analysis, SfStages *stages,
                          const SfJob *job);

  /* NULL, or as sf_plan_place_layers(). */
  SfStatus (*place_layers) (const void *state, const SfAnalysis *analysis, const SfBox *layers,
                            SfBox *placed, int count);

  /* Frees what the state owns. */
  void (*clear) (void *state);
} SfPlannerClass;

extern const SfPlannerClass sf_seam_planner;
extern const SfPlannerClass sf_warp_planner;
extern const SfPlannerClass sf_reframe_planner;
