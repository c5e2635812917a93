"""What `cmake --install` and the pre-commit hook give. utils/test-wheel tests the wheel."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from mlir_guard._tool import find_guard_opt

ROOT = Path(__file__).parents[2]


def test_cmake_install(release, stock, tmp_path, monkeypatch):
    if release != 22:
        pytest.skip("the examples are for MLIR 22")
    build = find_guard_opt().parent.parent
    subprocess.run(["cmake", "--install", build, "--prefix", tmp_path / "first"], check=True)
    prefix = (tmp_path / "first").rename(tmp_path / "moved")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("STOCK", str(stock))
    subprocess.run([ROOT / "test/utils/installed-jobs", prefix, sys.executable], check=True)

    bare = subprocess.run(
        [sys.executable, "-S", prefix / "bin/mlir-guard"], capture_output=True, check=False
    )
    assert b"lacks the package numpy; install it" in bare.stderr


def test_the_hook_takes_any_file_name(sound, tmp_path):
    names = ["-q.mlir", "--output=lost.mlir", "@list.mlir", "a b'\n.mlir", "größe*.mlir"]
    for name in names:
        (tmp_path / name).write_text(sound)
    hook = dict(re.findall(r"(\w+): \[?([^]\n]*)", (ROOT / ".pre-commit-hooks.yaml").read_text()))
    _, *words = shlex.split(f"{hook['entry']} {hook['args']}")
    said = subprocess.check_output(
        [sys.executable, "-m", "mlir_guard", *words, *names],
        cwd=tmp_path,
    )
    assert b"5 files checked, 0 with errors" in said
