/* What a filter computes for its dialog to show. No GTK here. */
#pragma once

#include <glib.h>

#include "filters/common/request.h"

/* The start of each filter's own type of preview. */
typedef struct
{
  int width; /* of the true result */
  int height;
  int reduction; /* 1, or for a draft how many times smaller its planes are */
  char *warning; /* translated, or NULL */
  char *error;   /* likewise: what a failure's status cannot tell */
} SfPreview;

/* How a filter's previews are made. These functions run on a worker thread, and call no libgimp. */
typedef struct
{
  size_t preview_size;

  /* Fills in a preview that is all zeros but for its reduction. */
  SfStatus (*compute) (gpointer cache, gconstpointer request, SfPreview *preview, SfJob *job);
  void (*clear_preview) (SfPreview *preview);

  /* Optional: the reduction of a draft that is shown before the true result, or 1 for none. */
  int (*draft_reduction) (gconstpointer request);
} SfPreviewer;

SfPreview *sf_preview_new (const SfPreviewer *previewer, int reduction);

/* Does nothing for NULL. */
void sf_preview_free (const SfPreviewer *previewer, SfPreview *preview);

/* The reduction that brings a picture down to about the size of a screen; 1 if it is near that. */
int sf_draft_reduction (int width, int height);

/* The pixel of a plane under a point of the picture that it is a reduction of. */
SF_INLINE void *
sf_reduced_pixel (const SfPlane *plane, int reduction, float x, float y)
{
  return sf_plane_pixel (plane, sf_clamp ((int) (x / reduction), 0, plane->width - 1),
                         sf_clamp ((int) (y / reduction), 0, plane->height - 1));
}

/* An RGBA pixel is a word with red in its first byte. */
#define SF_RGBA(red, green, blue, alpha) \
  GUINT32_FROM_LE ((red) | (green) << 8 | (blue) << 16 | (guint32) (alpha) << 24)

/* Half-way between two pixels. */
SF_INLINE guint32
sf_rgba_mix (guint32 a, guint32 b)
{
  return (a & b) + (((a ^ b) & 0xfefefefe) >> 1);
}
