"""check, optimize and compile: what they take, and how they fail."""

import subprocess
import sys
import types
from pathlib import Path

import numpy as np
import pytest

import mlir_guard
from mlir_guard import CompileError, FindingWarning, _tool

WRONG_PRODUCT = """func.func @main() -> tensor<1xi32> {
  %c = tosa.const dense<120> : tensor<1xi8>
  %r = tosa.mul %c, %c : (tensor<1xi8>, tensor<1xi8>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}"""


def test_a_sound_model_has_no_findings(sound):
    assert mlir_guard.check(sound) == []


def test_a_finding_is_an_object(faulty):
    (finding,) = mlir_guard.check(faulty)
    assert (finding.severity, finding.kind, finding.at_fault) == ("error", "undefined", "input")
    assert finding.location.line == 3
    assert finding.op.startswith("tosa.int")
    assert str(finding).splitlines()[0].endswith(f"{finding.message} [{finding.rule}]")
    assert finding.notes
    assert mlir_guard.check(faulty, disable=[finding.rule], before=[]) == []


def test_before_selects_hazards(spell):
    ir = spell(WRONG_PRODUCT)
    (finding,) = mlir_guard.check(ir, before="canonicalize")
    assert (finding.rule, finding.pass_name) == ("hazard-mul-not-widened", "canonicalize")
    assert mlir_guard.check(ir, before=["cse"]) == []


@pytest.mark.parametrize(
    "ir",
    ["func.func @", b"ML\xefR\xff\xff", "\ud800", "module {" * 100_000],
    ids=["text", "bytecode", "surrogate", "too-deep"],
)
def test_what_does_not_parse_is_a_finding(ir):
    assert any(finding.is_error for finding in mlir_guard.check(ir))


def test_every_kind_of_source(faulty, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = ["-model.mlir", "@ \"odd' name"]
    for name in names:
        Path(name).write_text(faulty)
    bytecode = subprocess.check_output([_tool.find_guard_opt(), f"./{names[0]}", "--emit-bytecode"])

    class Operation:
        def get_asm(self, *, enable_debug_info):
            return faulty if enable_debug_info else ""

    class Printable:
        regions = ()

        def __str__(self):
            return faulty

    modules = [types.SimpleNamespace(operation=Operation()), Operation(), Printable()]
    for ir in [faulty.encode(), bytecode, memoryview(bytecode), *names, Path(names[0]), *modules]:
        assert [finding.kind for finding in mlir_guard.check(ir)] == ["undefined"]


@pytest.mark.parametrize(
    ("ir", "options", "kind"),
    [
        (42, {}, mlir_guard.ArgumentTypeError),
        ("absent.mlir", {}, mlir_guard.FileError),
        (Path("a\0b"), {}, mlir_guard.FileError),
        (Path(), {}, mlir_guard.FileError),
        (types.SimpleNamespace(get_asm=1), {}, mlir_guard.ArgumentValueError),
        ("", {"enable": "a reproducer=b"}, mlir_guard.ArgumentValueError),
        ("", {"before": 3}, mlir_guard.ArgumentValueError),
        ("", {"timeout": float("nan")}, mlir_guard.ArgumentValueError),
        ("", {"memory": "1 recover"}, mlir_guard.ArgumentValueError),
    ],
)
def test_bad_arguments(ir, options, kind):
    with pytest.raises(kind):
        mlir_guard.check(ir, **options)


def test_optimize_runs_the_pipeline(sound):
    assert "linalg.generic" in mlir_guard.optimize(sound, "func.func(tosa-to-linalg)")
    assert 'loc("double")' in mlir_guard.optimize(sound, "builtin.module(cse)", locations=True)
    with pytest.raises(CompileError, match="no-such-pass"):
        mlir_guard.optimize(sound, "no-such-pass")


def test_optimize_raises_or_recovers(spell):
    ir = spell(WRONG_PRODUCT)
    with pytest.raises(CompileError) as caught:
        mlir_guard.optimize(ir, "canonicalize", disable="hazard-*", values=True)
    assert caught.value.findings[0].kind == "wrong-value"
    with pytest.warns(FindingWarning, match="hazard-mul-not-widened"):
        assert "tosa.mul" in mlir_guard.optimize(ir, "canonicalize", recover=True)


def test_compile_takes_weights_in_a_resource(spell):
    model = mlir_guard.compile(
        spell("""func.func @main() -> tensor<2xf32> {
      %w = tosa.const dense_resource<w> : tensor<2xf32>
      return %w : tensor<2xf32>
    }
    {-# dialect_resources: {builtin: {w: "0x040000000000803F00000040"}} #-}""")
    )
    assert model["main"]().tolist() == [1, 2]


def test_compile_preverifies(faulty):
    with pytest.raises(CompileError) as caught:
        mlir_guard.compile(faulty)
    assert [finding.kind for finding in caught.value.findings] == ["undefined"]


def test_compile_without_checks_still_checks_arguments(sound):
    main = mlir_guard.compile(sound, checks=False)["main"]
    assert main(np.int32([1, 2])).tolist() == [2, 4]
    with pytest.raises(mlir_guard.ArgumentValueError):
        main(np.int32([1]))


def test_compile_without_a_linker(sound, monkeypatch, tmp_path):
    monkeypatch.setenv("GUARD_OPT", str(_tool.find_guard_opt()))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CC", raising=False)
    with pytest.raises(CompileError, match="needs a C compiler, but none of cc, gcc and clang"):
        mlir_guard.compile(sound)


@pytest.mark.parametrize("body", ["echo boom >&2; kill -KILL $$", "echo boom >&2"])
def test_a_tool_that_gives_no_report(monkeypatch, script, body):
    monkeypatch.setenv("GUARD_OPT", str(script("guard-opt", body)))
    with pytest.raises(mlir_guard.ToolError, match="no usable report\nboom"):
        mlir_guard.check("")


def test_where_the_tool_is_looked_for(monkeypatch, script, tmp_path):
    monkeypatch.setattr(_tool, "PACKAGE", tmp_path / "python/mlir_guard")
    monkeypatch.setenv("PATH", str(tmp_path / "path"))
    monkeypatch.delenv("GUARD_OPT", raising=False)
    (tmp_path / "tools/guard-opt").mkdir(parents=True)
    with pytest.raises(mlir_guard.ToolError, match="guard-opt is missing"):
        mlir_guard.check("")
    for folder in ["path", "build/19/bin", "build/22/bin"]:
        preferred = script(f"{folder}/guard-opt", "")
        assert _tool.find_guard_opt() == preferred
    for prefix, packages in [("venv", "venv/lib/python3/site-packages"), ("a/b", "a/b")]:
        monkeypatch.setattr(_tool, "PACKAGE", tmp_path / packages / "mlir_guard")
        assert script(f"{prefix}/bin/guard-opt", "") == _tool.find_guard_opt()
    monkeypatch.setenv("GUARD_OPT", str(tmp_path / "absent"))
    with pytest.raises(mlir_guard.ToolError, match="GUARD_OPT"):
        mlir_guard.check("")


def test_no_llvm_is_in_the_process(sound):
    # In a new one, since other tests load the peers.
    script = "model = mlir_guard.compile(sys.argv[1]); print(open('/proc/self/maps').read())"
    command = [sys.executable, "-c", f"import sys, mlir_guard; {script}", sound]
    maps = subprocess.check_output(command, text=True)
    assert "/model-" in maps
    assert not any(name in maps for name in ["libLLVM", "libMLIR", "libmlir"])
