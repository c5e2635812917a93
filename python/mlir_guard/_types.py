"""The types of arguments and results, and how an object becomes an array of one."""

from __future__ import annotations

import importlib
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlir_guard import _abi
from mlir_guard._errors import ArgumentTypeError, ArgumentValueError, OutOfMemoryError, ToolError

Array = NDArray[Any]


@dataclass(frozen=True)
class TensorType:
    """An extent of None is dynamic. `name` comes from an argument's location, or is a node's."""

    dtype: np.dtype[Any]
    shape: tuple[int | None, ...]
    name: str | None = None

    def __str__(self) -> str:
        extents = ", ".join("?" if extent is None else str(extent) for extent in self.shape)
        return f"{self.dtype.name}[{extents}]"


def dtype_named(name: str) -> np.dtype[Any]:
    if name.startswith(("bfloat", "float8")):
        try:
            # Importing it teaches NumPy the name.
            importlib.import_module("ml_dtypes")
        except ImportError as error:
            raise ToolError(f"NumPy has no {name}; install the package ml_dtypes") from error
    return np.dtype(name)


def read_type(entry: _abi.Type) -> TensorType:
    shape = (None if extent == _abi.DYNAMIC else extent for extent in entry.shape[: entry.rank])
    dtype = dtype_named(_abi.ELEMENTS[entry.element])
    return TensorType(dtype, tuple(shape), _abi.text(entry.name) or None)


class Parameter:
    """One argument of one function."""

    def __init__(self, function: str, position: int, type_: TensorType, is_signless: bool) -> None:
        self.is_signless = is_signless
        self.position = position
        self.type = type_
        self.title = f"argument #{position}{f' ({type_.name!r})' if type_.name else ''}"
        self.title += f" of {function!r}"

    def accept(self, value: object) -> Array:
        """An array that compiled code can read: `value` itself, or a copy with its elements."""
        array = self._as_array(value)
        # A signless type is listed as signed, but its frontend may mean the same bits unsigned.
        if self.is_signless and array.dtype == f"u{self.type.dtype.itemsize}":
            array = array.view(self.type.dtype)
        self._check_dtype(array.dtype)
        self._check_shape(array.shape)
        try:
            if array.dtype == np.bool_:
                # A view can put any byte into a bool, and compiled code counts on 0 or 1.
                array = np.asarray(array.view(np.uint8) != 0)
            if array.flags.c_contiguous and array.flags.aligned:
                return array
            return array.copy(order="C")
        except MemoryError as error:
            raise OutOfMemoryError(f"{self.title} cannot be made contiguous: {error}") from error

    def _wrong_type(self, problem: str, expected: object, actual: object) -> ArgumentTypeError:
        return ArgumentTypeError(
            f"{self.title} {problem}", argument=self.position, expected=expected, actual=actual
        )

    def _as_array(self, value: Any) -> Array:
        kind = type(value)
        if isinstance(value, np.ma.MaskedArray):
            raise self._wrong_type("has a mask, which would be ignored", np.ndarray, kind)
        if isinstance(value, np.ndarray | np.generic):
            return np.asarray(value)
        if not hasattr(kind, "__dlpack__"):
            problem = f"must be a NumPy or DLPack array of {self.type}, not {kind.__name__}"
            raise self._wrong_type(problem, np.ndarray, kind)
        try:
            return np.from_dlpack(value)
        except Exception as error:
            problem = f"cannot be read on the CPU through DLPack: {error}"
            raise self._wrong_type(problem, np.ndarray, kind) from error

    def _check_dtype(self, actual: np.dtype[Any]) -> None:
        expected = self.type.dtype
        if actual == expected:
            return
        problem = f"must have dtype {expected}, not {actual}"
        if not actual.isnative and actual.newbyteorder() == expected:
            problem = f"must have native byte order ({expected.str}), not {actual.str}"
        raise self._wrong_type(f"{problem}; convert it with astype", expected, actual)

    def _check_shape(self, actual: tuple[int, ...]) -> None:
        expected = self.type.shape
        if len(actual) != len(expected):
            problems = [f"rank {len(expected)}, not {len(actual)}"]
        else:
            problems = [
                f"extent {wanted} on axis {axis}, not {extent}"
                for axis, (wanted, extent) in enumerate(zip(expected, actual, strict=True))
                if wanted is not None and wanted != extent
            ]
        if problems:
            raise ArgumentValueError(
                f"{self.title} must have {problems[0]}: expected {self.type}, got shape {actual}",
                argument=self.position,
                expected=expected,
                actual=actual,
            )
