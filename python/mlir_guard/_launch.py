"""Replaces this process by one of Guard's programs."""

import os
import signal
import sys
from pathlib import Path
from typing import NoReturn

from mlir_guard._errors import ToolError
from mlir_guard._findings import printable


def become(tool: Path, arguments: list[str]) -> NoReturn:
    # Python ignores it, and the program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    # For guard-fuzz --compiler.
    os.environ.setdefault("GUARD_PYTHON", sys.executable)
    try:
        os.execv(tool, [str(tool), *arguments])
    except OSError as error:
        raise ToolError(printable(f"cannot run {tool}: {error.strerror}")) from error
