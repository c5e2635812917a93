"""Run a function of a model on .npy files."""

import argparse
import logging
import math
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mlir_guard import _saved
from mlir_guard._arrays import in_native_order, read_array, read_arrays, restore_dtype, write_array
from mlir_guard._cli import flags, nodes, signals
from mlir_guard._errors import ArgumentValueError, FileError, file_errors
from mlir_guard._files import refuse_overwriting
from mlir_guard._findings import printable
from mlir_guard._function import Function
from mlir_guard._model import load
from mlir_guard._option_table import RUN_COMMAND, options_of
from mlir_guard._passes import LOG, compile
from mlir_guard._tolerance import Tolerance
from mlir_guard._trace import choose, compile_traced, results_of
from mlir_guard._types import Array, TensorType


def tolerance(text: str) -> float:
    if not 0 <= float(text) < math.inf:
        raise ValueError(text)
    return float(text)


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("model", type=Path, metavar="MODEL", help="IR, or with --saved a saved model")
    add("inputs", nargs="*", type=Path, metavar="INPUT.npy", help="one per argument")
    add("-f", "--function", help="by default the only public one, or main")
    add("--saved", action="store_true", help="MODEL is a saved model, whose code you trust")
    add("--repair", action="store_true", help="restate the ops that would break (the default)")
    add("--unsafe-repair", action="store_true", help="also guess at what invalid ops mean")
    outputs = parser.add_mutually_exclusive_group().add_argument
    outputs(
        "-o",
        "--output",
        action="append",
        type=Path,
        metavar="RESULT.npy",
        help="once per result; without it, results are printed",
    )
    outputs(
        "--expect",
        type=Path,
        metavar="NODES.npz",
        help="compare with these, node by node; a .npy file is the result",
    )
    add("--atol", type=tolerance, help="with --expect: the error that any element may have")
    add("--rtol", type=tolerance, help="and beyond that, as a share of its magnitude")
    flags.add_to(parser, RUN_COMMAND)
    parser.set_defaults(execute=execute)


@contextmanager
def _findings_shown() -> Iterator[None]:
    handler, level = logging.StreamHandler(), LOG.level
    LOG.addHandler(handler)
    LOG.setLevel(logging.INFO)
    try:
        with warnings.catch_warnings(record=True) as caught:
            yield
    finally:
        LOG.removeHandler(handler)
        LOG.setLevel(level)
    for warning in caught:
        print(warning.message, file=sys.stderr)


def _prepare(args: argparse.Namespace) -> Function:
    path = args.model
    if args.saved:
        if args.expect:
            raise ArgumentValueError("--expect needs the IR; a saved model has no nodes")
        return choose(load(path), args.function)
    with file_errors("read", path), path.open("rb") as file:
        if path.is_file() and file.read(len(_saved.MAGIC)) == _saved.MAGIC:
            raise FileError(
                printable(f"'{path}' is a saved model; add --saved if you trust its machine code")
            )
    options = {row.keyword: getattr(args, row.keyword) for row in options_of(RUN_COMMAND)}
    options |= {"ir": path, "repair": "unsafe" if args.unsafe_repair else args.repair}
    with _findings_shown():
        model = compile_traced(options) if args.expect else compile(**options)
    return choose(model, args.function)


def _read_expected(path: Path) -> dict[str, Array]:
    return {"result0": read_array(path)} if path.suffix.lower() == ".npy" else read_arrays(path)


def execute(args: argparse.Namespace) -> int:
    refuse_overwriting(args.output or (), [args.model, *args.inputs])
    inputs = [read_array(path) for path in args.inputs]
    expected = _read_expected(args.expect) if args.expect else {}
    function = _prepare(args)
    for position, (array, wanted) in enumerate(zip(inputs, function.arguments, strict=False)):
        inputs[position] = restore_dtype(in_native_order(array), wanted.dtype)
    if args.expect:
        with signals.ending_at_once():
            return nodes.report(
                function, inputs, expected, args.expect, Tolerance(args.rtol, args.atol)
            )

    count = len(function.results)
    if args.output and len(args.output) != count:
        raise ArgumentValueError(f"{function.name!r} needs {count} of -o, not {len(args.output)}")
    with signals.ending_at_once():
        results = results_of(function, inputs)
    if args.output:
        for result, path in zip(results, args.output, strict=True):
            write_array(result, path)
        return 0
    for position, result in enumerate(results):
        print(f"result #{position}: {TensorType(result.dtype, result.shape)}\n{result}")
    return 0
