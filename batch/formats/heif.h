/* The types of libheif, with their cleanup. */
#pragma once

#include <glib.h>
#include <libheif/heif.h>

typedef struct heif_context HeifContext;
typedef struct heif_image_handle HeifHandle;
typedef struct heif_image HeifImage;
typedef struct heif_color_profile_nclx HeifCodes;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HeifContext, heif_context_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (HeifHandle, heif_image_handle_release)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (HeifImage, heif_image_release)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (HeifCodes, heif_nclx_color_profile_free)

static inline HeifContext *
sf_heif_context_new (void)
{
  heif_init (NULL);

  return heif_context_alloc ();
}

/* Samples of 10 or 12 bits are stored in 16, the low byte first. */
static inline enum heif_chroma
sf_heif_layout (int bits, gboolean has_alpha)
{
  if (bits > 8)
    return has_alpha ? heif_chroma_interleaved_RRGGBBAA_LE : heif_chroma_interleaved_RRGGBB_LE;

  return has_alpha ? heif_chroma_interleaved_RGBA : heif_chroma_interleaved_RGB;
}

/* PNG lists a display's primaries from red on, and HEIF from green on. */
#define SF_HEIF_PRIMARY(index_in_png) (((index_in_png) + 2) % 3)

/* PNG counts light in ten-thousandths of a nit. */
#define SF_PNG_UNITS_PER_NIT 10000
