"""A thin way to write an ONNX graph as nested calls."""

import json
import struct
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

OPSET = 20  # the first with Gelu; ONNX Runtime has it from 1.18
IR_VERSION = 9
WEIGHTS_NAME = "model.safetensors"


class Graph:
    """Values are known by their names, which are numbers to keep the file small."""

    def __init__(self, weights: Path, installed_name: str = WEIGHTS_NAME) -> None:
        with weights.open("rb") as file:
            (header_size,) = struct.unpack("<Q", file.read(8))
            self.tensors = json.loads(file.read(header_size))
        self.data_start = 8 + header_size
        self.installed_name = installed_name
        self.inputs: list[onnx.ValueInfoProto] = []
        self.nodes: list[onnx.NodeProto] = []
        self.initializers: dict[str, TensorProto] = {}

    def input(self, name: str, shape: Sequence[int | str]) -> str:
        self.inputs.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, shape))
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

    def external(self, key: str) -> str:
        """A tensor that stays in the publisher's file, named by its place there."""
        begin, end = self.tensors[key]["data_offsets"]
        name = f"w{begin}"
        tensor = TensorProto(name=name, dims=self.tensors[key]["shape"],
                             data_type=TensorProto.FLOAT, data_location=TensorProto.EXTERNAL)
        place = {"location": self.installed_name, "offset": self.data_start + begin,
                 "length": end - begin}
        for field, value in place.items():
            tensor.external_data.add(key=field, value=str(value))
        self.initializers[name] = tensor
        return name

    def reshape(self, value: str, *shape: int) -> str:
        return self.op("Reshape", value, self.integers(*shape))

    def unflatten(self, value: str, grid: str) -> str:
        """Parts the first axis into the rows and columns that `grid` counts."""
        return self.op("Reshape", value, self.op("Concat", grid, self.integers(-1), axis=0))

    def slice(self, value: str, axis: int, begin: int, end: int = 2**31) -> str:
        return self.op("Slice", value, *map(self.integers, (begin, end, axis)))

    def serialize(self, **outputs: str) -> bytes:
        """The model from the inputs to those values, under those names."""
        last = [helper.make_node("Identity", [value], [name]) for name, value in outputs.items()]
        graph = helper.make_graph(
            [*self.nodes, *last], "seamfield", self.inputs,
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
            list(self.initializers.values()))
        domains = sorted({node.domain for node in self.nodes})
        model = helper.make_model(graph, ir_version=IR_VERSION, opset_imports=[
            helper.make_opsetid(domain, 1 if domain else OPSET) for domain in domains])
        return bytes(model.SerializeToString())
