"""Hand all arguments to guard-fuzz."""

import os
import signal
from typing import NoReturn

from mlir_guard._errors import ToolError
from mlir_guard._findings import printable
from mlir_guard._tool import find_guard_opt


def execute(arguments: list[str]) -> NoReturn:
    tool = find_guard_opt().resolve().with_name("guard-fuzz")
    # Python ignores it, and guard-fuzz would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    try:
        os.execv(tool, [str(tool), *arguments])
    except OSError as error:
        raise ToolError(printable(f"cannot run {tool}: {error.strerror}")) from error
