"""mlir-guard report, and the helper that puts guard-wrap --observe under a lit suite."""

import json
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

import mlir_guard.lit
from mlir_guard._cli import main

MINUS = """func.func @NAME(%x: i32, %y: i32) -> i32 {
  %r = arith.subi %x, %y {fault = "WAY"} : i32
  return %r : i32
}
"""
UNDEFINED = """func.func @undefined(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %r = arith.divsi %x, %zero {fault = "swap-operands"} : i32
  return %r : i32
}
"""
PIPELINE = "--pass-pipeline=builtin.module(faulty-walk)"


def minus(way, name="minus"):
    return MINUS.replace("WAY", way).replace("NAME", name)


@pytest.fixture
def observe(stock, faulty_passes, tmp_path, monkeypatch):
    """Runs in another folder than the report does, as a test would."""
    monkeypatch.chdir(tmp_path)

    def observe(name, text, *more):
        Path(name).write_text(text)
        wrapper = [stock.with_name("guard-wrap"), f"--observe={Path('seen').absolute()}", "--"]
        tool = [stock, f"--load-pass-plugin={faulty_passes}", PIPELINE, Path(name).absolute()]
        subprocess.run([*wrapper, *tool, *more], cwd="/", capture_output=True, check=True)

    return observe


def test_each_difference_is_reported_once(observe, capsys):
    text = minus("swap-operands", "a") + minus("harmless", "b") + minus("swap-operands", "c")
    observe("m.mlir", text)
    observe("m.mlir", text, "--mlir-disable-threading")
    assert main(["report", "seen"]) == 1
    said = capsys.readouterr().out
    assert re.findall(r"^m.mlir:(\d+):8: error: pass 'faulty-walk'", said, re.M) == ["2", "10"]
    assert said.endswith("2 runs observed\nvalues: 2 same, 2 different, 0 not checked; 2 proved\n")


def test_parallel_runs_lose_nothing(observe, capsys):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: observe(f"{n}.mlir", minus("swap-operands")), range(8)))
    assert main(["report", "seen", "--format=json"]) == 1
    assert len(json.loads(capsys.readouterr().out)["findings"]) == 8


def test_undefined_input_is_skipped(observe, capsys):
    observe("m.mlir", UNDEFINED)
    assert main(["report", "seen"]) == 0
    said = capsys.readouterr()
    assert re.search(r"1 not checked: .*undefined.*\(as in m.mlir @undefined", said.out)
    assert "no function was compared" in said.err
    assert main(["report", "seen", "--format=json"]) == 0
    assert json.loads(capsys.readouterr().out)["not_checked"][0]["file"] == "m.mlir"


@pytest.mark.parametrize("kind", ["json", "sarif"])
def test_baseline_holds_in_another_checkout(observe, kind, tmp_path, monkeypatch, capsys):
    observe("m.mlir", minus("swap-operands"))
    assert main(["report", "seen", f"--format={kind}", "-o", "known"]) == 1
    (tmp_path / "other").mkdir()
    monkeypatch.chdir("other")
    observe("m.mlir", "// Moved.\n" + minus("swap-operands"))
    assert main(["report", "seen", "--baseline=../known"]) == 0
    assert capsys.readouterr().out.endswith(" proved; 1 more in the baseline\n")
    observe("new.mlir", minus("swap-operands"))
    assert main(["report", "seen", "--baseline=../known"]) == 1
    assert capsys.readouterr().out.startswith("new.mlir:2:8: error")


def test_report_fails_closed(observe, stock, capsys):
    assert main(["report", "seen"]) == 1
    Path("seen").mkdir()
    assert main(["report", "seen"]) == 1
    assert "nothing was observed" in capsys.readouterr().err
    observe("m.mlir", minus("harmless"))
    assert main(["report", "seen"]) == 0
    assert main(["report", "seen", "-o", "m.mlir"]) == 1
    assert "would overwrite the input" in capsys.readouterr().err
    subprocess.run([stock.with_name("guard-wrap"), "--observe=seen", "--", "true"], check=True)
    assert main(["report", "seen"]) == 1
    assert "'true' is not a tool like mlir-opt" in capsys.readouterr().out
    Path("seen/broken.observed").write_text('{"version": 1}')
    assert main(["report", "seen"]) == 1
    assert "is no record" in capsys.readouterr().err


@pytest.fixture
def lit(monkeypatch):
    """Its script. It must run in this Python, which has what the package needs."""
    script = Path(shutil.which("lit") or pytest.skip("lit is missing")).resolve()
    prefix = script.parents[1]
    homes = [script.parent, prefix / "utils/lit", *prefix.glob("lib/python*/site-packages")]
    if not (home := next((folder for folder in homes if (folder / "lit").is_dir()), None)):
        pytest.skip("lit's package is not beside its script")
    monkeypatch.syspath_prepend(home)
    monkeypatch.delenv("LIT_FILTER", raising=False)
    package = Path(mlir_guard.__file__).parents[1]
    monkeypatch.setenv("PYTHONPATH", f"{package}{os.pathsep}{home}")
    return script


@pytest.mark.parametrize(
    "line",
    [
        "%dbg(RUN: at line 1) @foo-opt a | @/bin/foo-opt && not --crash @foo-opt",
        'env A=b @"/my tools/foo-opt" a; (@foo-opt b)',
        "echo foo-opt | other --tool=/bin/foo-opt foo-opt | foo-opt-2 | my-foo-opt",
    ],
)
def test_only_commands_are_wrapped(line, lit, tmp_path):
    """`@` stands where the wrapper should go."""
    config = SimpleNamespace(substitutions=[])
    mlir_guard.lit.observe(config, "foo-opt", tmp_path)
    ((pattern, replacement),) = config.substitutions
    wrapped = re.sub(pattern, str(replacement), line.replace("@", ""))
    assert re.sub(r"/\S*/guard-wrap --observe=\S+ -- ", "@", wrapped) == line


CONFIG = """
import lit.formats
config.name = "theirs"
config.suffixes = [".mlir"]
config.test_format = lit.formats.ShTest()
config.environment["LLVM_DISABLE_SYMBOLIZATION"] = "1"
config.substitutions += [("%opt", lit_config.params["opt"])]
"""
HELPER = 'import mlir_guard.lit; mlir_guard.lit.observe(config, "mlir-opt", "seen")\n'
TESTS = {
    "sound": "// RUN: %opt %s | grep subi\n" + minus("harmless"),
    "wrong": "// RUN: cat %s | %opt | grep 'subi .arg1, .arg0'\n" + minus("swap-operands"),
    "undefined": "// RUN: %opt < %s\n" + UNDEFINED,
    "chunks": "// RUN: %opt %s -split-input-file -verify-diagnostics -o %t && grep subi %t\n"
    "// expected-error @below {{is unknown}}\nfunc.nonsense\n// -----\n" + minus("harmless"),
    "crashes": "// RUN: %opt %s\n" + minus("abort"),
    "expects-a-crash": "// RUN: ! %opt %s\n" + minus("abort"),
    "fails": "// RUN: %opt %s | grep addi\n" + minus("harmless"),
    "is-refused": "// RUN: %opt %s\n" + minus("refuse"),
}


def test_suite_ends_as_it_did(lit, stock, faulty_passes, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, text in TESTS.items():
        Path(f"{name}.mlir").write_text(text)
    tool = f"-Dopt='{stock}' '--load-pass-plugin={faulty_passes}' '{PIPELINE}'"

    def run(config):
        Path("lit.cfg.py").write_text(config)
        command = [sys.executable, lit, tool, "."]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        return {name: end for end, name in re.findall(r"(\w+): theirs :: (\S+).mlir", done.stdout)}

    bare = run(CONFIG)
    assert len(bare) == len(TESTS)
    assert {name for name in bare if bare[name] != "PASS"} == {"crashes", "fails", "is-refused"}
    Path("seen").mkdir()
    Path("seen/stale.observed").touch()
    assert run(CONFIG + HELPER) == bare
    assert main(["report", "seen"]) == 1
    assert capsys.readouterr().out.endswith(
        "values: 3 same, 1 different, 3 not checked; 3 proved\n"
    )
