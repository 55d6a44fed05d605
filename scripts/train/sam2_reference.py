"""Stores what transformers' Sam2Model makes of a picture, for the tests to hold our graphs to.

Usage: python3 scripts/train/sam2_reference.py PICTURE OUTPUT.npz
Needs, from PyPI: numpy pillow torch transformers
"""

import sys

import numpy as np
import torch
from PIL import Image
from transformers import Sam2Model

from backbone import DEVIATION, MEAN
from hiera import PICTURE_SIDE

ENLARGEMENT = 8  # the stored picture is small, and its pixels are repeated
STEP = 5  # of the stored logits
POINTS = [[400, 600, 1], [900, 700, 0], [40, 30, 2], [730, 1020, 3]]  # as the decoder takes them


def main(picture_path: str, output_path: str) -> None:
    torch.set_grad_enabled(False)
    side = PICTURE_SIDE // ENLARGEMENT
    pixels = np.asarray(Image.open(picture_path).convert("RGB").resize((side, side)))
    large = pixels.repeat(ENLARGEMENT, 0).repeat(ENLARGEMENT, 1)
    model = Sam2Model.from_pretrained("facebook/sam2.1-hiera-tiny")
    model.mask_decoder.dynamic_multimask_via_stability = False
    values = torch.tensor((large - MEAN) / DEVIATION).float().permute(2, 0, 1)[None]
    embeddings = model.get_image_embeddings(values)
    points = torch.tensor(POINTS)[None, None]

    def decode(count: int, **more: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        found = [model(image_embeddings=embeddings, input_points=points[:, :, :count, :2].float(),
                       input_labels=points[:, :, :count, 2], multimask_output=several, **more)
                 for several in (False, True)]
        return (torch.cat([each.pred_masks[0, 0] for each in found]),
                torch.cat([each.iou_scores[0, 0] for each in found]))

    first = decode(1)
    second = decode(2, input_boxes=points[:, :, 2:, :2].reshape(1, 1, 4).float(),
                    input_masks=first[0][None, 3:])
    np.savez_compressed(
        output_path, pixels=pixels, points=POINTS, step=STEP,
        logits=torch.stack([first[0], second[0]])[..., ::STEP, ::STEP].half(),
        scores=torch.stack([first[1], second[1]]))


if __name__ == "__main__":
    main(*sys.argv[1:])
