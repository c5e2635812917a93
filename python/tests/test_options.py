"""Each option of the table has its effect in each place that the table names."""

import inspect
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import mlir_guard
from mlir_guard import _option_table as table
from mlir_guard._cli import main
from mlir_guard._tool import find_guard_opt

# The first input that Guard tries has equal arguments, and so hides the swap.
SWAPPED = """func.func @f(%x: tensor<i32>, %y: tensor<i32>) -> tensor<i32> {
  %r = arith.subi %x, %y {fault = "swap-operands"} : tensor<i32>
  return %r : tensor<i32>
}"""
# The index is out of range, in a branch that may never be taken.
DOUBTFUL = """func.func @main(%c: i1, %x: tensor<2xf32>) -> f32 {
  %far = arith.constant 5 : index
  %zero = arith.constant 0.0 : f32
  %r = scf.if %c -> f32 {
    %e = tensor.extract %x[%far] : tensor<2xf32>
    scf.yield %e : f32
  } else {
    scf.yield %zero : f32
  }
  return %r : f32
}"""
ARGMAX = """func.func @main(%x: tensor<3xf32>) -> tensor<i32> {
  %r = tosa.argmax %x {axis = 0 : i32} : (tensor<3xf32>) -> tensor<i32>
  return %r : tensor<i32>
}"""


@pytest.fixture(autouse=True)
def _work_in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_generated_files_are_up_to_date():
    generator = Path(__file__).parents[2] / "utils/generate_options.py"
    subprocess.run([sys.executable, "-B", generator, "--check"], check=True)


@pytest.mark.parametrize("name", ["check", "optimize", "compare", "compile", "trace", "diff"])
def test_keywords_are_those_of_the_table(name):
    parameters = inspect.signature(getattr(mlir_guard, name)).parameters.values()
    keywords = {p.name for p in parameters if p.kind is p.KEYWORD_ONLY}
    own = {"allow_unregistered_dialects", "checks", "function", "locations", "plugins", "repair"}
    own |= {"atol", "rtol"}
    place = table.COMPILE if name == "trace" else f"{name}()"
    listed = {option.keyword for option in table.options_of(place)}
    assert keywords - own - {"tool"} == listed - {"tool"}


def as_flags(options):
    for keyword, value in options.items():
        text = ",".join(map(str, value)) if isinstance(value, list) else value
        yield "--" + keyword.replace("_", "-") + ("" if value is True else f"={text}")


def check_command(ir, **options):
    Path("model.mlir").write_text(ir)
    status = main(["check", "model.mlir", "--format=json", "-o", "report", *as_flags(options)])
    return status, Path("report").read_text()


@pytest.fixture(params=["check", "optimize", "guard-wrap", "compare", "command"])
def compare_swap(request, faulty_passes, stock):
    """Gives the text of all findings."""

    def findings(**options):
        if request.param == "compare":
            return mlir_guard.compare(SWAPPED, SWAPPED.replace("%x, %y", "%y, %x"), **options)
        options |= {"pipeline": "faulty-walk", "values": True, "require_checked": True}
        if request.param == "command":
            return [check_command(SWAPPED, plugin=faulty_passes, **options)[1]]
        options |= {"plugins": faulty_passes}
        if request.param == "optimize":
            try:
                mlir_guard.optimize(SWAPPED, **options)
            except mlir_guard.CompileError as error:
                return error.findings
            return []
        tool = stock if request.param == "guard-wrap" else None
        return mlir_guard.check(SWAPPED, tool=tool, **options)

    return lambda **options: "\n".join(map(str, findings(**options)))


def test_options_of_a_comparison(compare_swap):
    assert "expected 2, got -2" in compare_swap()
    assert "expected -1, got 1" in compare_swap(seed=7)
    assert "expected 2, got -2" not in compare_swap(trials=1)
    assert "more work than allowed" in compare_swap(max_work=1)
    np.save("x.npy", np.int32(50))
    np.save("{my} y.npy", np.int32(8))
    assert "expected 42, got -42" in compare_swap(inputs=["x.npy", "{my} y.npy"])


@pytest.mark.parametrize(
    "bad",
    [{"seed": -1}, {"seed": 2**64}, {"trials": 0}, {"max_work": 0.5}, {"argmax_skips_nan": 1}],
)
def test_bad_values_name_their_keyword(bad):
    with pytest.raises(mlir_guard.ArgumentValueError) as raised:
        mlir_guard.compare(SWAPPED, SWAPPED, **bad)
    assert [raised.value.argument] == [*bad]


def test_settings_find_their_inputs(faulty_passes):
    Path("project").mkdir()
    np.save("project/x.npy", np.int32(50))
    np.save("project/y.npy", np.int32(8))
    Path("project/guard.toml").write_text(
        'values = true\ninputs = ["x.npy", "y.npy"]\nmemory = 900'
    )
    options = {"config": "project/guard.toml", "pipeline": "faulty-walk", "plugin": faulty_passes}
    assert "expected 42, got -42" in check_command(SWAPPED, **options)[1]


def test_no_output_overwrites_an_input(stock):
    np.save("x.npy", np.int32(50))
    Path("model.mlir").write_text(SWAPPED)
    flags = ["--values", "--inputs=x.npy,x.npy"]
    assert main(["check", "model.mlir", *flags, "-o", "x.npy"]) != 0
    wrap = [find_guard_opt().with_name("guard-wrap"), *flags, "--diagnostics-file=x.npy"]
    assert subprocess.run([*wrap, "--", stock, "model.mlir", "--cse"], check=False).returncode
    assert np.load("x.npy") == 50


def test_the_report_says_what_was_not_compared(faulty_passes):
    options = {"pipeline": "faulty-walk", "plugin": faulty_passes, "values": True}
    whole = json.loads(check_command(SWAPPED.replace("subi", "addi"), **options)[1])
    assert [(f["class"], f.get("unchecked")) for f in whole["findings"]] == [("summary", None)]
    part = json.loads(check_command(SWAPPED, max_work=1, **options)[1])
    assert [(f["class"], f["unchecked"]) for f in part["findings"]] == [("summary", "some")]
    assert (len(whole["not_checked"]), len(part["not_checked"])) == (0, 1)


def test_warnings_as_errors(stock):
    for tool in (None, stock):
        for is_strict, severity in ((False, "warning"), (True, "error")):
            (finding,) = mlir_guard.check(DOUBTFUL, tool=tool, warnings_as_errors=is_strict)
            assert finding.severity == severity
        with pytest.raises(mlir_guard.CompileError, match="makes this warning an error"):
            mlir_guard.optimize(DOUBTFUL, "cse", tool=tool, warnings_as_errors=True)
    for function in (mlir_guard.compile, mlir_guard.trace):
        with pytest.raises(mlir_guard.CompileError, match="makes this warning an error"):
            function(DOUBTFUL, warnings_as_errors=True)


def test_run_takes_rules_and_limits(capsys):
    Path("model.mlir").write_text(DOUBTFUL)
    np.save("c.npy", np.False_)
    np.save("x.npy", np.ones(2, np.float32))
    words = ["run", "model.mlir", "c.npy", "x.npy"]
    assert main([*words, "--warnings-as-errors"]) == 1
    assert main([*words, "--warnings-as-errors", "--disable=tensor-*,guard-*"]) == 0
    capsys.readouterr()
    assert main([*words, "--timeout=-1"]) == 1
    assert "timeout must be a number of 0 or more" in capsys.readouterr().err
    assert main([*words, "--memory=1"]) == 1
    assert "1 MB" in capsys.readouterr().err


def test_check_takes_a_memory_limit(faulty_passes):
    greedy = SWAPPED.replace("swap-operands", "allocate")
    _, report = check_command(greedy, pipeline="faulty-walk", plugin=faulty_passes, memory=300)
    assert "300 MB" in report


def test_argmax_skips_nan(release, capsys):
    if release != 22:
        pytest.skip("only MLIR 22 spells its own argmax like the old one")
    row = np.array([1, np.nan, 2], np.float32)
    Path("model.mlir").write_text(ARGMAX)
    np.save("row.npy", row)
    for skips, index in ((True, 2), (False, 1)):
        assert (
            mlir_guard.compile(ARGMAX, upgrade=True, argmax_skips_nan=skips)["main"](row) == index
        )
        flag = f"--argmax-skips-nan={str(skips).lower()}"
        assert main(["run", "model.mlir", "row.npy", "--upgrade", flag]) == 0
        assert capsys.readouterr().out.endswith(f"\n{index}\n")

    # Without an answer, the upgrade warns.
    strict = {"upgrade": True, "warnings_as_errors": True}
    assert "argmax" in mlir_guard.compare(ARGMAX, ARGMAX, **strict)[0].message
    assert mlir_guard.compare(ARGMAX, ARGMAX, argmax_skips_nan=True, **strict) == []
    assert mlir_guard.check(ARGMAX, argmax_skips_nan=True, **strict) == []
    assert "IGNORE" in mlir_guard.optimize(ARGMAX, "cse", argmax_skips_nan=True, **strict)
    assert check_command(ARGMAX, **strict)[0] == 1
    assert check_command(ARGMAX, argmax_skips_nan="true", **strict)[0] == 0
