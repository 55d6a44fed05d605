"""Files that other programs have packed, annotated or added to, as an archive holds them."""

import base64
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from command import (complaints, noise, own_profile, pixels_of, save, save_frames, seamfield, tool,
                     wide_profile)
from PIL import Image, PngImagePlugin

SHRINK = "reframe --width 75% --height 75% --detector color"
VIDEO = b"\0\0\0\x18ftypmp42" + noise(20000).tobytes()


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()


def append(source, target, more=VIDEO):
    Path(target).write_bytes(Path(source).read_bytes() + more)


def save_with_segment(path, marker, data):
    save(path)
    file = Path(path).read_bytes()
    Path(path).write_bytes(file[:20] + struct.pack(">HH", marker, len(data) + 2) + data + file[20:])


def check_in_place(refusals):
    """Those files stay as they are, each for the part that is named. The others are replaced."""
    before = {path: path.read_bytes() for path in Path("in").iterdir()}
    said = complaints(seamfield(f"{SHRINK} --in-place in", status=1))
    assert sorted(said) == sorted(refusals)
    for path, old in before.items():
        assert (path.read_bytes() == old) == (str(path) in refusals)
    for name, part in refusals.items():
        assert part in said[name]


def test_jpeg_xl_answers_for_the_jpeg_in_it_and_for_what_follows():
    save("plain.jpg")
    append("plain.jpg", "motion.jpg")
    save_with_segment("comment.jpg", 0xfffe, b"Grandmother")
    tool("exiftool -IPTC:Keywords=harbour -o keywords.jpg plain.jpg")
    for name in "plain", "motion", "comment", "keywords":
        tool(f"cjxl {name}.jpg in/{name}.jxl")
    save("bare.png")
    tool("cjxl bare.png in/bare.jxl")
    append("in/bare.jxl", "in/followed.jxl")

    check_in_place({"in/motion.jxl": "a video", "in/followed.jxl": "a video",
                    "in/comment.jxl": "the comment", "in/keywords.jxl": "IPTC"})


def test_no_encoded_copy_survives_a_fill():
    packed = zlib.compress(noise(24, 40, 3).tobytes())
    texts = PngImagePlugin.PngInfo()
    for key, text in {"source": base64.encodebytes(packed).decode(), "preview": packed.hex(),
                      "Description": "Pier 39 in 1962. " * 200}.items():
        texts.add_text(key, text)
    save("in/texts.png", pnginfo=texts)
    save_with_segment("in/edited.jpg", 0xffe1, b"""http://ns.adobe.com/xap/1.0/\0
        <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
        <rdf:Description xmlns:crs="http://ns.adobe.com/camera-raw-settings/1.0/"
          xmlns:photoshop="http://ns.adobe.com/photoshop/1.0/"
          crs:Table_0A1B="secret patch" photoshop:City="Lisbon">
        <photoshop:TextLayers><rdf:Bag><rdf:li photoshop:LayerText="secret name"/></rdf:Bag>
        </photoshop:TextLayers></rdf:Description></rdf:RDF>""")
    save("mask.png", np.pad(np.full((8, 8), 255, np.uint8), ((8, 8), (16, 16))))

    said = complaints(seamfield("fill --mask mask.png --output-dir out in"))
    assert "source, preview" in said["in/texts.png"]
    assert list(Image.open("out/texts.png").text) == ["Description"]
    edited = Path("out/edited.jpg").read_bytes()
    assert b"Lisbon" in edited and b"secret" not in edited


def test_words_in_odd_segments_are_not_lost():
    quality = b"Ducky" + struct.pack(">HHI", 1, 4, 60)
    owner = struct.pack(">HHI", 3, 10, 3) + "Ann".encode("utf-16-be")
    save_with_segment("in/web.jpg", 0xffec, quality + bytes(2))
    save_with_segment("in/owned.jpg", 0xffec, quality + owner + bytes(2))
    save_with_segment("in/padded.jpg", 0xfffe, b"Grandmother\0\0")
    save_with_segment("in/wide.jpg", 0xfffe, "Grandmother".encode("utf-16-be"))

    check_in_place({"in/owned.jpg": "APP12", "in/wide.jpg": "the comment"})
    assert Image.open("in/padded.jpg").info["comment"] == b"Grandmother"


@pytest.mark.parametrize("extension", ["avif", "heic"])
def test_grey_keeps_the_meaning_of_its_profile(extension):
    grey = np.full((64, 96), 55, np.uint8)
    save("grey.pgm", grey)
    tool("cjxl -d 0 -x color_space=Gra_D65_Rel_Lin grey.pgm grey.jxl")
    tool("djxl grey.jxl grey.png --icc_out=linear.icc")
    save("grey.png", grey, icc_profile=Path("linear.icc").read_bytes())
    tool(f"heif-enc -q 95 grey.png -o in/grey.{extension}")

    seamfield(f"{SHRINK} --output-dir out in")
    in_srgb = 255 * (1.055 * (55 / 255) ** (1 / 2.4) - 0.055)
    assert abs(pixels_of(f"out/grey.{extension}", "L") - in_srgb).max() < 3


def test_what_follows_a_tiff_is_not_lost():
    save("in/plain.tif")
    tool("magick in/plain.tif TIFF64:in/big.tif")
    save_frames("in/pages.tif", [noise(24, 40, 3)] * 2, compression="tiff_lzw")
    tool("exiftool -ISO=100 -GPSLatitude=12 -o in/exif.tif in/plain.tif")
    names = "plain", "big", "pages", "exif"
    for name in names:
        append(f"in/{name}.tif", f"in/{name}-followed.tif")

    check_in_place({f"in/{name}-followed.tif": "a video" for name in names})


def test_a_damaged_curve_in_a_profile_is_no_crash():
    profiles = {}
    for name, offset, number in ("gamma", 12, -1), ("slope", 24, 200), ("knee", 28, 173):
        profile = profiles[name] = bytearray(own_profile())
        struct.pack_into(">i", profile, profile.index(b"para") + offset, number << 16)
        save(f"in/{name}.jpg", icc_profile=bytes(profile))

    seamfield(f"{SHRINK} --output-dir out in")
    for name, profile in profiles.items():
        assert Image.open(f"out/{name}.jpg").info["icc_profile"] == profile


@pytest.mark.parametrize("extension", ["psd", "png"])
def test_a_psd_in_a_wide_gamut_keeps_its_numbers(extension):
    green = np.full((64, 96, 3), (30, 200, 60), np.uint8)
    save("in/flat.png", green, icc_profile=wide_profile())
    tool("magick in/flat.png -type TrueColor in/photoshop.psd")

    seamfield(f"{SHRINK} --format {extension} --output-dir out in")
    for name in "flat", "photoshop":
        result = Image.open(f"out/{name}.{extension}")
        assert result.info["icc_profile"] == wide_profile()
        assert np.array_equal(result.convert("RGB"), green[:48, :72])
