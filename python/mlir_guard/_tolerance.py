"""How far each element of a node may be from the expected one."""

from dataclasses import dataclass

import numpy as np

from mlir_guard._types import Array

#: Some dozens of roundings in 32 bits or more, and a few in 16.
RTOL = {"float64": 1e-12, "float32": 1e-5, "float16": 8e-3, "bfloat16": 6e-2}
ATOL = {"float64": 1e-12, "float32": 1e-5, "float16": 1e-3, "bfloat16": 1e-2}


def finite_magnitudes(array: Array) -> Array:
    return np.nan_to_num(np.abs(array.astype(np.float64)), nan=0, posinf=0)


def errors_of(got: Array, expected: Array) -> Array:
    is_same = (got == expected) | ((got != got) & (expected != expected))
    with np.errstate(invalid="ignore", over="ignore"):
        distance = np.abs(got.astype(np.float64) - expected.astype(np.float64))
    if got.dtype.name not in RTOL:
        # A float64 cannot tell all integers of 64 bits apart.
        distance = np.maximum(distance, 1)
    return np.where(is_same, 0, np.where(np.isnan(distance), np.inf, distance))


def _ordinary(magnitudes: Array) -> float:
    """Twice the deviation of a normal distribution. Masks, even many, do not raise it."""
    distinct = np.unique(magnitudes)
    return 16 * float(distinct[distinct.size // 10]) if distinct.size else 0


@dataclass(frozen=True)
class Tolerance:
    """None stands for the default of each type."""

    rtol: float | None
    atol: float | None

    def _rtol(self, array: Array) -> float:
        return RTOL.get(array.dtype.name, 0) if self.rtol is None else self.rtol

    def disturb(self, array: Array, random: np.random.Generator) -> Array:
        """An input whose floats are each off by rtol, up or down."""
        if array.dtype.name not in RTOL:
            return array
        factors = 1 + self._rtol(array) * random.choice([-1, 1], array.shape)
        return np.asarray(array.astype(np.float64) * factors).astype(array.dtype)

    def allowed(self, expected: Array, sway: Array | float) -> Array:
        """`sway` is how far disturbed inputs move each element: far, where a sum cancels."""
        rtol, own = self._rtol(expected), finite_magnitudes(expected)
        relative = rtol * np.maximum(own, _ordinary(own)) + sway
        # A step, as of floor, can make the sway arbitrarily large.
        capped: Array = np.minimum(relative, rtol * np.max(own, initial=0))
        return capped + (ATOL.get(expected.dtype.name, 0) if self.atol is None else self.atol)
