"""Prints a test of each integer op against Python's own integers.

Narrow widths get every pair of operands, and wide ones the pairs of edge values.
A model gives None for poison, and raises for undefined behaviour.
"""

import itertools
import operator


class Width:
    def __init__(self, bits):
        self.bits = bits
        self.half = 1 << (bits - 1)

    def s(self, x):
        return (x + self.half) % (2 * self.half) - self.half

    def u(self, x):
        return x % (2 * self.half)

    def values(self):
        if self.bits <= 4:
            return range(-self.half, self.half)
        near = (0, 3, self.bits, self.half, 1 << (self.bits // 2))
        return sorted({self.s(sign * x + d) for x in near for d in (-1, 0, 1) for sign in (1, -1)})

    def show(self, x):
        if x is None:
            return "undefined"
        return ("false", "true")[x % 2] if self.bits == 1 else str(self.s(x))


def fitting(read, exact):
    return exact if read(exact) == exact else None


def defined(read, exact):
    if read(exact) != exact:
        raise OverflowError
    return exact


def truncated(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def power(a, b, modulus):
    return pow(a, b, modulus) if b >= 0 else truncated(1, a) ** -b


def models(w):
    """Each is the op with {} for its operands, how it reads them, and its result."""
    s, u = w.s, w.u

    def shift(apply):
        return lambda a, b: apply(a, u(b)) if u(b) < w.bits else None

    for name, apply in {"addi": operator.add, "subi": operator.sub, "muli": operator.mul}.items():
        yield f"arith.{name} {{}}", s, apply
        yield f"arith.{name} {{}} overflow<nsw>", s, lambda a, b, f=apply: fitting(s, f(a, b))
        yield f"arith.{name} {{}} overflow<nuw>", u, lambda a, b, f=apply: fitting(u, f(a, b))
    yield "arith.shli {}", s, shift(operator.lshift)
    yield "arith.shli {} overflow<nsw>", s, shift(lambda a, n: fitting(s, a << n))
    yield "arith.shli {} overflow<nuw>", u, shift(lambda a, n: fitting(u, a << n))
    yield "arith.andi {}", s, operator.and_
    yield "arith.ori {}", s, operator.or_
    yield "arith.xori {}", s, operator.xor
    yield "arith.floordivsi {}", s, lambda a, b: defined(s, a // b)
    yield "math.ipowi {}", s, lambda a, b: power(a, b, 2 * w.half)
    for sign, read in (("s", s), ("u", u)):
        yield f"arith.shr{sign}i {{}}", read, shift(operator.rshift)
        yield f"arith.max{sign}i {{}}", read, max
        yield f"arith.min{sign}i {{}}", read, min
        yield f"arith.div{sign}i {{}}", read, lambda a, b, r=read: defined(r, truncated(a, b))
        yield f"arith.ceildiv{sign}i {{}}", read, lambda a, b, r=read: defined(r, -(-a // b))
        yield (
            f"arith.rem{sign}i {{}}",
            read,
            lambda a, b, r=read: a - b * defined(r, truncated(a, b)),
        )
        yield f"arith.mul{sign}i_extended {{}}", read, lambda a, b: a * b >> w.bits
        for order in ("lt", "le", "gt", "ge"):
            yield f"arith.cmpi {sign}{order}, {{}}", read, getattr(operator, order)
    yield "arith.cmpi eq, {}", s, operator.eq
    yield "arith.cmpi ne, {}", s, operator.ne
    yield "arith.addui_extended {}", u, lambda a, b: a + b >> w.bits
    yield "math.absi %a", s, lambda a, _: abs(a)
    yield "math.ctpop %a", u, lambda a, _: bin(a).count("1")
    yield "math.ctlz %a", u, lambda a, _: w.bits - a.bit_length()
    yield "math.cttz %a", u, lambda a, _: (a & -a).bit_length() - 1 if a else w.bits


def print_case(name, w, op, read, model):
    rows = []
    for a, b in itertools.product(w.values(), repeat=2):
        try:
            rows.append((a, b, model(read(a), read(b))))
        except ArithmeticError:
            continue
    if not rows:
        return
    out = Width(1) if "cmpi" in op or "addui" in op else w
    operand, result = (f"tensor<{len(rows)}xi{x.bits}>" for x in (w, out))
    print(f"// CHECK: @{name}: [{', '.join(out.show(row[2]) for row in rows)}]")
    print(f"func.func @{name}() -> {result} {{")
    for column, value in enumerate("ab"):
        elements = ", ".join(w.show(row[column]) for row in rows)
        print(f"  %{value} = arith.constant dense<[{elements}]> : {operand}")
    types = f"{operand}, {result}" if "addui" in op else operand
    print(f"  {'%low, %r' if 'extended' in op else '%r'} = {op.format('%a, %b')} : {types}")
    print(f"  return %r : {result}\n}}")


for width in map(Width, (1, 2, 4, 33, 64)):
    for number, case in enumerate(models(width)):
        print_case(f"case{number}_i{width.bits}", width, *case)
