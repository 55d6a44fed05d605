"""The real kernels and launch code on the simulated driver, and proof that it can catch a bug."""

import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest

KERNELS = Path(os.environ["SOURCE_DIR"]) / "kernels"
BUILD = Path(os.environ["BUILD_DIR"])
PROGRAMS = {"sanitized": "tests/seamfield-check-sanitized", "races": "seamfield-check"}
ENGINES = ["carve", "distance", "flow", "stencil", "fill", "msdf", "resample", "matte"]


def check(build, driver_folder, *arguments):
    command = [BUILD / PROGRAMS[build], "--small", "--require-gpu", *arguments]
    environment = dict(os.environ, LD_LIBRARY_PATH=driver_folder, OMP_NUM_THREADS="1")
    return subprocess.run(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )


@pytest.mark.parametrize("build", PROGRAMS)
@pytest.mark.parametrize("engine", ENGINES)
def test_kernels_agree_with_the_cpu(engine, build):
    result = check(build, BUILD / "tests/cuda-sim" / build, "--inputs", "14", engine)
    assert result.returncode == 0, result.stdout
    assert "Simulated driver" in result.stdout


def tool(variable, *arguments):
    command = [*shlex.split(os.environ[variable]), *arguments]
    return subprocess.run(command, cwd=BUILD, check=True, stderr=subprocess.PIPE, text=True)


SEAMS = "seam/search.cu"
SWEEP = "seam/sweep.cuh"
TRANSFORM = "distance/transform.cu"
FLOW = "gvf/iterations.cu"
ENGINE_OF = {SEAMS: "carve", SWEEP: "carve", TRANSFORM: "distance", FLOW: "flow"}
PLANTED_BUGS = {
    "one sum for all iterations": (
        FLOW, "warp_sums[iteration % 2]", "warp_sums[0]", "races", "a race"),
    "no barrier in a transpose": (TRANSFORM, "__syncthreads ();", "", "races", "a race|nothing"),
    "a short search": (TRANSFORM, "i <= last_column", "i < last_column", "races", "differs"),
    "no barrier between chunks": (SWEEP, "__syncthreads ();", "", "races", "a race|nothing wrote"),
    "one buffer for all chunks": (SWEEP, "[buffer]", "[0]", "races", "a race"),
    "no warp barrier": (SEAMS, "__syncwarp ();", "", "races", "a race"),
    "both halves write the middle": (
        SEAMS, "half == 0 || y != args.height / 2", "true", "races", "a race"),
    "a table half filled": (
        SWEEP, "threadIdx.x < SF_MARK_COUNT", "threadIdx.x < 1", "races", "nothing wrote"),
    "a barrier in a branch": (
        SEAMS, "__syncthreads ();", "if (threadIdx.x) __syncthreads ();", "sanitized", "only some"),
    "a partial shuffle": (SEAMS, "SF_WHOLE_WARP", "0xffff", "races", "less than a whole warp"),
    "too short a reduction": (SEAMS, "distance = 16", "distance = 1", "races", "differs"),
    "a column too many": (SEAMS, "32 * i < count", "32 * i <= count", "sanitized", "Sanitizer"),
    "shared memory overrun": (
        SWEEP, "[buffer]", "[buffer + 1]", "sanitized", "out of bounds"),
}


@pytest.mark.parametrize("bug", PLANTED_BUGS)
def test_planted_bug_is_caught(bug, tmp_path):
    file, right, wrong, build, report = PLANTED_BUGS[bug]
    source = (KERNELS / file).read_text()
    assert right in source

    # A header is found beside the copy of its .cu file first.
    module = Path(file).with_suffix(".cu")
    planted = tmp_path / ("bug.cu" if file == str(module) else file)
    planted.parent.mkdir(exist_ok=True)
    (tmp_path / "bug.cu").write_text((KERNELS / module).read_text())
    planted.write_text(source.replace(right, wrong))

    objects = (BUILD / "tests/cuda-sim" / build).rglob("*.o")
    others = [path for path in objects if not str(path).endswith(f"{module}.o")]
    tool(f"SIM_COMPILE_{build.upper()}", "-w", "-c", tmp_path / "bug.cu", "-o", tmp_path / "bug.o")
    driver = tmp_path / "libcuda.so.1"
    tool("SIM_LINK", tmp_path / "bug.o", *others, "-lboost_context", "-o", driver)

    result = check(build, tmp_path, "--inputs", "5", ENGINE_OF[file])
    assert result.returncode != 0
    assert re.search(report, result.stdout), result.stdout


@pytest.mark.parametrize("source", sorted(KERNELS.rglob("*.cu")), ids=lambda path: path.name)
def test_no_kernel_uses_local_memory(source):
    report = (BUILD / source.relative_to(KERNELS.parent)).with_suffix(".fatbin.log").read_text()
    sizes = re.findall(r"(\d+) bytes (?:stack frame|spill)", report)
    assert set(sizes) == {"0"}, report
