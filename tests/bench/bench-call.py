"""Whole calls inside GIMP, beside one that only reads and writes the tiles. Reframing needs the
model, in SEAMFIELD_MODEL_DIR, and opens it anew in each call."""

import os
import time
from pathlib import Path

from helpers import Gimp, call, file

WIDTH, HEIGHT = 4416, 2944


def photograph():
    image = Gimp.file_load(Gimp.RunMode.NONINTERACTIVE,
                           file(min(Path(os.environ["PHOTOS"]).glob("*.jpg"))))
    image.scale(WIDTH, HEIGHT)
    return image


def lettering():
    image = Gimp.Image.new(WIDTH, HEIGHT, Gimp.ImageBaseType.RGB)
    words = "Distance fields, outlines and bevels\n" * 11
    text = Gimp.text_font(image, None, 0, 0, words, 0, True, 230, Gimp.context_get_font())
    text.resize_to_image_size()
    return image


def seconds(name, model, **arguments):
    image = model.duplicate()
    start = time.perf_counter()
    call(name, image=image, drawables=image.get_layers(), **arguments)
    elapsed = time.perf_counter() - start
    image.delete()
    return elapsed


for name, model, arguments in (
        ("resize", photograph(), {"width": WIDTH * 3 // 4, "method": "natural",
                                  "detector": "color"}),
        ("resize", photograph(), {"width": HEIGHT, "method": "reframe", "detector": "model"}),
        ("distance", lettering(), {})):
    # In turns, so that both meet the same load on the machine.
    pairs = [(seconds("plug-in-copy", model),
              seconds(f"plug-in-seamfield-{name}", model, backend="cpu", **arguments))
             for _ in range(11)]
    model.delete()
    peer, ours = map(min, zip(*pairs))
    print(f"{arguments.get('method', name)}: {ours:.2f} s, {ours / peer:.2f}x the {peer:.2f} s "
          "of the tiles", flush=True)
