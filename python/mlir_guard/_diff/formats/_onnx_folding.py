"""Restates an ONNX model in plainer ops, for a frontend that has refused it as it is."""

import math
from collections.abc import Collection
from contextlib import suppress
from typing import Any

import numpy as np
import onnx
import onnx.inliner
from onnx import helper, numpy_helper

from mlir_guard._types import Array

MAX_ROUNDS = 32
MAX_ELEMENTS = 64


def _static_shapes(graph: Any) -> dict[str, tuple[int, ...]]:
    shapes = {tensor.name: tuple(tensor.dims) for tensor in graph.initializer}
    for value in (*graph.input, *graph.value_info, *graph.output):
        tensor = value.type.tensor_type
        if tensor.HasField("shape") and all(d.HasField("dim_value") for d in tensor.shape.dim):
            shapes[value.name] = tuple(d.dim_value for d in tensor.shape.dim)
    return shapes


def _evaluate(node: Any, operands: dict[str, Array], model: Any) -> list[Array] | None:
    from onnx.reference import ReferenceEvaluator

    opsets = {entry.domain: entry.version for entry in model.opset_import}
    try:
        inputs, outputs = (
            [onnx.ValueInfoProto(name=n) for n in ns] for ns in (operands, node.output)
        )
        graph = helper.make_graph([node], "node", inputs, outputs)
        values = [np.asarray(x) for x in ReferenceEvaluator(graph, opsets).run(None, operands)]
    except Exception:
        return None
    return values if all(x.size <= MAX_ELEMENTS and x.dtype.kind != "O" for x in values) else None


def _take_branch(node: Any, condition: Array, graph: Any) -> list[Any] | None:
    """The nodes that stand for an If. None if the branch has a name that is taken."""
    wanted = "then_branch" if condition.item() else "else_branch"
    branch = next(attribute.g for attribute in node.attribute if attribute.name == wanted)
    own, taken = (
        {
            *(name for inner in each.node for name in inner.output),
            *(t.name for t in each.initializer),
        }
        for each in (branch, graph)
    )
    if (own & taken) - {""}:
        return None
    graph.initializer.extend(branch.initializer)
    pairs = zip(branch.output, node.output, strict=True)
    return [
        *branch.node,
        *(helper.make_node("Identity", [a.name], [b], node.name) for a, b in pairs),
    ]


def _sink_constants(node: Any, known: dict[str, Array]) -> bool:
    """Gives its bodies copies of their own, since shape inference sees no value from outside."""
    is_changed = False
    for body in (attribute.g for attribute in node.attribute if attribute.HasField("g")):
        del body.value_info[:]
        for inner in body.node:
            for position, name in enumerate(inner.input):
                if name in known:
                    inner.input[position] = copy = f"{inner.output[0]}.operand{position}"
                    body.initializer.append(numpy_helper.from_array(known[name], copy))
                    is_changed = True
    return is_changed


def _fold_once(model: Any, kept: Collection[str]) -> bool:
    graph = model.graph
    shapes = _static_shapes(graph)
    known = {
        tensor.name: numpy_helper.to_array(tensor)
        for tensor in graph.initializer
        if tensor.name not in kept and math.prod(tensor.dims) <= MAX_ELEMENTS
    }
    nodes, is_changed, has_branched = [], False, False
    for node in graph.node:
        names = list(filter(None, node.input))
        operands = {name: known[name] for name in names if name in known}
        if node.op_type in ("Shape", "Size") and names[0] in shapes:
            operands = {names[0]: np.broadcast_to(np.float32(0), shapes[names[0]])}
        is_plain = not any(a.HasField("g") for a in node.attribute)
        is_constant = set(operands) == set(names)
        is_if = node.op_type == "If" and is_constant and not has_branched
        if is_if and (branch := _take_branch(node, operands[names[0]], graph)):
            nodes += branch
            is_changed = has_branched = True
            continue
        may_fold = is_plain and is_constant and not set(node.output) & set(kept)
        if may_fold and (values := _evaluate(node, operands, model)):
            known.update(zip(node.output, values, strict=True))
            graph.initializer.extend(map(numpy_helper.from_array, values, node.output))
            is_changed = True
            continue
        is_changed |= _sink_constants(node, known)
        nodes.append(node)
    nodes = [onnx.NodeProto.FromString(node.SerializeToString()) for node in nodes]
    del graph.node[:], graph.value_info[:]
    graph.node.extend(nodes)
    return is_changed


def fold(model: Any, inputs: Collection[str]) -> Any:
    """Works out what only shapes and constants decide.

    No result is folded, and nothing that depends on `inputs`, so the frontend still has to
    compute those.
    """
    kept = {*inputs, *(value.name for value in model.graph.output)}
    for _ in range(MAX_ROUNDS):
        model = onnx.shape_inference.infer_shapes(model, data_prop=True)
        if not _fold_once(model, kept):
            break
    return model


def expand(model: Any, tensor: str | None) -> Any:
    """Replaces the op that gives `tensor`, everywhere, by ONNX's definition, if it has one."""
    ops = [(node.domain, node.op_type) for node in model.graph.node if tensor in node.output]
    # The inliner looks for the types of all operands here.
    model.graph.value_info.extend(
        helper.make_tensor_value_info(weight.name, weight.data_type, weight.dims)
        for weight in model.graph.initializer
    )
    with suppress(RuntimeError):
        # Without a culprit, that is all ops.
        after = onnx.inliner.inline_selected_functions(model, ops, not ops, True)
        if [node.op_type for node in after.graph.node] != [n.op_type for n in model.graph.node]:
            return after
    return None
