"""The options of `mlir-guard check` that a project keeps in a file."""

import argparse
import os
import sys
from pathlib import Path
from typing import Any

from mlir_guard._errors import ArgumentValueError, file_errors
from mlir_guard._findings import printable
from mlir_guard._option_table import CHECK_COMMAND, options_of

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

FILE = "mlir-guard.toml"
#: What marks the root of a repository.
MARKERS = (".git", ".hg", ".jj", ".sl", ".svn")
#: For a setting of each type: the types that the file may give, and their name for an error.
ACCEPTED: dict[type, tuple[tuple[type, ...], str]] = {
    str: ((str,), "a string"),
    list: ((list,), "a list of strings"),
    bool: ((bool,), "true or false"),
    int: ((int,), "a whole number"),
    float: ((int, float), "a number"),
}
KINDS = {"baseline": str, "exclude": list} | {
    option.name: option.kind.python for option in options_of(CHECK_COMMAND)
}


def _read(path: Path) -> dict[str, Any] | None:
    with file_errors("read", path):
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    if path.name != "pyproject.toml":
        return table
    tools = table.get("tool")
    own = tools.get("mlir-guard") if isinstance(tools, dict) else None
    return own if isinstance(own, dict) else None


def candidates() -> list[Path]:
    """The files that may hold the settings, nearest first."""
    found: list[Path] = []
    with file_errors("read", os.curdir):
        for folder in (Path.cwd(), *Path.cwd().parents):
            found += filter(os.path.isfile, (folder / FILE, folder / "pyproject.toml"))
            if any(os.path.lexists(folder / marker) for marker in MARKERS):
                break
    return found


def _find() -> tuple[Path, dict[str, Any]]:
    for path in candidates():
        if (table := _read(path)) is None:
            continue
        # Settings can load plugins and run passes.
        if {path.lstat().st_uid, path.stat().st_uid} != {os.geteuid()}:
            message = f"'{path}' belongs to another user; if you trust it, name it with --config"
            raise ArgumentValueError(printable(message))
        print(printable(f"mlir-guard: using the settings in '{path}'"), file=sys.stderr)
        return path, table
    return Path(FILE), {}


def apply(args: argparse.Namespace) -> Path:
    """Fills in what the command line leaves open. Returns the folder that paths start from."""
    path, table = (args.config, _read(args.config)) if args.config else _find()
    if table is None:
        raise ArgumentValueError(printable(f"'{path}' has no table [tool.mlir-guard]"))
    for key, value in table.items():
        if key not in KINDS:
            known = ", ".join(sorted(KINDS))
            raise ArgumentValueError(printable(f"'{path}' has no setting {key!r}; it has {known}"))
        types, description = ACCEPTED[KINDS[key]]
        items = value if isinstance(value, list) else []
        if type(value) not in types or not all(isinstance(item, str) for item in items):
            raise ArgumentValueError(printable(f"in '{path}', {key} must be {description}"))
        name = key.replace("-", "_")
        given = getattr(args, name)
        if key == "inputs":
            args.inputs = given or [path.parent / item for item in items]
        elif isinstance(value, list):
            given[:0] = [path.parent / item for item in items] if key == "plugin" else items
        elif given is None:
            setattr(args, name, path.parent / value if key == "baseline" else value)
    return path.parent
