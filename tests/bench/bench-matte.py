"""Mattes with known alpha, beside pymatting's closed form and GEGL's two; and a portrait of 24 MP.

This runs inside GIMP. MATTES has NAME.webp, NAME-trimap.png and NAME-alpha.png. The error is the
sum of the absolute differences of alpha over the trimap's grey, in thousands. Seamfield's comes
from a whole call, and its time from the engine alone, as the peers' does. pymatting is left out
unless Python finds it.
"""

import importlib.util
import os
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from helpers import Gegl, Gimp, add_channel, file, new_layer, run_filter, select, selected
from PIL import Image


def seamfield(picture, trimap):
    layer = select(new_layer(picture), trimap > 0)
    image = layer.get_image()
    mask = add_channel(image, np.uint8(255) * (trimap == 128))
    run_filter("snap", layer, refine_mask=mask, backend="cpu")
    alpha = selected(image)
    image.delete()

    with tempfile.TemporaryDirectory() as folder:
        paths = Path(folder, "picture"), Path(folder, "trimap")
        paths[0].write_bytes(Image.fromarray(picture).convert("RGBA").tobytes())
        paths[1].write_bytes(trimap.tobytes())
        command = ["tests/bench/matte", *map(str, trimap.shape[::-1]), *paths]
        return alpha, float(subprocess.check_output(command))


def closed_form(picture, trimap):
    from pymatting import estimate_alpha_cf
    start = time.perf_counter()
    alpha = estimate_alpha_cf(picture / 255, trimap / 255)
    return alpha, time.perf_counter() - start


def gegl(operation):
    def solve(picture, trimap):
        area = Gegl.Rectangle.new(0, 0, *trimap.shape[::-1])
        graph = Gegl.Node()
        node = graph.create_child(operation)
        # One of the two takes the grey for unknown, and the other what is transparent.
        aux = np.dstack([trimap, np.uint8(255) * (trimap != 128)])
        for pad, pixels, encoding in ("input", picture, "R'G'B' u8"), ("aux", aux, "Y'A u8"):
            buffer = Gegl.Buffer.new(encoding, 0, 0, area.width, area.height)
            buffer.set(area, encoding, pixels.tobytes())
            source = graph.create_child("gegl:buffer-source")
            source.set_property("buffer", buffer)
            source.connect_to("output", node, pad)

        result = Gegl.Buffer.new(ALPHA_ENCODINGS[operation], 0, 0, area.width, area.height)
        start = time.perf_counter()
        node.blit_buffer(result, area, 0, Gegl.AbyssPolicy.NONE)
        seconds = time.perf_counter() - start
        data = result.get(area, 1, ALPHA_ENCODINGS[operation], Gegl.AbyssPolicy.NONE)
        return np.frombuffer(data, np.float32).reshape(trimap.shape).clip(0, 1), seconds
    return solve


# Each gives its alpha as plain numbers in this encoding.
ALPHA_ENCODINGS = {"gegl:matting-global": "Y float", "gegl:matting-levin": "Y' float"}


def load_case(path):
    trimap, truth = (np.array(Image.open(path.with_name(f"{path.stem}-{part}.png")).convert("L"))
                     for part in ("trimap", "alpha"))
    trimap[(trimap > 0) & (trimap < 255)] = 128
    return np.array(Image.open(path).convert("RGB")), trimap, truth / 255


def bench_mattes(folder):
    cases = [load_case(path) for path in sorted(Path(folder).glob("*.webp"))]
    solvers = {"Seamfield": seamfield, **{name: gegl(name) for name in ALPHA_ENCODINGS}}
    if importlib.util.find_spec("pymatting"):
        solvers["pymatting's closed form"] = closed_form
        closed_form(*cases[0][:2])  # Its first call compiles it.

    our_seconds = None
    for name, solve in solvers.items():
        scores = []
        for picture, trimap, truth in cases:
            alpha, seconds = solve(picture, trimap)
            scores.append((abs(alpha - truth)[trimap == 128].sum() / 1000, seconds))
        error, seconds = np.mean(scores, axis=0)
        our_seconds = our_seconds or seconds
        print(f"{len(cases)} mattes, {name}: error {error:.2f}, {seconds:.3f} s, "
              f"{seconds / our_seconds:.1f}x Seamfield's time", flush=True)


def bench_portrait(path):
    """Whole calls, which read and write the tiles. The outline is the subject's, at each size."""
    for megapixels in 6, 24:
        image = Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, file(path))
        factor = (megapixels * 1e6 / image.get_width() / image.get_height()) ** 0.5
        run_filter("select-subject", image.get_layers()[0], backend="cpu")
        image.scale(round(factor * image.get_width()), round(factor * image.get_height()))
        for edge in "hard", "soft":
            copy = image.duplicate()
            start = time.perf_counter()
            run_filter("snap", copy.get_layers()[0], edge=edge, output="cut-out", backend="cpu")
            print(f"A portrait of {megapixels} MP, snapped and cut out with a {edge} edge: "
                  f"{time.perf_counter() - start:.2f} s", flush=True)
            copy.delete()
        image.delete()


Gegl.init(None)
if os.environ["MATTES"]:
    bench_mattes(os.environ["MATTES"])
bench_portrait(os.environ["PORTRAIT"])
