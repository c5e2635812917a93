"""guard-wrap beside the bare tool: a run without faults, and one bad op in a model."""

import os
import re
import subprocess
import time
from pathlib import Path
from statistics import median

from bench import models
from bench.robust import LOWERING
from bench.tools import Bench


def seconds(bench: Bench, *commands: list[str | Path]) -> list[float]:
    """The median of each. They take turns, so that a change in load hits all alike."""
    # Naming the frames would make a crash many times slower.
    environment = os.environ | {"LLVM_DISABLE_SYMBOLIZATION": "1"}
    times: list[list[float]] = [[] for _ in commands]
    for _ in range(bench.repeats):
        for command, taken in zip(commands, times, strict=True):
            start = time.perf_counter()
            subprocess.run(command, capture_output=True, env=environment, check=False)
            taken.append(time.perf_counter() - start)
    return [median(taken) for taken in times]


def show(title: str, times: dict[str, float]) -> None:
    print(title)
    bare = next(iter(times.values()))
    for name, taken in times.items():
        print(f"  {name:30} {taken:7.2f} s {taken / bare:6.2f}")


def measure(bench: Bench) -> None:
    bare = bench.command("mlir-opt", models.network(bench, 30_000), LOWERING, "-o", "/dev/null")
    ways = {"guard-wrap": [], "guard-wrap --read-back=false": ["--read-back=false"]}
    wrapped = [bench.command("guard-wrap", *options, "--", *bare) for options in ways.values()]
    times = seconds(bench, bare, *wrapped)
    show("Lowering 30,000 ops:", dict(zip(["mlir-opt", *ways], times, strict=True)))

    lines = models.network(bench, 8_400).read_text().splitlines()
    sums = [number for number, line in enumerate(lines) if " = tosa.add " in line]
    position = sums[len(sums) * 2 // 3]
    name, _, rest = lines[position].strip().partition(" = ")
    tensor = rest.rpartition("-> ")[2]
    bad = f"""%loose = tensor.cast {name} : {tensor} to tensor<*xf32>
      %bad = tosa.clamp %loose {{min = 0.0, max = 6.0}} : (tensor<*xf32>) -> tensor<*xf32>
      func.call @use(%bad) : (tensor<*xf32>) -> ()"""
    lines.insert(position + 1, models.spell(bench, bad))
    model, small = bench.scratch / "bad.mlir", bench.scratch / "small.mlir"
    model.write_text("\n".join([*lines, "func.func private @use(tensor<*xf32>)"]))
    bare = bench.command("mlir-opt", model, LOWERING)
    wrapper = bench.command("guard-wrap", f"--reproducer={small}", "--", *bare)
    times = seconds(bench, bare, wrapper)
    show(f"A crash in {len(lines):,} lines:", {"mlir-opt": times[0], "guard-wrap": times[1]})
    said = subprocess.run(wrapper, capture_output=True, text=True, check=False).stderr
    print(
        *re.findall(r"(?:error|note): (pass .*|wrote .*?);?(?: replay.*)?$", said, re.M), sep="\n"
    )
