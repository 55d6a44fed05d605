"""Each write of --in-place fails in turn: every file lies on a disk of its own, a page larger than
the last. The disks are mounted in a namespace, so this needs no privileges and leaves nothing."""

import os
import subprocess
from pathlib import Path

import pytest
from command import ENVIRONMENT, complaints, noise, save, tool
from PIL import Image

PAGE = os.sysconf("SC_PAGE_SIZE")
KINDS = ["png", "jpg", "tif", "webp", "gif", "jxl", "avif", "heic", "bmp", "tga", "qoi", "ppm",
         "ico", "psd", "sgi"]
AMPLE = 64
SPARE_PAGES = [0, 1, 2, 3, 4, AMPLE]

# The temporary folder is full as well.
SCRIPT = """set -e
mount -t tmpfs -o size=1 full tmp
head -c 100000 /dev/zero >tmp/filling || :
for disk in disks/*; do
  name=${disk#*/} && name=${name%-*}
  mount -t tmpfs -o "size=$(cat "$disk/size")" small "$disk"
  cp "$name" "$disk"
done
TMPDIR=$PWD/tmp seamfield resize --method seams --width 128 --in-place --recursive disks || :
cp -R disks after"""


def make_inputs():
    """A result takes four pages without compression, and its metadata one more."""
    exif = Image.Exif()
    exif[0x013b] = "Somebody " * (PAGE // 9)
    pixels = noise(PAGE // 100, 32, 3)
    save("a.jpg", pixels, exif=exif, quality=100)
    for kind in ("png", "tif", "webp", "gif", "bmp", "tga", "ppm", "sgi"):
        save(f"a.{kind}", pixels, exif=exif, lossless=True)
    for line in ("cjxl -d 0 a.ppm a.jxl", "heif-enc -L -A a.png -o a.avif",
                 "heif-enc -L a.png -o a.heic",
                 *(f"magick a.ppm a.{kind}" for kind in ("qoi", "ico", "psd"))):
        tool(line)


@pytest.fixture(scope="module")
def said(tmp_path_factory):
    if subprocess.run(["unshare", "--map-root-user", "--mount", "true"]).returncode:
        pytest.skip("this system allows no user namespaces")
    os.chdir(tmp_path_factory.mktemp("full"))
    make_inputs()
    os.mkdir("tmp")
    for kind in KINDS:
        for spare in SPARE_PAGES:
            disk = Path(f"disks/a.{kind}-{spare}")
            disk.mkdir(parents=True)
            (disk / "size").write_text(str(os.path.getsize(f"a.{kind}") + spare * PAGE))
    run = subprocess.run(["unshare", "--map-root-user", "--mount", "sh", "-c", SCRIPT], check=True,
                         env=ENVIRONMENT, stderr=subprocess.PIPE, text=True, timeout=600)
    return complaints(run.stderr)


@pytest.mark.parametrize("kind", KINDS)
def test_file_is_the_original_or_the_whole_result(kind, said):
    name = f"a.{kind}"
    original, whole = Path(name).read_bytes(), Path(f"after/{name}-{AMPLE}/{name}").read_bytes()
    assert f"disks/{name}-{AMPLE}/{name}" not in said, said[f"disks/{name}-{AMPLE}/{name}"]
    assert whole != original and f"disks/{name}-0/{name}" in said

    for spare in SPARE_PAGES:
        message = said.get(f"disks/{name}-{spare}/{name}")
        assert os.listdir(f"after/{name}-{spare}") == [name]
        assert Path(f"after/{name}-{spare}/{name}").read_bytes() == (original if message else whole)
        assert not message or "disk full" in message
