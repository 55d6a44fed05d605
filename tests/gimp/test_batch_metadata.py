"""No picture of the old content survives in a result, and what people wrote stays. ExifTool reads
the results."""

import base64
import json
import os
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from command import complaints, noise, save, seamfield, tool
from parts import dataset, encoded, resources, with_chunks, with_segments, xmp
from PIL import Image
from PIL.TiffImagePlugin import IFDRational

PREVIEW = encoded(noise(16, 16, 3) // 2)
TEXT = base64.b64encode(PREVIEW).decode()
RAW = noise(16, 16, 3).tobytes()
WORDS = "".join(f"word {number} " for number in range(10000))
XMP = b"http://ns.adobe.com/xap/1.0/\0"
FORMATS = ["jpg", "png", "tif", "webp", "jxl", "avif", "psd"]
IPTC = dataset(25, b"keyword") + dataset(202, RAW)
THUMBNAIL = struct.pack(">6I2H", 1, 16, 16, 48, 768, len(PREVIEW), 24, 1) + PREVIEW
RESOURCES = resources((1028, IPTC), (1036, THUMBNAIL))
PACKET = xmp(
    "<dc:rights>Mine &amp; yours</dc:rights><own:Shelf>B7</own:Shelf><crs:Tint>+3</crs:Tint>"
    "<crs:CropTop>0.2</crs:CropTop><GPano:CroppedAreaTopPixels>7</GPano:CroppedAreaTopPixels>"
    '<mwg-rs:Regions rdf:parseType="Resource"><mwg-rs:Name>Gone</mwg-rs:Name></mwg-rs:Regions>'
    f"<own:Small>{base64.b64encode(RAW).decode()}</own:Small>"
    + "".join(f'<xmp:{name}><rdf:Seq><rdf:li rdf:parseType="Resource"><img:image>{TEXT}</img:image>'
              f"</rdf:li></rdf:Seq></xmp:{name}>" for name in ("Thumbnails", "PageInfo")))


def directory(order, start, *entries):
    """Of TIFF, at an offset. Each entry is a tag, a type, a count and the value's bytes."""
    table, values = struct.pack(f"{order}H", len(entries)), b""
    for tag, kind, count, data in entries:
        place = struct.pack(f"{order}I", start + 6 + 12 * len(entries) + len(values))
        table += struct.pack(f"{order}HHI", tag, kind, count) + (
            data.ljust(4, b"\0") if len(data) <= 4 else place)
        values += data if len(data) > 4 else b""
    return table + bytes(4) + values


def nikon_note():
    """With the ISO, and a directory that points to a preview."""
    def number(value):
        return struct.pack(">I", value)
    return (b"Nikon\0\2\x10\0\0MM\0*\0\0\0\x08"
            + directory(">", 8, (2, 3, 2, b"\0\0\3\x20"), (0x11, 4, 1, number(38)))
            + directory(">", 38, (0x201, 4, 1, number(68)), (0x202, 4, 1, number(len(PREVIEW))))
            + PREVIEW)


def exif_with(make, note):
    exif = Image.Exif()
    exif.update({0x010f: make, 0x013b: "Somebody", 0xc7ff: RAW,
                 0x8769: {0x9003: "2020:01:02 03:04:05", 0x829d: IFDRational(28, 10),
                          0x9214: (20, 12, 5, 5), 0x927c: note}})
    return exif.tobytes()


def hexadecimal(name, data):
    return b"zTXt", (f"Raw profile type {name}\0\0".encode()
                     + zlib.compress(f"\n{name}\n{len(data)}\n{data.hex()}\n".encode()))


@pytest.fixture(scope="module")
def said(tmp_path_factory):
    os.chdir(tmp_path_factory.mktemp("metadata"))
    os.mkdir("in")
    jpeg, png = encoded(noise(24, 40, 3)), encoded(noise(24, 40, 3), "png")
    for name, make, note in ("nikon", "NIKON", nikon_note()), ("other", "Other", RAW + PREVIEW):
        Path(f"in/{name}.jpg").write_bytes(with_segments(
            jpeg, (0xe1, exif_with(make, note)), (0xe1, XMP + PACKET),
            (0xed, b"Photoshop 3.0\0" + RESOURCES), (0xe0, b"JFXX\0\x10" + PREVIEW)))
    Path("in/drawn.png").write_bytes(with_chunks(
        png, (b"eXIf", exif_with("NIKON", nikon_note())[6:]), hexadecimal("8bim", RESOURCES),
        (b"iTXt", b"XML:com.adobe.xmp" + bytes(5) + PACKET), (b"tEXt", b"Icon\0" + TEXT.encode())))
    long = xmp(f"<dc:source>{WORDS}</dc:source><dc:rights>Mine</dc:rights>")
    Path("in/long.png").write_bytes(with_chunks(
        png, (b"iTXt", b"XML:com.adobe.xmp" + bytes(5) + long)))
    save("mask.png", np.pad(np.full((4, 4), 255, np.uint8), ((10, 10), (18, 18))))

    seamfield("fill --mask mask.png --output-dir filled in")
    return complaints("".join(
        seamfield(f"resize --aspect 1:1 --format {kind} --output-dir {kind} in")
        for kind in FORMATS))


def tags_of(path):
    return json.loads(tool(f"exiftool -json -binary -unknown -ignoreMinorErrors {path}"))[0]


RESULTS = ["filled/nikon.jpg", "filled/other.jpg", "filled/drawn.png", "png/drawn.png",
           *(f"{kind}/nikon.{kind}" for kind in FORMATS)]


@pytest.mark.parametrize("path", RESULTS)
def test_no_old_picture_survives_and_the_rest_does(path, said):
    tags = tags_of(path)
    everything = Path(path).read_bytes() + json.dumps(tags).encode()
    for piece in PREVIEW[-99:-60], RAW[300:340], TEXT[-99:-60].encode():
        assert piece not in everything and piece.hex().encode() not in everything
    assert not {"PreviewImage", "PhotoshopThumbnail", "ObjectPreviewData", "PageImage", "Icon",
                "ThumbnailImage", "Small", "RegionName"} & tags.keys()
    assert b"Gone" not in everything

    assert tags.items() >= {"Artist": "Somebody", "DateTimeOriginal": "2020:01:02 03:04:05",
                            "FNumber": 2.8, "Rights": "Mine & yours", "Shelf": "B7"}.items()
    assert "other" in path or tags["ISO"] == 800
    assert path.endswith(("webp", "jxl", "avif")) or tags["Keywords"] == "keyword"


def test_the_input_has_those_pictures(said):
    assert {"PreviewImage", "ObjectPreviewData", "PageImage"} <= tags_of("in/nikon.jpg").keys()


def test_positions_stay_only_while_the_pixels_do(said):
    positions = {"SubjectArea", "CropTop", "CroppedAreaTopPixels"}
    assert positions <= tags_of("filled/nikon.jpg").keys()
    assert not positions & tags_of("jpg/nikon.jpg").keys() and "Tint" in tags_of("jpg/nikon.jpg")


def test_what_may_be_work_is_named(said):
    for part in "faces", "panorama", "own:Small", "0xc7ff", "maker note", "IPTC":
        assert part in said["in/other.jpg"]


def test_long_xmp_is_kept_through_a_jpeg(said):
    seamfield("resize --width 20 --in-place jpg/long.jpg")
    tags = tags_of("jpg/long.jpg")
    assert "in/long.png" not in said and (tags["Source"], tags["Rights"]) == (WORDS, "Mine")
    assert b"<dc:rights>Mine" in Image.open("jpg/long.jpg").info["xmp"]
