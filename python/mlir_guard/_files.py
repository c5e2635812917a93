"""Writes a file whole or not at all, and never over an input."""

import os
import shutil
import stat
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from mlir_guard._errors import FileError, file_errors
from mlir_guard._findings import printable


def identify(path: Path) -> object:
    """Equal for all names of a file, even of one that is yet to be made, but not of a stream."""
    with file_errors("find", path):
        try:
            status = path.stat()
        except OSError:
            return os.path.realpath(path)
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else object()


def refuse_overwriting(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Raises FileError if an output is an input, or another output."""
    taken = {identify(path): f"the input '{path}'" for path in inputs}
    for path in outputs:
        if victim := taken.get(file := identify(path)):
            message = f"the output '{path}' would overwrite {victim}; name another file"
            raise FileError(printable(message))
        taken[file] = f"the output '{path}'"


@contextmanager
def replace_file(path: Path) -> Iterator[BinaryIO]:
    """If the block fails, an existing file stays as it was. A link, pipe or device stays one."""
    with file_errors("write", path):
        if path.exists() and not path.is_file():
            with path.open("wb") as file:
                yield file
            return
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".{uuid.uuid4().hex}.part")
        try:
            with draft.open("wb") as file:
                yield file
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
