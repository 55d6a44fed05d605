#include "plugin/snap/call.h"

static void
declare_result (GimpProcedure *procedure)
{
  gimp_procedure_add_item_return_value (
    procedure, "item", _ ("Item"),
    _ ("The selection, path, mask or cut-out; when tracking, the last frame's"), FALSE,
    G_PARAM_READWRITE);
}

static void
declare (GimpProcedure *procedure)
{
  gimp_procedure_add_menu_path (procedure, "<Image>/Select/[Modify]");
  declare_result (procedure);
}

/* Whatever was chosen last time, someone who has just drawn a selection means that. Without an
 * outline to start from, a dialog would have nothing to show. Clicks take the place of points. */
static gboolean
ask (SfCall *call, GError **error)
{
  SfSnapCall *snap = (SfSnapCall *) call;
  const SfHost host = sf_call_host (call, &snap->cache);
  const char *start = call->filter == &sf_object_filter       ? "object"
                      : gimp_selection_is_empty (call->image) ? "subject"
                                                              : "selection";

  g_object_set (call->config, "start", start, "include", "", "exclude", "", NULL);

  return sf_snap_read (snap, error) && sf_snap_dialog_run (&host, &snap->scene);
}

static gboolean
prepare (SfCall *call, GError **error)
{
  return sf_snap_read ((SfSnapCall *) call, error)
         && sf_snap_take_picks ((SfSnapCall *) call, error)
         && sf_snap_check_output ((SfSnapCall *) call, error);
}

static SfStatus
compute (SfCall *call)
{
  SfSnapCall *snap = (SfSnapCall *) call;
  const SfSnapRequest *request = &snap->request;

  if (request->model_status != SF_OK && !sf_call_has_dialog (call))
    sf_tell_of_missing_model (request->model_status);

  const char *const activities[] = { [SF_START_SELECTION] = _ ("Snapping to edges"),
                                     [SF_START_SUBJECT] = _ ("Finding the subject"),
                                     [SF_START_OBJECT] = _ ("Finding the object") };

  sf_call_show_progress (call, request->settings.track ? _ ("Following the selection")
                                                       : activities[request->settings.start]);

  return sf_snap_compute (snap);
}

static GimpItem *
write_result (SfCall *call)
{
  const SfSnapCall *snap = (SfSnapCall *) call;
  GimpItem *item = sf_snap_write (snap);

  /* GIMP would show a single line only for a moment, in the status bar. */
  if (snap->losses->len > 0)
    {
      g_string_append_printf (snap->losses, _ ("Frames with a channel: %u."), snap->shapes->len);
      gimp_message (snap->losses->str);
    }

  return item;
}

static void
forget (SfCall *call)
{
  SfSnapCall *snap = (SfSnapCall *) call;

  sf_outline_clear (&snap->scene.outline);
  snap->scene.picture = NULL;
  snap->has_marks = FALSE;
  sf_plane_clear (&snap->mask_marks);
  g_clear_pointer (&snap->shapes, g_array_unref);
  if (snap->losses)
    g_string_free (g_steal_pointer (&snap->losses), TRUE);
}

static void
clear (SfCall *call)
{
  sf_snap_cache_clear (&((SfSnapCall *) call)->cache);
  sf_painting_clear (&((SfSnapCall *) call)->scene.painting);
}

const SfFilter sf_snap_filter = {
  .name = "plug-in-seamfield-snap",
  .menu_label = N_ ("Snap Selection to _Edges..."),
  .blurb = N_ ("Fit a rough selection to the object in it"),
  .help = N_ ("Moves the selection's outline to the edges of the layer, and can follow it through "
              "the layers above."),
  .arguments = sf_snap_arguments,
  .declare = declare,
  .call_size = sizeof (SfSnapCall),
  .request_offset = offsetof (SfSnapCall, request),
  .request_type = &sf_snap_request_type,
  .ask = ask,
  .prepare = prepare,
  .compute = compute,
  .write = write_result,
  .forget = forget,
  .clear = clear,
};

const SfFilter sf_object_filter = {
  .name = "plug-in-seamfield-select-object",
  .menu_label = N_ ("O_bject..."),
  .menu_path = "<Image>/Select",
  .blurb = N_ ("Select an object by clicking it"),
  .help = N_ ("Selects the object that points name, or that the selection roughly surrounds."),
  .arguments = sf_snap_arguments,
  .defaults = (const char *const[]) { "start", "object", "edge", "soft", NULL },
  .declare = declare_result,
  .call_size = sizeof (SfSnapCall),
  .request_offset = offsetof (SfSnapCall, request),
  .request_type = &sf_snap_request_type,
  .ask = ask,
  .prepare = prepare,
  .compute = compute,
  .write = write_result,
  .forget = forget,
  .clear = clear,
};

const SfFilter sf_subject_filter = {
  .name = "plug-in-seamfield-select-subject",
  .menu_label = N_ ("Sub_ject"),
  .menu_path = "<Image>/Select",
  .blurb = N_ ("Select what the picture is of"),
  .help = N_ ("Finds the subject of the layer, and selects it up to its edges."),
  .arguments = sf_subject_arguments,
  .declare = declare_result,
  .call_size = sizeof (SfSnapCall),
  .request_offset = offsetof (SfSnapCall, request),
  .request_type = &sf_snap_request_type,
  .prepare = prepare,
  .compute = compute,
  .write = write_result,
  .forget = forget,
  .clear = clear,
};
