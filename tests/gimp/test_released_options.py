"""Every option of every release's command still parses. No GIMP is started."""

import os
import subprocess
from pathlib import Path

import pytest

LISTS = Path(os.environ["SOURCE_DIR"], "tests/data").glob("release-*/options.txt")
OPTIONS = {line for path in LISTS for line in path.read_text().splitlines()}
COMMAND = Path(os.environ["BUILD_DIR"], "seamfield")


def run(folder, *words):
    return subprocess.run([COMMAND, *words], cwd=folder, input="", text=True, capture_output=True,
                          env={**os.environ, "LC_ALL": "C.UTF-8"})


def needed_beside(verb, option, *value):
    """What the command demands besides that option."""
    if verb == "atlas":
        return ["--output", "sheet"]
    needed = [] if option == "--in-place" else ["--output-dir", "out"]
    if verb in ("reframe", "resize") and option != "--size":
        needed += ["--width", "10"]
    if verb == "fill" and value != ("transparency",):
        needed += ["--mask", "."]
    return needed


@pytest.mark.parametrize("verb", ["reframe", "resize", "distance", "fill", "atlas"])
def test_options_parse(verb, tmp_path):
    """A mistake in the options gives 2. With good ones it gets as far as the missing file."""
    lines = [line.split() for line in sorted(OPTIONS) if line.startswith(verb)]
    assert lines
    for words in lines:
        result = run(tmp_path, *words, *needed_beside(*words), "missing.png")
        assert result.returncode == 1 and "missing.png: No such file" in result.stderr, words
    assert run(tmp_path, verb, "--unheard-of", "missing.png").returncode == 2


@pytest.mark.parametrize("words", ["--version", "--help", "-h", "resize --help", "distance --help"])
def test_help_and_version(words, tmp_path):
    result = run(tmp_path, *words.split())
    assert result.returncode == 0 and "seamfield" in result.stdout
