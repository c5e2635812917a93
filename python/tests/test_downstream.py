"""Plugins and foreign tools, from Python."""

import json
import subprocess
import sys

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


@pytest.mark.parametrize("form", ["json", "sarif"])
def test_the_command_checks_with_a_tool(form, stock, faulty_passes, sound, tmp_path):
    (tmp_path / "bad.mlir").write_text(CRASHES)
    (tmp_path / "good.mlir").write_text(sound)
    tool = [f"--tool={stock}", f"--tool-arg=--load-pass-plugin={faulty_passes}"]
    command = [sys.executable, "-m", "mlir_guard", "check", tmp_path, f"--format={form}", *tool]
    done = subprocess.run([*command, "--pipeline=faulty-walk"], capture_output=True, check=False)
    report = json.loads(done.stdout)
    (finding,) = report["findings"] if form == "json" else report["runs"][0]["results"]
    assert done.returncode == 1
    assert "pass 'faulty-walk' crashed" in str(finding["message"])
