/* One picture of a file, as the file stores it: the only one, a page, or a frame. */
#pragma once

#include "batch/formats/colors.h"
#include "filters/common/pixmap.h"

typedef struct
{
  SfPlane pixels; /* alpha is straight, and never premultiplied */
  SfSample sample;
  int channels; /* grey or an index, the same with alpha, RGB, or RGBA */
  SfColors colors;
  int palette_size;
  guint8 palette[256][3];

  double resolution[2]; /* in pixels per inch, or 0 */
  int delay;            /* of a frame, in milliseconds */
  GVariant *tiff_texts; /* a{uay}: those that describe this page of a TIFF, by tag; or NULL */

  /* Of a page that is a layer. */
  char name[64];
  int position[2];
} SfPage;

void sf_page_free (SfPage *page);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SfPage, sf_page_free)

GPtrArray *sf_page_array_new (void);

/* A page with all that `model` has, except for pixels. */
SfPage *sf_page_new_like (const SfPage *model);

/* A new page of `pixels`, which it takes, and which have been made from those of `model`. If their
 * `format` is in another space, the page is sRGB. */
SfPage *sf_page_new_from (const SfPage *model, SfPlane *pixels, const Babl *format);

const Babl *sf_page_format (const SfPage *page);

/* Call this before several threads work on pages. For its first palette, babl takes two locks in
 * the opposite order to every other call, which could leave two threads waiting for ever. */
void sf_palettes_prepare (void);

/* It borrows the page's pixels. */
SfPixmap sf_page_pixmap (const SfPage *page);

static inline gboolean
sf_page_has_alpha (const SfPage *page)
{
  return page->channels % 2 == 0;
}

static inline gboolean
sf_page_is_gray (const SfPage *page)
{
  return page->channels < 3 && page->sample != SF_SAMPLE_INDEX;
}

/* How many bits a format needs to hold every value: a half takes a float, and a 32-bit integer a
 * double. */
int sf_page_bits (const SfPage *page);

/* Changes how the numbers are stored, and keeps their meaning. A grey page with a profile must be
 * made sRGB before it can become RGB. */
gboolean sf_page_convert (SfPage *page, SfSample sample, int channels, GError **error);

/* Keeps the look, and drops the profile. */
gboolean sf_page_make_srgb (SfPage *page, GError **error);

/* Turns a page upright that has an orientation of Exif. */
gboolean sf_page_turn (SfPage *page, int orientation, GError **error);

/* For a page that was read with colours that are multiplied by alpha. */
gboolean sf_page_unpremultiply (SfPage *page, GError **error);

/* What a page's pixels need of a format. */
typedef struct
{
  gboolean is_transparent; /* anywhere, and by any amount */
  gboolean is_translucent; /* by less than all */
  gboolean is_out_of_range;
} SfSurvey;

SfSurvey sf_page_survey (const SfPage *page);

/* Turns indices with alpha into indices alone, and returns the one that is transparent, or -1. If
 * the palette has no room for that, the page stays as it is. */
int sf_page_fold_alpha (SfPage *page);
