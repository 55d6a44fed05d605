/* Retargeting, or content-aware resizing, in three steps. Only the last touches the user's pixels.
 *
 *   plan   analyses an 8-bit guide, and finds the seams, the warp or the frame. The expensive step.
 *   map    tells where each pixel of the result comes from, for the planned size.
 *   apply  resizes a layer, a mask or a preview by that map, whatever its pixel format.
 *
 * seam/seams.h, warp/warp.h, reframe/reframe.h and fill/fill.h cite the methods. saliency/network.h
 * and saliency/saliency.h cite those that find the subject.
 */
#pragma once

#include "core/picture.h"
#include "core/transfer.h"
#include "core/warning.h"
#include "reframe/choices.h"
#include "saliency/detections.h"
#include "seam/params.h"

/* In the order of the procedure's choices. */
typedef enum
{
  SF_METHOD_NATURAL, /* the axis-aligned warp */
  SF_METHOD_SEAMS,   /* seam carving, which removes or doubles pixels */
  SF_METHOD_REFRAME, /* the best mix of a crop, a warp and an extension */
} SfMethod;

/* How what is marked for removal goes, likewise. */
typedef enum
{
  SF_REMOVAL_AUTO,  /* by a fill when reframing, else by seams */
  SF_REMOVAL_SEAMS, /* the rest closes up */
  SF_REMOVAL_FILL,  /* material from elsewhere covers it and a thin halo; no other pixel moves */
} SfRemoval;

typedef struct
{
  SfSearch search;
  SfEnergy energy;
  double rigidity;   /* 0 to 100 */
  bool restore_size; /* if false, a side that removal by seams has shortened is not enlarged */
  SfMethod method;
  double amount;        /* 0 to 100: how much goes by content; the rest is plain scaling */
  bool protect_subject; /* if false, neither detections nor colour saliency are used */

  /* What reframing may use, besides even scaling. Without `allow_warp`, it ignores the amount. */
  bool allow_crop;
  bool allow_warp;
  bool allow_extend;
  SfExtendWith extend_with;

  SfRemoval removal;
} SfRetargetParams;

SF_INLINE bool
sf_removes_by_fill (const SfRetargetParams *params)
{
  return params->removal == SF_REMOVAL_AUTO ? params->method == SF_METHOD_REFRAME
                                            : params->removal == SF_REMOVAL_FILL;
}

/* An English sentence for a single warning, which is also a key of the gettext catalogues. */
const char *sf_warning_message (SfWarning warning);

typedef struct SfPlan SfPlan;
typedef struct SfMap SfMap;

/* Whether a preview gains from planning on a smaller copy first. It does not where planning costs
 * the same at any size. */
bool sf_plan_needs_draft (const SfRetargetParams *params, bool has_marks);

/* Whether a target's `is_draft` may save time, and change the result. */
bool sf_may_add_content (const SfRetargetParams *params);

/* Takes the picture's planes, even if it fails, and leaves it empty. Copies the detections, which
 * are of the whole picture. If they are NULL or empty, the subject is guessed from its colours. */
SfStatus sf_plan_new (SfPlan **plan, SfPicture *picture, const SfDetections *detections,
                      const SfRetargetParams *params);

/* Plans the removal of what is marked for it, and then the way to a size. The result does not
 * depend on earlier calls, but their seams are reused when one side alone changes. After a failure
 * the plan has no map, and may be given a size again. */
SfStatus sf_plan_resize (SfPlan *plan, const SfTarget *target, SfJob *job);

/* A set of SfWarning, for the size that was planned last. */
unsigned sf_plan_warnings (const SfPlan *plan);

/* The part of the source that the result shows: all of it, unless reframing has cropped it. Given
 * back as a target's crop, it has the same effect. After removal by seams it is approximate. */
SfBox sf_plan_kept_box (const SfPlan *plan);

/* How many really different framings there are for the size that was planned last: at least one. */
int sf_plan_variation_count (const SfPlan *plan);

/* For a plan that has reframed: places the layers that cover only a part of the source, such as a
 * banner's text and logos, in the result. Each is scaled evenly and stays wholly inside. It keeps
 * its margin to the edges that it was near, or stays centred, unless it must give way to a face or
 * to another layer. Layers that overlap or sit together move as one, and no others come to overlap.
 * One that sits on a face follows it. If the picture is only scaled, so is the whole design. */
SfStatus sf_plan_place_layers (const SfPlan *plan, const SfBox *layers, SfBox *placed, int count);

/* Bytes over the source, at a smaller size: 255 where a subject is most probable. May be empty. */
const SfPlane *sf_plan_saliency (const SfPlan *plan);

/* A byte for each source pixel: from 1 (first) to 255 (last) if it is lost or doubled, else 0. */
SfStatus sf_plan_draw_order (const SfPlan *plan, SfPlane *order, const SfJob *job);

/* That byte as RGBA: from dark red to pale yellow, and transparent for 0. */
uint32_t sf_seam_color (uint8_t rank);

void sf_plan_free (SfPlan *plan);

/* A map is a chain of stages, as stages.h describes. It does not refer to the plan afterwards. */
SfStatus sf_map_new (SfMap **map, const SfPlan *plan, const SfJob *job);

/* The same map without its fills, for what must not be duplicated, such as a selection. A hole
 * keeps what it held, and an area of new content or a blur is SF_EXTENSION_TRANSPARENT. It belongs
 * to `map`. */
const SfMap *sf_map_unfilled (const SfMap *map);

int sf_map_width (const SfMap *map);
int sf_map_height (const SfMap *map);

/* Makes `target` from a `source` of the guide's size. Pixels are copied as opaque bytes, each
 * from the nearest one. */
SfStatus sf_map_apply (const SfMap *map, const SfPlane *source, SfPlane *target, const SfJob *job);

/* The same at full quality: where the map mixes pixels, it does so in linear RGB. Indexed pixels
 * are never mixed. Of this work, the crop and the warp can run on the GPU. */
SfStatus sf_map_render (const SfMap *map, const SfPlane *source, const SfEncoding *encoding,
                        SfPlane *target, SfJob *job);

/* Whether sf_map_render() mixes pixels, rather than copying them. */
bool sf_map_mixes (const SfMap *map);

/* What sf_map_apply() and sf_map_render() put in the area that reframing has added. */
typedef enum
{
  SF_EXTENSION_NONE, /* there is no such area */

  /* One typical pixel of the plain border on that side, taken from whatever is being resized. So
   * layers, with or without alpha, indices, masks and channels all go on as they are at that pixel,
   * and so does their composite. The caller has nothing to do. */
  SF_EXTENSION_BORDER,

  /* Zero bytes: transparent in a layer with alpha, hidden in a mask, unselected in a channel. A
   * layer without alpha needs it added, before it is resized. */
  SF_EXTENSION_TRANSPARENT,

  /* Zero bytes too. The caller paints its colour there in the analysed layer and in layers without
   * alpha, and white in their masks. */
  SF_EXTENSION_COLOR,

  /* New content, which a fill takes from near that edge. Whatever is resized is filled from the
   * same places, so layers and masks still fit together; but see sf_map_unfilled(). */
  SF_EXTENSION_CONTENT,

  /* An enlarged and blurred copy of the crop, from whatever is being rendered. Where pixels are not
   * mixed, as by sf_map_apply() and in indices, the area holds zero bytes. */
  SF_EXTENSION_BLUR,
} SfExtension;

SfExtension sf_map_extension (const SfMap *map);

/* The part of the result that is not added. */
SfBox sf_map_place (const SfMap *map);

/* Fills the added area of a result with a pixel, which is in the result's own format. */
void sf_map_paint_extension (const SfMap *map, SfPlane *result, const void *pixel);

/* For the preview of a blur, after sf_map_index(): a rough result that is `reduction` times
 * smaller. It only samples `source`, which may have any scale. Clear `sketch` after a failure too.
 */
SfStatus sf_map_sketch_blur (const SfMap *map, const SfPlane *source, const SfEncoding *encoding,
                             int reduction, SfPlane *sketch);

/* Readies a map for sf_map_locate(). This may take 8 bytes for each pixel of the result. */
SfStatus sf_map_index (SfMap *map, const SfJob *job);

/* Turns a point of the result into the point of the source that it shows, keeping fractions; the
 * centre of the first pixel is (0.5, 0.5). Returns false in an extension that is transparent, of
 * a colour or blurred. It is quick, and several threads may call it at once. */
bool sf_map_locate (const SfMap *map, float *x, float *y);

void sf_map_free (SfMap *map);

/* These free a plan or a map when its variable leaves the scope. */
#define SF_AUTO_PLAN __attribute__ ((cleanup (sf_plan_free_variable))) SfPlan *
#define SF_AUTO_MAP __attribute__ ((cleanup (sf_map_free_variable))) SfMap *

SF_DEFINE_CLEANUP (SfPlan, sf_plan_free)
SF_DEFINE_CLEANUP (SfMap, sf_map_free)
