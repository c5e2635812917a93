"""A lowering without faults: guard-opt --robust beside stock mlir-opt."""

from pathlib import Path
from statistics import median

from bench import models
from bench.tools import Bench

LOWERING = (
    "--pass-pipeline=builtin.module(func.func(tosa-optional-decompositions,canonicalize,"
    "tosa-infer-shapes,tosa-make-broadcastable,tosa-to-linalg-named,canonicalize,"
    "tosa-layerwise-constant-fold,tosa-make-broadcastable,tosa-to-linalg,tosa-to-scf,"
    "tosa-to-tensor,tosa-to-arith{include-apply-rescale=true}))"
)


def compare(bench: Bench, title: str, model: Path) -> None:
    stock = ("mlir-opt", model, LOWERING)
    robust = ("guard-opt", model, "--robust", LOWERING)
    # In turns, so that a change in the machine's load hits both alike.
    pairs = [(bench.run(*stock), bench.run(*robust)) for _ in range(bench.repeats)]
    stock_seconds = median(run.seconds for run, _ in pairs)
    seconds = median(run.seconds for _, run in pairs)
    stock_megabytes = bench.peak_of_all_processes(*stock)
    megabytes = bench.peak_of_all_processes(*robust)
    print(f"{title} on MLIR {bench.release}:")
    print(f"  mlir-opt            {stock_seconds:7.2f} s {stock_megabytes:6.0f} MB")
    print(f"  guard-opt --robust  {seconds:7.2f} s {megabytes:6.0f} MB")
    print(
        f"  ratio               {seconds / stock_seconds:7.2f}   {megabytes / stock_megabytes:6.2f}"
    )


def measure(bench: Bench) -> None:
    if bench.model:
        compare(bench, bench.model.name, bench.model)
    compare(bench, "100,000 ops", models.network(bench, 100_000))
