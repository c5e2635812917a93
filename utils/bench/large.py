"""The memory to check a model with a gigabyte of weights, beside stock's to read it."""

from bench import models
from bench.tools import Bench

# Printing text would build the weights once more, as hexadecimal digits.
WRITE = ("--emit-bytecode", "-o", "/dev/null")


def measure(bench: Bench) -> None:
    model = bench.model or models.one_layer(bench, 1024)
    stock = bench.peak_of_all_processes("mlir-opt", model, *WRITE)
    guard = bench.peak_of_all_processes("guard-opt", model, "--tosa-preverify=before=all", *WRITE)
    print(f"A file of {model.stat().st_size >> 20} MB on MLIR {bench.release}:")
    print(f"  mlir-opt                   {stock:6.0f} MB")
    print(f"  guard-opt --tosa-preverify {guard:6.0f} MB  ({guard / stock:.2f} times)")
