"""Checks many files with a few processes of guard-opt, since each takes long to start."""

import json
import os
import subprocess
import threading
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from mlir_guard._errors import ToolError
from mlir_guard._findings import Finding, printable, read_finding, write_finding
from mlir_guard._tool import child_environment, find_guard_opt, input_argument, scratch_file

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

    def _refusal(self) -> list[str]:
        """What guard-opt says if it does not even start, as with a plugin that it cannot load."""
        try:
            run = subprocess.run(
                self._command, input=b"", capture_output=True, env=child_environment(), check=False
            )
        except OSError:
            return []
        said = run.stderr.decode(errors="replace").removeprefix("error: ")
        return said.splitlines() if run.returncode == 1 else []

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
            raise ToolError("\n".join(map(printable, self._refusal() or [message]))) from error
        return Checked(path, report, sarif, is_read)

    def stop(self) -> None:
        for process in self._processes:
            process.kill()

    def close(self) -> None:
        for process in self._processes:
            with process:
                process.kill()


def as_checked(records: Checkers, path: Path, findings: Iterable[Finding]) -> Checked:
    """`records` reads a batch of those. It adds the fingerprints, and writes SARIF."""
    record = {"input": str(path), "lines": {}, "findings": [*map(write_finding, findings)]}
    with scratch_file(json.dumps(record).encode()) as file:
        return replace(records.check(file), path=path)


class ToolCheckers(Checkers):
    """Has guard-wrap run another project's tool on each file."""

    def __init__(self, flags: list[str], command: list[str], wants_sarif: bool) -> None:
        super().__init__([], wants_sarif)
        self._wrapper = [str(find_guard_opt().resolve().with_name("guard-wrap")), *flags]
        self._tool = command

    def _report(self, name: str, form: str) -> Json:
        with scratch_file() as report:
            file = f"/proc/{os.getpid()}/fd/{report.name}"
            reporting = [f"--diagnostics-format={form}", f"--diagnostics-file={file}"]
            command = [*self._wrapper, *reporting, "--", *self._tool, name, "-o", os.devnull]
            nowhere = subprocess.DEVNULL
            with subprocess.Popen(
                command, stdin=nowhere, stdout=nowhere, stderr=nowhere, env=child_environment()
            ) as process:
                self._processes.append(process)
            found: Json = json.loads(report.read_bytes())
            return found

    def check(self, path: Path) -> Checked:
        try:
            if not path.is_file() and path.exists():
                raise ValueError("with --tool, it must be a plain file")
            name = _name_for_a_child(path)
            report = self._report(name, "json")
            sarif = self._report(name, "sarif") if self._wants_sarif else None
        except (OSError, ValueError) as error:
            message = f"{self._wrapper[0]} gave no report on '{path}': {error}"
            raise ToolError(printable(message)) from error
        findings = map(read_finding, report["findings"])
        return Checked(path, report, sarif, not any(f.is_error and not f.kind for f in findings))
