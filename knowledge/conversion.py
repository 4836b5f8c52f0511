"""A BERT checkpoint as an int8 ONNX graph, built from ONNX Runtime's fused operators without PyTorch."""

import json
import logging
from pathlib import Path
from typing import Any

import numpy as np
from onnx import ModelProto, TensorProto, helper, numpy_helper
from onnxruntime.quantization import quantize_dynamic
from safetensors.numpy import load_file

FUSED = "com.microsoft"
INPUTS = ("word", "position", "token_type")


def convert(config: Path, weights: Path, target: Path) -> None:
    """The graph takes one unpadded text. It gives a classifier's score, or else a vector a token."""
    graph = _Bert(json.loads(config.read_bytes()), load_file(weights)).build()
    logging.disable(logging.WARNING)  # The quantizer advises the root logger to fuse what is already fused.
    try:
        quantize_dynamic(
            graph,
            target,
            op_types_to_quantize=["MatMul", "Attention"],
            per_channel=True,
            reduce_range=True,  # Eight-bit weights overflow on processors without VNNI.
            extra_options={"DefaultTensorType": TensorProto.FLOAT},
        )
    finally:
        logging.disable(logging.NOTSET)


class _Bert:
    def __init__(self, config: dict[str, Any], weights: dict[str, np.ndarray]) -> None:
        self._config = config
        self._weights = {name.removeprefix("bert."): value for name, value in weights.items()}
        self._nodes: list[Any] = []
        self._constants: list[TensorProto] = []

    def build(self) -> ModelProto:
        scores = "classifier.weight" in self._weights
        layers = self._config["num_hidden_layers"]
        hidden = self._embeddings()
        for layer in range(layers):
            hidden = self._layer(f"encoder.layer.{layer}", hidden, first_only=scores and layer == layers - 1)
        if scores:
            hidden = self._linear("classifier", self._node("Tanh", self._linear("pooler.dense", hidden)))
        inputs = [helper.make_tensor_value_info(name, TensorProto.INT64, [1, "n"]) for name in INPUTS]
        output = helper.make_tensor_value_info(hidden, TensorProto.FLOAT, None)
        graph = helper.make_graph(self._nodes, "bert", inputs, [output], self._constants)
        operators = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
        return helper.make_model(graph, opset_imports=operators, ir_version=9)

    def _embeddings(self) -> str:
        vectors = []
        for kind in INPUTS:
            table = self._weights[f"embeddings.{kind}_embeddings.weight"].astype(np.float16)
            vectors.append(self._node("Cast", self._node("Gather", table, kind), to=TensorProto.FLOAT))
        return self._normalized("embeddings", self._node("Sum", *vectors))

    def _layer(self, name: str, hidden: str, *, first_only: bool) -> str:
        parts = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        weight = np.concatenate([self._weights[f"{part}.weight"] for part in parts]).T
        bias = np.concatenate([self._weights[f"{part}.bias"] for part in parts])
        heads = self._config["num_attention_heads"]
        attended = self._node("Attention", hidden, weight, bias, num_heads=heads, domain=FUSED)
        if first_only:  # A classifier reads only the first token, so the others can skip the rest.
            bounds = (np.array([0]), np.array([1]), np.array([1]))
            attended, hidden = self._node("Slice", attended, *bounds), self._node("Slice", hidden, *bounds)
        hidden = self._residual(f"{name}.attention.output", attended, hidden)
        wide = self._node("Gelu", self._linear(f"{name}.intermediate.dense", hidden), domain=FUSED)
        return self._residual(f"{name}.output", wide, hidden)

    def _residual(self, name: str, value: str, skipped: str) -> str:
        # Sum, unlike Add, isn't fused into SkipLayerNormalization, which is four times as slow.
        return self._normalized(name, self._node("Sum", self._linear(f"{name}.dense", value), skipped))

    def _normalized(self, name: str, value: str) -> str:
        scale, shift = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return self._node("LayerNormalization", value, scale, shift, epsilon=self._config["layer_norm_eps"])

    def _linear(self, name: str, value: str) -> str:
        product = self._node("MatMul", value, self._weights[f"{name}.weight"].T)
        return self._node("Add", product, self._weights[f"{name}.bias"])

    def _node(self, operator: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = f"node{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], output, **attributes))
        return output

    def _constant(self, value: np.ndarray) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.ascontiguousarray(value), name))
        return name
