"""upgrade=, repair=, and the results of an upgrade beside those of the old release."""

import logging
import subprocess
import sys
import warnings
from pathlib import Path

import numpy as np
import pytest
import spell as speller

import mlir_guard

ROOT = Path(__file__).parents[2]
OLD_BUILD = ROOT / "build/19/bin/guard-opt"
EXPORT = ROOT / "examples/exported-by-mlir-19.mlir"


def test_each_entry_point_upgrades():
    assert mlir_guard.check(EXPORT, upgrade=True) == []
    text = mlir_guard.optimize(EXPORT, "", upgrade=True)
    assert mlir_guard.compare(EXPORT, text, upgrade=True) == []
    result = mlir_guard.compile(EXPORT, upgrade=True)["main"](np.float32([[1, 1, 1]]))
    assert result.tolist() == [[6.5, 0]]


def test_repair_gives_the_right_product(spell, caplog):
    text = spell("""func.func @area() -> tensor<1xi32> {
      %c = tosa.const dense<120> : tensor<1xi8>
      %r = tosa.mul %c, %c : (tensor<1xi8>, tensor<1xi8>) -> tensor<1xi32>
      return %r : tensor<1xi32>
    }""")
    assert mlir_guard.compile(text)["area"]() == 14400
    assert mlir_guard.compile(text, repair=True)["area"]() == 14400
    with pytest.raises(mlir_guard.CompileError, match="hazard-mul-not-widened"):
        mlir_guard.optimize(text, "canonicalize")
    with caplog.at_level(logging.INFO, "mlir_guard"):
        assert "dense<14400>" in mlir_guard.optimize(text, "canonicalize", repair=True)
    assert "repaired 'tosa.mul' op" in caplog.text
    with pytest.raises(mlir_guard.ArgumentValueError, match="repair must be"):
        mlir_guard.compile(text, repair="yes")


def test_quantized_tensors_are_passed_as_their_integers(spell):
    stored = "tensor<2x!quant.uniform<u8:f32, 0.5>>"
    text = spell(f"""func.func @flip(%x: {stored}) -> {stored} {{
      %r = tosa.reverse %x {{axis = 0}} : ({stored}) -> {stored}
      return %r : {stored}
    }}""")
    assert mlir_guard.compile(text)["flip"](np.uint8([1, 200])).tolist() == [200, 1]


def draw(rng, type_, is_wild):
    shape = [3 if extent is None else extent for extent in type_.shape]
    if type_.dtype.kind == "f":
        values = rng.normal(size=shape)
        return np.where(is_wild & (values > 1), np.nan, values).astype(type_.dtype)
    if type_.dtype.kind == "b":
        return np.asarray(rng.random(shape) < 0.5)
    limits = np.iinfo(type_.dtype)
    choices = [limits.min, limits.max, 3, 100] if is_wild else range(1, 8)
    return np.asarray(rng.choice(choices, shape)).astype(type_.dtype)


def generated(seed):
    generator = ROOT / "test/Equivalence/Inputs/random_ops.py"
    text = subprocess.check_output([sys.executable, generator, "19", str(seed)], text=True)
    functions = [
        function.replace("func.func @", f"func.func @f{number}_")
        for number, function in enumerate(text.split("// -----\n"))
        # NumPy has neither type.
        if "bf16" not in function and "i48" not in function
    ]
    return speller.spell(19, "".join(functions))


def test_results_equal_those_of_the_build_for_19(release, monkeypatch):
    if release == 19 or not OLD_BUILD.exists():
        pytest.skip("it compares a later build with that for MLIR 19")
    text = generated(release) + (ROOT / "test/Upgrade/Inputs/meanings.mlir").read_text()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", mlir_guard.FindingWarning)
        new = mlir_guard.compile(text, upgrade=True)
        monkeypatch.setenv("GUARD_OPT", str(OLD_BUILD))
        old = mlir_guard.compile(text)
    rng = np.random.default_rng(release)
    compared = set()
    for name, function in old.items():
        for is_wild in (False, True, True):
            arrays = [draw(rng, type_, is_wild) for type_ in function.arguments]
            # An upgrade keeps the wrap of stock 19, which Guard's lowering mends.
            if is_wild and ("negate" in name or name == "caller"):
                continue
            try:
                expected = function(*arrays)
            except mlir_guard.CheckError:
                continue
            got = new[name](*arrays)
            if function.results[0].dtype.kind == "f":
                np.testing.assert_allclose(got, expected, rtol=2e-3, atol=1e-5, err_msg=name)
            else:
                np.testing.assert_array_equal(got, expected, err_msg=name)
            compared.add(name)
    assert len(compared) > 0.95 * len(old)


@pytest.mark.parametrize(
    "extents", ["?x? 4x3 4 ?x4", "2x3 ?x? ? 2x4", "?x? ?x3 4 ?x?", "?x? ?x? ? ?x?"]
)
def test_fully_connected_with_dynamic_extents(extents, release):
    if release < 21:
        pytest.skip("the op is upgraded only where it is gone")
    x, w, b, result = (f"tensor<{shape}xf32>" for shape in extents.split())
    text = f"""func.func @f(%x: {x}, %w: {w}, %b: {b}) -> {result} {{
      %r = tosa.fully_connected %x, %w, %b : ({x}, {w}, {b}) -> {result}
      return %r : {result}
    }}"""
    x, w = np.float32([[1, 2, 3], [0, -1, 5]]), np.arange(12, dtype=np.float32).reshape(4, 3)
    b = np.float32([1, 2, 3, 4])
    assert mlir_guard.compile(text, upgrade=True)["f"](x, w, b).tolist() == (x @ w.T + b).tolist()
