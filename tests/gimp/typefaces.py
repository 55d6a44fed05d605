"""Builds small fonts with fontTools, and sets text with HarfBuzz and FreeType."""

import json
import subprocess

import numpy as np
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import Image, ImageDraw, ImageFont

# Each glyph is some rectangles: left, bottom, right and top. Its advance is 700 of 1000 units.
BLOCKS = {"A": [(100, 0, 400, 700)], "B": [(50, -200, 600, 300)], "C": [(100, 0, 400, 700)]}


def draw(pen, rectangles):
    for left, bottom, right, top in rectangles:
        pen.moveTo((left, bottom))
        for corner in (left, top), (right, top), (right, bottom):
            pen.lineTo(corner)
        pen.closePath()
    return pen


def build(shapes=BLOCKS, family="Blocks", is_cff=False, features=None):
    """Glyphs with a name of one letter have that character."""
    shapes = {".notdef": [], "space": [], **shapes}
    builder = FontBuilder(1000, isTTF=not is_cff)
    builder.setupGlyphOrder(list(shapes))
    builder.setupCharacterMap({32: "space", **{ord(n): n for n in shapes if len(n) == 1}})
    if is_cff:
        builder.setupCFF("Blocks", {}, {name: draw(T2CharStringPen(700, None), it).getCharString()
                                        for name, it in shapes.items()}, {})
    else:
        builder.setupGlyf({name: draw(TTGlyphPen(None), it).glyph() for name, it in shapes.items()})
    builder.setupHorizontalMetrics({name: (700, min((box[0] for box in it), default=0))
                                    for name, it in shapes.items()})
    builder.setupHorizontalHeader(ascent=800, descent=-200, lineGap=250)
    builder.setupNameTable({"familyName": family, "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost(keepGlyphNames=False)
    if features:
        builder.addOpenTypeFeatures(features)
    return builder


def pens_of(path, text):
    """Where HarfBuzz puts each character, and the end of the line, in ems."""
    glyphs = json.loads(subprocess.run(
        ["hb-shape", "--output-format=json", "--font-size=100000", "--features=-liga,-clig,-calt",
         "--language=en", "--unicodes", ",".join(f"{ord(c):x}" for c in text), path],
        check=True, capture_output=True).stdout)
    assert len(glyphs) == len(text)
    pens = np.cumsum([0] + [glyph["ax"] for glyph in glyphs])
    return (pens + [*(glyph["dx"] for glyph in glyphs), 0]) / 100000


def set_text(path, text, size, origin, shape):
    """Coverage from FreeType, drawn so large that hinting moves nothing."""
    scale = 4
    font = ImageFont.truetype(path, size * scale, layout_engine=ImageFont.Layout.BASIC)
    picture = Image.new("L", (shape[1] * scale, shape[0] * scale))
    for character, pen in zip(text, pens_of(path, text)):
        place = round((origin[0] + pen * size) * scale), origin[1] * scale
        ImageDraw.Draw(picture).text(place, character, 255, font, anchor="ls")
    return np.asarray(picture.reduce(scale)) / 255
