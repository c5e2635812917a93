"""Lets `check` take the models of frameworks, by checking what their frontends make of them."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

from mlir_guard._cli.batch import Checked, Checkers, as_checked
from mlir_guard._diff import formats, limits_of
from mlir_guard._diff.compilers import Workspace
from mlir_guard._diff.failure import Failure
from mlir_guard._diff.inputs import make_up
from mlir_guard._diff.subject import MAX_ATTEMPTS, Subject
from mlir_guard._diff.verdict import report_failure
from mlir_guard._errors import GuardError
from mlir_guard._findings import Finding, Location
from mlir_guard._options import Given, check_flags
from mlir_guard._source import SUFFIXES
from mlir_guard._tool import scratch_folder


def frontend_of(path: Path) -> formats.Format | None:
    """None for what guard-opt reads by itself."""
    return None if path.suffix.lower() in SUFFIXES else formats.format_of(path)


def _lower(path: Path, workspace: Workspace) -> Path:
    """A dynamic extent gets a size, since frontends need one."""
    _, form = formats.open_model(path, None, workspace.folder)
    assert form
    with closing(Subject(path, form, form.routes[0], workspace, lambda _: None)) as subject:
        feeds = next(make_up(subject.graph.inputs, seed=0, trials=1))
        outputs, failures = dict.fromkeys(subject.graph.results), []
        for attempt in range(MAX_ATTEMPTS):
            try:
                lowered = subject.lower(feeds, outputs, attempt)
            except Failure as failure:
                failures.append(failure)
                continue
            # A made-up input must not become a constant that a rule then objects to.
            if lowered and len(lowered.arguments) == len(feeds):
                return lowered.path
        raise failures[0]


class ModelCheckers(Checkers):
    """Hands all other files to `plain`."""

    def __init__(self, plain: Checkers, given: Given, wants_sarif: bool) -> None:
        super().__init__([], wants_sarif)
        self._plain, self._limits, self._named = plain, limits_of(given), given["paths"]
        own = {"upgrade": True, "argmax_skips_nan": bool(given["argmax_skips_nan"])}
        flags = check_flags({**given, **own, "tool": None, "tool_arg": ()})
        self._lowered = Checkers(flags, wants_sarif=False)
        self._records = Checkers(["--batch-of-records"], wants_sarif)

    def check(self, path: Path) -> Checked:
        if not frontend_of(path):
            return self._plain.check(path)
        whole, is_read = Location(str(path), 0, 0), False
        with scratch_folder() as folder:
            try:
                checked = self._lowered.check(_lower(path, Workspace(folder, self._limits)))
                findings, is_read = checked.findings, checked.is_read
            except Failure as failure:
                findings = [report_failure(failure, whole)]
            except GuardError as error:
                findings = [Finding("error", str(error))]
        if not is_read and path not in self._named:
            # Nobody may have meant it for this frontend.
            findings = [
                replace(f, severity="remark", kind="not-checked", unchecked="all") for f in findings
            ]
        # Their lines are those of a file that is gone.
        moved = (
            replace(f, location=whole, notes=tuple(replace(n, location=whole) for n in f.notes))
            for f in findings
        )
        return replace(as_checked(self._records, path, moved), is_read=is_read)

    def stop(self) -> None:
        for checkers in self._plain, self._lowered, self._records:
            checkers.stop()

    def close(self) -> None:
        for checkers in self._plain, self._lowered, self._records:
            checkers.close()
