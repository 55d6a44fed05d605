/* Patch-based synthesis: fills holes with material from elsewhere in the picture, in two steps.
 *
 *   solve    chooses an origin for each pixel of the hole, by an 8-bit guide. This is the expensive
 *            step.
 *   render   copies a layer's own pixels from there, and levels the steps between the pieces.
 *
 * Yonatan Wexler, Eli Shechtman and Michal Irani, "Space-Time Completion of Video", 2007, for
 * alternating a search and a vote, from coarse to fine.
 *
 * Connelly Barnes, Eli Shechtman, Adam Finkelstein and Dan B Goldman, "PatchMatch: A Randomized
 * Correspondence Algorithm for Structural Image Editing", 2009, for the search.
 *
 * Alasdair Newson, Andrés Almansa, Yann Gousseau and Patrick Pérez, "Non-Local Patch-Based Image
 * Inpainting", 2017, for texture features and the onion peel.
 *
 * Patrick Pérez, Michel Gangnet and Andrew Blake, "Poisson Image Editing", 2003, for the levelling.
 *
 * Jian Sun, Lu Yuan, Jiaya Jia and Heung-Yeung Shum, "Image Completion with Structure Propagation",
 * 2005, and Jia-Bin Huang, Sing Bing Kang, Narendra Ahuja and Johannes Kopf, "Image Completion
 * Using Planar Structure Guidance", 2014, for taking material along lines.
 *
 * solve.c has the order of the steps, and level.h defines patches, targets, sources and nodes.
 */
#pragma once

#include "core/plane.h"
#include "core/transfer.h"
#include "fill/origin.h"

typedef struct
{
  int variation; /* another number gives another result */

  /* A person has chosen the material, so all of it counts. Otherwise only that in the window around
   * the hole does, unless there is next to none. */
  bool has_source;

  /* Leaves out the search for the finest detail of a large hole. The layout is that of the true
   * result, and the pieces are coarser. */
  bool is_draft;

  /* NULL, or 16-bit coverage of the guide's size: strokes over lines that are to be continued. */
  const SfPlane *straight;
} SfFillParams;

typedef struct SfFill SfFill;

/* The part of a picture that a caller need read, given the bounds of all holes and those of the
 * chosen material, which are of no size if none was chosen. */
SfBox sf_fill_window (SfBox hole, SfBox source, SfBox picture);

/* The bounds of the holes that lie close together, and are solved as one. */
typedef struct
{
  int count;
  SfBox bounds[SF_MOST_PARTS];
} SfHoleGroups;

SfHoleGroups sf_fill_group_holes (const SfPlane *roles);

/* About the most that solving and rendering allocate at once, given how many pixels are hole. The
 * caller's own planes are not counted. */
double sf_fill_bytes (SfBox window, double hole_area);

/* Widens what a plane of 16-bit coverage covers by a disc, in place. A soft edge stays soft. */
SfStatus sf_fill_grow (SfPlane *coverage, int radius, const SfJob *job);

/* `guide` is 8-bit perceptual RGBA, not multiplied by alpha, and `roles` has an SfFillRole in a
 * byte for each of its pixels. They may be the window or any larger part of the picture. What the
 * guide shows in holes and absent pixels does not matter, and the fill refers to neither plane.
 *
 * Holes that lie apart are solved one by one, and one that is beyond another's window has no effect
 * on it.
 *
 * Fails with SF_ERROR_NO_HOLE or SF_ERROR_NO_MATERIAL if no pixel has that role. */
SfStatus sf_fill_solve (SfFill **fill, const SfPlane *guide, const SfPlane *roles,
                        const SfFillParams *params, SfJob *job);

/* Fills the holes in `pixels`, a plane of the guide's size, and changes no other bit. Indexed
 * pixels and masks are copied as they are. After a failure nothing has changed. */
SfStatus sf_fill_render (const SfFill *fill, SfPlane *pixels, const SfEncoding *encoding,
                         const SfJob *job);

/* The encoding of a guide, for a preview. */
#define SF_FILL_GUIDE_ENCODING ((SfEncoding) { SF_SAMPLE_U8, 4, SF_GAMMA_SRGB, true, NULL })

/* Whether a person should look at the result, because it is probably poor. */
bool sf_fill_is_doubtful (const SfFill *fill);

/* Turns a pixel of a hole into the pixel of material that it was taken from. Returns false for any
 * other, and leaves it. It is quick, and several threads may call it at once. */
bool sf_fill_locate (const SfFill *fill, int *x, int *y);

void sf_fill_free (SfFill *fill);

/* Frees a fill when its variable leaves the scope. */
#define SF_AUTO_FILL __attribute__ ((cleanup (sf_fill_free_variable))) SfFill *

void sf_fill_free_variable (SfFill **fill);
