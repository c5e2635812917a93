"""Run a function of a model on .npy files."""

import argparse
import sys
import warnings
from pathlib import Path

import numpy as np

from mlir_guard import _saved
from mlir_guard._errors import ArgumentValueError, FileError, file_errors
from mlir_guard._findings import printable
from mlir_guard._model import Model, load
from mlir_guard._passes import compile
from mlir_guard._types import Array, TensorType


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("model", type=Path, metavar="MODEL", help="IR, or with --saved a saved model")
    add("inputs", nargs="*", type=Path, metavar="INPUT.npy", help="one per argument")
    add("-f", "--function", help="by default the only public one, or main")
    add("--saved", action="store_true", help="MODEL is a saved model, whose code you trust")
    add(
        "-o",
        "--output",
        action="append",
        type=Path,
        metavar="RESULT.npy",
        help="once per result; without it, results are printed",
    )
    parser.set_defaults(execute=execute)


def _compile(path: Path) -> Model:
    with file_errors("read", path), path.open("rb") as file:
        if path.is_file() and file.read(len(_saved.MAGIC)) == _saved.MAGIC:
            raise FileError(
                printable(f"'{path}' is a saved model; add --saved if you trust its machine code")
            )
    with warnings.catch_warnings(record=True) as caught:
        model = compile(path)
    for warning in caught:
        print(warning.message, file=sys.stderr)
    return model


def _read_array(path: Path) -> Array:
    with file_errors("read", path), path.open("rb") as file:
        try:
            array: Array = np.lib.format.read_array(file, allow_pickle=False)
        except Exception as error:
            # NumPy raises many kinds for a bad header.
            raise FileError(printable(f"'{path}' is not a usable .npy file: {error}")) from error
    return array


def execute(args: argparse.Namespace) -> int:
    inputs = [_read_array(path) for path in args.inputs]
    model = load(args.model) if args.saved else _compile(args.model)
    function = model[args.function or (next(iter(model)) if len(model) == 1 else "main")]
    count = len(function.results)
    if args.output and len(args.output) != count:
        raise ArgumentValueError(f"{function.name!r} needs {count} of -o, not {len(args.output)}")
    for position, (array, wanted) in enumerate(zip(inputs, function.arguments, strict=False)):
        # The .npy format has no name for bfloat16, and stores it as two plain bytes.
        if array.dtype == np.dtype("V2") and wanted.dtype.name == "bfloat16":
            inputs[position] = array.view(wanted.dtype)
    returned = function(*inputs)
    for position, result in enumerate([returned] if count == 1 else returned or []):
        if args.output:
            path = args.output[position]
            with file_errors("write", path), path.open("wb") as file:
                np.save(file, result)
        else:
            print(f"result #{position}: {TensorType(result.dtype, result.shape)}\n{result}")
    return 0
