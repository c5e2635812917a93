#!/usr/bin/env python3
"""Prints scalar ops on few bits, alone and in seeded chains: narrow_kernels.py RELEASE"""

import itertools
import random
import sys

FLAGS = ["", " overflow<nsw>", " overflow<nuw>"]
EXACT = ["", " exact"] if int(sys.argv[1]) >= 22 else [""]
BINARY = [
    *((f"arith.{op}", flag) for op in ("addi", "subi", "muli", "shli") for flag in FLAGS),
    *((f"arith.{op}", flag) for op in ("divsi", "divui", "shrsi", "shrui") for flag in EXACT),
    *((f"arith.{op}", "") for op in ("ceildivsi", "ceildivui", "floordivsi", "remsi", "remui")),
    *((f"arith.{op}", "") for op in ("andi", "ori", "xori", "maxsi", "maxui", "minsi", "minui")),
    ("math.ipowi", ""),
]
UNARY = ["math.absi", "math.ctpop", "math.ctlz", "math.cttz"]
PREDICATES = ["eq", "ne", *(sign + order for sign in "su" for order in ("lt", "le", "gt", "ge"))]
ORDERS = ["eq", "gt", "ge", "lt", "le", "ne"]
FLOAT_PREDICATES = ["ord", "uno", *(nan + order for nan in "ou" for order in ORDERS)]
numbers = itertools.count()


def function(argument, lines, *results, mark=""):
    print(f"// CHECK: @f{(number := next(numbers))}: agrees")
    values, types = (", ".join(part) for part in zip(*results, strict=True))
    print(f"func.func @f{number}(%a: {argument}, %b: {argument}) -> ({types})")
    print(f"    attributes {{{mark}}} {{")
    print("\n".join([*lines, f"return {values} : {types}", "}"]))


def single_ops(t):
    for op, flag in BINARY:
        function(t, [f"%r = {op} %a, %b{flag} : {t}"], ("%r", t))
    for op in UNARY:
        function(t, [f"%r = {op} %a : {t}"], ("%r", t))
    for predicate in PREDICATES:
        function(t, [f"%r = arith.cmpi {predicate}, %a, %b : {t}"], ("%r", "i1"))
    for op in ("mulsi_extended", "mului_extended"):
        function(t, [f"%l, %h = arith.{op} %a, %b : {t}"], ("%l", t), ("%h", t))
    function(t, [f"%s, %c = arith.addui_extended %a, %b : {t}, i1"], ("%s", t), ("%c", "i1"))


def linear_ops():
    """These the solver may also take as whole numbers."""
    unfit = {1: set(), 2: {"and"}, 3: {"shl", "shr"}}
    for constant in (1, 2, 3):
        head = f"%c = arith.constant {constant} : i3"
        for op, flag in BINARY:
            if op[6:9] in {"mul", "div", "rem", "shl", "shr", "and"} - unfit[constant]:
                lines = [head, f"%r = {op} %a, %c{flag} : i3"]
                function("i3", lines, ("%r", "i3"), mark="linear")
        for op in ("mulsi_extended", "mului_extended"):
            lines = [head, f"%l, %h = arith.{op} %a, %c : i3"]
            function("i3", lines, ("%h", "i3"), mark="linear")
    for op, flag in BINARY:
        if op[6:9] in ("add", "sub", "max", "min"):
            function("i3", [f"%r = {op} %a, %b{flag} : i3"], ("%r", "i3"), mark="linear")
    for op, result in [("extsi", "i6"), ("extui", "i6"), ("trunci", "i2")]:
        function("i3", [f"%r = arith.{op} %a : i3 to {result}"], ("%r", result), mark="linear")


def float_ops(t):
    for op in ("maximumf", "minimumf", "maxnumf", "minnumf"):
        function(t, [f"%r = arith.{op} %a, %b : {t}"], ("%r", t))
    for op in ("arith.negf %a", "math.absf %a", "arith.negf %a fastmath<nnan,ninf>"):
        function(t, [f"%r = {op} : {t}"], ("%r", t))
    for predicate in FLOAT_PREDICATES:
        function(t, [f"%r = arith.cmpf {predicate}, %a, %b : {t}"], ("%r", "i1"))


def chain(rng):
    """With constants, casts and repeated operands, which is where terms are simplified."""
    lines, widths = [], {"%a": 3, "%b": 3}

    def add(width, text):
        lines.append(f"%v{len(lines)} = {text}")
        widths[name := f"%v{len(lines) - 1}"] = width
        return name

    def cast(value, width):
        if widths[value] == width:
            return value
        op = "trunci" if width < widths[value] else rng.choice(["extsi", "extui"])
        return add(width, f"arith.{op} {value} : i{widths[value]} to i{width}")

    def operand(width):
        if rng.random() < 0.25:
            return add(width, f"arith.constant {rng.choice([0, 1, -1, -2])} : i{width}")
        return cast(rng.choice(list(widths)[-4:]), width)

    for _ in range(4):
        width = rng.choice([2, 3, 5, 8])
        x, y = operand(width), operand(width)
        if rng.random() < 0.25:
            test = add(1, f"arith.cmpi {rng.choice(PREDICATES)}, {x}, {y} : i{width}")
            x, y = rng.choice([(x, y), (y, x), (x, operand(width))])
            add(width, f"arith.select {test}, {x}, {y} : i{width}")
        else:
            op, flag = rng.choice(BINARY[:9] * 2 + BINARY[9:-1])
            add(width, f"{op} {x}, {y}{flag} : i{width}")
    function("i3", lines, *((name, f"i{width}") for name, width in list(widths.items())[2:]))


for width in (1, 4):
    single_ops(f"i{width}")
linear_ops()
float_ops("f8E5M2")
generator = random.Random(0)
for _ in range(100):
    chain(generator)
