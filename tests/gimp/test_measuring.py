"""When the command and the plug-in start seamfield-check, and what it inherits from them."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from command import BUILD, ENVIRONMENT, save

DRIVER = BUILD / "tests/cuda-sim/races"
pytestmark = pytest.mark.skipif(not (DRIVER / "libcuda.so.1").exists(),
                                reason="needs a build with CUDA")

COMMAND = ["plug-in/command/seamfield", "distance", "--output-dir", "out", "in"]

# It ends only once the test has read from the pipe, which is after its starter has ended.
STAND_IN = """#!/bin/sh
echo "$* $(nice) $PWD" $(readlink /proc/$$/fd/[02]) >"$XDG_CACHE_HOME/../report"
"""


def in_gimp(code):
    return ["gimp-console", "--new-instance", "--no-interface", "--no-data", "--quit",
            "--batch-interpreter", "plug-in-script-fu-eval", "--batch", code]


def field_in_gimp(backend):
    return in_gimp(f"""(let* ((image (car (gimp-file-load RUN-NONINTERACTIVE "in/a.png"))))
        (plug-in-seamfield-distance #:run-mode RUN-NONINTERACTIVE #:image image
          #:drawables (car (gimp-image-get-layers image)) #:backend "{backend}"))""")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save("in/a.png")
    Path("plug-in/command").mkdir(parents=True)
    shutil.copy(BUILD / "seamfield", "plug-in/command")


def is_claimed_by(command, **variables):
    environment = {**ENVIRONMENT, "XDG_CACHE_HOME": Path("cache").absolute(),
                   "LD_LIBRARY_PATH": DRIVER}
    del environment["SEAMFIELD_NO_MEASURING"]
    subprocess.run(command, check=True, timeout=300, capture_output=True,
                   env={**environment, **variables})
    return any(Path("cache").glob("seamfield/rates-*"))


def test_command_leaves_it_to_the_background():
    program = Path("plug-in/command/seamfield-check")
    program.write_text(STAND_IN)
    program.chmod(0o755)
    os.mkfifo("report")

    assert is_claimed_by(COMMAND)
    report = subprocess.check_output(["cat", "report"], text=True, timeout=300)
    assert report.split() == ["--measure-missing", "19", "/", "/dev/null", "/dev/null"]


@pytest.mark.parametrize("variables", [{"LD_LIBRARY_PATH": ""}, {"SEAMFIELD_NO_MEASURING": "1"}])
def test_nothing_is_left_without_a_driver_or_against_a_wish(variables):
    if "LD_LIBRARY_PATH" in variables and Path("/proc/driver/nvidia").exists():
        pytest.skip("this machine has a driver")
    assert not is_claimed_by(COMMAND, **variables)


def test_only_auto_asks_for_it_in_gimp():
    assert not is_claimed_by(field_in_gimp("cpu"))
    assert is_claimed_by(field_in_gimp("auto"))
