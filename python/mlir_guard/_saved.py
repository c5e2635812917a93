"""The format of a saved model, which docs/python.md specifies."""

import hashlib
import struct

from mlir_guard._errors import FormatError

MAGIC = b"\x89GUARD\r\n"
VERSION = 1
#: The magic, the version, and the length and SHA-256 of the shared object that follows.
HEADER = struct.Struct("<8sIQ32s")


def pack(code: bytes) -> bytes:
    return HEADER.pack(MAGIC, VERSION, len(code), hashlib.sha256(code).digest()) + code


def unpack(data: bytes, name: str) -> bytes:
    """The shared object, only if it is whole: the loader may crash on one that is not."""
    if not data.startswith(MAGIC):
        raise FormatError(f"{name!r} is not a saved model; IR needs compile()")
    if len(data) < HEADER.size:
        raise FormatError(f"{name!r} is damaged: it ends inside its header")
    _, version, length, digest = HEADER.unpack_from(data)
    if version != VERSION:
        raise FormatError(
            f"{name!r} has format version {version}, and this package reads version {VERSION}; "
            "compile the model again"
        )
    code = data[HEADER.size :]
    if len(code) != length:
        raise FormatError(f"{name!r} is damaged: it has {len(code)} of {length} bytes of code")
    if hashlib.sha256(code).digest() != digest:
        raise FormatError(f"{name!r} is damaged: its checksum does not match")
    return code
