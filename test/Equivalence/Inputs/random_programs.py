"""random_programs.py SEED COUNT: prints seeded functions of the dialects after TOSA.

Each works on two 8x8 memrefs, a scalar and an index, by a few steps that stay within them.
"""

import random
import sys

SIDE = 8
INTEGER_OPS = "addi subi muli andi ori xori maxsi minsi maxui minui"
DIVISIONS = "divsi divui remsi remui shli shrsi shrui"
FLOAT_OPS = "addf subf mulf maximumf minimumf"
FUNCTIONS = "math.absf math.floor math.ceil math.exp math.tanh math.sin arith.negf"


class Function:
    def __init__(self, draw):
        self.draw, self.lines, self.count = draw, [], 0
        self.element = draw.choice(["i8", "i32", "i64", "f32", "f64"])
        self.is_float = self.element[0] == "f"
        self.memref = f"memref<{SIDE}x{SIDE}x{self.element}>"

    def let(self, text):
        self.count += 1
        self.lines.append(f"%v{self.count} = {text}")
        return f"%v{self.count}"

    def name(self):
        self.count += 1
        return f"%n{self.count}"

    def pick(self, words):
        return self.draw.choice(words.split())

    def index(self, number):
        return self.let(f"arith.constant {number} : index")

    def place(self, rows=1, columns=1):
        row, column = (self.draw.randint(0, SIDE - size) for size in (rows, columns))
        return f"{self.index(row)}, {self.index(column)}"

    def vector(self, *shape, element=None):
        return f"vector<{'x'.join(map(str, shape))}x{element or self.element}>"

    def combine(self, a, b, type_):
        if self.is_float and self.draw.random() < 0.3:
            a = self.let(f"{self.pick(FUNCTIONS)} {a} : {type_}")
        ops = FLOAT_OPS if self.is_float else INTEGER_OPS
        return self.let(f"arith.{self.pick(ops)} {a}, {b} : {type_}")

    def kind(self):
        return self.pick("add mul" if self.is_float else "add mul and xor minsi maxui")

    def load(self, at=None):
        return self.let(f"memref.load %in[{at or self.place()}] : {self.memref}")

    def store(self, value, at=None):
        self.lines.append(f"memref.store {value}, %out[{at or self.place()}] : {self.memref}")

    def read(self, *shape):
        at = self.place(*[1, *shape][-2:])
        types = f"{self.memref}, {self.vector(*shape)}"
        return self.let(f"vector.transfer_read %in[{at}], %x : {types}")

    def write(self, value, *shape):
        at = self.place(*[1, *shape][-2:])
        types = f"{self.vector(*shape)}, {self.memref}"
        self.lines.append(f"vector.transfer_write {value}, %out[{at}] : {types}")

    def mask(self, lanes):
        return self.let(f"vector.create_mask %k : {self.vector(lanes, element='i1')}")


def scalars(f):
    value = f.combine(f.load(), "%x", f.element)
    predicates = "olt ule une ord" if f.is_float else "slt uge ne sge"
    test = f.let(f"arith.cmp{f.element[0]} {f.pick(predicates)}, {value}, %x : {f.element}")
    if not f.is_float:
        small = f.let(f"arith.constant {f.draw.randint(1, 7)} : {f.element}")
        value = f.let(f"arith.{f.pick(DIVISIONS)} {value}, {small} : {f.element}")
    f.store(f.let(f"arith.select {test}, {value}, {f.load()} : {f.element}"))


def indices(f):
    other = f.index(f.draw.randint(1, 9))
    value = f.let(f"index.{f.pick('add mul remu divs mins maxu xor')} %k, {other}")
    row = f.let(f"index.remu {value}, {f.index(SIDE)}")
    f.store(f.load(f"{row}, {row}"), f"{f.index(0)}, {row}")


def affine_nest(f):
    i, j, a, b = f.name(), f.name(), f.draw.randint(-5, 5), f.draw.randint(1, 4)
    f.lines.append(f"affine.for {i} = 0 to {SIDE} step {f.draw.randint(1, 3)} {{")
    f.lines.append(f"affine.for {j} = 0 to min affine_map<(d) -> (d + {b}, {SIDE})>({i}) {{")
    at = f"({i} * {a} + {j}) mod {SIDE}, ({j} - {i}) {f.pick('floordiv ceildiv')} {b} mod {SIDE}"
    value = f.combine(f.let(f"affine.load %in[{at}] : {f.memref}"), "%x", f.element)
    f.lines += [f"affine.store {value}, %out[{i}, {j}] : {f.memref}", "}", "}"]


def carried_loop(f):
    i, carried = f.name(), f.name()
    low, high = f.index(f.draw.randint(0, 3)), f.let(f"arith.minui %k, {f.index(SIDE)} : index")
    loop = f"scf.for {i} = {low} to {high} step {f.index(f.draw.randint(1, 3))}"
    result = f.let(f"{loop} iter_args({carried} = %x) -> {f.element} {{")
    value = f.combine(f.load(f"{i}, {low}"), carried, f.element)
    f.lines += [f"scf.yield {value} : {f.element}", "}"]
    f.store(result)


def parallel_loop(f):
    i, j, zero, side, one = f.name(), f.name(), f.index(0), f.index(SIDE), f.index(1)
    bounds = f"({zero}, {one}) to ({side}, {side}) step ({f.index(f.draw.randint(1, 3))}, {one})"
    f.lines.append(f"scf.parallel ({i}, {j}) = {bounds} {{")
    f.store(f.combine(f.load(f"{j}, {i}"), "%x", f.element), f"{i}, {j}")
    f.lines.append("}")


def views(f):
    rows, columns = f.draw.randint(1, 3), f.draw.randint(1, 3)
    windows = []
    for base in ("%in", "%out"):
        row, column, step = f.draw.randint(0, 3), f.draw.randint(0, 3), f.draw.randint(1, 2)
        layout = f"strided<[{SIDE * step}, {step}], offset: {SIDE * row + column}>"
        type_ = f"memref<{rows}x{columns}x{f.element}, {layout}>"
        window = f"[{row}, {column}] [{rows}, {columns}] [{step}, {step}]"
        windows.append((f.let(f"memref.subview {base}{window} : {f.memref} to {type_}"), type_))
    (source, source_type), (target, target_type) = windows
    f.lines.append(f"linalg.copy ins({source} : {source_type}) outs({target} : {target_type})")


def tensors(f):
    square, low = f"tensor<2x2x{f.element}>", f.draw.randint(0, 2)
    large = f"tensor<4x4x{f.element}>"
    elements = ", ".join(f.load() for _ in range(4))
    small = f.let(f"tensor.from_elements {elements} : {square}")
    padded = f.let(f"tensor.pad {small} low[{low}, 1] high[{2 - low}, 1] {{")
    f.lines.append(f"^bb0({f.name()}: index, {f.name()}: index):")
    f.lines += [f"tensor.yield %x : {f.element}", f"}} : {square} to {large}"]
    window = f"[{f.draw.randint(0, 1)}, 0] [2, 2] [2, {f.draw.randint(1, 3)}]"
    part = f.let(f"tensor.extract_slice {padded}{window} : {large} to {square}")
    operands = f"ins({part}, {small} : {square}, {square}) outs({small} : {square})"
    product = f.let(f"linalg.matmul {operands} -> {square}")
    whole = f.let(f"tensor.insert_slice {product} into {padded}{window} : {square} into {large}")
    for _ in range(4):
        at = ", ".join(f.index(f.draw.randint(0, 3)) for _ in range(2))
        f.store(f.let(f"tensor.extract {whole}[{at}] : {large}"))


def lanes(f):
    four, eight = f.vector(4), f.vector(8)
    a, b = f.read(4), f.read(4)
    picks = [f.draw.randrange(8) for _ in range(4)]
    mixed = f.let(f"vector.shuffle {a}, {b} {picks} : {four}, {four}")
    woven = f.let(f"vector.interleave {f.combine(mixed, a, four)}, {b} : {four} -> {eight}")
    block = f.let(f"vector.shape_cast {woven} : {eight} to {f.vector(2, 4)}")
    turned = f.let(f"vector.transpose {block}, [1, 0] : {f.vector(2, 4)} to {f.vector(4, 2)}")
    window = f"offsets = [{f.draw.randint(0, 2)}], sizes = [2], strides = [1]"
    types = f"{f.vector(4, 2)} to {f.vector(2, 2)}"
    f.write(f.let(f"vector.extract_strided_slice {turned} {{{window}}} : {types}"), 2, 2)


def reductions(f):
    four = f.vector(4)
    reduction = f"vector.reduction <{f.kind()}>, {f.read(4)}, %x : {four} into {f.element}"
    f.store(f.let(reduction))
    types = f"{f.vector(2)}, {f.vector(3)}"
    f.write(f.let(f"vector.outerproduct {f.read(2)}, {f.read(3)}, {f.read(2, 3)} : {types}"), 2, 3)


def contraction(f):
    left = f.pick("i,k k,i")
    maps = ", ".join(f"affine_map<(i, j, k) -> ({axes})>" for axes in (left, "k, j", "i, j"))
    form = f'indexing_maps = [{maps}], iterator_types = ["parallel", "parallel", "reduction"]'
    operands, square = ", ".join(f.read(3, 3) for _ in range(3)), f.vector(3, 3)
    types = f"{square}, {square} into {square}"
    f.write(f.let(f"vector.contract {{{form}}} {operands} : {types}"), 3, 3)


def masked(f):
    four, mask = f.vector(4), f.mask(4)
    types = f"{f.memref}, {f.vector(4, element='i1')}, {four}"
    load, store = f.pick("maskedload expandload"), f.pick("maskedstore compressstore")
    value = f.let(f"vector.{load} %in[{f.place(1, 4)}], {mask}, {f.read(4)} : {types} into {four}")
    f.lines.append(f"vector.{store} %out[{f.place(1, 4)}], {mask}, {value} : {types}")
    edge = f"%in[{f.place()}], %x, {mask} : {f.memref}, {four}"
    f.write(f.let(f"vector.transfer_read {edge}"), 4)


STEPS = [
    *(scalars, indices, affine_nest, carried_loop, parallel_loop, views),
    *(tensors, lanes, reductions, contraction, masked),
]


def main(seed, count):
    draw = random.Random(seed)
    for number in range(count):
        f = Function(draw)
        for step in [STEPS[number % len(STEPS)], *draw.sample(STEPS, 2)]:
            step(f)
        arguments = f"%in: {f.memref}, %out: {f.memref}, %x: {f.element}, %k: index"
        print(f"func.func @f{number}({arguments}) {{", *f.lines, "return\n}", sep="\n")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
