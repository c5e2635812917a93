"""Counts the examples of docs/known-faults.md that get through their pass with the right values."""

import re
import shlex
import subprocess
from collections import Counter

from bench.tools import ROOT, Bench

EXAMPLE = re.compile(
    r"^## (.*?)\n.*?```mlir\n// On MLIR (\d+): mlir-opt(.*?)\n(.*?)```", re.MULTILINE | re.DOTALL
)
WAYS = {"repair": "", "repair and recover": "recover"}


def outcome(bench: Bench, text: str, passes: str, options: str) -> str:
    before, after = bench.scratch / "before.mlir", bench.scratch / "after.mlir"
    before.write_text(text)

    def run(*arguments: str) -> subprocess.CompletedProcess[str]:
        command = bench.command("guard-opt", before, *arguments)
        return subprocess.run(command, capture_output=True, text=True, check=False)

    pipeline = f"--pass-pipeline=builtin.module(tosa-repair{passes and ','}{passes})"
    done = run(f"--robust=timeout=5 {options}", pipeline, "-o", str(after))
    warnings = [line for line in done.stderr.splitlines() if ": warning: " in line]
    if done.returncode or any("; left out" not in line for line in warnings):
        return "stopped"
    verdict = run(f"--compare={after}")
    if " 0 different" not in verdict.stderr:
        return "wrong"
    return "through, not checked" if verdict.returncode else "through, same values"


def measure(bench: Bench) -> None:
    page = (ROOT / "docs" / "known-faults.md").read_text(encoding="utf-8")
    examples = [
        (name, "".join(shlex.split(flags)).partition("module(")[2][:-1], text)
        for name, release, flags, text in EXAMPLE.findall(page)
        if int(release) == bench.release and name.startswith("hazard-")
    ]
    print(f"{len(examples)} known faults of MLIR {bench.release}:")
    for way, options in WAYS.items():
        results = {name: outcome(bench, text, passes, options) for name, passes, text in examples}
        print(f"  {way}: {dict(Counter(results.values()))}")
        print("    not through:", *(name for name in results if "through" not in results[name]))
