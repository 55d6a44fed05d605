#include "batch/formats/palette.h"
#include "batch/steps.h"

enum
{
  DEFAULT_QUALITY = 90 /* as in GIMP's export dialogs for JPEG and WebP */
};

/* What a picture asks of a format. */
typedef struct
{
  SfHolds holds;
  int bits;
  int longest_side;
} Needs;

/* What the user gives up with --quality, along with bits. */
#define EXACTNESS (SF_HOLDS_EXACT | SF_HOLDS_MANY_COLORS | SF_HOLDS_HIDDEN_COLORS)

/* Each takes the format's name. The first that applies is shown. */
static const struct
{
  SfHolds lacking;
  const char *message;
} refusals[] = {
  { SF_HOLDS_FRAMES, N_ ("%s cannot hold its animation.") },
  { SF_HOLDS_PAGES, N_ ("%s cannot hold its several pages or sizes.") },
  { SF_HOLDS_RANGE, N_ ("%s cannot hold values below 0 or above 1, such as distances in pixels.") },
  { SF_HOLDS_HDR, N_ ("%s cannot hold its high dynamic range.") },
  { SF_HOLDS_ALPHA, N_ ("%s cannot hold transparency.") },
  { SF_HOLDS_SOFT_ALPHA, N_ ("%s cannot hold partial transparency.") },
  { SF_HOLDS_HIDDEN_COLORS, N_ ("%s cannot hold the colours of transparent pixels.") },
  { SF_HOLDS_EXACT, N_ ("%s cannot hold exact values.") },
  { SF_HOLDS_MANY_COLORS, N_ ("%s cannot hold more than 256 colours.") },
};

static gboolean
measures (const SfSaveTarget *target)
{
  return (target->options->verb->traits & SF_VERB_MEASURES) != 0;
}

static gboolean
renders (const SfSaveTarget *target, SfRender render)
{
  return measures (target) && target->options->settings.distance.params.render == render;
}

const SfFormat *
sf_target_format (const SfOptions *options, const SfFormat *input, const char *output)
{
  return sf_given (options, "format") ? sf_format_by_name (output) : input;
}

gboolean
sf_target_needs_hidden_colors (const SfSaveTarget *target)
{
  return (renders (target, SF_RENDER_NEAREST_COLOR) || renders (target, SF_RENDER_MTSDF))
         && !target->options->quality;
}

/* Whether the result has more bits than the input only because they were read into more. */
static gboolean
is_widened (const SfSaveTarget *target)
{
  return target->input->bits && !sf_given (target->options, "precision")
         && sf_page_at (target->result->pages, 0)->sample
              == sf_page_at (target->input->pages, 0)->sample;
}

static int
bits_of (const SfSaveTarget *target)
{
  int bits = 8;

  for (guint i = 0; i < target->result->pages->len; i++)
    bits = MAX (bits, sf_page_bits (sf_page_at (target->result->pages, i)));

  return is_widened (target) ? target->input->bits : bits;
}

int
sf_target_bits (const SfSaveTarget *target)
{
  return MIN (bits_of (target), target->format->bits);
}

int
sf_target_quality (const SfSaveTarget *target)
{
  if (!(target->format->traits & SF_FORMAT_LOSSY))
    return 0;
  if (target->options->quality)
    return target->options->quality;
  if (!(target->format->holds & SF_HOLDS_EXACT))
    return CLAMP (target->input->jpeg_quality, DEFAULT_QUALITY, 100);

  return measures (target) || target->input->is_lossless ? 0 : DEFAULT_QUALITY;
}

static gboolean
fits_palette (const SfPage *page)
{
  g_autoptr (SfPage) copy = sf_page_new_like (page);
  gboolean is_exact = FALSE;

  return sf_plane_copy (&copy->pixels, &page->pixels) == SF_OK
         && sf_page_make_indexed (copy, &is_exact, NULL) && is_exact;
}

/* Only those of the `possible` needs that the format lacks are looked for. */
static SfHolds
needs_of_pixels (const SfSaveTarget *target, const GPtrArray *pages, SfHolds possible)
{
  SfHolds needs = 0;

  for (guint i = 0; (possible & ~target->format->holds) && i < pages->len; i++)
    {
      const SfSurvey survey = sf_page_survey (sf_page_at (pages, i));

      needs |= (survey.is_transparent ? SF_HOLDS_ALPHA : 0)
               | (survey.is_translucent ? SF_HOLDS_SOFT_ALPHA : 0)
               | (survey.is_out_of_range && !is_widened (target) ? SF_HOLDS_RANGE : 0);
      if ((possible & ~target->format->holds & SF_HOLDS_MANY_COLORS)
          && !fits_palette (sf_page_at (pages, i)))
        needs |= SF_HOLDS_MANY_COLORS;
    }

  return needs & possible;
}

static Needs
needs_of (const SfSaveTarget *target)
{
  const SfHolds of_values = SF_HOLDS_ALPHA | SF_HOLDS_SOFT_ALPHA | SF_HOLDS_RANGE;
  const GPtrArray *pages = target->result->pages;
  const gboolean converts = target->format != target->input->format;
  Needs needs = { .bits = bits_of (target) };

  /* Mixing pixels softens hard edges and overshoots a little, but adds nothing worth keeping. */
  if (measures (target))
    needs.holds = needs_of_pixels (target, pages, of_values | SF_HOLDS_MANY_COLORS);
  else
    needs.holds = needs_of_pixels (target, pages, SF_HOLDS_ALPHA)
                  | needs_of_pixels (target, target->input->pages, converts ? of_values : 0);

  /* What is measured in a JPEG may stay one. */
  needs.holds |= (measures (target) && converts ? SF_HOLDS_EXACT : 0)
                 | (renders (target, SF_RENDER_MTSDF) ? SF_HOLDS_ALPHA : 0)
                 | (sf_target_needs_hidden_colors (target) ? SF_HOLDS_HIDDEN_COLORS : 0);
  if (measures (target) && sf_distance_is_raw (&target->options->settings.distance))
    needs.holds |= SF_HOLDS_RANGE;
  if (!measures (target) && sf_page_at (pages, 0)->colors.needs_codes)
    needs.holds |= SF_HOLDS_HDR;
  if (pages->len > 1)
    needs.holds |= target->input->is_animation ? SF_HOLDS_FRAMES : SF_HOLDS_PAGES;

  for (guint i = 0; i < pages->len; i++)
    needs.longest_side = MAX (needs.longest_side, MAX (sf_page_at (pages, i)->pixels.width,
                                                       sf_page_at (pages, i)->pixels.height));

  return needs;
}

static gboolean
will_do (const SfFormat *format, const Needs *needs)
{
  return !(needs->holds & ~format->holds) && needs->bits <= format->bits
         && (!format->longest_side || needs->longest_side <= format->longest_side);
}

static char *
describe_lack (const SfFormat *format, const char *name, const Needs *needs)
{
  for (size_t i = 0; i < G_N_ELEMENTS (refusals); i++)
    if (needs->holds & ~format->holds & refusals[i].lacking)
      return g_strdup_printf (_ (refusals[i].message), name);

  return needs->bits > format->bits
           ? g_strdup_printf (_ ("%s cannot hold more than %d bits per channel."), name,
                              format->bits)
           : g_strdup_printf (_ ("%s cannot hold a side of more than %d pixels."), name,
                              format->longest_side);
}

static gboolean
judge (const SfSaveTarget *target, const Needs *needs, SfBatchItem *item)
{
  const SfFormat *format = target->format;
  const Needs least = { needs->holds & ~EXACTNESS, 0, needs->longest_side };
  const SfFormat *better = sf_formats;

  if (will_do (format, needs))
    return TRUE;

  while (better->name && !will_do (better, needs))
    better++;

  const char *name = format->name ? format->name : item->output;
  g_autofree char *lack = describe_lack (format, name, will_do (format, &least) ? needs : &least);
  g_autofree char *extension =
    sf_format_extension (better->name ? better : sf_format_by_name (".xcf"));

  if (!will_do (format, &least))
    return sf_fail (&item->error, _ ("%s Use --format %s."), lack, extension);
  if (!target->options->quality)
    return sf_fail (&item->error, _ ("%s Use --format %s, or accept the loss with --quality."),
                    lack, extension);
  if (needs->bits > format->bits)
    sf_batch_item_add (item, &item->notes, "fewer-bits", lack);

  return TRUE;
}

gboolean
sf_target_check (const SfSaveTarget *target, SfBatchItem *item)
{
  const Needs needs = needs_of (target);

  if (!judge (target, &needs, item))
    return FALSE;

  if (measures (target) && !target->options->quality && sf_target_quality (target))
    sf_batch_item_add (item, &item->notes, "inexact-values",
                       _ ("JPEG has changed the values a little. --format png keeps them exact."));

  return TRUE;
}
