"""Runs the TOSA standard's own tests through `compile`. It needs the commands of tosa-tools."""

import json
import os
import re
import subprocess
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

import mlir_guard
from bench.tools import Bench

SEED = 1
PASSED = "passed"
WRONG = "failed by tosa_verify"
REFUSED = "refused"
LEFT_OUT = "left out"
# Small tensors and windows, and one random test for each op, rank and type. All special values and
# all dynamic operands come with any selection.
SMALL = (
    *("--test-selection-criteria=default", "--maximum-tests=1", "--tensor-dim-range=1,9"),
    *("--max-conv-padding=1", "--max-conv-dilation=2", "--max-conv-stride=2"),
    *("--max-resize-output-dim=40", "--conv-kernel", "2,3", "2,1,2"),
)


def generate(folder: Path, *options: str) -> list[Path]:
    """Gives the folder of each test, but for those of block-scaled types."""
    command = ["tosa_verif_build_tests", "-o", str(folder), f"--seed={SEED}", *SMALL, *options]
    subprocess.run(command, check=True, capture_output=True)
    return find_tests(folder)


def find_tests(folder: Path) -> list[Path]:
    descriptions = sorted(folder.glob("*/*/desc.json"))
    return [path.parent for path in descriptions if "tosa-ext-mx" not in path.read_text()]


def verify(test: Path, description: dict[str, Any], results: Sequence[Any]) -> str:
    """What the standard's verifier has against the results, if anything."""
    names = zip(description["ofm_name"], description["ofm_file"], results, strict=True)
    for name, file, result in names:
        # NumPy could not read its own header for this type, so the standard's tools take bytes.
        is_raw = result.dtype.name == "float8_e5m2"
        np.save(test / "guard.npy", result.view(np.uint8) if is_raw else result)
        bounds = [f"--bnd_result_file={path}" for path in test.glob(f"*bounds*{name}.npy")]
        command = ["tosa_verify", "--test_desc=desc.json", f"--ofm_name={name}", *bounds]
        command += ["--imp_result_file=guard.npy", f"--ref_result_file={file}"]
        run = subprocess.run(command, cwd=test, capture_output=True, text=True, check=False)
        if run.returncode != 0:
            return " ".join((run.stdout + run.stderr).split())
    return ""


def run_test(test: Path) -> tuple[str, str]:
    """The outcome, and why."""
    description = json.loads((test / "desc.json").read_text())
    model = test / description["tosa_file"]
    command = ["tosa_reference_model", "--test_desc=desc.json", "--precise_mode=1"]
    if subprocess.run(command, cwd=test, capture_output=True, check=False).returncode != 0:
        return LEFT_OUT, "the reference model does not take it"
    try:
        function = mlir_guard.compile(model)["main"]
        arrays = [np.load(test / file) for file in description["ifm_file"]]
        typed = zip(arrays, function.arguments, strict=True)
        returned = function(*(array.view(type_.dtype) for array, type_ in typed))
    except mlir_guard.CompileError as error:
        first = next(finding for finding in error.findings if finding.is_error)
        if re.search(r"cannot be called: .*\Di(4|48)>", first.message):
            return LEFT_OUT, "NumPy has no such type"
        return REFUSED if can_be_read(model) else LEFT_OUT, first.message
    except mlir_guard.GuardError as error:
        return REFUSED, str(error)
    flaw = verify(test, description, returned if isinstance(returned, tuple) else [returned])
    return WRONG if flaw else PASSED, flaw


def can_be_read(model: Path) -> bool:
    """Whether this MLIR has the ops, and its verifier takes them."""
    try:
        mlir_guard.optimize(model, "", disable=["*"])
    except mlir_guard.CompileError:
        return False
    return True


def run_tests(tests: Sequence[Path]) -> list[tuple[str, str]]:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(run_test, tests))


def measure(bench: Bench) -> None:
    """`--model` is a folder of tests that were generated before."""
    os.environ["GUARD_OPT"] = str(bench.command("guard-opt")[0])
    tests = find_tests(bench.model) if bench.model else generate(bench.scratch)
    outcomes = run_tests(tests)
    for test, (outcome, why) in zip(tests, outcomes, strict=True):
        if outcome in (WRONG, REFUSED):
            print(f"{test.name}: {outcome}: {why[:200]}")
    left_out = (re.sub(r"tensor<.*?>", "T", why) for kind, why in outcomes if kind == LEFT_OUT)
    for why, count in Counter(left_out).most_common():
        print(f"{count} left out: {why[:200]}")
    counts = Counter(outcome for outcome, _ in outcomes)
    print(", ".join(f"{counts[kind]} {kind}" for kind in (PASSED, WRONG, REFUSED, LEFT_OUT)))
