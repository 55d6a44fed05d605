/* Content-Aware Fill: covers a hole with material from elsewhere in the picture. Boxes count from
 * the picture's corner. */
#pragma once

#include "fill/fill.h"
#include "filters/common/fail.h"
#include "filters/common/pixmap.h"
#include "filters/common/request.h"

typedef enum
{
  SF_TARGET_SELECTION,
  SF_TARGET_TRANSPARENCY,
} SfFillTarget;

typedef struct
{
  SfFillTarget target;
  gpointer source_mask;
  int grow;
  int variation;
  SfOutput output;
  SfBackend backend;
  gpointer mask;
} SfFillSettings;

extern const SfArgument sf_fill_arguments[];

/* The whole filter. The settings' masks point to an SfPixmap of the picture's size, or are NULL.
 * The result has the picture's size and format. Any number of threads may call this at once. */
gboolean sf_fill_apply (const SfPixmap *picture, const SfFillSettings *settings, SfPixmap *result,
                        SfJob *job, GError **error);

/* The steps of the filter, for callers that read only a part of the picture, or fill many times. */

/* Its planes are shared, and cover the window. */
typedef struct
{
  SfRequestHeader type;
  SfFillSettings settings;
  SfBox picture;
  const Babl *format;
  bool is_channel; /* as in SfPixmap */

  SfBox window;    /* the part of the picture that the fill looks at */
  SfBox bounds;    /* of the hole */
  SfPlane *hole;   /* 16-bit coverage, grown */
  SfPlane *source; /* 16-bit coverage; NULL if no material was chosen */
  SfPlane *pixels;
} SfFillRequest;

extern const SfRequestType sf_fill_request_type;

/* Makes the hole of all that is not opaque. */
SfStatus sf_fill_find_transparency (const SfPlane *pixels, const Babl *format, SfMaskPart *hole,
                                    const SfJob *job);

/* Gives a request with its first five members the rest, except for the pixels. It fails unless
 * there is a hole, and something beside it. */
gboolean sf_fill_set_hole (SfFillRequest *request, const SfMaskPart *hole, const SfMaskPart *source,
                           const SfJob *job, GError **error);

/* Whether the pixels that the caller has then added hold any material. */
gboolean sf_fill_check_material (const SfFillRequest *request, const SfJob *job, GError **error);

/* Keeps a solution for as long as it serves. A true result serves for a draft too. It starts as
 * zeros. */
typedef struct
{
  SfFill *fill;
  SfFillRequest *made_for;
  bool is_draft;
  SfTally tally; /* of the work that went into it */
} SfFillCache;

void sf_fill_cache_clear (SfFillCache *cache);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SfFillCache, sf_fill_cache_clear)

/* Makes the pixels within the hole's bounds. They are the picture's with the hole filled. Given
 * `cut_out_format`, which has alpha, they are the fill alone in that format. */
SfStatus sf_fill_draw (const SfFillRequest *request, SfFillCache *cache, bool is_draft,
                       const Babl *cut_out_format, SfPlane *filled, SfJob *job);

/* Puts those pixels in their place in the whole picture. */
void sf_fill_paste (const SfFillRequest *request, const SfPlane *filled, SfPlane *picture);
