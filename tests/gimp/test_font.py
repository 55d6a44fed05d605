"""Atlases of fonts, held to HarfBuzz, FreeType and fonts whose every number is known."""

import json
import os
import re
import shlex
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import mesa
import numpy as np
import pytest
from command import BUILD, SOURCE, in_one_gimp, pixels_of, save, seamfield
from fontTools import varLib
from fontTools.designspaceLib import DesignSpaceDocument
from fontTools.ttLib import TTCollection, TTFont, newTable
from fontTools.ttLib.tables._k_e_r_n import KernTable_format_0
from PIL import Image
from typefaces import BLOCKS, build, pens_of, set_text

SERIF = "/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf"
SENTENCE = "AVATAR, To Wéy. fjord"
SHADER = re.search(r"```glsl\n(.*?)```", (SOURCE / "docs/fonts.md").read_text(), re.S)[1]
KERNING = "feature kern { pos A B -125; pos [B C] [A] 50; } kern;"
ZOOM = 8


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def make(options, *words, **more):
    return seamfield(f"atlas --overwrite --quiet --output font {options}", *words, **more)


def index():
    font = json.loads(Path("font.json").read_text())
    font["glyphs"] = {chr(glyph["unicode"]): glyph for glyph in font["glyphs"]}
    font["kerning"] = {chr(pair["unicode1"]) + chr(pair["unicode2"]): pair["advance"]
                       for pair in font["kerning"]}
    return font


def bmfont():
    """Each line's tag and attributes."""
    return [(tag, dict(word.split("=", 1) for word in words))
            for tag, *words in map(shlex.split, Path("font.fnt").read_text().splitlines())]


def numbers(tag):
    return [{name: int(value) for name, value in line.items()}
            for found, line in bmfont() if found == tag]


def sprite(character):
    font = index()
    box, height = font["glyphs"][character]["atlasBounds"], font["atlas"]["height"]
    return pixels_of("font.png")[height - box["top"]:height - box["bottom"],
                                 box["left"]:box["right"]]


def plane(character):
    return list(index()["glyphs"][character]["planeBounds"].values())


def follow_the_manual(font, sheet, text, origin, shape):
    """`sheet` is what the shader makes of the whole texture."""
    size, picture, pen = font["atlas"]["size"] * ZOOM, np.zeros(shape), 0
    for previous, character in zip("\0" + text, text):
        glyph = font["glyphs"][character]
        pen += font["kerning"].get(previous + character, 0)
        if box := glyph.get("atlasBounds"):
            quad = sheet[len(sheet) - box["top"] * ZOOM:len(sheet) - box["bottom"] * ZOOM,
                         box["left"] * ZOOM:box["right"] * ZOOM]
            x = round(origin[0] + (pen + glyph["planeBounds"]["left"]) * size)
            y = round(origin[1] - glyph["planeBounds"]["top"] * size)
            part = picture[y:y + quad.shape[0], x:x + quad.shape[1]]
            part += quad * (1 - part)
        pen += glyph["advance"]
    return picture


def wrong_share(picture, truth):
    return np.abs(picture - truth).sum() / truth.sum()


@pytest.mark.parametrize("options, kind, most", [
    ("", "msdf", 0.025), ("--render mtsdf --spread 3", "mtsdf", 0.025),
    ("--preset glyph --edge-value 0.75", "sdf", 0.05)])
def test_a_kerned_sentence(options, kind, most):
    make(options, "--chars", SENTENCE, SERIF)
    font, origin, shape = index(), (64, 280), (400, 3300)
    atlas = font["atlas"]
    assert atlas["type"] == kind and "llvmpipe" in mesa.open_context()

    sheet = mesa.draw(SHADER, pixels_of("font.png"), ZOOM, tint=(1, 1, 1, 1),
                      distanceRange=(atlas["distanceRange"],),
                      bold=(atlas["distanceRangeMiddle"],))[..., 3] / 255
    truth = set_text(SERIF, SENTENCE, 32 * ZOOM, origin, shape)
    assert wrong_share(follow_the_manual(font, sheet, SENTENCE, origin, shape), truth) < most
    font["kerning"] = {}
    assert wrong_share(follow_the_manual(font, sheet, SENTENCE, origin, shape), truth) > 0.5


def preview(path, text, size):
    return subprocess.run([BUILD / "tests/filters/set-text", path, text, str(size)], check=True,
                          stdout=subprocess.PIPE, env={**os.environ, "BABL_LUT": "0",
                                                       "BABL_TOLERANCE": "0"}).stdout


def test_the_preview():
    head, pixels = preview(SERIF, SENTENCE, 32 * ZOOM).split(b"ENDHDR\n")
    width, height = map(int, re.findall(rb"\d+", head)[1:3])
    picture = np.frombuffer(pixels, np.uint8).reshape(height, width, 4)[..., 3] / 255
    make("--chars", SENTENCE, SERIF)
    origin = round(-plane("A")[0] * 32 * ZOOM), round(plane("é")[3] * 32 * ZOOM)
    assert wrong_share(picture, set_text(SERIF, SENTENCE, 32 * ZOOM, origin, picture.shape)) < 0.015


def test_the_defaults():
    assert make("", SERIF) == ""
    font, files = index(), [Path(f"font.{kind}").read_bytes() for kind in ("png", "json", "fnt")]
    assert set(font["glyphs"]) == set(map(chr, [*range(32, 127), *range(160, 256)])) - {"\xad"}
    assert font["name"] == "DejaVu Serif Book"
    assert list(font["glyphs"][" "]) == ["unicode", "advance"]

    places = {(char["x"], char["y"], char["width"], char["height"]) for char in numbers("char")}
    sheet = pixels_of("font.png")
    assert sum(width * height for _, _, width, height in places) > 0.85 * sheet[..., 0].size

    # Every letter beside every other, by both indices.
    letters = "AFLPTVWYafkorvwy.,-ÀÝ«"
    text = "".join(left + right for left in letters for right in letters)
    steps = np.diff(pens_of(SERIF, text))[:-1]
    advances = {chr(char["id"]): char["xadvance"] for char in numbers("char")}
    amounts = {chr(it["first"]) + chr(it["second"]): it["amount"] for it in numbers("kerning")}
    for left, right, step in zip(text, text[1:], steps):
        assert font["glyphs"][left]["advance"] + font["kerning"].get(left + right, 0) \
            == pytest.approx(step, abs=3e-5)
        assert abs(advances[left] + amounts.get(left + right, 0) - 32 * step) < 0.501

    make("", SERIF, OMP_NUM_THREADS="1")
    assert files == [Path(f"font.{kind}").read_bytes() for kind in ("png", "json", "fnt")]


def with_kern_table():
    font, table = build().font, KernTable_format_0()
    table.coverage, table.kernTable = 1, {("A", "B"): -125, ("B", "A"): 50, ("C", "A"): 50}
    font["kern"] = newTable("kern")
    font["kern"].version, font["kern"].kernTables = 0, [table]
    return font


@pytest.mark.parametrize("name", ["a.ttf", "a.otf", "a.woff", "kern.ttf", "nameless"])
def test_kinds_of_file(name):
    font = build(is_cff=name == "a.otf", features=KERNING).font
    font = with_kern_table() if name == "kern.ttf" else font
    font.flavor = "woff" if name == "a.woff" else None
    font.save(name)
    make("--em-size 40 --chars CAB", name)

    font = index()
    assert font["kerning"] == {"AB": -0.125, "BA": 0.05, "CA": 0.05}
    assert list(font["metrics"].values())[:4] == [1, 1.25, 0.8, -0.2]
    assert plane("B") == [-0.05, -0.3, 0.7, 0.4] and font["glyphs"]["B"]["advance"] == 0.7
    assert font["glyphs"]["A"]["atlasBounds"] == font["glyphs"]["C"]["atlasBounds"]
    inside = np.median(sprite("B")[..., :3], axis=2) > 127
    assert np.array_equal(inside, np.pad(np.ones((20, 22), bool), 4))

    box = font["glyphs"]["B"]["atlasBounds"]
    assert numbers("char")[2] == dict(id=66, x=box["left"], y=font["atlas"]["height"] - box["top"],
                                      width=30, height=28, xoffset=-2, yoffset=16, xadvance=28,
                                      page=0, chnl=15)


def test_bmfont_as_text_and_as_xml():
    build(family='A "B" <C>', features=KERNING).save("a.ttf")
    make("--index bmfont --chars AB a.ttf")
    lines = bmfont()
    assert not Path("font.json").exists()
    assert [tag for tag, _ in lines] == ["info", "common", "page", "distanceField", "chars",
                                         *["char"] * 3, "kernings", *["kerning"] * 2]
    assert lines[3][1] == {"fieldType": "msdf", "distanceRange": "8"}
    assert list(lines[5][1]) == "id x y width height xoffset yoffset xadvance page chnl".split()

    make("--index bmfont-xml --chars AB a.ttf")
    lines[0][1]["face"] = 'A "B" <C>'
    elements = ElementTree.parse("font.fnt").iter()
    assert [(it.tag, it.attrib) for it in elements if it.attrib] == lines


def test_overlapping_contours_leave_no_trace():
    halves = [(104, 3, 504, 403), (104, 203, 504, 703)]
    build({"A": [(104, 3, 504, 703)], "B": halves}).save("a.ttf")
    make("--preset glyph --chars AB a.ttf")
    assert np.abs(sprite("A").astype(int) - sprite("B")).max() <= 1


def test_lost_strokes_are_listed():
    build({**BLOCKS, "I": [(100, 0, 105, 700), (300, 0, 500, 700)]}).save("a.ttf")
    assert make("--preset glyph --chars ABI a.ttf").endswith("larger on the sheet: I\n")
    assert make("--preset glyph --em-size 400 --chars ABI a.ttf") == ""


def test_a_variable_font():
    design = DesignSpaceDocument()
    design.addAxisDescriptor(tag="wght", name="weight", minimum=400, default=400, maximum=800)
    design.addInstanceDescriptor(styleName="Black", location={"weight": 800})
    design.addRuleDescriptor(conditionSets=[[dict(name="weight", minimum=700, maximum=800)]],
                             subs=[("C", "B")])
    for weight in 400, 800:
        master = build({**BLOCKS, "A": [(100, 0, weight, 700)]},
                       features=f"feature kern {{ pos A B {-weight // 4}; }} kern;")
        master.font["hmtx"]["A"] = weight + 100, 100
        design.addSourceDescriptor(font=master.font, location={"weight": weight})
    varLib.build(design)[0].save("a.ttf")

    for options, weight in ("", 0.4), ("--axis wght=600", 0.6), ("--face black", 0.8):
        make(f"--em-size 40 --chars ABC {options} a.ttf")
        assert plane("A")[2] == pytest.approx(weight + 0.1)
        assert index()["glyphs"]["A"]["advance"] == pytest.approx(weight + 0.1)
        assert index()["kerning"]["AB"] == pytest.approx(-weight / 4)
        assert (plane("C") == plane("B")) == (weight > 0.7)
    for axis in "wght=900", "wdth=500", "bold":
        assert f'no "{axis}". Its axes are: wght=400' in make("a.ttf --axis", axis, status=1)


def test_a_collection():
    collection = TTCollection()
    collection.fonts = [build().font, build({"A": BLOCKS["B"]}, "Other").font]
    collection.save("a.ttc")
    assert "--face chooses among: Blocks Regular, Other Regular" in make("--chars A a.ttc")
    for face in "1", "other":
        assert make("--chars A a.ttc --face", face) == ""
        assert index()["name"] == "Other" and plane("A")[1] < -0.3
    assert "It takes: Blocks" in make("--face 2 a.ttc", status=1)


def test_characters_from_a_file():
    Path("text").write_bytes("\ufeffAb,\te\u0301\r\n漢\u200d\U0010fffd\r\n".encode())
    said = make("--chars z --chars-from text --report report", SERIF)
    assert said.endswith("The font lacks these characters: 漢 U+10FFFD\n")
    assert "missing-characters" in Path("report").read_text()
    assert set(index()["glyphs"]) == set(" Ab,eé\u0301z")


def test_repeated_options_add_up():
    Path("de").write_text("ß")
    Path("fr").write_text("ç")
    make("--chars a --chars b --chars-from de --chars-from fr", SERIF)
    assert set(index()["glyphs"]) == set(" abßç")


def test_characters_that_are_written_as_codes():
    Path("text").write_text(json.dumps("ö\U0001d434") + "&#233;&#xE7;\\ud800&#0;")
    assert make("--chars-from text --chars U+0416U+0030-0032,U+4E00-U+9FFF", SERIF) == ""
    assert set(index()["glyphs"]) == set(' "ö\U0001d434éçЖ012')


def test_the_index_never_replaces_the_characters():
    Path("font.json").write_text('{"start": "Los"}')
    assert "would replace font.json" in make("--chars-from font.json", SERIF, status=1)
    make("--chars-from font.json --index bmfont", SERIF)
    assert Path("font.json").read_text() == '{"start": "Los"}'


def test_a_font_of_icons():
    """Its letters are blanks, as in fonts that draw an icon for a word."""
    build({"a": [(0, 0, 0, 0)], "\ue000": BLOCKS["A"], "\U000f0001": BLOCKS["B"]}).save("icons.ttf")
    assert make("icons.ttf") == ""
    assert set(index()["glyphs"]) == set(" \ue000\U000f0001")
    assert make("--chars a,U+E000 icons.ttf").endswith("lacks these characters: , a\n")


def test_spaces_that_a_font_lacks_have_a_width():
    build().save("a.ttf")
    text = "\u00a0\u2009\u202f\u3000"
    assert make("a.ttf --chars", "A" + text) == ""
    assert [index()["glyphs"][space]["advance"] for space in text] == pytest.approx(
        np.diff(pens_of("a.ttf", text)), abs=0.001)


def test_letters_that_should_join_get_a_warning():
    build({"\u0633": BLOCKS["A"], "\ufeb3": BLOCKS["B"]}).save("a.ttf")
    assert "will not join" in make("a.ttf")
    assert make("--chars U+FEB3 a.ttf") == ""


def test_a_script_needs_no_preset_either():
    make("--chars ab", SERIF)
    assert in_one_gimp(f"atlas --chars ab --output script {SERIF}") == [""]
    assert Path("script.png").read_bytes() == Path("font.png").read_bytes()


def test_a_pixel_font_is_not_shrunk_to_nothing():
    save("grid.png", np.uint8(np.indices((8, 16)).sum(axis=0) % 8 < 2) * 255)
    assert "only 2 pixels high" in make("--preset msdf --chars ab grid.png", status=1)
    make("--preset msdf --downscale 1 --chars ab grid.png")


def test_further_sheets():
    make("--chars ABCDEFGH", SERIF)
    whole = sprite("H")
    assert "only BMFont's" in make("--chars ABCDEFGH --max-size 64", SERIF)
    pages = [line["file"] for tag, line in bmfont() if tag == "page"]
    common, char = numbers("common")[0], numbers("char")[-1]
    assert len(pages) == common["pages"] > 1 and not Path("font.json").exists()
    assert {Image.open(page).size for page in pages} == {(common["scaleW"], common["scaleH"])}
    assert np.array_equal(whole, pixels_of(pages[char["page"]])[char["y"]:, char["x"]:]
                          [:char["height"], :char["width"]])


def test_pictures_of_letters():
    build().save("a.ttf")
    make("--preset sprites --em-size 20 --pixel-ratio 2 --letter-spacing 1 --chars B a.ttf")
    assert index()["atlas"]["type"] == "softmask" and "distanceField" not in dict(bmfont())
    assert index()["glyphs"]["B"]["advance"] == 0.75 and (sprite("B")[..., :3] == 255).all()
    assert np.array_equal(sprite("B")[..., 3], np.pad(np.full((20, 22), 255), 2)[1:-1, 1:-1])

    make("--preset outline --effect-width 3 --outline-color red --em-size 40 --chars B a.ttf")
    assert sprite("B")[14, :6].tolist()[1:] == [[255, 0, 0, 255]] * 3 + [[255] * 4] * 2
    assert not sprite("B")[[0, -1], :, 3].any()


@pytest.mark.parametrize("ground", [(0, 0, 0, 0), (255, 0, 255, 255)])
def test_a_painted_grid(ground):
    grid = np.full((24, 30, 4), ground, np.uint8)
    grid[2:9, 1:7] = grid[5:9, 12:15] = grid[17:23, 3:8] = 10, 200, 30, 255
    save("grid.png", grid)

    assert "lacks these characters: ?" in make("grid.png --chars", "Ax?\ng ")
    font = index()
    assert font["atlas"]["size"] == 12 and font["metrics"]["ascender"] == 0.75
    assert [(it["xoffset"], it["yoffset"], it["xadvance"]) for it in numbers("char")] \
        == [(0, 9, 10), (0, 1, 10), (2, 4, 10), (1, 4, 10)]
    assert (sprite("g")[1:-1, 1:-1] == (10, 200, 30, 255)).all() and sprite("g").shape == (8, 7, 4)
    assert sprite("g")[..., 3].sum() == 30 * 255

    make("--cell-width 10 --cell-height 12 --letter-spacing 2 --preset msdf --downscale 1 "
         "--pixel-ratio 2 --edges pixel grid.png --chars", "Ax g")
    assert [it["xadvance"] for it in numbers("char")] == [8, 16, 14, 10]
    assert np.array_equal(np.median(sprite("g")[..., :3], axis=2) > 127,
                          np.pad(np.ones((12, 10), bool), 8))
    for characters in "Axyz", "Axyzab":
        assert "do not suit" in make("grid.png --chars", characters, status=1)
    assert "more characters than" in make("--cell-width 10 --cell-height 24 --chars Axyz grid.png",
                                          status=1)


def test_refusals():
    build(features=KERNING).save("a.ttf")
    colored = build({"A": [], "layer": BLOCKS["A"]})
    colored.setupCOLR({"A": [("layer", 0)]})
    colored.setupCPAL([[(1, 0, 0, 1)]])
    colored.save("color.ttf")
    Path("cut.ttf").write_bytes(Path("a.ttf").read_bytes()[:-20])
    Path("empty.otf").touch()
    Path("wide").write_text("AB", "utf-16")
    Path("bitmaps.bdf").write_text(
        "STARTFONT 2.1\nFONT a\nSIZE 1 75 75\nFONTBOUNDINGBOX 1 1 0 0\nCHARS 1\nSTARTCHAR A\n"
        "ENCODING 65\nSWIDTH 1 0\nDWIDTH 1 0\nBBX 1 1 0 0\nBITMAP\n80\nENDCHAR\nENDFONT\n")
    save("icon.png")

    for options, (status, message) in {
        "cut.ttf": (1, "damaged"), "empty.otf": (1, "damaged"), "bitmaps.bdf": (1, "only bitmaps"),
        "color.ttf": (1, "only coloured"), "--chars xyz a.ttf": (1, "none of these"),
        "--axis wght=400 a.ttf": (1, "no variable font"), "a.ttf icon.png": (1, "nothing else"),
        "--index texturepacker a.ttf": (1, "are for icons"),
        "--padding 3 a.ttf": (1, "not for fonts"),
        "--em-size 9 icon.png": (1, "needs a font file"), "--max-size 20 a.ttf": (1, "em size"),
        "--chars-from wide a.ttf": (2, "not UTF-8"), "--chars-from no a.ttf": (2, "that exists"),
        "--chars-from empty.otf a.ttf": (2, "No characters"),
    }.items():
        assert message in make(options, status=status), options
    assert not list(Path().glob("font*"))


@pytest.mark.parametrize("is_cff", [False, True])
def test_damage_under_sanitizers(is_cff):
    build(is_cff=is_cff, features=KERNING).save("whole")
    whole, random = np.fromfile("whole", np.uint8), np.random.default_rng(0)
    results = set()
    for table in TTFont("whole").reader.tables.values():
        damaged = whole.copy()
        damaged[table.offset + random.integers(table.length, size=table.length // 8 + 1)] ^= 0xf3
        damaged.tofile("damaged")
        results.add(preview("damaged", "ABC A", 4)[:2])
    assert results == {b"P7", b"Th"}
