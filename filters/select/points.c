/* The points that a script names. */
#include "filters/common/model.h"
#include "filters/select/select.h"

#define NUMBER "([-+]?[0-9]+(?:\\.[0-9]*)?)"

/* Returns the number's pixel, or one far outside any picture. */
static int
pixel_of (const GMatchInfo *match, int group)
{
  g_autofree char *number = g_match_info_fetch (match, group);

  return (int) sf_clamp_double (floor (g_ascii_strtod (number, NULL)), -1e9, 1e9);
}

gboolean
sf_points_parse (const char *text, SfPointList *list, GError **error)
{
  g_autoptr (GRegex) regex =
    g_regex_new ("\\G[\\s;]*" NUMBER "\\s*,\\s*" NUMBER "(?:[\\s;]+|$)", G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  int end = 0;

  list->count = 0;
  if (!text)
    return TRUE;

  for (g_regex_match (regex, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      if (list->count == SF_MAX_POINTS)
        return sf_fail (error, _ ("A list can have up to %d points."), SF_MAX_POINTS);

      list->points[list->count++] = sf_coord (pixel_of (match, 1), pixel_of (match, 2));
      g_match_info_fetch_pos (match, 0, NULL, &end);
    }

  g_autofree char *shown = g_utf8_make_valid (text, (gssize) MIN (strlen (text), 80));

  return !text[end]
         || sf_fail (error,
                     _ ("\"%s\" is not a list of points. Write each as x,y in pixels, with "
                        "spaces between them, as in \"120,80 300,95\"."),
                     shown);
}

static gboolean
holds (SfBox box, SfCoord point)
{
  return point.x >= box.left && point.y >= box.top && point.x < box.left + box.width
         && point.y < box.top + box.height;
}

static gboolean
check_list (const SfSnapRequest *request, const char *text, GError **error)
{
  SfPointList list;

  if (!sf_points_parse (text, &list, error))
    return FALSE;

  for (const SfCoord *point = list.points; point < list.points + list.count; point++)
    if (!holds (request->canvas, *point))
      return sf_fail (error,
                      _ ("The point %d,%d lies outside the picture, which has %d × %d pixels."),
                      point->x, point->y, request->canvas.width, request->canvas.height);
    else if (!holds (request->bounds, *point))
      return sf_fail (error,
                      _ ("The point %d,%d lies outside the layer. Choose the layer that shows "
                         "the object."),
                      point->x, point->y);

  return TRUE;
}

gboolean
sf_select_prepare_objects (SfSnapRequest *request, const SfJob *job, GError **error)
{
  const SfSnapSettings *settings = &request->settings;

  if (!check_list (request, settings->include, error)
      || !check_list (request, settings->exclude, error))
    return FALSE;
  if (!settings->include && !request->selection)
    return sf_fail (error,
                    _ ("Name a point on the object in \"include\", or draw a rough selection "
                       "around it."));

  const SfStatus status = sf_model_open (SF_MODEL_OBJECTS, &request->network, job);
  g_autofree char *reason = sf_model_explain_lack (SF_MODEL_OBJECTS, status);

  if (status == SF_OK)
    return TRUE;
  if (settings->include || settings->exclude)
    return sf_fail (error, _ ("Points need the model for objects. %s"), reason);

  request->model_status = sf_model_open (SF_MODEL_SUBJECTS, NULL, job);

  return TRUE;
}
