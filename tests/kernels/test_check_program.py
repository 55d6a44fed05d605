"""seamfield-check, as a user runs it on a machine without a GPU."""

import io
import os
import shutil
import subprocess

import numpy
import pytest
from PIL import Image


def check(*arguments, program="seamfield-check", **variables):
    # An empty list of devices hides a real GPU, if this machine has one.
    environment = dict(os.environ, LD_LIBRARY_PATH="", CUDA_VISIBLE_DEVICES="", **variables)
    command = [f"{os.environ['BUILD_DIR']}/{program}", *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def test_cpu_variants_agree_on_large_inputs():
    result = check("--inputs", "16", OMP_NUM_THREADS="3")
    assert result.returncode == 0, result.stdout
    assert "3 threads" in result.stdout
    assert "GPU: none" in result.stdout


def test_cpu_variants_are_clean_under_sanitizers():
    result = check("--small", "--inputs", "80", program="tests/seamfield-check-sanitized")
    assert result.returncode == 0, result.stdout + result.stderr


def test_simd_can_be_turned_off():
    assert "no AVX2" in check("--inputs", "1", SEAMFIELD_NO_SIMD="1").stdout


def test_times_come_in_one_table():
    lines = check("--inputs", "0", "--time", "--threads", "5", "stencil").stdout.splitlines()
    assert any(line.startswith("Milliseconds, on 5 threads") for line in lines)
    header, *rows = (line.split() for line in lines if line.startswith(("engine", "stencil")))
    assert header[:3] == ["engine", "input", "portable"]
    assert len(rows) == 2 and all(float(row[-2]) > 0 for row in rows)


def test_stops_when_the_time_is_up():
    result = check("--inputs", "1000000000", "--seconds", "1", "--small", "stencil")
    assert result.returncode == 0
    assert "there was time for only" in result.stdout


def test_comparing_nothing_fails():
    result = check("--inputs", "0")
    assert result.returncode == 1
    assert "nothing was compared" in result.stdout


def test_coverage_is_a_picture_for_peers():
    program = f"{os.environ['BUILD_DIR']}/seamfield-check"
    written = subprocess.check_output([program, "--coverage"])
    picture = numpy.asarray(Image.open(io.BytesIO(written)))
    assert picture.shape == (4000, 4000)
    assert (picture[0, 0], picture[52, 47]) == (0, 65535)


def test_gpu_check_says_what_a_checkout_lacks(tmp_path):
    (tmp_path / "scripts").mkdir()
    (tmp_path / "scripts/dirname").symlink_to(shutil.which("dirname"))
    script = shutil.copy(f"{os.environ['SOURCE_DIR']}/scripts/gpu-check", tmp_path / "scripts")
    result = subprocess.run(
        script, env={"PATH": str(tmp_path / "scripts")}, capture_output=True, text=True
    )
    assert result.returncode == 1
    assert "checkout" in result.stderr and "autoreconf" in result.stderr


def test_rates_need_a_card(tmp_path):
    shown = check("--rates", XDG_CACHE_HOME=tmp_path)
    assert shown.returncode == 1 and "auto uses the CPU" in shown.stdout

    measured = check("--measure", XDG_CACHE_HOME=tmp_path)
    assert measured.returncode == 1 and "FAILED" in measured.stdout
    assert not [path for path in tmp_path.rglob("rates-*") if path.suffix != ".lock"]


def test_a_required_gpu_is_missed():
    assert check("--inputs", "1", "--require-gpu").returncode == 1


@pytest.mark.parametrize("arguments", [["--seed", "x"], ["--threads", "0"], ["--fast"], ["carv"]])
def test_wrong_options_are_named(arguments):
    result = check(*arguments)
    assert result.returncode == 2
    assert arguments[-1] in result.stderr


def test_needs_neither_gimp_nor_glib():
    program = f"{os.environ['BUILD_DIR']}/seamfield-check"
    libraries = subprocess.check_output(["ldd", program], text=True)
    assert "libc." in libraries
    assert not any(name in libraries for name in ("glib", "gimp", "cuda"))
