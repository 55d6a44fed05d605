"""The numbers in a file mean what its tags say, as other decoders read them."""

import io
import os
import struct
from pathlib import Path

import numpy as np
import pytest
from command import (SOURCE, complaints, noise, open_any, pixels_of, rows_come_from, save,
                     seamfield, tool, wide_profile)
from parts import chunks_of, encoded, exr, with_chunks
from PIL import Image, ImageCms, ImageOps

SEAMS = "resize --method seams --width 75%"
GREEN = np.full((24, 40, 3), (60, 160, 80), np.uint8)
LIGHT = {b"cLLI": struct.pack(">II", 10000000, 2500000),
         b"mDCV": struct.pack(">8H2I", 35400, 14600, 8500, 39850, 6550, 2300, 15635, 16450,
                              10000000, 50)}


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def to_linear(value):
    return np.where(value <= 0.04045, value / 12.92, ((value + 0.055) / 1.055) ** 2.4)


def to_srgb(linear):
    return 255 * np.where(linear <= 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)


def look_of(path):
    """The first pixel in sRGB, by the file's profile."""
    image = open_any(path)
    profile = image.info.get("icc_profile")
    image = image.convert("RGB")
    return np.array(ImageCms.profileToProfile(
        image, io.BytesIO(profile), ImageCms.createProfile("sRGB")) if profile else image)[0, 0]


P3_TO_SRGB = np.array([[1.2249, -0.2247, 0], [-0.0420, 1.0419, 0], [-0.0197, -0.0786, 1.0979]])
LOOKS = {"cicp": ((b"cICP", bytes([12, 13, 0, 1])),
                  to_srgb(np.maximum(P3_TO_SRGB @ to_linear(GREEN[0, 0] / 255), 0))),
         "gamma": ((b"gAMA", struct.pack(">I", 100000)), to_srgb(GREEN[0, 0] / 255))}


@pytest.mark.parametrize("kind", ["jpg", "webp", "tif", "gif"])
def test_tags_of_png_become_a_profile_or_are_applied(kind):
    for name, (chunk, _) in LOOKS.items():
        Path(f"{name}.png").write_bytes(with_chunks(encoded(GREEN, "png"), chunk))
    seamfield(f"{SEAMS} --format {kind} --output-dir out cicp.png gamma.png")
    for name, (_, look) in LOOKS.items():
        result = look_of(f"out/{name}.{kind}")
        assert abs(to_linear(result / 255) - to_linear(look / 255)).max() < 0.01


def test_hdr_is_kept_through_every_format_that_holds_it():
    pixels = noise(24, 40, dtype=np.uint16) & 0xf000
    Path("a.png").write_bytes(with_chunks(encoded(pixels, "png"), (b"cICP", bytes([9, 16, 0, 1])),
                                          *LIGHT.items()))
    assert "high dynamic range" in seamfield(f"{SEAMS} --format jpg --output-dir o a.png", status=1)
    seamfield(f"{SEAMS} --output-dir png a.png")
    seamfield(f"{SEAMS} --format avif --quality 99 --output-dir avif a.png")
    seamfield(f"{SEAMS} --format png --output-dir back avif/a.avif")
    for path in "png/a.png", "back/a.png":
        assert chunks_of(Path(path).read_bytes()).items() >= {
            b"cICP": bytes([9, 16, 0, 1]), **LIGHT}.items()
    boxes = tool("heif-info -d avif/a.avif")
    assert b"transfer_characteristics: 16" in boxes and b"max_content_light_level: 1000" in boxes

    save("flat.ppm", GREEN)
    tool("cjxl -d 1 -x color_space=RGB_D65_202_Rel_PeQ flat.ppm pq.jxl")
    seamfield(f"{SEAMS} --output-dir jxl pq.jxl")
    assert b"Rec.2100 primaries, PQ" in tool("jxlinfo jxl/pq.jxl")
    assert abs(pixels_of("jxl/pq.jxl").mean((0, 1)) - GREEN[0, 0]).max() <= 3


def test_lossy_jpeg_xl_keeps_its_profile():
    save("a.png", GREEN, icc_profile=wide_profile())
    tool("cjxl -d 1 a.png a.jxl")
    seamfield(f"{SEAMS} --format png --output-dir out a.jxl")
    assert abs(pixels_of("out/a.png").astype(int) - GREEN[0, 0]).max() <= 3
    assert abs(look_of("out/a.png").astype(int) - look_of("a.png")).max() <= 4


def test_premultiplied_alpha():
    save("stored.png", np.full((24, 40, 4), (102, 77, 51, 128), np.uint8))
    tool("heif-enc -L -A --premultiplied-alpha stored.png -o a.avif")
    tool("heif-enc -L --premultiplied-alpha stored.png -o b.heic")
    save("straight.png", np.full((24, 40, 4), (204, 153, 102, 128), np.uint8))
    extra_samples = struct.pack("<HHI", 338, 3, 1)
    Path("c.tif").write_bytes(encoded(pixels_of("stored.png"), "tiff").replace(
        extra_samples + b"\2", extra_samples + b"\1"))
    planes = [*to_linear(np.array([204, 153, 102]) / 255) * 0.5, 0.5]
    Path("d.exr").write_bytes(exr({n: np.full((24, 40), v) for n, v in zip("RGBA", planes)}))

    seamfield(f"{SEAMS} --format png --quality 99 --output-dir out a.avif b.heic c.tif d.exr")
    for name in "abcd":
        assert abs(look_of(f"out/{name}.png") - np.array([204, 153, 102])).max() < 3
        assert abs(pixels_of(f"out/{name}.png")[0, 0, 3] - 127.5) < 1

    seamfield(f"{SEAMS} --format exr --output-dir exr straight.png d.exr")
    for name in "straight", "d":
        tool(f"vips copy exr/{name}.exr {name}.raw")
        assert abs(np.fromfile(f"{name}.raw", np.float32)[:4] - planes).max() < 0.01


def test_a_palette_keeps_its_colours_under_any_tag():
    palette = Image.fromarray(noise(24, 40, 3)).quantize(8)
    soft = {"transparency": bytes(range(100, 180, 10))}
    palette.save("wide.png", icc_profile=wide_profile(), **soft)
    palette.save("gamma.png", **soft)
    Path("gamma.png").write_bytes(with_chunks(Path("gamma.png").read_bytes(), LOOKS["gamma"][0]))
    seamfield(f"{SEAMS} --output-dir out wide.png gamma.png")
    for name, key in ("wide.png", "icc_profile"), ("gamma.png", "gamma"):
        assert rows_come_from(pixels_of(f"out/{name}", "RGBA"), pixels_of(name, "RGBA"))
        assert Image.open(f"out/{name}").info[key] == Image.open(name).info[key]


def test_every_orientation_and_layout_of_tiff():
    for turn in range(1, 9):
        save(f"in/turn-{turn}.tif", tiffinfo={0x0112: turn})
    save("rgb.png")
    layouts = {"planes": "-interlace plane", "tiles": "-define tiff:tile-geometry=16x16",
               "big": "-define tiff:endian=msb -depth 16", "twelve": "-depth 12",
               "white": "-colorspace gray -depth 4 -define quantum:polarity=min-is-white"}
    for name, options in layouts.items():
        tool(f"magick rgb.png {options} in/{name}.tif")
    assert not complaints(seamfield("resize --width 100% --format png --output-dir out in"))

    for turn in range(1, 9):
        stored = Image.fromarray(noise(24, 40, 3))
        stored.getexif()[0x0112] = turn
        assert np.array_equal(pixels_of(f"out/turn-{turn}.png"), ImageOps.exif_transpose(stored))
    assert np.array_equal(pixels_of("out/white.png"), pixels_of("in/white.tif"))
    for name in layouts.keys() - {"white"}:  # which ImageMagick does not invert
        expected, result = (np.frombuffer(tool(f"magick {path} -depth 16 rgb:-"), np.uint16)
                            for path in (f"in/{name}.tif", f"out/{name}.png"))
        assert abs(expected.astype(int) - result).max() <= 1


def test_the_tiles_of_a_grid_are_one_picture():
    """libheif hides its tiles, but other encoders do not, so their flags are cleared."""
    save("a.png", noise(64, 128, 3))
    tool("heif-enc -L -A --cut-tiles 64 a.png -o a.avif")
    file = Path("a.avif").read_bytes()
    assert file.count(b"infe\2\0\0\1") == 2
    Path("a.avif").write_bytes(file.replace(b"infe\2\0\0\1", b"infe\2\0\0\0"))
    seamfield(f"{SEAMS} --output-dir out a.avif")
    assert rows_come_from(pixels_of("out/a.avif"), noise(64, 128, 3))


def test_heic_keeps_about_its_own_quality_and_size():
    Image.open(SOURCE / "tests/data/rocket.jpg").save("a.png")
    tool("heif-enc -q 50 a.png -o a.heic")
    seamfield("reframe --width 95% --no-allow-warp --no-allow-extend --anchor left --output-dir o "
              "a.heic")
    result = pixels_of("o/a.heic").astype(float)
    assert 0.7 < os.path.getsize("o/a.heic") / os.path.getsize("a.heic") < 1.4
    assert (result - pixels_of("a.heic")[:, :result.shape[1]]).std() < 4


def test_gif_gets_a_good_palette():
    Image.open(SOURCE / "tests/data/rocket.jpg").convert("RGB").save("a.png", icc_profile=None)
    seamfield("resize --width 100% --format gif --output-dir out a.png")
    source = Image.open("a.png")
    theirs = np.array(source.quantize(256, dither=Image.Dither.NONE).convert("RGB"))
    ours, exact = pixels_of("out/a.gif", "RGB"), np.array(source, float)
    assert (ours - exact).std() < (theirs - exact).std()
