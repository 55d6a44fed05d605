/* What a picture is about: its main face, or else the place where attention peaks. Every frame
 * shows it. */
#pragma once

#include "scene/regions.h"

typedef struct
{
  SfRect heart; /* the eyes, which stay even if the face is larger than the frame */
  SfRect whole;
  bool is_face;
} SfLead;

SfLead sf_lead_find (const SfRegions *regions, const SfCellGrid *grid);
