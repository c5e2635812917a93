#!/usr/bin/env python3
"""Prints a function for each of TOSA's elementwise ops on integers, as MLIR 22 spells it."""

import itertools
import random

numbers = itertools.count()
rng = random.Random(0)


def function(op, inputs, result, constants=(), attributes=""):
    """`constants` are further operands, each a list of values and an element type."""
    types = [f"tensor<1x{element}>" for element in inputs]
    arguments = ", ".join(f"%v{i}: {t}" for i, t in enumerate(types))
    lines = []
    for values, element in constants:
        t = f"tensor<{len(values)}x{element}>"
        lines.append(f'%v{len(types)} = "tosa.const"() <{{values = dense<{values}> : {t}}}>')
        lines.append(f"  : () -> {t}")
        types.append(t)
    operands, result = ", ".join(f"%v{i}" for i in range(len(types))), f"tensor<1x{result}>"
    lines.append(f"%r = tosa.{op} {operands} {{{attributes}}} : ({', '.join(types)}) -> {result}")
    for mode in ("lenient", "") if op != "intdiv" else ("lenient",):
        print(f"// CHECK: @{op}{(number := next(numbers))}: agrees")
        print(f"func.func @{op}{number}({arguments}) -> {result} attributes {{{mode}}} {{")
        print("\n".join([*lines, f"return %r : {result}", "}"]))


for op in ("add", "sub", "maximum", "minimum", "bitwise_and", "bitwise_or", "bitwise_xor"):
    function(op, ["i4", "i4"], "i4")
for op in ("logical_left_shift", "logical_right_shift"):
    function(op, ["i4", "i4"], "i4")
for rounds in ("true", "false"):
    function("arithmetic_right_shift", ["i4", "i4"], "i4", attributes=f"round = {rounds}")
for op in ("equal", "greater", "greater_equal"):
    function(op, ["i4", "i4"], "i1")
for op in ("abs", "bitwise_not", "clz"):
    function(op, ["i8"], "i8")
for result in ("i1", "i4", "i32"):
    function("cast", ["i8"], result)
function("intdiv", ["i32", "i32"], "i32")
function("select", ["i1", "i4", "i4"], "i4")
function("mul", ["i4", "i4"], "i4", [([0], "i8")])
function("mul", ["i4", "i4"], "i32", [([0], "i8")])
function("mul", ["i32"], "i32", [([77777], "i32"), ([9], "i8")])
function("negate", ["i8"], "i8", [([3], "i8"), ([-100], "i8")])
function("clamp", ["i8"], "i8", attributes="min_val = -7 : i8, max_val = 90 : i8")
function("table", ["i8"], "i8", [([rng.randint(-128, 127) for _ in range(256)], "i8")])
function("table", ["i16"], "i32", [([rng.randint(-20000, 20000) for _ in range(513)], "i16")])
for element, shift, rounding in [("i8", 5, "SINGLE"), ("i8", 31, "SINGLE"), ("i32", 38, "DOUBLE")]:
    mode = f"rounding_mode = {rounding}_ROUND"
    scale = [([1234567891], "i32"), ([shift], "i8")]
    function(
        "rescale",
        [element],
        "i8",
        [*scale, ([9 if element == "i8" else 0], element), ([-4], "i8")],
        f"{mode}, scale32 = true, per_channel = false, "
        "input_unsigned = false, output_unsigned = false",
    )
    function("apply_scale", [element], "i32", scale, mode)
