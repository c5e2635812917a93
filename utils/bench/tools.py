"""Runs the tools of one build, and measures them."""

import contextlib
import re
import resource
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def proportional_bytes(pid: int) -> int:
    """The memory of a process and its descendants, counting shared pages once."""
    found = re.search(r"^Pss: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text(), re.M)
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return (int(found[1]) * 1024 if found else 0) + sum(
        proportional_bytes(int(c)) for c in children
    )


def reply_bytes(pid: int) -> int:
    """The anonymous files in which children return their results."""
    links = Path(f"/proc/{pid}/fd").iterdir()
    return sum(link.stat().st_size for link in links if "memfd:" in str(link.readlink()))


@dataclass(frozen=True)
class Run:
    seconds: float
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
    sample: int | None

    def command(self, tool: str, *args: str | Path) -> list[str | Path]:
        return [ROOT / "build" / str(self.release) / "bin" / tool, *args]

    def peak_of_all_processes(self, tool: str, *args: str | Path) -> float:
        """In megabytes. Sampling slows the tool down, so this is a run of its own."""
        peak = 0
        with subprocess.Popen(self.command(tool, *args), stdout=subprocess.DEVNULL) as process:
            while process.poll() is None:
                # A process may end while it is being read.
                with contextlib.suppress(OSError):
                    peak = max(peak, proportional_bytes(process.pid) + reply_bytes(process.pid))
                time.sleep(0.005)
        return peak / 2**20

    def run(self, tool: str, *args: str | Path) -> Run:
        command = self.command(tool, *args)
        log = self.scratch / "output.txt"
        start = time.perf_counter()
        with log.open("w") as file:
            # The IR that an optimizer prints is of no interest.
            results = subprocess.DEVNULL if tool.endswith("-opt") else file
            status = subprocess.call(command, stdout=results, stderr=file)
        run = Run(time.perf_counter() - start, log.read_text())
        if status != 0:
            sys.exit(f"{tool} failed:\n{run.output[:2000]}")
        return run

    def repeat(self, tool: str, *args: str | Path) -> list[Run]:
        return [self.run(tool, *args) for _ in range(self.repeats)]


def seconds_of_children() -> float:
    """The processor time of all child processes that have ended so far."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
