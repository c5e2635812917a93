"""Finds the TOSA standard's translator, which guard-opt runs on a .tosa file."""

import os
import shutil
import sys
from pathlib import Path

TRANSLATOR = "tosa-translate"


def find_translator() -> str:
    """The bare name if it is missing, which is an error only once a file needs it."""
    # pip puts it beside Python, and an environment that is not activated is not on PATH.
    folders = [*os.get_exec_path(), str(Path(sys.executable or ".").parent)]
    return shutil.which(TRANSLATOR, path=os.pathsep.join(folders)) or TRANSLATOR
