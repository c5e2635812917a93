"""Turns whatever holds IR into a file or bytes for guard-opt."""

import io
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from mlir_guard._errors import ArgumentTypeError, ArgumentValueError, file_errors

SUFFIXES = (".mlir", ".mlirbc", ".tosa")
DESCRIPTORS = ("/dev/stdin", "/dev/fd/", "/proc/self/")
#: Of a later MLIR, Guard reads only the generic form.
LAST_CUSTOM_SYNTAX = 22


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise ArgumentTypeError(f"expected a path, not {type(path).__name__}", argument="path")
    return Path(os.fsdecode(path))


def _names_file(text: str) -> bool:
    # Unlike Path.is_file, this does not raise for a name that is too long.
    return "\n" not in text and (text.endswith(SUFFIXES) or os.path.isfile(text))  # noqa: PTH113


def _is_newer(operation: Any) -> bool:
    """A binding states its release only at the start of bytecode, so it writes an empty module."""
    with suppress(Exception), io.BytesIO() as code:
        empty = operation.create("builtin.module", regions=1, loc=operation.location, ip=False)
        empty.write_bytecode(code)
        return int(re.findall(rb"MLIR(\d+)", code.getvalue())[0]) > LAST_CUSTOM_SYNTAX
    return False


def _print_module(module: object) -> str:
    """As text, since the binding's MLIR may write newer bytecode than guard-opt reads."""
    operation = getattr(module, "operation", module)
    get_asm = getattr(operation, "get_asm", None)
    if not get_asm and not hasattr(operation, "regions"):
        raise ArgumentTypeError(
            f"ir must be text, bytecode, a path or an MLIR module, not {type(module).__name__}",
            argument="ir",
        )
    form = {"print_generic_op_form": True} if _is_newer(operation) else {}
    try:
        # Locations carry the frontend's node names.
        return str(get_asm(enable_debug_info=True, **form) if get_asm else operation)
    except Exception as error:
        raise ArgumentValueError(f"cannot print the module: {error}", argument="ir") from error


def file_of(ir: object) -> Path | None:
    is_path = isinstance(ir, os.PathLike) or (isinstance(ir, str) and _names_file(ir))
    return as_path(ir) if is_path else None


def read_source(ir: object) -> Path | bytes:
    if isinstance(ir, bytes | bytearray | memoryview):
        return bytes(ir)
    if path := file_of(ir):
        with file_errors("read", path), path.open("rb") as file:
            # guard-opt would find a pipe drained, and has other descriptors than this process.
            is_shared = path.is_file() and not str(path).startswith(DESCRIPTORS)
            return path if is_shared else file.read()
    text = ir if isinstance(ir, str) else _print_module(ir)
    return text.encode(errors="backslashreplace")
