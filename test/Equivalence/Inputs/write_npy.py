#!/usr/bin/env python3
"""Writes the .npy files of input-files.mlir into a directory."""

import struct
import sys
from pathlib import Path


def write(name, dtype, shape, data, fortran=False, quote="'"):
    header = f"{{'descr': '{dtype}', 'fortran_order': {fortran}, 'shape': {shape}, }}\n"
    header = header.replace("'", quote).encode()
    content = b"\x93NUMPY\x01\x00" + struct.pack("<H", len(header)) + header + data
    Path(sys.argv[1], name).write_bytes(content)


Path(sys.argv[1]).mkdir(exist_ok=True)
write("plain.npy", "<i8", (2, 2), struct.pack("<4q", 1, 2, 3, -4))
write("columns.npy", ">i2", (2, 2), struct.pack(">4h", 1, 3, 2, -4), fortran=True)
write("large.npy", "<i2", (2, 2), struct.pack("<4h", 1, 2, 3, 400))
write("flat.npy", "|i1", (4,), bytes(4))
write("short.npy", "<f4", (2, 2), bytes(15))
write("objects.npy", "|O", (1,), bytes(8))
write("quoted.npy", "<i8", (2, 2), struct.pack("<4q", 1, 2, 3, -4), quote='"')
write("flags.npy", "|b1", (2,), bytes([0, 2]))
write("bfloat16.npy", "<V2", (2,), struct.pack("<2H", 0x3FC0, 0xC000))
write("int16.npy", "<i2", (2,), struct.pack("<2h", 1, 2))
write("int8.npy", "|i1", (2,), bytes([1, 2]))
write("float8.npy", "|u1", (2,), bytes([0x3C, 0xC0]))
