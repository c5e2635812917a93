"""What a proof costs: of a million scalar ops, and over a model's whole lowering."""

import re
from statistics import median

from bench.robust import LOWERING
from bench.tools import Bench

SIZE = 80
MATRIX = f"memref<{SIZE}x{SIZE}xf32>"
PRODUCT = f"""func.func @product(%a: {MATRIX}, %b: {MATRIX}, %c: {MATRIX}) {{
  linalg.matmul ins(%a, %b : {MATRIX}, {MATRIX}) outs(%c : {MATRIX})
  return
}}"""


def compare(bench: Bench, title: str, *arguments: str) -> None:
    stock = median(run.seconds for run in bench.repeat("mlir-opt", *arguments))
    runs = bench.repeat("guard-opt", "--robust=values disable=hazard-*", *arguments)
    checked = median(run.seconds for run in runs)
    print(f"{title} on MLIR {bench.release}:")
    print(f"  mlir-opt                   {stock:6.2f} s")
    print(f"  guard-opt --robust=values  {checked:6.2f} s, or {checked / stock:.1f} times that")
    for line in re.findall(r"(?:remark|note): (.*)", runs[0].output):
        print(f"  {line}")


def measure(bench: Bench) -> None:
    product = bench.scratch / "product.mlir"
    product.write_text(PRODUCT)
    title = f"A matmul of {2 * SIZE**3:,} scalar ops, to loops"
    compare(bench, title, str(product), "--convert-linalg-to-loops")
    if bench.model:
        compare(bench, f"{bench.model.name}, to linalg", str(bench.model), LOWERING)
