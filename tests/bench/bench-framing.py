"""Reframes close-ups and captions with the command, and makes sheets for a blind grading.

PHOTOS is a folder of JPEG files. FACES has a line for some of them: the file's name, and the left,
top, right and bottom of its main face. FONTS holds fonts that the model has not learnt from. All is
written to the folder "framing". Its key.json tells which of each pair on the sheets is Seamfield's.
"""

import argparse
import itertools
import json
import random
import shutil
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

OUT = Path("framing")
ASPECTS = "1:1,4:5,9:16,1200:630"
INK = (255, 0, 255)
WORDS = "summer sale open day fresh every morning join us tonight the long way home".split()
CELL = 300  # the height of a result on a sheet


def reframe(program, folder, aspects):
    """The command's report."""
    command = [program, "reframe", "--detector", "model", "--quiet", "--aspect", aspects,
               "--report", "-", "--output-dir", OUT / f"{folder.name}-results", folder]
    lines = subprocess.run(command, check=True, capture_output=True).stdout.splitlines()
    return [result for result in map(json.loads, lines) if result["status"] == "written"]


def close_up(photo, face, axis, place):
    """3:2 or 2:3, with the face half as long as the picture. Returns it and the face's middle."""
    begin, side = np.array(face[:2]), np.subtract(face[2:], face[:2])
    length = min(2 * side[axis], photo.size[axis], 1.5 * photo.size[1 - axis])
    shape = np.roll([1.5, 1], axis)
    size = shape * length / 1.5
    corner = (begin - np.roll([place, 0.5], axis) * (size - side)).clip(0, photo.size - size)
    picture = photo.resize((600 * shape).astype(int), box=(*corner, *(corner + size)))
    return picture, (begin + side / 2 - corner) * 900 / length


def count_lost_faces(program, photos, faces):
    lost = total = 0
    for axis, aspect in enumerate(["9:16", "16:9"]):
        folder, middles = OUT / f"close-ups-{axis}", {}
        folder.mkdir()
        for line, place in itertools.product(faces.read_text().splitlines(), (0.12, 0.5, 0.88)):
            name, *face = line.split()
            path = folder / f"{place}-{name}"
            picture, middles[str(path)] = close_up(Image.open(photos / name), [*map(float, face)],
                                                   axis, place)
            picture.save(path, quality=92)
        for result in reframe(program, folder, aspect):
            x, y, width, height = result["crop"].values()
            places = (middles[result["input"]] - (x, y)) / (width, height)
            lost, total = lost + (np.abs(places - 0.5).max() > 0.4), total + 1
    print(f"Close-ups with the face's middle in the outer tenth, or beyond: {lost} of {total}")


def ink_of(path):
    rows, columns = np.nonzero(np.abs(np.asarray(Image.open(path), int) - INK).max(axis=2) < 60)
    return (columns.min(), rows.min(), columns.max(), rows.max()) if len(rows) > 20 else None


def add_caption(photo, font_path, chance):
    font = ImageFont.truetype(font_path, int(min(photo.size) * chance.uniform(0.06, 0.13)))
    text = "\n".join(" ".join(chance.sample(WORDS, 2)).title() for _ in range(chance.randint(1, 3)))
    draw = ImageDraw.Draw(photo)
    size = draw.textbbox((0, 0), text, font)[2:]
    corner = [chance.uniform(0.05, 0.95) * max(whole - own, 0)
              for whole, own in zip(photo.size, size)]
    draw.text(corner, text, INK, font, stroke_width=2, stroke_fill="white")


def is_harmed(result):
    left, top, right, bottom = ink_of(result["input"])
    x, y, width, height = result["crop"].values()
    if right < x or bottom < y or left >= x + width or top >= y + height:
        return False
    now = ink_of(result["output"])
    if not now or left < x or top < y or right >= x + width or bottom >= y + height:
        return True
    stretch = (now[2] - now[0]) / (now[3] - now[1]) * (bottom - top) / (right - left)
    return abs(np.log(stretch)) > 0.1


def count_harmed_captions(program, photos, fonts):
    folder, chance = OUT / "captions", random.Random(1)
    folder.mkdir()
    for path in sorted(photos.glob("*.jpg")):
        photo = Image.open(path).convert("RGB")
        add_caption(photo, chance.choice(sorted(fonts.rglob("*.[ot]tf"))), chance)
        photo.save(folder / f"{path.stem}.png", compress_level=1)
    results = reframe(program, folder, ASPECTS)
    harmed = [result["output"] for result in results if is_harmed(result)]
    print(f"Captions that are cut or deformed: {len(harmed)} of {len(results)}", *harmed)


def write_sheets(program, photos):
    """A sheet for each photograph: it, and then a column for each shape, with A above B."""
    key = {}
    by_input = itertools.groupby(reframe(program, photos, ASPECTS), lambda result: result["input"])
    for number, (path, results) in enumerate(by_input):
        sheet, source = Image.new("RGB", (1580, 2 * CELL + 10)), Image.open(path)
        source.thumbnail((260, 2 * CELL))
        sheet.paste(source)
        left = 270
        for column, result in enumerate(results):
            size = tuple(result["size"].values())
            subprocess.run(["vips", "smartcrop", path, OUT / "peer.ppm", *map(str, size)],
                           check=True)
            pair = random.sample([result["output"], OUT / "peer.ppm"], 2)
            width = CELL * size[0] // size[1]
            for row, picture in enumerate(pair):
                sheet.paste(Image.open(picture).resize((width, CELL)), (left, row * (CELL + 10)))
            key[f"{number}.{column}"] = "AB"[pair.index(result["output"])], result["warnings"]
            left += width + 8
        sheet.save(OUT / f"sheet-{number}.png", compress_level=1)
    (OUT / "key.json").write_text(json.dumps(key))


parser = argparse.ArgumentParser(description=__doc__)
for argument in "program", "photos", "faces", "fonts":
    parser.add_argument(argument, type=Path)
arguments = parser.parse_args()
shutil.rmtree(OUT, ignore_errors=True)
OUT.mkdir()
write_sheets(arguments.program, arguments.photos)
count_lost_faces(arguments.program, arguments.photos, arguments.faces)
count_harmed_captions(arguments.program, arguments.photos, arguments.fonts)
