"""Compares a model's nodes with the values that its framework computed."""

import difflib
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from mlir_guard._arrays import restore_dtype
from mlir_guard._errors import ArgumentTypeError, ArgumentValueError, CheckError
from mlir_guard._findings import printable
from mlir_guard._function import Function
from mlir_guard._tolerance import RTOL, Tolerance, errors_of
from mlir_guard._trace import results_of
from mlir_guard._types import Array, TensorType

DISTURBED_RUNS = 4


@dataclass(frozen=True)
class Row:
    name: str
    got: Array
    expected: Array
    #: Where the error is greatest for what is allowed there, in the flattened array.
    worst: int
    error: float
    allowed: float

    @property
    def differs(self) -> bool:
        return self.error > self.allowed


def _name_values(traced: Function, expected: dict[str, Array]) -> tuple[list[str], list[str]]:
    """The names of all values of a traced function, and of the last ones, the model's results."""
    names = [result.name for result in traced.results]
    nodes = list(dict.fromkeys(filter(None, names)))
    results = [
        name if name and f"result{position}" not in expected else f"result{position}"
        for position, name in enumerate(names[len(nodes) :])
    ]
    return nodes + results, results


def _undo_export(got: Array, dtype: np.dtype[np.generic]) -> Array:
    """Exporters make int8 of uint8 by taking off 128, and narrow indices to 32 bits."""
    if (got.dtype.name, dtype.name) == ("int8", "uint8"):
        return got.view(np.uint8) ^ np.uint8(128)
    return got.astype(np.int64) if (got.dtype.name, dtype.name) == ("int32", "int64") else got


def _restores(result: Array, node: Array) -> bool:
    """Whether the result is the node in the framework's type, by an op that the exporter added."""
    restored = _undo_export(node, result.dtype)
    return restored is not node and np.array_equal(restored, result)


def _compare(
    name: str, got: Array, expected: Array, tolerance: Tolerance, sway: Array | float = 0
) -> Row:
    expected = restore_dtype(expected, got.dtype)
    found = TensorType(expected.dtype, expected.shape)
    problem = f"node {name!r} is {TensorType(got.dtype, got.shape)} in the model, but {found}"
    got = _undo_export(got, expected.dtype)
    if expected.dtype.name != got.dtype.name:
        raise ArgumentTypeError(f"{problem} in the node file; save it with the model's type")
    # They also merge a node's last reshape into the next node.
    if expected.size != got.size:
        raise ArgumentValueError(f"{problem} in the node file; was that made from this input?")
    errors = errors_of(got.ravel(), expected.ravel())
    if not errors.size:
        return Row(name, got, expected, 0, 0, 0)
    allowed = tolerance.allowed(expected.ravel(), sway)
    is_over = errors > allowed
    shares = np.where(allowed > 0, errors / allowed, errors)
    worst = int(np.argmax(np.where(is_over == is_over.any(), shares, -1)))
    return Row(name, got, expected, worst, float(errors[worst]), float(allowed[worst]))


def _sways(
    traced: Function, inputs: Sequence[Array], values: list[Array], tolerance: Tolerance
) -> list[Array]:
    """How far each element moves when the inputs are off by as much as a node may be."""
    sways = [np.zeros(value.size) for value in values]
    random = np.random.default_rng(0)
    for _ in range(DISTURBED_RUNS):
        # A run that fails allows nothing more.
        with suppress(CheckError):
            moved = results_of(traced, [tolerance.disturb(array, random) for array in inputs])
            for sway, old, new in zip(sways, values, moved, strict=True):
                if old.shape == new.shape and old.dtype.name in RTOL:
                    np.maximum(sway, np.nan_to_num(errors_of(old, new).ravel(), posinf=0), out=sway)
    return sways


def _describe(first: Row) -> str:
    index = [int(i) for i in np.unravel_index(first.worst, first.expected.shape)]
    return (
        f'node "{first.name}" is the first that differs: at {index} '
        f"it is {first.got.flat[first.worst]!s}, not {first.expected.flat[first.worst]!s}"
    )


@np.errstate(all="ignore")
def report(
    traced: Function,
    inputs: Sequence[Array],
    expected: dict[str, Array],
    path: Path,
    tolerance: Tolerance,
) -> int:
    """Runs the model, prints a table, and returns the exit status."""
    names, results = _name_values(traced, expected)
    if not names:
        raise ArgumentValueError(f"{traced.name!r} has no node and no result to compare")
    values = results_of(traced, inputs)
    got = dict(zip(names, values, strict=True))
    shared = [name for name in got if name in expected]
    if not shared:
        theirs = next(iter(expected), "")
        ours = (difflib.get_close_matches(theirs, got, n=1) or list(got))[0]
        has = f"it has names like {theirs!r}" if expected else "it is empty"
        message = f"'{path}' names no node of the model: {has}, and the model has {ours!r}"
        if not any(result.name for result in traced.results):
            message += "; text has node names only if it was printed with --mlir-print-debuginfo"
        raise ArgumentValueError(printable(message))
    rows = [_compare(name, got[name], expected[name], tolerance) for name in shared]
    if any(row.differs for row in rows):
        sways = dict(zip(names, _sways(traced, inputs, values, tolerance), strict=True))
        rows = [_compare(n, got[n], expected[n], tolerance, sways[n]) for n in shared]

    print(f"{'':11}  {'error':>9}  {'allowed':>9}  node")
    for row in rows:
        verdict = "DIFFERENT" if row.differs else "same"
        print(f"{verdict:11}  {row.error:9.3g}  {row.allowed:9.3g}  {printable(row.name)}")
    unmatched = [name for name in (*got, *expected) if (name in got) != (name in expected)]
    for name in unmatched:
        where = "the model" if name in got else "the file"
        print(f"not checked  {'only in ' + where:>20}  {printable(name)}")
    different = [row for row in rows if row.differs]
    same = len(rows) - len(different)
    print(f"nodes: {same} same, {len(different)} different, {len(unmatched)} not checked")
    sys.stdout.flush()
    last = [name for name in got if name not in results][-len(results) :]
    last = [name for name in last if name in expected]
    problems = [_describe(row) for row in different[:1]] + [
        f"result #{position} of the model was not checked: '{path}' has no array \"{name}\""
        + (f' or "result{position}"' if name != f"result{position}" else "")
        for position, name in enumerate(results)
        if name not in expected and not any(_restores(got[name], got[n]) for n in last)
    ]
    for problem in problems:
        print(f"mlir-guard: error: {printable(problem)}", file=sys.stderr)
    return int(bool(problems))
