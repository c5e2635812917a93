"""Replays reproducers with awkward names: replay.py GUARD_WRAP TOOL ARGUMENT..."""

import subprocess
import sys

for name in ("-first.mlir", "@list.mlir", "a\tb.mlir", "it's\n$HOME.mlir"):
    wrapped = [sys.argv[1], f"--reproducer={name}", "--", *sys.argv[2:]]
    said = subprocess.run(wrapped, capture_output=True, text=True, check=False).stderr
    command = said.partition("replay it with: ")[2].partition("\n")[0]
    replay = subprocess.run(["bash", "-c", f"{command}; exit $?"], capture_output=True, check=False)
    assert replay.returncode > 128, (name, command, replay.stderr)
