"""Runs the `console` and `pycon` blocks of each page in order, in a folder of the page's own.

A command must print each line that its block shows, in that order, and must fail if one of them is
an error. `...` stands for any text.
"""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from mlir_guard._tool import find_guard_opt

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^```(console|pycon)\n(.*?)^```", re.S | re.M)
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def run_commands(block):
    for command, shown in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
        result = subprocess.run(
            ["sh", "-c", command.replace("utils/run", "guard-opt")],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        printed = iter(result.stdout.splitlines())
        for line in shown.splitlines():
            pattern = ".*".join(map(re.escape, line.split("...")))
            found = line == "..." or any(re.fullmatch(pattern, other) for other in printed)
            assert found, f"$ {command}\ndoes not print\n{line}\nbut\n{result.stdout}"
        fails = re.search(r'error: |"error"', shown)
        assert result.returncode == bool(fails), f"$ {command}\n{result.stdout}"


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))], ids=lambda p: p.name
)
def test_page(page, release, script, tmp_path, monkeypatch):
    if release != 22:
        pytest.skip("the docs show MLIR 22")
    script("bin/mlir-guard", f'exec "{sys.executable}" -m mlir_guard "$@"')
    folders = [tmp_path / "bin", find_guard_opt().parent]
    monkeypatch.setenv("PATH", os.pathsep.join(map(str, folders)), prepend=os.pathsep)
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "python"))
    monkeypatch.chdir(tmp_path)
    Path("examples").symlink_to(ROOT / "examples")
    Path("build").mkdir()
    Path("build/22").symlink_to(find_guard_opt().parent.parent)
    names = {}
    for language, block in BLOCK.findall(page.read_text("utf-8")):
        if language == "console":
            run_commands(block)
            continue
        test = doctest.DocTestParser().get_doctest(block, names, page.name, None, None)
        runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
        assert runner.run(test, clear_globs=False).failed == 0
        names = test.globs
