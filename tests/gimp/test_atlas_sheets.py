"""The verb atlas for games and maps: trimming, further sheets, frames, and what icons state."""

import json
import os
from pathlib import Path

import numpy as np
import pytest
from command import complaints, frames_of, noise, pixels_of, save, save_frames, seamfield
from PIL import Image, ImageSequence
from sheets import boxes_of, disc, draw, index_of, ink, restored_of, sprites_of

PLATE = '<circle cx="12" cy="12" r="11" fill="{}"/>'
SYMBOL = '<circle cx="12" cy="12" r="{}" fill="{}"/>'


@pytest.fixture(autouse=True)
def folder(tmp_path):
    os.chdir(tmp_path)


def atlas(options, stem="a", status=0):
    return seamfield(f"atlas --output {stem} {options}", status=status)


def codes_of(options):
    """The warnings for each icon."""
    atlas(f"--report report {options}")
    lines = map(json.loads, Path("report").read_text().splitlines()[:-1])
    return {Path(line["input"]).stem: line["warnings"] for line in lines}


def patch(seed, width=10, height=12, at=(0, 0), canvas=(32, 24)):
    """An opaque patch of noise on a transparent canvas."""
    pixels = np.zeros((canvas[1], canvas[0], 4), np.uint8)
    colors = np.random.default_rng(seed).integers(0, 5, (height, width, 4)) * 60
    pixels[at[1]:at[1] + height, at[0]:at[0] + width] = colors | [0, 0, 0, 255]
    return pixels


def look_alike(one, other):
    return one.shape == other.shape and np.array_equal(one * (one[..., 3:] > 0),
                                                       other * (other[..., 3:] > 0))


def snapshot():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def test_trimmed_sprites_keep_their_places_and_equal_ones_are_stored_once():
    icons = {"left": patch(0), "right": patch(0, at=(22, 7)), "other": patch(1, at=(3, 4)),
             "blank": patch(0, 0, 0), "full": patch(2, 32, 24)}
    for name, pixels in icons.items():
        save(f"art/{name}.png", pixels)
    atlas("--preset sprites --trim art")

    boxes = boxes_of("a")
    assert boxes["left"] == boxes["right"] != boxes["other"]
    assert [boxes[name][2:] for name in ("left", "blank", "full")] == [[10, 12], [1, 1], [32, 24]]
    assert not index_of("a")["frames"]["full"]["trimmed"]
    assert all(look_alike(sprite, icons[name]) for name, sprite in restored_of("a").items())


@pytest.mark.parametrize("options", ["--preset glyph", "--preset msdf", "--preset shadow",
                                     "--preset msdf --render mtsdf", "--preset normal-map"])
def test_trimming_takes_only_what_a_shader_would_not_draw(options):
    draw("art/dot.svg", '<path d="M20 10h9v6z"/>', 'width="64" height="48"')
    atlas(f"{options} art", "whole")
    atlas(f"{options} --trim art")
    assert np.prod(boxes_of("a")["dot"][2:]) < 64 * 48 / 2

    whole, trimmed = sprites_of("whole")["dot"], restored_of("a")["dot"]
    is_cut = np.ones(whole.shape[:2], bool)
    x, y, width, height = index_of("a")["frames"]["dot"]["spriteSourceSize"].values()
    is_cut[y:y + height, x:x + width] = False
    assert np.array_equal(whole[~is_cut], trimmed[~is_cut])
    if "normal" in options:
        assert (whole[is_cut] == (128, 128, 255, 255)).all()
    else:
        assert not (whole[is_cut, 3] if "shadow" in options
                    else np.median(whole[is_cut, :3], 1)).any()


def test_maplibre_keeps_the_centre_and_a_tile_its_period():
    save("art/dot.png", patch(0, at=(4, 9)))
    atlas("--preset sprites --index maplibre --trim art")
    assert look_alike(sprites_of("a")["dot"], patch(0, at=(4, 9))[3:-3, 4:-4])
    atlas("--preset sprites --border wrap-x --trim art", "tile")
    assert boxes_of("tile")["dot"][2:] == [32, 12]


def many_patches():
    icons = {f"{name}_{frame}": patch(seed * 10 + frame, 8 + seed, 14 - frame, (seed, frame))
             for seed, name in enumerate(["walk", "run", "jump", "fall", "swim"])
             for frame in range(6)}
    icons |= {"run_0": icons["walk_0"], **{name: patch(ord(name), 5, 5) for name in "vwxyz"}}
    for name, pixels in icons.items():
        save(f"art/{name}.png", pixels)
    return icons


def test_further_sheets_load_as_in_pixi_and_as_in_phaser():
    icons = many_patches()
    report = atlas("--preset sprites --trim --max-size 48 art")
    first = index_of("a")
    stems = ["a", *(Path(name).stem for name in first["meta"]["related_multi_packs"])]
    assert len(stems) > 2 and stems[1:] == [f"a-{n + 2}" for n in range(len(stems) - 1)]
    assert f"and {stems[-1]}.json, sprites: 35" in report

    sprites, animations = {}, {}
    for stem, texture in zip(stems, first["textures"], strict=True):
        index = index_of(stem)
        width, height = Image.open(index["meta"]["image"]).size
        assert max(width, height) <= 48 and texture["size"] == {"w": width, "h": height}
        assert texture["image"] == f"{stem}.png"
        assert {frame.pop("filename"): frame for frame in texture["frames"]} == index["frames"]
        sprites |= restored_of(stem)
        for name, frames in index.get("animations", {}).items():
            animations[name] = [frame for frame in frames if frame in index["frames"]]

    assert sprites.keys() == icons.keys() and all(look_alike(sprites[n], icons[n]) for n in icons)
    assert len(animations) == 5
    assert all(frames == [f"{name}_{n}" for n in range(6)] for name, frames in animations.items())


def test_later_run_removes_its_own_further_sheets_and_touches_nothing_else():
    many_patches()
    several = "--preset sprites --trim --overwrite --max-size 48 art"
    atlas("--preset sprites art/x.png", "a-2")
    Path("a.fnt").write_text("Not an index.")
    before = snapshot()
    assert "would replace a-2.png, which is another file" in atlas(several, status=1)
    assert snapshot() == before
    atlas("--preset sprites --overwrite art")
    assert snapshot().items() > before.items()

    Path("a-2.png").unlink()
    assert "would replace a-2.json" in atlas(several, status=1)
    Path("a-2.json").unlink()
    atlas(several)
    atlas(several)
    Path("a-2.png").unlink()
    Path("a-2.json").unlink()
    assert Path("a-3.png").exists()
    atlas("--preset sprites --overwrite art")
    assert sorted(snapshot()) == ["a.fnt", "a.json", "a.png"]


def test_as_many_sprites_as_a_font_has_fill_their_sheet():
    sides = np.random.default_rng(0).integers(8, 33, (191, 2))
    save("grid.png", np.hstack([patch(n, *side, canvas=(32, 32)) for n, side in enumerate(sides)]))
    atlas("--preset sprites --trim --cell-width 32 --extrude 0 grid.png")
    assert sides.prod(1).sum() == (pixels_of("a.png")[..., 3] > 0).sum()
    assert sides.prod(1).sum() > 0.9 * np.prod(Image.open("a.png").size)


def test_sprite_that_fits_on_no_sheet_is_named():
    save("art/large.png", patch(0))
    assert '"large" needs a sheet of 34 × 26' in atlas("--max-size 33 art", status=1)


@pytest.mark.parametrize("kind, options", [("gif", {"disposal": 2}), ("png", {"disposal": 1}),
                                           ("webp", {"lossless": True})])
def test_animation_gives_its_frames_in_order(kind, options):
    durations = [20 + 10 * n for n in range(12)]
    save_frames(f"walk.{kind}", [patch(n % 2, at=(n, n)) for n in range(12)], duration=durations,
                **options)
    atlas(f"--preset sprites --trim walk.{kind}")

    index, sprites = index_of("a"), restored_of("a")
    names = [f"walk_{n}" for n in range(12)]
    assert index["animations"] == {"walk": names}
    assert [index["frames"][name]["duration"] for name in names] == durations
    assert all(map(look_alike, map(sprites.get, names), frames_of(f"walk.{kind}")))
    assert len({tuple(box) for box in boxes_of("a").values()}) == 2


def play(path, frames):
    """What an APNG shows by its specification. Pillow only tells each frame's box and rules, since
    its versions dispose of frames differently."""
    screen = Image.new("RGBA", frames[0].size)
    for frame, stored in zip(frames, ImageSequence.Iterator(Image.open(path))):
        if "blend" not in stored.info:
            continue  # the poster
        box, before = stored.info["bbox"], screen.copy()
        piece = frame.convert("RGBA").crop(box)
        screen.paste(Image.alpha_composite(screen.crop(box), piece) if stored.info["blend"]
                     else piece, box)
        yield np.array(screen)
        if stored.info["disposal"] == 1:
            screen.paste((0, 0, 0, 0), box)
        elif stored.info["disposal"] == 2:
            screen = before


@pytest.mark.parametrize("mode, has_poster", [("RGBA", False), ("RGBA", True), ("LA", False)])
def test_apng_frames_are_laid_on_each_other_as_specified(mode, has_poster):
    frames = [Image.fromarray(patch(n, at=(3 * n, n))).convert(mode) for n in range(7)]
    count = len(frames) - has_poster
    save_frames("walk.png", frames, default_image=has_poster,
                disposal=[0, 2, 1, 0, 1, 2, 0][:count],
                blend=[0, 1, 1, 1, 0, 0, 1][:count] if mode == "RGBA" else 0)
    atlas("--preset sprites walk.png")
    expected = play("walk.png", frames)
    assert all(look_alike(*pair) for pair in zip(sprites_of("a").values(), expected, strict=True))

    whole = Path("walk.png").read_bytes()
    place = whole.rindex(b"fcTL") + 19
    for damaged in whole[:-40], whole[:place] + b"\xff" + whole[place + 1:]:
        Path("walk.png").write_bytes(damaged)
        assert "incomplete or damaged" in atlas("walk.png", "b", status=1)


def test_grid_gives_its_cells_but_not_those_that_fill_up_a_row():
    blank = patch(0, 0, 0)
    cells = [patch(0), blank, patch(2, 32, 24), patch(3, at=(5, 5)), blank, blank]
    save("art/hero.png", np.vstack([np.hstack(cells[:3]), np.hstack(cells[3:])]))
    save("art/coin.png", patch(4)[:20, :20])
    save("art/uneven.png", np.hstack([patch(5), patch(6)])[:, :40])
    assert codes_of("--preset sprites --cell-width 32 --cell-height 24 art") == {
        "coin": [], "hero": [], "uneven": ["short-cell"]}

    sprites = sprites_of("a")
    assert index_of("a")["animations"]["hero"] == [f"hero_{n}" for n in range(4)]
    assert len(sprites) == 7 and look_alike(sprites["coin"], patch(4)[:20, :20])
    assert all(look_alike(sprites[f"hero_{n}"], cells[n]) for n in range(4))


def test_grid_of_too_many_cells_is_refused():
    save("large.png", np.zeros((256, 257), np.uint8))
    assert "257 × 256 cells" in atlas("--cell-width 1 --cell-height 1 large.png", status=1)


def test_cells_of_an_opaque_grid_share_its_ground():
    paper = np.full((24, 24), 255, np.uint8)
    save("dots.png", np.hstack([255 - ink(disc(24, 9))[..., 3], paper, 0 * paper + 1, paper,
                                paper]))
    atlas("--preset mapbox --cell-width 24 dots.png")
    areas = {name: (sprite[..., 3] > 191).sum() for name, sprite in sprites_of("a").items()}
    assert areas == {"dots_0": (disc(24, 9) > 0).sum(), "dots_1": 0, "dots_2": 24 * 24}


def test_numbered_files_are_frames():
    for name in "walk_9", "walk_10", "walk_01", "run/1", "run/2", "level1", "0001", "0002", "fly2":
        save(f"art/{name}.png", patch(0))
    for name in "Idle (2)", "Idle (10)", "(x1)", "(x2)", "()":
        save(f"art/{name}.png", patch(0))
    save_frames("art/fly.gif", noise(2, 8, 8))
    atlas("--preset sprites --recursive art")
    assert index_of("a")["animations"] == {
        "walk": ["walk_01", "walk_9", "walk_10"], "run": ["run/1", "run/2"], "a": ["0001", "0002"],
        "fly": ["fly_0", "fly_1"], "Idle": ["Idle (2)", "Idle (10)"]}

    save("art/fly_1.png", patch(0))
    assert 'are called "fly_1"' in atlas("--preset sprites art", "b", status=1)


@pytest.mark.parametrize("ratio", [1, 2])
def test_files_of_several_densities_are_one_icon(ratio):
    colors = {1: (255, 0, 0), 2: (0, 255, 0), 3: (0, 0, 255)}
    for name, density in ("pin", 1), ("pin@2x", 2), ("pin@3x", 3), ("lone@2x", 2), ("drawn@2x", 2):
        save(f"art/{name}.png", ink(disc(24 * density, 9 * density), colors[density]))
    draw("art/drawn.svg")

    atlas(f"--preset sprites --pixel-ratio {ratio} art")
    middles = {name: tuple(sprite[12 * ratio, 12 * ratio, :3])
               for name, sprite in sprites_of("a").items() if sprite.shape[0] == 24 * ratio}
    assert middles == {"pin": colors[ratio], "lone": colors[2], "drawn": (0, 0, 0)}

    atlas(f"--preset mapbox --pixel-ratio {ratio} art", "map")
    pin = sprites_of("map")["pin"]
    assert tuple(pin[18 * ratio, 18 * ratio, :3]) == colors[3]
    assert np.abs((pin[..., 3] / 255 - 0.75) * 8
                  - (disc(36 * ratio, 9 * ratio) / ratio).clip(-6, 2)).max() < 0.07


@pytest.mark.parametrize("ratio", [1, 2])
def test_stretch_marks_reach_maplibre(ratio):
    def marks(**boxes):
        return "".join(f'<rect id="mapbox-{name.replace("_", "-")}" fill="none" x="{x}" y="{y}" '
                       f'width="{width}" height="{height}"/>'
                       for name, (x, y, width, height) in boxes.items())

    plate = PLATE.format("black")
    draw("art/plain.svg", plate)
    draw("art/both.svg", plate + marks(stretch=(7, 8, 10, 5), content=(4, 5, 16, 14.5)))
    draw("art/several.svg", plate + marks(stretch_x_1=(15, 0, 99, 1), stretch_x_2=(2, 0, 4, 1),
                                          stretch_x_3=(5, 0, 3, 1), stretch=(1, 2, 3, 4)))
    draw("art/moved.svg", f'{plate}<g transform="translate(2)" opacity="0">'
         '<path id="mapbox-stretch-x" d="M4 0h10"/></g>'
         '<path id="mapbox-stretch-y" visibility="hidden" d="M0 8h2v4z"/>',
         'width="24" height="24" viewBox="0 0 48 48"')
    atlas(f"--preset mapbox --trim --pixel-ratio {ratio} art")

    found = {name: {key: (np.array(entry[key]) / ratio - 6).tolist()
                    for key in ("stretchX", "stretchY", "content") if key in entry}
             for name, entry in index_of("a").items()}
    assert found == {
        "plain": {}, "moved": {"stretchX": [[3, 8]], "stretchY": [[4, 6]]},
        "both": {"stretchX": [[7, 17]], "stretchY": [[8, 13]], "content": [4, 5, 20, 19.5]},
        "several": {"stretchX": [[2, 8], [15, 30]], "stretchY": [[2, 6]]}}


def test_symbol_on_a_plate_is_a_hole():
    signs = {"black": ("black", "white"), "orange": ("#ff9800", "white"),
             "warning": ("yellow", "black"), "blue": ("navy", "gold")}
    for name, (plate, symbol) in signs.items():
        draw(f"art/{name}.svg", PLATE.format(plate) + SYMBOL.format(5, symbol))
    mix = np.clip(disc(24, 5) + 0.5, 0, 1)[..., None]
    save("art/pixels.png", ink(disc(24, 11), 20 + 220 * mix))
    draw("art/bordered.svg", PLATE.format("black") + SYMBOL.format(10, "orange"))
    draw("art/halves.svg", PLATE.format("black") + '<path d="M12 1a11 11 0 0 1 0 22" fill="#ccc"/>')

    codes = codes_of("--preset mapbox art")
    fields = {name: (sprite[..., 3] / 255 - 0.75) * 8 for name, sprite in sprites_of("a").items()}
    for name in [*signs, "pixels"]:
        ring = np.minimum(disc(36, 11), -disc(36, 5))
        assert np.abs(fields[name] - ring.clip(-6, 2)).max() < 0.2 and not codes[name], name
    for name in "bordered", "halves":
        assert np.abs(fields[name] - disc(36, 11).clip(-6, 2)).max() < 0.2
        assert codes[name] == ["colors-lost"]

    for stem, options in ("outline", "--preset sprite"), ("given", "--preset msdf --source alpha"):
        atlas(f"{options} art/black.svg", stem)
        field = sprites_of(stem)["black"]
        assert field[len(field) // 2, len(field) // 2, 0] > 128


def test_icons_that_lose_a_part_are_listed():
    block = '<path d="M2 2h20v8H2z"/>'
    lost = {"line": '<path d="M4 16h6" stroke="black"/>',
            "speck": '<path d="M7.5 15.5h1v1h-1z"/>',
            "faint": '<path d="M4 14h8v6H4z" opacity=".35"/>',
            "slit": '<path d="M2 10.4h20v8H2z"/>'}
    whole = {"aligned": '<path d="M4 16.5h6" stroke="black"/>',
             "tip": '<path d="M4 13l16 4.5-16 4z"/>',
             "shadow": '<path d="M2 10h20v3H2z" opacity=".15"/>'}
    for name, part in (lost | whole).items():
        draw(f"art/{name}.svg", block + part)

    assert codes_of("--preset mapbox art") == {
        **dict.fromkeys(lost, ["part-lost"]), **dict.fromkeys(whole, [])}
    assert list(complaints(atlas("--preset mapbox art", "a@4x"))) == ["art/faint.svg"]


@pytest.mark.parametrize("ratio", [1, 2])
def test_a_soft_edge_is_no_lost_part(ratio):
    rows, columns = np.mgrid[:24, :24]
    depth = 8 - np.hypot(rows - 11.3, columns - 11.6)
    shapes = {"disc": depth + 0.5, "blurred": depth / 5 + 0.5, "jagged": depth > 0,
              "box": np.minimum(9 - abs(rows - 11.4), 9 - abs(columns - 11.5)),
              "faint": np.maximum(depth + 0.5, 0.4 * (columns == 22))}
    for name, alpha in shapes.items():
        save(f"art/{name}.png", np.uint8(np.dstack([0 * rows] * 3 + [255 * alpha.clip(0, 1)])))
    assert codes_of(f"--preset mapbox --pixel-ratio {ratio} art") == {
        **dict.fromkeys(shapes, []), "faint": ["part-lost"]}
