"""What ten times the input costs in time and memory, for each shape of program in each mode."""

import os
import subprocess
import time
from concurrent.futures import ProcessPoolExecutor
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path

from bench import models
from bench.shapes import SHAPES
from bench.tools import Bench

MODES = {
    "stock": ["--canonicalize"],
    "preverify": ["--tosa-preverify"],
    "before=all": ["--tosa-preverify=before=all"],
    "insert": ["--guard-insert-checks"],
    "robust": ["--robust", "--canonicalize"],
    "values": ["--robust=values", "--canonicalize"],
    "json": ["--tosa-preverify=max-per-rule=0", "--diagnostics-format=json"],
    "sarif": ["--tosa-preverify=max-per-rule=0", "--diagnostics-format=sarif"],
}


def cost(bench: Bench, mode: str, model: Path) -> tuple[float, int]:
    """The least time, and the kilobytes of the largest process. Many runs end in a finding."""
    tool = "mlir-opt" if mode == "stock" else "guard-opt"
    command = bench.command(tool, model, "--split-input-file", *MODES[mode], "-o", os.devnull)
    runs = []
    for _ in range(bench.repeats):
        start = time.perf_counter()
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
            usage = os.wait4(process.pid, 0)[2]
        runs.append((time.perf_counter() - start, usage.ru_maxrss))
    return min(runs)


def write_model(bench: Bench, name: str, factor: int) -> Path:
    shape, path = SHAPES[name], bench.scratch / f"{factor}.mlir"
    path.write_text(models.spell(bench, shape.write(factor * shape.size)))
    return path


def measure(bench: Bench) -> None:
    """--model is a glob of shapes."""
    print(f"{'times as long / as large':34}", *(f"{mode:>10}" for mode in MODES))
    for name, shape in SHAPES.items():
        if bench.model and not fnmatchcase(name, str(bench.model)):
            continue
        # A child's peak memory starts at that of this process, which must stay small.
        with ProcessPoolExecutor(1) as pool:
            small, large = pool.map(partial(write_model, bench, name), (1, 10))
        # Or a mistake in the shape would be measured.
        bench.run("mlir-opt", small, "--split-input-file")
        cells = []
        for mode in MODES:
            before, after = cost(bench, mode, small), cost(bench, mode, large)
            cells.append(f"{after[0] / before[0]:6.1f}/{after[1] / before[1]:3.1f}")
        print(f"{name:26} {shape.size:7}", *cells, flush=True)
