#include "matte/pyramid.h"

#include "core/sample.h"

/* The coarsest level is about this long. */
enum
{
  COARSEST_SIDE = 64
};

typedef struct
{
  const SfPlane *picture;
  const SfPlane *trimap;
  const SfMatteLayout *finer; /* or NULL */
  int shift;
} Source;

static int *
slot_at (const SfMatteLayout *layout, int x, int y)
{
  return sf_plane_pixel (&layout->slots, x / SF_SPAN_WIDTH, y);
}

/* Asks for the spans near a pixel, or near two that are in one span, to be kept. */
static void
keep_around (SfMatteLayout *layout, int first, int last, int y)
{
  const int left = sf_max (first - SF_SPAN_REACH, 0);
  const int right = sf_min (last + SF_SPAN_REACH, layout->width - 1);
  const int bottom = sf_min (y + SF_SPAN_REACH, layout->height - 1);

  for (int row = sf_max (y - SF_SPAN_REACH, 0); row <= bottom; row++)
    *slot_at (layout, left, row) = *slot_at (layout, first, row) = *slot_at (layout, right, row) =
      1;
}

/* Whether a whole span of the trimap is 0, or 255. Most are, and this passes over them quickly. */
static bool
is_settled (const uint8_t *values)
{
  uint64_t halves[2];

  _Static_assert (sizeof halves == SF_SPAN_WIDTH, "A span is two words.");
  memcpy (halves, values, sizeof halves);

  return halves[0] == halves[1] && (halves[0] == 0 || halves[0] == UINT64_MAX);
}

/* Looks at `count` values, `step` bytes apart, whose first is at `left` and `top` in a level that
 * is `shift` halvings finer than the layout. */
static void
keep_unknown (SfMatteLayout *layout, const uint8_t *values, ptrdiff_t step, int count, int left,
              int top, int shift)
{
  int first = 0;
  int last = count - 1;

  while (first < count && !sf_trimap_is_unknown (values[first * step]))
    first++;
  if (first == count)
    return;

  while (!sf_trimap_is_unknown (values[last * step]))
    last--;
  keep_around (layout, (left + first) >> shift, (left + last) >> shift, top >> shift);
}

static void
keep_for_trimap (SfMatteLayout *layout, const SfPlane *trimap)
{
  for (int y = 0; y < trimap->height; y++)
    for (int x = 0; x < trimap->width; x += SF_SPAN_WIDTH)
      {
        const uint8_t *values = sf_plane_pixel (trimap, x, y);
        const int count = sf_min (SF_SPAN_WIDTH, trimap->width - x);

        if (count < SF_SPAN_WIDTH || !is_settled (values))
          keep_unknown (layout, values, 1, count, x, y, 0);
      }
}

static void
keep_for_finer (SfMatteLayout *layout, const SfMatteLayout *finer)
{
  const SfSpan *spans = finer->spans.pixels;

  for (int i = 1; i < finer->count - 1; i++)
    keep_unknown (layout, (const uint8_t *) sf_plane_row (&finer->pixels, i) + 3, sizeof (uint32_t),
                  SF_SPAN_WIDTH, spans[i].left, spans[i].top, 1);
}

static SfStatus
number_spans (SfMatteLayout *layout)
{
  int *slots = layout->slots.pixels;
  size_t count = 1;

  for (size_t i = 0; i < sf_plane_area (&layout->slots); i++)
    if (slots[i])
      slots[i] = (int) count++;

  if (count >= INT32_MAX / SF_SPAN_WIDTH)
    return SF_ERROR_MEMORY;

  layout->count = (int) count + 1;
  SF_TRY (sf_plane_init (&layout->spans, 1, layout->count, sizeof (SfSpan)));

  return sf_plane_init (&layout->pixels, SF_SPAN_WIDTH, layout->count, sizeof (uint32_t));
}

/* The first pixel of the span at a place. The first true span stands in for those that are not
 * kept, since there is room on both of its sides. */
static int
index_at (const SfMatteLayout *layout, int x, int y)
{
  const int slot = y >= 0 && y < layout->height ? *slot_at (layout, x, y) : 0;

  return sf_max (slot, 1) * SF_SPAN_WIDTH;
}

/* A pixel of the finest level, with the trimap in its fourth byte. */
static uint32_t
read_pixel (const Source *source, int x, int y)
{
  return (*(const uint32_t *) sf_plane_pixel (source->picture, x, y) & 0xffffff)
         | (uint32_t) *(const uint8_t *) sf_plane_pixel (source->trimap, x, y) << 24;
}

/* A pixel of the next finer level. Where that is not kept it is known, and one sample will do. */
static uint32_t
read_part (const Source *source, int x, int y)
{
  const SfMatteLayout *finer = source->finer;
  const int column = sf_min (x, finer->width - 1);
  const int row = sf_min (y, finer->height - 1);
  const int slot = *slot_at (finer, column, row);

  return slot ? *(const uint32_t *) sf_plane_pixel (&finer->pixels, column % SF_SPAN_WIDTH, slot)
              : read_pixel (source, column << (source->shift - 1), row << (source->shift - 1));
}

static uint32_t
merge_parts (const Source *source, int x, int y)
{
  SfLight mean = { { 0 } };
  bool is_unknown = false;
  int sum = 0;

  for (int part = 0; part < 4; part++)
    {
      const uint32_t pixel = read_part (source, 2 * x + part % 2, 2 * y + part / 2);
      const SfLight light = sf_light_of (pixel);

      for (int c = 0; c < 3; c++)
        mean.channels[c] += light.channels[c] / 4;
      sum += sf_channel (pixel, 3);
      is_unknown |= sf_matte_is_unknown (pixel);
    }

  const uint32_t value = is_unknown ? sf_clamp ((sum + 2) / 4, 1, 254) : sum > 510 ? 255 : 0;

  return sf_light_to_pixel (mean) | value << 24;
}

static void
fill_span (SfMatteLayout *layout, int number, int left, int top, const Source *source)
{
  SfSpan *span = sf_plane_row (&layout->spans, number);
  uint32_t *pixels = sf_plane_row (&layout->pixels, number);
  const int count = sf_min (SF_SPAN_WIDTH, layout->width - left);

  *span = (SfSpan) { left, top, { 0 }, 0 };
  for (int dy = -SF_SPAN_REACH; dy <= SF_SPAN_REACH; dy++)
    span->rows[SF_SPAN_REACH + dy] = index_at (layout, left, top + dy);

  memset (pixels, 0, SF_SPAN_WIDTH * sizeof *pixels);
  for (int x = 0; x < count && top >= 0; x++)
    pixels[x] = source->finer ? merge_parts (source, left + x, top)
                              : read_pixel (source, left + x, top);
}

static void
fill_spans (SfMatteLayout *layout, const Source *source, const SfJob *job)
{
  fill_span (layout, 0, 0, -SF_SPAN_WIDTH, source);
  fill_span (layout, layout->count - 1, 0, -SF_SPAN_WIDTH, source);

#pragma omp parallel for num_threads(sf_job_threads(job)) schedule(dynamic, 16)
  for (int y = 0; y < layout->height; y++)
    for (int x = 0; x < layout->width; x += SF_SPAN_WIDTH)
      if (*slot_at (layout, x, y))
        fill_span (layout, *slot_at (layout, x, y), x, y, source);
}

static void
link_parents (SfMatteLayout *layout, const SfMatteLayout *coarser)
{
  SfSpan *spans = layout->spans.pixels;

  for (int i = 1; i < layout->count - 1; i++)
    spans[i].parent = index_at (coarser, spans[i].left / 2, spans[i].top / 2)
                      + spans[i].left / 2 % SF_SPAN_WIDTH;
}

static SfStatus
choose_spans (SfMatteLayout *layout, const Source *source)
{
  layout->width = sf_divide_up (source->trimap->width, 1 << source->shift);
  layout->height = sf_divide_up (source->trimap->height, 1 << source->shift);
  SF_TRY (sf_plane_init_zeroed (&layout->slots, sf_divide_up (layout->width, SF_SPAN_WIDTH),
                                layout->height, sizeof (int)));

  if (source->finer)
    keep_for_finer (layout, source->finer);
  else
    keep_for_trimap (layout, source->trimap);

  return number_spans (layout);
}

SfStatus
sf_matte_pyramid_make (SfMattePyramid *pyramid, const SfPlane *picture, const SfPlane *trimap,
                       const SfJob *job)
{
  for (int shift = 0; shift < SF_MATTE_MAX_LEVELS; shift++)
    {
      SfMatteLayout *layout = &pyramid->levels[shift];
      SfMatteLayout *finer = shift > 0 ? layout - 1 : NULL;
      const Source source = { picture, trimap, finer, shift };

      SF_TRY (choose_spans (layout, &source));
      if (layout->count == 2)
        break;

      fill_spans (layout, &source, job);
      if (finer)
        link_parents (finer, layout);

      pyramid->count++;
      if (sf_max (layout->width, layout->height) <= COARSEST_SIDE)
        break;
    }

  return SF_OK;
}

void
sf_matte_pyramid_clear (SfMattePyramid *pyramid)
{
  for (int i = 0; i < SF_MATTE_MAX_LEVELS; i++)
    {
      sf_plane_clear (&pyramid->levels[i].slots);
      sf_plane_clear (&pyramid->levels[i].spans);
      sf_plane_clear (&pyramid->levels[i].pixels);
    }
}

SfMatteLevel
sf_matte_level_import (SfWork *work, const SfMattePyramid *pyramid, int shift)
{
  const SfMatteLayout *layout = &pyramid->levels[shift];
  SfMatteLevel level = { .grid = { .width = SF_SPAN_WIDTH, .height = layout->count },
                         .width = layout->width,
                         .height = layout->height,
                         .shift = shift };

  level.spans = sf_work_import (work, layout->spans.pixels, sf_plane_bytes (&layout->spans));
  level.pixels = sf_work_import (work, layout->pixels.pixels, sf_plane_bytes (&layout->pixels));

  return level;
}

void
sf_matte_level_release (SfWork *work, const SfMatteLevel *level)
{
  sf_work_release (work, level->spans);
  sf_work_release (work, level->pixels);
}

void
sf_matte_unpack (const SfMattePyramid *pyramid, const SfPlane *packed, SfPlane *plane,
                 const SfJob *job)
{
  const SfMatteLayout *layout = &pyramid->levels[0];
  const SfSpan *spans = layout->spans.pixels;

#pragma omp parallel for num_threads(sf_job_threads(job))
  for (int i = 1; i < layout->count - 1; i++)
    for (int x = 0; x < SF_SPAN_WIDTH; x++)
      if (sf_matte_is_unknown (*(const uint32_t *) sf_plane_pixel (&layout->pixels, x, i)))
        memcpy (sf_plane_pixel (plane, spans[i].left + x, spans[i].top),
                sf_plane_pixel (packed, x, i), plane->pixel_size);
}

SfStatus
sf_matte_probe_input (SfPlane *picture, SfPlane *trimap)
{
  uint64_t seed = 1;

  SF_TRY (sf_plane_init (picture, 20, 4, sizeof (uint32_t)));
  SF_TRY (sf_plane_init (trimap, picture->width, picture->height, 1));

  for (size_t i = 0; i < sf_plane_area (picture); i++)
    {
      ((uint32_t *) picture->pixels)[i] = (uint32_t) sf_random (&seed);
      ((uint8_t *) trimap->pixels)[i] = sf_clamp ((int) i % picture->width * 20 - 60, 0, 255);
    }

  return SF_OK;
}
