#include "inference/models.h"

static const uint8_t subjects_embed[] = {
#include "kernels/saliency/embed.onnx.inc"
};

static const uint8_t subjects_project[] = {
#include "kernels/saliency/project.onnx.inc"
};

static const uint8_t subjects_mix_first[] = {
#include "kernels/saliency/mix-first.onnx.inc"
};

static const uint8_t subjects_mix[] = {
#include "kernels/saliency/mix.onnx.inc"
};

static const uint8_t subjects_heads[] = {
#include "kernels/saliency/heads.onnx.inc"
};

static const uint8_t objects_encoder[] = {
#include "kernels/segment/encoder.onnx.inc"
};

static const uint8_t objects_decoder[] = {
#include "kernels/segment/decoder.onnx.inc"
};

/* scripts/common.sh reads this table too: each string on a line of its own, and `sha256` last. */
const SfModel sf_models[SF_MODEL_COUNT] = {
  [SF_MODEL_SUBJECTS] = {
    .name = "subjects",
    .purpose = SF_MESSAGE ("It finds subjects, people and faces much better than colour alone does."),
    .file = "model.safetensors",
    .repository = "facebook/dinov2-small",
    .revision = "ed25f3a31f01632728cabb09d1542f84ab7b0056",
    .hub_file = "model.safetensors",
    .size = 88249960,
    .sha256 = "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1",
    .graphs = { { subjects_embed, sizeof subjects_embed },
                { subjects_project, sizeof subjects_project },
                { subjects_mix_first, sizeof subjects_mix_first },
                { subjects_mix, sizeof subjects_mix },
                { subjects_heads, sizeof subjects_heads } },
    .runs_in_parts = true,
  },
  [SF_MODEL_OBJECTS] = {
    .name = "objects",
    .purpose = SF_MESSAGE ("It finds the object that you click."),
    .file = "sam2.1-hiera-tiny.safetensors",
    .repository = "facebook/sam2.1-hiera-tiny",
    .revision = "de431c4043854a71d8101e17995dfe596bf101a5",
    .hub_file = "model.safetensors",
    .size = 155908064,
    .sha256 = "48c14467e5cf9e51870511feb72c89688e82dd74523142c0538b663e193ac2a7",
    .graphs = { { objects_encoder, sizeof objects_encoder },
                { objects_decoder, sizeof objects_decoder } },
  },
};

size_t
sf_tensor_bytes (const SfTensor *tensor)
{
  static const size_t element_bytes[] = {
    [SF_ELEMENT_FLOAT] = sizeof (float),
    [SF_ELEMENT_INT64] = sizeof (int64_t),
    [SF_ELEMENT_INT8] = sizeof (int8_t),
  };
  size_t bytes = element_bytes[tensor->element];

  for (int i = 0; i < tensor->rank; i++)
    bytes *= tensor->shape[i];

  return bytes;
}

SfStatus
sf_model_open_file (const SfModel *model, const char *folder, FILE **file)
{
  char path[FILENAME_MAX];

  snprintf (path, sizeof path, "%s/%s", folder, model->file);
  *file = fopen (path, "rb");
  if (!*file)
    return SF_ERROR_WEIGHTS_MISSING;
  if (fseek (*file, (long) model->size - 1, SEEK_SET) != 0 || fgetc (*file) == EOF)
    return SF_ERROR_WEIGHTS_CUT;

  return fgetc (*file) == EOF && fseek (*file, 0, SEEK_SET) == 0 ? SF_OK : SF_ERROR_WEIGHTS_WRONG;
}
