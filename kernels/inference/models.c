#include "inference/models.h"

#include <stdio.h>

#include "core/inline.h"
#include "core/memory.h"

static const uint8_t subjects_graph[] = {
#include "kernels/saliency/network.onnx.inc"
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
    .graphs = { { subjects_graph, sizeof subjects_graph } },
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

static SfStatus
read_exactly (FILE *file, size_t size, uint8_t **weights)
{
  SF_AUTO_FREE uint8_t *bytes = sf_alloc (size, 1);

  if (!bytes)
    return SF_ERROR_MEMORY;
  if (fread (bytes, 1, size, file) < size)
    return SF_ERROR_WEIGHTS_CUT;
  if (fgetc (file) != EOF)
    return SF_ERROR_WEIGHTS_WRONG;

  SF_SWAP (*weights, bytes);

  return SF_OK;
}

SfStatus
sf_model_read_weights (const SfModel *model, const char *folder, uint8_t **weights)
{
  char path[FILENAME_MAX];

  *weights = NULL;
  snprintf (path, sizeof path, "%s/%s", folder, model->file);

  FILE *file = fopen (path, "rb");

  if (!file)
    return SF_ERROR_WEIGHTS_MISSING;

  const SfStatus status = read_exactly (file, model->size, weights);

  fclose (file);

  return status;
}
