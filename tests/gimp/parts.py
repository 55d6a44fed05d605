"""Puts files together byte by byte, as their specifications say."""

import io
import struct
import zlib

import numpy as np
from PIL import Image


def encoded(pixels, kind="jpeg", **options):
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, kind, **options)
    return file.getvalue()


def with_segments(jpeg, *segments):
    """Each is a marker's last byte and the contents."""
    return jpeg[:2] + b"".join(struct.pack(">BBH", 0xff, marker, len(data) + 2) + data
                               for marker, data in segments) + jpeg[2:]


def with_chunks(png, *chunks):
    """Each is a name and the contents, and goes right after the header."""
    return png[:33] + b"".join(struct.pack(">I4s", len(data), name) + data
                               + struct.pack(">I", zlib.crc32(name + data))
                               for name, data in chunks) + png[33:]


def chunks_of(png):
    found, at = {}, 8
    while at < len(png):
        size, name = struct.unpack_from(">I4s", png, at)
        found[name] = png[at + 8:at + 8 + size]
        at += size + 12
    return found


def resources(*blocks):
    """Photoshop's, each an id and the contents."""
    return b"".join(b"8BIM" + struct.pack(">HHI", number, 0, len(data)) + data
                    + b"\0" * (len(data) % 2) for number, data in blocks)


def dataset(number, data):
    """Of IPTC's editorial record."""
    return struct.pack(">BBBH", 0x1c, 2, number, len(data)) + data


def xmp(body):
    namespaces = {
        "dc": "http://purl.org/dc/elements/1.1/", "xmp": "http://ns.adobe.com/xap/1.0/",
        "img": "http://ns.adobe.com/xap/1.0/g/img/", "own": "https://example.com/ns/",
        "crs": "http://ns.adobe.com/camera-raw-settings/1.0/",
        "GPano": "http://ns.google.com/photos/1.0/panorama/",
        "GDepth": "http://ns.google.com/photos/1.0/depthmap/",
        "mwg-rs": "http://www.metadataworkinggroup.com/schemas/regions/"}
    declared = " ".join(f'xmlns:{prefix}="{address}"' for prefix, address in namespaces.items())
    return ('<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-'
            f'rdf-syntax-ns#"><rdf:Description {declared}>{body}</rdf:Description></rdf:RDF>'
            '</x:xmpmeta>').encode()


def psd(composite, layers, is_composite_real=True):
    """Of 8-bit RGB. Each layer is its pixels or None, and its blocks as a key and the contents."""
    def section(data):
        return struct.pack(">I", len(data)) + data

    records = pixels = b""
    for layer, *blocks in layers:
        planes = [b"\0\0" + (b"" if layer is None else layer[..., i].tobytes()) for i in range(3)]
        records += struct.pack(">4IH", 0, 0, *((0, 0) if layer is None else layer.shape[:2]), 3)
        records += b"".join(struct.pack(">hI", i, len(plane)) for i, plane in enumerate(planes))
        records += b"8BIMnorm\xff\0\0\0" + section(
            bytes(8) + b"\3abc" + b"".join(b"8BIM" + key + section(data) for key, data in blocks))
        pixels += b"".join(planes)
    version = struct.pack(">IB3I", 1, is_composite_real, 0, 0, 1)
    return (b"8BPS" + struct.pack(">H6xHIIHH", 1, 3, *composite.shape[:2], 8, 3) + section(b"")
            + section(resources((1057, version)))
            + section(section(struct.pack(">h", len(layers)) + records + pixels) + section(b""))
            + b"\0\0" + np.moveaxis(composite, 2, 0).tobytes())


def exr(channels):
    """Of floats, without compression. `channels` leads from each name to its plane."""
    def attribute(name, kind, data):
        return f"{name}\0{kind}\0".encode() + struct.pack("<I", len(data)) + data

    names = sorted(channels)
    height, width = channels[names[0]].shape
    window = struct.pack("<4i", 0, 0, width - 1, height - 1)
    listing = b"".join(name.encode() + struct.pack("<xi4xii", 2, 1, 1) for name in names) + b"\0"
    header = b"v/1\1\2\0\0\0" + b"".join(attribute(*fields) for fields in (
        ("channels", "chlist", listing), ("compression", "compression", b"\0"),
        ("dataWindow", "box2i", window), ("displayWindow", "box2i", window),
        ("lineOrder", "lineOrder", b"\0"), ("pixelAspectRatio", "float", struct.pack("<f", 1)),
        ("screenWindowCenter", "v2f", bytes(8)),
        ("screenWindowWidth", "float", struct.pack("<f", 1)))) + b"\0"
    rows = [struct.pack("<ii", y, 4 * width * len(names))
            + b"".join(channels[name][y].astype("<f4").tobytes() for name in names)
            for y in range(height)]
    offsets = len(header) + 8 * height + len(rows[0]) * np.arange(height, dtype="<u8")
    return header + offsets.tobytes() + b"".join(rows)
