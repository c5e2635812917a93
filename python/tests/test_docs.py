"""Runs the `console` and `pycon` blocks of each page in order, in a folder of the page's own.

A command must print each line that its block shows, in that order, and must fail if one of them is
an error. `...` stands for any text. A block after `<!-- needs: MODULE... -->` is left out
without those, as is one with the command of a peer that is missing. Only what builds or installs
Guard may be in another block.
"""

import doctest
import importlib.util
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from mlir_guard._tool import find_guard_opt

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^(?:<!-- needs: ([^\n]*) -->\n)?```(console|pycon)\n(.*?)^```", re.S | re.M)
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PEER = re.compile(r"\b(?:iree-compile|iree-opt|torch-mlir-opt|tosa-translate)\b")
#: They take minutes. test_install.py, utils/test-wheel and CI do the same jobs.
BUILD = re.compile(r"(GUARD_MLIR=\d+ )?(pip install|cmake|utils/(build|run|test|wheel))\b")


def run_commands(block):
    for command, shown in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
        result = subprocess.run(
            ["sh", "-c", command],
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
    monkeypatch.setenv("VIRTUAL_ENV", str(find_guard_opt().parent.parent))
    monkeypatch.chdir(tmp_path)
    Path("examples").symlink_to(ROOT / "examples")
    Path("build").mkdir()
    Path("build/22").symlink_to(find_guard_opt().parent.parent)
    names, missing = {}, set()
    for needs, language, block in BLOCK.findall(page.read_text("utf-8")):
        absent = {name for name in needs.split() if not importlib.util.find_spec(name)}
        absent |= {peer for peer in PEER.findall(block) if not shutil.which(peer)}
        missing |= absent
        if absent:
            continue
        if language == "console":
            run_commands(block)
            continue
        test = doctest.DocTestParser().get_doctest(block, names, page.name, None, None)
        runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
        assert runner.run(test, clear_globs=False).failed == 0
        names = test.globs
    if missing:
        pytest.skip(f"all passed but the blocks that need {', '.join(sorted(missing))}")


def test_no_command_is_left_out():
    for page in PAGES:
        text = page.read_text("utf-8")
        for block in re.findall(r"^```(?:sh|bash|shell)\n(.*?)^```", text, re.S | re.M):
            for line in block.splitlines():
                assert BUILD.match(line), f"{page.name} must show this in a console block: {line}"


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.S | re.M)


def test_each_link_leads_somewhere():
    for page in [*PAGES, ROOT / "CHANGELOG.md"]:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)# ]*)#?([^) ]*)\)", prose(page)):
            target = page.parent / (path or page.name)
            assert target.exists(), f"{page.name} links to {path}"
            if anchor:
                titles = re.findall(r"^#+ (.*)", prose(target).lower(), re.M)
                anchors = [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]
                assert anchor in anchors, f"{page.name} links to {path}#{anchor}"
