/* What a person should check in a result. */
#include "retarget/retarget.h"

const char *
sf_warning_message (SfWarning warning)
{
  switch (warning)
    {
    case SF_WARNING_PROTECTION:
      return SF_MESSAGE ("Some protected pixels were changed, because there was no room for them.");
    case SF_WARNING_FACE_CUT:
      return SF_MESSAGE ("The crop runs through a face.");
    case SF_WARNING_FIGURE_LEFT_OUT:
      return SF_MESSAGE ("Someone is left out.");
    case SF_WARNING_SUBJECT_CUT:
      return SF_MESSAGE ("Part of the subject is cut off.");
    case SF_WARNING_TEXT_CUT:
      return SF_MESSAGE ("Text is cut or left out.");
    case SF_WARNING_NO_MARGIN:
      return SF_MESSAGE ("The margin was not set, because the picture has no plain ground.");
    case SF_WARNING_FIGURE_SQUEEZED:
      return SF_MESSAGE ("A person, an animal or a vehicle is squeezed or stretched.");
    case SF_WARNING_GAPS_COLLAPSED:
      return SF_MESSAGE ("The protected areas nearly fill the new size, so what lay between them "
                         "has collapsed into a hard cut.");
    case SF_WARNING_OUT_OF_PROPORTION:
      return SF_MESSAGE (
        "The protected areas kept their size while the rest was scaled, so they are "
        "out of proportion. The reframe method scales them along.");
    case SF_WARNING_LARGE_REMOVAL:
      return SF_MESSAGE ("The removal took more than half of the width or the height. Check that "
                         "the mask marks only what should go.");
    case SF_WARNING_LARGE_FILL:
      return SF_MESSAGE ("A large area was filled. Check it for things that repeat.");
    case SF_WARNING_POOR_FILL:
      return SF_MESSAGE ("The fill may not fit its surroundings. Check it.");
    case SF_WARNING_NO_ISLANDS:
      return SF_MESSAGE ("Nothing has changed: no islands with room around them were found. For an "
                         "opaque texture, select them, give a mask, or take the shape from "
                         "brightness with a low threshold.");
    case SF_WARNING_BUSY_EDGE:
      return SF_MESSAGE (
        "The picture was extended at an edge with figures or details. Check the new area.");
    case SF_WARNING_SMALL_TEXT:
      return SF_MESSAGE ("Some text has become too small to read.");
    case SF_WARNING_SCENE_STRETCHED:
      return SF_MESSAGE ("The background is noticeably stretched.");
    }

  return NULL;
}
