"""The manual's shader draws what the command has made, on a real implementation of OpenGL."""

import os
import re
from pathlib import Path

import mesa
import numpy as np
from command import pixels_of, seamfield
from PIL import Image, ImageDraw
from scipy import ndimage

MANUAL = (Path(os.environ["SOURCE_DIR"]) / "docs/msdf.md").read_text()
SHADER = re.search(r"```glsl\n(.*?)```", MANUAL, re.S)[1]
SIDE, MARGIN, SPREAD, ZOOM = 32, 4, 4, 16  # texels, of the preset; screen pixels for each


def star():
    """With a square hole, as coverage at the screen's size."""
    scale = 4 * ZOOM
    picture = Image.new("L", (SIDE * scale, SIDE * scale))
    turns = np.exp(2j * np.pi * (np.arange(10) / 10 + 0.013))
    for corners, ink in (turns * np.tile([15, 7], 5), 255), (3.3 * 1j ** (np.arange(4) + 0.3), 0):
        places = (corners + SIDE / 2 * (1 + 1j)) * scale
        ImageDraw.Draw(picture).polygon([(place.real, place.imag) for place in places], ink)
    return picture.reduce(4)


def draw(texture):
    return mesa.draw(SHADER, texture, ZOOM, spread=(SPREAD,), tint=(1, 1, 1, 1))[..., 3] / 255


def worst_miss(picture, truth):
    """Screen pixels from a pixel of either shape to the other shape."""
    shapes = picture >= 0.5, truth >= 0.5
    return max(ndimage.distance_transform_edt(~a)[b].max() for a, b in (shapes, shapes[::-1]))


def test_corners_stay_sharp(tmp_path):
    art = star()
    truth = np.pad(np.asarray(art) / 255, MARGIN * ZOOM)
    art.reduce(ZOOM // 4).save(tmp_path / "star.png")
    seamfield("distance --preset msdf --render mtsdf --output-dir", tmp_path / "out",
              tmp_path / "star.png")
    field = pixels_of(tmp_path / "out/star.png", "RGBA")

    assert "llvmpipe" in mesa.open_context()
    sharp, plain = draw(field), draw(field[..., [3, 3, 3, 3]])

    assert worst_miss(sharp, truth) <= 3 < 8 <= worst_miss(plain, truth)
    assert np.abs(sharp - truth).sum() < 0.004 * truth.sum() < np.abs(plain - truth).sum() / 2
    assert ndimage.label(sharp >= 0.5)[1] == 1 and ndimage.label(sharp < 0.5)[1] == 2


def test_outline_is_even(tmp_path):
    """The manual's outline, around a hash sign whose strokes are thinner than a texel."""
    y, x = (np.mgrid[:SIDE * ZOOM, :SIDE * ZOOM] + 0.5) / ZOOM - SIDE / 2
    ink = (np.minimum(abs(abs(x + 0.2 * y) - 4), abs(abs(y) - 4)) < 0.4) & (np.hypot(x, y) < 13)
    Image.fromarray(np.uint8(255 * ink)).reduce(ZOOM // 4).save(tmp_path / "hash.png")
    seamfield("distance --preset msdf --render mtsdf --output-dir", tmp_path / "out",
              tmp_path / "hash.png")
    line = re.search(r"outline, 1.5 texels wide \| `(.*?)`", MANUAL)[1]

    mesa.open_context()
    shown = mesa.draw(re.sub(r"color = .*", line, SHADER),
                      pixels_of(tmp_path / "out/hash.png", "RGBA"), ZOOM, spread=(SPREAD,),
                      tint=(1, 1, 1, 1))[..., 3] > 127
    distance = ndimage.distance_transform_edt(np.pad(~ink, MARGIN * ZOOM, constant_values=1)) / ZOOM

    assert np.mean(~shown[distance < 1.25]) < 0.002
    assert distance[shown].max() < 3.25
