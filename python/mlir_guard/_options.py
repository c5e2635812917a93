"""Turns keyword arguments into the flags of Guard's programs."""

import os
import re
from collections.abc import Iterable
from typing import Literal

from mlir_guard._errors import ArgumentTypeError, ArgumentValueError, file_errors
from mlir_guard._source import as_path

Names = str | Iterable[str]
PathLike = str | os.PathLike[str]
Paths = PathLike | Iterable[PathLike]
Repair = bool | Literal["unsafe"]


def _is_one_value(text: str) -> bool:
    """Anything else could end an option and start another. A pass has its own in braces."""
    while (shorter := re.sub(r"\{[^{}'\"]*\}", "", text)) != text:
        text = shorter
    return bool(re.fullmatch(r"[\w*?.,\[\]!-]*", text))


def list_option(option: str, names: Names) -> str:
    items = list(names) if isinstance(names, Iterable) and not isinstance(names, str) else [names]
    for item in items:
        if not isinstance(item, str) or not _is_one_value(item):
            raise ArgumentValueError(f"{option} takes names, not {item!r}", argument=option)
    return f"{option}={','.join(items)}"


def selection(enable: Names, disable: Names) -> list[str]:
    given = {"enable": enable, "disable": disable}
    return [list_option(option, names) for option, names in given.items() if names]


def limits(timeout: float | None, memory: int | None) -> list[str]:
    options = []
    for option, value, kinds in (("timeout", timeout, (int, float)), ("memory", memory, (int,))):
        if value is None:
            continue
        if isinstance(value, bool) or not isinstance(value, kinds) or not 0 <= value < 2**31:
            message = f"{option} must be a number of 0 or more, not {value!r}"
            raise ArgumentValueError(message, argument=option)
        options.append(f"{option}={value}")
    return options


def robust(timeout: float | None, memory: int | None, *options: str) -> str:
    return "--robust=" + " ".join([*limits(timeout, memory), *options])


def switches(**given: bool) -> list[str]:
    return [name.replace("_", "-") for name, is_on in given.items() if is_on]


def flags(*options: str, **given: bool) -> list[str]:
    return [f"--{option}" for option in (*options, *switches(**given))]


def repair_options(repair: Repair, enable: Names, disable: Names) -> str:
    if repair not in (True, "unsafe"):
        message = f"repair must be True, False or 'unsafe', not {repair!r}"
        raise ArgumentValueError(message, argument="repair")
    return " ".join(switches(unsafe=repair == "unsafe") + selection(enable, disable))


def pipeline_flag(first: str, pipeline: str) -> str:
    """`first` is a pass, or empty. `pipeline` may have builtin.module(...) around it."""
    if not isinstance(pipeline, str):
        message = f"pipeline must be a str, not {type(pipeline).__name__}"
        raise ArgumentTypeError(message, argument="pipeline")
    pipeline = pipeline.strip()
    if pipeline.startswith("builtin.module(") and pipeline.endswith(")"):
        pipeline = pipeline.removeprefix("builtin.module(").removesuffix(")").strip()
    return f"--pass-pipeline=builtin.module({','.join(filter(None, (first, pipeline)))})"


def plugin_flags(plugins: Paths) -> list[str]:
    """A plugin has an entry point for dialects, one for passes, or both."""
    found = []
    for path in map(as_path, [plugins] if isinstance(plugins, str | os.PathLike) else plugins):
        with file_errors("read", path):
            code = path.read_bytes()
        kinds = [k for k in ("Dialect", "Pass") if f"mlirGet{k}PluginInfo".encode() in code]
        if not kinds:
            raise ArgumentValueError(f"{str(path)!r} is no plugin of MLIR", argument="plugins")
        found += [f"--load-{kind.lower()}-plugin={path.absolute()}" for kind in kinds]
    return found


def tool_command(tool: Paths, **unsupported: object) -> list[str]:
    """`tool` is a program, or a program and its arguments."""
    for option, value in unsupported.items():
        if value:
            raise ArgumentValueError(f"{option} does not go with tool", argument=option)
    words = [tool] if isinstance(tool, str | os.PathLike) else list(tool)
    if not words or not all(isinstance(word, str | os.PathLike) for word in words):
        raise ArgumentTypeError("tool must be a path, or a list of words", argument="tool")
    return [os.fsdecode(word) for word in words]


def check_flags(
    *,
    before: Names | None = None,
    pipeline: str = "",
    upgrade: bool = False,
    enable: Names = (),
    disable: Names = (),
    warnings_as_errors: bool = False,
    plugins: Paths = (),
    allow_unregistered_dialects: bool = False,
    timeout: float | None = None,
    memory: int | None = None,
) -> list[str]:
    strictness = switches(warnings_as_errors=warnings_as_errors)
    options = ["max-per-rule=0", *selection(enable, disable), *strictness]
    if before is not None:
        options.append(list_option("before", before))
    elif not pipeline:
        options.append("usual-lowering")
    return [
        robust(timeout, memory, *strictness),
        *plugin_flags(plugins),
        pipeline_flag(f"tosa-preverify{{{' '.join(options)}}}", pipeline),
        *flags(tosa_upgrade=upgrade, allow_unregistered_dialect=allow_unregistered_dialects),
    ]
