"""The engines as Clang builds them, on 64-bit ARM, and on Windows."""

import functools
import os
import re
import subprocess
from pathlib import Path

import pytest

BUILD = Path(os.environ["BUILD_DIR"])
KERNELS = BUILD.parent / "kernels"
HOSTS = {"arm": "aarch64-linux-gnu", "windows": "x86_64-w64-mingw32"}
RUNNERS = {"clang": [], "arm": ["qemu-aarch64", "-L", f"/usr/{HOSTS['arm']}"], "windows": ["wine"]}


@functools.cache
def run(port, program, *arguments):
    path = BUILD / port / (program + ".exe" * (port == "windows"))
    result = subprocess.run([*RUNNERS[port], path, *arguments], capture_output=True, text=True,
                            timeout=600)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.mark.parametrize("port", RUNNERS)
def test_variants_agree(port):
    report = run(port, "seamfield-check", "--inputs", "3")
    assert re.search(r"^[1-9]\d* agree, 0 failed", report, re.M)
    assert port != "arm" or "CPU: NEON" in report


# Windows has another C library, so only engines that call no exp() or pow() must agree there.
@pytest.mark.parametrize("port, engines", [("arm", r"\w+"), ("windows", "distance|flow")])
def test_same_bytes_as_from_clang(port, engines):
    expected, found = (re.findall(f"^(?:{engines}) .*", run(name, "tests/ports/digests"), re.M)
                       for name in ("clang", port))
    assert expected and found == expected


def disassemble(port, path):
    return subprocess.check_output([f"{HOSTS[port]}-objdump", "-d", path], text=True)


def test_shared_bodies_are_vectorised_for_neon():
    objects = list((BUILD / "arm/kernels").rglob("*-simd.o"))
    assert objects
    for path in objects:
        assert re.search(r"\t(f?add|f?sub|f?mul)\tv\d+\.4s", disassemble("arm", path)), path


@pytest.mark.parametrize("port, code", [("arm", r"addp\tv\d+\.8h"), ("windows", "vpmaddubsw")])
def test_patches_are_compared_by_the_processors_own_form(port, code):
    assert re.search(code, disassemble(port, BUILD / port / "kernels/fill/operations-simd.o"))


@pytest.mark.skipif(not KERNELS.exists(), reason="no CUDA")
def test_releases_use_the_toolkit_that_is_checked():
    version = int(re.search(r"#define CUDA_VERSION (\d+)", (KERNELS / "cuda.h").read_text())[1])
    workflow = Path(os.environ["SOURCE_DIR"], ".github/workflows/release.yml").read_text()
    assert version <= 12040, "driver 550 knows no later one"
    assert f"nvidia/cuda:{version // 1000}.{version % 1000 // 10}." in workflow
