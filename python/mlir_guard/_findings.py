"""The entries of guard-opt's JSON report, as objects."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import Any, Literal


def printable(text: str) -> str:
    """Escapes what a terminal would act on. For names and paths from users' files."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


@dataclass(frozen=True)
class Location:
    """A line or column of 0 is not known."""

    file: str | None
    line: int
    column: int

    def __str__(self) -> str:
        return f"{printable(self.file or '<unknown>')}:{self.line}:{self.column}"


def describe(
    location: Location | None, message: str, node: str | None = None, rule: str | None = None
) -> str:
    """One line, laid out as guard-opt's diagnostics are."""
    return printable(
        (f"{location}: " if location else "")
        + message
        + (f' (node "{node}")' if node and f'"{node}" is ' not in message else "")
        + (f" [{rule}]" if rule else "")
    )


@dataclass(frozen=True)
class Note:
    message: str
    location: Location | None = None


@dataclass(frozen=True)
class Finding:
    """One diagnostic. docs/reports.md explains the fields; `kind` is its `class`."""

    severity: Literal["error", "warning", "remark"]
    message: str
    rule: str | None = None
    kind: str | None = None
    location: Location | None = None
    node: str | None = None
    op: str | None = None
    pass_name: str | None = None
    pattern: str | None = None
    at_fault: Literal["input", "pass", "unknown"] = "unknown"
    notes: tuple[Note, ...] = ()
    fingerprint: str | None = None
    unchecked: Literal["some", "all"] | None = None
    function: str | None = None
    #: Of a summary: what a proof covers, and for how many functions there is such a proof.
    proved: tuple[tuple[str, int], ...] = ()

    @property
    def is_error(self) -> bool:
        return self.severity == "error"

    def __str__(self) -> str:
        first = describe(self.location, f"{self.severity}: {self.message}", self.node, self.rule)
        notes = (describe(note.location, f"note: {note.message}") for note in self.notes)
        return "\n".join([first, *notes])


def _read_location(entry: dict[str, Any] | None) -> Location | None:
    return Location(entry["file"], entry["line"], entry["column"]) if entry else None


def read_finding(entry: dict[str, Any]) -> Finding:
    return Finding(
        severity=entry["severity"],
        message=entry["message"],
        rule=entry["rule"],
        kind=entry["class"],
        location=_read_location(entry["location"]),
        node=entry["node"],
        op=entry["op"],
        pass_name=entry["pass"],
        pattern=entry["pattern"],
        at_fault=entry["at_fault"],
        notes=tuple(Note(n["message"], _read_location(n["location"])) for n in entry["notes"]),
        fingerprint=entry.get("fingerprint"),
        unchecked=entry.get("unchecked"),
        function=entry.get("function"),
        proved=tuple(entry.get("proved", {}).items()),
    )


def write_finding(finding: Finding) -> dict[str, Any]:
    entry = asdict(finding)
    entry["class"], entry["pass"] = entry.pop("kind"), entry.pop("pass_name")
    return entry | {"proved": dict(finding.proved)}
