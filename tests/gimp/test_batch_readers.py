"""The readers under ASan and UBSan, on whole and on damaged files. Those files stay in the build
folder's corpus-readers, from where make fuzz goes on."""

import os
import subprocess
from pathlib import Path

from command import BUILD, noise, save, save_frames, tool, wide_profile
from parts import dataset, encoded, exr, psd, resources, with_chunks, with_segments, xmp
from PIL import Image


def test_no_bytes_upset_a_reader(monkeypatch, tmp_path):
    seeds = BUILD / "corpus-readers"
    seeds.mkdir(exist_ok=True)
    monkeypatch.chdir(seeds)
    pixels = noise(16, 24, 3)
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x013b: "Somebody", 0x8769: {0xa001: 2}})
    exif = exif.tobytes()
    packet = xmp('<dc:title><rdf:Alt><rdf:li xml:lang="en">A&amp;B</rdf:li></rdf:Alt></dc:title>')

    for kind in "png", "webp", "tif":
        save(f"tagged.{kind}", noise(16, 24, 4), exif=exif, xmp=packet, icc_profile=wide_profile())
    for kind in "gif", "webp", "tif":
        save_frames(f"frames.{kind}", [pixels, pixels // 2], loop=2, comment=b"Hello")
    Image.fromarray(pixels).quantize(9).save("palette.png", transparency=3)
    Image.fromarray(pixels).convert("CMYK").save("cmyk.jpg", progressive=True)
    Path("tagged.jpg").write_bytes(with_segments(
        encoded(pixels, exif=exif, xmp=packet),
        (0xed, b"Photoshop 3.0\0" + resources((1028, dataset(25, b"word"))))))
    Path("gamma.png").write_bytes(with_chunks(encoded(pixels, "png"), (b"gAMA", b"\0\1\0\0")))
    Path("drawn.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">'
                                 '<circle r="5"/></svg>')
    for line in ("cjxl tagged.png tagged.jxl", "heif-enc -A tagged.png -o tagged.avif",
                 "magick gamma.png -depth 12 -interlace plane planes.tif",
                 "magick gamma.png -monochrome -define tiff:tile-geometry=16x16 tiles.tif"):
        tool(line)
    read = sorted(path.name for path in Path().glob("*.*") if path.stem != "header")

    Path("header.psd").write_bytes(psd(pixels, [(pixels, (b"lyid", bytes(4)))]))
    Path("header.exr").write_bytes(exr({"Y": pixels[..., 0]}))
    for kind in "bmp", "tga", "ico", "ppm", "pam", "pfm", "pcx", "sgi", "qoi":
        tool(f"magick gamma.png header.{kind}")

    (tmp_path / "known").write_text("leak:GifMakeMapObject\n")  # which giflib itself loses
    printed = subprocess.run(
        [BUILD / "tests/batch/sanitized-readers", *read, *Path().glob("header.*")], check=True,
        stdout=subprocess.PIPE, env={**os.environ, "G_DEBUG": "fatal-warnings", "BABL_LUT": "0",
                                     "BABL_TOLERANCE": "0",
                                     "LSAN_OPTIONS": f"suppressions={tmp_path}/known"}).stdout
    assert int(printed) == len(read)
