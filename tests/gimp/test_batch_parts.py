"""A result holds every part of its input, or that part is named. In place, it is then refused."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from command import (ENVIRONMENT, SOURCE, complaints, in_gimp, noise, pixels_of, rows_come_from,
                     save, save_frames, seamfield, tool)
from parts import encoded, exr, psd, with_chunks, with_segments, xmp
from PIL import Image

SEAMS = "resize --method seams --width 75%"
GREY = np.full((24, 40, 3), 40, np.uint8)
PLANE = np.full((24, 40), 0.25)
XMP = b"http://ns.adobe.com/xap/1.0/\0"

# Each file, and the part of it that no result holds.
LOSSES = {"video.jpg": "a video", "second.jpg": "a second picture", "gain.jpg": "a gain map",
          "depth.jpg": "a depth map", "segment.jpg": "APP9", "trailer.png": "after the end",
          "chunk.png": "prVW", "trailer.webp": "after the end", "trailer.gif": "after the end",
          "video.heic": "a video", "trailer.bmp": "after the end", "pages.tif": "further pages",
          "channel.tif": "further channels", "passes.exr": "the channel Z",
          "text.psd": "smart objects", "plain.ras": "whatever else",
          "trailer.jxl": "after the end", "wordy.tif": "ImageDescription",
          "wide.xcf": "outside the canvas"}
WHOLE = ["padded.jpg", "layers.xcf", "layers.psd"]
REFUSED = {"adjusted.psd": "would look different", "blank.psd": "Maximize Compatibility",
           "chroma.exr": "brightness and chroma"}


def make_inputs():
    pixels = noise(24, 40, 3)
    jpeg, video = encoded(pixels), b"\0\0\0\x18ftypmp42" + bytes(range(200))
    save("rgb.png")
    tool("heif-enc rgb.png -o video.heic")
    tool("magick rgb.png SUN:plain.ras")
    tool("cjxl rgb.png trailer.jxl")
    save("wordy.tif", description="word " * 20000)
    inverting, smart = (None, (b"nvrt", b"")), (pixels, (b"SoLd", bytes(8)))
    files = {
        "video.jpg": jpeg + video, "second.jpg": jpeg + jpeg, "padded.jpg": jpeg + bytes(99),
        "gain.jpg": jpeg + with_segments(jpeg, (0xe2, b"urn:iso:std:iso:ts:21496:-1\0")),
        "depth.jpg": with_segments(jpeg, (0xe1, XMP + xmp("<GDepth:Data>AAAA</GDepth:Data>"))),
        "segment.jpg": with_segments(jpeg, (0xe9, b"mine")),
        "chunk.png": with_chunks(encoded(pixels, "png"), (b"prVW", pixels.tobytes())),
        **{f"trailer.{kind}": encoded(pixels, kind) + b"more" for kind in
           ("png", "webp", "gif", "bmp")},
        "video.heic": Path("video.heic").read_bytes() + b"\0\0\0\xdcmpvd" + video,
        "trailer.jxl": Path("trailer.jxl").read_bytes() + b"more",
        "passes.exr": exr({name: PLANE for name in "RGBZ"}),
        "chroma.exr": exr({name: PLANE for name in ("Y", "RY", "BY")}),
        "layers.psd": psd(pixels, [(GREY,), (pixels,)]), "text.psd": psd(pixels, [(GREY,), smart]),
        "adjusted.psd": psd(255 - GREY, [(GREY,), inverting]),
        "blank.psd": psd(GREY * 0 + 255, [(GREY,), inverting], is_composite_real=False)}
    for name, contents in files.items():
        Path(name).write_bytes(contents)
    save_frames("pages.tif", [pixels, pixels], tiffinfo={0x8825: {1: "N"}})
    Image.frombytes("RGBX", (40, 24), noise(24, 40, 4).tobytes()).save("channel.tif")
    in_gimp("""
image = Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, Gio.File.new_for_path("rgb.png"))
image.insert_layer(image.get_layers()[0].copy(), None, 0)
image.select_rectangle(Gimp.ChannelOps.REPLACE, 0, 0, 9, 9)
Gimp.Selection.save(image)
Gimp.Selection.none(image)
Gimp.file_save(Gimp.RunMode.NONINTERACTIVE, image, Gio.File.new_for_path("layers.xcf"), None)
image.get_layers()[0].set_offsets(9, 0)
Gimp.file_save(Gimp.RunMode.NONINTERACTIVE, image, Gio.File.new_for_path("wide.xcf"), None)""")
    os.remove("rgb.png")


@pytest.fixture(scope="module")
def said(tmp_path_factory):
    """What was said of each file in "in", on its way to "out", and of its copy in "same"."""
    os.chdir(tmp_path_factory.mktemp("parts"))
    os.mkdir("in")
    os.chdir("in")
    make_inputs()
    os.chdir("..")
    shutil.copytree("in", "same")
    return complaints(seamfield(f"{SEAMS} --output-dir out --report report in", status=1)
                      + seamfield(f"{SEAMS} --in-place same", status=1))


def is_untouched(name):
    return Path("same", name).read_bytes() == Path("in", name).read_bytes()


@pytest.mark.parametrize("name", LOSSES)
def test_a_loss_is_named_and_in_place_refused(name, said):
    assert "Left out" in said[f"in/{name}"] and LOSSES[name] in said[f"in/{name}"]
    assert "not replaced" in said[f"same/{name}"] and LOSSES[name] in said[f"same/{name}"]
    assert is_untouched(name) and Path("out", name).exists()


@pytest.mark.parametrize("name", WHOLE)
def test_what_is_kept_whole_is_replaced(name, said):
    assert not {f"in/{name}", f"same/{name}"} & said.keys() and not is_untouched(name)


@pytest.mark.parametrize("name", REFUSED)
def test_another_picture_is_never_written(name, said):
    assert REFUSED[name] in said[f"in/{name}"] and not Path("out", name).exists()


def test_report_has_a_line_for_each_result(said):
    lines = [json.loads(line) for line in Path("report").read_text().splitlines()]
    assert [line["input"] for line in lines] == [f"in/{name}" for name in sorted(os.listdir("in"))]
    for line in lines:
        name = line["input"][3:]
        assert line["status"] == ("failed" if name in REFUSED else "written")
        assert line["warnings"] == (["left-out"] if name in LOSSES else [])
        assert line["size"] == (None if name in REFUSED else {"width": 30, "height": 24})
    assert "another file" in seamfield(f"{SEAMS} --output-dir o --report in/video.jpg in", status=1)


def test_a_flat_result_is_photoshops_picture_and_layers_are_not_flattened_in_place(said):
    seamfield(f"{SEAMS} --format png --output-dir flat in/adjusted.psd in/text.psd")
    assert (pixels_of("flat/adjusted.png") == 215).all()
    assert rows_come_from(pixels_of("flat/text.png"), noise(24, 40, 3))

    shutil.copytree("in", "filled")
    save("mask.png", np.pad(np.full((4, 4), 255, np.uint8), ((10, 10), (18, 18))))
    report = seamfield("fill --mask mask.png --in-place filled/layers.xcf filled/layers.psd",
                       status=1)
    assert "lost: layers, further channels." in report and "lost: layers." in report


@pytest.fixture
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_file_that_needs_no_change_is_not_encoded_again(in_folder):
    exif = Image.Exif()
    exif[0x013b] = "Somebody"
    original = encoded(noise(48, 48, 3), exif=exif) + b"\0\0\0\x18ftypmp42"
    Path("a.jpg").write_bytes(original)
    for options in "--output-dir out", "--strip --output-dir bare", "--in-place":
        seamfield(f"reframe --aspect 1:1 {options} a.jpg")
    assert Path("a.jpg").read_bytes() == Path("out/a.jpg").read_bytes() == original
    assert np.array_equal(pixels_of("bare/a.jpg"), pixels_of("a.jpg"))
    assert b"Somebody" not in Path("bare/a.jpg").read_bytes()


def test_an_interrupted_run_in_place_does_the_rest(in_folder):
    """The second file takes long, and is small by the time of the second run."""
    for name, side in ("a.png", 40), ("b.png", 1500), ("c.png", 40):
        save(f"in/{name}", noise(side, side, 3))
    options = f"{SEAMS} --seam-search exact --in-place in"
    with subprocess.Popen(["seamfield", *options.split()], env=ENVIRONMENT,
                          stderr=subprocess.PIPE) as run:
        next(line for line in run.stderr if line.startswith(b"2/3"))
        run.terminate()
    save("in/b.png", noise(40, 40, 3))

    assert "Written: 2, skipped: 1" in seamfield(options)
    assert {Image.open(path).size for path in Path("in").iterdir()} == {(30, 40)}
    assert "Written: 3" in seamfield(options)


def test_in_place_keeps_attributes_and_respects_a_read_only_file(in_folder):
    for name in "a.png", "locked.png":
        save(name)
    os.chmod("locked.png", 0o444)
    try:
        os.setxattr("a.png", "user.tags", b"red\0\xff")
    except OSError:
        pytest.skip("this file system has no extended attributes")

    assert "locked.png: The file is read-only" in seamfield(f"{SEAMS} --in-place .", status=1)
    assert [Image.open(name).width for name in ("a.png", "locked.png")] == [30, 40]
    assert os.getxattr("a.png", "user.tags") == b"red\0\xff"


def test_a_crash_costs_only_its_own_file(in_folder):
    """The first helper is killed with several files in hand, and the second with one."""
    for name, side in ("a.png", 40), ("b.png", 1500), ("c.png", 40):
        save(name, noise(side, side, 3))
    with subprocess.Popen(f"seamfield {SEAMS} --seam-search exact --output-dir out a.png b.png "
                          "c.png".split(), env=ENVIRONMENT, stderr=subprocess.PIPE) as run:
        children = Path(f"/proc/{run.pid}/task/{run.pid}/children")
        killed = []
        next(line for line in run.stderr if line.startswith(b"2/3"))
        while len(killed) < 2:
            assert run.poll() is None
            for helper in set(children.read_text().split()) - set(killed):
                if list(Path("out").glob(".seamfield-*")):
                    os.kill(int(helper), 9)
                    killed.append(helper)
        assert b"b.png: Seamfield has crashed" in run.stderr.read()
    assert sorted(os.listdir("out")) == ["a.png", "c.png"]


def test_results_and_messages_do_not_depend_on_the_threads(in_folder):
    rocket = Image.open(SOURCE / "tests/data/rocket.jpg")
    for number in range(12):
        save(f"in/{number}.jpg", np.array(rocket.reduce(1 + number % 4)))
    Path("in/5.jpg").write_bytes(Path("in/5.jpg").read_bytes()[:999])

    def run(threads):
        shutil.rmtree("out", ignore_errors=True)
        report = seamfield("reframe --aspect 1:1,4:5 --quiet --report - --output-dir out in",
                           status=1, OMP_NUM_THREADS=threads)
        return report, {path.name: path.read_bytes() for path in Path("out").iterdir()}
    assert run("1") == run("5")


def test_a_large_jpeg_is_reduced_without_softening_and_its_crop_is_in_its_own_pixels(in_folder):
    y, x = np.indices((1200, 2400))
    save("a.jpg", np.uint8(128 + 100 * np.sin(x / 4) * np.sin(y / 5)), quality=98)
    Image.open("a.jpg").save("b.png")
    report = seamfield("reframe --size 200x200 --anchor right --no-allow-warp --no-allow-extend "
                       "--detector color --quiet --report - --format png --output-dir o",
                       "a.jpg", "b.png")
    crops = [json.loads(line)["crop"] for line in report.splitlines() if line.startswith("{")]
    assert crops == [{"x": 1200, "y": 0, "width": 1200, "height": 1200}] * 2
    reduced, whole = pixels_of("o/a.png").astype(float), pixels_of("o/b.png")
    assert reduced.std() > 0.95 * whole.std() and abs(reduced - whole).mean() < 4


def test_many_pages_and_drawings_past_the_limit(in_folder):
    save_frames("a.tif", [noise(24, 40, 3) >> page % 4 for page in range(150)])
    Path("b.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="40000" height="9"/>')
    report = seamfield(f"{SEAMS} --format tif --output-dir out a.tif b.svg", status=1,
                       PATH=ENVIRONMENT["BUILD_DIR"])
    assert Image.open("out/a.tif").n_frames == 150
    assert os.path.getsize("out/a.tif") < os.path.getsize("a.tif")
    assert "40000 × 9 pixels, but a side must have 1 to 32767" in complaints(report)["b.svg"]


def test_shapes_and_names_as_people_type_them(in_folder):
    save("a b.png", noise(90, 160, 3))
    seamfield("resize --aspect 16x9,4/5 --output-dir out", stdin=b'"a b.png"\r\n')
    assert {path.name: Image.open(path).size for path in Path("out").iterdir()} == {
        "a b-16x9.png": (160, 90), "a b-4x5.png": (72, 90)}
