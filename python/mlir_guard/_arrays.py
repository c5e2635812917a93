"""Reads and writes NumPy's files."""

import io
from pathlib import Path

import numpy as np

from mlir_guard._errors import FileError, file_errors
from mlir_guard._files import replace_file
from mlir_guard._findings import printable
from mlir_guard._types import Array


def read_array(path: Path) -> Array:
    # NumPy seeks in a file, which a pipe does not allow.
    with file_errors("read", path), io.BytesIO(path.read_bytes()) as file:
        try:
            array: Array = np.lib.format.read_array(file, allow_pickle=False)
        except Exception as error:
            # NumPy raises many kinds for a bad header.
            raise FileError(printable(f"'{path}' is not a usable .npy file: {error}")) from error
    return array


def read_arrays(path: Path) -> dict[str, Array]:
    with file_errors("read", path), io.BytesIO(path.read_bytes()) as file:
        try:
            with np.lib.npyio.NpzFile(file, allow_pickle=False) as archive:
                return {name: np.asarray(archive[name]) for name in archive.files}
        except Exception as error:
            raise FileError(printable(f"'{path}' is not a usable .npz file: {error}")) from error


def write_array(array: Array, path: Path) -> None:
    if array.dtype.name.startswith("float8"):
        # NumPy would write a header that it cannot read.
        array = array.view(np.uint8)
    with replace_file(path) as file, io.BytesIO() as content:
        np.save(content, array)
        file.write(content.getbuffer())


def in_native_order(array: Array) -> Array:
    return array.astype(array.dtype.newbyteorder("="), copy=False)


def restore_dtype(array: Array, dtype: np.dtype[np.generic]) -> Array:
    """The .npy format has no name for bfloat16 or fp8, and stores them as plain bytes."""
    if not dtype.name.startswith(("bfloat", "float8")):
        return array
    raw = (np.dtype(f"{kind}{dtype.itemsize}") for kind in "Vu")
    return array.view(dtype) if array.dtype in raw else array
