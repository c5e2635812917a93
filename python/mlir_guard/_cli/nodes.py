"""Compares a model's nodes with the values that its framework computed."""

import difflib
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from mlir_guard._cli.arrays import restore_dtype
from mlir_guard._errors import ArgumentTypeError, ArgumentValueError
from mlir_guard._findings import printable
from mlir_guard._types import Array, TensorType

#: Some dozens of roundings in 32 bits or more, and a few in 16.
RTOL = {"float64": 1e-12, "float32": 1e-5, "float16": 8e-3, "bfloat16": 6e-2}
ATOL = {"float64": 1e-12, "float32": 1e-5, "float16": 1e-3, "bfloat16": 1e-2}


@dataclass(frozen=True)
class Row:
    name: str
    got: Array
    expected: Array
    #: Where the error is greatest, in the flattened array.
    worst: int
    error: float
    allowed: float

    @property
    def differs(self) -> bool:
        return self.error > self.allowed


def _errors(got: Array, expected: Array) -> Array:
    is_same = (got == expected) | ((got != got) & (expected != expected))
    with np.errstate(invalid="ignore", over="ignore"):
        distance = np.abs(got.astype(np.float64) - expected.astype(np.float64))
    if got.dtype.name not in RTOL:
        # A float64 cannot tell all integers of 64 bits apart.
        distance = np.maximum(distance, 1)
    return np.where(is_same, 0, np.where(np.isnan(distance), np.inf, distance))


def _compare(name: str, got: Array, expected: Array, rtol: float | None, atol: float | None) -> Row:
    expected = restore_dtype(expected, got.dtype)
    found = TensorType(expected.dtype, expected.shape)
    problem = f"node {name!r} is {TensorType(got.dtype, got.shape)} in the model, but {found}"
    # Exporters make int8 of uint8 by taking off 128, and narrow indices to 32 bits.
    if (got.dtype.name, expected.dtype.name) == ("int8", "uint8"):
        got = got.view(np.uint8) ^ np.uint8(128)
    elif (got.dtype.name, expected.dtype.name) == ("int32", "int64"):
        got = got.astype(np.int64)
    if expected.dtype.name != got.dtype.name:
        raise ArgumentTypeError(f"{problem} in the node file; save it with the model's type")
    # They also merge a node's last reshape into the next node.
    if expected.size != got.size:
        raise ArgumentValueError(f"{problem} in the node file; was that made from this input?")
    errors = _errors(got.ravel(), expected.ravel())
    magnitudes = np.abs(expected.astype(np.float64))
    scale = float(np.max(magnitudes, initial=0, where=np.isfinite(magnitudes)))
    allowed = ATOL.get(got.dtype.name, 0) if atol is None else atol
    allowed += (RTOL.get(got.dtype.name, 0) if rtol is None else rtol) * scale
    worst = int(np.argmax(errors)) if errors.size else 0
    return Row(name, got, expected, worst, float(np.max(errors, initial=0)), allowed)


def report(
    got: dict[str, Array],
    expected: dict[str, Array],
    path: Path,
    rtol: float | None,
    atol: float | None,
) -> int:
    """Prints a table, and returns the exit status."""
    shared = [name for name in got if name in expected]
    if not shared:
        theirs = next(iter(expected), "")
        ours = (difflib.get_close_matches(theirs, got, n=1) or list(got))[0]
        has = f"it has names like {theirs!r}" if expected else "it is empty"
        message = f"'{path}' names no node of the model: {has}, and the model has {ours!r}"
        raise ArgumentValueError(printable(message))
    rows = [_compare(name, got[name], expected[name], rtol, atol) for name in shared]

    print(f"{'':11}  {'max error':>9}  {'allowed':>9}  node")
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
    if not different:
        return 0

    first = different[0]
    index = [int(i) for i in np.unravel_index(first.worst, first.expected.shape)]
    sys.stdout.flush()
    print(
        f'mlir-guard: error: node "{printable(first.name)}" is the first that differs: at {index} '
        f"it is {first.got.flat[first.worst]!s}, not {first.expected.flat[first.worst]!s}",
        file=sys.stderr,
    )
    return 1
