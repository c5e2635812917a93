"""A frontend that gets one node wrong: that of $GUARD_PLANTED. A worker of diff loads this."""

import dataclasses
import importlib
import os
from pathlib import Path
from typing import Any

from mlir_guard._diff.formats import FORMATS, Format

FACTOR = 1.05


class Planted(Format):
    @property
    def module(self) -> str:
        return __name__


def install(suffix: str) -> None:
    FORMATS[suffix] = Planted(**dataclasses.asdict(FORMATS[suffix]))


def spoil_onnx(model: Any, name: str) -> None:
    import onnx

    graph = model.graph
    for position, node in enumerate(graph.node):
        if name in node.output:
            node.output[list(node.output).index(name)] = "right"
            graph.node.insert(position + 1, onnx.helper.make_node("Mul", ["right", "by"], [name]))
            graph.initializer.append(onnx.helper.make_tensor("by", 1, [], [FACTOR]))
            return


def spoil_pytorch(module: Any, name: str) -> None:
    import torch

    for node in module.graph.nodes:
        if node.name == name and node.op == "call_function":
            with module.graph.inserting_after(node):
                wrong = module.graph.call_function(torch.ops.aten.mul.Tensor, (node, FACTOR))
            wrong.meta = dict(node.meta)
            node.replace_all_uses_with(wrong, lambda user, own=wrong: user is not own)


def load(path: Path, folder: Path) -> Any:
    extra, spoil = ("onnx", spoil_onnx) if path.suffix == ".onnx" else ("pytorch", spoil_pytorch)
    source = importlib.import_module(f"mlir_guard._diff.formats.{extra}").load(path, folder)
    lower, part = source.lower, source._part

    def spoiled_part(*arguments: Any) -> Any:
        spoil(model := part(*arguments), os.environ["GUARD_PLANTED"])
        return model

    def lower_wrongly(request: Any) -> Any:
        # This runs in a fork, so the reference stays as it is.
        source._part = spoiled_part
        return lower(request)

    source.lower = lower_wrongly
    return source
