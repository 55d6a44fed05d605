#include "filters/common/pixmap.h"

#include "core/box.h"
#include "resample/resample.h"

void
sf_pixmap_clear (SfPixmap *pixmap)
{
  sf_plane_clear (&pixmap->pixels);
}

SfStatus
sf_pixmap_to_rgba (const SfPixmap *pixmap, SfPlane *rgba, const SfJob *job)
{
  return sf_convert_pixels (&pixmap->pixels, pixmap->format, sf_format_rgba (pixmap->format), rgba,
                            job);
}

static SfStatus
make_even_spans (SfPlane *spans, int source_side, int side)
{
  SF_TRY (sf_plane_init (spans, side, 1, sizeof (SfSpan)));
  for (int i = 0; i < side; i++)
    ((SfSpan *) spans->pixels)[i] =
      (SfSpan) { (double) i * source_side / side, (i + 1.0) * source_side / side };

  return SF_OK;
}

SfStatus
sf_pixmap_scale (SfPixmap *pixmap, int width, int height, SfJob *job)
{
  const bool is_indexed = babl_format_is_palette (pixmap->format);
  const Babl *format = is_indexed ? sf_format_rgba (pixmap->format) : pixmap->format;
  SF_AUTO_PLANE rgba = { 0 };
  SF_AUTO_PLANE columns = { 0 };
  SF_AUTO_PLANE rows = { 0 };
  SF_AUTO_PLANE scaled = { 0 };
  SfTransfer transfer;

  if (pixmap->pixels.width == width && pixmap->pixels.height == height)
    return SF_OK;

  const SfEncoding encoding = sf_encoding_of (format, !pixmap->is_channel);

  sf_transfer_init (&transfer, &encoding);
  SF_TRY (is_indexed ? sf_pixmap_to_rgba (pixmap, &rgba, job) : SF_OK);
  SF_TRY (make_even_spans (&columns, pixmap->pixels.width, width));
  SF_TRY (make_even_spans (&rows, pixmap->pixels.height, height));
  SF_TRY (sf_resample ((SfPlane[]) { columns, rows }, is_indexed ? &rgba : &pixmap->pixels,
                       sf_plane_box (&pixmap->pixels), &transfer, &scaled, job));
  SF_SWAP (pixmap->pixels, scaled);
  pixmap->format = format;

  return SF_OK;
}

const Babl *
sf_pixmap_coverage_format (const SfPixmap *pixmap)
{
  const bool is_linear = pixmap->is_channel && sf_format_is_linear (pixmap->format);

  return sf_format_in_space_of (pixmap->format, is_linear ? "Y u16" : "Y' u16");
}

SfStatus
sf_pixmap_brightness (const SfPixmap *pixmap, SfPlane *brightness, const SfJob *job)
{
  return sf_convert_pixels (&pixmap->pixels, pixmap->format, sf_pixmap_coverage_format (pixmap),
                            brightness, job);
}

SfStatus
sf_pixmap_coverage (const SfPixmap *mask, SfPlane *coverage, bool *is_alpha, const SfJob *job)
{
  *is_alpha = false;
  if (babl_format_has_alpha (mask->format))
    SF_TRY (sf_extract_alpha (&mask->pixels, mask->format, coverage, is_alpha, job));
  if (*is_alpha)
    return SF_OK;

  sf_plane_clear (coverage);

  return sf_pixmap_brightness (mask, coverage, job);
}

void
sf_mask_part_clear (SfMaskPart *part)
{
  sf_plane_clear (&part->coverage);
}

SfStatus
sf_mask_part_init (SfMaskPart *part, const SfPixmap *mask, SfBox picture, const SfJob *job)
{
  bool is_alpha;

  part->box = sf_box_within (picture, picture);
  SF_TRY (sf_pixmap_coverage (mask, &part->coverage, &is_alpha, job));
  SF_TRY (sf_plane_crop_in_place (&part->coverage, picture.left, picture.top, picture.width,
                                  picture.height));

  return sf_coverage_trim (&part->coverage, &part->box);
}

SfStatus
sf_mask_part_spread (const SfMaskPart *part, SfBox box, SfPlane *coverage)
{
  return part->coverage.pixels
           ? sf_plane_crop (&part->coverage, sf_box_within (box, part->box), coverage)
           : sf_plane_init_zeroed (coverage, box.width, box.height, sizeof (uint16_t));
}
