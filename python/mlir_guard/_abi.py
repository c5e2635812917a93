"""The declarations of include/Guard-c, for ctypes."""

import enum
from ctypes import POINTER, Structure, c_char, c_char_p, c_int32, c_int64, c_size_t, c_void_p

VERSION = 1
MAX_RANK = 16
MAX_VALUES = 32
MAX_MESSAGE = 512
DYNAMIC = -1

#: NumPy's name for each GuardElement.
ELEMENTS = dict(
    enumerate(
        [
            *("bool", "int8", "int16", "int32", "int64"),
            *("uint8", "uint16", "uint32", "uint64"),
            *("float16", "bfloat16", "float32", "float64"),
            *("float8_e4m3fn", "float8_e5m2"),
        ],
        start=1,
    )
)
#: From the GuardElement of a signed integer to that of the unsigned one.
SIGNED_TO_UNSIGNED = 4


class Status(enum.IntEnum):
    OK = 0
    CHECK_FAILED = 1
    OUT_OF_MEMORY = 2
    BAD_ARGUMENT = 3


class Failure(Structure):
    _fields_ = (
        ("rule", c_char_p),
        ("fix", c_char_p),
        ("op", c_char_p),
        ("node", c_char_p),
        ("file", c_char_p),
        ("line", c_int32),
        ("column", c_int32),
        ("num_values", c_int64),
        ("values", c_int64 * MAX_VALUES),
        ("message", c_char * MAX_MESSAGE),
    )


class Tensor(Structure):
    _fields_ = (
        ("data", c_void_p),
        ("capacity", c_size_t),
        ("allocation", c_void_p),
        ("element", c_int32),
        ("rank", c_int32),
        ("shape", c_int64 * MAX_RANK),
    )


class Type(Structure):
    _fields_ = (
        ("name", c_char_p),
        ("element", c_int32),
        ("rank", c_int32),
        ("shape", c_int64 * MAX_RANK),
    )


class Function(Structure):
    _fields_ = (
        ("name", c_char_p),
        ("num_arguments", c_int32),
        ("num_results", c_int32),
        ("arguments", POINTER(Type)),
        ("results", POINTER(Type)),
        ("body", c_void_p),
    )


class Model(Structure):
    _fields_ = (
        ("abi_version", c_int32),
        ("num_functions", c_int32),
        ("functions", POINTER(Function)),
    )


def text(field: bytes) -> str:
    return field.decode(errors="backslashreplace")
