/* What the files of this folder share. */
#pragma once

#include "filters/fill/fill.h"

/* A hole, as all the strokes leave it. */
typedef struct
{
  guint index; /* of its stroke */
  int retries;
  bool is_discarded;
} SfFillTask;

typedef struct
{
  const GArray *strokes;
  GArray *tasks;
  int *owners; /* for each stroke of source, the number of its task */
  int current; /* or -1 */
} SfFillPlan;

/* strokes.c */
SfFillPlan sf_fill_plan (const GArray *strokes);
void sf_fill_plan_clear (SfFillPlan *plan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SfFillPlan, sf_fill_plan_clear)

static inline const SfFillTask *
sf_fill_task_at (const SfFillPlan *plan, guint number)
{
  return &g_array_index (plan->tasks, SfFillTask, number);
}

static inline const SfFillStroke *
sf_fill_stroke_at (const GArray *strokes, guint index)
{
  return &g_array_index (strokes, SfFillStroke, index);
}

typedef enum
{
  SF_FILL_MASK_HOLE,
  SF_FILL_MASK_SOURCE,
  SF_FILL_MASK_STRAIGHT,
} SfFillMask;

/* Where a task's pixels are, and a digest of the strokes that bear on it. */
typedef struct
{
  SfBox bounds; /* of its hole, once that is grown */
  SfBox window;
  bool has_source;
  bool has_lines;
  guint64 digest;
} SfFillSite;

SfFillSite sf_fill_site (const SfFillPlan *plan, guint number, const SfFillRequest *request);

/* Makes 16-bit coverage of the site's window. */
SfStatus sf_fill_gather (const SfFillPlan *plan, guint number, const SfFillSite *site,
                         SfFillMask mask, SfPlane *coverage);

/* roles.c: makes a plane of SfFillRole from two of 16-bit coverage. Any touch of `hole` counts, and
 * `source` from one half up. Without a source, all else is material. */
SfStatus sf_roles_assign (SfPlane *roles, const SfPlane *hole, const SfPlane *source);

/* Takes the objects out of the material, by looking at the surroundings of each group of holes. */
SfStatus sf_roles_spare_nearby (SfPlane *roles, const SfPlane *guide, const Babl *format,
                                const SfJob *job);

/* The same by what the whole picture shows after the `earlier` patches. That is coarser, but one
 * look serves all strokes. */
SfStatus sf_roles_spare_known (SfPlane *roles, SfBox window, SfFillCache *cache,
                               const GPtrArray *earlier, const SfJob *job);
