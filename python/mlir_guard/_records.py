"""Reads the folder of guard-wrap --observe. lib/Report/Record.cpp writes its files."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mlir_guard._errors import FileError, file_errors
from mlir_guard._findings import printable, read_finding

RECORD_VERSION = 1


@dataclass
class Observed:
    """All runs on one input."""

    path: Path
    runs: int = 0
    same: int = 0
    proved: int = 0
    refused: int = 0
    #: By reason.
    not_checked: Counter[str] = field(default_factory=Counter)
    #: For some of those reasons, a few of the functions that they apply to.
    functions: dict[str, list[str]] = field(default_factory=dict)
    #: By what they say and where, so that two runs which show one fault give one finding.
    findings: dict[tuple[int, int, str, str], dict[str, Any]] = field(default_factory=dict)
    #: The text of those lines that have a finding, by their number.
    lines: dict[str, str] = field(default_factory=dict)

    def add(self, record: dict[str, Any]) -> None:
        self.runs += 1
        self.same += record["same"]
        self.proved += record["proved"]
        self.refused += record["refused"]
        self.not_checked.update(record["not_checked"])
        self.functions = record["functions"] | self.functions
        self.lines |= record["lines"]
        for entry in record["findings"]:
            for holder in (entry, *entry["notes"]):
                if holder["location"] and holder["location"]["file"] == record["input"]:
                    holder["location"]["file"] = str(self.path)
            finding = read_finding(entry)
            place = finding.location
            where = (place.line, place.column) if place else (0, 0)
            self.findings.setdefault((*where, finding.message, finding.function or ""), entry)

    def name_functions(self, reason: str) -> str:
        return ", ".join(f"@{name}" for name in self.functions.get(reason, []))

    def describe_unchecked(self) -> str:
        causes = ((n, why, self.name_functions(why)) for why, n in self.not_checked.most_common())
        return "; ".join(f"{n}: {why}" + f" ({names})" * bool(names) for n, why, names in causes)

    def as_record(self) -> bytes:
        findings = [self.findings[key] for key in sorted(self.findings)]
        record = {"input": str(self.path), "lines": self.lines, "findings": findings}
        return json.dumps(record).encode()


def find(folder: Path) -> list[Path]:
    with file_errors("read", folder):
        return sorted(path for path in folder.iterdir() if path.suffix == ".observed")


def clear(folder: Path) -> None:
    """Removes only what guard-wrap has put there."""
    for pattern in ("*.observed", f"{'[0-9a-f]' * 16}.help"):
        for path in folder.glob(pattern):
            with file_errors("remove", path):
                path.unlink(missing_ok=True)


def _shorten(name: str) -> Path:
    path, here = Path(name), Path.cwd()
    return path.relative_to(here) if path.is_relative_to(here) else path


def read(paths: Iterable[Path]) -> list[Observed]:
    inputs: dict[str, Observed] = {}
    for path in paths:
        with file_errors("read", path):
            record = json.loads(path.read_bytes())
        try:
            if record["version"] != RECORD_VERSION:
                raise FileError(printable(f"'{path}' was written by another version of Guard"))
            name = record["input"]
            inputs.setdefault(name, Observed(_shorten(name))).add(record)
        except (LookupError, TypeError, AttributeError) as error:
            raise FileError(printable(f"'{path}' is no record of guard-wrap --observe")) from error
    return [inputs[name] for name in sorted(inputs)]
