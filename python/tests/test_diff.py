"""diff on MLIR, with Guard's compiler, commands and IREE. It needs no framework."""

import json
import os
import select
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import mlir_guard
from mlir_guard._cli import main
from mlir_guard._tool import find_guard_opt

CHAIN = """func.func @f(%a: tensor<4xi32> loc("a"), %b: tensor<4xi32> loc("b")) -> tensor<4xi32> {
  %p = arith.muli %a, %b : tensor<4xi32>
  %q = arith.subi %p, %a : tensor<4xi32>
  %r = arith.xori %q, %b : tensor<4xi32>
  return %r : tensor<4xi32>
}"""
A, B = np.int32([1, 2, 3, 4]), np.int32([5, 6, 7, 8])


def one_op(op: str, element: str, arity: int = 1) -> str:
    tensor, names = f"tensor<4x{element}>", ["%a", "%b"][:arity]
    arguments = ", ".join(f"{name}: {tensor}" for name in names)
    body = f"%r = {op} {', '.join(names)} : {tensor}\nreturn %r : {tensor}"
    return f"func.func @main({arguments}) -> {tensor} {{\n{body}\n}}"


def answering(result: np.ndarray) -> str:
    """A compiler whose code always gives that."""
    np.save("answer.npy", result)
    return "sh -c ': {model} {inputs}; cp answer.npy {outputs}'"


@pytest.fixture(autouse=True)
def _work_in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("chain.mlir").write_text(CHAIN)
    np.savez("in.npz", b=B, a=A)


def test_results_that_agree_are_written(capsys):
    assert main(["diff", "chain.mlir", "in.npz", "-o", "r.npy"]) == 0
    assert np.array_equal(np.load("r.npy"), (A * B - A) ^ B)
    assert "agrees" in capsys.readouterr().out
    assert main(["run", "chain.mlir", *save(A, B), "--expect", "r.npy"]) == 0
    assert main(["run", "chain.mlir", *save(B, A), "--expect", "r.npy"]) == 1


def save(*arrays):
    for number, array in enumerate(arrays):
        np.save(f"x{number}.npy", array)
    return [f"x{number}.npy" for number in range(len(arrays))]


def test_the_first_op_that_differs_is_named_and_reduced(plant):
    plant("arith.subi", "arith.addi")
    found = mlir_guard.diff("chain.mlir", reproducer="small.mlir")
    (error,) = found.findings
    assert (found.agrees, error.location.line, error.op) == (False, 3, "arith.subi")
    small = Path("small.mlir").read_text()
    assert "arith.subi" in small and "muli" not in small and "xori" not in small


def test_a_difference_in_each_format_of_report(capsys):
    words = ["diff", "chain.mlir", "in.npz", "-o", "r.npy", f"--compiler={answering(A)}"]
    assert main([*words, "--format=json"]) == 1
    (entry,) = json.loads(capsys.readouterr().out)["findings"]
    assert (entry["class"], entry["pass"], entry["at_fault"]) == ("wrong-value", "sh", "pass")
    assert main([*words, "--format=sarif", "--report=r.sarif"]) == 1
    assert json.loads(Path("r.sarif").read_text())["runs"][0]["results"][0]["level"] == "error"
    assert not Path("r.npy").exists()


def test_undefined_inputs_are_dropped_or_refused():
    for op in "arith.divsi", "arith.shli":
        assert mlir_guard.diff(one_op(op, "i32", 2))
        found = mlir_guard.diff(one_op(op, "i32", 2), A, np.int32([1, 0, 40, 1]))
        assert [finding.kind for finding in found.findings] == ["not-checked"]


def test_denormals_may_be_flushed():
    x = np.float32([1e-40, 0.5, -1e-40, 3])
    for result, agrees in (
        ([1, 1, 0, 3], True),
        ([0, 1, 0, 3], True),
        ([1e-40, 1, 0, 3], True),
        ([0, 0, 0, 3], False),
    ):
        found = mlir_guard.diff(
            one_op("math.ceil", "f32"), x, compiler=answering(np.float32(result))
        )
        assert found.agrees == agrees
    at_a_pole = answering(np.float32([np.inf, 0.5, 1, 2]))
    x = np.float32([1e-40, 4, 1, 0.25])
    assert mlir_guard.diff(one_op("math.rsqrt", "f32"), x, compiler=at_a_pole)


def test_a_tolerance_of_the_users():
    x = np.float32([1, 2, 3, 4])
    options = {"compiler": answering(-x * np.float32(1.01))}
    assert not mlir_guard.diff(one_op("arith.negf", "f32"), x, **options)
    assert mlir_guard.diff(one_op("arith.negf", "f32"), x, rtol=0.02, **options)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("sh -c 'echo error: no {model} {outputs}; exit 3'", "failed with status 3; error: no"),
        ("sh -c ': {model} {outputs}; kill -SEGV $$'", "crashed (SIGSEGV)"),
        ("sh -c ': {model} {outputs}; sleep 100'", "did not finish in 1 s"),
        ("true {model} {outputs}", "wrote no result"),
        ("cp {model} {outputs}", "cannot be read"),
        ("sh -c ': {model}; mkdir {outputs}'", "cannot be read"),
        ("sh -c ': {model} {outputs}; seq 50000; echo the cause; exit 1'", "status 1; 49998"),
    ],
)
def test_a_command_that_fails(command, words):
    found = mlir_guard.diff(one_op("math.absi", "i32"), A, compiler=command, timeout=1)
    assert not found and words in str(found)


@pytest.mark.parametrize("wrong", [np.int64([1, 2, 3, 4]), np.int32([[1, 2, 3, 4]])])
def test_a_result_of_another_type_differs(wrong):
    assert not mlir_guard.diff(one_op("math.absi", "i32"), A, compiler=answering(wrong))


def test_what_cannot_be_compared_does_not_pass():
    for ir in (
        "func.func @main(%m: memref<2xf32>) { return }",
        "func.func private @f() -> i32\nfunc.func @main() -> i32 {\n"
        "%r = call @f() : () -> i32\nreturn %r : i32 }",
        "module {}",
        "nonsense",
    ):
        assert not mlir_guard.diff(ir)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["chain.mlir", "x0.npy"], "takes 2 inputs ('a', 'b'), not 1"),
        (["chain.mlir", "x0.npy", "x1.npy"], "must have dtype int32, not int64"),
        (["chain.mlir", "in.npz", "x0.npy"], "one .npz file"),
        (["chain.mlir", "in.npz", "-o", "in.npz"], "would overwrite"),
        (["chain.mlir", "--reproducer=chain.mlir"], "would overwrite"),
        (["chain.mlir", "--compiler=gcc"], "guard, iree:BACKEND, or a command"),
        (["chain.mlir", "--compiler="], "guard, iree:BACKEND, or a command"),
        (["chain.mlir", "--compiler=./none {model} {outputs}"], "cannot run './none'"),
        (["chain.mlir", "--via=tosa"], "MLIR needs none"),
        (["none.onnx"], "cannot read 'none.onnx'"),
    ],
)
def test_bad_input(words, said, capsys):
    save(A, np.int64(B))
    assert main(["diff", *words]) == 1
    assert said in capsys.readouterr().err


def test_a_missing_package_is_named(monkeypatch):
    monkeypatch.setattr("importlib.util.find_spec", lambda name: name != "torch_mlir")
    Path("m.onnx").touch()
    with pytest.raises(mlir_guard.ToolError, match=r"pip install torch-mlir$"):
        mlir_guard.diff("m.onnx")


@pytest.mark.parametrize("seconds", [0, 1])
def test_no_program_outlives_its_worker(seconds):
    """That ends by Ctrl-C, or else by its timeout."""
    Path("lib").mkdir()
    Path("lib/slow.py").write_text(
        "from mlir_guard._diff.processes import run_program\n"
        "def sleep(_): run_program(['sh', '-c', 'exec sleep 60 > fifo'])\n"
    )
    script = (
        "import slow; from mlir_guard._diff.processes import *\n"
        f"Worker().ask(Limits({seconds}, 0), slow.sleep)"
    )
    os.mkfifo("fifo")
    environment = os.environ | {"PYTHONPATH": f"{os.environ['PYTHONPATH']}:{Path.cwd()}/lib"}
    caller = subprocess.Popen([sys.executable, "-c", script], env=environment)
    with caller, Path("fifo").open("rb") as held_open:
        if not seconds:
            caller.send_signal(signal.SIGINT)
        assert select.select([held_open], [], [], 20)[0]


def test_iree_takes_scalars_and_bfloat16(needs):
    needs("iree", "ml_dtypes")
    ir = """func.func @f(%a: tensor<?xbf16>, %i: index) -> (tensor<?xbf16>, bf16) {
      %n = arith.negf %a : tensor<?xbf16>
      %e = tensor.extract %a[%i] : tensor<?xbf16>
      return %n, %e : tensor<?xbf16>, bf16
    }"""
    found = mlir_guard.diff(ir, compiler="iree:llvm-cpu", trials=2)
    assert found, str(found)
    with pytest.raises(mlir_guard.ArgumentValueError, match=r"iree:vmvx.* but no 'iree:none'"):
        mlir_guard.diff(ir, compiler="iree:none")


def sweep(*flags):
    command = [find_guard_opt().with_name("guard-fuzz"), *flags]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_the_sweep_has_each_type_and_finds_faults():
    identity = "--compiler=sh -c ': {model}; cp {inputs} {outputs}'"
    run = sweep(identity, "--ops=math.absi", "-o", "found")
    assert run.returncode == 1, run.stderr
    cases = json.loads(Path("found/summary.json").read_text())["cases"]
    assert [(case["title"], case["outcome"]) for case in cases] == [
        (f"math.absi {element}", "miscompiled") for element in ("i8", "i32", "i64")
    ]
    assert "math.absi" in Path("found", cases[0]["file"]).read_text()
    assert sweep("--compiler=guard", "--ops=math.absi", "--cases=1").returncode == 0
    assert "matches no op" in sweep(identity, "--ops=none").stderr
    assert "does not go with" in sweep(identity, "--values").stderr


def test_the_sweep_finds_a_fault_of_iree(needs):
    needs("iree")
    run = sweep("--compiler=iree:vmvx", "--ops=math.ctlz", "--cases=2")
    assert "miscompiled  math.ctlz i8" in run.stdout and "1 same" in run.stdout
