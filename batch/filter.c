/* Calls the filter of a batch for the pages of one document. */
#include <math.h>

#include "batch/paths.h"
#include "batch/steps.h"
#include "filters/common/messages.h"
#include "filters/common/model.h"

enum
{
  /* With fewer pixels than this, threads cost more than they save. */
  TINY_AREA = 256 * 256
};

/* The options' settings, with the masks of one page. */
typedef struct
{
  SfFilterSettings of;
  SfPixmap masks[SF_MASK_COUNT];
} Settings;

static void
clear_settings (Settings *settings)
{
  for (int i = 0; i < SF_COUNT_OF (settings->masks); i++)
    sf_pixmap_clear (&settings->masks[i]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Settings, clear_settings)

static gboolean
read_settings (SfLane *lane, SfBatchItem *item, const SfPage *page, Settings *settings)
{
  SfPixmap *mask = settings->masks;

  settings->of = lane->options->settings;
  for (const SfArgument *argument = lane->options->verb->arguments; argument->name; argument++)
    if (sf_mask_is_given (lane->options, argument))
      {
        g_autofree char *path = sf_mask_path (lane->options, argument, item->name);

        g_assert (mask < settings->masks + SF_COUNT_OF (settings->masks));
        if (!sf_read_mask (lane, path, &page->pixels, mask, &item->error))
          {
            g_prefix_error (&item->error, "--%s %s: ", argument->name, path);
            return FALSE;
          }
        G_STRUCT_MEMBER (void *, &settings->of, argument->offset) = mask++;
      }

  return TRUE;
}

void
sf_size_of_result (const SfOptions *options, guint shape_index, int width, int height,
                   double sides[2])
{
  const SfShape *shape = sf_shape_at (options, shape_index);
  const double source[] = { width, height };

  for (int i = 0; i < 2; i++)
    sides[i] = shape->pixels[i]       ? shape->pixels[i]
               : options->percents[i] ? source[i] * options->percents[i] / 100
                                      : options->pixels[i];

  if (shape->aspect && !sides[0])
    sides[0] = sides[1] ? sides[1] * shape->aspect : MIN (source[0], source[1] * shape->aspect);
  if (shape->aspect && !sides[1])
    sides[1] = sides[0] / shape->aspect;

  for (int i = 0; i < 2; i++)
    sides[i] = sides[i] ? fmax (round (sides[i]), 1) : 0;
}

static gboolean
choose_size (const SfLane *lane, SfBatchItem *item, int width, int height, int size[2])
{
  double sides[2];

  sf_size_of_result (lane->options, item->shape, width, height, sides);
  if (fmax (sides[0], sides[1]) > SF_MAX_SIDE)
    return sf_fail (&item->error, _ ("A side of the result would be longer than %d pixels."),
                    SF_MAX_SIDE);

  size[0] = (int) sides[0];
  size[1] = (int) sides[1];

  return TRUE;
}

/* Of several pages, the first warning is kept. */
static void
tell_of_warnings (unsigned warnings, SfBatchItem *item)
{
  if (item->warning || !warnings)
    return;

  item->warning = sf_describe_warnings (warnings);
  for (unsigned warning = 1; warning <= warnings; warning <<= 1)
    if (warnings & warning)
      sf_batch_item_add (item, NULL, sf_warning_nick (warning), NULL);
}

/* Of several pages, the first one's crop is kept. */
static void
tell_of_mapping (const SfLane *lane, const SfResizeMapping *mapping, SfBatchItem *item)
{
  if (item->crop.width == 0)
    item->crop = mapping->crop;
  if (!item->advice && sf_resize_misses_model (&lane->options->settings.resize, mapping))
    item->advice = sf_model_advise (mapping->model_status);
  tell_of_warnings (mapping->warnings, item);
}

/* What moves in an animation is protected, unless the user has said what matters. */
static gboolean
analyse (SfLane *lane, SfFiltering *filtering, const SfPage *page, SfBatchItem *item)
{
  const SfOptions *options = lane->options;
  const SfPixmap still = sf_page_pixmap (page);
  const gboolean is_animation = filtering->document->is_animation;
  g_auto (Settings) settings = { 0 };
  g_auto (SfPixmap) exposure = { 0 };
  g_auto (SfPixmap) motion = { 0 };
  SfResizeSettings *resize = &settings.of.resize;

  sf_resizer_clear (&filtering->resizer);
  if (!read_settings (lane, item, page, &settings)
      || (is_animation
          && !sf_succeeded (sf_frames_expose (filtering->document->pages, &exposure, &motion,
                                              &lane->job),
                            &lane->job, &item->error)))
    return FALSE;

  const gboolean protects = motion.pixels.pixels && resize->params.protect_subject
                            && !sf_given (options, "selection") && !resize->masks[SF_MASK_REMOVE]
                            && !sf_given (options, "focus-x") && !sf_given (options, "focus-y");

  resize->selection = SF_MARK_PROTECT;

  return sf_resizer_init (&filtering->resizer, is_animation ? &exposure : &still,
                          protects ? &motion : NULL, resize, NULL, &lane->job, &item->error);
}

/* Makes the mapping for the page of that index. All frames share the first one's. */
static gboolean
plan (SfLane *lane, SfFiltering *filtering, guint index, SfBatchItem *item)
{
  const SfDocument *document = filtering->document;
  const SfPlane *pixels = &sf_page_at (document->pages, index)->pixels;
  const SfResizeMapping *mapping = &filtering->resizer.mapping;
  int size[2] = { 0 };

  if (document->is_animation && index > 0)
    return TRUE;
  if (!choose_size (lane, item, index ? pixels->width : document->width,
                    index ? pixels->height : document->height, size))
    return FALSE;

  if (!filtering->is_analysed || (document->pages->len > 1 && !document->is_animation))
    filtering->is_analysed = analyse (lane, filtering, sf_page_at (document->pages, index), item);
  filtering->is_analysed =
    filtering->is_analysed
    && sf_resizer_plan (&filtering->resizer, size[0], size[1], &lane->job, &item->error);
  if (!filtering->is_analysed)
    return FALSE;

  const SfBox place = sf_map_place (mapping->map);

  filtering->lacks_detail =
    document->is_reduced
    && (mapping->crop.width < place.width || mapping->crop.height < place.height);
  if (!filtering->lacks_detail)
    tell_of_mapping (lane, mapping, item);

  return !filtering->lacks_detail;
}

static gboolean
filter_page (SfLane *lane, SfFiltering *filtering, guint index, SfBatchItem *item, SfPixmap *result)
{
  const SfPage *page = sf_page_at (filtering->document->pages, index);
  const SfVerbTraits traits = lane->options->verb->traits;
  const SfPixmap source = sf_page_pixmap (page);
  g_auto (Settings) settings = { 0 };

  if (traits & SF_VERB_RESIZES)
    return plan (lane, filtering, index, item)
           && sf_resizer_render (&filtering->resizer, &source, &lane->options->background, result,
                                 &lane->job, &item->error);

  unsigned warnings = 0;

  if (!read_settings (lane, item, page, &settings)
      || !(traits & SF_VERB_FILLS ? sf_fill_apply (&source, &settings.of.fill, result, &warnings,
                                                   &lane->job, &item->error)
                                  : sf_distance_apply (&source, NULL, &settings.of.distance, result,
                                                       &warnings, &lane->job, &item->error)))
    return FALSE;

  tell_of_warnings (warnings, item);

  return TRUE;
}

/* A flat result of a PSD is made from the picture that Photoshop has stored in it. */
static gboolean
resizes_layers (const SfLane *lane, const SfDocument *document, const SfBatchItem *item)
{
  const SfOptions *options = lane->options;
  const SfFormat *target = sf_target_format (options, document->format, item->output);

  if (!(options->verb->traits & SF_VERB_RESIZES) || document->pages->len > 1)
    return FALSE;

  return options->settings.resize.seam_map
         || ((document->format->holds & SF_HOLDS_LAYERS)
             && g_strcmp0 (sf_given (options, "all-layers"), "false") != 0
             && ((target->holds & SF_HOLDS_LAYERS)
                 || (document->beyond_picture && !document->has_composite)));
}

static gboolean
resize_layers (SfLane *lane, const SfDocument *document, SfBatchItem *item, SfDocument *result)
{
  g_auto (Settings) settings = { 0 };
  SfResizeMapping mapping = { 0 };
  int size[2] = { 0 };

  if (!choose_size (lane, item, document->width, document->height, size)
      || !read_settings (lane, item, sf_page_at (document->pages, 0), &settings))
    return FALSE;

  settings.of.resize.width = size[0];
  settings.of.resize.height = size[1];
  if (!lane->gimp->resize_layers (document, &settings.of.resize, &lane->options->background, result,
                                  &mapping, &item->error))
    return FALSE;

  tell_of_mapping (lane, &mapping, item);

  return TRUE;
}

static gboolean
filter_pages (SfLane *lane, SfFiltering *filtering, SfBatchItem *item, SfDocument *result)
{
  const GPtrArray *pages = filtering->document->pages;

  for (guint i = 0; i < pages->len; i++)
    {
      g_auto (SfPixmap) filtered = { 0 };

      if (!filter_page (lane, filtering, i, item, &filtered))
        return FALSE;

      g_ptr_array_add (result->pages,
                       sf_page_new_from (sf_page_at (pages, i), &filtered.pixels, filtered.format));
    }

  return TRUE;
}

/* From pixels of the first page to those of the file. */
static SfBox
enlarge_crop (SfBox crop, const SfDocument *document)
{
  const SfPlane *read = &sf_page_at (document->pages, 0)->pixels;
  const double across = (double) document->width / read->width;
  const double down = (double) document->height / read->height;
  const int left = (int) lround (crop.left * across);
  const int top = (int) lround (crop.top * down);

  return (SfBox) { left, top, (int) lround ((crop.left + crop.width) * across) - left,
                   (int) lround ((crop.top + crop.height) * down) - top };
}

gboolean
sf_filter_document (SfLane *lane, SfFiltering *filtering, SfBatchItem *item, SfDocument *result)
{
  const SfDocument *document = filtering->document;
  const SfPlane *first = &sf_page_at (document->pages, 0)->pixels;
  double sides[2];

  sf_size_of_result (lane->options, item->shape, first->width, first->height, sides);
  lane->job =
    (SfJob) { .threads = fmax ((double) sf_plane_area (first), sides[0] * sides[1]) < TINY_AREA
                           ? 1
                           : lane->reading.threads };

  if (!(resizes_layers (lane, document, item) ? resize_layers (lane, document, item, result)
                                              : filter_pages (lane, filtering, item, result)))
    return FALSE;

  item->width = sf_page_at (result->pages, 0)->pixels.width;
  item->height = sf_page_at (result->pages, 0)->pixels.height;
  item->crop = enlarge_crop (item->crop.width ? item->crop : sf_plane_box (first), document);

  return TRUE;
}
