"""Calls one compiled function.

A call should cost a few microseconds, and each use of ctypes costs about one. So all that the C
interface needs lies in one frame, which `struct` fills in one step, and small results come back
inside it. Whatever is unusual about an argument is left to `Parameter.accept`.
"""

import ctypes
import functools
import struct
from collections.abc import Sequence
from ctypes import addressof
from typing import Any

import numpy as np

from mlir_guard import _abi
from mlir_guard._errors import (
    ArgumentTypeError,
    ArgumentValueError,
    CheckError,
    GuardError,
    OutOfMemoryError,
)
from mlir_guard._findings import Location, describe, printable
from mlir_guard._library import Library
from mlir_guard._types import Array, Parameter, TensorType, read_type

TENSOR_BYTES = ctypes.sizeof(_abi.Tensor)
#: The room in the frame for each result.
SMALL_BYTES = 512
#: NPY_ARRAY_C_CONTIGUOUS | NPY_ARRAY_ALIGNED
READY_FLAGS = 0x101

_view_start = (ctypes.c_char * 0).from_buffer


class _Allocation:
    """Owns a large result, for the array whose base it is."""

    def __init__(self, library: Library, allocation: int, interface: dict[str, object]) -> None:
        self._library = library
        self._allocation = allocation
        self.__array_interface__ = interface

    def __del__(self) -> None:
        self._library.release(self._allocation)


def _argument_format(rank: int) -> str:
    """A GuardTensor, from its data, element, rank and extents."""
    unused = _abi.Tensor.element.offset - _abi.Tensor.capacity.offset
    return f"P{unused}xii{rank}q{8 * (_abi.MAX_RANK - rank)}x"


def _result_format(rank: int) -> str:
    """From a GuardTensor, its data, allocation and extents."""
    return f"P{_abi.Tensor.capacity.size}xP8x{rank}q"


#: A GuardTensor, from the data and capacity that are offered for a result.
OFFER_FORMAT = f"PN{TENSOR_BYTES - _abi.Tensor.allocation.offset}x"


class Function:
    """Takes arrays, and returns a new array, a tuple of several, or None.

    Any number of threads may call it at once; it releases the GIL.
    """

    def __init__(self, library: Library, entry: _abi.Function) -> None:
        arguments = entry.arguments[: entry.num_arguments]
        self.name: str = _abi.text(entry.name)
        self.arguments: tuple[TensorType, ...] = tuple(map(read_type, arguments))
        self.results: tuple[TensorType, ...] = tuple(
            map(read_type, entry.results[: entry.num_results])
        )
        self._library = library
        self._address = addressof(entry)
        self._parameters = [
            Parameter(self.name, position, type_, library.is_signless(entry, position))
            for position, type_ in enumerate(self.arguments)
        ]
        # A bool array always needs `accept`, so no dtype is ready for it.
        self._inputs = [
            (None if p.type.dtype == np.bool_ else p.type.dtype, a.element, a.rank, p.accept)
            for p, a in zip(self._parameters, arguments, strict=True)
        ]

        # The frame holds the arguments, the results, room for small results, and a failure.
        count = len(self.results)
        self._results_at = len(arguments) * TENSOR_BYTES
        rooms_at = self._results_at + count * TENSOR_BYTES
        self._failure_at = rooms_at + count * SMALL_BYTES
        self._rooms = range(rooms_at, self._failure_at, SMALL_BYTES)
        self._new_frame = ctypes.c_int64 * ((self._failure_at + ctypes.sizeof(_abi.Failure)) // 8)
        layout = "".join(_argument_format(a.rank) for a in arguments) + OFFER_FORMAT * count
        self._fill = struct.Struct(layout).pack_into
        self._outputs = [
            (
                struct.Struct(_result_format(len(result.shape))).unpack_from,
                self._results_at + position * TENSOR_BYTES,
                self._rooms[position],
                result.dtype,
            )
            for position, result in enumerate(self.results)
        ]

    def __repr__(self) -> str:
        arguments, results = (", ".join(map(str, ts)) for ts in (self.arguments, self.results))
        return f"<Function {printable(self.name)}({arguments}) -> ({results})>"

    def __reduce__(self) -> tuple[object, tuple[bytes, str]]:
        return _load, (self._library.code, self.name)

    def __call__(self, /, *values: object, **keywords: object) -> Any:
        if keywords or len(values) != len(self._inputs):
            raise self._wrong_count(len(values), list(keywords))
        fields: list[int] = []
        # Copies must live until the call is over.
        copies = []
        for value, (dtype, element, rank, accept) in zip(values, self._inputs):  # noqa: B905
            if not (
                type(value) is np.ndarray
                and value.dtype is dtype
                and value.ndim == rank
                and value.flags.num & READY_FLAGS == READY_FLAGS
            ):
                value = accept(value)
                copies.append(value)
            try:
                # Three times as fast as `ctypes.data`, but not for read-only or bfloat16 arrays.
                fields += (addressof(_view_start(value)), element, rank)
            except (TypeError, ValueError):
                fields += (value.ctypes.data, element, rank)
            fields += value.shape
        frame = self._new_frame()
        base = addressof(frame)
        for room in self._rooms:
            fields += (base + room, SMALL_BYTES)
        self._fill(frame, 0, *fields)

        # guardCall checks the extents before anything runs.
        status = self._library.call(
            self._address, base, base + self._results_at, base + self._failure_at
        )
        if status:
            raise self._explain(status, _abi.Failure.from_buffer(frame, self._failure_at), values)

        results = []
        for read, position, room, dtype in self._outputs:
            tensor = read(frame, position)
            if tensor[1]:
                results.append(self._adopt(tensor[0], tensor[1], tensor[2:], dtype))
            else:
                results.append(np.ndarray(tensor[2:], dtype, frame, room).copy())
        return results[0] if len(results) == 1 else tuple(results) or None

    def _adopt(
        self, data: int, allocation: int, shape: tuple[int, ...], dtype: np.dtype[Any]
    ) -> Array:
        # The interface has no name for bfloat16, so all elements go through it as bytes.
        typestr = f"|V{dtype.itemsize}"
        interface = {"version": 3, "data": (data, False), "shape": shape, "typestr": typestr}
        return np.asarray(_Allocation(self._library, allocation, interface)).view(dtype)

    def _wrong_count(self, count: int, keywords: list[str]) -> GuardError:
        expected = len(self.arguments)
        takes = f"{self.name!r} takes {expected} argument{'s' * (expected != 1)}"
        takes += f" ({', '.join(map(str, self.arguments))})" if expected else ""
        if keywords:
            message = f"{takes} by position, not {keywords[0]!r} by name"
            return ArgumentTypeError(message, argument=keywords[0])
        return ArgumentTypeError(f"{takes}, not {count}", expected=expected, actual=count)

    def _explain(self, status: int, failure: _abi.Failure, values: Sequence[object]) -> GuardError:
        message = _abi.text(failure.message)
        if status == _abi.Status.BAD_ARGUMENT:
            # This raises the fuller error.
            for parameter, value in zip(self._parameters, values, strict=True):
                parameter.accept(value)
            return ArgumentValueError(message)
        if status == _abi.Status.OUT_OF_MEMORY:
            return OutOfMemoryError(f"{self.name!r} {message}")
        rule, fix, op, node, file = (
            _abi.text(field) or None
            for field in (failure.rule, failure.fix, failure.op, failure.node, failure.file)
        )
        location = Location(file, failure.line, failure.column) if file else None
        line = describe(location, f"'{op}' op {message}" if op else message, node, rule)
        return CheckError(
            f"{line}\nnote: {printable(fix)}" if fix else line,
            rule=rule,
            fix=fix,
            op=op,
            node=node,
            location=location,
            values=tuple(failure.values[: failure.num_values]),
        )


# A pool sends the function again with each task.
@functools.lru_cache(maxsize=4)
def _load(code: bytes, name: str) -> Function:
    library = Library(code)
    return Function(library, next(f for f in library.functions if _abi.text(f.name) == name))
