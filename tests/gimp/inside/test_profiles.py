"""Pixels are mixed in linear light, by the curves of the image's own profile."""

import struct

import numpy as np
import pytest
from helpers import Gimp, new_layer, read, run_filter

LEVELS = np.linspace(0, 1, 65536)


def fixed(*numbers):
    return b"".join(struct.pack(">i", round(65536 * number)) for number in numbers)


def power(gamma):
    return b"curv\0\0\0\0" + struct.pack(">IHxx", 1, round(256 * gamma)), LEVELS ** gamma


def with_toe(gamma, scale, slope, knee):
    tag = b"para\0\0\0\0\0\3\0\0" + fixed(gamma, scale, 1 - scale, slope, knee)
    return tag, np.where(LEVELS < knee, slope * LEVELS, (scale * LEVELS + 1 - scale) ** gamma)


def table(linear, count):
    entries = np.round(65535 * np.interp(np.linspace(0, 1, count), LEVELS, linear))
    tag = b"curv\0\0\0\0" + struct.pack(">I", count) + entries.astype(">u2").tobytes()
    return tag, np.interp(LEVELS, np.linspace(0, 1, count), entries / 65535)


SRGB = with_toe(2.4, 1 / 1.055, 1 / 12.92, 0.04045)
L_STAR = with_toe(3, 1 / 1.16, 0.1107, 0.08)
CURVES = {
    "Adobe RGB": [power(563 / 256)] * 3,
    "gamma 1.8": [power(461 / 256)] * 3,
    "linear": [power(1)] * 3,
    "ProPhoto": [with_toe(1.8, 1, 1 / 16, 1 / 32)] * 3,
    "Rec. 709": [with_toe(1 / 0.45, 1 / 1.099, 1 / 4.5, 0.081)] * 3,
    "L*": [L_STAR] * 3,
    "an S as a table": [table(LEVELS ** 3 * (4 - 3 * LEVELS), 256)] * 3,
    "one for each channel": [power(1.5), L_STAR, table(LEVELS ** 2.6, 1024)],
    "grey 2.2": [power(563 / 256)],
    "grey L*": [L_STAR],
}


def profile_of(curves):
    """An ICC profile with the primaries of Adobe RGB, or a grey one for a single curve."""
    white = fixed(0.9642, 1, 0.8249)
    tags = {b"wtpt": b"XYZ \0\0\0\0" + white}
    if len(curves) == 1:
        tags[b"kTRC"] = curves[0][0]
    else:
        primaries = (0.6097, 0.3111, 0.0195), (0.2053, 0.6257, 0.0609), (0.1492, 0.0632, 0.7446)
        for channel, primary, (curve, _) in zip((b"r", b"g", b"b"), primaries, curves):
            tags[channel + b"XYZ"] = b"XYZ \0\0\0\0" + fixed(*primary)
            tags[channel + b"TRC"] = curve

    index, body, start = struct.pack(">I", len(tags)), b"", 132 + 12 * len(tags)
    for name, tag in tags.items():
        index += name + struct.pack(">II", start + len(body), len(tag))
        body += tag
    header = struct.pack(">I4xI4s4s4s12x4s28x12s48x", start + len(body), 4 << 24, b"mntr",
                         b"GRAY" if len(curves) == 1 else b"RGB ", b"XYZ ", b"acsp", white)
    return Gimp.ColorProfile.new_from_icc_profile(header + index + body)


def halved(pixels, curves=None, precision="U8_NON_LINEAR"):
    """Averages pairs of columns. Assigning a profile leaves the stored numbers as they are."""
    layer = new_layer(pixels, precision)
    if curves:
        assert layer.get_image().set_color_profile(profile_of(curves))
    assert np.array_equal(read(layer), pixels)
    return read(run_filter("resize", layer, method="natural", width=pixels.shape[1] // 2, amount=0))


def stripes(channels, kind):
    """Black and white in the first row, and random pairs in the others."""
    top = np.iinfo(kind).max
    pairs = np.random.default_rng(0).integers(top // 16, top, (64, 2, channels), kind)
    pairs[0, 0], pairs[0, 1] = 0, top
    return np.tile(pairs, (1, 8, 1))


@pytest.mark.parametrize("kind, precision, tolerance", [
    (np.uint8, "U8_NON_LINEAR", 0.55), (np.uint16, "U16_NON_LINEAR", 40)])
@pytest.mark.parametrize("name", CURVES)
def test_stripes_are_averaged_by_the_own_curve(name, kind, precision, tolerance):
    pixels, top = stripes(len(CURVES[name]), kind), np.iinfo(kind).max
    result = halved(pixels, CURVES[name], precision)
    for channel, (_, linear) in enumerate(CURVES[name]):
        mean = np.interp(pixels[..., channel] / top, LEVELS, linear).mean(axis=1)
        expected = top * np.interp(mean, linear, LEVELS)
        assert np.abs(result[:, 4, channel] - expected).max() <= tolerance


@pytest.mark.parametrize("name", CURVES)
def test_plain_colours_come_back(name):
    levels = np.r_[:600, 600:65536:151, 65535].astype(np.uint16)
    pixels = np.tile(levels[:, None, None], (1, 4, len(CURVES[name])))
    result = halved(pixels, CURVES[name], "U16_NON_LINEAR")
    assert np.abs(result.astype(int) - pixels[:, :2]).max() <= 1


@pytest.mark.parametrize("curve", [SRGB, table(SRGB[1], 1024), table(SRGB[1], 26)])
def test_every_srgb_profile_gives_the_same_bytes(curve):
    pixels = stripes(3, np.uint8)
    assert np.array_equal(halved(pixels, [curve] * 3), halved(pixels))


@pytest.mark.parametrize("precision, expected", [
    ("U8_NON_LINEAR", 186), ("U8_PERCEPTUAL", 188), ("U8_LINEAR", 128)])
def test_precision_tells_whether_the_profile_counts(precision, expected):
    assert (halved(stripes(3, np.uint8)[:1], CURVES["Adobe RGB"], precision) == expected).all()
