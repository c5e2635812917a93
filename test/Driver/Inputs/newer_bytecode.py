#!/usr/bin/env python3
"""Gives each op of small bytecode one more optional property: newer_bytecode.py set|unset IN OUT"""

import sys
from pathlib import Path

PROPERTIES = 8
# A number below 128 is one byte, with the lowest bit set. Here it is attribute 0, or none.
ADDED = bytes([3 if sys.argv[1] == "set" else 1])


def encode(number):
    return bytes([number * 2 + 1])


def lengthen(section):
    result, rest = section[:1], section[1:]
    while rest:
        size = rest[0] // 2
        result += encode(size + 1) + rest[1 : 1 + size] + ADDED
        rest = rest[1 + size :]
    return result


data = Path(sys.argv[2]).read_bytes()
output, data = data[:5] + b"MLIR99.1.0\0", data[5:].split(b"\0", 1)[1]
while data[0] != PROPERTIES:
    width = 1 if data[1] & 1 else 2
    end = 1 + width + (int.from_bytes(data[1 : 1 + width], "little") >> width)
    output, data = output + data[:end], data[end:]
end = 2 + data[1] // 2
longer = lengthen(data[2:end])
Path(sys.argv[3]).write_bytes(output + data[:1] + encode(len(longer)) + longer + data[end:])
