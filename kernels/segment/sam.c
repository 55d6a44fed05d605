/* The tensors of the graphs that scripts/train/sam2.py writes. */
#include "segment/sam.h"

#include "core/memory.h"
#include "inference/input.h"

enum
{
  ENCODER,
  DECODER,
};

enum
{
  PICTURE_SIDE = 1024
};

static const struct
{
  const char *name;
  int tokens;
  int channels;
} LEVELS[SF_EMBEDDING_LEVELS] = {
  { "fine", 256 * 256, 32 },
  { "medium", 128 * 128, 64 },
  { "coarse", 64 * 64, 256 },
  { "places", 64 * 64, 256 },
};

static void
clear_embedding (SfEmbedding *embedding)
{
  for (int i = 0; i < SF_EMBEDDING_LEVELS; i++)
    sf_plane_clear (&embedding->levels[i]);
}

static void
list_levels (const SfEmbedding *embedding, SfTensor *tensors)
{
  for (int i = 0; i < SF_EMBEDDING_LEVELS; i++)
    tensors[i] = (SfTensor) { .name = LEVELS[i].name,
                              .rank = 2,
                              .shape = { LEVELS[i].tokens, LEVELS[i].channels },
                              .values = embedding->levels[i].pixels };
}

static SfStatus
make_input (const SfPlane *picture, SfBox view, SfPlane *input, const SfJob *job)
{
  const bool is_whole = view.width == picture->width && view.height == picture->height;
  SF_AUTO_PLANE part = { 0 };
  SF_AUTO_PLANE opacities = { 0 };

  SF_TRY (is_whole ? SF_OK : sf_plane_crop (picture, view, &part));
  SF_TRY (sf_plane_init (input, PICTURE_SIDE, PICTURE_SIDE, 3 * sizeof (float)));
  SF_TRY (sf_plane_init (&opacities, PICTURE_SIDE, PICTURE_SIDE, sizeof (float)));

  return sf_scale_for_model (is_whole ? picture : &part, input, &opacities, job);
}

SfStatus
sf_sam_encode (const SfSegmenter *segmenter, SfBox view, SfEmbedding *embedding, const SfJob *job)
{
  __attribute__ ((cleanup (clear_embedding))) SfEmbedding made = { .view = view };
  SF_AUTO_PLANE input = { 0 };
  SfMeter meter = { .job = job, .total = 1 };

  for (int i = 0; i < SF_EMBEDDING_LEVELS; i++)
    SF_TRY (sf_plane_init (&made.levels[i], LEVELS[i].channels, LEVELS[i].tokens, sizeof (float)));
  SF_TRY (make_input (&segmenter->picture, view, &input, job));

  SfInference inference = {
    .graph = ENCODER,
    .inputs = { { "picture",
                  SF_ELEMENT_FLOAT,
                  3,
                  { PICTURE_SIDE, PICTURE_SIDE, 3 },
                  input.pixels } },
  };

  list_levels (&made, inference.outputs);
  SF_TRY (sf_meter_advance (&meter, 0.1));
  SF_TRY (sf_session_run (segmenter->session, &inference, &meter));
  SF_SWAP (*embedding, made);

  return sf_meter_advance (&meter, 0.9);
}

/* The graph takes places as shares of the view. Returns how many lie in it. */
static int
list_points (const SfObject *object, SfBox view, float (*points)[3])
{
  int count = 0;

  for (const SfCue *cue = object->cues; cue < object->cues + object->cue_count; cue++)
    {
      points[count][0] = (cue->place.x - view.left) / view.width;
      points[count][1] = (cue->place.y - view.top) / view.height;
      points[count][2] = cue->kind;
      count += fabsf (points[count][0] - 0.5f) <= 0.5f && fabsf (points[count][1] - 0.5f) <= 0.5f;
    }

  return count;
}

SfStatus
sf_sam_decode (const SfSegmenter *segmenter, const SfEmbedding *embedding, const SfObject *object,
               const float *mask, SfProposals **proposals, const SfJob *job)
{
  SF_AUTO_FREE float *blank = sf_alloc_zeroed (SF_MASK_AREA, sizeof *blank);
  SfProposals *found = *proposals = sf_alloc (1, sizeof *found);
  float points[SF_MAX_CUES][3];
  float has_mask = mask != NULL;
  const int count = list_points (object, embedding->view, points);

  if (!blank || !found)
    return SF_ERROR_MEMORY;

  SfInference inference = {
    .graph = DECODER,
    .inputs = {
      { "points", SF_ELEMENT_FLOAT, 2, { count, 3 }, points },
      { "mask", SF_ELEMENT_FLOAT, 2, { SF_MASK_SIDE, SF_MASK_SIDE }, mask ? (float *) mask : blank },
      { "has_mask", SF_ELEMENT_FLOAT, 1, { 1 }, &has_mask },
    },
    .outputs = {
      { "logits", SF_ELEMENT_FLOAT, 3, { SF_PROPOSALS, SF_MASK_SIDE, SF_MASK_SIDE }, found->logits },
      { "scores", SF_ELEMENT_FLOAT, 1, { SF_PROPOSALS }, found->scores },
    },
  };

  found->view = embedding->view;
  list_levels (embedding, inference.inputs + 3);

  return sf_session_run (segmenter->session, &inference, &(SfMeter) { .job = job });
}

SfStatus
sf_segmenter_new (SfSegmenter **segmenter, SfSession *session, const SfPlane *picture,
                  const SfJob *job)
{
  SF_AUTO_SEGMENTER made = sf_alloc_zeroed (1, sizeof *made);

  *segmenter = NULL;
  if (!made)
    return SF_ERROR_MEMORY;

  made->session = session;
  made->picture = *picture;
  SF_TRY (sf_sam_encode (made, sf_plane_box (picture), &made->wide, job));
  SF_SWAP (*segmenter, made);

  return SF_OK;
}

void
sf_segmenter_free (SfSegmenter *segmenter)
{
  if (!segmenter)
    return;

  clear_embedding (&segmenter->wide);
  clear_embedding (&segmenter->close);
  sf_free (segmenter);
}

void
sf_segmenter_free_variable (SfSegmenter **segmenter)
{
  sf_segmenter_free (*segmenter);
}
