"""Finds the files to check, and accounts for the models that it passes over."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

from mlir_guard._cli.frontends import frontend_of
from mlir_guard._diff.formats import format_of
from mlir_guard._errors import FileError
from mlir_guard._findings import printable
from mlir_guard._source import SUFFIXES

OTHER_MODELS = (
    *(".h5", ".keras", ".mlmodel", ".ort", ".pb", ".pt", ".pte"),
    *(ir + packed for ir in SUFFIXES for packed in (".bz2", ".gz", ".xz", ".zip", ".zst")),
)


@dataclass
class Found:
    files: list[Path] = field(default_factory=list)
    excluded: list[Path] = field(default_factory=list)
    #: With the reason for each.
    skipped: dict[Path, str] = field(default_factory=dict)


def _walk(top: Path, named: list[Path], takes_models: bool) -> Iterator[tuple[Path, str]]:
    """Gives each model under `top`, and the reason if it cannot be checked."""
    unreadable: list[OSError] = []
    for folder, folders, names in os.walk(top, onerror=unreadable.append):
        for path in (Path(folder, name) for name in folders):
            target = Path(os.path.realpath(path))
            if os.path.islink(path) and not any(map(target.is_relative_to, named)):  # noqa: PTH114
                yield path, "it is a link to a folder, which is followed only if you name it"
        for path in (Path(folder, name) for name in names):
            if path.name.lower().endswith(OTHER_MODELS):
                yield path, "Guard does not read this format; convert or unpack it first"
            elif format_of(path) and not takes_models:
                yield path, "the program of --tool reads only MLIR; check it without that"
            elif (form := frontend_of(path)) and form.runs_code:
                yield path, "loading it can run code, so it is read only if you name it"
            elif form and (missing := form.describe_missing()):
                yield path, missing
            elif form or path.name.lower().endswith(SUFFIXES):
                is_special = os.path.exists(path) and not path.is_file()  # noqa: PTH110
                yield (
                    path,
                    "it is a pipe or a device, which is read only if you name it" * is_special,
                )
    # Such a folder is checked as a file, and so becomes an error.
    yield from ((Path(error.filename), "") for error in unreadable)


def _is_excluded(path: Path, globs: list[str], root: Path) -> bool:
    """A glob matches the name or the path of the file, or of a folder that holds it."""
    paths = [path, *(Path(os.path.relpath(path, start)) for start in (root, os.curdir))]
    holders = [holder for each in paths for holder in (each, *each.parents) if holder.name]
    names = {str(holder) for holder in holders} | set(paths[1].parts) - {os.pardir}
    return any(fnmatchcase(name, os.path.normpath(glob)) for name in names for glob in globs)


def _nothing(message: str, skipped: dict[Path, str]) -> FileError:
    lines = [message, *(f"not checked: {path}: {reason}" for path, reason in skipped.items())]
    return FileError("\n".join(map(printable, lines)))


def find(paths: list[Path], exclude: list[str], root: Path, takes_models: bool) -> Found:
    """Raises FileError if that leaves nothing to check."""
    found = Found()
    named = [Path(os.path.realpath(path)) for path in paths]
    for top in paths:
        is_folder = os.path.isdir(top)  # noqa: PTH112 (Path.is_dir raises for some paths)
        models = dict(sorted(_walk(top, named, takes_models))) if is_folder else {top: ""}
        if all(models.values()):
            raise _nothing(
                f"there is no .mlir or .mlirbc file under '{top}', nor a model that Guard can read",
                models,
            )
        for path, reason in models.items():
            if exclude and _is_excluded(path, exclude, root):
                found.excluded.append(path)
            elif reason:
                found.skipped[path] = reason
            else:
                found.files.append(path)
    if not found.files:
        raise _nothing("nothing was checked: every file is excluded", found.skipped)
    found.files = list({os.path.realpath(file): file for file in found.files}.values())
    return found
