"""A result is faithful to its input, or refused. One run of the command takes all the inputs."""

import os
import struct
from pathlib import Path

import numpy as np
import pytest
from command import (SOURCE, complaints, frames_of, in_gimp, noise, open_any, pixels_of,
                     rows_come_from, save, save_frames, seamfield, tool, wide_profile)
from PIL import Image, PngImagePlugin

XMP = (b'<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/'
       b'22-rdf-syntax-ns#"><rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/" '
       b'dc:source="VP8 and more"/></rdf:RDF></x:xmpmeta>')
EXACT = ["deep.png", "float.tif", "alpha.png", "grey-alpha.png", "palette.png", "palette-gamma.png",
         "palette-clear.png", "palette-soft.png", "palette-wide.png", "offset.png", "linear.png",
         "interlaced.png", "lossless.webp", "lossless-xmp.webp", "lossless.jxl", "lossless.avif",
         "lossless.heic", "plain.bmp", "alpha.bmp", "palette.bmp", "alpha.tga", "grey.tga",
         "alpha.qoi", "plain.ppm", "deep.pgm", "plain.pcx", "plain.sgi", "plain.psd", "bilevel.pbm",
         "palette.tif", "bilevel.tif", "alpha.tif", "still.gif", "clear.gif", "png-inside.jpg",
         "webp-inside"]
CUT = ["deep.png", "photo.jfif", "frames.gif", "lossless.webp", "lossless.jxl", "lossless.avif",
       "float.tif", "pages.tif", "plain.bmp", "alpha.tga", "alpha.qoi", "plain.ppm", "sizes.ico",
       "plain.psd", "layers.xcf", "plain.pcx"]
REFUSED = {"animated.png": "several frames", "animated.jxl": "several frames",
           "two.heic": "several frames", "cmyk.tif": "CMYK without", "drawn.svg": "--format png",
           "cmyk.psd": "CMYK without", "flipped-bit.png": "damaged"}


def chunks(**contents):
    info = PngImagePlugin.PngInfo()
    for name, data in contents.items():
        info.add(name.encode(), data)
    return info


def make_stills():
    rgba = noise(24, 40, 4)
    rgba[:, :8, 3] = 0
    palette = Image.fromarray(noise(24, 40, 3)).quantize(32)
    save("deep.png", noise(24, 40, dtype=np.uint16))
    save("float.tif", noise(24, 40).astype(np.float32) / 100 - 0.5)
    save("grey-alpha.png", noise(24, 40, 2))
    save("grey.tga", noise(24, 40))
    save("bilevel.pbm", noise(24, 40) > 127)
    save("bilevel.tif", noise(24, 40) > 127, compression="group4")
    for name in ("alpha.png", "alpha.tga", "alpha.tif"):
        save(name, rgba)
    for name in ("plain.bmp", "plain.ppm", "plain.pcx", "plain.sgi", "rgb.png"):
        save(name)
    for name in ("palette.png", "palette.bmp", "palette.tif", "still.gif"):
        palette.save(name)
    palette.save("clear.gif", transparency=3)
    palette.save("palette-clear.png", transparency=3)
    palette.save("palette-soft.png", transparency=bytes(range(0, 256, 8)))
    palette.save("palette-gamma.png", pnginfo=chunks(gAMA=struct.pack(">I", 100000)))
    palette.save("palette-wide.png", icc_profile=wide_profile())
    save("linear.png", pnginfo=chunks(gAMA=struct.pack(">I", 100000)))
    save("lossless.webp", rgba, lossless=True, exact=True)
    save("lossless-xmp.webp", lossless=True, xmp=XMP)
    save("png-inside.jpg", format="png")
    save("webp-inside", format="webp", lossless=True)
    for name in ("photo.jfif", "no-extension"):
        save(name, format="jpeg")
    for line in ("magick rgb.png -interlace PNG interlaced.png", "magick alpha.png alpha.bmp",
                 "magick rgb.png -repage +7+5 offset.png", "magick alpha.png alpha.qoi",
                 "magick deep.png deep.pgm", "magick rgb.png plain.psd",
                 "cjxl -d 0 rgb.png lossless.jxl", "cjxl -d 0 deep.png deep.jxl",
                 "cjxl -d 1 rgb.png lossy.jxl", "heif-enc -L -A rgb.png -o lossless.avif",
                 "heif-enc -L rgb.png -o lossless.heic", "heif-enc rgb.png rgb.png -o two.heic",
                 "magick rgb.png -colorspace cmyk cmyk.psd",
                 "magick rgb.png PNG48:rgb16.png", "heif-enc -A -b 10 rgb16.png -o ten.avif"):
        tool(line)
    photo = Image.open(SOURCE / "tests/data/rocket.jpg").resize((40, 24)).convert("CMYK")
    photo.save("cmyk.jpg", quality=100)
    photo.save("cmyk.tif")
    for turn in (3, 6):
        save(f"turned-{turn}.tif", tiffinfo={0x0112: turn})
    Path("drawn.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>')


def make_sequences():
    frames = [noise(24, 40) // 64 * step for step in (80, 40, 20)]
    save_frames("frames.gif", frames, duration=[70, 0, 250])
    save_frames("loop-forever.gif", frames, loop=0)
    save_frames("loop-2.gif", frames, loop=2)
    save_frames("loop-3.webp", frames, loop=3, lossless=True, duration=[70, 30, 250])
    save_frames("animated.png", frames, duration=50)
    tool("cjxl animated.png animated.jxl")
    save_frames("own-palettes.gif", [Image.fromarray(noise(24, 40, 3) >> shift).quantize(256)
                                     for shift in range(3)])
    for disposal in ("None", "Background", "Previous"):
        sprites = (f"( -size 6x6 xc:{color} -repage 40x24+{8 * i}+4 -set dispose {disposal} )"
                   for i, color in enumerate(("red", "lime", "blue")))
        tool(f"magick still.gif {' '.join(sprites)} dispose-{disposal}.gif")
    icons = [Image.fromarray(noise(side, side, 4)) for side in (48, 32, 16)]
    icons[0].save("sizes.ico", sizes=[icon.size for icon in icons], append_images=icons[1:])
    flat = Image.fromarray(noise(32, 32, 4) & 128).point(lambda value: 255 * bool(value))
    flat.save("flat.ico", sizes=[flat.size])
    save_frames("pages.tif", [noise(24, 40), noise(32, 32, 3), noise(8, 20, dtype=np.uint16),
                              noise(12, 16) > 127, noise(4, 8)])
    in_gimp("""
image = Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, Gio.File.new_for_path("rgb.png"))
Gimp.file_save(Gimp.RunMode.NONINTERACTIVE, image, Gio.File.new_for_path("thumbnail.tif"), None)
layer = image.get_layers()[0].copy()
image.insert_layer(layer, None, 0)
layer.resize(20, 12, 0, 0)
layer.set_offsets(10, 6)
for name in ("layers.xcf", "layers.psd", "layers.tif"):
    Gimp.file_save(Gimp.RunMode.NONINTERACTIVE, image, Gio.File.new_for_path(name), None)""")


@pytest.fixture(scope="module")
def said(tmp_path_factory):
    """What the command has said about each file. The results are in the folder "out"."""
    os.chdir(tmp_path_factory.mktemp("formats"))
    make_stills()
    make_sequences()
    for name in CUT:
        whole = Path(name).read_bytes()
        Path(f"cut-{name}").write_bytes(whole[:len(whole) * 3 // (4 if "psd" not in name else 8)])
    damaged = bytearray(Path("rgb.png").read_bytes())
    damaged[1000] ^= 1
    Path("flipped-bit.png").write_bytes(damaged)
    report = seamfield("resize --width 75% --method seams --output-dir out .", status=1)
    return {name[2:]: message for name, message in complaints(report).items()}


def rgba16(path):
    """By ImageMagick, which reads more than Pillow."""
    width, height = map(int, tool(f"magick identify -format %w_%h {path}[0]").split(b"_"))
    return np.frombuffer(tool(f"magick {path}[0] -depth 16 rgba:-"), "u2").reshape(height, width, 4)


@pytest.mark.parametrize("name", EXACT)
def test_format_depth_and_values_are_kept(name, said):
    assert name not in said
    source, result = open_any(name), open_any(f"out/{name}")
    assert (result.format, result.size) == (source.format, (30, 24))
    if name in ("alpha.bmp", "palette-soft.png"):
        assert rows_come_from(rgba16(f"out/{name}"), rgba16(name))
        return
    assert result.mode == source.mode and result.getpalette() == source.getpalette()
    assert rows_come_from(np.array(result), np.array(source))
    for key in ("gamma", "icc_profile", "transparency"):
        assert result.info.get(key) == source.info.get(key) or name == "plain.psd"


def test_nothing_else_has_failed(said):
    expected = {*REFUSED, *(f"cut-{name}" for name in CUT), "cmyk.jpg", "layers.tif"}
    assert [(name, said[name]) for name in said.keys() - expected] == []
    assert set(os.listdir("out")) >= set(os.listdir()) - {*said, "out", "decoded.png"}


@pytest.mark.parametrize("name", [*REFUSED, *(f"cut-{name}" for name in CUT)])
def test_refusal_names_the_cause(name, said):
    cause = REFUSED.get(name) or ("damaged" if "damaged" in said[name] else "GIMP cannot read")
    assert cause in said[name] and not Path("out", name).exists()


@pytest.mark.parametrize("name", ["photo.jfif", "no-extension"])
def test_format_is_the_one_that_was_read(name, said):
    assert Image.open(f"out/{name}").format == "JPEG"


def test_depth_is_the_file_s_and_not_gimp_s(said):
    assert rows_come_from(pixels_of("out/deep.jxl"), pixels_of("deep.png"))
    assert b"lossy, 8-bit" in tool("jxlinfo out/lossy.jxl")
    assert b"bit depth: 10" in tool("heif-info out/ten.avif")


def test_cmyk_looks_as_in_a_browser(said):
    source, result = pixels_of("cmyk.jpg", "RGB"), pixels_of("out/cmyk.jpg")
    assert "The result is RGB" in said["cmyk.jpg"]
    assert abs(result[:, 0].astype(int) - source[:, 0]).mean() < 3


@pytest.mark.parametrize("turn, quarters", [(3, 2), (6, 3)])
def test_tiff_is_turned_upright_once(turn, quarters, said):
    assert rows_come_from(pixels_of(f"out/turned-{turn}.tif"), np.rot90(noise(24, 40, 3), quarters))


@pytest.mark.parametrize("name", ["frames.gif", "own-palettes.gif", "loop-3.webp",
                                  "dispose-None.gif", "dispose-Background.gif",
                                  "dispose-Previous.gif"])
def test_each_frame_looks_as_it_did(name, said):
    def shown(path):
        count = Image.open(path).n_frames
        pixels = np.frombuffer(tool(f"magick {path} -coalesce -depth 8 rgba:-"), np.uint8)
        pixels = pixels.reshape(count, 24, -1, 4)
        return pixels * (pixels[..., 3:] > 0)
    source, result = shown(name), shown(f"out/{name}")
    assert result.shape == (len(source), 24, 30, 4)
    assert rows_come_from(np.dstack(result), np.dstack(source))


@pytest.mark.parametrize("name", ["frames.gif", "loop-forever.gif", "loop-2.gif", "loop-3.webp"])
def test_timing_and_loops_are_kept(name, said):
    def timing(image):
        return [(image.seek(i), image.load() and None, image.info.get("duration", 0),
                 image.info.get("loop")) for i in range(image.n_frames)]
    assert timing(Image.open(f"out/{name}")) == timing(Image.open(name))


def test_thumbnail_is_no_page(said):
    assert Image.open("thumbnail.tif").n_frames == 2
    result, = frames_of("out/thumbnail.tif", "RGB")
    assert rows_come_from(result, noise(24, 40, 3))


def test_each_page_is_a_picture_of_its_own(said):
    source, result = frames_of("pages.tif", None), frames_of("out/pages.tif", None)
    assert [page.shape[1] for page in result] == [30, 24, 15, 12, 6]
    assert all(map(rows_come_from, result, source))


@pytest.mark.parametrize("name, sides", [("sizes.ico", (16, 32, 48)), ("flat.ico", (32,))])
def test_each_size_of_an_icon_is_too(name, sides, said):
    source, result = Image.open(name).ico, Image.open(f"out/{name}").ico
    assert result.sizes() == {(side * 3 // 4, side) for side in sides}
    for side in sides:
        pixels = [np.array(icon.getimage((width, side)).convert("RGBA"))
                  for icon, width in ((result, side * 3 // 4), (source, side))]
        assert rows_come_from(*(each * (each[..., 3:] > 0) for each in pixels))


def test_layers_stay_layers(said):
    in_gimp("""
for kind in ("xcf", "psd", "tif"):
    image = Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, Gio.File.new_for_path(f"out/layers.{kind}"))
    top, bottom = image.get_layers()
    assert (image.get_width(), bottom.get_width(), top.get_offsets()[2]) == (30, 30, 6), kind""")
