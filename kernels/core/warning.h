/* What a person should check in a result. */
#pragma once

/* Those about figures and faces need detections. */
typedef enum
{
  SF_WARNING_PROTECTION = 1 << 0, /* there was no way to spare the protected pixels */
  SF_WARNING_FACE_CUT = 1 << 1,
  SF_WARNING_FIGURE_LEFT_OUT = 1 << 2,
  SF_WARNING_FIGURE_SQUEEZED = 1 << 3,
  SF_WARNING_GAPS_COLLAPSED = 1 << 4,    /* protected areas leave almost no room for the rest */
  SF_WARNING_OUT_OF_PROPORTION = 1 << 5, /* they keep their size, and all else is scaled */
  SF_WARNING_LARGE_REMOVAL = 1 << 6,     /* it has taken more than half of a side */
  SF_WARNING_LARGE_FILL = 1 << 7,        /* there is little material for so much new content */
  SF_WARNING_BUSY_EDGE = 1 << 8,         /* was continued */
  SF_WARNING_SMALL_TEXT = 1 << 9,
  SF_WARNING_SCENE_STRETCHED = 1 << 10,
  SF_WARNING_TEXT_CUT = 1 << 11, /* or a headline left out */
  SF_WARNING_SUBJECT_CUT = 1 << 12,
  SF_WARNING_NO_MARGIN = 1 << 13, /* was set, for lack of a plain ground */
  SF_WARNING_POOR_FILL = 1 << 14,
  SF_WARNING_NO_ISLANDS = 1 << 15, /* texture padding has found nothing to spread, or no room */
} SfWarning;
