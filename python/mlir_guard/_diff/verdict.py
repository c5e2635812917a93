"""What a comparison comes to."""

from dataclasses import dataclass, field

from mlir_guard._diff.failure import Failure
from mlir_guard._diff.graph import Node
from mlir_guard._findings import Finding, Location, Note
from mlir_guard._types import Array


@dataclass(frozen=True)
class Diff:
    """It is true if all results were compared, and agree."""

    findings: list[Finding]
    #: What the compiled model gave for your inputs, if that agrees.
    results: list[Array] = field(default_factory=list, repr=False)
    #: The reduced module, if one was asked for and the compiler is at fault.
    reproducer: bytes = field(default=b"", repr=False)

    @property
    def agrees(self) -> bool:
        is_compared = any(finding.kind == "summary" for finding in self.findings)
        return is_compared and not any(finding.is_error for finding in self.findings)

    def __bool__(self) -> bool:
        return self.agrees

    def __str__(self) -> str:
        return "\n".join(map(str, self.findings))


def report_failure(failure: Failure, place: Location, node: Node | None = None) -> Finding:
    """`place` stands in for the location that a node lacks."""
    place = node.location or place if node else place
    return Finding(
        "error",
        f"{failure.who} {failure.deed}" + (f" on '{node.op}'" if node else ""),
        kind=failure.kind,
        location=place,
        node=node.outputs[0] if node else None,
        op=node.op if node else None,
        notes=tuple(Note(line, place) for line in failure.lines),
    )
