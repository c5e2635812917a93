"""Files that another program prints for Guard: .tosa, and those of a newer MLIR."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import mlir_guard
from mlir_guard._cli import main
from mlir_guard._tosa import find_translator

FLATBUFFER = b"\x10\0\0\0TOSA\0\0\0\0"
MASK = [i % 3 == 0 for i in range(128)]
NEWER = f"""
func.func @main(%x: tensor<128xi8>) -> tensor<1xi32> {{
  %mask = "tosa.const"() <{{values = dense<{json.dumps(MASK)}> : tensor<128xi1>}}>
      : () -> tensor<128xi1>
  %wide = tosa.cast %x : (tensor<128xi8>) -> tensor<128xi32>
  %zero = tosa.sub %wide, %wide : (tensor<128xi32>, tensor<128xi32>) -> tensor<128xi32>
  %kept = tosa.select %mask, %wide, %zero
      : (tensor<128xi1>, tensor<128xi32>, tensor<128xi32>) -> tensor<128xi32> loc("kept")
  %r = "tosa.reduce_sum"(%kept) <{{axis = 0 : i32}}> : (tensor<128xi32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}}"""
X = np.arange(-100, 28, dtype=np.int8)
SUM = [X[MASK].sum()]


@pytest.fixture(autouse=True)
def _work_in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def written_by(release):
    def write(program, name, *flags):
        if release < 22 or not shutil.which(program):
            pytest.skip(f"needs {program}, and the TOSA of MLIR 22")
        subprocess.run([program, *flags, "-o", name], input=NEWER.encode(), check=True)
        return Path(name)

    return write


def test_tosa_file_works_everywhere(written_by, capsys):
    path = written_by(find_translator(), "model.tosa", "--serialize")
    assert mlir_guard.compile("model.tosa")["main"](X).tolist() == SUM
    assert list(mlir_guard.trace(path.read_bytes(), X)) == ["kept"]
    assert mlir_guard.compare(path, path.read_bytes()) == []
    assert "tosa.select" in mlir_guard.optimize(path, "cse")
    Path("cut.tosa").write_bytes(path.read_bytes()[:300])
    assert main(["check", "."]) == 1
    said = capsys.readouterr()
    assert "cannot read 'cut.tosa'" in said.out
    assert "2 files checked, 1 with errors" in said.out + said.err


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (None, "is missing; a .tosa file needs it, so run: pip install tosa-tools"),
        ("echo 'error: no graph' >&2; exit 1", "failed: error: no graph"),
        ("kill -SEGV $$", "SIGSEGV"),
        ("exit 0", "wrote nothing"),
        ("while :; do :; done", "1 s"),
    ],
)
def test_bad_translator_is_one_error(script, monkeypatch, tmp_path, body, message):
    if body:
        script("bin/tosa-translate", body)
    monkeypatch.setenv("PATH", os.defpath)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "bin/python"))
    (finding,) = mlir_guard.check(FLATBUFFER, timeout=1)
    assert finding.is_error
    assert message in finding.message


def test_tool_that_runs_the_passes_leaves_tosa_files_out(stock, sound, capsys):
    Path("model.tosa").write_bytes(FLATBUFFER)
    Path("sound.mlir").write_text(sound)
    assert main(["check", ".", f"--tool={stock}"]) == 0
    assert "reads only MLIR" in "".join(capsys.readouterr())


def test_tool_prints_the_input_and_keeps_its_lines(stock, faulty, sound):
    Path("faulty.mlir").write_text(faulty)
    direct = mlir_guard.check("faulty.mlir")
    printed = mlir_guard.check("faulty.mlir", tool=stock, upgrade=True)
    assert [(f.rule, f.location) for f in printed] == [(f.rule, f.location) for f in direct]
    model = mlir_guard.compile(sound, tool=[stock, "--cse"])
    assert model["main"](np.int32([1, 2])).tolist() == [2, 4]


@pytest.mark.parametrize("flags", [[], ["--emit-bytecode"]])
def test_newer_file_needs_its_tool(written_by, flags):
    path = written_by("iree-opt", "model.mlir", *flags)
    with pytest.raises(mlir_guard.CompileError, match=r"(?s)newer.*--mlir-print-op-generic") as no:
        mlir_guard.compile(path, upgrade=True)
    assert "damaged" not in str(no.value)
    assert mlir_guard.compile(path, tool="iree-opt")["main"](X).tolist() == SUM


def test_newer_generic_text_is_upgraded(written_by):
    path = written_by("iree-opt", "model.mlir", "--mlir-print-op-generic")
    assert mlir_guard.compile(path, upgrade=True)["main"](X).tolist() == SUM


def test_an_unsigned_cast_is_upgraded():
    text = """func.func @f(%x: tensor<1x{0}>) -> tensor<1xf32> {{
      %r = "tosa.cast"(%x) <{{input_unsigned = true}}> : (tensor<1x{0}>) -> tensor<1xf32>
      return %r : tensor<1xf32>
    }}"""
    assert mlir_guard.compile(text.format("i8"), upgrade=True)["f"](np.int8([-56])) == 200
    with pytest.raises(mlir_guard.CompileError, match="input_unsigned"):
        mlir_guard.compile(text.format("i64"), upgrade=True)


def test_module_of_a_newer_binding(release):
    ir = pytest.importorskip("iree.compiler.ir")
    if release < 22:
        pytest.skip("needs the TOSA of MLIR 22")
    with ir.Context():
        model = mlir_guard.compile(ir.Module.parse(NEWER), upgrade=True)
    assert model["main"](X).tolist() == SUM
