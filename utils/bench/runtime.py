"""Models called from Python: what checks and a call cost, and agreement with the evaluator."""

import math
import operator
import os
import re
import sys
import time
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
from numpy.typing import NDArray

import mlir_guard
from bench import models
from bench.tools import Bench

ADD = """
func.func @main(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %r = tosa.add %a, %b : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}"""


def in_turns(
    bench: Bench, first: Callable[[], object], second: Callable[[], object], calls: int
) -> tuple[float, float, float]:
    """The seconds of a call of each, and the median ratio of short turns side by side."""
    pairs = []
    for turn in range(100 * bench.repeats):
        # Who goes first alternates, so that neither always meets the warmer cache.
        order = 1 if turn % 2 else -1
        seconds = [timeit.timeit(f, number=calls) / calls for f in (first, second)[::order]]
        pairs.append(seconds[::order])
    firsts, seconds_ = zip(*pairs, strict=True)
    return median(firsts), median(seconds_), median(b / a for a, b in pairs)


def cost_of_checks(bench: Bench) -> None:
    model = models.dynamic_batch(bench, blocks=4)
    unchecked, checked = (mlir_guard.compile(model, checks=on)["main"] for on in (False, True))
    print(f"Four blocks with a dynamic batch on MLIR {bench.release}:")
    for batch in (1, 8, 64):
        x = np.random.default_rng(0).random((batch, 4, 4, 8), np.float32)
        if not np.array_equal(unchecked(x), checked(x)):
            sys.exit("the checks change the result")
        bare, full, ratio = in_turns(bench, partial(unchecked, x), partial(checked, x), 1)
        print(
            f"  batch {batch:2}: {bare * 1e6:7.1f} us without checks, {full * 1e6:7.1f} us with,"
            f" {ratio - 1:+.2%}"
        )


def cost_of_a_call(bench: Bench) -> None:
    main = mlir_guard.compile(ADD)["main"]
    a, b = np.ones(4, np.float32), np.ones(4, np.float32)
    numpy, call, ratio = in_turns(bench, partial(operator.add, a, b), partial(main, a, b), 200)
    print(f"Adding two arrays of 4 floats on MLIR {bench.release}:")
    print(f"  NumPy {numpy * 1e6:.2f} us, a model {call * 1e6:.2f} us, ratio {ratio:.1f}")


def model_like(type_: mlir_guard.TensorType, random: np.random.Generator) -> NDArray[np.float32]:
    """Weights that keep activations near 1, and vectors that can stand for variances."""
    if type_.dtype != np.float32 or None in type_.shape:
        sys.exit(f"this suite needs static float32 arguments, not {type_}")
    shape = [extent or 0 for extent in type_.shape]
    if len(shape) < 2:
        return random.uniform(0.5, 1, shape).astype(np.float32)
    fan_in = math.prod(shape[1:]) if shape[0] > 1 else 1
    return (random.normal(size=shape) / math.sqrt(fan_in)).astype(np.float32)


def mlir_type(array: NDArray[np.float32]) -> str:
    return f"tensor<{''.join(f'{extent}x' for extent in array.shape)}f32>"


def evaluate(
    bench: Bench, model: Path, name: str, inputs: list[NDArray[np.float32]], result: str
) -> NDArray[np.float64]:
    """guard-eval prints only what takes no arguments, so a new function holds the inputs."""
    names = [f"%a{position}" for position in range(len(inputs))]
    lines = [
        f"func.func @reference() -> {result} {{",
        *(
            f'{value} = arith.constant dense<"0x{array.tobytes().hex()}"> : {mlir_type(array)}'
            for value, array in zip(names, inputs, strict=True)
        ),
        f"%r = func.call @{name}({', '.join(names)})",
        f"  : ({', '.join(map(mlir_type, inputs))}) -> {result}",
        f"return %r : {result} }}",
    ]
    parts = re.split(r"(?m)(^module .*$)", mlir_guard.optimize(model, ""), maxsplit=1)
    path = bench.scratch / "reference.mlir"
    path.write_text("\n".join([*parts[:2], *lines, parts[2]]))
    output = bench.run("guard-eval", path).output
    printed = re.search(r"^@reference: \[(.*)\]$", output, re.M)
    if not printed:
        sys.exit(f"the evaluator gave no result: {output[:2000]}")
    return np.array(printed[1].split(", "), np.float64)


def agreement(bench: Bench, model: Path) -> None:
    start = time.perf_counter()
    function = next(iter(mlir_guard.compile(model).values()))
    compiling = time.perf_counter() - start
    if [result.dtype for result in function.results] != [np.float32]:
        sys.exit("this suite needs a function with one float32 result")
    random = np.random.default_rng(0)
    inputs = [model_like(type_, random) for type_ in function.arguments]
    start = time.perf_counter()
    result = function(*inputs)
    running = time.perf_counter() - start
    expected = evaluate(bench, model, function.name, inputs, mlir_type(result))
    error = np.abs(result.ravel() - expected).max() / np.abs(expected).max()
    print(f"{model.name} on MLIR {bench.release}:")
    print(f"  compiles in {compiling:.1f} s, and a call takes {running:.2f} s")
    print(f"  {result.size} elements differ from the evaluator's by {error:.1e} of the largest")
    if not error < 1e-4:
        sys.exit("that is more than rounding")


def measure(bench: Bench) -> None:
    os.environ["GUARD_OPT"] = str(bench.command("guard-opt")[0])
    cost_of_checks(bench)
    cost_of_a_call(bench)
    if bench.model:
        agreement(bench, bench.model)
