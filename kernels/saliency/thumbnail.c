#include "saliency/thumbnail.h"

#include "saliency/operations.h"
#include "stencil/blur.h"

enum
{
  CELL_COUNT = 110000,
  FEWEST_ALONG_A_SIDE = 16,
};

static const float TENSOR_SIGMA = 1.3f;

static int
cells_along (int side, double cell_size)
{
  return sf_min (
    sf_clamp ((int) (side / cell_size + 0.5), FEWEST_ALONG_A_SIDE, SF_THUMBNAIL_MAX_SIDE), side);
}

void
sf_thumbnail_clear (SfThumbnail *thumbnail)
{
  sf_plane_clear (&thumbnail->colors);
  sf_plane_clear (&thumbnail->marks);
  sf_plane_clear (&thumbnail->xx);
  sf_plane_clear (&thumbnail->xy);
  sf_plane_clear (&thumbnail->yy);
  sf_plane_clear (&thumbnail->saliency);
  sf_plane_clear (&thumbnail->figure);
  thumbnail->line_count = 0;
}

static SfCellArgs
cells_of (SfWork *work, const SfThumbnail *thumbnail, const SfPlane *plane)
{
  return (SfCellArgs) {
    .grid = { .width = thumbnail->width, .height = thumbnail->height },
    .pixels = sf_work_import (work, plane->pixels, sf_plane_bytes (plane)),
    .pixel_width = plane->width,
    .pixel_height = plane->height,
    .cells = sf_work_alloc (work, (size_t) thumbnail->width * thumbnail->height, plane->pixel_size),
  };
}

static void
export_cells (SfWork *work, const SfThumbnail *thumbnail, void *cells, int pixel_size,
              SfPlane *plane)
{
  *plane = (SfPlane) { NULL, thumbnail->width, thumbnail->height, pixel_size };
  sf_work_export (work, cells, plane);
}

static void
find_structure_tensor (SfWork *work, SfThumbnail *thumbnail, const void *colors)
{
  const size_t area = (size_t) thumbnail->width * thumbnail->height;
  SfPlane *const planes[] = { &thumbnail->xx, &thumbnail->xy, &thumbnail->yy };
  float *products[SF_COUNT_OF (planes)];

  for (int i = 0; i < SF_COUNT_OF (planes); i++)
    products[i] = sf_work_alloc (work, area, sizeof (float));

  SfTensorArgs args = { { .width = thumbnail->width, .height = thumbnail->height, .input = colors },
                        products[0],
                        products[1],
                        products[2] };

  SF_RUN (work, sf_gradient_products, &args);

  for (int i = 0; i < SF_COUNT_OF (planes); i++)
    {
      float *blurred = sf_work_alloc (work, area, sizeof *blurred);

      args.grid.input = products[i];
      sf_blur (work, &args.grid, TENSOR_SIGMA, blurred);
      export_cells (work, thumbnail, blurred, sizeof *blurred, planes[i]);
    }
}

SfStatus
sf_thumbnail_make (SfThumbnail *thumbnail, const SfPicture *picture, SfJob *job)
{
  const double cell_size = sqrt ((double) sf_plane_area (&picture->guide) / CELL_COUNT);
  SfWork work;

  sf_thumbnail_clear (thumbnail);
  thumbnail->width = cells_along (picture->guide.width, cell_size);
  thumbnail->height = cells_along (picture->guide.height, cell_size);
  sf_work_begin (&work, job, 0);

  const SfCellArgs colors = cells_of (&work, thumbnail, &picture->guide);

  SF_RUN (&work, sf_average_cell, &colors);
  find_structure_tensor (&work, thumbnail, colors.cells);
  export_cells (&work, thumbnail, colors.cells, 4, &thumbnail->colors);

  if (picture->marks.pixels)
    {
      const SfCellArgs marks = cells_of (&work, thumbnail, &picture->marks);

      SF_RUN (&work, sf_unite_cell, &marks);
      export_cells (&work, thumbnail, marks.cells, 1, &thumbnail->marks);
    }

  return sf_work_end (&work);
}

SfStatus
sf_saliency_to_importance (const SfThumbnail *thumbnail, SfPicture *picture, const SfJob *job)
{
  const int width = picture->guide.width;
  const int height = picture->guide.height;

  SF_TRY (sf_marks_ensure (&picture->marks, width, height));

#pragma omp parallel for num_threads(sf_job_threads(job))
  for (int y = 0; y < height; y++)
    {
      const uint8_t *saliency =
        sf_plane_row (&thumbnail->saliency, (int) ((int64_t) y * thumbnail->height / height));
      uint8_t *marks = sf_plane_row (&picture->marks, y);

      for (int cell = 0, x = 0; cell < thumbnail->width; cell++)
        {
          const int importance = saliency[cell] * saliency[cell] / 256 & SF_MAX_IMPORTANCE;

          for (const int end = sf_cell_start (cell + 1, thumbnail->width, width); x < end; x++)
            marks[x] = sf_max (marks[x], importance | (marks[x] & ~SF_MAX_IMPORTANCE));
        }
    }

  return SF_OK;
}
