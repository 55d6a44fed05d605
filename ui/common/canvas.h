/* The area that shows a picture: fitted, zoomed and panned, in the monitor's colours. */
#pragma once

#include <libgimp/gimp.h>
#include <libgimp/gimpui.h>

#include "contour/outline.h"
#include "ui/common/screen.h"

typedef struct
{
  double x;
  double y;
} SfPoint;

typedef struct
{
  GtkWidget *area; /* its owner may handle events, and draw on top with a later handler */
  SfSampleFunc sample;
  gconstpointer data;
  gboolean quick; /* as in SfScreenView */

  SfPoint size;  /* of the picture */
  SfPoint room;  /* the size that fitting makes room for */
  double zoom;   /* screen pixels for each of the picture; 0 to fit */
  SfPoint focus; /* what is in the middle of the area, as a share of the size */

  float step; /* while it samples: picture pixels for each of the screen */

  SfPoint grip; /* where a pan last was */
  gboolean panning;
  GimpColorProfile *profile;
  GimpColorTransform *transform;
} SfCanvas;

/* The canvas lives as long as its area. `profile` is that of the samples; NULL is sRGB. */
SfCanvas *sf_canvas_new (SfSampleFunc sample, gconstpointer data, GimpColorProfile *profile);

void sf_canvas_set_size (SfCanvas *canvas, SfPoint size, SfPoint room);

/* 0 fits the picture. */
void sf_canvas_set_zoom (SfCanvas *canvas, double zoom);
void sf_canvas_zoom_by (SfCanvas *canvas, double factor);

/* Moves the picture along an axis, until its beginning or its end is at a place in the widget. */
void sf_canvas_pin (SfCanvas *canvas, int axis, gboolean at_end, double place);

void sf_canvas_set_cursor (SfCanvas *canvas, const char *name);

/* The widget's units for each pixel of the picture. */
double sf_canvas_scale (const SfCanvas *canvas);

SfPoint sf_canvas_to_picture (const SfCanvas *canvas, double x, double y);
SfPoint sf_canvas_to_widget (const SfCanvas *canvas, double x, double y);

/* A picture, and its place in a widget. */
typedef struct
{
  SfSampleFunc sample;
  gconstpointer data;
  SfPoint corner;
  SfPoint sides;
  double scale;   /* the widget's units for each of its pixels */
  gboolean quick; /* as in SfScreenView */
} SfCanvasPicture;

/* Paints it as the canvas paints its own: on checks, and in the monitor's colours. */
void sf_canvas_paint (const SfCanvas *canvas, cairo_t *cairo, const SfCanvasPicture *picture);

typedef struct
{
  const char *color;
  double width;
  double dash; /* 0 for a solid line */
} SfPen;

/* Adds an outline to the path, with `scale` units for each of its pixels. */
void sf_add_outline (cairo_t *cairo, const SfOutline *outline, SfPoint corner, double scale);

/* Draws the path on a dark line, so that it shows on any picture. */
void sf_pen_stroke (cairo_t *cairo, const SfPen *pen);
