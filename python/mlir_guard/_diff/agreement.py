"""Whether a tensor agrees with the reference's."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from mlir_guard._arrays import in_native_order, restore_dtype
from mlir_guard._tolerance import ATOL, RTOL, Tolerance, errors_of, finite_magnitudes
from mlir_guard._types import Array, TensorType

LEAST_NORMAL = {"float64": 2.0**-1022, "float32": 2.0**-126, "bfloat16": 2.0**-126}
MAX_WIDENING = 10


def conform(got: Array, like: Array) -> Array:
    """In the dtype of `like`, if it has those bits: MLIR's integers have no sign."""
    got = restore_dtype(in_native_order(got), like.dtype)
    are_integers = {got.dtype.kind, like.dtype.kind} <= {"i", "u"}
    return got.view(like.dtype) if are_integers and got.itemsize == like.itemsize else got


def flushed(array: Array) -> Array:
    """The array itself, unless it has denormals."""
    if array.dtype.name not in LEAST_NORMAL:
        return array
    is_denormal = (array != 0) & (np.abs(array) < LEAST_NORMAL[array.dtype.name])
    return np.where(is_denormal, array * array.dtype.type(0), array) if is_denormal.any() else array


def largest(arrays: Iterable[Array]) -> float:
    floats = (array for array in arrays if array.dtype.name in RTOL)
    return max((float(finite_magnitudes(array).max(initial=0)) for array in floats), default=0)


@dataclass(frozen=True)
class Judge:
    #: The user's.
    tolerance: Tolerance
    #: How many nodes have added their roundings.
    depth: int = 1
    #: Beside that of the tensor itself, the magnitude that an absolute error is a share of.
    scale: float = 0

    def _for(self, expected: Array) -> tuple[float, float]:
        name, rtol, atol = expected.dtype.name, self.tolerance.rtol, self.tolerance.atol
        # Narrow floats have no room for more.
        widening = min(math.sqrt(self.depth), MAX_WIDENING) if expected.itemsize > 2 else 1
        if rtol is None:
            rtol = RTOL.get(name, 0) * widening
        if atol is None:
            atol = ATOL.get(name, 0) * min(1, max(self.scale, largest([expected])))
        return rtol, atol + LEAST_NORMAL.get(name, 2.0**-14 * (name in RTOL))

    @np.errstate(all="ignore")
    def difference(self, got: Array, expected: Array, slack: Array | float = 0) -> str:
        """Empty if there is none. Each element may be off by `slack` more."""
        if (got.dtype, got.shape) != (expected.dtype, expected.shape):
            types = (TensorType(array.dtype, array.shape) for array in (got, expected))
            return "it is {}, not {}".format(*types)
        if np.array_equal(got, expected):
            return ""
        rtol, atol = self._for(expected)
        errors = errors_of(got, expected) - slack
        # This spares the sorting that the whole tolerance takes.
        if np.all(errors <= atol + rtol * finite_magnitudes(expected)):
            return ""
        allowed = Tolerance(rtol, atol).allowed(expected, 0)
        count = np.count_nonzero(errors > allowed)
        if not count:
            return ""
        worst = np.unravel_index(np.argmax(errors - allowed), expected.shape)
        return (
            f"at {[int(i) for i in worst]} it is {got[worst]!s}, not {expected[worst]!s}; "
            f"{count} of {expected.size} elements differ"
        )
