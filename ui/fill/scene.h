/* What a call of Content-Aware Fill shares with its dialog. Boxes count from the drawable's corner.
 */
#pragma once

#include "filters/fill/fill.h"
#include "ui/common/host.h"
#include "ui/common/painting.h"

/* A stroke of the painting, with what it covers. Its mark is its SfFillStrokeKind. */
typedef struct
{
  SfPaintedStroke path;
  SfFillStroke stroke;
} SfFillGesture;

/* For the main thread. */
typedef struct
{
  /* The call keeps these up to date. */
  SfPlane *picture;  /* shared, and 8-bit RGBA; NULL if it could not be read */
  GArray *masks;     /* the strokes of the settings' masks; NULL until they are read */
  GArray *gestures;  /* as of the last request; or NULL */
  gboolean can_fill; /* or else a preview is that of earlier strokes */
  int readings;      /* how often the image has been read */

  /* The dialog changes this. */
  SfPainting painting;
} SfFillScene;

/* Brings the gestures up to date with the painting, and adds the masks and them to `strokes`. */
SfStatus sf_fill_scene_list_strokes (SfFillScene *scene, GArray *strokes);

void sf_fill_scene_forget_painting (SfFillScene *scene);

typedef struct
{
  SfPreview base;
  GPtrArray *patches; /* with their colours */
  SfPlane topmost;    /* for each square of the picture, an int: how many patches may lie there */
  SfBox current;      /* the box of that hole */
  guint newest;       /* the highest serial of its strokes */
} SfFillPreview;

/* It takes an SfFillRequest and an SfFillCache. */
extern const SfPreviewer sf_fill_previewer;

/* The colour of the fill at a pixel, or NULL if there is none. */
const guint32 *sf_fill_preview_color (const SfFillPreview *preview, int x, int y);

/* Returns whether the user has pressed OK. */
gboolean sf_fill_dialog_run (const SfHost *host, SfFillScene *scene);
