"""random_arithmetic.py SEED COUNT: functions that mix constants with an unknown argument."""

import random
import sys

TOSA = ["add", "sub", "mul", "maximum", "minimum", "bitwise_and", "bitwise_or", "bitwise_xor"]
ARITH = ["addi", "subi", "muli", "maxsi", "minsi"]


def function(name, rng):
    bits = rng.choice([8, 16, 32, 64])
    half = 1 << (bits - 1)
    scalar, tensor = f"i{bits}", f"tensor<4xi{bits}>"
    lines, values = [], ["%x"]

    def number():
        return rng.choice(
            [0, 1, -1, -half, half - 1, rng.randint(-9, 9), rng.randrange(-half, half)]
        )

    def emit(text):
        lines.append(f"  %v{len(lines)} = {text}")
        return f"%v{len(lines) - 1}"

    def tosa(op, operands, source=tensor, result=tensor):
        types = ", ".join([source] * len(operands))
        return emit(f"tosa.{op} {', '.join(operands)} : ({types}) -> {result}")

    def mixed():
        """Some elements are known, and one is not."""
        parts = [emit(f"arith.constant {number()} : {scalar}") for _ in range(3)]
        parts.insert(rng.randrange(4), "%s")
        return emit(f"tensor.from_elements {', '.join(parts)} : {tensor}")

    def there_and_back(a):
        other = f"tensor<4x{rng.choice(['i1', 'i8', 'i16', 'i32', 'f16', 'f32'])}>"
        return tosa("cast", [tosa("cast", [a], result=other)], source=other)

    def compared(a, b):
        op = rng.choice(["equal", "greater", "greater_equal"])
        return tosa("cast", [tosa(op, [a, b], result="tensor<4xi1>")], source="tensor<4xi1>")

    def narrowed(a):
        low = emit(f"arith.trunci {a} : {tensor} to tensor<4xi1>")
        return emit(f"arith.extsi {low} : tensor<4xi1> to {tensor}")

    values.append(emit(f"tosa.const dense<{number()}> : {tensor}"))
    values.append(emit(f"tosa.const dense<{[number() for _ in range(4)]}> : {tensor}"))
    values.append(mixed())
    steps = [
        lambda a, b: tosa(rng.choice(TOSA + ["intdiv"] * (bits == 32)), [a, b]),
        lambda a, b: emit(f"arith.{rng.choice(ARITH)} {a}, {b} : {tensor}"),
        lambda a, _: tosa(rng.choice(["abs", "negate"]), [a]),
        lambda a, _: there_and_back(a),
        lambda a, _: narrowed(a),
        compared,
    ]
    for _ in range(10):
        step = rng.choices(steps, weights=[4, 3, 1, 1, 1, 1])[0]
        values.append(step(*rng.choices(values, k=2)))
    print(f"func.func @{name}(%x: {tensor}, %s: {scalar}) {{", *lines, "  return\n}", sep="\n")


generator = random.Random(int(sys.argv[1]))
for index in range(int(sys.argv[2])):
    function(f"f{index}", generator)
