/* Surrounds a picture with an enlarged and blurred copy of itself. A blur this strong leaves
 * nothing that a coarse grid could not hold, so it is done there, at the same cost for any size. */
#include "core/sample.h"
#include "resample/resample.h"
#include "retarget/extension.h"
#include "stencil/blur.h"

enum
{
  CELLS = 112, /* along the longer side of the result */
  SIGMA = 5,   /* in cells: as much as it takes to make an enlarged headline unreadable */
  HALO = 3 * SIGMA,
  RUN = 256, /* pixels that are encoded at a time */
};

/* Divides the middle `covered` pixels of a side into equal spans. */
static SfPlane
even_spans (SfSpan *spans, int count, int side, double covered)
{
  const double begin = fmax (side - covered, 0) / 2;

  for (int i = 0; i < count; i++)
    spans[i] =
      (SfSpan) { begin + covered * i / count, fmin (begin + covered * (i + 1) / count, side) };

  return (SfPlane) { spans, count, 1, sizeof *spans };
}

/* Makes a grid of SfColor over the whole picture. It shows the largest part of `place` that has the
 * picture's shape. */
static SfStatus
reduce (const SfPlane *picture, SfBox place, const SfTransfer *transfer, SfPlane *grid, SfJob *job)
{
  const int longer = sf_max (picture->width, picture->height);
  const int columns = sf_divide_up (CELLS * picture->width, longer);
  const int rows = sf_divide_up (CELLS * picture->height, longer);
  const double share =
    fmin ((double) place.width / picture->width, (double) place.height / picture->height);
  SfSpan across[CELLS];
  SfSpan down[CELLS];
  const SfPlane spans[2] = { even_spans (across, columns, place.width, share * picture->width),
                             even_spans (down, rows, place.height, share * picture->height) };
  SF_AUTO_PLANE small = { 0 };

  SF_TRY (sf_resample (spans, picture, place, transfer, &small, job));
  SF_TRY (sf_plane_init (grid, columns, rows, sizeof (SfColor)));
  sf_decode (transfer, small.pixels, grid->pixels, columns * rows);

  return SF_OK;
}

/* c b a | a b c | c b a */
static int
mirror (int position, int count)
{
  const int phase = (position < 0 ? -position - 1 : position) % (2 * count);

  return phase < count ? phase : 2 * count - 1 - phase;
}

/* The halo is mirrored. If the outermost cells were repeated, a thin black line around a picture
 * would darken its edges. */
static void
blur_channel (SfWork *work, SfPlane *grid, int channel)
{
  SfGrid padded = { .width = grid->width + 2 * HALO, .height = grid->height + 2 * HALO };
  float *sharp = sf_work_alloc (work, sf_grid_area (&padded), sizeof *sharp);
  float *soft = sf_work_alloc (work, sf_grid_area (&padded), sizeof *soft);
  SfColor *colors = grid->pixels;

  for (int y = 0; y < padded.height && sf_work_status (work) == SF_OK; y++)
    for (int x = 0; x < padded.width; x++)
      sharp[sf_grid_index (&padded, x, y)] = colors[mirror (y - HALO, grid->height) * grid->width
                                                    + mirror (x - HALO, grid->width)][channel];

  padded.input = sharp;
  sf_blur (work, &padded, SIGMA, soft);

  for (int y = 0; y < grid->height && sf_work_status (work) == SF_OK; y++)
    for (int x = 0; x < grid->width; x++)
      colors[y * grid->width + x][channel] = soft[sf_grid_index (&padded, x + HALO, y + HALO)];
}

/* The grid is too small to gain from threads or a GPU. */
static SfStatus
blur (SfPlane *grid)
{
  SfJob cpu = { .threads = 1, .variant = SF_VARIANT_PORTABLE };
  SfWork work;

  sf_work_begin (&work, &cpu, 4);
  for (int channel = 0; channel < 4; channel++)
    blur_channel (&work, grid, channel);

  return sf_work_end (&work);
}

/* Interpolates along a line of `count` cells, which lie `stride` apart. */
SF_INLINE SfColor
color_at (const SfColor *cells, int count, ptrdiff_t stride, int pixel, float cells_per_pixel)
{
  const float position =
    sf_clamp_float (((float) pixel + 0.5f) * cells_per_pixel - 0.5f, 0, (float) count - 1);
  const int before = (int) position;
  const SfColor first = cells[before * stride];
  const SfColor second = cells[sf_min (before + 1, count - 1) * stride];

  return first + (second - first) * (position - (float) before);
}

/* Eight bits would show so smooth a gradient as bands. `transfer` makes sixteen, which are then
 * dithered. The thresholds keep clear of 0 and 256, so that a flat colour stays flat. */
static void
encode_dithered (const SfTransfer *transfer, const SfColor *colors, SfPlane *picture, int left,
                 int y, int count)
{
  const int channels = transfer->encoding.channels;
  uint8_t *bytes = sf_plane_pixel (picture, left, y);
  uint16_t words[4 * RUN];

  sf_encode (transfer, colors, words, count);
  for (int x = 0; x < count; x++)
    for (int i = x * channels; i < (x + 1) * channels; i++)
      bytes[i] = (uint8_t) ((words[i] + 16 * sf_dither_rank (left + x, y) + 8) / 257);
}

/* Fills a row of the picture from `begin` to `end`. `line` is the grid's row at that height. */
static void
enlarge_run (const SfColor *line, int cells, const SfTransfer *transfer, SfPlane *picture, int y,
             int begin, int end)
{
  const float cells_per_pixel = (float) cells / (float) picture->width;
  SfColor colors[RUN];

  for (int left = begin; left < end; left += RUN)
    {
      const int count = sf_min (RUN, end - left);

      for (int x = 0; x < count; x++)
        colors[x] = color_at (line, cells, 1, left + x, cells_per_pixel);

      if (picture->pixel_size == transfer->encoding.channels)
        encode_dithered (transfer, colors, picture, left, y, count);
      else
        sf_encode (transfer, colors, sf_plane_pixel (picture, left, y), count);
    }
}

static void
enlarge (const SfPlane *grid, SfEncoding encoding, SfPlane *picture, SfBox place, const SfJob *job)
{
  const float cells_per_pixel = (float) grid->height / (float) picture->height;
  SfTransfer transfer;

  if (encoding.sample == SF_SAMPLE_U8)
    encoding.sample = SF_SAMPLE_U16;
  sf_transfer_init (&transfer, &encoding);

#pragma omp parallel for num_threads(sf_job_threads(job)) schedule(static, 8)
  for (int y = 0; y < picture->height; y++)
    {
      const bool is_beside = y >= place.top && y < place.top + place.height;
      SfColor line[CELLS];

      for (int x = 0; x < grid->width; x++)
        line[x] =
          color_at (sf_plane_pixel (grid, x, 0), grid->height, grid->width, y, cells_per_pixel);

      enlarge_run (line, grid->width, &transfer, picture, y, 0, place.left);
      enlarge_run (line, grid->width, &transfer, picture, y,
                   is_beside ? place.left + place.width : place.left, picture->width);
    }
}

SfStatus
sf_blur_around (SfPlane *picture, SfBox place, const SfTransfer *transfer, SfJob *job)
{
  SF_AUTO_PLANE grid = { 0 };

  SF_TRY (reduce (picture, place, transfer, &grid, job));
  SF_TRY (blur (&grid));
  enlarge (&grid, transfer->encoding, picture, place, job);

  return SF_OK;
}
