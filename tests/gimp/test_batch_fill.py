"""seamfield fill."""

import numpy as np
import pytest
from command import complaints, pixels_of, save, seamfield

Y, X = np.indices((64, 96))
BOARD = np.uint8([[200, 40, 90], [20, 160, 60]])[(X // 8 + Y // 8) % 2]
HOLES = {"a": np.hypot(X - 30, Y - 30) < 9, "b": X + Y < 20}


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in "in", "masks":
        (tmp_path / folder).mkdir()


def test_each_picture_has_its_own_mask():
    for name, hole in {**HOLES, "empty": X < 0}.items():
        save(f"in/{name}.png", BOARD * ~hole[..., None])
        save(f"masks/{name}.png", np.uint8(255) * hole)
    save("source.png", np.uint8(255) * (X > 50))

    report = seamfield("fill --mask masks --source-mask source.png --grow 1 --variation 3 "
                       "--output-dir out in", status=1)
    assert list(complaints(report)) == ["in/empty.png"] and "mask is empty" in report
    for name in HOLES:
        assert np.array_equal(pixels_of(f"out/{name}.png"), BOARD)


def test_transparent_corners():
    save("a.png", np.dstack([BOARD, np.uint8(X >= 0) * 255]) * ~HOLES["b"][..., None])
    seamfield("fill --target transparency --in-place a.png")
    result = pixels_of("a.png", "RGBA")
    assert np.array_equal(result[..., :3], BOARD) and (result[..., 3] == 255).all()


@pytest.mark.parametrize("options", ["", "--target selection", "--mask in --target transparency"])
def test_the_hole_is_named_once(options):
    assert "Say what to fill" in seamfield(f"fill {options} --output-dir out in", status=2)


def test_a_poor_fill_is_listed():
    """No two tiles of the mosaic are alike, so nothing fits."""
    rows, columns = np.indices((160, 200))
    tiles = np.random.default_rng(0).integers(0, 256, (20, 20, 3), np.uint8)
    save("in/mosaic.png", tiles[(rows + columns // 4) // 13, (columns + rows // 3) // 13])
    save("in/plain.png", np.full((160, 200, 3), 90, np.uint8))
    save("mask.png", np.uint8(255) * (np.hypot(columns - 100, rows - 80) < 40))
    report = seamfield("fill --mask mask.png --output-dir out in")
    warned = [line for line in report.splitlines() if "may not fit" in line]
    assert warned and all("mosaic" in line for line in warned)
