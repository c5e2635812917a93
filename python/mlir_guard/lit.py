"""Compares values under a lit suite. docs/lit.md is the manual."""

import importlib
import os
import re
import shlex
from pathlib import Path
from typing import Any

from mlir_guard import _records as records
from mlir_guard._tool import find_guard_opt

#: What may stand ahead of a program in a RUN line, which lit starts with `%dbg(...)`.
_COMMAND_START = r"""(?:^|%dbg\([^)]*\)|[|;&(])\s*(?:(?:not|!|--crash|env|\w+=\S*)\s+)*"""


def observe(config: Any, tool: str, folder: str | os.PathLike[str], *options: str) -> None:
    """Has each RUN line start `tool` through guard-wrap, with `options`, to observe into `folder`.

    Call it last in lit.cfg.py. It removes the records of an earlier run of the suite.
    """
    destination = Path(folder).absolute()
    records.clear(destination)
    wrapper = find_guard_opt().resolve().with_name("guard-wrap")
    prefix = shlex.join([str(wrapper), f"--observe={destination}", *options, "--"])
    name = re.escape(Path(tool).name)
    # Another substitution may have made a path of it, and put that in quotes.
    program = rf"""(?:[^\s"'=]*/)?{name}|"(?:[^"]*/)?{name}"|'(?:[^']*/)?{name}'"""
    pattern = rf"({_COMMAND_START})({program})(?=\s|$)"
    replacement = r"\g<1>" + prefix.replace("\\", r"\\") + r" \g<2>"
    # lit is no dependency of the package, and is there whenever a config is.
    keep_groups = importlib.import_module("lit.TestingConfig").SubstituteCaptures
    config.substitutions.append((pattern, keep_groups(replacement)))
