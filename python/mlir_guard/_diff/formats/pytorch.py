"""PyTorch's exported programs: run by PyTorch, and lowered by torch-mlir."""

import operator
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import ml_dtypes
import numpy as np
import torch
from torch_mlir.dialects import torch as torch_dialect
from torch_mlir.extras.fx_decomp_util import get_decomposition_table
from torch_mlir.extras.fx_importer import FxImporter
from torch_mlir.ir import Context

from mlir_guard._diff.failure import Failure
from mlir_guard._diff.formats._torch_mlir import finish
from mlir_guard._diff.graph import Graph, Lowered, Node, Request, Values
from mlir_guard._findings import Location
from mlir_guard._types import Array, TensorType

TO_BACKEND = (
    "func.func(torch-match-quantized-custom-ops),torchdynamo-export-to-torch-backend-pipeline"
)


def _to_numpy(tensor: Any) -> Array:
    tensor = tensor.detach().contiguous()
    is_bfloat16 = tensor.dtype == torch.bfloat16
    array: Array = (tensor.view(torch.int16) if is_bfloat16 else tensor).numpy()
    return array.view(ml_dtypes.bfloat16) if is_bfloat16 else array


def _to_torch(array: Array) -> Any:
    if array.dtype.name == "bfloat16":
        return torch.from_numpy(array.view(np.int16).copy()).view(torch.bfloat16)
    return torch.from_numpy(array.copy())


def _declared(node: Any) -> TensorType:
    value = node.meta["val"]
    shape = tuple(extent if isinstance(extent, int) else None for extent in value.shape)
    return TensorType(_to_numpy(torch.empty(0, dtype=value.dtype)).dtype, shape)


def _has_value(node: Any) -> bool:
    """An empty tensor holds whatever its memory did."""
    is_empty = re.search(r"\.(new_)?empty", str(node.target)) and node.op == "call_function"
    return isinstance(node.meta.get("val"), torch.Tensor) and not is_empty


def _operands(node: Any) -> Iterator[str]:
    """It looks through tuples and sizes."""
    for operand in node.all_input_nodes:
        yield from [operand.name] if _has_value(operand) else _operands(operand)


def _location(node: Any) -> Location | None:
    """The innermost line that is not PyTorch's own, if there is one."""
    frames = re.findall(r'File "([^"]+)", line (\d+),', node.meta.get("stack_trace") or "")
    own = [frame for frame in frames if not re.search(r"-packages/torch/|^<", frame[0])]
    return next((Location(file, int(line), 0) for file, line in reversed(own or frames)), None)


def _describe(node: Any) -> Node:
    op = node.args[0] if node.target is operator.getitem else node
    is_random = torch.Tag.nondeterministic_seeded in getattr(op.target, "tags", ())
    return Node(str(op.target), tuple(_operands(node)), (node.name,), _location(op), is_random)


class PyTorch:
    def __init__(self, path: Path) -> None:
        torch.set_num_threads(1)
        program = torch.export.load(path).run_decompositions(get_decomposition_table())
        self._module = program.graph_module
        self._nodes = {node.name: node for node in program.graph.nodes}
        # Those of the buffers that are not persistent are among the constants.
        stored = {**program.constants, **program.state_dict}
        specs = program.graph_signature.input_specs
        self._weights = {spec.arg.name: stored[spec.target] for spec in specs if spec.target}

        # The others are constants of Python.
        results = [name for name in program.graph_signature.user_outputs if name in self._nodes]
        inputs = (self._nodes.get(name) for name in program.graph_signature.user_inputs)
        if not results:
            raise Failure("failed", "it returns no tensor")
        calls = (node for node in program.graph.nodes if node.op == "call_function")
        nodes = tuple(_describe(node) for node in calls if _has_value(node))
        self.graph = Graph(
            {node.name: _declared(node) for node in inputs if node and _has_value(node)},
            tuple(results),
            nodes,
            frozenset(node.outputs[0] for node in nodes if ".quantize_per_" in node.op),
        )

    def _part(self, feeds: Values, outputs: Iterable[str]) -> Any:
        """The weights become attributes, which the importer makes constants."""
        graph, attributes, copies = torch.fx.Graph(), {}, {}
        wanted = set(outputs := list(outputs))
        for node in reversed(self._nodes.values()):
            if node.name in wanted and node.name not in feeds:
                wanted.update(operand.name for operand in node.all_input_nodes)
        for name in feeds:
            copies[name] = graph.placeholder(name)
            copies[name].meta = dict(self._nodes[name].meta)
        for name, node in self._nodes.items():
            if name not in wanted or name in feeds:
                continue
            if name in self._weights:
                attributes[name] = self._weights[name].detach()
                copies[name] = graph.get_attr(name)
                copies[name].meta = dict(node.meta)
                continue
            if node.op == "get_attr":
                attributes[node.target] = getattr(self._module, node.target)
            copies[name] = graph.node_copy(node, lambda operand: copies[operand.name])
        graph.output(tuple(copies[name] for name in outputs))
        return torch.fx.GraphModule(attributes, graph)

    def evaluate(self, feeds: Values, outputs: tuple[str, ...], second: bool) -> Values | None:
        if second:
            return None
        with torch.no_grad():
            interpreter = torch.fx.Interpreter(self._part(feeds, outputs))
            interpreter.extra_traceback = False
            values = zip(outputs, interpreter.run(*map(_to_torch, feeds.values())), strict=True)
        return {n: _to_numpy(x) for n, x in values if torch.is_tensor(x) and not x.is_complex()}

    def lower(self, request: Request) -> Lowered | None:
        if request.attempt:
            return None
        context = Context()
        torch_dialect.register_dialect(context)
        importer = FxImporter(context=context)
        importer.import_graph_module(self._part(request.feeds, request.outputs))
        return finish(importer.module, TO_BACKEND, request, tuple(request.feeds))


def load(path: Path, _folder: Path) -> PyTorch:
    return PyTorch(path)
