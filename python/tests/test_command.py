"""The mlir-guard command."""

import os
import pty
import re
import subprocess
import sys
import termios
from pathlib import Path

import numpy as np
import pytest

from mlir_guard._cli import main


@pytest.fixture(autouse=True)
def _work_in_a_folder(tmp_path, monkeypatch, sound):
    monkeypatch.chdir(tmp_path)
    Path("sound.mlir").write_text(sound)
    np.save("x.npy", np.int32([1, 2]))


def command(*words, **options):
    options.setdefault("stderr", subprocess.PIPE)
    words = [sys.executable, "-m", "mlir_guard", *words]
    return subprocess.run(words, stdout=subprocess.PIPE, text=True, check=False, **options)


def test_version_names_guard_and_mlir(release):
    assert re.search(rf"^Guard \S+ for MLIR {release}\.", command("--version").stdout, re.M)


def test_check_sums_up_by_rule(faulty, capsys):
    Path("more/deeper").mkdir(parents=True)
    Path("more/a\x1b[2J.mlir").write_text(faulty)
    Path("more/deeper/b.mlir").write_text(faulty)
    Path("more/broken.mlir").write_text("func.func")
    Path("more/notes.txt").write_text("not IR")
    assert main(["check", "-j2", "sound.mlir", "more", "absent.mlir", "sound.mlir"]) == 1
    output, errors = capsys.readouterr()
    assert re.search(r"^more/deeper/b.mlir:3:\d+: error: ", output, re.M)
    assert re.search(r"^ +2 +2 +error +\(MLIR\)\n +2 +2 +error +tosa-\S+\n", output, re.M)
    assert output.endswith("\n5 files checked, 4 with errors\n")
    assert "\x1b" not in output
    assert errors == ""


def test_check_of_an_empty_folder_fails(capsys):
    Path("empty").mkdir()
    assert main(["check", "empty"]) == 1
    assert "no .mlir or .mlirbc file under 'empty'" in capsys.readouterr().err


def test_check_reads_a_pipe(faulty, sound):
    assert command("check", "-", input=faulty).stdout.startswith("/dev/stdin:3:")
    assert command("check", "/dev/stdin", input=sound).returncode == 0


@pytest.mark.parametrize("option", ["--timeout=-1", "--disable=typo", "--before=canonicalise"])
def test_check_with_a_wrong_option_says_so_once(option, capsys):
    assert main(["check", option, "sound.mlir", "."]) == 2
    output, errors = capsys.readouterr()
    assert (output, errors.count("error:")) == ("", 1)


def test_run_takes_bfloat16(capsys):
    ml_dtypes = pytest.importorskip("ml_dtypes")
    Path("same.mlir").write_text(
        "func.func @main(%x: tensor<2xbf16>) -> tensor<2xbf16> { return %x : tensor<2xbf16> }"
    )
    np.save("b.npy", np.array([1.5, -2], ml_dtypes.bfloat16))
    assert main(["run", "same.mlir", "b.npy"]) == 0
    assert "[1.5 -2]" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("element", "name"), [("f8E4M3FN", "float8_e4m3fn"), ("f8E5M2", "float8_e5m2")]
)
def test_run_takes_and_gives_the_bits_of_fp8(element, name):
    dtype = getattr(pytest.importorskip("ml_dtypes"), name)
    tensor = f"tensor<2x{element}>"
    Path("same.mlir").write_text(
        f"func.func @main(%x: {tensor}) -> {tensor} {{ return %x : {tensor} }}"
    )
    np.save("bits.npy", np.array([1.5, -2], dtype).view(np.uint8))
    assert main(["run", "same.mlir", "bits.npy", "-o", "result.npy"]) == 0
    assert np.load("result.npy").view(dtype).tolist() == [1.5, -2]


def test_check_shows_progress_on_a_terminal():
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    run = command("check", ".", stderr=terminal)
    os.close(terminal)
    assert (run.returncode, run.stdout) == (0, "1 file checked, 0 with errors\n")
    assert b"0/1" in os.read(screen, 4096)
    os.close(screen)


def test_run_prints_its_results(capsys):
    assert main(["run", "sound.mlir", "x.npy"]) == 0
    assert capsys.readouterr().out == "result #0: int32[2]\n[2 4]\n"


def test_run_of_a_saved_model_writes_its_results(dynamic, capsys):
    dynamic.save("model.guard")
    words = ["run", "model.guard", "x.npy", "x.npy", "-f", "divide", "-o", "out.npy"]
    assert main(words) == 1
    assert "add --saved" in capsys.readouterr().err
    assert main([*words, "--saved"]) == 0
    assert np.load("out.npy").tolist() == [1, 1]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["x.npy", "zero.npy", "-f", "divide"], "[tosa-"),
        (["x.npy", "x.npy", "-f", "add"], "dtype float32, not int32"),
        (["x.npy", "-f", "add"], "takes 2 arguments"),
        (["x.npy"], "no public function 'main'"),
        (["-f", "add", "-o", "a", "-o", "b"], "needs 1 of -o, not 2"),
        (["absent.npy"], "cannot read 'absent.npy'"),
        (["sound.mlir"], "not a usable .npy file"),
        (["pickled.npy"], "not a usable .npy file"),
    ],
)
def test_run_fails_with_a_message(dynamic, capsys, words, message):
    dynamic.save("model.guard")
    np.save("zero.npy", np.int32([0]))
    np.save("pickled.npy", np.array([{}]))
    assert main(["run", "--saved", "model.guard", *words]) == 1
    assert message in capsys.readouterr().err


def test_fuzz_hands_everything_to_the_tool_beside_guard_opt(script, monkeypatch):
    monkeypatch.setenv("GUARD_OPT", str(script("bin/guard-opt", "")))
    missing = command("fuzz")
    assert missing.returncode == 1
    assert "bin/guard-fuzz: No such file" in missing.stderr
    script("bin/guard-fuzz", 'printf "<%s>" "$@"; exit 3')
    run = command("fuzz", "--help", "--", "a b")
    assert (run.returncode, run.stdout) == (3, "<--help><--><a b>")


def test_fuzz_runs_the_real_fuzzer():
    run = command("fuzz", "--cases=20", "--pass-pipeline=cse", "--need-predicted=0")
    assert run.returncode == 0
    assert "20 cases from seed 0" in run.stdout
