"""Reframing with the real model, on close-ups and captions made from the tests' photographs."""

import os

import numpy as np
import pytest
import weights
from helpers import call, new_layer, read
from PIL import Image, ImageDraw, ImageFont

pytestmark = weights.needs_model
DATA = f"{os.environ['SOURCE_DIR']}/tests/data"
INK = (255, 0, 255)


@pytest.fixture(autouse=True, scope="module")
def model():
    with weights.installed():
        yield


def photograph(name):
    return Image.open(f"{DATA}/{name}").convert("RGB")


def reframe(picture, width, height):
    """With the default settings. Returns the pixels, the warning and the crop."""
    source = new_layer(np.array(picture))
    layer, _, warning, *crop = call("plug-in-seamfield-resize", image=source.get_image(),
                                    drawables=[source], width=width, height=height)
    return read(layer)[..., :3], warning, crop


@pytest.mark.parametrize("name, box, features", [
    ("astronaut.jpg", (165, 55, 375, 195), [(204, 101), (245, 103), (224, 146)]),
    ("astronaut.jpg", (75, 55, 285, 195), [(204, 101), (245, 103), (224, 146)]),
    ("astronaut.jpg", (160, 40, 290, 270), [(204, 101), (245, 103), (224, 146)]),
    ("camera.png", (180, 90, 360, 210), [(240, 140), (235, 170)]),
    ("cat.jpg", (0, 0, 451, 300), [(172, 115), (262, 240)]),
], ids=["left", "right", "tall", "profile", "cat"])
def test_a_close_up_keeps_its_face(name, box, features):
    """The face is larger than the result. Its eyes and mouth stay, or for the cat one eye."""
    picture = photograph(name).crop(box)
    size = (90, 160) if picture.width > picture.height else (160, 90)
    _, _, (left, top, width, height) = reframe(picture, *size)
    for x, y in features:
        assert 0 < x - box[0] - left < width and 0 < y - box[1] - top < height


def test_head_and_shoulders_need_no_warning():
    _, warning, (left, top, width, height) = reframe(photograph("astronaut.jpg"), 512, 288)
    assert top < 15 and top + height > 200 and not warning


def ink_of(pixels):
    """The sides of the box around the caption, and how much of that box it covers."""
    is_ink = np.abs(np.asarray(pixels, int) - INK).max(axis=2) < 70
    rows, columns = np.nonzero(is_ink)
    width, height = np.ptp(columns) + 1, np.ptp(rows) + 1
    return width, height, is_ink.sum() / (width * height)


@pytest.mark.parametrize("shape", [(600, 600), (480, 600), (450, 800)])
@pytest.mark.parametrize("name, place, font, text", [
    ("rocket.jpg", (20, 20), "DejaVuSans-Bold", "LAUNCH WEEK STARTS\nON MONDAY AT DAWN"),
    ("rocket.jpg", (390, 120), "DejaVuSerif-Bold", "Lift\noff!"),
    ("camera.png", (40, 390), "DejaVuSansMono-Bold", "Every picture\ntells a story"),
], ids=["headline", "beside", "quotation"])
def test_a_caption_stays_whole_and_in_proportion(name, place, font, text, shape):
    """The heads have never seen these fonts."""
    picture = photograph(name)
    ImageDraw.Draw(picture).text(place, text, INK, ImageFont.truetype(f"{font}.ttf", 46))
    pixels, warning, _ = reframe(picture, *shape)
    (width, height, cover), now = ink_of(picture), ink_of(pixels)
    assert now[0] / now[1] == pytest.approx(width / height, rel=0.06)
    assert now[2] == pytest.approx(cover, rel=0.15) and not warning
