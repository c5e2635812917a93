"""TensorFlow Lite: run by LiteRT, and lowered by Arm's converter to TOSA."""

import copy
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import flatbuffers
import numpy as np
import tosa_converter_for_tflite as converter
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.interpreter import Interpreter, OpResolverType

from mlir_guard._diff.failure import Failure
from mlir_guard._diff.graph import Graph, Lowered, Node, Request, Values
from mlir_guard._types import TensorType

OPS = {code: name for name, code in vars(schema.BuiltinOperator).items() if name.isupper()}


def _listed(numbers: Any) -> list[int]:
    """Without the -1 of an operand that is left out."""
    return [] if numbers is None else [int(number) for number in numbers if number >= 0]


def _pack(model: Any) -> bytes:
    builder = flatbuffers.Builder()
    builder.Finish(model.Pack(builder), file_identifier=b"TFL3")
    return bytes(builder.Output())


def _start(content: bytes, second: bool = False) -> Any:
    kernels = OpResolverType.BUILTIN_REF
    kernels = OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES if second else kernels
    return Interpreter(model_content=content, experimental_op_resolver_type=kernels)


class TfLite:
    def __init__(self, path: Path) -> None:
        content = path.read_bytes()
        # This verifies the file, which the schema's reader does not.
        details = _start(content).get_input_details()
        self._model = schema.ModelT.InitFromPackedBuf(content)
        for buffer in self._model.buffers:
            if buffer.offset > 1:
                # A large model has its weights behind the flatbuffer.
                buffer.data = np.frombuffer(content, np.uint8, buffer.size, buffer.offset)
                buffer.offset = buffer.size = 0
        main = self._model.subgraphs[0]
        given = [(tensor.name or b"").decode(errors="replace") for tensor in main.tensors]
        counts = Counter(given)
        names = [n if n and counts[n] == 1 else f"{n}#{i}" for i, n in enumerate(given)]
        self._numbers = {name: number for number, name in enumerate(names)}

        def named(numbers: Any) -> tuple[str, ...]:
            return tuple(names[number] for number in _listed(numbers))

        nodes = []
        for operator in main.operators or ():
            code = self._model.operatorCodes[operator.opcodeIndex]
            op = OPS.get(max(code.builtinCode, code.deprecatedBuiltinCode), "an unknown op")
            is_random = isinstance(operator.builtinOptions, schema.RandomOptionsT)
            nodes.append(Node(op, named(operator.inputs), named(operator.outputs), None, is_random))
        inputs = {
            names[each["index"]]: TensorType(
                np.dtype(each["dtype"]),
                tuple(None if extent < 0 else int(extent) for extent in each["shape_signature"]),
            )
            for each in details
        }
        if not named(main.outputs):
            raise Failure("failed", "it has no output")
        quantized = (
            name
            for name, tensor in zip(names, main.tensors, strict=True)
            if tensor.quantization and np.any(tensor.quantization.scale)
        )
        self.graph = Graph(inputs, named(main.outputs), tuple(nodes), frozenset(quantized))

    def _part(self, feeds: Values, outputs: Iterable[str]) -> Any:
        model, main = copy.copy(self._model), copy.copy(self._model.subgraphs[0])
        model.subgraphs, model.signatureDefs = [main, *model.subgraphs[1:]], None
        main.name = b"main"
        main.inputs = [self._numbers[name] for name in feeds]
        main.outputs = [self._numbers[name] for name in outputs]
        kept = set(self.graph.needed(outputs, feeds))
        if set(feeds) == set(self.graph.inputs):
            # An op without an output writes a variable, which a later one may read.
            last = max(kept, default=0)
            writers = [i for i, node in enumerate(self.graph.nodes[:last]) if not node.outputs]
            operands = [name for i in writers for name in self.graph.nodes[i].inputs]
            kept.update(writers, self.graph.needed(operands, feeds))
        main.operators = [main.operators[position] for position in sorted(kept)]
        main.tensors = [copy.copy(tensor) for tensor in main.tensors]
        for number, array in zip(main.inputs, feeds.values(), strict=True):
            main.tensors[number].shape, main.tensors[number].shapeSignature = array.shape, None
        return model

    def evaluate(self, feeds: Values, outputs: tuple[str, ...], second: bool) -> Values:
        interpreter = _start(_pack(self._part(feeds, outputs)), second)
        interpreter.allocate_tensors()
        for name, array in feeds.items():
            interpreter.set_tensor(self._numbers[name], array)
        interpreter.invoke()
        values = {}
        for name in outputs:
            try:
                values[name] = interpreter.get_tensor(self._numbers[name])
            except ValueError:
                # Such as a resource, or a list.
                continue
        return {name: array for name, array in values.items() if array.dtype.kind in "biuf"}

    def lower(self, request: Request) -> Lowered | None:
        if request.attempt:
            return None
        source, path = (request.path.with_suffix(suffix) for suffix in (".tflite", ".mlir"))
        source.write_bytes(_pack(self._part(request.feeds, request.outputs)))
        if request.route == "none":
            return Lowered(source, tuple(request.feeds))
        text, names = (
            converter.TosaConverterOutputFormat.Text,
            converter.TosaConverterDebugInfo.Enable,
        )
        converter.tflite_flatbuffer_to_tosa_mlir(str(source), str(path), text, names)
        return Lowered(path, tuple(request.feeds), is_generic=False)


def load(path: Path, _folder: Path) -> TfLite:
    return TfLite(path)
