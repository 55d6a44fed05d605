#include "snap/snap.h"

SfStatus
sf_snap_part (const SfPlane *picture, const SfSnapParams *params, SfPlane *coverage, SfBox *box,
              SfJob *job)
{
  const SfBox area = sf_box_grow (*box, sf_snap_margin (params), sf_plane_box (picture));
  SF_AUTO_PLANE near = { 0 };
  SF_AUTO_PLANE rough = { 0 };
  SF_AUTO_PLANE snapped = { 0 };
  SF_AUTO_FIT fit = NULL;

  SF_TRY (sf_plane_crop (picture, area, &near));
  SF_TRY (sf_plane_crop (coverage, sf_box_within (area, *box), &rough));
  SF_TRY (sf_fit_new (&fit, &near, &rough, params, job));
  SF_TRY (sf_fit_refine (fit, params, &snapped, job));
  SF_SWAP (*coverage, snapped);
  *box = area;

  return SF_OK;
}

SfStatus
sf_snap_marked (const SfPlane *picture, double reach, SfPlane *coverage, SfBox *box, SfJob *job)
{
  SF_AUTO_PLANE grown = { 0 };

  SF_TRY (sf_snap_part (picture, &(SfSnapParams) { reach, SF_SNAP_USUAL_SMOOTHNESS }, coverage, box,
                        job));
  SF_TRY (sf_plane_init (&grown, box->width, box->height, sizeof (uint16_t)));

  for (int y = 0; y < grown.height; y++)
    {
      const uint16_t *above = sf_plane_row (coverage, sf_max (y - 1, 0));
      const uint16_t *level = sf_plane_row (coverage, y);
      const uint16_t *below = sf_plane_row (coverage, sf_min (y + 1, grown.height - 1));
      uint16_t *row = sf_plane_row (&grown, y);

      for (int x = 0; x < grown.width; x++)
        {
          int touched = 0;

          for (int column = sf_max (x - 1, 0); column <= sf_min (x + 1, grown.width - 1); column++)
            touched |= above[column] | level[column] | below[column];
          row[x] = touched ? UINT16_MAX : 0;
        }
    }

  SF_SWAP (*coverage, grown);

  return SF_OK;
}
