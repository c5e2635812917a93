"""compare, and what optimize says of values that it could not check."""

import pytest

import mlir_guard


def function(body):
    return f"func.func @f(%x: i32, %y: i32) -> i32 {{\n{body}\nreturn %r : i32\n}}"


SUM = function("%r = arith.addi %x, %y : i32")
OPAQUE = function("""%zero = arith.constant 0 : i32
%same = arith.addi %x, %zero : i32
%r = "npu.step"(%same) ({}) : (i32) -> i32""")


def test_same_gives_no_finding(tmp_path):
    after = tmp_path / "after.mlir"
    after.write_text(function("%r = arith.addi %y, %x : i32"))
    assert mlir_guard.compare(SUM, after) == []


def test_difference_names_the_op():
    (finding,) = mlir_guard.compare(SUM, function("%r = arith.subi %x, %y : i32"))
    assert (finding.kind, finding.op, finding.location.line) == ("wrong-value", "arith.subi", 2)


def test_not_checked_is_not_same():
    (finding,) = mlir_guard.compare(OPAQUE, OPAQUE, allow_unregistered_dialects=True)
    assert (finding.kind, finding.op) == ("not-checked", "npu.step")


def test_optimize_tells_what_it_could_not_check():
    options = {"values": True, "allow_unregistered_dialects": True}
    with pytest.warns(mlir_guard.FindingWarning, match="1 not checked: 'npu.step'"):
        mlir_guard.optimize(OPAQUE, "canonicalize", **options)
    with pytest.raises(mlir_guard.CompileError, match=r"npu.step"):
        mlir_guard.optimize(OPAQUE, "canonicalize", require_checked=True, **options)


def test_require_proved():
    def doubled(body):
        return f"func.func @f(%x: f32) -> f32 {{\n{body} : f32\nreturn %r : f32\n}}"

    assert mlir_guard.compare(SUM, SUM, require_proved=True) == []
    product = doubled("%two = arith.constant 2.0 : f32\n%r = arith.mulf %x, %two")
    tested = doubled("%r = arith.addf %x, %x"), product
    assert mlir_guard.compare(*tested) == []
    (finding,) = mlir_guard.compare(*tested, require_proved=True)
    assert (finding.kind, finding.function) == ("not-proved", "f")


def test_summary_says_what_is_proved():
    same = function("%zero = arith.constant 0 : i32\n%r = arith.addi %x, %zero : i32")
    (summary,) = mlir_guard.check(same, pipeline="canonicalize", values=True)
    assert summary.proved == (("for all inputs", 1),)
