#include "ui/fill/scene.h"

static void
clear_gesture (gpointer gesture)
{
  sf_fill_stroke_clear (&((SfFillGesture *) gesture)->stroke);
}

void
sf_fill_scene_forget_painting (SfFillScene *scene)
{
  g_clear_pointer (&scene->gestures, g_array_unref);
  sf_painting_clear (&scene->painting);
}

static SfStatus
add_gesture (SfFillScene *scene, const SfPaintedStroke *path)
{
  const SfFillStrokeKind kind = path->mark;
  const SfVector start = sf_painting_point (&scene->painting, path->first);
  g_auto (SfMaskPart) part = { .box = { (int) start.x, (int) start.y, 0, 0 } };

  /* A circle takes what is inside, but one for a line would be a blot. */
  if (kind < SF_STROKE_CHOOSE)
    SF_TRY (sf_painting_cover (&scene->painting, path, kind != SF_STROKE_LINE, &part));

  const SfFillGesture gesture = { *path, sf_fill_stroke_new (kind, &part) };

  g_array_append_val (scene->gestures, gesture);

  return SF_OK;
}

/* A gesture keeps its stroke, by which the filter knows its patch. */
static SfStatus
update_gestures (SfFillScene *scene)
{
  guint count = 0;

  if (!scene->gestures)
    {
      scene->gestures = g_array_new (FALSE, FALSE, sizeof (SfFillGesture));
      g_array_set_clear_func (scene->gestures, clear_gesture);
    }

  for (SfPaintedStroke path = { 0 }; sf_painting_next_stroke (&scene->painting, &path); count++)
    if (count == scene->gestures->len
        || g_array_index (scene->gestures, SfFillGesture, count).path.digest != path.digest)
      {
        g_array_set_size (scene->gestures, count);
        SF_TRY (add_gesture (scene, &path));
      }

  g_array_set_size (scene->gestures, count);

  return SF_OK;
}

SfStatus
sf_fill_scene_list_strokes (SfFillScene *scene, GArray *strokes)
{
  SF_TRY (update_gestures (scene));

  for (guint i = 0; i < scene->masks->len; i++)
    sf_fill_strokes_add (strokes, &g_array_index (scene->masks, SfFillStroke, i));
  for (guint i = 0; i < scene->gestures->len; i++)
    sf_fill_strokes_add (strokes, &g_array_index (scene->gestures, SfFillGesture, i).stroke);

  return SF_OK;
}
