"""Checks many files with a few processes of guard-opt, since each takes long to start."""

import json
import os
import subprocess
import threading
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mlir_guard._errors import ToolError
from mlir_guard._findings import Finding, printable, read_finding
from mlir_guard._tool import child_environment, find_guard_opt, input_argument

Json = dict[str, Any]


@dataclass
class Checked:
    """The reports on one file. Their findings and results are in the same order."""

    path: Path
    report: Json
    sarif: Json | None
    #: Whether it got through the parser and the verifier, to the rules.
    is_read: bool
    #: Those that a baseline has taken out of the reports.
    known: list[Finding] = field(default_factory=list)

    @property
    def findings(self) -> list[Finding]:
        return [read_finding(entry) for entry in self.report["findings"]]


def _name_for_a_child(path: Path) -> str:
    """It has other descriptors than this process."""
    name = "/dev/fd/0" if str(path) == "/dev/stdin" else str(path)
    if name.startswith("/dev/fd/"):
        return f"/proc/{os.getpid()}/fd/{name.removeprefix('/dev/fd/')}"
    return input_argument(path)


class Checkers:
    """Each thread that calls `check` gets a process of its own."""

    def __init__(self, flags: list[str], wants_sarif: bool) -> None:
        report = f"--diagnostics-format={'sarif' if wants_sarif else 'json'}"
        self._command = [str(find_guard_opt()), "--batch", report, *flags]
        self._wants_sarif = wants_sarif
        self._own = threading.local()
        self._processes: list[subprocess.Popen[bytes]] = []

    def _start(self) -> subprocess.Popen[bytes]:
        pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
        # Or each of its children would look up the same symbols again.
        environment = child_environment() | {"LD_BIND_NOW": "1"}
        process = subprocess.Popen(
            self._command, stdin=pipe, stdout=pipe, stderr=nowhere, env=environment
        )
        self._processes.append(process)
        return process

    def check(self, path: Path) -> Checked:
        try:
            process = self._own.process = getattr(self._own, "process", None) or self._start()
            assert process.stdin and process.stdout
            name = os.fsencode(_name_for_a_child(path))
            os.write(process.stdin.fileno(), name + b"\0")
            lines = [process.stdout.readline() for _ in range(2 + self._wants_sarif)]
            if name.startswith(b"/proc/"):
                lines = [line.replace(name, os.fsencode(path)) for line in lines]
            report = json.loads(lines[0])
            sarif = json.loads(lines[1]) if self._wants_sarif else None
            is_read = json.loads(lines[-1])
        except (OSError, ValueError) as error:
            message = f"{self._command[0]} gave no report on '{path}': {error}"
            raise ToolError(printable(message)) from error
        return Checked(path, report, sarif, is_read)

    def stop(self) -> None:
        for process in self._processes:
            process.kill()

    def close(self) -> None:
        for process in self._processes:
            with process:
                process.kill()
