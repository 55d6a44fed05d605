"""Draws random words on a picture, as designers set headlines, quotations and credits."""

import string
from pathlib import Path

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from photos import UNKNOWN, Array, Kind, Photo
from views import NO_FACES

Font = ImageFont.FreeTypeFont

SIDE = 720  # of the picture that is drawn on, at its longest
SIZES = (0.022, 0.17)  # of the em, as shares of the picture's mean side
LATIN = "eeeeaaaoooiiuttnnssrrhhlldcmfpgwybvk"
OTHER_SCRIPTS = (string.digits, "аеиоубвгджзклмнпрстфчшыя",
                 "".join(map(chr, range(0x5100, 0x5400))))
LEAST_CONTRAST = 60  # in 8-bit levels, of text without an outline


def list_fonts(folder: Path) -> list[list[Path]]:
    """By family, which is a subfolder, so that one with many styles is not drawn more often."""
    return [sorted(family.rglob("*.[ot]t[fc]")) for family in sorted(folder.iterdir())]


def has_glyph(font: Font, character: str) -> bool:
    return bytes(font.getmask(character)) != bytes(font.getmask("\uffff"))


def make_lines(font: Font, width: float, count: int, random: Generator) -> list[str]:
    letters = random.choice([LATIN] * 9 + [each for each in OTHER_SCRIPTS
                                           if has_glyph(font, each[0])])
    case = (str.upper, str.title, str.lower)[random.integers(3)]
    lines = []
    for length in width * random.uniform(0.7, 1, count):
        line = ""
        while font.getlength(line) + font.size < length or len(line) < 3:
            line += " " if len(line.split(" ")[-1]) > random.integers(2, 12) else ""
            line = case(line + random.choice(list(letters)))
        lines.append(line)
    return lines


def choose_color(random: Generator) -> tuple[int, ...]:
    colors = [np.full(3, 255), np.full(3, 255), np.full(3, 0),
              random.integers(0, 256, 3), 255 * random.integers(0, 2, 3)]
    return tuple(random.choice(colors))


def draw_block(image: Image.Image, is_text: Array, face: Path, random: Generator) -> None:
    """Leaves both as they are if the block would not fit, or would touch another."""
    em = np.sqrt(image.width * image.height) * np.exp(random.uniform(*np.log(SIZES)))
    font = ImageFont.truetype(face, int(em))
    count = min(random.choice([1, 1, 1, 2, 2, 3, 5, 9]), int(0.6 * image.height / em) + 1)
    lines = make_lines(font, min(image.width * random.uniform(0.25, 1), 24 * em), count, random)
    step = em * random.uniform(1, 1.4)
    size = np.array([max(map(font.getlength, lines)), count * step])
    if (size > image.size).any():
        return

    left, top = random.beta(0.7, 0.7, 2) * (image.size - size)
    block = np.s_[int(top):int(top + size[1]), int(left):int(left + size[0])]
    if is_text[block].any():
        return

    draw = ImageDraw.Draw(image, "RGBA")
    if random.random() < 0.2:
        draw.rectangle((left - em / 2, top - em / 3, *(size + (left + em / 2, top + em / 3))),
                       (*choose_color(random), random.integers(130, 256)))
    color, ground = choose_color(random), np.asarray(image)[block].mean()
    is_outlined = abs(np.mean(color) - ground) < LEAST_CONTRAST or random.random() < 0.1
    if is_outlined and random.random() < 0.7:
        color, is_outlined = (255 * int(ground < 150),) * 3, False

    alignment = random.choice([0, 0.5, 0.5, 1])
    for number, line in enumerate(lines):
        place = (left + alignment * (size[0] - font.getlength(line)), top + number * step)
        draw.text(place, line, color, font, stroke_width=int(is_outlined * (1 + em / 20)),
                  stroke_fill="black" if np.mean(color) > 100 else "white")
        x0, y0, x1, y1 = np.clip(draw.textbbox(place, line, font), 0, None).astype(int)
        is_text[y0:y1, x0:x1] = True


def caption(photo: Photo, fonts: list[list[Path]], random: Generator) -> Photo:
    """What the text hides is unknown, but it is no ground."""
    rows, columns = (np.array(photo.pixels.shape[:2]) * SIDE / max(photo.pixels.shape)).astype(int)
    image = Image.fromarray(photo.pixels.astype(np.uint8)).resize((columns, rows))
    masks = photo.masks[np.ix_(np.arange(rows) * photo.masks.shape[0] // rows,
                               np.arange(columns) * photo.masks.shape[1] // columns)]
    is_text = np.zeros((rows, columns), bool)
    for _ in range(random.integers(1, 5)):
        family = fonts[random.integers(len(fonts))]
        draw_block(image, is_text, family[random.integers(len(family))], random)

    masks[is_text] = [{Kind.TEXT: 1, Kind.GROUND: 0}.get(kind, UNKNOWN) for kind in Kind]
    return Photo(np.asarray(image), masks, NO_FACES)
