"""Random layers and extreme arguments for all filters. Each call either works, or is refused
with one of our messages and changes nothing. SWEEP=N tries N cases of each.

Two cases in three leave out what is known to be refused, so that most reach the engines."""

import os
import random
import re
from pathlib import Path

import numpy as np
import pytest
from helpers import (HAS_SIMULATOR, PRECISIONS, Gegl, Gimp, Refused, add_group, add_layer,
                     new_layer, noise, read, run_filter, size, snapshot, write)

CASES = int(os.environ.get("SWEEP", 15))
SOURCES = "".join(re.sub(r'"\n +"', "", path.read_text())
                  for folder in ("plugin", "filters", "kernels/core")
                  for path in Path(os.environ["SOURCE_DIR"], folder).rglob("*.c"))
OUR_MESSAGES = [re.sub(r"%[a-z]", ".*", re.escape(text.replace('\\"', '"')))
                for text in re.findall(r'"((?:[A-Z]|\\"%s)(?:[^"\\\n]|\\.){20,})"', SOURCES)]
NUMBERS = {
    "width": [0, 1, 2, 37, 300], "height": [0, 1, 2, 29, 200], "padding": [0, 1, 70],
    "reach": [0, 1, 2.5, 16, 1000], "downscale": [1, 1, 1.5, 1024],
}
REFUSED = {"resize": ["floating", "channel", "group"], "distance": ["floating"],
           "snap": ["floating", "offset", "text"], "fill": ["floating", "group", "text"]}
ACCEPTED = {"resize": {"remove-mask": None},
            "distance": {"output": "new-image", "mask": None},
            "snap": {"track": False, "refine-mask": None},
            "fill": {"target": "selection", "source-mask": None, "mask": None, "grow": 1}}


def text_layer(image):
    text = Gimp.TextLayer.new(image, "Ag", Gimp.context_get_font(), 30, Gimp.Unit.pixel())
    image.insert_layer(text, None, 0)
    return text


def grouped(image, layer):
    group = add_group(image)
    image.reorder_item(layer, group, 0)
    return group


def masked(image, layer):
    layer.add_mask(layer.create_mask(Gimp.AddMaskType.COPY))
    return layer


def filtered(image, layer):
    layer.append_filter(Gimp.DrawableFilter.new(layer, "gegl:gaussian-blur", "Blur"))
    return layer


def floating(image, layer):
    Gimp.edit_copy([layer])
    return Gimp.edit_paste(layer, False)[0]


def channel_of(image, layer):
    image.select_ellipse(Gimp.ChannelOps.REPLACE, 0, 0, 30, 20)
    return Gimp.Selection.save(image)


LAYER_KINDS = {
    "plain": lambda image, layer: layer,
    "text": lambda image, layer: text_layer(image),
    "group": grouped,
    "member": lambda image, layer: grouped(image, layer) and layer,
    "offset": lambda image, layer: layer.set_offsets(-7, 11) and layer,
    "masked": masked,
    "mask": lambda image, layer: masked(image, layer).get_mask(),
    "filtered": filtered,
    "floating": floating,
    "channel": channel_of,
}


def random_drawable(name, chance, hostile):
    thin = [(1, 1), (2, 70), (65, 1)] if hostile or name not in ("snap", "fill") else []
    width, height = chance.choice(thin + [(48, 36), (48, 36), (130, 65)])
    layer = new_layer(noise(width, height, chance.randint(1, 4), chance.randrange(99)))
    image = layer.get_image()
    if chance.random() < 0.4:
        add_layer(image, read(layer), 3, -2)

    if chance.random() < 0.2:
        image.convert_indexed(Gimp.ConvertDitherType.NONE, Gimp.ConvertPaletteType.GENERATE, 9,
                              False, False, "")
    elif (precision := chance.choice(PRECISIONS)) != "U8_NON_LINEAR":
        image.convert_precision(getattr(Gimp.Precision, precision))

    kind = chance.choice([kind for kind in LAYER_KINDS if hostile or kind not in REFUSED[name]])
    drawable = LAYER_KINDS[kind](image, layer)
    if kind != "floating":
        select(image, chance, hostile)
    return drawable


def select(image, chance, hostile):
    width, height = size(image)
    kind = chance.choice(["none", "all"] * hostile + ["ellipse", "ellipse", "soft", "corner"])
    Gimp.Selection.all(image) if kind == "all" else Gimp.Selection.none(image)
    if kind in ("ellipse", "soft"):
        image.select_ellipse(Gimp.ChannelOps.ADD, width / 4, height / 4, width / 3, height / 2)
    if kind == "soft":
        Gimp.Selection.feather(image, 6)
    if kind == "corner":
        image.select_rectangle(Gimp.ChannelOps.ADD, 0, 0, 1, 1)


def random_arguments(name, drawable, chance, hostile):
    """Half of the procedure's arguments, at the ends of their ranges."""
    arguments = {}
    for spec in Gimp.get_pdb().lookup_procedure(f"plug-in-seamfield-{name}").get_arguments()[3:]:
        kind = spec.value_type.name
        if spec.name in ("include", "exclude"):
            options = ["", "3,4", "x"] if hostile else [""]
        elif kind == "gchararray":
            options = Gimp.param_spec_choice_get_choice(spec).list_nicks()
        elif kind in ("gint", "gdouble"):
            options = NUMBERS.get(spec.name) or [spec.minimum, spec.maximum]
        else:
            options = {"gboolean": [False, True], "GeglColor": [Gegl.Color.new("#ff000080")],
                       "GimpDrawable": [None, None, drawable]}[kind]
        if chance.random() < 0.5:
            arguments[spec.name] = chance.choice(options)
    return {**arguments, **({} if hostile else ACCEPTED[name]), "backend": "cpu"}


@pytest.mark.parametrize("name", ["resize", "distance", "snap", "fill"])
def test_sweep(name):
    worked = 0
    for seed in range(CASES):
        chance = random.Random(f"{name} {seed}")
        hostile = seed % 3 == 2
        drawable = random_drawable(name, chance, hostile)
        image, arguments = drawable.get_image(), random_arguments(name, drawable, chance, hostile)
        before, case = snapshot(image), (seed, drawable, arguments)
        try:
            result = run_filter(name, drawable, **arguments)
            assert result.is_valid(), case
            assert name == "snap" or np.isfinite(read(result, "RGBA float")).all(), case
            worked += 1
        except Refused as refusal:
            assert any(re.search(ours, str(refusal)) for ours in OUR_MESSAGES), (refusal, case)
            assert snapshot(image) == before, case
        for each in Gimp.get_images():
            each.delete()
    print(f"{name}: {worked} of {CASES} worked")
    assert worked > CASES / 2


@pytest.mark.parametrize("name, arguments", [
    ("resize", dict(width=31, height=20, selection="remove", method="natural")),
    ("resize", dict(height=60, extend_with="blur", allow_crop=False, allow_warp=False)),
    ("resize", dict(width=35, method="seams")),
    ("distance", dict(source="luminance", output="new-layer")),
    ("distance", dict(render="outline", output="new-image")),
    ("snap", dict(reach=3)),
    ("snap", dict(reach=3, edge="soft", output="layer-mask")),
    ("fill", {})])
def test_wild_floats_give_one_result(name, arguments):
    pixels = noise(40, 24, 4).astype(np.float32) / 255
    for index, wild in enumerate([np.nan, np.inf, -np.inf, -3, 1e38]):
        pixels.flat[index * 7::61] = wild

    results = []
    for backend in ["cpu", "cpu"] + ["cuda"] * HAS_SIMULATOR:
        layer = write(new_layer(0 * noise(40, 24, 4, 1).astype("f4"), "FLOAT_LINEAR"), pixels)
        layer.get_image().select_rectangle(Gimp.ChannelOps.REPLACE, 15, 5, 6, 12)
        results.append(read(run_filter(name, layer, backend=backend, **arguments)))

    assert len({result.tobytes() for result in results}) == 1
    if name in ("resize", "fill"):  # which copy some pixels as they are
        assert np.isnan(results[0]).sum() <= 1.3 * np.isnan(pixels).sum()
    else:
        assert np.isfinite(results[0]).all()
