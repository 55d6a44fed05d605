"""A thin way to write an ONNX graph as nested calls.

The publisher's weights are inputs of the graph. Its metadata tell where each lies in their file, as
kernels/inference/weights.h describes.
"""

import json
import struct
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

OPSET = 20  # the first with Gelu; ONNX Runtime has it from 1.18
IR_VERSION = 9
CONTRIBUTED = "com.microsoft"  # the domain of ONNX Runtime's own operators


class Graph:
    """Values are known by their names, which are numbers to keep the file small."""

    def __init__(self, weights: Path, layers: Sequence[int] = (0,)) -> None:
        """A graph can serve for several layers, whose number its keys then have as {}."""
        with weights.open("rb") as file:
            (header_size,) = struct.unpack("<Q", file.read(8))
            self.tensors = json.loads(file.read(header_size))
        self.data = np.memmap(weights, mode="r")
        self.data_start = 8 + header_size
        self.inputs: dict[str, ValueInfoProto] = {}
        self.nodes: list[NodeProto] = []
        self.initializers: dict[str, TensorProto] = {}
        self.places: dict[str, str] = {}
        self.floats: dict[str, NDArray[np.float32]] = {}  # the inputs that external() has added
        self.layers = layers

    def input(self, name: str, shape: Sequence[int | str], element: int = TensorProto.FLOAT) -> str:
        self.inputs[name] = helper.make_tensor_value_info(name, element, shape)
        return name

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        """Returns the first output. TopK must have a second."""
        name = str(len(self.nodes))
        outputs = [name, f"{name}-indices"] if kind == "TopK" else [name]
        self.nodes.append(helper.make_node(kind, inputs, outputs, **attributes))
        return name

    def constant(self, values: Any, dtype: type = np.float32) -> str:
        name = f"c{len(self.initializers)}"
        self.initializers[name] = numpy_helper.from_array(np.asarray(values, dtype), name)
        return name

    def integers(self, *values: int) -> str:
        name = str(values)
        self.initializers[name] = numpy_helper.from_array(np.array(values, np.int64), name)
        return name

    def locate(self, key: str, form: str) -> tuple[str, NDArray[np.float32]]:
        """Notes where each layer's tensor lies. Returns a name for them, and the first."""
        tensors = [self.tensors[key.format(layer)] for layer in self.layers]
        spans = self.data_start + np.array([tensor["data_offsets"] for tensor in tensors])
        values = self.data[slice(*spans[0])].view(np.float32).reshape(tensors[0]["shape"])
        name = f"w{spans[0, 0]}"
        self.places[name] = " ".join(map(str, [form, *values.shape, "at", *spans[:, 0]]))
        return name, values

    def external(self, key: str) -> str:
        """A tensor that stays in the publisher's file."""
        name, self.floats[name] = self.locate(key, "float")
        return self.input(name, self.floats[name].shape)

    def quantized(self, key: str) -> tuple[str, str]:
        """A matrix of that file in 8 bits and transposed, and a scale for each of its columns."""
        name, values = self.locate(key, "int8")
        return (self.input(name, values.T.shape, TensorProto.INT8),
                self.input(f"{name} scales", [len(values)]))

    def reshape(self, value: str, *shape: int) -> str:
        return self.op("Reshape", value, self.integers(*shape))

    def slice(self, value: str, axis: int, begin: int, end: int = 2**31) -> str:
        return self.op("Slice", value, *map(self.integers, (begin, end, axis)))

    def serialize(self, **outputs: str) -> bytes:
        """The model from the inputs to those values, under those names."""
        names = {value: name for name, value in outputs.items()}
        for node in self.nodes:
            for values in node.input, node.output:
                values[:] = [names.get(value, value) for value in values]
        graph = helper.make_graph(
            self.nodes, "seamfield", list(self.inputs.values()),
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
            list(self.initializers.values()))
        model = helper.make_model(graph, ir_version=IR_VERSION, opset_imports=[
            helper.make_opsetid("", OPSET), helper.make_opsetid(CONTRIBUTED, 1)])
        helper.set_model_props(model, self.places)
        return bytes(model.SerializeToString())
