"""Scores multi-channel fields by what a shader draws from them, and times them beside msdfgen.

GLYPHS is a folder. Each PNG file in it is a strip of glyphs of a 32 px em in cells of 48 px, as
coverage at 16 times that size. Each font file gives such a strip, and only those have vectors for
msdfgen. Seamfield gets a source of 4 times the field's size. Fields have 8 bits and a spread of 4.

The hairline, script and CJK fonts of DEBIAN_FONTS are scored too, where FONT_ROOT holds them. No
constant was chosen on them.
"""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from scipy import ndimage

EM, CELL, SPREAD, ZOOM, DOWNSCALE = 32, 48, 4, 16, 4
LETTERS = "AEMWk4g&RZ"
HAN = "永愛鬱警飛書國龍曜線"
DEBIAN_FONTS = {
    "Roboto-Thin.ttf": ("fonts-roboto-unhinted", LETTERS),
    "Lato-Hairline.ttf": ("fonts-lato", LETTERS),
    "LeagueSpartan-ExtraLight.otf": ("fonts-league-spartan", LETTERS),
    "KaushanScript-Regular.otf": ("fonts-kaushanscript", LETTERS),
    "lobster.otf": ("fonts-lobster", LETTERS),
    "ukai.ttc": ("fonts-arphic-ukai", HAN),
    "wqy-microhei.ttc": ("fonts-wqy-microhei", HAN),
    "NanumMyeongjo.ttf": ("fonts-nanum", "한글꽃빛봄활쫓뷁서울"),
}
OFFSETS = -0.5, 0.5, 1.5, 3  # texels that a shader adds
SLACK = 0.25  # texels by which the edge may then be off
MITRE = 1.5  # texels that a corner may stand out besides, but no more than the offset
ORIGIN = 8.25, 34.125  # of a glyph in its cell
STEM = 4 * ZOOM  # the shortest straight edge whose ripples count, without two texels at each end


def timed(*command):
    start = time.perf_counter()
    output = subprocess.run([str(word) for word in command], check=True, stdout=subprocess.PIPE)
    return time.perf_counter() - start, output.stdout


def run_engine(program, source, downscale, result):
    """The seconds of the whole command, those in the engine, and its peak bytes."""
    with tempfile.NamedTemporaryFile() as coverage:
        (source * np.uint16(257)).tofile(coverage.name)
        seconds, output = timed(program, *source.shape[::-1], downscale, coverage.name, result)
    return seconds, *map(float, output.split())


def seamfield(program, source):
    with tempfile.NamedTemporaryFile() as result:
        seconds = run_engine(program, source, DOWNSCALE, result.name)[0]
        field = np.fromfile(result.name, np.float32).reshape(CELL, -1, 4)
    return np.rint(255 * np.clip(0.5 + field / (2 * SPREAD), 0, 1)), seconds


def msdfgen(program, font, letter):
    with tempfile.NamedTemporaryFile(suffix=".bin") as result:
        seconds, _ = timed(program, "msdf", "-font", font, ord(letter), "-emnormalize",
                           "-dimensions", CELL, CELL, "-pxrange", 2 * SPREAD, "-scale", EM,
                           "-translate", ORIGIN[0] / EM, (CELL - ORIGIN[1]) / EM, "-o", result.name)
        return np.fromfile(result.name, np.uint8).reshape(CELL, CELL, 3)[::-1], seconds


def render(font, letter):
    """So large that hinting moves nothing."""
    scale = 8 * ZOOM
    cell = Image.new("L", (CELL * scale, CELL * scale))
    face = ImageFont.truetype(font, EM * scale, layout_engine=ImageFont.Layout.BASIC)
    ImageDraw.Draw(cell).text([round(scale * at) for at in ORIGIN], letter, 255, face, anchor="ls")
    return np.asarray(cell.reduce(8))


def source_of(strip):
    block = ZOOM // DOWNSCALE
    return np.uint8(np.rint(strip.reshape(len(strip) // block, block, -1, block).mean((1, 3))))


def shade(field):
    """How deep each screen pixel is drawn inside, in texels."""
    size = ZOOM * field.shape[1], ZOOM * field.shape[0]
    channels = [Image.fromarray(np.float32(field[..., i] / 255)).resize(size, Image.BILINEAR)
                for i in range(3)]
    red, green, blue = map(np.asarray, channels)
    return (np.clip(blue, np.minimum(red, green), np.maximum(red, green)) - 0.5) * 2 * SPREAD


def ripple(picture, truth):
    """The most that an upright edge wavers from side to side, in screen pixels."""
    changes = ndimage.maximum_filter1d(truth != np.roll(truth, 1, axis=0), 5)
    edges = (truth >= 0.5) != np.roll(truth >= 0.5, 1, axis=1)
    stems, count = ndimage.label(ndimage.minimum_filter1d(edges & ~changes, STEM, axis=0))
    shifts = 7 * ndimage.uniform_filter1d(picture - truth, 7)
    return max((np.ptp(shifts[box]) for box in ndimage.find_objects(stems, count)), default=0)


def depth_of(inside):
    return np.where(inside, ndimage.distance_transform_edt(inside),
                    -ndimage.distance_transform_edt(~inside)) / ZOOM


def unevenness(drawn, depth, offset):
    """Of the band that a shader adds or takes away: the share that is missing, and how much is
    drawn beyond it and its mitres."""
    side, width = -np.sign(offset), abs(offset)
    band = (side * depth > 0) & (side * depth <= width - SLACK)
    beyond = side * depth > width + SLACK + min(width, MITRE)
    reached = side * drawn <= width
    return (band & ~reached).sum() / band.sum(), (beyond & reached).sum() / band.sum()


def report(name, field, strip, depth):
    drawn, truth = shade(field), strip / 255
    picture = np.clip(drawn * ZOOM + 0.5, 0, 1)
    shown, inside = picture >= 0.5, truth >= 0.5
    worst = max(ndimage.distance_transform_edt(~shown)[inside].max(), -ZOOM * depth[shown].min())
    specks = sum(abs(ndimage.label(shown ^ side)[1] - ndimage.label(inside ^ side)[1])
                 for side in (False, True))
    bites, flares = (" ".join(f"{share:.2%}" for share in shares)
                     for shares in zip(*(unevenness(drawn, depth, offset) for offset in OFFSETS)))
    print(f"  {name:12} wrong area {np.abs(picture - truth).sum() / truth.sum():.2%}, "
          f"worst pixel {worst:.1f}, {specks} specks, "
          f"ripple {max(ripple(picture, truth), ripple(picture.T, truth.T)):.2f}; "
          f"bites {bites}; flares {flares}", flush=True)


def score(program, path, strip):
    """Returns the true depths. One channel is also the alpha of an MTSDF."""
    field, _ = seamfield(program, source_of(strip))
    depth = depth_of(strip >= 128)
    print(path.name)
    report("one channel", field[..., [3, 3, 3]], strip, depth)
    report("Seamfield", field, strip, depth)
    return depth


def score_font(program, peer, font, letters):
    """Both are timed as whole commands, for one glyph each. Returns the strip."""
    cells = [render(font, letter) for letter in letters]
    strip = np.hstack(cells)
    depth = score(program, font, strip)
    if not peer:
        return strip

    fields, ours, theirs = [], [], []
    for letter, cell in zip(letters, cells):
        runs = [msdfgen(peer, font, letter) for _ in range(5)]
        fields.append(runs[0][0])
        theirs.append(min(seconds for _, seconds in runs))
        ours.append(min(seamfield(program, source_of(cell))[1] for _ in range(5)))
    report("msdfgen", np.hstack(fields), strip, depth)
    print(f"  a glyph takes {1e3 * statistics.mean(ours):.1f} ms, "
          f"and msdfgen {1e3 * statistics.mean(theirs):.1f} ms")
    return strip


def grow(program, source, downscale):
    """The strip's glyphs, repeated over 13 and over 130 megapixels."""
    results = []
    for side in 3606, 11402:
        sheet = np.pad(source, [(0, max(side - length, 0)) for length in source.shape], "wrap")
        _, seconds, peak = run_engine(program, sheet[:side, :side], downscale, os.devnull)
        results.append(seconds)
        print(f"{side ** 2 / 1e6:.0f} MP, downscale {downscale}: {seconds:.2f} s "
              f"({seconds / results[0]:.1f}×), {peak / side ** 2:.1f} bytes a pixel", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("glyphs", type=Path)
    parser.add_argument("peer", help="msdfgen's command; empty to leave it out")
    parser.add_argument("font_root", type=Path, help="where the packages of fonts are unpacked")
    arguments = parser.parse_args()
    strips = []
    print("Bites and flares are for offsets of", ", ".join(map(str, OFFSETS)), "texels.")

    for path in sorted(arguments.glyphs.glob("*.png")):
        strips.append(np.asarray(Image.open(path).convert("L")))
        score(arguments.program, path, strips[-1])

    for path in sorted(arguments.glyphs.glob("*.[ot]tf")):
        strips.append(score_font(arguments.program, arguments.peer, path, LETTERS))

    for name, (package, letters) in DEBIAN_FONTS.items():
        if path := next(arguments.font_root.rglob(name), None):
            strips.append(score_font(arguments.program, arguments.peer, path, letters))
        else:
            print(f"{name} is left out: install {package}")

    if not strips:
        parser.error(f"{arguments.glyphs} has no strip and no font")
    for downscale in DOWNSCALE, 1:
        grow(arguments.program, source_of(strips[0]), downscale)


if __name__ == "__main__":
    main()
