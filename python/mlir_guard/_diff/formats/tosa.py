"""The TOSA standard's own files: run by its reference model, and translated by its tools."""

import json
import os
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from mlir_guard._arrays import read_array, restore_dtype, write_array
from mlir_guard._diff.failure import Failure
from mlir_guard._diff.graph import Graph, Lowered, Node, Request, Values
from mlir_guard._diff.processes import run_program
from mlir_guard._errors import ToolError
from mlir_guard._tosa import find_translator
from mlir_guard._types import TensorType, dtype_named

DTYPES = {"BOOL": "bool", "BF16": "bfloat16", "FP16": "float16", "FP32": "float32"}
DTYPES |= {f"INT{bits}": f"int{bits}" for bits in (8, 16, 32, 64)}
CONSTANTS = ("CONST", "CONST_SHAPE")


def _find_tools() -> Path:
    """The folder of the programs and the schema. Those on PATH are launchers, and slow to start."""
    launcher = Path(shutil.which(find_translator()) or find_translator()).resolve()
    packaged = launcher.parent.parent.glob("lib*/python*/*-packages/tosa_tools/bin")
    for folder in (launcher.parent, *packaged):
        if (folder / "tosa.fbs").is_file():
            return folder
    raise ToolError("TOSA needs a package that is missing: pip install tosa-tools")


class Tosa:
    def __init__(self, path: Path, folder: Path) -> None:
        self._tools, self._folder = _find_tools(), folder
        self._path = Path(shutil.copyfile(path, folder / "model.tosa"))
        if self._path.read_bytes()[4:8] != b"TOSA":
            raise Failure("failed", "it does not start as one")
        schema = self._tools / "tosa.fbs"
        try:
            self._flatc("--json", "--strict-json", "-o", folder, schema, "--", self._path)
        except Failure:
            # What flatc says is its usage.
            raise Failure("failed", "it is damaged or cut short") from None
        self._model = json.loads((folder / "model.json").read_bytes())
        self._block = block = self._model["regions"][0]["blocks"][0]
        self._types = {
            tensor["name"]: TensorType(
                dtype_named(DTYPES[tensor["type"]]),
                tuple(None if extent < 0 else extent for extent in tensor.get("shape", ())),
            )
            for tensor in block["tensors"]
            if tensor.get("type") in DTYPES
        }
        if odd := [name for name in block.get("inputs", ()) if name not in self._types]:
            raise Failure("failed", f'NumPy has no type for its input "{odd[0]}"')
        self._ops = [op for op in block["operators"] if op.get("op") not in CONSTANTS]
        nodes = tuple(
            Node(op.get("op", "UNKNOWN"), tuple(op.get("inputs", ())), tuple(op.get("outputs", ())))
            for op in self._ops
        )
        self.graph = Graph(
            {name: self._types[name] for name in block.get("inputs", ())},
            tuple(block["outputs"]),
            nodes,
            frozenset(
                name
                for op in self._ops
                if op.get("attribute", {}).get("rounding_mode") == "INEXACT_ROUND"
                for name in op["outputs"]
            ),
        )

    def _flatc(self, *words: str | Path) -> None:
        run_program([self._tools / "flatc", *words])

    def _write_part(self, feeds: Values, outputs: Iterable[str], path: Path) -> Path:
        outputs = list(outputs)
        if (list(feeds), outputs) == (list(self.graph.inputs), list(self.graph.results)):
            return self._path
        ops = [self._ops[position] for position in self.graph.needed(outputs, feeds)]
        used = {name for op in ops for name in (*op.get("inputs", ()), *op["outputs"])}
        used.update(feeds, outputs)
        constants = (op for op in self._block["operators"] if op.get("op") in CONSTANTS)
        block = self._block | {"inputs": list(feeds), "outputs": outputs}
        block["operators"] = [op for op in constants if op["outputs"][0] in used] + ops
        for kind in "tensors", "shapes":
            block[kind] = [entry for entry in block.get(kind, ()) if entry["name"] in used]
        first, *others = self._model["regions"]
        model: dict[str, Any] = self._model | {"regions": [first | {"blocks": [block]}, *others]}
        path.with_suffix(".json").write_text(json.dumps(model))
        self._flatc(
            "--binary", "-o", path.parent, self._tools / "tosa.fbs", path.with_suffix(".json")
        )
        return path.with_suffix(".tosa")

    def evaluate(self, feeds: Values, outputs: tuple[str, ...], second: bool) -> Values | None:
        if second:
            return None
        names = [name for name in outputs if name in self._types]
        if not names:
            return {}
        with tempfile.TemporaryDirectory(dir=self._folder) as scratch:
            folder = Path(scratch)
            part = self._write_part(feeds, names, folder / "part")
            test = {
                "tosa_file": os.path.relpath(part, folder),
                "ifm_name": list(feeds),
                "ifm_file": [f"input{number}.npy" for number in range(len(feeds))],
                "ofm_name": names,
                "ofm_file": [f"output{number}.npy" for number in range(len(names))],
            }
            for array, file in zip(feeds.values(), test["ifm_file"], strict=True):
                write_array(array, folder / file)
            (folder / "test.json").write_text(json.dumps(test))
            command: list[str | Path] = [self._tools / "tosa_reference_model", "--tosa_level=NONE"]
            # On a fatal error it would start any gdb that it finds.
            run_program([*command, "--test_desc", folder / "test.json"], None, {"PATH": scratch})
            arrays = (read_array(folder / file) for file in test["ofm_file"])
            return {
                name: restore_dtype(array, self._types[name].dtype)
                for name, array in zip(names, arrays, strict=True)
            }

    def lower(self, request: Request) -> Lowered | None:
        if request.attempt:
            return None
        source = self._write_part(request.feeds, request.outputs, request.path)
        if request.route == "none":
            return Lowered(source, tuple(request.feeds))
        path = request.path.with_suffix(".mlir")
        translate: list[str | Path] = [self._tools / "tosa-translate", "--deserialize", source]
        run_program([*translate, "--mlir-print-op-generic", "-o", path])
        return Lowered(path, tuple(request.feeds))


def load(path: Path, folder: Path) -> Tosa:
    return Tosa(path, folder)
