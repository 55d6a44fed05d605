"""Holds the C sources to their layers, and finds circles between them.

A unit is a .c file with its header and its variants: for SIMD, for CUDA, for a system, or for a
build without a library. It depends on the units whose headers it includes, and on those that define
a function or a table that it uses.
"""

import graphlib
import os
import re
from pathlib import Path

import pytest

ROOT = Path(os.environ["SOURCE_DIR"])
WITHOUT_CIRCLES = ["kernels", "filters", "batch", "ui", "plugin"]

# What a folder's files must not include.
FORBIDDEN = {
    "kernels/": r"(batch|filters|plugin|ui)/|(glib|gobject|gio|gmodule|gtk|gdk|gegl|babl|libgimp)",
    "kernels/core/": r"kernels/(?!core/)",
    "kernels/stencil/": r"kernels/(?!core/|stencil/)",
    "kernels/fill/": r"kernels/(?!core/|stencil/|fill/)",
    "kernels/resample/": r"kernels/retarget/",
    "kernels/reframe/": r"kernels/(retarget|seam)/",
    "kernels/saliency/": r"kernels/(reframe|retarget|scene|seam|warp)/",
    "kernels/scene/": r"kernels/(reframe|retarget|seam|warp)/",
    "kernels/seam/": r"kernels/(reframe|retarget|saliency|scene|warp)/",
    "kernels/warp/": r"kernels/(reframe|retarget|seam)/",
    "filters/": r"(batch|plugin|ui)/|(gtk|gdk|gegl|libgimp)",
    "ui/": r"(batch|plugin)/",
    "batch/": r"ui/|gtk|libgimp/gimpui",
}

SOURCES = {
    str(path.relative_to(ROOT)): re.sub(r"/\*.*?\*/", "", path.read_text(), flags=re.S)
    for folder in ("kernels", "filters", "batch", "ui", "plugin")
    for path in (ROOT / folder).rglob("*")
    if path.suffix in (".c", ".h", ".cu", ".cuh")
}

# In GNU style, a definition's name starts a line, and its body is indented.
DEFINITION = re.compile(
    r"^(?!static|SF_INLINE).*\n(sf_\w+) \(|^(?!static)\w.* \*?(sf_\w+)(?:\[\w*\])? =", re.M)
DEFINERS = [
    (function or table, file)
    for file, text in SOURCES.items()
    for function, table in DEFINITION.findall(text)
]


def includes(file):
    """Ours are named from the root, and all others as they are written."""
    for name in re.findall(r'^#include ["<](.+)[">]', SOURCES[file], re.M):
        yield f"kernels/{name}" if f"kernels/{name}" in SOURCES else name


def dependencies(file):
    bodies = "\n".join(line for line in SOURCES[file].splitlines() if line.startswith(" "))
    own = {name for name, definer in DEFINERS if definer == file}
    used = set(re.findall(r"\bsf_\w+", bodies)) - own
    return {*includes(file), *(definer for name, definer in DEFINERS if name in used)}


def unit(file):
    return re.sub(r"(-simd|-avx2|-neon|-cuda|-absent|-posix|-windows.*)?\.\w+$", "", file)


def files_in(folder):
    files = [file for file in SOURCES if file.startswith(folder)]
    assert files
    return files


@pytest.mark.parametrize("folder", WITHOUT_CIRCLES)
def test_no_circle(folder):
    graph = graphlib.TopologicalSorter()
    for file in files_in(folder):
        graph.add(unit(file), *{unit(other) for other in dependencies(file)} - {unit(file)})
    graph.prepare()  # raises a CycleError that lists the circle


@pytest.mark.parametrize("folder", FORBIDDEN)
def test_layers(folder):
    assert [
        (file, other)
        for file in files_in(folder)
        for other in includes(file)
        if re.match(FORBIDDEN[folder], other)
    ] == []


def test_a_call_counts_without_an_include():
    assert "kernels/retarget/stage-warp.c" in dependencies("kernels/retarget/plan-warp.c")


def test_one_file_knows_the_operating_system():
    assert {
        unit(file)
        for file in files_in("kernels/")
        if any(re.match(r"sys/|(dlfcn|pthread|time|unistd|windows)\.h", name)
               for name in includes(file))
    } == {"kernels/core/os"}


def test_gpu_code_calls_nothing_that_libraries_round_differently():
    files = [file for file in SOURCES if file.endswith(".cu")]
    for file in files:  # grows by what they include
        files += [name for name in includes(file) if name in SOURCES and name not in files]

    inexact = r"\b(exp\w?|log\d*|pow|cbrt|hypot|a?(sin|cos|tan)h?|atan2|rsqrt)f? \("
    assert [file for file in files if re.search(inexact, SOURCES[file])] == []
