"""Replaces this process by one of Guard's programs."""

import os
import signal
import sys
from pathlib import Path
from typing import NoReturn

from mlir_guard._errors import ToolError
from mlir_guard._findings import printable
from mlir_guard._tool import PACKAGE


def become(tool: Path, arguments: list[str]) -> NoReturn:
    # Python ignores it, and the program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    try:
        os.execv(tool, [str(tool), *arguments])
    except OSError as error:
        raise ToolError(printable(f"cannot run {tool}: {error.strerror}")) from error


def _become_bundled(name: str) -> NoReturn:
    try:
        become(PACKAGE / "bin" / name, sys.argv[1:])
    except ToolError as error:
        sys.exit(f"error: {error}")


def guard_opt() -> NoReturn:
    _become_bundled("guard-opt")


def guard_fuzz() -> NoReturn:
    _become_bundled("guard-fuzz")


def guard_wrap() -> NoReturn:
    _become_bundled("guard-wrap")
