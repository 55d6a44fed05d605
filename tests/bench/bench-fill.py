"""Fills holes whose background is known, beside G'MIC, and writes contact sheets.

HOLES has masks named NAME-hole.png. The photograph NAME.jpg may be anywhere in the folder above it.
A round hole of a megapixel is cut into the largest photograph of PHOTOS, and one across the longest
straight edge of each photograph of EDGES. Both programs are timed as whole commands on uncompressed
files, with two threads.
"""

import argparse
import os
import subprocess
import tempfile
import time
from collections import namedtuple
from pathlib import Path

import numpy as np
from PIL import Image
from scipy import ndimage

HOLE_ROLE = 3
MAGENTA = (255, 0, 255)
CELL = 320  # pixels of a picture on a sheet
ACROSS = np.arange(-4, 4.01, 0.25)
SHORTEST_EDGE = 140

Fill = namedtuple("Fill", "picture seconds engine_seconds peak_bytes", defaults=(0, 0))


def timed(*command):
    start = time.perf_counter()
    output = subprocess.run([str(word) for word in command], check=True, stdout=subprocess.PIPE,
                            env=dict(os.environ, OMP_NUM_THREADS="2")).stdout
    return time.perf_counter() - start, output


def seamfield(program, holed, hole, quality="full"):
    height, width = hole.shape
    with tempfile.TemporaryDirectory() as folder:
        guide, roles, result = (Path(folder, name) for name in ("guide", "roles", "result"))
        guide.write_bytes(Image.fromarray(holed).convert("RGBA").tobytes())
        roles.write_bytes(np.uint8(HOLE_ROLE) * hole)
        seconds, output = timed(program, width, height, quality, guide, roles, result)
        picture = np.fromfile(result, np.uint8).reshape(height, width, 4)[..., :3]
    return Fill(picture, seconds, *map(float, output.split()))


def gmic(program, holed, hole):
    with tempfile.TemporaryDirectory() as folder:
        source, mask, result = (Path(folder, name) for name in ("a.ppm", "b.pgm", "c.ppm"))
        Image.fromarray(holed).save(source)
        Image.fromarray(np.uint8(255) * hole).save(mask)
        seconds, _ = timed(program, "-v", "-1", source, mask, "inpaint_matchpatch[0]",
                           "[1],0,9,10,5,1", "cut[0]", "0,255", "round[0]", "output[0]", result)
        return Fill(np.asarray(Image.open(result)), seconds)


def punch(truth, hole):
    return np.where(hole[..., None], np.uint8(MAGENTA), truth)


def around(hole, margin):
    """A square around the hole, as far as the picture allows."""
    box = ndimage.find_objects(hole.view(np.uint8))[0]
    side = min(max(part.stop - part.start for part in box) + 2 * margin, *hole.shape)
    starts = [np.clip((part.start + part.stop - side) // 2, 0, length - side)
              for part, length in zip(box, hole.shape)]
    return tuple(slice(start, start + side) for start in starts)


def slope(picture, scale):
    return ndimage.gaussian_gradient_magnitude(picture.mean(axis=2), scale)


def color_error(truth, picture, hole):
    """In 8-bit steps, after a blur: no fill matches pixel for pixel."""
    return abs(ndimage.gaussian_filter(picture - truth.astype(float), (4, 4, 0))[hole]).mean()


def texture_error(truth, picture, hole):
    """How far the local strength of fine and of coarse detail is off, as a natural logarithm."""
    strengths = np.array([[ndimage.gaussian_filter(slope(one, scale), 6)[hole] + 0.5
                           for scale in (0.7, 2)] for one in (truth, picture)])
    return abs(np.log(strengths[1] / strengths[0])).mean()


def write_sheet(path, rows):
    cells = [[np.asarray(Image.fromarray(picture).resize((CELL, CELL))) for picture in row]
             for row in rows]
    Image.fromarray(np.vstack([np.hstack(row) for row in cells])).save(path)


def fill_with_both(options, holed, hole):
    fills = {"Seamfield": seamfield(options.program, holed, hole)}
    if options.gmic:
        fills["G'MIC"] = gmic(options.gmic, holed, hole)
    return fills


def bench_holes(options):
    folder = Path(options.holes).resolve()
    scores, rows = [], []
    for mask in sorted(folder.glob("*-hole.png")):
        photograph = next(folder.parent.rglob(mask.name.replace("-hole.png", ".jpg")))
        truth = np.asarray(Image.open(photograph).convert("RGB"))
        hole = np.asarray(Image.open(mask).convert("L")) > 127
        holed = punch(truth, hole)
        fills = fill_with_both(options, holed, hole)
        scores.append([(color_error(truth, fill.picture, hole),
                        texture_error(truth, fill.picture, hole), fill.seconds)
                       for fill in fills.values()])
        pictures = [truth, holed, *(fill.picture for fill in fills.values())]
        rows.append([picture[around(hole, 24)] for picture in pictures])

    means = np.mean(scores, axis=0)
    for name, (color, texture, seconds) in zip(fills, means):
        print(f"{len(rows)} holes, {name}: colour {color:.2f}, texture {texture:.3f}, "
              f"{seconds:.3f} s, {seconds / means[0][2]:.1f}x Seamfield's time", flush=True)

    worst_first = [rows[i] for i in np.argsort([-score[0][0] for score in scores])]
    for number, first in enumerate(range(0, len(rows), 5), 1):
        write_sheet(f"fill-{number}.png", worst_first[first:first + 5])


def bench_large(options):
    photograph = max(map(Image.open, Path(options.photos).glob("*.jpg")),
                     key=lambda image: image.width * image.height)
    truth = np.asarray(photograph.convert("RGB"))
    y, x = np.ogrid[:photograph.height, :photograph.width]
    hole = (x - 0.2 * photograph.width) ** 2 + (y - 0.62 * photograph.height) ** 2 < 1e6 / np.pi
    holed = punch(truth, hole)
    fills = fill_with_both(options, holed, hole)
    fills["the draft"] = seamfield(options.program, holed, hole, "draft")
    box = around(hole, 100)

    for name, fill in fills.items():
        grain = [slope(one[box], 0.7)[hole[box]].mean() for one in (fill.picture, truth)]
        print(f"1 MP in {hole.size / 1e6:.0f} MP, {name}: {fill.seconds:.2f} s, "
              f"{fill.seconds / fills['Seamfield'].seconds:.1f}x Seamfield's time; "
              f"grain {grain[0] / grain[1]:.2f} of the photograph's")
        if fill.engine_seconds:
            print(f"  in the engine {fill.engine_seconds:.2f} s and {fill.peak_bytes / 1e6:.0f} MB")

    pictures = [truth[box], *(fill.picture[box] for fill in fills.values())]
    middle = (len(pictures[0]) - CELL) // 2
    write_sheet("fill-large.png",
                [pictures, [picture[middle:middle + CELL, :CELL] for picture in pictures]])


def steps_across(picture, middle, tangent, along):
    """The step in brightness at each place along a line, and each of ACROSS from it."""
    normal = np.array([-tangent[1], tangent[0]])
    points = middle + along[:, None, None] * tangent + ACROSS[:, None] * normal
    sides = [ndimage.map_coordinates(picture.mean(axis=2), (points + side * normal).T, order=1,
                                     mode="nearest").T for side in (0.75, -0.75)]
    return ndimage.uniform_filter1d(sides[0] - sides[1], 5, axis=0)


def straight_runs(picture):
    """Yields the ends of long runs of steep pixels, by a Hough transform of their normals."""
    slopes = np.array([ndimage.gaussian_filter(picture.mean(axis=2), 1, order)
                       for order in ((1, 0), (0, 1))])
    points = np.argwhere(np.hypot(*slopes) > 5)
    directions = np.arctan2(*slopes[::-1, points[:, 0], points[:, 1]])
    for angle in np.radians(np.arange(0, 360, 0.5)):
        near = points[np.cos(directions - angle) > 0.97]
        normal = np.array([np.cos(angle), np.sin(angle)])
        tangent = np.array([normal[1], -normal[0]])
        offsets, counts = np.unique(np.round(near @ normal), return_counts=True)
        if counts.max(initial=0) >= SHORTEST_EDGE:
            offset = offsets[counts.argmax()]
            along = np.sort(near[abs(near @ normal - offset) < 1] @ tangent)
            run = max(np.split(along, np.flatnonzero(np.diff(along) > 3) + 1), key=np.ptp)
            yield np.ptp(run), offset * normal + (run[0] + run[-1]) / 2 * tangent, tangent


def find_edge(picture):
    """The longest edge that is within three quarters of a pixel of a line nearly everywhere."""
    for length, middle, tangent in sorted(straight_runs(picture), key=lambda run: -run[0])[:12]:
        along, radius = np.arange(-length / 2, length / 2), min(length / 5, 40)
        if length < SHORTEST_EDGE or min(*middle, *(picture.shape[:2] - middle)) < radius + 8:
            continue
        places = ACROSS[steps_across(picture, middle, tangent, along).argmax(axis=1)]
        if (abs(places - np.polyval(np.polyfit(along, places, 1), along)) <= 0.75).mean() >= 0.97:
            return middle, tangent, radius
    return None


def bench_edges(options):
    """An edge is continued if 95% of it lies within a pixel, with 40% of its contrast."""
    results = []
    for path in sorted(Path(options.edges).glob("*.jpg")):
        truth = np.asarray(Image.open(path).convert("RGB"))
        if edge := find_edge(truth):
            middle, tangent, radius = edge
            hole = np.hypot(*(np.indices(truth.shape[:2]) - middle[:, None, None])) < radius
            pictures = [truth, punch(truth, hole)]
            pictures.append(seamfield(options.program, pictures[1], hole).picture)
            true, made = (steps_across(one, middle, tangent, np.arange(-radius, radius))
                          for one in pictures[::2])
            kept = ((abs(ACROSS[true.argmax(axis=1)] - ACROSS[made.argmax(axis=1)]) <= 1)
                    & (made.max(axis=1) > 0.4 * np.median(true.max(axis=1))))
            results.append((kept.mean(), [one[around(hole, 24)] for one in pictures]))

    results.sort(key=lambda result: result[0])
    print(f"{len(results)} straight edges: "
          f"{np.mean([share >= 0.95 for share, _ in results]):.0%} continued within a pixel")
    write_sheet("fill-edges.png", [row for _, row in results[:5]])


parser = argparse.ArgumentParser(description=__doc__)
for argument in ("program", "holes", "photos", "edges", "gmic"):
    parser.add_argument(argument)
options = parser.parse_args()
if not (options.holes or options.photos or options.edges):
    parser.error("name HOLES, PHOTOS or EDGES")
if options.holes:
    bench_holes(options)
if options.photos:
    bench_large(options)
if options.edges:
    bench_edges(options)
