"""The seamfield command: its options, names and folders, and how a run ends. Starting GIMP is dear,
so each run takes many cases."""

import fcntl
import hashlib
import os
import pty
import re
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from command import (BUILD, ENVIRONMENT, SOURCE, complaints, noise, own_profile, pixels_of,
                     rows_come_from, save, seamfield, wide_profile)
from PIL import Image
from scipy.ndimage import distance_transform_edt

ODD_NAMES = ['a ") (quit) \\ \'$HOME\'.png', "-dash.png", "--quiet.png", "写真 é %s%41.png",
             "two\nlines.png", os.fsdecode(b"latin\xe9.png"), "x" * 251 + ".png"]
ARTIST, ORIENTATION = 0x013b, 0x0112


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    """A folder of all sorts of files, and the report of one run over it."""
    os.chdir(tmp_path_factory.mktemp("mixed"))
    exif = Image.Exif()
    exif.update({ARTIST: "Somebody", ORIENTATION: 6})
    dark_left = np.repeat(np.uint8([[0] * 20 + [255] * 20]), 24, axis=0)

    save("phone.jpg", np.dstack([dark_left] * 3), exif=exif, icc_profile=own_profile(),
         comment="Hello")
    for name in (*ODD_NAMES, "deep.png", "plain.bmp", "other/deep.png", "out/there.png",
                 "there.png"):
        save(name)
    for name in ("phone.jpg", "deep.png"):
        Path(f"cut-{name}").write_bytes(Path(name).read_bytes()[:-30])
    Path("text.png").write_text("This is no picture.")
    Path("empty.jpg").touch()
    names = [*sorted(set(os.listdir()) - {"out", "other"}), "missing.png", "other/deep.png",
             "./plain.bmp"]
    report = seamfield("resize --width 75% --method seams --output-dir out --", *names, status=1)
    return Path.cwd(), report


@pytest.mark.parametrize("name", ODD_NAMES, ids=ascii)
def test_any_name_will_do(name, mixed):
    assert rows_come_from(pixels_of(mixed[0] / "out" / name), pixels_of(mixed[0] / name))


def test_photograph_is_upright_and_keeps_its_metadata(mixed):
    source, result = Image.open(mixed[0] / "phone.jpg"), Image.open(mixed[0] / "out/phone.jpg")
    assert result.size == (18, 40)
    assert np.array(result)[:16].max() < 30 and np.array(result)[24:].min() > 225
    assert result.getexif().get(ORIENTATION, 1) == 1 and result.getexif()[ARTIST] == "Somebody"
    assert result.info["icc_profile"] == source.info["icc_profile"]
    assert result.info["comment"].rstrip(b"\0") == b"Hello"


def test_failures_are_named_and_leave_nothing(mixed):
    folder, report = mixed
    assert complaints(report).keys() == {
        "cut-phone.jpg", "cut-deep.png", "empty.jpg", "text.png", "missing.png",
        "other/deep.png", "there.png"}
    assert "out/deep.png is taken by the result of deep.png" in report
    assert "cut-phone.jpg: The file is incomplete" in report
    assert re.search(r"^5/\d+, \d+:\d\d left", report, re.MULTILINE)
    assert report.startswith("--width alone keeps the height")
    assert report.endswith("Written: 10, skipped: 1, failed: 7\n")
    assert len(os.listdir(folder / "out")) == 10 + 1
    assert Image.open(folder / "out/there.png").size == (40, 24)


@pytest.mark.parametrize("options, message", [
    ("shrink", "The filters are: reframe, resize, distance"),
    ("resize --width 9 --seam-search exakt", '"exakt". It takes: fast, exact'),
    ("distance --preset mapbx", "sprite, glyph, mapbox"),
    ("distance --spread 1,5", "a number from 0.01 to 524288"),
    ("distance --padding 1.5", "a whole number"),
    ("distance --outline-color blak", "#ff8000"),
    ("distance --aspect 1:1", "Unknown option --aspect"),
    ("distance --format ../x", "png, jpg"),
    ("distance --in-place", "do not go together"),
    ("resize", "Say what to do"),
    ("resize --width 524289", "from 0 to 524288"),
    ("resize --width 9 --quality 101", "from 1 to 100"),
    ("resize --width 0%", "above 0"),
    ("resize --aspect 16:0", "16:9"),
    ("resize --aspect 1:1 --width 5 --height 5", "not with both"),
    ("resize --width 9 --protect-mask nothing.png", "that exists")])
def test_mistakes_show_before_gimp_starts(options, message):
    assert message in seamfield(f"{options} --output-dir out a.png", status=2)


def test_help_and_manual_have_every_argument():
    page = (SOURCE / "docs/scripting.md").read_text()
    manual = (BUILD / "seamfield.1").read_text().replace("\\-", "-")
    for name in ("resize", "distance"):
        table = page.split(f"## plug-in-seamfield-{name}")[1].split("\n## ")[0]
        arguments = re.findall(r"^\| `([a-z-]+)`", table, re.MULTILINE)
        assert len(arguments) > 10
        arguments = set(arguments) - {"selection", "all-layers", "output", "seam-map"}
        for text in (seamfield(f"{name} --help"), manual):
            assert all(f"--{argument}" in text.replace("[no-]", "") for argument in arguments)
    assert re.fullmatch(r"seamfield [\d.]+\n", seamfield("--version"))


@pytest.mark.parametrize("verb", ["", "reframe", "resize", "distance", "fill", "atlas"])
def test_help_opens_with_three_examples_that_parse(verb):
    text = seamfield(f"{verb} --help")
    heading, *examples = text.split("\n\n")[0].splitlines()
    assert heading == "Examples:" and len(examples) == 3
    assert not re.search("--selection|all-layers|seam-map|--output replace", text)
    for mask in "mask.png", "dust.png", "masks":
        Path(mask).touch()
    for example in examples:
        assert "No such file" in seamfield(example.replace("seamfield", ""), status=1)


def test_command_needs_neither_gtk_nor_gimp():
    libraries = subprocess.check_output(["ldd", BUILD / "seamfield"], text=True)
    assert "libglib" in libraries and not re.search("libgtk|libgimp|libgegl", libraries)

    for name in "a.png", "b.bmp", "c.jpg":
        save(name)
    report = seamfield("resize --width 9 --output-dir out a.png b.bmp c.jpg", status=1,
                       PATH=str(BUILD))
    assert sorted(os.listdir("out")) == ["a.png", "c.jpg"]
    assert "needs GIMP" in complaints(report)["b.bmp"]


def tree(folder):
    return {str(path.relative_to(folder)) for path in Path(folder).rglob("*") if path.is_file()}


def test_folders():
    for name in ("a.png", "sub/a.png", "sub/deeper/b.JPG", "masks/a.png", "masks/sub/a.png",
                 "masks/sub/deeper/b.png", ".hidden/c.png", "masks/bare.png"):
        save(f"photos/{name}", np.zeros((24, 40), np.uint8) if "masks" in name else None)
    save("photos/bare", format="png")
    for name in ("notes.txt", "sub/prices", "sub/._a.png", "Thumbs.db"):
        Path("photos", name).write_text("This is no picture.")
    os.symlink("..", "photos/sub/circle")
    os.mkfifo("photos/pipe.png")
    options = "resize --aspect 1:1 --skip-existing --protect-mask photos/masks --output-dir"

    assert "Written: 2, skipped: 3," in seamfield(f"{options} photos/out photos")
    assert "Written: 2, skipped: 6," in seamfield(f"{options} photos/out --recursive photos/")
    assert "Written: 0," in seamfield(f"{options} photos/out photos/a.png photos/out")
    assert tree("photos/out") == {"a.png", "bare", "sub/a.png", "sub/deeper/b.JPG"}
    assert Image.open("photos/out/sub/deeper/b.JPG").size == (24, 24)

    Path("empty/sub").mkdir(parents=True)
    assert "add --recursive" in seamfield(f"{options} out empty", status=1)


def test_inputs_are_replaced_only_in_place():
    save("a.png")
    save("mask/a.png")
    os.symlink(".", "here")
    os.symlink("a.png", "link.png")
    os.chmod("a.png", 0o600)
    for folder in ("here", "mask"):
        assert "Only --in-place" in seamfield(
            f"resize --width 9 --overwrite --protect-mask mask --output-dir {folder} a.png",
            status=1)

    assert seamfield("resize --aspect 1:1 --quiet --in-place link.png a.png") == ""
    assert Image.open("a.png").size == (24, 24)
    assert Path("link.png").is_symlink() and os.stat("a.png").st_mode & 0o777 == 0o600


def test_masks_come_from_files():
    source = np.minimum(noise(24, 40, 3), 200)
    source[:, 10:16] = 255
    stripe = np.zeros((12, 20), np.uint8)
    stripe[:, 5:8] = 255
    for name in ("a.bmp", "b.png", "c.png", "d.png"):
        save(name, source)
    save("remove/a.png", stripe)
    save("remove/b.png", stripe.T)
    save("remove/d.png", np.zeros((24, 40), np.uint8))
    save("protect/a.png", stripe[:, ::-1])
    save("protect/b.png", stripe)
    save("protect/c.png", stripe)
    save("protect/d.png", np.full_like(stripe, 255))
    report = seamfield("resize --method seams --width 28 --remove-mask remove --protect-mask "
                       "protect --output-dir out a.bmp b.png c.png d.png", status=1)

    assert pixels_of("out/a.bmp").max() <= 200
    assert all(kept.tobytes() in row.tobytes()
               for kept, row in zip(source[:, 24:30], pixels_of("out/a.bmp")))
    assert "b.png: --remove-mask remove/b.png: Its shape, 12 × 20, is not" in report
    assert "c.png: --remove-mask remove/c.png:" in report
    assert "  out/d.png: Some protected pixels were changed" in report


def test_a_palette_beside_other_pictures_on_a_first_run(tmp_path):
    """Without its cache, babl holds a lock for long while it searches for conversions."""
    save("a.png", noise(40, 24, 4))
    Image.fromarray(noise(40, 24)).convert("P").save("b.gif")
    for run in range(6):
        seamfield(f"distance --preset mapbox --format png --output-dir {run} a.png b.gif",
                  XDG_CACHE_HOME=str(tmp_path / f"cache-{run}"))
        assert np.array_equal(pixels_of(f"{run}/b.png"), pixels_of("0/b.png"))


def test_preset_with_a_list_from_windows():
    shape = np.zeros((24, 40), bool)
    shape[6:18, 8:30] = True
    save("icon one.png", np.dstack([np.zeros((24, 40, 3), np.uint8), np.uint8(shape) * 255]))
    Image.fromarray(shape).convert("P").save("indexed.gif")
    Path("drawn.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="40" height="24">'
                                 '<rect x="8" y="6" width="22" height="12"/></svg>')
    Image.open("icon one.png").save(
        "wide.png", icc_profile=wide_profile())
    seamfield("distance --edges pixel --padding 3 --preset mapbox --format png --output-dir a/b",
              stdin="\ufefficon one.png\r\n\r\nindexed.gif  \rdrawn.svg\r\nwide.png".encode())

    shape = np.pad(shape, 3)
    distances = np.where(shape, distance_transform_edt(shape) - 0.5,
                         0.5 - distance_transform_edt(~shape))
    for name in ("icon one.png", "indexed.png", "drawn.png", "wide.png"):
        error = pixels_of(f"a/b/{name}")[..., -1] - 255 * np.clip(0.75 + distances / 8, 0, 1)
        assert abs(error).max() <= 0.51
    assert "--null" in seamfield("distance --output-dir out", stdin=b"a\0b\0", status=2)


def descendants(process):
    children = Path(f"/proc/{process}/task/{process}/children").read_text().split()
    return [int(child) for child in children]


def test_killed_run_resumes():
    """It also outlives its GIMP, and shows its progress on one line of a terminal."""
    names = [f"{i}.bmp" for i in range(8)]
    for name in names:
        save(name)
    options = "resize --aspect 3:2 --height 10 --skip-existing --output-dir out"
    screen, terminal = pty.openpty()
    run = subprocess.Popen(["seamfield", *options.split(), *names], stderr=terminal,
                           env=ENVIRONMENT)

    def wait_for_results(count):
        while len(list(Path("out").glob("[0-9].bmp"))) < count:
            assert run.poll() is None
            time.sleep(0.01)

    wait_for_results(1)
    os.kill(descendants(run.pid)[0], signal.SIGKILL)
    wait_for_results(3)
    run.kill()
    run.wait()
    shown = os.read(screen, 10000).decode()
    assert "GIMP has ended" in shown and shown.count("\n") == 1 and "3/8" in shown

    # As if the kill had come between a result's move and the removal of its draft.
    Path("out", ".seamfield-" + hashlib.sha1(b"0.bmp").hexdigest()[:16]).mkdir(exist_ok=True)
    done = {path: path.stat().st_mtime_ns for path in Path("out").glob("[0-9].bmp")}
    seamfield(f"{options} --null --files-from -", stdin="\0".join(names).encode())
    assert sorted(os.listdir("out")) == names and len(done) < len(names)
    assert all(path.stat().st_mtime_ns == stamp for path, stamp in done.items())
    assert all(pixels_of(f"out/{name}").shape == (10, 15, 3) for name in names)


@pytest.mark.parametrize("name", ["a.png", "a.bmp"])
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_no_helper_outlives_the_command(ending, name):
    save(name, noise(1500, 1500, 3))
    run = subprocess.Popen("seamfield resize --method seams --seam-search exact --width 10 "
                           f"--output-dir out {name}".split(), env=ENVIRONMENT)
    while not list(Path("out").glob(".seamfield-*")):
        assert run.poll() is None
        time.sleep(0.01)
    helper, = descendants(run.pid)
    family = [helper, *descendants(helper)]
    run.send_signal(ending)
    assert run.wait() == -ending

    def is_alive(process):
        try:
            return Path(f"/proc/{process}/stat").read_text().split(") ")[1][0] != "Z"
        except OSError:
            return False

    deadline = time.monotonic() + 20
    while any(map(is_alive, family)):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    assert not Path("out", name).exists() and (ending == signal.SIGKILL or not os.listdir("out"))


def test_result_that_another_run_is_writing_is_left_to_it():
    save("a.png")
    draft = Path(f"out/.seamfield-{hashlib.sha1(b'a.png').hexdigest()[:16]}")
    draft.mkdir(parents=True)
    (draft / "a.png").write_text("half")
    lock = os.open(draft, os.O_RDONLY)
    fcntl.flock(lock, fcntl.LOCK_EX)
    assert "Another run" in seamfield("resize --width 9 --output-dir out a.png", status=1)
    os.close(lock)
    assert (draft / "a.png").read_text() == "half"


def test_recipe_for_gnu_parallel():
    recipe = re.search(r"```sh\n(find[^`]*parallel[^`]*)```",
                       (SOURCE / "docs/batch.md").read_text())[1]
    names = ["a b.jpg", "it's.jpg", "$(c).jpg", "d.jpg"]
    for name in names:
        save(f"photos/{name}")
    subprocess.run(recipe, shell=True, check=True, timeout=200,
                   env={**ENVIRONMENT, "HOME": ".", "PARALLEL": "--joblog jobs"})
    assert len(Path("jobs").read_text().splitlines()) == 1 + 2
    assert [Image.open(f"out/{name}").size for name in names] == [(30, 24)] * 4


def test_manual_states_the_limits_of_the_table_of_formats():
    source = (SOURCE / "batch/formats/format.c").read_text()
    table = {name: (int(bits), int(side)) for name, bits, side in re.findall(
        r'{ "([^"]+)", "[^"]*",\s*"[^"]*",\s*(\d+), (\d+)', source)}
    rows = re.findall(r"^\| ([A-Z][\w ,]+) \| (\d+|floating point) \|.*\| (\d*) ?\|$",
                      (SOURCE / "docs/batch.md").read_text(), re.MULTILINE)
    assert len(rows) > 10
    for names, bits, side in rows:
        for name in set(names.split(", ")) - {"PPM", "PGM"}:
            assert table[name][1] == int(side or 0)
            assert table[name][0] == int(bits) if bits.isdigit() else table[name][0] > 16
