"""Script-Fu in a headless GIMP of its own, so that its messages and its environment are ours."""

import os
import re
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import weights

SOURCE = Path(os.environ["SOURCE_DIR"])
BUILD = Path(os.environ["BUILD_DIR"])
ROCKET = SOURCE / "tests/data/rocket.jpg"
SIMULATOR = BUILD / "tests/cuda-sim/races"
LOAD = """(script-fu-use-v3)
  (define image (gimp-file-load RUN-NONINTERACTIVE (getenv "INPUT")))
  (define layers (gimp-image-get-layers image))"""
RESIZE = "(plug-in-seamfield-resize #:run-mode RUN-NONINTERACTIVE #:image image #:drawables layers"


def start_gimp(code, interpreter="plug-in-script-fu-eval", folder=None, **variables):
    environment = {**os.environ, "LD_LIBRARY_PATH": "", "CUDA_VISIBLE_DEVICES": "",
                   "INPUT": ROCKET, **variables}
    return subprocess.Popen(
        [SOURCE / "scripts/headless-gimp", BUILD, interpreter, code], env=environment, cwd=folder,
        text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def run_gimp(*arguments, status=0, **variables):
    gimp = start_gimp(*arguments, **variables)
    output = gimp.communicate(timeout=120)[0]
    assert gimp.returncode == status, output
    return output


def test_demo_takes_any_file_name(tmp_path):
    photo = tmp_path / 'a ") (quit) \\ é.png'
    source = np.random.default_rng(0).integers(0, 40, (20, 60, 3), np.uint8)
    source[4:16, 15:30] = 255, 0, 0
    Image.fromarray(source).save(photo)
    run_gimp((SOURCE / "scripts/demo.scm").read_text(), DEMO_PHOTO=photo, DEMO_FOLDER=tmp_path)

    report = (tmp_path / "report.txt").read_text()
    assert re.search(r"540 x 960 in \d+ ms on the back end cpu", report)
    result = np.array(Image.open(tmp_path / "story.png"))
    rows, columns = np.nonzero(result[..., 0] > 128)
    assert result.shape == (960, 540, 3) and np.ptp(columns) > 480
    assert np.ptp(rows) < 640, "the frame is on the box"
    field = np.array(Image.open(tmp_path / "field.png").convert("L"))
    assert field[0].max() < 10 and field.max() > 160


@pytest.mark.parametrize("language, interpreter", [
    pytest.param("scheme", "plug-in-script-fu-eval", marks=weights.needs_object_model),
    ("python", "python-fu-eval")])
def test_examples_of_the_manual(language, interpreter, tmp_path):
    page = (SOURCE / "docs/scripting.md").read_text()
    (tmp_path / "photo.jpg").write_bytes(ROCKET.read_bytes())
    examples = re.findall(f"```{language}\n(.*?)```", page, re.DOTALL)
    (tmp_path / "logo.png").write_bytes((SOURCE / "tests/data/live-filter-1.png").read_bytes())
    # Each example must work alone, so none may inherit the dialect of the one before.
    run_gimp(("(script-fu-use-v2)\n" if language == "scheme" else "\n").join(examples),
             interpreter, tmp_path, SEAMFIELD_MODEL_DIR=weights.FOLDER)
    assert Image.open(tmp_path / "square.png").size == (427, 427)
    assert Image.open(tmp_path / "out/photo.jpg").size == (640, 360)
    assert Image.open(tmp_path / "out/logo.png").size == (240, 135)
    assert '"pixelRatio" : 2' in (tmp_path / "sprite@2x.json").read_text()
    assert language == "python" or "chars count=11" in (tmp_path / "digits.fnt").read_text()
    before, after = (np.array(Image.open(tmp_path / name))[..., 3] > 0
                     for name in ("logo.png", "outlined.png"))
    assert after[before].all() and after.sum() > 1.1 * before.sum()


@pytest.mark.parametrize("language, interpreter, crop", [
    ("scheme", "plug-in-script-fu-eval", "(gimp-layer-resize layer 20 20 -20 -20)"),
    ("python", "python-fu-eval", "layer.resize(20, 20, -20, -20)")], ids=["scheme", "python"])
def test_live_example_outlines_a_layer_smaller_than_the_canvas(language, interpreter, crop,
                                                               tmp_path):
    section = (SOURCE / "docs/scripting.md").read_text().split("## seamfield:distance-field")[1]
    example = re.search(f"```{language}\n(.*?)```", section, re.DOTALL)[1]
    Image.new("RGBA", (60, 60), "red").save(tmp_path / "logo.png")
    run_gimp(re.sub(r".*get.layers.*\n", lambda line: f"{line[0]}{crop}\n", example, count=1),
             interpreter, tmp_path)
    assert Image.open(tmp_path / "outlined.png").getbbox() == (17, 17, 43, 43)


def test_batch_of_layers_goes_on_after_a_failure(tmp_path):
    output = run_gimp(f"""{LOAD}
      (gimp-image-insert-layer image (gimp-layer-copy (vector-ref layers 0)) -1 0)
      (gimp-layer-resize (vector-ref (gimp-image-get-layers image) 0) 640 100 0 0)
      (gimp-file-save RUN-NONINTERACTIVE image "two.xcf")
      (define (batch files . options)
        (plug-in-seamfield-batch #:run-mode RUN-NONINTERACTIVE #:filter "resize" #:files files
                                 #:options options))
      (batch '("two.xcf") "--width=50%" "--in-place")
      (define result (gimp-file-load RUN-NONINTERACTIVE "two.xcf"))
      (gimp-message (apply string-append "Widths:"
        (map (lambda (layer) (string-append " " (number->string (gimp-drawable-get-width layer))))
             (vector->list (gimp-image-get-layers result)))))
      (batch '("missing.png" "two.xcf") "--height=400" "--format=png" "--output-dir=out")""",
                      folder=tmp_path, status=70)
    assert "Widths: 320 320\n" in output and "missing.png: No such file" in output
    assert Image.open(tmp_path / "out/two.png").size == (320, 400)


def test_crossing_protection_warns():
    output = run_gimp(f"""{LOAD} (gimp-image-select-rectangle image CHANNEL-OP-REPLACE 0 9 640 5)
      {RESIZE} #:width 600 #:method "seams" #:selection "protect")""")
    assert "Some protected pixels were changed" in output


def test_cuda_without_a_gpu_says_why():
    output = run_gimp(f'{LOAD} {RESIZE} #:width 600 #:backend "cuda")', status=70)
    assert re.search("CUDA cannot be used.*(No NVIDIA driver|no graphics|without CUDA)", output)


def computing_plug_in(gimp):
    """Waits until the plug-in has opened the driver, which it does once it has read the pixels."""
    while gimp.poll() is None:
        children = Path(f"/proc/{gimp.pid}/task/{gimp.pid}/children").read_text().split()
        for child in children:
            try:
                if "libcuda" in Path(f"/proc/{child}/maps").read_text():
                    return int(child)
            except OSError:
                pass
        time.sleep(0.05)
    pytest.fail(gimp.stdout.read())


@pytest.mark.skipif(not SIMULATOR.exists(), reason="needs the slowness of the simulated driver")
def test_killing_the_plug_in_changes_nothing(tmp_path):
    """This is what GIMP's Cancel does."""
    gimp = start_gimp(f"""{LOAD} (catch #f {RESIZE} #:width 100 #:backend "cuda"))
      (gimp-file-save RUN-NONINTERACTIVE image "after.png")
      (gimp-file-save RUN-NONINTERACTIVE (gimp-file-load RUN-NONINTERACTIVE (getenv "INPUT"))
                      "before.png")""", folder=tmp_path, LD_LIBRARY_PATH=SIMULATOR)
    os.kill(computing_plug_in(gimp), signal.SIGKILL)
    gimp.communicate(timeout=60)
    before, after = (np.array(Image.open(tmp_path / f"{name}.png")) for name in ("before", "after"))
    assert np.array_equal(before, after)
