"""Reads a sprite sheet by the members that MapLibre, or Pixi and Phaser, look for in its index."""

import json
from pathlib import Path

import numpy as np
from PIL import Image

CIRCLE = '<circle cx="12" cy="12" r="9"/>'


def index_of(stem):
    return json.loads(Path(f"{stem}.json").read_bytes().decode())


def boxes_of(stem):
    """The x, y, width and height of each sprite."""
    index = index_of(stem)
    if "frames" in index:
        return {name: [entry["frame"][key] for key in "xywh"]
                for name, entry in index["frames"].items()}
    return {name: [entry[key] for key in ("x", "y", "width", "height")]
            for name, entry in index.items()}


def sprites_of(stem, border=0):
    """The RGBA of each sprite, with so many pixels around it."""
    sheet = np.array(Image.open(f"{stem}.png").convert("RGBA"))
    return {name: sheet[y - border:y + height + border, x - border:x + width + border]
            for name, (x, y, width, height) in boxes_of(stem).items()}


def restored_of(stem):
    """The same as a game draws them, with transparency where they were trimmed."""
    sprites = sprites_of(stem)
    for name, entry in index_of(stem)["frames"].items():
        if entry["trimmed"]:
            canvas = Image.new("RGBA", (entry["sourceSize"]["w"], entry["sourceSize"]["h"]))
            place = entry["spriteSourceSize"]
            canvas.paste(Image.fromarray(sprites[name]), (place["x"], place["y"]))
            sprites[name] = np.array(canvas)
    return sprites


def draw(path, body=CIRCLE, size='width="24" height="24"'):
    Path(path).parent.mkdir(exist_ok=True, parents=True)
    Path(path).write_text(f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{body}</svg>')


def disc(side, radius):
    """Its signed distances, in the middle of a square."""
    rows, columns = np.indices((side, side)) + 0.5 - side / 2
    return radius - np.hypot(rows, columns)


def ink(distances, color=(0, 0, 0)):
    """An anti-aliased shape on transparency."""
    alpha = np.round(255 * np.clip(distances + 0.5, 0, 1))
    return np.dstack([np.full((*alpha.shape, 3), color), alpha]).astype(np.uint8)
