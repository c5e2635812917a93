"""Loads a compiled model's shared object into the process."""

import ctypes
import uuid
import weakref
from ctypes import POINTER, c_void_p

from mlir_guard import _abi
from mlir_guard._errors import FormatError
from mlir_guard._tool import scratch_folder

_dlclose = ctypes.CDLL(None).dlclose
_dlclose.argtypes = [c_void_p]


def _open(code: bytes) -> ctypes.CDLL:
    with scratch_folder() as folder:
        # The loader would answer a name that it has seen with the earlier object.
        path = folder / f"model-{uuid.uuid4().hex}.so"
        path.write_bytes(code)
        try:
            return ctypes.CDLL(str(path))
        except OSError as error:
            raise FormatError(
                f"cannot load the model: {error}. It must have been compiled for this kind of "
                "machine, and TMPDIR must allow running programs"
            ) from error


class Library:
    """Stays loaded as long as anything refers to it."""

    def __init__(self, code: bytes) -> None:
        self.code = code
        library = _open(code)
        # At exit, a daemon thread may still be running its code.
        weakref.finalize(self, _dlclose, library._handle).atexit = False  # type: ignore[misc, unused-ignore]
        try:
            describe = ctypes.CFUNCTYPE(POINTER(_abi.Model))(("guardModel", library))
            self.call = ctypes.CFUNCTYPE(ctypes.c_int, *[c_void_p] * 4)(("guardCall", library))
            self.release = ctypes.CFUNCTYPE(None, c_void_p)(("guardRelease", library))
        except AttributeError as error:
            raise FormatError("the shared object was not made by guard-opt --compile") from error
        self._takes = getattr(library, "guardTakes", None)
        model = describe().contents
        if model.abi_version != _abi.VERSION:
            raise FormatError(
                f"the model has version {model.abi_version} of the C interface, and this package "
                f"has version {_abi.VERSION}; compile it again with the guard-opt of this package"
            )
        self.functions: list[_abi.Function] = model.functions[: model.num_functions]

    def is_signless(self, function: _abi.Function, position: int) -> bool:
        """Whether the argument also takes unsigned integers. A saved model may not say."""
        unsigned = function.arguments[position].element + _abi.SIGNED_TO_UNSIGNED
        if self._takes is None:
            return False
        self._takes.restype = ctypes.c_bool
        return bool(self._takes(ctypes.byref(function), position, unsigned))
