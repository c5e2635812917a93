"""ONNX's own node tests through diff. What passes is held against the tests' expected results."""

import random
import re
import warnings
from collections import Counter
from typing import Any

import numpy as np

import mlir_guard
from bench.tools import Bench


def as_array(value: Any) -> Any:
    import onnx

    return onnx.numpy_helper.to_array(value) if isinstance(value, onnx.TensorProto) else value


def is_right(got: Any, wanted: Any, case: Any) -> bool:
    """As ONNX's own runner decides."""
    if (got.dtype, got.shape) != (wanted.dtype, wanted.shape):
        return False
    if got.dtype.kind in "biu":
        return np.array_equal(got, wanted)
    rtol = max(case.rtol, 2**-6) if got.dtype.name == "bfloat16" else case.rtol
    return np.allclose(got.astype(float), wanted.astype(float), rtol, case.atol, equal_nan=True)


def judge(case: Any) -> tuple[str, str]:
    inputs, outputs = ([*map(as_array, values)] for values in case.data_sets[0])
    try:
        found = mlir_guard.diff(case.model, *inputs, timeout=20)
    except mlir_guard.GuardError as refusal:
        return "an input is refused", str(refusal)
    if found.agrees:
        pairs = zip(found.results, outputs, strict=True)
        are_right = all(is_right(got, np.asarray(wanted), case) for got, wanted in pairs)
        if are_right:
            return "passes", ""
        pairs = zip(found.results, outputs, strict=True)
        most = max(np.abs(got.astype(float) - np.float64(wanted)).max() for got, wanted in pairs)
        return f"PASSES, BUT NOT WITHIN THE TEST'S atol={case.atol}", f"off by {most:.2g}"
    error = next(finding for finding in found.findings if finding.is_error)
    if error.kind == "wrong-value":
        return f"differs; at fault: {error.pass_name}", str(error)
    return re.sub(r" on '.*|: .*", "", error.message), str(error)


def run(cases: list[Any]) -> None:
    outcomes: Counter[str] = Counter()
    for case in cases:
        outcome, said = judge(case)
        outcomes[outcome] += 1
        if said:
            print(f"{case.name}: {outcome}: {said.replace('<model>:0:0: ', '')!r}", flush=True)
    for outcome, count in outcomes.most_common():
        print(f"{count:5} {count / len(cases):6.1%}  {outcome}")


def measure(bench: Bench) -> None:
    from onnx.backend.test.loader import load_model_tests

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        cases = sorted(load_model_tests(kind="node"), key=lambda case: str(case.name))
    run(random.Random(1).sample(cases, bench.sample or len(cases)))
