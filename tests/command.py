"""Runs the seamfield command, and makes and reads its files with other people's programs."""

import functools
import os
import re
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image, ImageCms, ImageSequence

SOURCE = Path(os.environ["SOURCE_DIR"])
BUILD = Path(os.environ["BUILD_DIR"])
STAGE = BUILD / "stage"

# The command finds a GIMP that has the built plug-in, and none of the user's settings.
ENVIRONMENT = {
    **os.environ, "PATH": f"{BUILD}:{os.environ['PATH']}", "SEAMFIELD_STAGE": str(STAGE),
    "GIMP3_DIRECTORY": f"{STAGE}/profile", "GIMP3_SYSCONFDIR": f"{SOURCE}/scripts",
    "XDG_DATA_HOME": f"{STAGE}/data", "XDG_CACHE_HOME": f"{STAGE}/cache", "LD_LIBRARY_PATH": "",
    "XDG_STATE_HOME": f"{STAGE}/state",
    "CUDA_VISIBLE_DEVICES": "", "LC_ALL": "C.UTF-8",
    "GIMP_PLUGIN_DEBUG": "seamfield,fatal-criticals"}


def seamfield(options, *words, status=0, stdin=b"", **variables):
    """Returns what it has printed. A status of None accepts failed files."""
    result = subprocess.run(["seamfield", *options.split(), *words], input=stdin, timeout=300,
                            env={**ENVIRONMENT, **variables}, capture_output=True)
    output = os.fsdecode(result.stdout + result.stderr)
    assert result.returncode in ((0, 1) if status is None else (status,)), output
    return output


def in_one_gimp(*batches):
    """Runs command lines, each with one file or folder at its end, by plug-in-seamfield-batch.
    Returns the error of each, or an empty string."""
    code = f"""
import json
batch, errors = Gimp.get_pdb().lookup_procedure("plug-in-seamfield-batch"), []
for verb, *options, path in map(str.split, {batches!r}):
    config = batch.create_config()
    for name, value in (("filter", verb), ("options", options), ("files", [path])):
        config.set_property(name, value)
    failed = batch.run(config).index(0) != Gimp.PDBStatusType.SUCCESS
    errors.append(Gimp.get_pdb().get_last_error() if failed else "")
open("errors", "w").write("\\0".join(errors))"""
    in_gimp(code)
    return Path("errors").read_text().split("\0")


def in_gimp(code):
    subprocess.run([SOURCE / "scripts/headless-gimp", BUILD, "python-fu-eval", code], check=True,
                   env={**ENVIRONMENT, "BABL_LUT": "0"}, timeout=300)


def complaints(report):
    """What it has said about each file."""
    said = {}
    for name, message in re.findall(r"^seamfield: (.*?): (.*)", report, re.MULTILINE):
        said[name] = said.get(name, "") + message
    return said


def tool(line):
    return subprocess.run(line.split(), check=True, capture_output=True).stdout


def noise(*shape, dtype=np.uint8):
    return np.random.default_rng(0).integers(0, np.iinfo(dtype).max, shape, dtype)


def save(path, pixels=None, **options):
    Path(path).parent.mkdir(exist_ok=True, parents=True)
    Image.fromarray(noise(24, 40, 3) if pixels is None else pixels).save(path, **options)


def save_frames(path, frames, **options):
    Path(path).parent.mkdir(exist_ok=True, parents=True)
    first, *rest = (Image.fromarray(f) if isinstance(f, np.ndarray) else f for f in frames)
    first.save(path, save_all=True, append_images=rest, **options)


def open_any(path):
    """Pillow's image of a file, by way of a PNG if it cannot read the format."""
    decoder = {".jxl": "djxl", ".avif": "heif-dec", ".heic": "heif-dec"}.get(Path(path).suffix)
    if decoder:
        tool(f"{decoder} {path} decoded.png")
        with Image.open("decoded.png") as image:
            image.getexif()
            return image.copy()
    return Image.open(path)


def pixels_of(path, mode=None):
    image = open_any(path)
    return np.array(image.convert(mode) if mode else image)


def frames_of(path, mode="RGBA"):
    return [np.array(frame.convert(mode)) for frame in ImageSequence.Iterator(Image.open(path))]


def rows_come_from(result, source):
    """Whether each row is its source's, with some pixels left out."""
    def is_subsequence(short, long):
        remaining = iter(long.tolist())
        return all(pixel in remaining for pixel in short.tolist())
    return (result.dtype == source.dtype and len(result) == len(source)
            and all(map(is_subsequence, result, source)))


@functools.cache
def own_profile():
    """sRGB under another name."""
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return profile.replace("sRGB".encode("utf-16-be"), "Mine".encode("utf-16-be"))


def wide_profile():
    """Adobe RGB."""
    return Image.open(SOURCE / "tests/data/rocket.jpg").info["icc_profile"]
