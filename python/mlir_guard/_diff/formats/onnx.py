"""ONNX: run by onnxruntime or onnx's own evaluator, and lowered by torch-mlir."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnx.inliner
import onnx.version_converter
import onnxruntime
from onnx import helper, numpy_helper
from torch_mlir.dialects import torch as torch_dialect
from torch_mlir.extras import onnx_importer
from torch_mlir.ir import Context

from mlir_guard._diff.failure import Failure
from mlir_guard._diff.formats._onnx_folding import expand, fold
from mlir_guard._diff.formats._torch_mlir import finish
from mlir_guard._diff.graph import Graph, Lowered, Node, Request, Values
from mlir_guard._types import Array, TensorType

#: torch-mlir has no patterns for the forms that many ops had before.
LEAST_OPSET = 17
MAX_FROZEN_ELEMENTS = 64
MAX_EXPANSIONS = 8
FOREIGN_TYPES = r"bfloat|float[468][a-z]|int[24]\b"


def _operands(node: Any) -> Iterator[str]:
    """With what its branches and bodies take from around them."""
    yield from filter(None, node.input)
    for attribute in node.attribute:
        for body in (attribute.g, *attribute.graphs):
            yield from (name for inner in body.node for name in _operands(inner))
            yield from (output.name for output in body.output)


def _is_random(node: Any, opsets: dict[str, int]) -> bool:
    if node.op_type == "Dropout":
        return any(node.input[2:])
    # ONNX marks control flow as not deterministic too. Only what draws numbers takes a seed.
    with suppress(onnx.defs.SchemaError, KeyError):
        return (
            "seed"
            in onnx.defs.get_schema(node.op_type, opsets[node.domain], node.domain).attributes
        )
    return False


def _declared(value: Any) -> TensorType | None:
    tensor = value.type.tensor_type
    if not tensor.elem_type or not tensor.HasField("shape"):
        return None
    shape = (
        d.dim_value if d.HasField("dim_value") and d.dim_value >= 0 else None
        for d in tensor.shape.dim
    )
    return TensorType(helper.tensor_dtype_to_np_dtype(tensor.elem_type), tuple(shape))


def _unranked_in_bodies(node: Any) -> Iterator[str]:
    for body in (each.g for each in node.attribute if each.HasField("g")):
        for value in {v.name: v for v in (*body.input, *body.output, *body.value_info)}.values():
            if value.type.HasField("tensor_type") and not _declared(value):
                yield value.name
        yield from (name for inner in body.node for name in _unranked_in_bodies(inner))


def _typed(name: str, array: Array, is_exact: bool = True) -> Any:
    shape = array.shape if is_exact else [None] * array.ndim
    return helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(array.dtype), shape)


def _fits(declared: TensorType | None, array: Array) -> bool:
    return (
        declared is not None
        and (declared.dtype, len(declared.shape)) == (array.dtype, array.ndim)
        and all(n in (None, m) for n, m in zip(declared.shape, array.shape, strict=True))
    )


def _run(model: Any, feeds: Values, second: bool) -> list[object]:
    # onnxruntime has no way to take or give those types that NumPy lacks.
    if not second and all(array.dtype.isbuiltin == 1 for array in feeds.values()):
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.intra_op_num_threads, options.log_severity_level = 1, 4
        try:
            session = onnxruntime.InferenceSession(
                model.SerializeToString(), options, ["CPUExecutionProvider"]
            )
        except Exception:
            # It lacks many a type and opset.
            return _run(model, feeds, second=True)
        if not any(re.search(FOREIGN_TYPES, output.type) for output in session.get_outputs()):
            return list(session.run(None, dict(feeds)))
    from onnx.reference import ReferenceEvaluator

    return list(ReferenceEvaluator(model).run(None, dict(feeds)))


def _import(model: Any, request: Request) -> Lowered:
    for node in model.graph.node:
        # It becomes the location of the node's ops.
        node.name = next(filter(None, node.output), "")
        if name := next(_unranked_in_bodies(node), None):
            said = f'it would take the unknown rank of "{name}" for 0'
            raise Failure("failed", said, tensor=node.name)
    context = Context()
    torch_dialect.register_dialect(context)
    info = onnx_importer.ModelInfo(model)
    module = info.create_module(context)
    onnx_importer.NodeImporter.define_function(info.main_graph, module.operation).import_all()
    arguments = tuple(info.main_graph.input_map)
    return finish(module, "torch-onnx-to-torch-backend-pipeline", request, arguments)


class Onnx:
    def __init__(self, path: Path) -> None:
        self._model = onnx.load(path, format="protobuf", load_external_data=False)
        graph = self._model.graph
        entries = (entry for tensor in graph.initializer for entry in tensor.external_data)
        files = frozenset(path.parent / entry.value for entry in entries if entry.key == "location")
        onnx.load_external_data_for_model(self._model, str(path.parent))
        if not graph.output:
            raise Failure("failed", "it has no graph with an output")
        opsets = {entry.domain: entry.version for entry in self._model.opset_import}
        weights = {tensor.name for tensor in graph.initializer}
        nodes = tuple(
            Node(
                node.op_type,
                tuple(_operands(node)),
                tuple(filter(None, node.output)),
                is_random=_is_random(node, opsets),
            )
            for node in graph.node
        )
        quantizes = (
            n for n in nodes if n.op.startswith(("QLinear", "Quantize", "DynamicQuantize"))
        )
        self.graph = Graph(
            {value.name: _declared(value) for value in graph.input if value.name not in weights},
            tuple(value.name for value in graph.output),
            nodes,
            frozenset(name for node in quantizes for name in node.outputs[:1]),
            files,
        )

    def _part(self, feeds: Values, outputs: Iterable[Any]) -> Any:
        outputs = list(outputs)
        names = [value.name for value in outputs]
        positions = self.graph.needed(names, feeds)
        used = {name for i in positions for name in self.graph.nodes[i].inputs}.union(names)
        whole = self._model
        model = onnx.ModelProto(
            ir_version=max(whole.ir_version, 4),
            opset_import=whole.opset_import,
            functions=whole.functions,
        )
        graph = model.graph
        graph.name = "main"
        graph.node.extend(whole.graph.node[i] for i in positions)
        graph.input.extend(_typed(name, array) for name, array in feeds.items())
        graph.output.extend(outputs)
        graph.initializer.extend(t for t in whole.graph.initializer if t.name in used - set(feeds))
        graph.sparse_initializer.extend(whole.graph.sparse_initializer)
        return model

    def evaluate(self, feeds: Values, outputs: tuple[str, ...], second: bool) -> Values:
        model = self._part(feeds, (onnx.ValueInfoProto(name=name) for name in outputs))
        values = zip(outputs, _run(model, feeds, second), strict=True)
        arrays = {n: np.asarray(x) for n, x in values if isinstance(x, np.ndarray | np.generic)}
        return {name: array for name, array in arrays.items() if array.dtype.kind not in "OSUc"}

    def _choose_frozen(self, feeds: Values) -> Values:
        """What may be axes, a shape or a scale, which torch-mlir often needs to know."""
        data = {node.inputs[0] for node in self.graph.nodes if node.inputs}
        return {
            name: array
            for name, array in feeds.items()
            if array.ndim <= 1
            and array.size <= MAX_FROZEN_ELEMENTS
            and (array.dtype == np.int64 or name not in data or array.ndim == 0)
        }

    def _infer(self, model: Any, request: Request) -> Any:
        """The importer would take an unknown rank for 0, so the reference is asked for those."""
        model = onnx.shape_inference.infer_shapes(model, data_prop=True)
        graph = model.graph
        known = {
            value.name
            for value in {v.name: v for v in (*graph.value_info, *graph.output)}.values()
            if _declared(value) or value.type.WhichOneof("value") not in (None, "tensor_type")
        }
        unknown = [n for node in graph.node for n in node.output if n and n not in known]
        if not unknown:
            return model
        probe = onnx.ModelProto()
        probe.CopyFrom(model)
        del probe.graph.output[:]
        probe.graph.output.extend(onnx.ValueInfoProto(name=name) for name in unknown)
        feeds = {value.name: request.feeds[value.name] for value in graph.input}
        values = dict(zip(unknown, _run(probe, feeds, second=False), strict=True))
        types = {
            name: _typed(name, np.asarray(array), request.attempt > 0)
            for name, array in values.items()
            if isinstance(array, np.ndarray | np.generic)
        }
        for value in graph.output:
            if value.name in types:
                value.CopyFrom(types.pop(value.name))
        others = [value for value in graph.value_info if value.name not in values]
        graph.ClearField("value_info")
        graph.value_info.extend([*others, *types.values()])
        return onnx.shape_inference.infer_shapes(model, data_prop=True)

    def lower(self, request: Request) -> Lowered | None:
        frozen = self._choose_frozen(request.feeds) if request.attempt else {}
        declared = {value.name: value for value in self._model.graph.output}
        outputs = []
        for name, array in request.outputs.items():
            own = declared.get(name)
            is_kept = own is not None and (array is None or _fits(_declared(own), array))
            outputs.append(own if is_kept else onnx.ValueInfoProto(name=name))
        feeds = {name: array for name, array in request.feeds.items() if name not in frozen}
        model = self._part(feeds, outputs)
        model.graph.initializer.extend(
            numpy_helper.from_array(x, name) for name, x in frozen.items()
        )
        if request.route == "none":
            if request.attempt:
                return None
            onnx.save(self._infer(model, request), path := request.path.with_suffix(".onnx"))
            return Lowered(path, tuple(feeds))
        if request.attempt == 1 and not frozen:
            return None
        if model.functions:
            model = onnx.inliner.inline_local_functions(model)
        if any(not entry.domain and entry.version < LEAST_OPSET for entry in model.opset_import):
            with suppress(Exception):
                model = onnx.version_converter.convert_version(model, LEAST_OPSET)
        names = ", ".join(f'"{name}"' for name in frozen)
        changes = [f"these inputs were made constants: {names}"] * bool(frozen)
        if request.attempt < 2:
            return replace(_import(self._infer(model, request), request), changes=tuple(changes))
        changes.append("shapes were folded, and any op that it lacks was expanded")
        for left in reversed(range(MAX_EXPANSIONS)):
            model = self._infer(fold(model, frozen), request)
            try:
                return replace(_import(model, request), changes=tuple(changes))
            except Failure as failure:
                if not left or not (model := expand(model, failure.tensor)):
                    raise
        return None


def load(path: Path, _folder: Path) -> Onnx:
    return Onnx(path)
