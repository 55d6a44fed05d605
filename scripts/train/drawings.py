"""Computed pictures of plain grounds and shapes, which no set of photographs has."""

import numpy as np
from numpy.random import Generator

from photos import UNKNOWN, Array, Kind, Photo
from views import NO_FACES


def plain(size: Array, random: Generator) -> Array:
    """A flat colour or a gradient, perhaps noisy."""
    y, x = np.indices(tuple(size))[..., None] / size.max()
    color, down, across = random.uniform(-1, 1, (3, random.choice([1, 3, 3])))
    pixels = 128 + 160 * color + 128 * random.integers(2) * (y * down + x * across) + np.zeros(3)
    pixels += random.normal(0, random.choice([0, 0, 3, 30]), pixels.shape)
    return np.asarray(pixels.clip(0, 255).round())


def blank(random: Generator) -> Photo:
    """There is not always something to find. Whether a gradient is sky, nobody can tell."""
    size = random.integers(250, 600, 2)
    masks = np.zeros((*size, len(Kind)), np.float16)
    masks[..., Kind.GROUND] = UNKNOWN
    return Photo(plain(size, random), masks, NO_FACES)


def shape(random: Generator) -> Photo:
    """A plain shape on a plain ground, or the heads would leave holes in logos and products."""
    photo = blank(random)
    size = np.array(photo.pixels.shape[:2])
    radii = size * random.uniform(0.15, 0.45) * random.uniform(0.7, 1, 2)
    y, x = ((np.indices(tuple(size)).T - random.uniform(radii, size - radii)) / radii).T
    squareness, lobes = random.uniform(1.2, 6), random.integers(0, 7)
    rim = 1 - random.uniform(0, 0.15) * (1 + np.cos(lobes * np.arctan2(y, x)))
    inside = np.abs(x)**squareness + np.abs(y)**squareness < rim**squareness
    colors = plain(size, random)
    if random.random() < 2 / 3:
        photo.pixels[...] = random.choice([128, 255])
    if np.abs(colors - photo.pixels).mean() > 20:
        photo.pixels[inside] = colors[inside]
        photo.masks[inside] = [kind in (Kind.SUBJECT, Kind.OBJECT) for kind in Kind]
    return photo
