"""The built-in graphs through ONNX Runtime's Python API, with weights that NumPy has read."""

import os
from functools import lru_cache
from pathlib import Path

import numpy as np
import pytest


def quantize(matrix):
    pairs = matrix[:, ::2] + matrix[:, 1::2]
    scales = np.abs(np.hstack([matrix, pairs])).max(axis=1) / np.float32(127)
    return np.rint(matrix.T * (1 / scales)).astype(np.int8), scales


class Graph:
    def __init__(self, name, weights, threads=1):
        onnxruntime = pytest.importorskip("onnxruntime")
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        path = Path(os.environ["SOURCE_DIR"], f"kernels/{name}.onnx")
        self.session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
        self.weights = weights

    @lru_cache(maxsize=1)
    def read(self, layer):
        tensors = {}
        for name, place in self.session.get_modelmeta().custom_metadata_map.items():
            (form, *shape), offsets = (half.split() for half in place.split(" at "))
            shape = list(map(int, shape))
            tensors[name] = np.fromfile(self.weights, np.float32, np.prod(shape),
                                        offset=int(offsets[layer])).reshape(shape)
            if form == "int8":
                tensors[name], tensors[f"{name} scales"] = quantize(tensors[name])
        return tensors

    def __call__(self, layer=0, **inputs):
        """The outputs by name."""
        names = [output.name for output in self.session.get_outputs()]
        return dict(zip(names, self.session.run(names, {**inputs, **self.read(layer)})))
