"""Runs the tools of one build, and measures them."""

import os
import re
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_megabytes: float
    output: str

    def timer(self, name: str) -> float:
        """The wall time of one line of the --mlir-timing report."""
        found = re.search(rf"([\d.]+) \(\s*[\d.]+%\)\s+{name}\b", self.output)
        if not found:
            sys.exit(f"no timer '{name}' in:\n{self.output}")
        return float(found[1])


@dataclass(frozen=True)
class Bench:
    release: int
    scratch: Path
    repeats: int
    model: Path | None

    def run(self, tool: str, *args: str | Path) -> Run:
        command = [ROOT / "build" / str(self.release) / "bin" / tool, *args]
        log = self.scratch / "output.txt"
        start = time.perf_counter()
        with log.open("w") as file:
            # The IR that an optimizer prints is of no interest.
            results = subprocess.DEVNULL if tool.endswith("-opt") else file
            process = subprocess.Popen(command, stdout=results, stderr=file)
            _, status, usage = os.wait4(process.pid, 0)
        process.returncode = status
        run = Run(time.perf_counter() - start, usage.ru_maxrss / 1024, log.read_text())
        if status != 0:
            sys.exit(f"{tool} failed:\n{run.output[:2000]}")
        return run

    def repeat(self, tool: str, *args: str | Path) -> list[Run]:
        return [self.run(tool, *args) for _ in range(self.repeats)]
