/* Content-Aware Resize. A picture is analysed once, mapped to any number of sizes, and each map
 * renders any number of layers or frames. Threads may work at once, each with its own resizer. */
#pragma once

#include "filters/common/fail.h"
#include "filters/common/pixmap.h"
#include "filters/common/request.h"
#include "retarget/retarget.h"

/* Their order is part of a stored format: see plugin/resize/parasite.c. */
typedef enum
{
  SF_MASK_PROTECT,
  SF_MASK_REMOVE,
  SF_MASK_STRAIGHT,
  SF_MASK_COUNT,
} SfResizeMask;

typedef enum
{
  SF_DETECTOR_AUTO, /* the model, if it is installed */
  SF_DETECTOR_MODEL,
  SF_DETECTOR_COLOR,
} SfDetector;

typedef struct
{
  int width; /* 0 keeps the side */
  int height;
  SfRetargetParams params;
  void *masks[SF_MASK_COUNT]; /* see SF_ARGUMENT_DRAWABLE */
  SfMark selection;
  bool all_layers;
  SfOutput output;
  bool seam_map;
  bool keep_masks;
  SfBackend backend;
  SfDetector detector;
  SfAnchor anchor;
  int source_width; /* of the picture that the dialog's size was chosen for; 0 before the first */
  int source_height;
  double focus[2]; /* by SfAxis, in shares of the source; negative for none */
  int variation;
  double margin;     /* in percent; negative for none */
  int source_digest; /* of the picture that the focus and the variation are for; or 0 */
} SfResizeSettings;

extern const SfArgument sf_resize_arguments[];

/* A layer that lies on the picture without being part of it, such as a banner's text or logo. It is
 * moved and scaled evenly. */
typedef struct
{
  SfBox box;
  bool is_shown;
  bool is_text;
  bool is_band[2]; /* by SfAxis: it is plain from edge to edge, and goes on running so */
} SfOverlaySource;

typedef struct
{
  SfRequestHeader type;
  SfResizeSettings settings;      /* with no side left at 0 */
  SfPlane *guide;                 /* shared: the pixels as 8-bit RGBA */
  SfPlane *picture;               /* shared: what a preview shows, likewise. It may be the guide */
  SfPlane *marks;                 /* shared, and maybe empty */
  GArray *overlays;               /* shared: an SfOverlaySource for each */
  const Babl *format;             /* of the guide */
  const SfDetections *detections; /* of the guide; NULL to have the model look */
  SfBox crop;                     /* that the user has chosen; or of no size */
  int model_installs;             /* how often a dialog has installed the model */
  bool is_indexed;                /* the guide's source is, so a preview mixes no pixels */
  bool wants_seams;               /* a preview shows their order */
  bool may_steal_planes;          /* no other analysis of the guide and the marks will follow */
} SfResizeRequest;

extern const SfRequestType sf_resize_request_type;

typedef struct
{
  SfPlan *plan;
  SfResizeRequest *made_for;
  bool has_size;         /* that of `made_for` */
  bool is_draft;         /* it may lack new content */
  SfStatus model_status; /* why the model was wanted but not used, or SF_OK */
  SfTally tally;         /* of the work that went into it */
} SfCachedPlan;

/* Keeps plans for as long as they serve, so another size is cheap. It starts as zeros. */
typedef struct
{
  SfCachedPlan reduced;
  SfCachedPlan full;
} SfResizeCache;

/* The way from the source to one size, and what to tell of it. */
typedef struct
{
  SfMap *map;
  SfBox crop;            /* the part of the source that the result shows */
  unsigned warnings;     /* a set of SfWarning */
  GArray *placed;        /* an SfBox of the result for each overlay */
  SfStatus model_status; /* why the model was wanted but not used, or SF_OK */
} SfResizeMapping;

/* The whole filter, for pictures without layers. Only `mapping` is for the caller to read. */
typedef struct
{
  SfResizeRequest request;
  SfResizeCache cache;
  int source_size[2]; /* by SfAxis */
  SfResizeMapping mapping;
} SfResizer;

/* Begins with the picture that guides the resize; for an animation, one that shows all frames. The
 * settings' masks point to an SfPixmap of its size, or are NULL, and so is `selection`, which
 * counts as the settings say. None of these is needed afterwards. `detections` is NULL, or lasts as
 * long as the resizer. Clear the resizer after a failure too. */
gboolean sf_resizer_init (SfResizer *resizer, const SfPixmap *guide, const SfPixmap *selection,
                          const SfResizeSettings *settings, const SfDetections *detections,
                          SfJob *job, GError **error);

/* Makes `resizer->mapping` for a size, in place of the settings' own. A side of 0 stays as it is.
 * The first call analyses the picture. No result depends on the sizes before it. */
gboolean sf_resizer_plan (SfResizer *resizer, int width, int height, SfJob *job, GError **error);

/* Resizes a picture of the guide's size by that mapping. The result has its format, but gains alpha
 * for a transparent extension. `background` is the colour of an extension that has one. */
gboolean sf_resizer_render (const SfResizer *resizer, const SfPixmap *source,
                            const SfSwatch *background, SfPixmap *result, SfJob *job,
                            GError **error);

void sf_resizer_clear (SfResizer *resizer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SfResizer, sf_resizer_clear)

/* Whether the user should hear that this mapping had to do without the model, as from
 * sf_model_advise(). Someone who has never installed the model hears of it only when reframing. */
bool sf_resize_misses_model (const SfResizeSettings *settings, const SfResizeMapping *mapping);

/* The steps of the filter, for previews and for images with layers. */

/* Whether a plan would use the model, if there is one. */
bool sf_resize_wants_model (const SfResizeSettings *settings);

/* Fails if the settings insist on the model, and it does not work. */
gboolean sf_resize_check_model (const SfResizeSettings *settings, const SfJob *job, GError **error);

/* The least memory that the guide and the plan need for a picture of `area` pixels. */
double sf_resize_bytes_of_plan (const SfResizeSettings *settings, double area);

/* The SfMark or SfHint that each SfResizeMask gives. */
extern const int sf_resize_marks[SF_MASK_COUNT];

/* Adds an SfMark or an SfHint to `marks` wherever the mask covers, but for faint noise in it.
 * `picture` is the box on the mask that the marks cover. */
SfStatus sf_resize_add_mask (SfPlane *marks, const SfPixmap *mask, SfBox picture, int mark,
                             const SfJob *job);

/* As sf_request_serves(), and by the request's other members too. */
bool sf_resize_request_serves (const SfResizeRequest *made_for, const SfResizeRequest *request,
                               SfFilterStep step);

/* Makes a mapping of a picture that is `reduction` times smaller. A draft may lack new content. */
SfStatus sf_resize_map (const SfResizeRequest *request, SfResizeCache *cache, int reduction,
                        bool is_draft, SfResizeMapping *mapping, SfJob *job);

/* The plan that the last mapping with this reduction was made from. */
const SfPlan *sf_resize_cached_plan (const SfResizeCache *cache, int reduction);

void sf_resize_mapping_clear (SfResizeMapping *mapping);
void sf_resize_cache_clear (SfResizeCache *cache);

/* A layer, a mask or a channel on its way through a map. */
typedef struct
{
  SfPixmap pixmap; /* over the whole source. Rendering may change what lies outside `box` */
  SfBox box;       /* where it really lies, which may be only a part of the source */
  const SfSwatch *background; /* NULL if a coloured extension is to stay empty in it */
} SfResizeLayer;

/* Makes the layer's new pixels, and `box`, their place in the result. They end in alpha if the
 * layer has gained it. */
SfStatus sf_resize_render (const SfMap *map, const SfResizeLayer *layer, SfPlane *pixels,
                           SfBox *box, SfJob *job);
