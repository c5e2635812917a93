"""Plugins and foreign tools, from Python."""

import pytest

import mlir_guard

CRASHES = """func.func @f(%x: f32) -> f32 {
  %r = arith.negf %x {fault = "segfault"} : f32
  return %r : f32
}"""


@pytest.fixture(params=["guard-opt", "foreign"])
def downstream(request, stock, faulty_passes):
    return {"plugins": [faulty_passes], "tool": stock if request.param == "foreign" else None}


def test_check_blames_a_pass_of_a_plugin(downstream):
    (finding,) = mlir_guard.check(CRASHES, pipeline="cse,faulty-pattern", **downstream)
    assert (finding.kind, finding.pass_name, finding.op) == (
        "crash",
        "faulty-pattern",
        "arith.negf",
    )
    assert finding.location.line == 2


def test_check_applies_the_rules(downstream, sound, faulty):
    assert mlir_guard.check(sound, **downstream) == []
    assert [f.rule for f in mlir_guard.check(faulty, **downstream)] == ["tosa-division-by-zero"]


def test_optimize_raises_or_recovers(downstream):
    with pytest.raises(mlir_guard.CompileError, match="'faulty-pattern' crashed"):
        mlir_guard.optimize(CRASHES, "faulty-pattern", **downstream)
    with pytest.warns(mlir_guard.FindingWarning, match="left out"):
        text = mlir_guard.optimize(CRASHES, "faulty-pattern", recover=True, **downstream)
    assert "arith.negf" in text


def test_a_missing_tool_is_named(sound):
    with pytest.raises(mlir_guard.CompileError, match="absent-opt"):
        mlir_guard.optimize(sound, "cse", tool="absent-opt")


def test_a_file_that_is_no_plugin_is_named(sound):
    with pytest.raises(mlir_guard.ArgumentValueError, match="is no plugin"):
        mlir_guard.check(sound, plugins=mlir_guard.__file__)
