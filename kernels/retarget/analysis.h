/* What a plan knows of its picture, whatever the method and the size. Each part is found once, when
 * it is first needed. A step that has failed may be tried again. */
#pragma once

#include "retarget/removal.h"
#include "scene/scene.h"

typedef struct
{
  SfRetargetParams params;
  int source[2];           /* its size, by SfAxis */
  SfDetections detections; /* of the source, less what a fill has removed */
  SfPlane saliency;        /* of the source */

  SfPicture picture; /* as the removal has left it */
  bool removal_done;
  SfPassList removal;         /* if it was by seams */
  SfSharedFill *removal_fill; /* if it was by a fill */

  SfThumbnail thumbnail;
  SfDetections detections_left; /* of what that shows */
  int analyzed_passes;          /* the removal's passes that the thumbnail shows; -1 without one */
  SfScene *scene;               /* NULL until it is found */
} SfAnalysis;

void sf_analysis_clear (SfAnalysis *analysis);

/* Whether something is marked that a fill has yet to remove. That comes before all else. */
bool sf_analysis_must_fill (const SfAnalysis *analysis);
SfStatus sf_analysis_fill (SfAnalysis *analysis, SfJob *job);

/* Finds the saliency of the source, and then removes by seams what is still marked. */
SfStatus sf_analysis_prepare (SfAnalysis *analysis, SfJob *job, SfMeter *meter);

/* Finds the thumbnail, with its lines, and the scene of what the removal has left. */
SfStatus sf_analysis_find_scene (SfAnalysis *analysis, SfJob *job);

/* How many pixels of figures the passes leave of the source, by the detections. */
SfStatus sf_analysis_measure_figures (const SfAnalysis *analysis, const SfPassList *passes,
                                      double *area, const SfJob *job);

/* Those of the removal, as a set of SfWarning. */
unsigned sf_analysis_warnings (const SfAnalysis *analysis);
