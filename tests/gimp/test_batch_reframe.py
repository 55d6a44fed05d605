"""seamfield reframe: several shapes, doubtful results, the contact sheet, banners and frames."""

import json
import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from command import (ENVIRONMENT, complaints, frames_of, in_gimp, noise, pixels_of, save,
                     save_frames, seamfield)
from PIL import Image

CROP = "--no-allow-warp --no-allow-extend"
EXTEND = "--no-allow-warp --no-allow-crop"
SHAPES = {"1x1": (60, 60), "1.91x1": (100, 52), "30x40": (30, 40)}
ROW_HEIGHT = 324
RUN = (f"reframe {CROP} --anchor left --protect-mask masks --contact-sheet photos/sheet.png "
       "--output-dir out --aspect 1:1 --aspect 1.91:1 --size 30×40")


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """A folder, its first contact sheet, and the reports of a run and of one that resumes it."""
    os.chdir(tmp_path_factory.mktemp("shapes"))
    for name, protected in ("a", 0), ("blocked", 0), ("crowded", 255):
        save(f"photos/{name}.png", noise(60, 100, 3) // 4 + np.uint8([0, 100, 100]))
        save(f"masks/{name}.png", np.full((60, 100), protected, np.uint8))
    Path("photos/cut.png").write_bytes(Path("photos/a.png").read_bytes()[:-30])
    save("out/blocked-1x1.png")
    first = seamfield(RUN, "photos", status=1)
    shutil.copy("photos/sheet.png", "first.png")

    for path in "photos/cut.png", "out/a-30x40.png", "out/blocked-1x1.png":
        os.remove(path)
    second = seamfield(f"{RUN} --skip-existing", *Path("photos").iterdir())
    return Path.cwd(), first, second


def test_each_shape_is_made_from_the_original(runs):
    out = runs[0] / "out"
    assert {path.name: Image.open(path).size for path in out.iterdir()} == {
        f"{name}-{shape}.png": size for name in ("a", "blocked", "crowded")
        for shape, size in SHAPES.items()}
    source = pixels_of(runs[0] / "photos/a.png")
    assert np.array_equal(pixels_of(out / "a-1x1.png"), source[:, :60])
    assert any(np.array_equal(pixels_of(out / "a-1.91x1.png"), source[top:top + 52])
               for top in range(9))


def test_counts_are_of_results(runs):
    _, first, second = runs
    assert complaints(first).keys() == {"photos/blocked.png", "photos/cut.png"}
    assert first.count("seamfield: photos/cut.png") == 1
    assert first.endswith("Written: 8, skipped: 0, failed: 4\n")
    assert second.endswith("Written: 2, skipped: 7, failed: 0\n")


def test_doubts_are_listed_and_advice_comes_once(runs):
    doubts = runs[1].split("Check these results:\n")[1]
    assert "  out/crowded-1x1.png: " in doubts and "out/a-" not in doubts
    assert runs[1].count("\nOnly colour was used") == 1


def test_sheet_shows_every_picture_and_marks_doubts(runs):
    def rows_of(name):
        red, green, blue = np.moveaxis(pixels_of(runs[0] / name).astype(int), 2, 0)
        return (np.array_split(mask, round(len(mask) / ROW_HEIGHT))
                for mask in (blue - red > 20, red - green > 150))

    def count(row):
        return np.count_nonzero(np.diff(row[150].astype(int)) > 0)

    pictures, marks = rows_of("first.png")
    assert list(map(count, pictures)) == [4, 3, 4, 0]
    assert [row.any() for row in marks] == [False, True, True, True]
    assert list(map(count, next(rows_of("photos/sheet.png")))) == [4, 4, 4]


def test_sheet_mixes_the_colors_of_a_palette_and_not_its_indices():
    stripes = Image.fromarray(np.tile(np.uint8([0, 2]), (800, 400)))
    stripes.putpalette([0, 0, 250, 0, 250, 0, 0, 0, 200])
    stripes.save("a.png")
    seamfield(f"reframe {CROP} --aspect 4:5 --contact-sheet sheet.png --output-dir out a.png")
    red, green, blue = np.moveaxis(pixels_of("sheet.png").astype(int), 2, 0)
    assert (blue - red > 150).sum() > 100000 and not (green - red > 150).any()


def test_long_sheets_have_pages_and_doubts_show_when_quiet():
    for index in range(21):
        save(f"photos/{index:02}.png")
    save("mask.png", np.full((24, 40), 255, np.uint8))
    report = seamfield(f"reframe {CROP} --aspect 1:1 --quiet --protect-mask mask.png --in-place "
                       "--contact-sheet all.jpg photos")
    assert report.count(".png: ") == 21 and "Written" not in report
    assert Image.open("photos/20.png").size == (24, 24)
    assert round(Image.open("all.jpg").height / Image.open("all-2.jpg").height) == 19
    assert "exists already" in seamfield("reframe --aspect 1:1 --contact-sheet all.jpg "
                                         "--output-dir out photos", status=1)


@pytest.mark.parametrize("inputs", ["photos", "photos/*"])
def test_results_beside_their_originals_are_no_inputs(inputs):
    """Nor is one of another shape. A name that only looks like a result's is an input."""
    names = ["a", "a-1x1", "a-1.91x1", "a-16x9", "film-4x5", "film-4x5-1x1", "film-4x5-1.91x1"]
    for name in names:
        save(f"photos/{name}.png")
    report = seamfield("reframe --aspect 1:1,1.91:1 --skip-existing --output-dir ./photos/",
                       *Path().glob(inputs))
    assert report.endswith("Written: 0, skipped: 4, failed: 0\n")


@pytest.mark.parametrize("sheet, message", [("a.png", "another file"), ("out/a.png", "is taken")])
def test_sheet_replaces_no_picture(sheet, message):
    save("a.png")
    assert message in seamfield(f"reframe --aspect 1:1 --overwrite --contact-sheet {sheet} "
                                "--output-dir out a.png", status=1)
    assert os.listdir() == ["a.png"] and np.array_equal(pixels_of("a.png"), noise(24, 40, 3))


@pytest.mark.parametrize("options, message", [
    ("--aspect 1:1,2:2", "2:2 repeats 1:1"), ("--size 4x5,4X5", "repeats"),
    ("--aspect 4:5 --size 4x5", "repeats"), ("--aspect 1,91:1", "1.91:1"),
    ("--aspect 1:1,", "16:9"), ("--aspect -1:-1", "16:9"), ("--size 1080", "1080x1350"),
    ("--size 10.5x7", "1080x1350"), ("--size 0x7", "1080x1350"),
    ("--size 9x9 --width 5", "both sides"), ("--size 9x9 --method seams", "Unknown option"),
    ("--size 9x9 --background blak", "#ff8000"), ("--size 9x9 --background transparent", "white"),
    ("--size 9x9 --background red --extend-with content", "only with"),
    ("--size 9x9 --contact-sheet all.pdf", "sheet.jpg"),
    ("--size 9x9,8x8 --in-place", "one shape")])
def test_mistakes(options, message):
    destination = "" if "--in-place" in options else "--output-dir out"
    assert message in seamfield(f"reframe {options} {destination} a.png", status=2)


def test_lists_may_have_blanks_and_help_is_about_reframing():
    assert "No such file" in seamfield("reframe --output-dir out a.png --size", "8X9, 9 × 8",
                                       "--aspect", "1:1, 4:5", "--width", "50", status=1)
    text = seamfield("reframe --help")
    assert "--anchor" in text and "--contact-sheet" in text and "seam-search" not in text


IN_GIMP = """
import json, gi
gi.require_version("Gegl", "0.4")
from gi.repository import Gegl, Gio
MODE = Gimp.RunMode.NONINTERACTIVE
def load(path):
    return Gimp.file_load(MODE, Gio.File.new_for_path(path))
def reframe(line):
    batch = Gimp.get_pdb().lookup_procedure("plug-in-seamfield-batch")
    config = batch.create_config()
    verb, *options, path = line.split()
    for name, value in (("filter", verb), ("options", options), ("files", [path])):
        config.set_property(name, value)
    values = batch.run(config)
    failed = values.index(0) != Gimp.PDBStatusType.SUCCESS
    found[line.split()[-2]] = Gimp.get_pdb().get_last_error() if failed else values.index(2)

found = {}
banner = load("photo.png")
logo = Gimp.file_load_layer(MODE, banner, Gio.File.new_for_path("logo.png"))
text = Gimp.TextLayer.new(banner, "Sale", Gimp.context_get_font(), 20, Gimp.Unit.pixel())
for layer, name, x, y in (logo, "logo", 260, 10), (text, "text", 10, 110):
    banner.insert_layer(layer, None, 0)
    layer.set_name(name)
    layer.set_offsets(x, y)
Gimp.file_save(MODE, banner, Gio.File.new_for_path("banner.xcf"), None)
poster = load("paper.png")
for name, x in ("subject.png", 0), ("logo.png", 10):
    layer = Gimp.file_load_layer(MODE, poster, Gio.File.new_for_path(name))
    poster.insert_layer(layer, None, 0)
    layer.set_offsets(x, x)
Gimp.file_save(MODE, poster, Gio.File.new_for_path("poster.xcf"), None)
Gimp.context_set_background(Gegl.Color.new("blue"))
for line in LINES:
    reframe(line)
found["background"] = list(Gimp.context_get_background().get_rgba())
for path in "banners/banner-1x1.xcf", "banners/banner-4x5.xcf", "new/banner.xcf":
    found[path] = [(layer.get_name(), layer.is_text_layer(), *layer.get_offsets()[1:],
                    layer.get_width(), layer.get_height()) for layer in load(path).get_layers()]
json.dump(found, open("found.json", "w"))
"""


@pytest.fixture(scope="module")
def scripted(tmp_path_factory):
    """What one GIMP has found out, by the name of a result or of its folder."""
    os.chdir(tmp_path_factory.mktemp("scripted"))
    save("photo.png", noise(150, 300, 3))
    save("photo.jpg")
    save("logo.png", np.full((30, 30, 3), 255, np.uint8))
    save("mask.png", np.full((24, 40), 255, np.uint8))
    paper = np.full((150, 300, 3), 90, np.uint8)
    save("paper.png", paper)
    paper[50:110, 200:260] = noise(60, 60, 3) | np.uint8([192, 0, 0])
    save("subject.png", paper)
    frames = np.zeros((3, 60, 100, 4), np.uint8)
    for index, frame in enumerate(frames):
        frame[20:30, 10 + 35 * index:20 + 35 * index] = 255
    save_frames("moving.webp", frames, lossless=True, duration=100)

    square = f"reframe {EXTEND} --size 100x100 --anchor top"
    lines = ["reframe --aspect 1:1,4:5 --output-dir banners banner.xcf",
             "resize --width 250 --output new-image --output-dir new banner.xcf",
             f"reframe {CROP} --aspect 1:1 --format png --output-dir flat poster.xcf",
             f"reframe {CROP} --aspect 1:1 --output-dir flat subject.png",
             f"{square} --extend-with color --output-dir white photo.png",
             f"{square} --background #ff8000 --output-dir orange moving.webp",
             f"{square} --extend-with transparent --output-dir clear photo.jpg",
             f"reframe {CROP} --aspect 1:1 --protect-mask mask.png --output-dir doubt photo.jpg"]
    in_gimp(IN_GIMP.replace("LINES", repr(lines)))
    return Path.cwd(), json.loads(Path("found.json").read_text())


@pytest.mark.parametrize("shape, width", [("1x1", 150), ("4x5", 120)])
def test_a_banner_keeps_its_logo_and_text_whole(shape, width, scripted):
    text, logo, photo = scripted[1][f"banners/banner-{shape}.xcf"]
    assert text[:2] == ["text", True] and photo[2:] == [0, 0, width, 150]
    assert logo[0] == "logo" and logo[4] == logo[5] >= 10
    assert all(0 < x and x + across < width for _, _, x, _, across, _ in (text, logo))


def test_the_picture_under_the_logo_guides(scripted):
    """Neither the logo nor the empty lowest layer has a say in the crop."""
    poster, alone = (pixels_of(scripted[0] / f"flat/{name}.png", "RGB")[50:]
                     for name in ("poster", "subject"))
    assert np.array_equal(poster, alone) and (alone[..., 0] >= 192).sum() == 60 * 60


def test_a_new_image_has_the_same_layers(scripted):
    assert [layer[0] for layer in scripted[1]["new/banner.xcf"]] == ["text", "logo", "Background"]


def test_the_background_is_white_and_gimp_keeps_its_own(scripted):
    assert (pixels_of(scripted[0] / "white/photo.png")[52:] == 255).all()
    assert np.allclose(scripted[1]["background"], [0, 0, 1, 1], atol=0.01)


def test_frames_are_no_overlays_and_all_get_the_background(scripted):
    results = frames_of(scripted[0] / "orange/moving.webp")
    assert len(results) == 3
    for result, source in zip(results, frames_of(scripted[0] / "moving.webp")):
        assert np.array_equal(result[:60, :, 3], source[..., 3])
        assert (result[60:] == [255, 128, 0, 255]).all()


def test_transparency_needs_a_format_that_holds_it(scripted):
    assert "JPEG cannot hold transparency. Use --format png." in scripted[1]["clear"]
    assert os.listdir(scripted[0] / "clear") == []


def test_what_gimp_prints_meanwhile_cannot_tear_an_answer_with_thumbnails():
    save("a.bmp", noise(260, 400, 3))
    wrapper = Path("talkative/gimp-console")
    wrapper.parent.mkdir()
    wrapper.write_text("#!/bin/sh\nwhile echo chatter; do sleep 0.001; done &\n"
                       f'exec {shutil.which("gimp-console")} "$@"\n')
    wrapper.chmod(0o755)
    report = seamfield(f"reframe {CROP} --aspect 1:1,4:3,5:4,3:2 --contact-sheet sheet.png "
                       "--output-dir out a.bmp",
                       PATH=f"{wrapper.parent.resolve()}:{ENVIRONMENT['PATH']}")
    assert "Written: 4" in report and "chatter" not in report


def test_a_script_learns_of_doubts(scripted):
    assert scripted[1]["doubt"] == ["doubt/photo.jpg"] and not scripted[1]["white"]
