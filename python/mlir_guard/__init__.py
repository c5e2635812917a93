"""Checks, optimizes, compiles and runs MLIR models, and raises where MLIR would crash.

All that needs LLVM happens in guard-opt, a separate process. docs/python.md is the manual.
"""

from mlir_guard._diff import Diff, diff
from mlir_guard._errors import (
    ArgumentError,
    ArgumentTypeError,
    ArgumentValueError,
    CheckError,
    CompileError,
    FileError,
    FindingWarning,
    FormatError,
    GuardError,
    OutOfMemoryError,
    ToolError,
    UnknownFunctionError,
)
from mlir_guard._findings import Finding, Location, Note
from mlir_guard._function import Function
from mlir_guard._model import Model, load
from mlir_guard._passes import check, compare, compile, optimize
from mlir_guard._trace import trace
from mlir_guard._types import TensorType

__all__ = [
    "ArgumentError",
    "ArgumentTypeError",
    "ArgumentValueError",
    "CheckError",
    "CompileError",
    "Diff",
    "FileError",
    "Finding",
    "FindingWarning",
    "FormatError",
    "Function",
    "GuardError",
    "Location",
    "Model",
    "Note",
    "OutOfMemoryError",
    "TensorType",
    "ToolError",
    "UnknownFunctionError",
    "check",
    "compare",
    "compile",
    "diff",
    "load",
    "optimize",
    "trace",
]
