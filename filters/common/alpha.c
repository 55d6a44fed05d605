#include "filters/common/alpha.h"

SfStatus
sf_extract_alpha (const SfPlane *pixels, const Babl *format, SfPlane *alpha, bool *has_transparency,
                  const SfJob *job)
{
  const bool indexed = babl_format_is_palette (format);
  const SfEncoding encoding = indexed
                                ? (SfEncoding) { SF_SAMPLE_U8, pixels->pixel_size, 1, false, NULL }
                                : sf_encoding_of (format, false);
  SfTransfer transfer;
  int common = UINT16_MAX;

  SF_TRY (sf_plane_init (alpha, pixels->width, pixels->height, sizeof (uint16_t)));
  sf_transfer_init (&transfer, &encoding);

#pragma omp parallel for reduction(& : common) num_threads(sf_job_threads(job))
  for (int y = 0; y < pixels->height; y++)
    {
      uint16_t *row = sf_plane_row (alpha, y);

      sf_decode_alpha (&transfer, sf_plane_row (pixels, y), row, pixels->width);
      for (int x = 0; x < pixels->width; x++)
        common &= row[x];
    }

  if (has_transparency)
    *has_transparency = common != UINT16_MAX;

  return SF_OK;
}
