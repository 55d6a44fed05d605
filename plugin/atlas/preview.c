/* Makes an atlas for the dialog, by all the steps of an export but the writing. */
#include "plugin/atlas/request.h"

/* It is counted, as the cache and the previews share it. */
typedef struct
{
  SfAtlasView view;
  SfAtlas *atlas;
  GString *warnings;
} Draft;

static void
clear_draft (gpointer data)
{
  Draft *draft = data;

  g_array_unref (draft->view.sheets);
  g_clear_pointer (&draft->atlas, sf_atlas_free);
  g_string_free (draft->warnings, TRUE);
}

static void
release (SfAtlasView *view)
{
  g_atomic_rc_box_release_full (view, clear_draft);
}

void
sf_atlas_cache_clear (SfAtlasCache *cache)
{
  g_clear_pointer (&cache->made_for, sf_request_free);
  g_clear_pointer (&cache->view, release);
}

static gboolean
serves (const SfAtlasRequest *made_for, const SfAtlasRequest *request)
{
  return made_for && made_for->content == request->content && made_for->layers == request->layers
         && made_for->font_path == request->font_path && made_for->font_face == request->font_face
         && sf_arguments_agree (sf_atlas_arguments, &made_for->recipe.sheet, &request->recipe.sheet,
                                SF_STEP_WRITE)
         && sf_arguments_agree (sf_distance_arguments, &made_for->recipe.distance,
                                &request->recipe.distance, SF_STEP_WRITE);
}

static gboolean
compose_sheets (Draft *draft, SfJob *job, GError **error)
{
  SfAtlasView *view = &draft->view;

  view->font = draft->atlas->font;
  view->set = view->font ? view->font->set : draft->atlas->set;
  g_array_set_size (view->sheets, view->set->sheets->len);

  for (int i = 0; i < (int) view->sheets->len; i++)
    {
      g_auto (SfPixmap) sheet = { 0 };

      if (!sf_compose_sheet (view->set, i, view->font ? &view->font->recipe : &draft->atlas->recipe,
                             &sheet, error)
          || !sf_succeeded (
            sf_pixmap_to_rgba (&sheet, &g_array_index (view->sheets, SfPlane, i), job), job, error))
        return FALSE;
    }

  return TRUE;
}

static gboolean
fill_draft (Draft *draft, const SfAtlasRequest *request, SfJob *job, GError **error)
{
  g_auto (SfBatchItem) item = { 0 };

  draft->atlas = sf_atlas_new (&request->recipe, NULL, error);
  if (!draft->atlas || !sf_atlas_make (draft->atlas, request, draft->warnings, job, error))
    return FALSE;
  if (!sf_atlas_write (draft->atlas, &item))
    return sf_fail (error, "%s", item.error->message);

  sf_add_warnings (draft->warnings, NULL, item.warning);

  return compose_sheets (draft, job, error);
}

static gboolean
update_cache (SfAtlasCache *cache, const SfAtlasRequest *request, SfJob *job, GError **error)
{
  if (serves (cache->made_for, request))
    return TRUE;

  Draft *draft = g_atomic_rc_box_new0 (Draft);

  draft->warnings = g_string_new (NULL);
  draft->view.sheets = g_array_new (FALSE, TRUE, sizeof (SfPlane));
  g_array_set_clear_func (draft->view.sheets, (GDestroyNotify) sf_plane_clear);
  sf_atlas_cache_clear (cache);
  cache->view = &draft->view;
  if (fill_draft (draft, request, job, error))
    cache->made_for = sf_request_copy (request);

  return cache->made_for != NULL;
}

static SfStatus
compute (gpointer data, gconstpointer request, SfPreview *base, SfJob *job)
{
  SfAtlasCache *cache = data;
  g_autoptr (GError) error = NULL;

  if (!update_cache (cache, request, job, &error))
    {
      base->error = error ? g_strdup (error->message) : NULL;
      return error ? SF_ERROR_SIZE : SF_CANCELLED;
    }

  const Draft *draft = (const Draft *) cache->view;

  ((SfAtlasPreview *) base)->view = g_atomic_rc_box_acquire (cache->view);
  base->width = sf_sheet_box (draft->view.set, 0).width;
  base->height = sf_sheet_box (draft->view.set, 0).height;
  base->warning = draft->warnings->len ? g_strdup (draft->warnings->str) : NULL;

  return SF_OK;
}

static void
clear_preview (SfPreview *base)
{
  g_clear_pointer (&((SfAtlasPreview *) base)->view, release);
}

const SfPreviewer sf_atlas_previewer = { sizeof (SfAtlasPreview), compute, clear_preview, NULL };
