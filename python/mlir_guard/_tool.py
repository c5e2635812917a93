"""Finds guard-opt, and runs it."""

import fcntl
import json
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from mlir_guard._errors import ToolError, file_errors
from mlir_guard._findings import Finding, printable, read_finding

PACKAGE = Path(__file__).resolve().parent
REPORT_VERSION = 1


def _candidates() -> Iterator[str]:
    checkout = PACKAGE.parent.parent
    if (checkout / "tools/guard-opt").is_dir():
        # The newest release first.
        yield from sorted(map(str, checkout.glob("build/[0-9][0-9]/bin/guard-opt")), reverse=True)
    else:
        # Beside the package after `pip install --target`, and else in the prefix.
        for up in ("..", "../../../.."):
            yield os.path.normpath(PACKAGE / up / "bin/guard-opt")
    yield "guard-opt"


def find_guard_opt() -> Path:
    if chosen := os.environ.get("GUARD_OPT"):
        if found := shutil.which(chosen):
            return Path(found).absolute()
        raise ToolError(f"GUARD_OPT is {chosen!r}, which is not a program")
    for candidate in _candidates():
        if found := shutil.which(candidate):
            return Path(found).absolute()
    raise ToolError(
        "guard-opt is missing: build it with utils/build, then put it on PATH or set GUARD_OPT"
    )


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with (
        file_errors("work in the folder for temporary files,", "$TMPDIR"),
        tempfile.TemporaryDirectory(prefix="mlir-guard-") as folder,
    ):
        yield Path(folder)


@contextmanager
def scratch_file(content: bytes = b"") -> Iterator[Path]:
    """It is in no folder, so no signal can leave it behind. `run_guard_opt` can hand it on."""
    with (
        file_errors("work in the folder for temporary files,", "$TMPDIR"),
        tempfile.TemporaryFile() as file,
    ):
        file.write(content)
        file.flush()
        # A child has its own standard streams, and one of ours may be closed.
        with os.fdopen(fcntl.fcntl(file, fcntl.F_DUPFD_CLOEXEC, 3), "rb") as copy:
            yield Path(f"/dev/fd/{copy.fileno()}")


@dataclass(frozen=True)
class Outcome:
    findings: list[Finding]
    output: bytes


def read_report(path: Path) -> list[Finding] | None:
    try:
        report = json.loads(path.read_bytes())
        if report["version"] != REPORT_VERSION:
            return None
        return [read_finding(entry) for entry in report["findings"]]
    except (OSError, ValueError, LookupError, TypeError):
        return None


def child_environment() -> dict[str, str]:
    """Guard's programs end with the process that this names, even if that is killed."""
    return os.environ | {"GUARD_PARENT": str(os.getpid())}


def input_argument(source: Path | bytes) -> str:
    if isinstance(source, bytes):
        return "-"
    # These would start an option, or name a file of options.
    return f"./{source}" if str(source).startswith(("-", "@")) else str(source)


def run_guard_opt(
    source: Path | bytes,
    flags: Sequence[str],
    foreign: Sequence[str] = (),
    scratch: Sequence[Path] = (),
) -> Outcome:
    """The run has succeeded unless one of the findings is an error.

    With `foreign`, a tool and its arguments, it is guard-wrap that runs and takes `flags`.
    `scratch` has the scratch files that `flags` name.
    """
    tool = find_guard_opt().resolve().with_name("guard-wrap") if foreign else find_guard_opt()
    with scratch_file() as report, scratch_file() as output:
        reporting = ["--diagnostics-format=json", f"--diagnostics-file={report}"]
        files = [input_argument(source), "-o", str(output)]
        rest = ["--", *foreign, *files] if foreign else files
        try:
            process = subprocess.run(
                [tool, *flags, *reporting, *rest],
                input=source if isinstance(source, bytes) else b"",
                capture_output=True,
                env=child_environment(),
                pass_fds=[int(path.name) for path in (report, output, *scratch)],
                check=False,
            )
        except (OSError, ValueError) as error:
            raise ToolError(printable(f"cannot run {tool}: {error}")) from error
        findings = read_report(report)
        if findings is not None and any(finding.is_error for finding in findings):
            return Outcome(findings, b"")
        if findings is not None and process.returncode == 0:
            return Outcome(findings, output.read_bytes())
    said = process.stderr.decode(errors="replace")[-2000:].splitlines()
    headline = f"{tool} ended with status {process.returncode} and no usable report"
    raise ToolError("\n".join(map(printable, [headline, *said])))
