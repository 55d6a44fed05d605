"""Trains the heads, and writes them and DINOv2's steps as ONNX graphs.

A folder of photographs holds NAME.jpg, and either NAME-subject.png, a mask, or both of these:
NAME-figures.png numbers people from 1, animals from 101 and vehicles from 151. NAME-scene.png
numbers objects from 1, and has 253 for what else is built and 254 for natural ground. In both, 255
is a crowd. A folder of fonts has a subfolder for each family. Needs, from PyPI: numpy pillow torch
onnx onnxruntime deface
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import backbone
import drawings
import heads
import photos
from captions import caption, list_fonts
from fit import fit, score
from photos import Photo
from samples import Extractor
from views import any_crop, close_up

# How many views of each photograph are learnt from. There are fewer with figures.
SUBJECT_VIEWS = 3
FIGURE_VIEWS = 5
DRAWING_ROUNDS = 36


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 scripts/train", description=__doc__)
    add = parser.add_argument
    add("--weights", type=Path, required=True, help="DINOv2-small's model.safetensors")
    add("--subjects", type=Path, required=True, help="the folder to learn subjects from")
    add("--figures", type=Path, required=True, help="the folder to learn figures and scenes from")
    add("--fonts", type=Path, required=True, help="the folder of fonts to learn text from")
    add("--cache", type=Path, required=True, help="a folder for 4 GB of features")
    add("--test", type=Path, nargs="*", default=[], help="folders to score the result on")
    add("--test-fonts", type=Path, help="other fonts, to score captions on those photographs")
    add("--output", type=Path, required=True, help="kernels/saliency, to use the graphs")
    return parser.parse_args()


def load(folder: Path, cache_folder: Path) -> Iterator[Photo]:
    paths = sorted(folder.glob("*.jpg"))
    if not paths:
        raise SystemExit(f"There is no photograph in {folder}.")
    return (photos.load(path, cache_folder) for path in paths)


def training_views(arguments: argparse.Namespace) -> Iterator[Photo]:
    fonts = list_fonts(arguments.fonts)
    for folder, count in (arguments.subjects, SUBJECT_VIEWS), (arguments.figures, FIGURE_VIEWS):
        for number, photo in enumerate(load(folder, arguments.cache)):
            random = np.random.default_rng([count, number])
            yield photo
            for view in range(1, count):
                yield (close_up(photo, random) if view % 2
                       else caption(any_crop(photo, random), fonts, random))

    random = np.random.default_rng(0)
    for _ in range(DRAWING_ROUNDS):
        for draw in drawings.blank, drawings.shape:
            yield from (draw(random), draw(random), caption(draw(random), fonts, random))


def test_sets(arguments: argparse.Namespace) -> Iterator[tuple[str, list[Photo]]]:
    random = np.random.default_rng(1)
    for folder in arguments.test:
        group = list(load(folder, arguments.cache))
        yield str(folder), group
        if arguments.test_fonts:
            fonts = list_fonts(arguments.test_fonts)
            yield f"{folder}, with captions", [caption(photo, fonts, random) for photo in group]


def main() -> None:
    arguments = parse_arguments()
    arguments.cache.mkdir(parents=True, exist_ok=True)
    extractor = Extractor(arguments.weights, arguments.cache)
    samples = [extractor.sample(view) for view in training_views(arguments)]
    subject, general = fit(heads.SUBJECT, samples), fit(heads.GENERAL, samples)

    backbone.write_steps(arguments.weights, arguments.output)
    heads.write(subject, general, arguments.weights, arguments.output)

    for name, group in test_sets(arguments):
        cases = [(photo, extractor.sample(photo)) for photo in group]
        print(name, score(subject, general, cases), sep="\n")


if __name__ == "__main__":
    main()
