"""Prints a function in which a constant of dynamic type passes through N casts."""

import sys

length = int(sys.argv[1])
types = ["tensor<4xi32>"] + [f"tensor<?xi{64 - 32 * (i % 2)}>" for i in range(length)]
print(f"func.func @chain() -> ({types[-1]}, i32) {{")
print(f"%v0 = arith.constant dense<1> : {types[0]}")
for i in range(length):
    print(f"%v{i + 1} = tosa.cast %v{i} : ({types[i]}) -> {types[i + 1]}")
print("%four = arith.constant 4 : index")
print(f"%e = tensor.extract %v{length}[%four] : {types[-1]}")
print(f"return %v{length}, %e : {types[-1]}, i32\n}}")
