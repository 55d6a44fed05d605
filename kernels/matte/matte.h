/* Soft edges: how much of each pixel is the object's, and what colour the object has there.
 *
 *   sf_matte_apply   finds alpha where a selection's edge is hair, fur or blur, and where the user
 *                    has painted. Its two steps are sf_trimap_find() and sf_matte_solve().
 *   sf_matte_colors  takes the background's colour out of the pixels that are partly selected.
 *
 * Pictures are 8-bit RGBA, and selections are 16-bit coverage of the same size. A trimap has a byte
 * for each pixel: 0 for the background, 255 for the object, and anything else where that is
 * unknown. The further such a value is from SF_TRIMAP_UNKNOWN, the more the pixel leans to that
 * side.
 *
 * Anat Levin, Dani Lischinski and Yair Weiss, "A Closed-Form Solution to Natural Image Matting",
 * 2008. Kaiming He, Christoph Rhemann, Carsten Rother, Xiaoou Tang and Jian Sun, "A Global Sampling
 * Method for Alpha Matting", 2011. Thomas Germer, Tobias Uelwer, Stefan Conrad and Stefan
 * Harmeling, "Fast Multi-Level Foreground Estimation", 2020. James Lottes, "Optimal Polynomial
 * Smoothers for Multigrid V-cycles", 2023.
 */
#pragma once

#include "core/marks.h"
#include "core/plane.h"

#define SF_TRIMAP_UNKNOWN 128

/* What a stroke of the user's asks for. They have the values of the resize's marks, so that the
 * same brush paints them. */
typedef enum
{
  SF_MATTE_ADD = SF_MARK_PROTECT,
  SF_MATTE_SUBTRACT = SF_MARK_REMOVE,
  SF_MATTE_REFINE = SF_HINT_BACKGROUND,
} SfMatteMark;

/* Changes the selection. `marks` has an SfMatteMark or 0 for each pixel, or is empty. */
SfStatus sf_matte_apply (const SfPlane *picture, const SfPlane *marks, bool finds_soft_edges,
                         SfPlane *selection, SfJob *job);

/* How many pixels around a selection's bounds are looked at for soft edges, at most. */
int sf_trimap_margin (SfBox bounds);

/* Makes the soft parts of the selection's edge unknown, in a trimap that has its two sides. */
SfStatus sf_trimap_find (SfPlane *trimap, const SfPlane *picture, const SfPlane *selection,
                         SfJob *job);

/* Replaces the selection by alpha where the trimap is unknown. Unless both the object and the
 * background touch an unknown pixel, there is nothing to tell apart, and it stays as it is. So it
 * does after a failure. */
SfStatus sf_matte_solve (const SfPlane *picture, const SfPlane *trimap, SfPlane *selection,
                         SfJob *job);

/* Gives the partly selected pixels of the picture the object's own colour. Their alpha stays. After
 * a failure the picture is as it was. */
SfStatus sf_matte_colors (SfPlane *picture, const SfPlane *selection, SfJob *job);
