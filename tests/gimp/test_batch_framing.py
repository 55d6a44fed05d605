"""The command's --focus, --variation, --margin and --extend-with blur, and each verb's method."""

import os
from pathlib import Path

import numpy as np
import pytest
from command import frames_of, in_gimp, in_one_gimp, noise, pixels_of, save, save_frames, seamfield
from discs import two_discs

CROP = "reframe --no-allow-warp --no-allow-extend --aspect 1:1"
BLUR = "reframe --no-allow-warp --no-allow-crop --extend-with blur --anchor top --size 400x300"
LAYERS = """
from gi.repository import Gio
MODE = Gimp.RunMode.NONINTERACTIVE
image = Gimp.file_load(MODE, Gio.File.new_for_path("discs.png"))
image.insert_layer(image.get_layers()[0].copy(), None, 0)
Gimp.file_save(MODE, image, Gio.File.new_for_path("discs.xcf"), None)
"""


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """A folder with a subfolder for each run of plug-in-seamfield-batch."""
    os.chdir(tmp_path_factory.mktemp("framing"))
    save("discs.png", two_discs())
    save_frames("discs.webp", [two_discs(), two_discs() // 2], lossless=True, duration=100)
    save_frames("discs.gif", [two_discs(), two_discs() // 2], duration=100)
    product = np.full((200, 300, 3), 255, np.uint8)
    product[20:100, 30:150] = noise(80, 120, 3) // 2
    save("product.png", product)
    in_gimp(LAYERS)

    runs = [f"{options} --output-dir {folder} {words}"
            for folder, options in (("left", f"{CROP} --focus 0.02,0.5"),
                                    ("right", f"{CROP} --focus-x 0.98"), ("blur", BLUR))
            for words in ("discs.png", "discs.webp", "--format bmp discs.xcf")]
    runs += [f"{BLUR} --output-dir blur discs.gif",
             f"{CROP} --output-dir best discs.png",
             f"{CROP} --variation 1 --output-dir second discs.png",
             "reframe --size 100x100 --margin 20 --output-dir margin product.png",
             "resize --width 100 --output-dir plain discs.png",
             "resize --width 100 --method natural --output-dir natural discs.png",
             "resize --width 100 --method reframe --output-dir reframe discs.png"]
    assert in_one_gimp(*runs) == [""] * len(runs)
    return Path.cwd()


@pytest.mark.parametrize("name", ["discs.png", "discs.webp", "discs.bmp"])
def test_the_focus_steers_pictures_animations_and_layers(results, name):
    left, right = (frames_of(results / side / name, "RGB")[0] for side in ("left", "right"))
    assert any(np.array_equal(left, two_discs()[:, x:x + 100]) for x in range(9))
    assert any(np.array_equal(right, two_discs()[:, x:x + 100]) for x in range(292, 301))


@pytest.mark.parametrize("name", ["discs.png", "discs.webp", "discs.gif", "discs.bmp"])
def test_each_frame_and_layer_lies_on_its_own_blur(results, name):
    frames = frames_of(results / "blur" / name)
    assert len(frames) == (2 if name.endswith(("webp", "gif")) else 1)
    for frame in frames:
        shown, added = frame[:100, 134:266].astype(float), frame[100:].astype(float)
        assert abs(added.mean((0, 1)) - shown.mean((0, 1))).max() < 4
        assert added[..., 1].std() < shown[..., 1].std() / 1.5


def test_a_variation_shows_the_other_disc(results):
    best, second = (pixels_of(results / name / "discs.png")[50, 50] for name in ("best", "second"))
    assert {tuple(best), tuple(second)} == {tuple(two_discs()[50, x]) for x in (80, 320)}


def test_the_margin_is_in_percent(results):
    columns = np.nonzero(pixels_of(results / "margin/product.png").max(2) < 200)[1]
    assert abs(columns.min() - 20) <= 2 and abs(columns.max() - 79) <= 2


def test_the_verb_resize_means_natural(results):
    plain, natural, reframe = (pixels_of(results / name / "discs.png")
                               for name in ("plain", "natural", "reframe"))
    assert np.array_equal(plain, natural) and not np.array_equal(plain, reframe)
    assert "Default: natural" in " ".join(seamfield("resize --help").split())


@pytest.mark.parametrize("options, message", [
    *((f"reframe --focus {text}", f'--focus cannot be "{text}". It takes: two numbers from 0 to 1')
      for text in ("0.5", "0.5,", "1,2,3", "700,400", "-0.1,0.5", "left,top", "nan,0")),
    ("reframe --focus 0,0 --focus-y 1", "--focus and --focus-y do not go together"),
    ("reframe --variation 1.5", "a whole number from 0 to 99"),
    ("reframe --variation -1", "a whole number from 0 to 99"),
    ("reframe --margin 41", "a number from -1 to 40"),
    ("reframe --extend-with blurred", "transparent, color, blur"),
    ("resize --focus 0.5,0.5", "--focus goes only with --method reframe"),
    ("resize --method seams --margin 5", "--margin goes only with --method reframe")])
def test_mistakes_are_named(options, message):
    assert message in seamfield(f"{options} --aspect 1:1 --output-dir out a.png", status=2)
