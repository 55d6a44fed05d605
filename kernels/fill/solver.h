/* The steps of solving, which solve.c puts in order. */
#pragma once

#include "fill/fill.h"
#include "fill/lattice.h"
#include "fill/layout.h"
#include "fill/origin.h"
#include "fill/stubs.h"
#include "stencil/workspace.h"

/* window.c: gives the fill its parts, each with its bounds and window. */
SfStatus sf_fill_find_parts (SfFill *fill, const SfPlane *roles, bool has_source);

/* smooth-rim.c: gives the part its origins and its `rim` if that is smooth, and else neither. */
SfStatus sf_fill_continue_rim (SfFillPart *part, const SfPlane *guide, const SfFillLayout *layout,
                               int variation, const SfJob *job);

/* lines.c: the lines that run through the holes, in the window's coordinates. `drawn` is NULL, or
 * 16-bit coverage of the guide's size. */
SfStatus sf_fill_find_lines (SfFillLines *lines, const SfPlane *guide, const SfFillLayout *layout,
                             const SfPlane *drawn);

/* drawn-lines.c: adds those that were drawn. */
SfStatus sf_fill_trace_drawn_lines (SfFillLines *lines, const SfPlane *drawn,
                                    const SfFillLayout *layout, const SfStubs *stubs);

/* All that the search goes by. */
typedef struct
{
  const SfPlane *guide;
  const SfFillLayout *layout;
  const SfFillParams *params;
  SfLattice lattice;
  SfFillLines lines;
} SfFillProblem;

/* pyramid.c: sets a level for each of the layout's, in the buffers of a back end and with the
 * guide's colours. Their holes and matches are still to be filled. */
void sf_fill_pyramid_build (SfFillLevel *levels, const SfFillLayout *layout, const SfPlane *guide,
                            SfWork *work);

/* synthesis.c: makes a plane with a row of origins for each tile of the finest level, on the job's
 * variant. */
SfStatus sf_fill_synthesize (SfPlane *origins, const SfFillProblem *problem, SfJob *job);

/* doubt.c: whether a solved part is probably poor. */
bool sf_fill_doubt_part (const SfFillPart *part, const SfPlane *guide);

/* straighten.c: mends the origins next to the lines. */
void sf_fill_straighten (SfFillPart *part, const SfFillLayout *layout, const SfFillLines *lines,
                         const SfJob *job);
