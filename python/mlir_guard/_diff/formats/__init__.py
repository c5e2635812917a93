"""The formats of frameworks. Each has a module here, whose `load` gives a `Source`.

Only a worker imports those modules, and with them the framework.
"""

import importlib.util
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mlir_guard._diff.inputs import Inputs
from mlir_guard._errors import ArgumentValueError, ToolError, file_errors
from mlir_guard._source import file_of


@dataclass(frozen=True)
class Format:
    name: str
    #: Of the package, and also the name of its module here.
    extra: str
    reference: str
    frontend: str
    #: The first is the default.
    routes: tuple[str, ...]
    #: The distribution for each module that it imports.
    modules: Mapping[str, str]
    #: Whether loading a file can run code that is in it.
    runs_code: bool = False

    @property
    def module(self) -> str:
        return f"{__name__}.{self.extra}"

    def describe_missing(self) -> str:
        """Empty if all is installed."""
        missing = [d for name, d in self.modules.items() if not importlib.util.find_spec(name)]
        names = " ".join(missing)
        return f"{self.name} needs packages that are missing: pip install {names}" * bool(names)

    def choose_route(self, via: object) -> str:
        if via is not None and via not in self.routes:
            message = f"for {self.name}, via must be {' or '.join(self.routes)}, not {via!r}"
            raise ArgumentValueError(message, argument="via")
        return str(via or self.routes[0])


FORMATS = {
    ".onnx": Format(
        "ONNX",
        "onnx",
        "ONNX's reference",
        "torch-mlir",
        ("linalg", "tosa", "none"),
        {"onnx": "onnx", "onnxruntime": "onnxruntime", "torch_mlir": "torch-mlir"},
    ),
    ".pt2": Format(
        "PyTorch",
        "pytorch",
        "PyTorch",
        "torch-mlir",
        ("linalg", "tosa"),
        {"torch": "torch", "torch_mlir": "torch-mlir", "ml_dtypes": "ml_dtypes"},
        runs_code=True,
    ),
    ".tflite": Format(
        "TensorFlow Lite",
        "tflite",
        "LiteRT",
        "tosa-converter-for-tflite",
        ("tosa", "none"),
        {
            "ai_edge_litert": "ai-edge-litert",
            "tosa_converter_for_tflite": "tosa-converter-for-tflite",
        },
    ),
    ".tosa": Format(
        "TOSA",
        "tosa",
        "TOSA's reference model",
        "tosa-translate",
        ("tosa", "none"),
        {},
    ),
}


def format_of(path: Path) -> Format | None:
    return FORMATS.get(path.suffix.lower())


def _is_a(model: object, package: str, *names: str) -> bool:
    """A package that has not been imported has no objects."""
    kind: Any = sys.modules.get(package)
    for name in names:
        kind = getattr(kind, name, None)
    return isinstance(kind, type) and isinstance(model, kind)


def _export(module: Any, inputs: Inputs | None) -> Any:
    torch = sys.modules["torch"]
    if inputs is None:
        raise ArgumentValueError("a torch.nn.Module needs inputs, to be exported with")
    if isinstance(inputs, Mapping):
        return torch.export.export(module, (), {k: torch.as_tensor(x) for k, x in inputs.items()})
    return torch.export.export(module, tuple(map(torch.as_tensor, inputs)))


def _save(model: Any, inputs: Inputs | None, folder: Path) -> Path | None:
    """A live model goes through a file like any other. None if it is none."""
    is_module = _is_a(model, "torch", "nn", "Module")
    try:
        if _is_a(model, "onnx", "ModelProto"):
            (path := folder / "model.onnx").write_bytes(model.SerializeToString())
        elif is_module or _is_a(model, "torch", "export", "ExportedProgram"):
            path = folder / "model.pt2"
            sys.modules["torch"].export.save(_export(model, inputs) if is_module else model, path)
        else:
            return None
    except ArgumentValueError:
        raise
    except Exception as error:
        raise ArgumentValueError(f"cannot export the model: {error}", argument="model") from error
    return path


def open_model(
    model: object, inputs: Inputs | None, folder: Path
) -> tuple[Path | None, Format | None]:
    """Without a format, it is taken for MLIR."""
    path = file_of(model) or _save(model, inputs, folder)
    if isinstance(model, str) and "\n" not in model and format_of(Path(model)):
        path = Path(model)
    if not path or not (form := format_of(path)):
        return path, None
    with file_errors("read", path):
        path.open("rb").close()
    if missing := form.describe_missing():
        raise ToolError(missing)
    return path, form
