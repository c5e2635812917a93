#!/usr/bin/env python3
"""Runs the `console` blocks of the docs that use the examples: run_docs.py ROOT

Each line that a block shows must be printed, in that order. `...` stands for other lines.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(sys.argv[1])


def check_block(block, folder):
    for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", block, re.M):
        result = subprocess.run(
            ["sh", "-c", command.replace("utils/run", "guard-opt")],
            cwd=folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        printed = iter(result.stdout.splitlines())
        for line in shown.splitlines():
            if line != "..." and line not in printed:
                yield f"$ {command}\ndoes not print\n{line}\nbut\n{result.stdout}"
        if result.returncode != (1 if "error: " in shown else 0):
            yield f"$ {command}\nexits with {result.returncode}:\n{result.stdout}"


def main():
    pages = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
    text = "".join(page.read_text(encoding="utf-8") for page in pages)
    blocks = [b for b in re.findall(r"```console\n(.*?)```", text, re.S) if "examples/" in b]
    problems = [] if blocks else ["no block was found"]
    for block in blocks:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "examples").symlink_to(ROOT / "examples")
            problems += check_block(block, folder)
    sys.exit("\n".join(problems) or None)


main()
