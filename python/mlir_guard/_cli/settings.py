"""The options of `mlir-guard check` that a project keeps in a file."""

import argparse
import sys
from pathlib import Path
from typing import Any

from mlir_guard._errors import ArgumentValueError, file_errors
from mlir_guard._findings import printable

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

FILE = "mlir-guard.toml"
#: The types of each setting, and their name for an error.
KINDS: dict[str, tuple[tuple[type, ...], str]] = {
    **dict.fromkeys(("baseline", "before", "pipeline"), ((str,), "a string")),
    **dict.fromkeys(("disable", "enable", "exclude", "plugin"), ((list,), "a list of strings")),
    **dict.fromkeys(
        ("allow-unregistered-dialect", "upgrade", "warnings-as-errors"), ((bool,), "true or false")
    ),
    "timeout": ((int, float), "a number"),
}


def _read(path: Path) -> dict[str, Any] | None:
    with file_errors("read", path):
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    if path.name != "pyproject.toml":
        return table
    tools = table.get("tool")
    own = tools.get("mlir-guard") if isinstance(tools, dict) else None
    return own if isinstance(own, dict) else None


def _find() -> tuple[Path, dict[str, Any]]:
    for folder in (Path.cwd(), *Path.cwd().parents):
        for path in (folder / FILE, folder / "pyproject.toml"):
            if path.is_file() and (table := _read(path)) is not None:
                return path, table
    return Path(FILE), {}


def apply(args: argparse.Namespace) -> Path:
    """Fills in what the command line leaves open. Returns the folder that paths start from."""
    path, table = (args.config, _read(args.config) or {}) if args.config else _find()
    for key, value in table.items():
        if key not in KINDS:
            known = ", ".join(sorted(KINDS))
            raise ArgumentValueError(printable(f"'{path}' has no setting {key!r}; it has {known}"))
        types, description = KINDS[key]
        items = value if isinstance(value, list) else []
        if type(value) not in types or not all(isinstance(item, str) for item in items):
            raise ArgumentValueError(printable(f"in '{path}', {key} must be {description}"))
        name = key.replace("-", "_")
        given = getattr(args, name)
        if isinstance(value, list):
            given[:0] = [path.parent / item for item in items] if key == "plugin" else items
        elif given is None or given is False:
            setattr(args, name, path.parent / value if key == "baseline" else value)
    return path.parent
