"""Upgrades each file of MLIR 19 under --model, and compares its results on the two builds."""

import multiprocessing
import os
import subprocess
import sys
import warnings
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np

import mlir_guard
from bench.tools import Bench
from bench.upgrade import OLD
from mlir_guard._trace import results_of

SECONDS = 30


def _run(bench: Bench, path: Path) -> list[np.typing.NDArray[np.generic]]:
    os.environ["GUARD_OPT"] = str(bench.command("guard-opt")[0])
    model = mlir_guard.compile(path, upgrade=bench.release != OLD)
    random, results = np.random.default_rng(0), []
    for function in model.values():
        arguments = [
            random.uniform(1, 3, [2 if n is None else n for n in t.shape]).astype(t.dtype)
            for t in function.arguments
        ]
        results += results_of(function, arguments)
    return results


def _compare(bench: Bench, path: Path) -> str:
    warnings.simplefilter("ignore")
    try:
        old = _run(replace(bench, release=OLD), path)
    except mlir_guard.GuardError:
        return f"does not run on {OLD}"
    try:
        new = _run(bench, path)
    except mlir_guard.GuardError as error:
        print(error, flush=True)
        return f"runs only on {OLD}"
    pairs = zip(old, new, strict=True)
    is_same = all(np.array_equal(a, b, equal_nan=a.dtype.kind == "f") for a, b in pairs)
    return "the same bits" if is_same else "different"


def _verdict(bench: Bench, path: Path) -> str:
    new = bench.scratch / "new.mlir"
    upgrade = bench.command("guard-opt", path, "--tosa-upgrade", "-o", new)
    for command in (upgrade, bench.command("mlir-opt", new)):
        if subprocess.run(command, capture_output=True, check=False).returncode:
            return "not upgraded"
    # Compiled code cannot be interrupted.
    with multiprocessing.Pool(1) as pool:
        try:
            return pool.apply_async(_compare, (bench, path)).get(SECONDS)
        except multiprocessing.TimeoutError:
            return f"takes over {SECONDS} s"


def measure(bench: Bench) -> None:
    if not bench.model:
        sys.exit("name a folder of models with --model")
    verdicts: Counter[str] = Counter()
    for path in sorted(bench.model.rglob("*.mlir")):
        verdict = _verdict(bench, path)
        verdicts[verdict] += 1
        if verdict in ("different", "not upgraded"):
            print(f"{path}: {verdict}", flush=True)
    for verdict, count in verdicts.most_common():
        print(f"{count:5} {verdict}")
