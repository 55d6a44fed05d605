"""The verb atlas. Most cases share one GIMP, by way of plug-in-seamfield-batch."""

import os
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest
from command import (BUILD, ENVIRONMENT, complaints, in_one_gimp, noise, pixels_of, save,
                     save_frames, seamfield, wide_profile)
from PIL import Image
from sheets import CIRCLE, boxes_of, disc, draw, index_of, ink, sprites_of

NAMES = ["駅", "مقهى", 'a "b" \\ c', "é.1", "new\nline"]
COLORS = {"orange": ("white", "#ff7800"), "blue": ("black", "#1e3cdc"), "dull": ("#c33", "#393")}
SIZES = {"height": ('height="16"', (14, 16)), "width": ('width="21pt" height="100%"', (28, 32)),
         "em": ('height="1em"', (14, 16)), "ems": ('width="1.75em" height="2em"', (28, 32)),
         "font": ('width="7em" height="8em" font-size="1"', (7, 8))}

# What an atlas is told, and what gives the same for one icon alone.
LIKE_THE_FILTER = {
    "mapbox": ("--preset mapbox",) * 2,
    "colors": ("--preset texture-padding --padding 2",) * 2,
    "normals": ("--preset normal-map --border wrap-x",) * 2,
    "msdf": ("--preset msdf",) * 2,
    "mtsdf": ("--preset msdf --render mtsdf --pixel-ratio 2",
              "--render mtsdf --spread 8 --downscale 2 --padding 16"),
    "dense": ("--preset glyph --pixel-ratio 2", "--spread 8 --downscale 2 --padding 16"),
    "outline": ("--preset outline --outline-color red --downscale 2 --pixel-ratio 2",
                "--render outline --outline-color red --effect-width 16 --padding 18"),
    "shadow": ("--preset shadow --downscale 2 --pixel-ratio 2",
               "--preset shadow --effect-width 16 --offset-x 8 --offset-y 8 --smoothing 4 "
               "--padding 24"),
}

REFUSED = {
    "--max-size 44 --index maplibre art": "allows only one sheet",
    "--max-size 20 drawn": "24 × 24 pixels",
    "--scale pixels art": "cannot hold floating point",
    "--precision float art": "cannot hold floating point",
    "--source selection art": "from a selection",
    "twins": 'twins/a.svg: The name "a" is taken by twins/a.png',
}

BATCHES = {
    **{name: f"{options} --extrude 2 art" for name, (options, _) in LIKE_THE_FILTER.items()},
    "map": "--preset mapbox drawn",
    "map@2x": "--preset mapbox --index auto drawn",
    "given@2x": "--preset mapbox --pixel-ratio 1 sized",
    "game": "--preset sprite --spread 6 --pixel-ratio 1.5 --recursive named",
    "mixed": "--preset mapbox --quiet mixed",
    "narrow": "--max-size 80 --padding 1 art",
    "even": "--power-of-two art",
    "deep": "--spread 4 deep",
    "deeper": "--render bevel --precision u16 art",
    "uninverted": "--no-invert drawn/scan.png",
    "glyph": "--preset glyph drawn/stated.svg",
    "halved": "--preset glyph --downscale 2 drawn/stated.svg",
    "wide": "--preset texture-padding deep/wide.png",
    "golden": "--preset glow black",
    "bad": "bad",
    **{f"refused/{number}": options for number, options in enumerate(REFUSED)},
}


def make_inputs():
    save("art/disc.png", ink(disc(32, 11), (200, 90, 10)))
    save("art/corner.png", ink(disc(60, 25)[30:, 21:], (0, 0, 255)))
    save("art/opaque.png", ink(disc(26, 7))[..., 3])

    draw("drawn/stated.svg")
    draw("drawn/viewbox.svg", '<circle r="9"/>', 'viewBox="-12 -12 24 24"')
    draw("drawn/inches.svg", '<circle r="3"/>', 'width=".25in" height=".25in" viewBox="-4 -4 8 8"')
    draw("drawn/paper.svg", f'<rect width="24" height="24" fill="white"/>{CIRCLE}',
         'width="23.4" height="23.6"')
    draw("drawn/square.svg", '<rect width="24" height="24"/>')
    draw("drawn/faint.svg", f'<g opacity=".4">{CIRCLE}</g>')
    for name, (ground, color) in COLORS.items():
        draw(f"drawn/{name}.svg",
             f'<rect width="24" height="24" fill="{ground}"/><g fill="{color}">{CIRCLE}</g>')
    for name, (size, _) in SIZES.items():
        draw(f"sized/{name}.svg", '<rect width="448" height="512"/>',
             f'{size} viewBox="0 0 448 512"')
    save("drawn/pixels.png", ink(disc(24, 9)))
    save("drawn/scan.png", 255 - ink(disc(24, 9))[..., 3])
    Path("drawn/README.txt").write_text("No icon.")

    for name in [*NAMES, "shops/é.1"]:
        draw(f"named/{name}.svg")
    sizes = np.random.default_rng(0).choice([11, 15, 16, 20, 24, 32, 40, 48, 64, 96], (300, 2))
    for number, (width, height) in enumerate(sizes):
        draw(f"mixed/{number}.svg", f'<circle r="5" cx="5" cy="5" fill="#{number:03x}"/>',
             f'width="{width}" height="{height}"')

    save("deep/fine.png", np.round(65535 * np.clip(disc(24, 9) + 0.5, 0, 1)).astype(np.uint16))
    save("deep/wide.png", ink(disc(24, 9), (200, 60, 60)), icc_profile=wide_profile())

    save("black/rgb.png", ink(disc(24, 9)))
    save("black/grey.png", ink(disc(24, 9))[..., 2:])

    draw("twins/a.svg")
    save("twins/a.png")
    draw("bad/fine.svg")
    draw("bad/unclosed.svg", "<g>")
    draw("bad/sizeless.svg", size="")
    save_frames("bad/pages.tif", noise(2, 8, 8))
    Path("bad/cut.png").write_bytes(Path("art/disc.png").read_bytes()[:90])
    Path("bad/nothing.png").touch()


@pytest.fixture(scope="module", autouse=True)
def errors(tmp_path_factory):
    os.chdir(tmp_path_factory.mktemp("atlas"))
    make_inputs()
    lines = [f"atlas --output {name} {options}" for name, options in BATCHES.items()]
    lines += [f"distance {alone} --output-dir {name} art"
              for name, (_, alone) in LIKE_THE_FILTER.items()]
    return dict(zip(BATCHES, in_one_gimp(*lines)))


def test_only_what_should_fail_does(errors):
    assert {name: error for name, error in errors.items()
            if error and not name.startswith(("refused", "bad"))} == {}
    assert not list(Path().glob(".seamfield*"))


@pytest.mark.parametrize("case", LIKE_THE_FILTER)
def test_sprite_is_the_icon_filtered_alone_and_its_border_continues(case):
    sprites = sprites_of(case, border=2)
    assert list(sprites) == ["corner", "disc", "opaque"]
    for name, sprite in sprites.items():
        alone = np.pad(pixels_of(f"{case}/{name}.png", "RGBA"), [(2, 2), (0, 0), (0, 0)], "edge")
        across = "wrap" if case == "normals" else "edge"
        assert np.array_equal(sprite, np.pad(alone, [(0, 0), (2, 2), (0, 0)], across))


@pytest.mark.parametrize("case, ground", [
    ("mapbox", (0, 0, 0, 0)), ("dense", (0, 0, 0)), ("normals", (128, 128, 255))])
def test_gaps_mean_nothing(case, ground):
    sheet = pixels_of(f"{case}.png")
    is_gap = np.ones(sheet.shape[:2], bool)
    for x, y, width, height in boxes_of(case).values():
        is_gap[y - 2:y + height + 2, x - 2:x + width + 2] = False
    assert is_gap.any() and (sheet[is_gap] == ground).all()


@pytest.mark.parametrize("stem, ratio", [("map", 1), ("map@2x", 2)])
def test_maplibre_finds_one_circle_in_every_kind_of_icon(stem, ratio):
    """Its shader has the edge at 0.75, and takes 1/8 for each pixel of a screen of ratio 1."""
    for entry in index_of(stem).values():
        assert entry == {"x": entry["x"], "y": entry["y"], "width": 36 * ratio,
                         "height": 36 * ratio, "pixelRatio": ratio, "sdf": True}
        assert all(isinstance(value, int) for value in entry.values())

    fields = {name: (sprite[..., 3] / 255 - 0.75) * 8 for name, sprite in sprites_of(stem).items()}
    expected = np.clip(disc(36 * ratio, 9 * ratio) / ratio, -6, 2)
    for name, tolerance in {"stated": 0.06, "viewbox": 0.06, "inches": 0.06, "paper": 0.06,
                            "faint": 0.06, **dict.fromkeys(COLORS, 0.06),
                            "pixels": 0.15, "scan": 0.15}.items():
        assert np.abs(fields.pop(name) - expected).max() < tolerance, name
    assert list(fields) == ["square"] and (fields["square"] > 0).sum() == (24 * ratio) ** 2


@pytest.mark.parametrize("stem, side, radius", [("glyph", 32, 9), ("halved", 20, 4.5)])
def test_svg_shrinks_by_a_given_downscale_but_not_by_a_presets(stem, side, radius):
    field = (sprites_of(stem)["stated"][..., 0] / 255 - 0.5) * 8
    assert np.abs(field - disc(side, radius).clip(-4, 4)).max() < 0.1


def test_svg_has_the_size_that_a_browser_gives_it():
    for name, sprite in sprites_of("given@2x").items():
        width, height = SIZES[name][1]
        assert sprite.shape[:2] == (height + 12, width + 12), name
        assert (sprite[..., 3] > 191).sum() == width * height, name


def test_paper_is_the_shape_if_the_user_says_so():
    field = sprites_of("uninverted")["scan"][..., 0]
    assert field[12, 12] < 128 < field[0, 0]


def test_grey_file_gets_a_glow_in_color():
    sprites = sprites_of("golden")
    assert np.array_equal(sprites["grey"], sprites["rgb"])


def test_texture_packer_index_tells_the_distances():
    index = index_of("game")
    width, height = Image.open("game.png").size
    assert index["meta"] == {
        "app": "Seamfield", "version": "1.0", "image": "game.png", "format": "RGBA8888",
        "size": {"w": width, "h": height}, "scale": "1.5",
        "distanceField": {"fieldType": "sdf", "distanceRange": 18, "edgeValue": 0.5}}
    assert set(index["frames"]) == {*NAMES, "shops/é.1"}

    for name, sprite in sprites_of("game").items():
        entry = index["frames"][name]
        assert entry == {"frame": entry["frame"], "rotated": False, "trimmed": False,
                         "spriteSourceSize": {"x": 0, "y": 0, "w": 84, "h": 84},
                         "sourceSize": {"w": 84, "h": 84}}
        assert np.abs((sprite[..., 0] / 255 - 0.5) * 18 - disc(84, 13.5).clip(-9, 9)).max() < 0.15
    assert [index_of(kind)["meta"]["distanceField"] for kind in ("msdf", "mtsdf")] == [
        {"fieldType": kind, "distanceRange": pixels, "edgeValue": 0.5}
        for kind, pixels in (("msdf", 8), ("mtsdf", 16))]
    assert "distanceField" not in index_of("normals")["meta"]


@pytest.mark.parametrize("stem", ["mixed", "narrow", "even"])
def test_sprites_and_their_borders_lie_apart(stem):
    uses = np.zeros(pixels_of(f"{stem}.png").shape[:2], int)
    for x, y, width, height in boxes_of(stem).values():
        cell = uses[y - 1:y + height + 1, x - 1:x + width + 1]
        assert cell.shape == (height + 2, width + 2)
        cell += 1
    assert uses.max() == 1


def test_size_of_the_sheet():
    areas = [width * height for _, _, width, height in boxes_of("mixed").values()]
    assert len(areas) == 300 and sum(areas) > 0.85 * np.prod(Image.open("mixed.png").size)
    assert max(Image.open("narrow.png").size) <= 80
    assert sorted(Image.open("even.png").size) == [64, 128]


def test_depth_is_kept_and_colors_become_srgb():
    bits = [Path(f"{stem}.png").read_bytes()[24] for stem in ("deep", "deeper", "map")]
    assert bits == [16, 16, 8]
    for sprite in sprites_of("deep").values():
        assert np.abs(sprite[..., 0] - 255 * np.clip(0.5 + disc(24, 9) / 8, 0, 1)).max() < 5
    assert "icc_profile" not in Image.open("wide.png").info
    assert np.abs(sprites_of("wide")["wide"][12, 12, :3] - [231, 57, 57]).max() <= 2


def test_refusals_say_why_and_write_nothing(errors):
    for number, words in enumerate(REFUSED.values()):
        assert words in errors[f"refused/{number}"]
    assert os.listdir("refused") == []

    named = [line.split(":")[0] for line in errors["bad"].splitlines() if line.startswith("bad/")]
    assert named == [f"bad/{name}" for name in sorted(os.listdir("bad")) if name != "fine.svg"]
    assert not list(Path().glob("bad.*"))


def test_command_gives_the_same_bytes_in_any_order_and_takes_no_sheet_for_an_icon():
    for extension in "png", "json":
        Path(f"drawn/old.{extension}").write_bytes(Path(f"map.{extension}").read_bytes())
    names = sorted(map(str, Path("drawn").glob("*.[spj]*")), reverse=True)
    report = seamfield("atlas --preset mapbox --pixel-ratio 2 --overwrite --output drawn/old.png",
                       *names, names[0])
    assert "Written: drawn/old.png and drawn/old.json, sprites: 11" in report
    for kind in "png", "json":
        assert Path(f"drawn/old.{kind}").read_bytes() == Path(f"map@2x.{kind}").read_bytes()


@pytest.mark.parametrize("words, status, message", [
    ("art", 2, "--output NAME"),
    ("--output out/ art", 2, "assets/sprite"),
    ("--output a.webp art", 2, "cannot be called a.webp"),
    ("--output a --output-dir b art", 2, "Unknown option --output-dir"),
    ("--output a --pixel-ratio 0 art", 2, "from 1 to 8"),
    ("--output a twins", 1, "is taken by twins/a.png"),
    ("--output a art missing.svg", 1, "missing.svg: No such file"),
    ("--output map art", 1, "map.png exists already"),
    ("--output art/disc --overwrite art", 1, "would replace this icon"),
])
def test_mistakes_show_before_gimp_starts(words, status, message):
    assert message in seamfield(f"atlas {words}", status=status, PATH=str(BUILD))


def test_command_warns_of_a_field_that_maplibre_cannot_draw():
    report = seamfield("atlas --index maplibre --quiet --output grey art/disc.png")
    assert "MapLibre will not draw" in complaints(report)["grey.png"]


def test_interruption_leaves_no_draft():
    for number in range(200):
        draw(f"many/{number}.svg")
    with subprocess.Popen("seamfield atlas --output stopped/a many".split(), env=ENVIRONMENT,
                          stderr=subprocess.PIPE, text=True) as run:
        assert any(line.startswith("2/201") for line in run.stderr)
        run.send_signal(signal.SIGINT)
    assert run.returncode == -signal.SIGINT and os.listdir("stopped") == []


def test_full_disk_leaves_both_old_files():
    """The disk has room for the new sheet, but not for its long index as well."""
    if subprocess.run(["unshare", "--map-root-user", "--mount", "true"]).returncode:
        pytest.skip("this system allows no user namespaces")
    page = os.sysconf("SC_PAGE_SIZE")
    for number in range(page // 200):
        draw(f"blanks/{number:0200}.svg", "", 'width="2" height="2"')
    script = f"""mkdir disk && mount -t tmpfs -o size={4 * page} small disk
        echo old | tee disk/a.png >disk/a.json
        seamfield atlas --quiet --overwrite --output disk/a blanks
        cp -R disk after"""
    report = subprocess.run(["unshare", "--map-root-user", "--mount", "sh", "-c", script],
                            env=ENVIRONMENT, stderr=subprocess.PIPE, text=True, timeout=300).stderr
    said = complaints(report)
    assert said.pop("Cannot write disk/a.json") == "disk full"
    assert len(said) == page // 200 and all("No shape" in message for message in said.values())
    assert {path.name: path.read_text() for path in Path("after").iterdir()} == {
        "a.png": "old\n", "a.json": "old\n"}
