/* Snaps a rough selection to the edges of a picture, in two steps.
 *
 *   fit      finds the gradient vector flow near the selection's outline, and decides by a graph
 *            cut which pixels are inside. This is the expensive step.
 *   refine   moves that outline along the flow by a fraction of a pixel, and smooths it.
 *
 * Pictures are 8-bit RGBA. Selections are 16-bit coverage, inside from one half up. The picture's
 * bounds do not count as an edge, so what is selected along them can stay selected.
 *
 * Carsten Rother, Vladimir Kolmogorov and Andrew Blake, "GrabCut: Interactive Foreground Extraction
 * Using Iterated Graph Cuts", 2004. gvf/flow.h and min-cut.h cite their own papers.
 */
#pragma once

#include "contour/outline.h"

#define SF_SNAP_USUAL_REACH 16
#define SF_SNAP_USUAL_SMOOTHNESS 30

typedef struct
{
  double reach;      /* pixels, 1 or more: the new outline lies at most this far from the old */
  double smoothness; /* 0 to 100; the fit does not depend on it */
} SfSnapParams;

/* The reach for a lasso drawn with the whole picture on the screen: SF_SNAP_USUAL_REACH up to a
 * megapixel, and from there in proportion to the picture's sides. */
double sf_snap_usual_reach (int width, int height);

/* How many pixels around a selection's bounds the fit looks at. */
int sf_snap_margin (const SfSnapParams *params);

typedef struct SfFit SfFit;

/* The planes are of one size, and are not needed afterwards. After a failure `*fit` is NULL. */
SfStatus sf_fit_new (SfFit **fit, const SfPlane *picture, const SfPlane *selection,
                     const SfSnapParams *params, SfJob *job);
void sf_fit_free (SfFit *fit);

/* Frees a fit when its variable leaves the scope. */
#define SF_AUTO_FIT __attribute__ ((cleanup (sf_fit_free_variable))) SfFit *

SF_DEFINE_CLEANUP (SfFit, sf_fit_free)

/* Makes the new selection, anti-aliased. */
SfStatus sf_fit_refine (const SfFit *fit, const SfSnapParams *params, SfPlane *selection,
                        const SfJob *job);

/* Both steps, for coverage that lies at `box` in the picture. It replaces both. */
SfStatus sf_snap_part (const SfPlane *picture, const SfSnapParams *params, SfPlane *coverage,
                       SfBox *box, SfJob *job);

/* The same for a mark, which is all or nothing. It takes the whole soft rim and a pixel more, so
 * that a removed object leaves no fringe. */
SfStatus sf_snap_marked (const SfPlane *picture, double reach, SfPlane *coverage, SfBox *box,
                         SfJob *job);

/* Draws the flow of the fit's picture within reach: the hue is its direction, and edges are bright.
 * This is about as expensive as the fit. */
SfStatus sf_fit_draw_flow (const SfFit *fit, const SfPlane *picture, SfPlane *drawing, SfJob *job);

/* Follows each region of a selection from frame to frame. */
typedef struct SfTracker SfTracker;

/* `selection` should fit `frame` already. After a failure `*tracker` is NULL. */
SfStatus sf_tracker_new (SfTracker **tracker, const SfPlane *frame, const SfPlane *selection,
                         const SfSnapParams *params, const SfJob *job);
void sf_tracker_free (SfTracker *tracker);

#define SF_AUTO_TRACKER __attribute__ ((cleanup (sf_tracker_free_variable))) SfTracker *
SF_DEFINE_CLEANUP (SfTracker, sf_tracker_free)

/* Makes the selection of the next frame, which has the size of the first. Regions that it cannot
 * find there are given up for good. After a failure the tracker can only be freed. */
SfStatus sf_tracker_advance (SfTracker *tracker, const SfPlane *frame, SfPlane *selection,
                             SfJob *job);

/* How many regions it still follows. */
int sf_tracker_count (const SfTracker *tracker);
