"""Checks that each crash in a campaign's folder is small, and crashes the stock tool."""

import json
import subprocess
import sys
from pathlib import Path

folder = Path(sys.argv[1])
groups = json.loads((folder / "summary.json").read_text())["groups"]
crashes = [folder / group["file"] for group in groups if "crashed (SIGSEGV)" in group["title"]]
assert crashes
for path in crashes:
    text = path.read_text()
    ops = [line for line in text.split("\n") if " = tosa." in line and "const" not in line]
    assert len(ops) == 1, text
    replay = subprocess.run(
        ["mlir-opt", "--run-reproducer", path], capture_output=True, check=False
    )
    assert replay.returncode < 0, text
