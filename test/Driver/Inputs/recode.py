"""Writes a file again as other programs save it: recode.py WAY SOURCE TARGET"""

import sys
from pathlib import Path

way, data = sys.argv[1], Path(sys.argv[2]).read_bytes()


def shared_locations():
    levels = (f'#l{i + 1} = loc(fused["a"(#l{i}), "b"(#l{i})])' for i in range(60))
    function = """func.func @f(%t: tensor<2xf32>) -> f32 {
      %i = arith.constant 2 : index
      %r = tensor.extract %t[%i] : tensor<2xf32> loc(#l60)
      return %r : f32
    }"""
    return "\n".join(['#l0 = loc("net.py":7:1)', *levels, function]).encode()


WAYS = {
    "bom": lambda: b"\xef\xbb\xbf" + data,
    "crlf": lambda: data.replace(b"\n", b"\r\n"),
    "cr": lambda: data.replace(b"\n", b"\r"),
    "unended": data.rstrip,
    "powershell": lambda: data.decode("cp437").replace("\n", "\r\n").encode("utf-16"),
    "big-endian": lambda: ("\ufeff" + data.decode()).encode("utf-16-be"),
    "unmarked": lambda: data.decode().encode("utf-16-le"),
    "tflite": lambda: b"\x1c\0\0\0TFL3\0\0",
    "tosa": lambda: b"\x14\0\0\0TOSA\0\0",
    "onnx": lambda: b"\x08\x08\x12\x07pytorch",
    "nested": lambda: b"module attributes {a.b = " + b"[" * 200_000 + b"]" * 200_000 + b"} {}",
    "deepest": lambda: b"module {" * 999 + b"}" * 999,
    "quoted": lambda: b'module attributes {a.b = "\\"' + b"[" * 2000 + b'"} {} // ' + b"(" * 2000,
    "shared-locations": shared_locations,
}
Path(sys.argv[3]).write_bytes(WAYS[way]())
