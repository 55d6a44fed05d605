/* Distance Field: fields, outlines, glows, bevels and texture padding from a shape. */
#pragma once

#include "distance/distance.h"
#include "filters/common/fail.h"
#include "filters/common/pixmap.h"
#include "filters/common/request.h"

typedef enum
{
  SF_SOURCE_AUTO,
  SF_SOURCE_ALPHA,
  SF_SOURCE_LUMINANCE,
  SF_SOURCE_SELECTION,
} SfSource;

typedef enum
{
  SF_PRECISION_SAME,
  SF_PRECISION_U8,
  SF_PRECISION_U16,
  SF_PRECISION_FLOAT,
} SfPrecision;

typedef enum
{
  SF_CHANNEL_GRAY,
  SF_CHANNEL_RED,
  SF_CHANNEL_GREEN,
  SF_CHANNEL_BLUE,
  SF_CHANNEL_ALPHA,
} SfChannel;

typedef struct
{
  SfSource source;
  SfDistanceParams params;
  SfSwatch color; /* of an outline or a glow */
  SfChannel channel;
  SfOutput output; /* for a new layer, an outline or a glow is drawn without the art */
  SfPrecision precision;
  SfBackend backend;
  void *mask; /* the shape, in place of the source; see SF_ARGUMENT_DRAWABLE */
} SfDistanceSettings;

extern const SfArgument sf_distance_arguments[];

/* The whole filter. `selection` is NULL, or 16-bit coverage of the art's size, and a mask has that
 * size too. The result is like the art, but has the settings' precision, no palette, and colours
 * and alpha if it needs them. `warnings` may be NULL. Any number of threads may call this at once.
 */
gboolean sf_distance_apply (const SfPixmap *art, const SfPlane *selection,
                            const SfDistanceSettings *settings, SfPixmap *result,
                            unsigned *warnings, SfJob *job, GError **error);

/* Settings for a common job. */
typedef struct
{
  const char *name;         /* on the command line; NULL ends the array */
  const char *label;        /* untranslated */
  const char *values[6][2]; /* the names of arguments, each with its value as text */
  int margin;               /* its least padding, in pixels of the result */
  bool tiles;               /* a result that wraps around gets no padding */
} SfPreset;

extern const SfPreset sf_distance_presets[];

/* NULL if there is none of that name. */
const SfPreset *sf_preset_find (const SfPreset *presets, const char *name);

/* Sets the arguments that the preset names, and leaves the others. */
void sf_preset_apply (const SfPreset *preset, SfDistanceSettings *settings);

/* Sets only the padding, so that it holds the field or the effect of the settings as they are now.
 */
void sf_preset_rescale (const SfPreset *preset, SfDistanceSettings *settings);

/* What settings ask of the art and of the result. */

/* The result holds distances in pixels, which only floating point can. */
bool sf_distance_is_raw (const SfDistanceSettings *settings);

/* How far an outline or a glow reaches beyond the shape, in pixels of the result; else 0. */
double sf_distance_effect_reach (const SfDistanceParams *params);

/* How far any result shows something beyond the shape, in the same pixels. */
double sf_distance_reach (const SfDistanceParams *params);

/* The channel that takes the values. Only distances and bevels can choose one. */
SfChannel sf_distance_channel (const SfDistanceSettings *settings);

/* The result depends on the art's pixels, and not only on their shape. */
bool sf_distance_uses_art (const SfDistanceSettings *settings);
bool sf_distance_uses_selection (const SfDistanceSettings *settings);
bool sf_distance_needs_rgb (const SfDistanceSettings *settings);
bool sf_distance_needs_alpha (const SfDistanceSettings *settings);

/* Where the shape comes from, which is never automatic. */
SfSource sf_distance_choose_source (const SfDistanceSettings *settings, bool has_transparency,
                                    bool has_selection);

/* What the engine gets for a shape from there. Settings that do not apply are overruled. */
SfDistanceParams sf_distance_params (const SfDistanceSettings *settings, SfSource source);

/* The same format with another precision, which is never linear. */
const Babl *sf_format_with_precision (const Babl *format, SfPrecision precision);

/* The format that sf_distance_apply() gives art of this format. */
const Babl *sf_distance_format (const SfDistanceSettings *settings, const Babl *art_format);

/* Whether some format can hold the result. The precision counts only if the result `is_new`. */
gboolean sf_distance_check_values (const SfDistanceSettings *settings, bool is_new, GError **error);

/* Whether art of this size is within the limits, and there is memory to begin with it. */
gboolean sf_distance_check_size (const SfDistanceSettings *settings, int width, int height,
                                 double art_bytes, GError **error);

/* The two steps of the filter, for callers that choose the format or draw a shape many times. */

typedef struct
{
  SfRequestHeader type;
  SfDistanceSettings settings;
  SfPlane *art;       /* shared; may be NULL if the settings do not use it */
  SfPlane *coverage;  /* shared: the shape */
  const Babl *format; /* of the art */
  bool is_channel;    /* as in SfPixmap */
  SfSource source;    /* where the shape came from; never automatic */
  bool equals_alpha;  /* the shape is the art's own silhouette */
  bool is_opaque;     /* the art has no transparency */
} SfDistanceRequest;

extern const SfRequestType sf_distance_request_type;

/* Gives a request with its settings, format and art the rest. `selection` is as above, or the
 * coverage of the settings' mask. */
SfStatus sf_distance_find_shape (SfDistanceRequest *request, const SfPlane *selection,
                                 const SfJob *job);

/* Whether the shape was to be the selection, and there was one. If not, sets `error`. */
gboolean sf_distance_check_shape (const SfDistanceRequest *request, GError **error);

/* A set of SfWarning, for a request that has its shape. */
unsigned sf_distance_warnings (const SfDistanceRequest *request);

/* Keeps a field for as long as only its rendering changes. It starts as zeros. */
typedef struct
{
  SfPlane field;
  SfDistanceRequest *made_for;
  SfTally tally; /* of the work that went into it */
} SfDistanceCache;

void sf_distance_cache_clear (SfDistanceCache *cache);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SfDistanceCache, sf_distance_cache_clear)

/* Makes the pixels of `result`, in its format. A channel gets the values as plain numbers. Without
 * a cache the pixels are the same, and the field never leaves the back end that measures it. */
SfStatus sf_distance_draw (const SfDistanceRequest *request, SfDistanceCache *cache,
                           SfPixmap *result, SfJob *job);

/* Whether an outline or a glow that is drawn alone belongs below the art, and not above it. */
bool sf_distance_goes_below (const SfDistanceRequest *request);
