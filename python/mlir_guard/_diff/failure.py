"""How a frontend, a compiler or a reference has failed."""

import re
import signal
from collections.abc import Sequence

from mlir_guard._diff.graph import Lowered
from mlir_guard._errors import GuardError
from mlir_guard._findings import Finding

#: A place in a temporary file, which is gone by the time that anyone reads of it.
SCRATCH = r"[^\s'\"]*/mlir-guard-\w+/(\S*:\d+:\d+: |[^\s'\"]*/)?"
MAX_LINES, MAX_LINE_LENGTH = 4, 400


class Failure(GuardError):
    """`kind` is a class of the reports."""

    def __init__(
        self,
        deed: str,
        said: str = "",
        kind: str = "failure",
        findings: Sequence[Finding] = (),
        tensor: str | None = None,
    ) -> None:
        super().__init__(deed)
        self.deed, self.said, self.kind, self.findings = deed, said, kind, findings
        #: The name in the location of the op that it has failed on.
        self.tensor = tensor
        #: What has failed, as the subject of a sentence.
        self.who = ""
        #: How far the model has got: 0 to the frontend, 1 to the compiler, 2 to its run.
        self.stage = 0
        #: The program, if it is its run that has failed.
        self.lowered: Lowered | None = None

    @property
    def is_undefined(self) -> bool:
        """Whether a run-time check of Guard's has stopped the program."""
        return self.kind == "undefined"

    @property
    def lines(self) -> list[str]:
        """The gist of what it said: its errors, or else its last words, without a stack."""
        lines = [re.sub(SCRATCH, "", line).strip() for line in self.said.splitlines()]
        lines = [line for line in lines if line and not re.match(r"#?\d+ +(0x|\S+ +0x)", line)]
        errors = [line for line in lines if "error" in line[:MAX_LINE_LENGTH].lower()]
        return [line[:MAX_LINE_LENGTH] for line in errors[:MAX_LINES] or lines[-MAX_LINES:]]


def timed_out(seconds: float) -> Failure:
    return Failure(f"did not finish in {seconds:g} s", kind="timeout")


def ended(status: int, said: str) -> Failure:
    """Of a process. A negative status is a signal."""
    if status >= 0:
        return Failure(f"failed with status {status}", said)
    name = next((one.name for one in signal.Signals if one == -status), f"signal {-status}")
    return Failure(f"crashed ({name})", said, "crash")
