/* Cuts the work into batches, and decides what the marks cost. */
#include "seam/seams.h"

#include <string.h>

#include "core/memory.h"
#include "seam/search-device.h"
#include "seam/search.h"

SfSeams
sf_seams_for (const SfPicture *picture, SfAxis axis)
{
  return (SfSeams) {
    .axis = axis,
    .breadth = sf_plane_side (&picture->guide, axis),
    .length = sf_plane_side (&picture->guide, sf_other_axis (axis)),
  };
}

/* The guide and the marks, the seams, and for each band of a column a path, the steps and a drift.
 */
double
sf_seams_gpu_bytes (int breadth, int length, int count)
{
  const double bands = 2 * sf_divide_up (sf_half_depth (0, length), SF_BAND_ROWS);

  return (5.0 * breadth + 4.0 * sf_min (count, breadth)) * length
         + (4 + 2 * SF_BAND_CHUNKS + 1) * bands * breadth;
}

void
sf_seams_clear (SfSeams *seams)
{
  sf_free (seams->positions);
  sf_free (seams->costs);
  *seams = (SfSeams) { 0 };
}

static SfSeamCosts
costs_for (const SfSeams *seams, const SfSeamParams *params)
{
  /* The most that every pixel of a seam may cost without the sum looking like a wall. */
  const uint32_t heavy = (SF_WALL - 1) / seams->length - SF_MAX_ROW_COST;

  return (SfSeamCosts) {
    .mark_cost = {
      /* Costs cannot be negative, so removal makes all other pixels expensive instead. */
      [SF_MARK_NONE] = seams->removing ? heavy / 8 : 0,
      [SF_MARK_PROTECT] = seams->trespassing ? heavy : SF_WALL,
      [SF_MARK_FENCE] = SF_WALL,
    },
    .sideways_cost = (uint32_t) (params->rigidity * SF_MAX_SIDEWAYS_COST / 100 + 0.5),
    .gradient = params->energy == SF_ENERGY_GRADIENT,
  };
}

/* Every other batch moves the gutters by half a strip, so that no column is a gutter for long. */
static int
cut_strips (SfStrip *strips, int width, int batch_number)
{
  const int parts = sf_divide_up (width, SF_STRIP_WIDTH);
  const int stagger = batch_number % 2;
  int start = 0;

  for (int i = 0; i < parts + stagger; i++)
    {
      const int end = sf_min ((int) ((int64_t) (2 * i + 2 - stagger) * width / (2 * parts)), width);

      strips[i] =
        (SfStrip) { .start = start, .width = end - start, .min_width = (end - start) / 2 };
      start = end + 1;
    }

  return parts + stagger;
}

static SfStatus
make_room (SfSeams *seams, int count)
{
  SF_AUTO_FREE int32_t *positions = sf_alloc (count, seams->length * sizeof *positions);
  SF_AUTO_FREE uint32_t *costs = sf_alloc (count, sizeof *costs);

  if (!positions || !costs)
    return SF_ERROR_MEMORY;

  if (seams->count > 0)
    {
      memcpy (positions, seams->positions,
              (size_t) seams->count * seams->length * sizeof *positions);
      memcpy (costs, seams->costs, seams->count * sizeof *costs);
    }

  SF_SWAP (seams->positions, positions);
  SF_SWAP (seams->costs, costs);

  return SF_OK;
}

static bool
needs_exact_search (const SfSeams *seams, const SfSeamParams *params)
{
  return params->search == SF_SEARCH_EXACT || seams->removing || seams->strips_blocked
         || seams->breadth - seams->count < 4 * SF_STRIP_WIDTH;
}

/* Runs batches for as long as they need the same search. */
static SfStatus
run_batches (SfSeams *seams, int count, const SfSeamSearch *functions, void *search,
             const SfSeamParams *params, SfMeter *meter)
{
  const bool exact = needs_exact_search (seams, params);
  SF_AUTO_FREE SfStrip *strips = sf_alloc (sf_max_strip_count (seams->breadth), sizeof *strips);

  if (!strips)
    return SF_ERROR_MEMORY;

  while (seams->count < count && !seams->blocked && needs_exact_search (seams, params) == exact)
    {
      const int width = seams->breadth - seams->count;
      const SfSeamSink sink = { seams->positions + (size_t) seams->count * seams->length,
                                seams->costs + seams->count, meter };
      SfSeamBatch batch = {
        .costs = costs_for (seams, params),
        .strip_count = 1,
        .quota = count - seams->count,
        .slack = seams->length / 8,
      };

      if (exact)
        strips[0] = (SfStrip) { .width = width };
      else
        batch.strip_count = cut_strips (strips, width, seams->final_batches);

      SF_TRY (functions->run_batch (search, &batch, strips, &sink));
      seams->count += batch.found;

      /* A batch of strips that the quota cut short would differ under a larger quota. */
      if (exact || seams->count < count)
        {
          seams->final_count = seams->count;
          seams->final_batches += !exact;
        }

      if (batch.cheapest == SF_WALL && seams->count < count)
        {
          seams->strips_blocked = true;
          seams->blocked = exact;
        }
    }

  return SF_OK;
}

static SfStatus
transpose (const SfPlane *source, SfPlane *target, const SfJob *job)
{
  if (source->pixels)
    {
      SF_TRY (sf_plane_init (target, source->height, source->width, source->pixel_size));
      sf_plane_transpose (source, target->pixels, job);
    }

  return SF_OK;
}

/* Makes `turned` a view in which seams for `axis` run from top to bottom. What had to be copied
 * for that belongs to `storage`. */
static SfStatus
turn_picture (const SfPicture *picture, SfAxis axis, SfPicture *turned, SfPicture *storage,
              const SfJob *job)
{
  if (axis == SF_AXIS_HEIGHT)
    {
      SF_TRY (transpose (&picture->guide, &storage->guide, job));
      SF_TRY (transpose (&picture->marks, &storage->marks, job));
    }

  *turned = axis == SF_AXIS_HEIGHT ? *storage : *picture;

  return SF_OK;
}

SfStatus
sf_seams_extend (SfSeams *seams, int count, const SfPicture *carved, const SfSeamParams *params,
                 SfJob *job, SfMeter *meter)
{
  SF_AUTO_PICTURE storage = { 0 };
  SfPicture turned;
  void *search = NULL;

  seams->count = seams->final_count;
  SF_TRY (make_room (seams, count));
  SF_TRY (turn_picture (carved, seams->axis, &turned, &storage, job));

  const SfSeamSearch *functions = needs_exact_search (seams, params)
                                    ? SF_FOR_DEVICE (job, sf_exact_search)
                                    : SF_FOR_DEVICE (job, sf_strip_search);
  SfStatus status = functions->open (&search, &turned, job);

  if (status == SF_OK)
    status = run_batches (seams, count, functions, search, params, meter);
  if (search)
    functions->close (search);

  return status;
}
