"""The backbone's features for a view, computed once, beside what the heads should answer."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnxruntime

import backbone
from graph import Graph
from photos import Array, Photo
from views import resample, resample_masks

PATCH_COUNT = 430
CELLS = 4  # answers along each side of a patch


@dataclass
class Sample:
    features: Array  # rows and columns of patches, backbone.FEATURES
    targets: Array  # rows and columns of cells, photos.Kind; NaN where unknown


class Extractor:
    def __init__(self, weights: Path, cache_folder: Path) -> None:
        g = Graph(weights)
        options = onnxruntime.SessionOptions()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        model = g.serialize(features=backbone.write_exact(g))
        self.session = onnxruntime.InferenceSession(model, options)
        self.weights = g.floats
        self.cache_folder = cache_folder

    def sample(self, view: Photo) -> Sample:
        size = np.array(view.pixels.shape[:2])
        grid = (size * np.sqrt(PATCH_COUNT / size.prod()) + 0.5).astype(int)
        store = self.cache_folder / f"{hashlib.sha256(view.pixels.tobytes()).hexdigest()}.npy"
        if not store.exists():
            picture = resample(view.pixels, *grid * backbone.PATCH)
            (features,) = self.session.run(None, {"picture": picture, **self.weights})
            np.save(store, features.astype(np.float16))
        return Sample(np.load(store), resample_masks(view.masks, *grid * CELLS))
