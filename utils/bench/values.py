"""--robust=values through two passes, beside one run of the model as plain loops."""

import re
import sys
from statistics import median

from bench.tools import Bench

PASSES = "--pass-pipeline=builtin.module(func.func(tosa-optional-decompositions,canonicalize))"


def measure(bench: Bench) -> None:
    if not bench.model:
        sys.exit("this suite needs --model, such as a ResNet-18 in TOSA")
    timings = [run.output for run in bench.repeat("guard-eval", bench.model, "--time-loops")]
    loops = median(float(re.findall(r"([\d.]+) s\b", output)[0]) for output in timings)
    runs = bench.repeat("guard-opt", bench.model, "--robust=values", PASSES)
    checked = median(run.seconds for run in runs)
    print(f"{bench.model.name} on MLIR {bench.release}:")
    print(f"  one run as plain loops, without compiling  {loops:6.2f} s")
    print(f"  guard-opt --robust=values, all of it       {checked:6.2f} s")
    print(f"  ratio                                      {checked / loops:6.2f}")
    print("  " + re.findall(r"values: .*", runs[0].output)[0])
