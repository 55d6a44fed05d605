"""Other views of a photograph, so that the heads see more than there are labels for."""

import numpy as np
from numpy.random import Generator
from PIL import Image

from photos import Array, Kind, Photo

CUT_OUT_SHARE = GRAY_SHARE = 0.1
SMALLEST_CLOSE_UP = 24  # pixels across a face; a smaller one would be all blur
NO_FACES = np.zeros((0, 4))


def crop(photo: Photo, corner: Array, size: Array, random: Generator) -> Photo:
    """Half of the crops are mirrored. Corner and size are rows and columns."""
    window = (slice(corner[0], corner[0] + size[0]), slice(corner[1], corner[1] + size[1]))
    step = random.choice([-1, 1])
    pixels, masks = (plane[window][:, ::step] for plane in (photo.pixels, photo.masks))
    if random.random() < GRAY_SHARE:
        pixels = pixels.mean(axis=2, keepdims=True).repeat(3, axis=2)
    return Photo(pixels, masks, NO_FACES)


def any_crop(photo: Photo, random: Generator) -> Photo:
    """Of any shape, so that a subject may be anywhere. Some have it on a plain ground."""
    whole = np.array(photo.pixels.shape[:2])
    size = (whole * random.uniform(0.55, 1, 2)).astype(int)
    view = crop(photo, random.integers(0, whole - size + 1), size, random)
    subject = view.masks[..., [Kind.SUBJECT]]
    if random.random() > CUT_OUT_SHARE or np.isnan(subject).any():
        return view

    ground = random.choice([np.full(3, 255), np.full(3, 128), random.integers(0, 256, 3)])
    return Photo(np.where(subject, view.pixels, ground), np.where(subject, view.masks, 0), NO_FACES)


def close_up(photo: Photo, random: Generator) -> Photo:
    """The largest face, anywhere in a picture that it nearly fills; else any crop."""
    sides = photo.faces[:, 2:] - photo.faces[:, :2]
    if not (sides[:, 0] >= SMALLEST_CLOSE_UP).any():
        return any_crop(photo, random)

    largest = sides[:, 0].argmax()
    begin, side = photo.faces[largest, 1::-1], sides[largest, ::-1]
    whole = np.array(photo.pixels.shape[:2])
    shape = random.permutation([1, random.uniform(1, 1.8)])
    size = np.minimum(shape * side.max() * random.uniform(0.9, 2.6), whole).astype(int)
    corner = (begin - random.random(2) * (size - side)).clip(0, whole - size)
    return crop(photo, corner.astype(int), size, random)


def resample(plane: Array, height: int, width: int) -> Array:
    """As kernels/saliency does: an average over each new pixel, or over an old one if larger."""
    def weights(old: int, new: int) -> Array:
        centers = (np.arange(new)[:, None] + 0.5) * old / new
        radius = max(old / new, 1) / 2
        edges = np.arange(old + 1).clip(centers - radius, centers + radius)
        return np.asarray(np.diff(edges) / (edges[:, -1:] - edges[:, :1]), np.float32)

    planes = np.ascontiguousarray(plane.transpose(2, 0, 1), np.float32)
    planes = weights(plane.shape[0], height) @ planes @ weights(plane.shape[1], width).T
    return np.ascontiguousarray(planes.transpose(1, 2, 0))


def resample_masks(masks: Array, height: int, width: int) -> Array:
    """A new pixel is unknown if most of it was."""
    def scaled(mask: Array) -> Array:
        return np.asarray(Image.fromarray(mask.astype(np.float32)).resize((width, height), method))

    method = Image.Resampling.BOX if width < masks.shape[1] else Image.Resampling.BILINEAR
    known, sums = (np.dstack([scaled(plane[..., kind]) for kind in Kind])
                   for plane in (~np.isnan(masks), np.nan_to_num(masks)))
    return np.where(known > 0.5, sums / np.maximum(known, 0.5), np.nan)
