"""Programs that grow along one axis, in the release-neutral TOSA of test/utils/spell.py."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

FLOATS, INTS, BATCH = "tensor<8xf32>", "tensor<8xi32>", "tensor<?xf32>"


@dataclass(frozen=True)
class Shape:
    write: Callable[[int], str]
    #: The smaller of the two sizes that are measured.
    size: int


SHAPES: dict[str, Shape] = {}


def shape(size: int) -> Callable[[Callable[[int], str]], Callable[[int], str]]:
    def register(write: Callable[[int], str]) -> Callable[[int], str]:
        SHAPES[write.__name__] = Shape(write, size)
        return write

    return register


class Function:
    """Numbers its values, and knows their types."""

    def __init__(self, name: str = "@main") -> None:
        self.name = name
        self.types: dict[str, str] = {}
        self.arguments: list[str] = []
        self.lines: list[str] = []

    def _define(self, type_: str) -> str:
        value = f"%v{len(self.types)}"
        self.types[value] = type_
        return value

    def argument(self, type_: str) -> str:
        self.arguments.append(self._define(type_))
        return self.arguments[-1]

    def add(self, text: str, type_: str) -> str:
        value = self._define(type_)
        self.lines.append(f"{value} = {text}")
        return value

    def constant(self, elements: object, type_: str) -> str:
        return self.add(f"tosa.const dense<{elements}> : {type_}", type_)

    def op(self, name: str, *operands: str, attributes: str = "", to: str = "") -> str:
        to = to or self.types[operands[0]]
        types = ", ".join(self.types[operand] for operand in operands)
        braced = f" {{{attributes}}}" if attributes else ""
        return self.add(f"tosa.{name} {', '.join(operands)}{braced} : ({types}) -> {to}", to)

    def accumulate(self, name: str, value: str, others: Iterable[str]) -> str:
        for other in others:
            value = self.op(name, value, other)
        return value

    def needless_sub(self, value: str) -> str:
        """Something for canonicalize to change."""
        return self.op("sub", value, self.constant(0.0, self.types[value]))

    def returning(self, *values: str) -> str:
        arguments = ", ".join(f"{value}: {self.types[value]}" for value in self.arguments)
        types = ", ".join(self.types[value] for value in values)
        head = f"func.func {self.name}({arguments}) -> ({types}) {{"
        return "\n".join([head, *self.lines, f"return {', '.join(values)} : {types}", "}\n"])


def _chain(n: int, type_: str, step: Callable[[Function, str, int], str]) -> str:
    f = Function()
    value = f.argument(type_)
    for i in range(n):
        value = step(f, value, i)
    return f.returning(value)


def _with_one_constant(n: int, name: str, elements: object, type_: str) -> str:
    f = Function()
    return f.returning(f.accumulate(name, f.argument(type_), [f.constant(elements, type_)] * n))


# One value with many users.


@shape(8_000)
def shared_constant(n: int) -> str:
    return _with_one_constant(n, "add", [float(i) for i in range(8)], FLOATS)


@shape(4_000)
def shared_transposed_value(n: int) -> str:
    f, square = Function(), "tensor<2x2xi32>"
    shared = f.op("abs", f.constant([[1, -2], [3, -4]], square))
    turned = (f.op("transpose", shared, attributes="perms = [1, 0]") for _ in range(n))
    return f.returning(f.accumulate("add", f.argument(square), turned))


@shape(100_000)
def shared_large_constant(n: int) -> str:
    f, narrow, wide = Function(), f"tensor<{n // 50}x50xi8>", f"tensor<{n // 50}x50xi32>"
    weights = f.constant('"0x' + bytes(range(1, 101)).hex() * (n // 100) + '"', narrow)
    widened = (f.op("cast", weights, to=wide) for _ in range(n // 1_000))
    squares = (f.op("mul", value, value) for value in widened)
    return f.returning(f.accumulate("intdiv", f.argument(wide), squares))


@shape(4_000)
def shared_sparse_constant(n: int) -> str:
    f, type_ = Function(), f"tensor<{3 * n}xi32>"
    sparse = f"sparse<{[[3 * i] for i in range(n)]}, {list(range(n))}>"
    weights = f.add(f"tosa.const {sparse} : {type_}", type_)
    return f.returning(f.accumulate("add", f.argument(type_), [weights] * (n // 10)))


# Many functions.


def _small_function(name: str, callee: str = "") -> str:
    f = Function(name)
    value = f.needless_sub(f.argument(FLOATS))
    call = f"func.call {callee}({value}) : ({FLOATS}) -> {FLOATS}"
    return f.returning(f.add(call, FLOATS) if callee else f.op("abs", value))


def _wrong_product(f: Function, factor: int) -> str:
    byte = f.constant(factor, "tensor<8xi8>")
    return f.op("mul", byte, byte, to=INTS)


def _function_with_a_hazard(name: str) -> str:
    f = Function(name)
    return f.returning(_wrong_product(f, 100))


@shape(2_000)
def functions(n: int) -> str:
    return "".join(_small_function(f"@f{i}") for i in range(n))


@shape(1_200)
def callers_of_one_function(n: int) -> str:
    callers = "".join(_small_function(f"@f{i}", "@shared") for i in range(n))
    return callers + _small_function("private @shared")


@shape(400)
def chain_of_calls(n: int) -> str:
    links = (_small_function(f"private @f{i}", f"@f{i + 1}" * (i + 1 < n)) for i in range(n))
    return _small_function("@main", "@f0") + "".join(links)


@shape(300)
def readers_of_one_variable(n: int) -> str:
    def reader(name: str) -> str:
        f = Function(name)
        state = f.add(f"tosa.variable_read @state : {FLOATS}", FLOATS)
        return f.returning(f.op("add", f.needless_sub(f.argument(FLOATS)), state))

    readers = "".join(reader(f"@f{i}") for i in range(n))
    return f"tosa.variable @state = dense<1.0> : {FLOATS}\n{readers}"


@shape(400)
def functions_with_hazards(n: int) -> str:
    return "".join(_function_with_a_hazard(f"@f{i}") for i in range(n))


@shape(2_000)
def functions_with_one_hazard(n: int) -> str:
    return functions(n) + _function_with_a_hazard("@faulty")


@shape(20)
def chunks(n: int) -> str:
    return "// -----\n".join([shared_constant(100)] * n)


# Chains that passes shorten.


def _folded_sums(n: int, first: Sequence[int]) -> str:
    f, type_ = Function(), f"tensor<{len(first)}xi32>"
    return f.returning(f.accumulate("add", f.constant(first, type_), [f.constant(2, type_)] * n))


@shape(4_000)
def folded_splats(n: int) -> str:
    return _folded_sums(n, [3] * 8)


@shape(2_000)
def folded_tensors(n: int) -> str:
    return _folded_sums(n, list(range(256)))


@shape(8_000)
def sums_with_zero(n: int) -> str:
    return _with_one_constant(n, "add", 0, INTS)


@shape(8_000)
def casts(n: int) -> str:
    return _chain(n, FLOATS, lambda f, x, _: f.op("cast", x))


@shape(8_000)
def tensor_casts(n: int) -> str:
    def step(f: Function, x: str, i: int) -> str:
        to = FLOATS if i % 2 else BATCH
        return f.add(f"tensor.cast {x} : {f.types[x]} to {to}", to)

    return _chain(n, FLOATS, step)


@shape(4_000)
def reshapes(n: int) -> str:
    f, forms = Function(), [("[4, -1]", "tensor<4x2xi32>"), ("[-1]", INTS)]
    value = f.constant(list(range(8)), INTS)
    for i in range(n):
        extents, to = forms[i % 2]
        value = f.op("reshape", value, attributes=f"shape = {extents}", to=to)
    return f.returning(value)


@shape(4_000)
def transposes(n: int) -> str:
    swap = "perms = [1, 0]"
    return _chain(n, "tensor<4x4xf32>", lambda f, x, _: f.op("transpose", x, attributes=swap))


@shape(4_000)
def clamps(n: int) -> str:
    return _chain(n, FLOATS, lambda f, x, i: f.op("clamp", x, attributes=f"min = 0.0, max = {i}.5"))


@shape(100)
def concats(n: int) -> str:
    def step(f: Function, x: str, i: int) -> str:
        return f.op("concat", x, f.arguments[0], attributes="axis = 0", to=f"tensor<{i + 2}xf32>")

    return _chain(n, "tensor<1xf32>", step)


@shape(4_000)
def activations(n: int) -> str:
    return _chain(n, FLOATS, lambda f, x, _: f.op("tanh", f.needless_sub(x)))


# Many findings.


@shape(30)
def hazards(n: int) -> str:
    return _chain(n, INTS, lambda f, x, i: f.op("add", x, _wrong_product(f, 90 + i % 30)))


@shape(8_000)
def findings(n: int) -> str:
    return _with_one_constant(n, "intdiv", 0, INTS)


@shape(8_000)
def findings_with_nodes(n: int) -> str:
    return "".join(
        f'{line} loc("layer{i}"("net.py":{i}:4))\n' if "intdiv" in line else f"{line}\n"
        for i, line in enumerate(findings(n).splitlines())
    )


@shape(8_000)
def findings_on_one_line(n: int) -> str:
    f = Function()
    value, zero = f.argument(INTS), f.add(f"arith.constant dense<0> : {INTS}", INTS)
    index = f.add("arith.constant 8 : index", "index")
    for _ in range(n):
        f.add(f"tensor.extract {zero}[{index}] : {INTS}", "i32")
    return f.returning(value).replace("\n", " ")


@shape(20)
def shared_locations(n: int) -> str:
    """Written out, the last location would have 2**n parts."""
    levels = [f'#at{i + 1} = loc(fused<"{i}">["a"(#at{i}), "b"(#at{i})])\n' for i in range(n)]
    program = findings(1).replace(f"-> {INTS}\n", f"-> {INTS} loc(#at{n})\n")
    return "".join(['#at0 = loc("net.py":1:1)\n', *levels, program])


# What only run time can decide.


@shape(2_000)
def dynamic_arguments(n: int) -> str:
    return _chain(n, BATCH, lambda f, x, _: f.op("add", x, f.argument(BATCH)))


@shape(2_000)
def dynamic_star(n: int) -> str:
    f = Function()
    center = f.argument(BATCH)
    return f.returning(*(f.op("add", center, f.argument(BATCH)) for _ in range(n)))


@shape(4_000)
def dynamic_chain(n: int) -> str:
    f = Function()
    return f.returning(f.accumulate("maximum", f.argument(BATCH), [f.argument(BATCH)] * n))


@shape(2_000)
def dynamic_slices(n: int) -> str:
    f, row = Function(), "tensor<1x8xf32>"
    sequence = f.argument("tensor<?x8xf32>")
    windows = (f"start = [{i}, 0], size = [1, 8]" for i in range(n))
    rows = (f.op("slice", sequence, attributes=window, to=row) for window in windows)
    return f.returning(f.accumulate("add", f.argument(row), rows))


@shape(1_200)
def dynamic_concat(n: int) -> str:
    f = Function()
    parts = [f.argument("tensor<?x?xf32>") for _ in range(n)]
    return f.returning(f.op("concat", *parts, attributes="axis = 0"))


@shape(2_000)
def divisors(n: int) -> str:
    return _chain(n, INTS, lambda f, x, _: f.op("intdiv", f.arguments[0], x))


@shape(2_000)
def gathers(n: int) -> str:
    f, rows = Function(), "tensor<1x4x8xf32>"
    table = f.argument("tensor<1x64x8xf32>")
    picked = (f.op("gather", table, f.argument("tensor<1x4xi32>"), to=rows) for _ in range(n))
    return f.returning(f.accumulate("add", f.argument(rows), picked))


# Depth, width and bulk.


def _nest(n: int, f: Function, opening: str, terminator: str, innermost: str) -> str:
    type_, outer = f.types[innermost], f.arguments[0]
    inner = f.lines
    for level in range(n):
        closing = [f"{terminator} {innermost} : {type_}", "} else {"]
        innermost = f"%level{level}"
        inner = [f"{innermost} = {opening} {{", *inner, *closing]
        inner += [f"{terminator} {outer} : {type_}", "}"]
    f.lines, f.types[innermost] = inner, type_
    return f.returning(innermost)


@shape(40)
def nested_ifs(n: int) -> str:
    f = Function()
    total = f.op("add", f.argument(BATCH), f.argument(BATCH))
    return _nest(n, f, f"scf.if {f.argument('i1')} -> {BATCH}", "scf.yield", total)


@shape(40)
def nested_tosa_ifs(n: int) -> str:
    f = Function()
    same = f.needless_sub(f.argument(FLOATS))
    opening = f"tosa.cond_if {f.argument('tensor<i1>')} : tensor<i1> -> {FLOATS}"
    return _nest(n, f, opening, "tosa.yield", same)


@shape(4_000)
def results(n: int) -> str:
    f = Function()
    value = f.argument(FLOATS)
    return f.returning(*(f.needless_sub(value) for _ in range(n)))


@shape(3_000)
def rank(n: int) -> str:
    return _chain(1, f"tensor<{'1x' * n}f32>", lambda f, x, _: f.op("abs", x))


@shape(400_000)
def large_cast_constant(n: int) -> str:
    f = Function()
    weights = f.constant('"0x' + "0000003F00004040" * (n // 2) + '"', f"tensor<{n}xf32>")
    return f.returning(f.op("cast", weights, to=f"tensor<{n}xi32>"))


@shape(400_000)
def large_activation(n: int) -> str:
    return _chain(1, f"tensor<{n}xf32>", lambda f, x, _: f.op("tanh", f.needless_sub(x)))
