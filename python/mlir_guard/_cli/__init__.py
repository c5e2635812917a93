"""The mlir-guard command."""

import argparse
import io
import os
import signal
import sys
from collections.abc import Callable, Sequence

from mlir_guard._cli import check, diff, fuzz, report, run, signals
from mlir_guard._errors import CompileError, FindingWarning, GuardError
from mlir_guard._launch import become
from mlir_guard._tool import find_guard_opt


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="mlir-guard", description="Checks and runs MLIR models.")
    parser.add_argument("--version", action="store_true", help="show Guard's version and MLIR's")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    check.configure(commands.add_parser("check", help=check.__doc__, description=check.__doc__))
    run.configure(commands.add_parser("run", help=run.__doc__, description=run.__doc__))
    diff.configure(commands.add_parser("diff", help=diff.__doc__, description=diff.__doc__))
    report.configure(commands.add_parser("report", help=report.__doc__, description=report.__doc__))
    commands.add_parser("fuzz", help=fuzz.__doc__)
    return parser


def _prepare_streams() -> None:
    """Python has None for a closed one. Writing to this stand-in fails as it should."""
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    sys.stderr = sys.stderr or io.StringIO()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def _execute(words: list[str]) -> int:
    # Ahead of argparse, which would take --help for itself.
    if words[:1] == ["fuzz"]:
        fuzz.execute(words[1:])
    if words[:1] == ["--version"]:
        become(find_guard_opt(), ["--version"])
    args = _parser().parse_args(words)
    status: int = args.execute(args)
    return status


def main(argv: Sequence[str] | None = None) -> int:
    """Returns 0 without errors and 1 with. A wrong command line exits with 2."""
    return guarded(lambda: _execute(list(sys.argv[1:] if argv is None else argv)), "mlir-guard")


def guarded(command: Callable[[], int], program: str) -> int:
    """Turns whatever ends the command into a message and a status."""
    _prepare_streams()
    try:
        with signals.unwinding():
            status = command()
        sys.stdout.flush()
        return status
    except (CompileError, FindingWarning) as error:
        print(error, file=sys.stderr)
    except GuardError as error:
        print(f"{program}: error: {error}", file=sys.stderr)
    except KeyboardInterrupt as interrupt:
        return 128 + getattr(interrupt, "number", signal.SIGINT)
    except OSError as error:
        # Any other file gives a GuardError. A reader that has had enough needs no message.
        if not isinstance(error, BrokenPipeError):
            print(f"{program}: error: cannot write the output: {error.strerror}", file=sys.stderr)
        # Python flushes once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 1
