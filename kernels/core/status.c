#include "core/status.h"

bool
sf_status_blames_gpu (SfStatus status)
{
  return status >= SF_ERROR_CUDA_NOT_BUILT;
}

const char *
sf_status_message (SfStatus status)
{
  static const char *const messages[] = {
    [SF_OK] = SF_MESSAGE ("Done."),
    [SF_CANCELLED] = SF_MESSAGE ("Cancelled."),
    [SF_ERROR_MEMORY] = SF_MESSAGE ("There is not enough memory for an image of this size."),
    [SF_ERROR_SIZE] = SF_MESSAGE ("Each side of the result must be from 1 to 524288 pixels long."),
    [SF_ERROR_AREA] = SF_MESSAGE ("The image is too large for this filter."),
    [SF_ERROR_NOISE] = SF_MESSAGE (
      "The image is too noisy for a multi-channel field: it has more than 250000 pixels "
      "of tightly crowded edge. Blur it, or make an ordinary distance field."),
    [SF_ERROR_NOTHING_LEFT] =
      SF_MESSAGE ("The area to remove spans both the whole width and the whole "
                  "height, so nothing would be left."),
    [SF_ERROR_NO_HOLE] = SF_MESSAGE ("There is nothing to fill."),
    [SF_ERROR_NO_MATERIAL] = SF_MESSAGE ("Nothing is left to take material from."),
    [SF_ERROR_NO_SUBJECT] = SF_MESSAGE ("No subject was found in this picture."),
    [SF_ERROR_NO_OBJECT] = SF_MESSAGE ("No object was found there."),
    [SF_ERROR_MANY_REGIONS] =
      SF_MESSAGE ("The selection has more than 32 regions. Draw one around each object."),
    [SF_ERROR_RUNTIME_NOT_BUILT] =
      SF_MESSAGE ("This copy of Seamfield was built without ONNX Runtime."),
    [SF_ERROR_RUNTIME_MISSING] = SF_MESSAGE ("ONNX Runtime 1.21 or later is not installed."),
    [SF_ERROR_RUNTIME_FAILED] = SF_MESSAGE ("ONNX Runtime could not run the model."),
    [SF_ERROR_WEIGHTS_MISSING] = SF_MESSAGE ("The model is not installed."),
    [SF_ERROR_WEIGHTS_CUT] = SF_MESSAGE ("The model's file is cut short."),
    [SF_ERROR_WEIGHTS_WRONG] = SF_MESSAGE ("The model's file is damaged, or is another model's."),
    [SF_ERROR_NOTHING_TO_CUT] =
      SF_MESSAGE ("No part of the layer is left in the selection, so there is nothing to cut out."),
    [SF_ERROR_NOTHING_ALLOWED] =
      SF_MESSAGE ("Reframing must be allowed to crop, to warp or to extend."),
    [SF_ERROR_CUDA_NOT_BUILT] = SF_MESSAGE ("This copy of Seamfield was built without CUDA."),
    [SF_ERROR_CUDA_NO_DRIVER] = SF_MESSAGE ("No NVIDIA driver is installed."),
    [SF_ERROR_CUDA_NO_DEVICE] = SF_MESSAGE ("The NVIDIA driver found no graphics card."),
    [SF_ERROR_CUDA_UNSUPPORTED] = SF_MESSAGE (
      "The graphics card or its driver is too old for the CUDA that Seamfield was built with."),
    [SF_ERROR_CUDA_MEMORY] = SF_MESSAGE ("The graphics card has too little free memory."),
    [SF_ERROR_CUDA_WRONG_RESULT] = SF_MESSAGE ("The graphics card gave a wrong answer to a test."),
    [SF_ERROR_CUDA_FAILED] = SF_MESSAGE ("The NVIDIA driver reported an error."),
  };

  return messages[status];
}
