"""A lowering without faults: guard-opt --robust beside stock mlir-opt."""

from pathlib import Path
from statistics import median

from bench import models
from bench.tools import Bench, Run

LOWERING = (
    "--pass-pipeline=builtin.module(func.func(tosa-optional-decompositions,canonicalize,"
    "tosa-infer-shapes,tosa-make-broadcastable,tosa-to-linalg-named,canonicalize,"
    "tosa-layerwise-constant-fold,tosa-make-broadcastable,tosa-to-linalg,tosa-to-scf,"
    "tosa-to-tensor,tosa-to-arith{include-apply-rescale=true}))"
)


def summarize(runs: list[Run]) -> tuple[float, float]:
    return median(run.seconds for run in runs), median(run.peak_megabytes for run in runs)


def compare(bench: Bench, title: str, model: Path) -> None:
    # In turns, so that a change in the machine's load hits both alike.
    pairs = [
        (
            bench.run("mlir-opt", model, LOWERING),
            bench.run("guard-opt", model, "--robust", LOWERING),
        )
        for _ in range(bench.repeats)
    ]
    stock_seconds, stock_megabytes = summarize([stock for stock, _ in pairs])
    seconds, megabytes = summarize([robust for _, robust in pairs])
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
