"""Stores what the publishers' own DINOv2 makes of a picture, for the tests to hold our graph to.

Usage: python3 scripts/train/reference.py PICTURE OUTPUT.npz
Needs, from PyPI: numpy pillow torch transformers
"""

import sys

import numpy as np
import torch
from PIL import Image
from transformers import Dinov2Model

from backbone import DEVIATION, MEAN, PATCH

ROWS, COLUMNS = 18, 24  # of patches: a picture of this size reaches the network unscaled
TOKEN_STEP = 11  # keeps the file small


def main(picture_path: str, output_path: str) -> None:
    size = (COLUMNS * PATCH, ROWS * PATCH)
    pixels = np.asarray(Image.open(picture_path).convert("RGB").resize(size))
    model = Dinov2Model.from_pretrained("facebook/dinov2-small", attn_implementation="eager")
    values = torch.tensor((pixels - MEAN) / DEVIATION).float().permute(2, 0, 1)[None]
    with torch.no_grad():
        found = model(values, output_attentions=True)
    np.savez_compressed(
        output_path, pixels=pixels, token_step=TOKEN_STEP,
        tokens=found.last_hidden_state[0, ::TOKEN_STEP].half(),
        attention=found.attentions[-1][0, :, 0, 1:].mean(0).reshape(ROWS, COLUMNS))


if __name__ == "__main__":
    main(*sys.argv[1:])
