#include "batch/target.h"

#include "plugin/batch/layers.h"
#include "plugin/common/images.h"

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
  { SF_HOLDS_LAYERS, N_ ("%s cannot hold its layers and channels.") },
  { SF_HOLDS_RANGE, N_ ("%s cannot hold values below 0 or above 1, such as distances in pixels.") },
  { SF_HOLDS_HDR, N_ ("%s cannot hold its high dynamic range.") },
  { SF_HOLDS_ALPHA, N_ ("%s cannot hold transparency.") },
  { SF_HOLDS_SOFT_ALPHA, N_ ("%s cannot hold partial transparency.") },
  { SF_HOLDS_HIDDEN_COLORS, N_ ("%s cannot hold the colours of transparent pixels.") },
  { SF_HOLDS_EXACT, N_ ("%s cannot hold exact values.") },
  { SF_HOLDS_MANY_COLORS, N_ ("%s cannot hold more than 256 colours.") },
};

static gboolean
measures (const SfTarget *target)
{
  return (target->batch->options->verb->traits & SF_VERB_MEASURES) != 0;
}

/* Whether the filter has such a choice, and it is set so. */
static gboolean
is_chosen (const SfTarget *target, const char *name, const char *nick)
{
  g_autofree char *chosen = NULL;

  if (sf_arguments_find (target->batch->options->verb->arguments, name))
    g_object_get (target->batch->config, name, &chosen, NULL);

  return g_strcmp0 (chosen, nick) == 0;
}

static gboolean
stores_pixel_distances (const SfTarget *target)
{
  return is_chosen (target, "render", "distance") && is_chosen (target, "scale", "pixels");
}

static gboolean
extends_with_transparency (const SfTarget *target)
{
  return is_chosen (target, "method", "reframe") && is_chosen (target, "extend-with", "transparent")
         && g_strcmp0 (sf_given (target->batch->options, "allow-extend"), "false") != 0;
}

gboolean
sf_target_needs_hidden_colors (const SfTarget *target)
{
  return (is_chosen (target, "render", "nearest-color") || is_chosen (target, "render", "mtsdf"))
         && !target->batch->options->quality;
}

gboolean
sf_target_keeps_layers (const SfTarget *target, const SfDocument *document)
{
  return (target->format->holds & SF_HOLDS_LAYERS)
         || (target->format == document->format && document->contents.has_placed_pages
             && document->contents.pages > 1);
}

/* Whether GIMP has only loaded it with more bits than the file has. */
static gboolean
is_widened (const SfTarget *target, const SfDocument *document)
{
  return document->contents.bits && !stores_pixel_distances (target)
         && gimp_image_get_precision (document->images->pdata[0]) == document->precision;
}

static int
bits_of (const SfTarget *target, const SfDocument *document)
{
  int bits = stores_pixel_distances (target) ? 32 : 8;

  if (is_chosen (target, "precision", "float"))
    return 32;
  if (is_chosen (target, "precision", "u16"))
    return 16;
  if (is_chosen (target, "precision", "u8"))
    return 8;

  for (guint i = 0; i < document->images->len; i++)
    bits = MAX (bits, sf_image_bits (document->images->pdata[i]));

  return is_widened (target, document) ? document->contents.bits : bits;
}

int
sf_target_bits (const SfTarget *target, const SfDocument *document)
{
  return MIN (bits_of (target, document), target->format->bits);
}

int
sf_target_quality (const SfTarget *target, const SfDocument *document)
{
  if (!(target->format->traits & SF_FORMAT_LOSSY))
    return 0;
  if (target->batch->options->quality)
    return target->batch->options->quality;
  if (!(target->format->holds & SF_HOLDS_EXACT))
    return CLAMP (document->jpeg_quality, DEFAULT_QUALITY, 100);

  return measures (target) || document->contents.is_lossless ? 0 : DEFAULT_QUALITY;
}

/* What shows without a look at the pixels. */
static Needs
basic_needs (const SfTarget *target, const SfDocument *document)
{
  Needs needs = { .bits = bits_of (target, document) };

  if (document->contents.delays)
    needs.holds |= SF_HOLDS_FRAMES;
  else if (document->images->len > 1)
    needs.holds |= SF_HOLDS_PAGES;

  if (document->contents.is_hdr && !measures (target))
    needs.holds |= SF_HOLDS_HDR;
  if (stores_pixel_distances (target))
    needs.holds |= SF_HOLDS_RANGE;
  if (extends_with_transparency (target) || is_chosen (target, "render", "mtsdf"))
    needs.holds |= SF_HOLDS_ALPHA;
  if (sf_target_needs_hidden_colors (target))
    needs.holds |= SF_HOLDS_HIDDEN_COLORS;

  /* What is measured in a JPEG may stay one. */
  if (measures (target) && target->format != document->format)
    needs.holds |= SF_HOLDS_EXACT;

  return needs;
}

/* Only those of the `possible` needs are added. */
static void
add_pixel_needs (Needs *needs, GimpLayer *layer, SfHolds possible)
{
  const SfSurvey survey = sf_layer_survey (layer);

  needs->holds |= possible
                  & ((survey.is_transparent ? SF_HOLDS_ALPHA : 0)
                     | (survey.is_translucent ? SF_HOLDS_SOFT_ALPHA : 0)
                     | (survey.is_out_of_range ? SF_HOLDS_RANGE : 0));

  if ((possible & SF_HOLDS_MANY_COLORS) && sf_layer_is_colorful (layer))
    needs->holds |= SF_HOLDS_MANY_COLORS;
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
judge (const SfTarget *target, const Needs *needs, gboolean warns, GError **error)
{
  const SfFormat *format = target->format;
  const Needs least = { needs->holds & ~EXACTNESS, 0, needs->longest_side };
  const SfFormat *better = sf_formats;

  if (will_do (format, needs))
    return TRUE;

  while (better->name && !will_do (better, needs))
    better++;

  const char *name = format->name ? format->name : target->name;
  g_autofree char *lack = describe_lack (format, name, will_do (format, &least) ? needs : &least);
  g_autofree char *extension =
    sf_format_extension (better->name ? better : sf_format_by_name (".xcf"));

  if (!will_do (format, &least))
    return sf_fail (error, _ ("%s Use --format %s."), lack, extension);
  if (!target->batch->options->quality)
    return sf_fail (error, _ ("%s Use --format %s, or accept the loss with --quality."), lack,
                    extension);
  if (warns && needs->bits > format->bits)
    gimp_message (lack);

  return TRUE;
}

static SfHolds
possible_needs (const SfTarget *target, const SfDocument *document)
{
  return SF_HOLDS_ALPHA | SF_HOLDS_SOFT_ALPHA
         | (is_widened (target, document) ? 0 : SF_HOLDS_RANGE);
}

static gboolean
check_input (const SfTarget *target, const SfDocument *document, GError **error)
{
  const gboolean format_is_given = sf_given (target->batch->options, "format") != NULL;
  Needs needs = basic_needs (target, document);

  if ((document->format->traits & SF_FORMAT_DOCUMENT) && !format_is_given)
    return sf_fail (error,
                    _ ("GIMP makes pixels of %s, and cannot write it back. Use --format %s."),
                    document->format->name, document->images->len > 1 ? "tif" : "png");
  if (measures (target))
    return judge (target, &needs, FALSE, error);

  /* Whoever asks for a flat format wants the picture that the layers show. */
  if (sf_document_is_layered (document))
    needs.holds |= format_is_given || sf_target_keeps_layers (target, document) ? 0
                                                                                : SF_HOLDS_LAYERS;
  else if (target->format != document->format)
    for (guint i = 0; i < document->images->len; i++)
      {
        g_autoptr (GPtrArray) layers = sf_layers_upwards (document->images->pdata[i]);

        for (guint j = 0; j < layers->len; j++)
          add_pixel_needs (&needs, layers->pdata[j], possible_needs (target, document));
      }

  return judge (target, &needs, FALSE, error);
}

gboolean
sf_target_choose (SfTarget *target, const SfBatch *batch, const SfDocument *document,
                  const char *output, GError **error)
{
  const SfFormat *named = sf_format_by_name (output);

  target->batch = batch;
  target->format = sf_given (batch->options, "format") ? named : document->format;

  g_autofree char *extension = sf_format_extension (target->format);

  target->name = target->format == named ? g_path_get_basename (output)
                                         : g_strconcat ("result.", extension, NULL);

  return check_input (target, document, error);
}

void
sf_target_clear (SfTarget *target)
{
  g_clear_pointer (&target->name, g_free);
}

gboolean
sf_target_check (const SfTarget *target, const SfDocument *document, GPtrArray *layers,
                 GError **error)
{
  Needs needs = basic_needs (target, document);
  SfHolds possible = possible_needs (target, document);

  /* Mixing pixels softens hard edges and overshoots a little, but adds nothing worth keeping. */
  if (!measures (target))
    possible &= SF_HOLDS_ALPHA | (document->format->holds & SF_HOLDS_LAYERS ? ~0 : 0);
  else if (!(target->format->holds & SF_HOLDS_MANY_COLORS))
    possible |= SF_HOLDS_MANY_COLORS;

  for (guint i = 0; i < layers->len; i++)
    {
      add_pixel_needs (&needs, layers->pdata[i], possible);
      needs.longest_side =
        MAX (needs.longest_side, MAX (gimp_drawable_get_width (layers->pdata[i]),
                                      gimp_drawable_get_height (layers->pdata[i])));
    }

  if (!judge (target, &needs, TRUE, error))
    return FALSE;

  if (measures (target) && !target->batch->options->quality && sf_target_quality (target, document))
    gimp_message (_ ("JPEG has changed the values a little. --format png keeps them exact."));
  if (document->contents.is_cmyk)
    gimp_message (_ ("The file was CMYK. The result is RGB."));

  return TRUE;
}
