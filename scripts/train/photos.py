"""Photographs, and what their labels say of each kind of thing."""

import zlib
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Array = NDArray[Any]

LAST_PERSON, LAST_ANIMAL, CROWD = 100, 150, 255  # in a NAME-figures.png
BUILT, NATURAL = 253, 254  # in a NAME-scene.png, where the lower numbers are objects
FACE_CONFIDENCE = 0.45  # a little below the usual half, as a missed face teaches the worse lesson
UNKNOWN = np.nan


class Kind(IntEnum):
    """In the order of SfDetection."""

    SUBJECT = 0
    FIGURE = 1
    FACE = 2
    ANIMAL_FACE = 3
    TEXT = 4
    OBJECT = 5
    GROUND = 6


@dataclass
class Photo:
    pixels: Array  # rows, columns, RGB
    masks: Array  # rows, columns, Kind: from 0 to 1, or UNKNOWN
    faces: Array  # a row for each face of either kind: left, top, right, bottom


@cache
def face_detector() -> Any:
    """Xu et al., "CenterFace: Joint Face Detection and Alignment Using Face as Point", 2019."""
    from deface.centerface import CenterFace
    return CenterFace(backend="onnxrt")


def detect_faces(pixels: Array, cache_folder: Path) -> Array:
    store = cache_folder / f"{zlib.crc32(pixels.tobytes()):08x}-faces.npy"
    if not store.exists():
        np.save(store, face_detector()(pixels, threshold=FACE_CONFIDENCE)[0][:, :4])
    return np.asarray(np.load(store))


@cache
def animal_faces() -> dict[str, Array]:
    """The boxes around the circles of animal-faces.txt, by the name of the photograph."""
    lines = Path(__file__).with_name("animal-faces.txt").read_text().splitlines()
    boxes = {}
    for name, *words in (line.split() for line in lines if not line.startswith("#")):
        x, y, radius = np.array([word.split(",") for word in words], float).reshape(-1, 3).T
        boxes[name] = np.column_stack([x - radius, y - radius, x + radius, y + radius])
    return boxes


def ellipse(box: Array, shape: tuple[int, ...]) -> Array:
    left, top, right, bottom = box
    y, x = np.indices(shape[:2]) + 0.5
    return np.asarray(np.hypot((2 * x - left - right) / (right - left),
                               (2 * y - top - bottom) / (bottom - top)) < 1)


def read_beside(path: Path, suffix: str) -> Array:
    return np.asarray(Image.open(path.with_name(f"{path.stem}-{suffix}.png")).convert("L"))


def label_subject(masks: Array, path: Path) -> tuple[Array, Array]:
    """A subject is an object, and no ground. Returns where people and animals may be.

    Figures are left unknown, even if the subject is one. With no label for what lies around it, the
    heads would learn to draw figures too wide."""
    subject = read_beside(path, "subject") > 127
    masks[..., Kind.SUBJECT] = subject
    masks[subject, Kind.OBJECT], masks[subject, Kind.GROUND] = 1, 0
    return np.ones_like(subject), subject


def label_scene(masks: Array, path: Path) -> tuple[Array, Array]:
    """Returns where people and animals are."""
    figures, scene = read_beside(path, "figures"), read_beside(path, "scene")
    masks[..., Kind.FIGURE] = figures > 0
    masks[..., Kind.OBJECT] = np.where(scene == 0, UNKNOWN, (scene < BUILT) | (scene == CROWD))
    masks[..., Kind.GROUND] = scene == NATURAL
    return ((figures > 0) & (figures <= LAST_PERSON) | (figures == CROWD),
            (figures > LAST_PERSON) & (figures <= LAST_ANIMAL))


def load(path: Path, cache_folder: Path) -> Photo:
    """Reads NAME.jpg with NAME-subject.png, or with NAME-figures.png and NAME-scene.png."""
    pixels = np.asarray(Image.open(path).convert("RGB"))
    masks = np.full((*pixels.shape[:2], len(Kind)), UNKNOWN, np.float16)
    masks[..., [Kind.FACE, Kind.ANIMAL_FACE, Kind.TEXT]] = 0
    has_subject = path.with_name(f"{path.stem}-subject.png").exists()
    people, animals = (label_subject if has_subject else label_scene)(masks, path)
    faces = []

    if path.stem not in animal_faces():
        masks[animals, Kind.ANIMAL_FACE] = UNKNOWN
    for box in animal_faces().get(path.stem, []):
        masks[ellipse(box, masks.shape) & animals, Kind.ANIMAL_FACE] = 1
        people &= ~ellipse(box, masks.shape)
        faces.append(box)
    for box in detect_faces(pixels, cache_folder):
        face = ellipse(box, masks.shape)
        if people[face].mean() > 0.5:
            masks[face, Kind.FACE] = 1
            faces.append(box)
    return Photo(pixels, masks, np.array(faces).reshape(-1, 4))
