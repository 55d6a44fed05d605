/* One call of a filter, from a script or from a menu. It owns the inputs: the dialog and the script
 * both get their result by the same steps, and the image is written only once those inputs are
 * known to be current. */
#pragma once

#include "filters/common/fail.h"
#include "plugin/common/inputs.h"
#include "ui/common/host.h"

typedef struct SfFilter SfFilter;

/* The start of each filter's own type of call, the rest of which begins as zeros. */
typedef struct
{
  const SfFilter *filter;
  GimpProcedure *procedure;
  GimpProcedureConfig *config;
  GimpRunMode run_mode;
  GimpImage *image;
  GimpDrawable *drawable;
  SfInputs inputs; /* every pixel is read through here */
  SfJob job;
  double progress_shown;
  char *warning; /* of the result: what a person should check, or NULL */
} SfCall;

/* The steps of a filter, in their order. Those that fail set an error, unless the user cancels. */
struct SfFilter
{
  const char *name;
  const char *menu_label; /* these three are untranslated */
  const char *blurb;
  const char *help;
  const char *menu_path; /* NULL: Filters > Seamfield */
  const SfArgument *arguments;
  const char *const *defaults; /* optional: the names of choices, each before its default here */

  /* Adds the first result, and any further menu path. */
  void (*declare) (GimpProcedure *procedure);
  gboolean returns_warning;

  /* Optional: the results that follow the warning. The second function puts them in `values`,
   * from `first` on. */
  void (*declare_details) (GimpProcedure *procedure);
  void (*return_details) (const SfCall *call, GimpValueArray *values, int first);

  /* The filter's own type of call, and the request in it. */
  size_t call_size;
  size_t request_offset;
  const SfRequestType *request_type;

  /* Optional, and once: before anything else. */
  gboolean (*begin) (SfCall *call, GError **error);

  /* Optional: runs the dialog, with a host from sf_call_host(). */
  gboolean (*ask) (SfCall *call, GError **error);

  /* Takes the arguments as they are, checks them, and reads what has not been read. */
  gboolean (*prepare) (SfCall *call, GError **error);

  /* Computes all that will be written, and leaves the image alone: GIMP's Cancel kills the plug-in,
   * and rolls nothing back. */
  SfStatus (*compute) (SfCall *call);

  /* Changes the image, in one undo step, and returns the result. It cannot fail. */
  GimpItem *(*write) (SfCall *call);

  /* Drops what was read and computed beside the request. A worker may be using the cache. */
  void (*forget) (SfCall *call);

  /* Frees what `forget` leaves. */
  void (*clear) (SfCall *call);
};

extern const SfFilter sf_distance_filter;
extern const SfFilter sf_fill_filter;
extern const SfFilter sf_object_filter;
extern const SfFilter sf_resize_filter;
extern const SfFilter sf_snap_filter;
extern const SfFilter sf_subject_filter;

/* Goes through all steps. NULL without an error means that the user has cancelled. */
GimpItem *sf_call_run (SfCall *call, GError **error);

/* The rest is for the filters' steps. */

/* The `declare` of a filter whose result is a layer, a mask or a channel. */
void sf_declare_drawable_result (GimpProcedure *procedure);

/* What the call's dialog gets. `cache` is that of the filter's previews. */
SfHost sf_call_host (SfCall *call, gpointer cache);

/* Takes the arguments into `settings`, which start as zeros. If the image must be read anew for
 * them, compared with the request's, the call forgets what it has read. */
void sf_call_read_settings (SfCall *call, void *settings);

/* As sf_succeeded(), for a reading. After a failure the call forgets what it has read. */
gboolean sf_call_has_read (SfCall *call, SfStatus status, GError **error);

/* Has the filter read everything anew. */
void sf_call_forget (SfCall *call);

/* Tells the user that colour had to serve for lack of a model, and how to do better. */
void sf_tell_of_missing_model (SfStatus model_status);

/* Tells the user that a dialog's strokes are gone, as the layer's size has changed. */
void sf_tell_of_lost_painting (void);

/* Shows a progress bar for `call->job`. */
void sf_call_show_progress (SfCall *call, const char *activity);

static inline gboolean
sf_call_has_dialog (const SfCall *call)
{
  return call->run_mode == GIMP_RUN_INTERACTIVE && call->filter->ask;
}
