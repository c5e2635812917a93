"""Turns keyword arguments into the flags of Guard's programs."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, Literal

from mlir_guard import _option_table as table
from mlir_guard._errors import ArgumentTypeError, ArgumentValueError, file_errors
from mlir_guard._source import as_path
from mlir_guard._tool import scratch_file
from mlir_guard._tosa import find_translator

Names = str | Iterable[str]
PathLike = str | os.PathLike[str]
Paths = PathLike | Iterable[PathLike]
Repair = bool | Literal["unsafe"]
#: The arguments of a function or a command, by keyword. Those that are missing are not set.
Given = Mapping[str, Any]


def _is_one_value(text: str) -> bool:
    """Anything else could end an option and start another. A pass has its own in braces."""
    while (shorter := re.sub(r"\{[^{}'\"]*\}", "", text)) != text:
        text = shorter
    return bool(re.fullmatch(r"[\w*?.,\[\]!-]*", text))


def _spell_list(option: table.Option, names: Any) -> str:
    items = list(names) if isinstance(names, Iterable) and not isinstance(names, str) else [names]
    for item in items:
        if not isinstance(item, str) or not _is_one_value(item):
            message = f"{option.keyword} takes names, not {item!r}"
            raise ArgumentValueError(message, argument=option.keyword)
    return ",".join(items)


def _spell_value(option: table.Option, value: Any) -> str:
    kind = option.kind
    if kind.python is list:
        # `readable_inputs` has made these fit.
        return ",".join(value) if option.name == "inputs" else _spell_list(option, value)
    least, end = kind.bounds
    if kind is table.ANSWER:
        is_valid, wanted = isinstance(value, bool), "True, False or None"
    else:
        is_number = isinstance(value, (int, kind.python)) and not isinstance(value, bool)
        is_valid, wanted = is_number and least <= value < end, f"a number of {least} or more"
    if not is_valid:
        message = f"{option.keyword} must be {wanted}, not {value!r}"
        raise ArgumentValueError(message, argument=option.keyword)
    return str(value).lower()


def spell(place: str, given: Given) -> list[str]:
    """Those of `given` that `place` takes, as `name` or `name=value`."""
    words = []
    for option in table.options_of(place):
        value = given.get(option.keyword)
        if option.kind is table.SWITCH:
            words += [option.name] * bool(value)
        # An empty `before` names no pass, which is not the default.
        elif value is not None and (option.kind.python is not list or option.otherwise or value):
            words.append(f"{option.name}={_spell_value(option, value)}")
    return words


@contextmanager
def readable_inputs(given: Given) -> Iterator[Given]:
    """The options of a pass cannot hold every path, so such a file is handed on as a copy."""
    with ExitStack() as copies:
        names = []
        for path in _paths(given.get("inputs") or ()):
            name = str(path)
            if not re.fullmatch(r"[\w./][\w./-]*", name) or name.startswith("/dev/"):
                with file_errors("read", path):
                    content = path.read_bytes()
                name = f"/proc/{os.getpid()}/fd/{copies.enter_context(scratch_file(content)).name}"
            names.append(name)
        yield {**given, "inputs": names}


def flags(*options: str, **switches: object) -> list[str]:
    on = [name.replace("_", "-") for name, is_on in switches.items() if is_on]
    return [f"--{option}" for option in (*options, *on)]


def guard_opt_flags(given: Given) -> list[str]:
    """For a run in robust mode."""
    own = spell(
        table.OPT,
        {"tosa_upgrade": given.get("upgrade"), "argmax_skips_nan": given.get("argmax_skips_nan")},
    )
    own.append(f"tosa-translate={find_translator()}")
    if words := _tool_command(given):
        own += [f"tool={words[0]}", *(f"tool-arg={word}" for word in words[1:])]
    return flags("robust=" + " ".join(spell(table.ROBUST, given)), *own)


def repair_options(given: Given) -> str:
    if (repair := given["repair"]) not in (True, "unsafe"):
        message = f"repair must be True, False or 'unsafe', not {repair!r}"
        raise ArgumentValueError(message, argument="repair")
    return " ".join(spell(table.REPAIR, {**given, "unsafe": repair == "unsafe"}))


def pipeline_flag(first: str, pipeline: str) -> str:
    """`first` is a pass, or empty. `pipeline` may have builtin.module(...) around it."""
    if not isinstance(pipeline, str):
        message = f"pipeline must be a str, not {type(pipeline).__name__}"
        raise ArgumentTypeError(message, argument="pipeline")
    pipeline = pipeline.strip()
    if pipeline.startswith("builtin.module(") and pipeline.endswith(")"):
        pipeline = pipeline.removeprefix("builtin.module(").removesuffix(")").strip()
    return f"--pass-pipeline=builtin.module({','.join(filter(None, (first, pipeline)))})"


def _paths(paths: Paths) -> list[Path]:
    return [*map(as_path, [paths] if isinstance(paths, str | os.PathLike) else paths)]


def plugin_flags(plugins: Paths) -> list[str]:
    """A plugin has an entry point for dialects, one for passes, or both."""
    found = []
    for path in _paths(plugins):
        with file_errors("read", path):
            code = path.read_bytes()
        kinds = [k for k in ("Dialect", "Pass") if f"mlirGet{k}PluginInfo".encode() in code]
        if not kinds:
            raise ArgumentValueError(f"{str(path)!r} is no plugin of MLIR", argument="plugins")
        found += [f"--load-{kind.lower()}-plugin={path.absolute()}" for kind in kinds]
    return found


def _tool_command(given: Given) -> list[str]:
    """`tool` is a program, or a program and its arguments. Empty if there is none."""
    tool, more = given.get("tool"), given.get("tool_arg") or ()
    if tool is None:
        if more:
            raise ArgumentValueError("--tool-arg needs --tool")
        return []
    words = [tool] if isinstance(tool, str | os.PathLike) else list(tool)
    if not words or not all(isinstance(word, str | os.PathLike) for word in words):
        raise ArgumentTypeError("tool must be a path, or a list of words", argument="tool")
    return [os.fsdecode(word) for word in (*words, *more)]


def runs_passes_in_tool(given: Given) -> bool:
    """Otherwise a tool only prints the input. Nobody could tell whose a pipeline then is."""
    return given["tool"] is not None and bool(given["pipeline"] or not given["upgrade"])


def pass_flags(first: str, given: Given) -> list[str]:
    """What any tool like mlir-opt needs to run `first`, and then the pipeline."""
    return [
        *plugin_flags(given["plugins"]),
        pipeline_flag(first, given["pipeline"]),
        *flags(
            mlir_print_debuginfo=given.get("locations"),
            allow_unregistered_dialect=given["allow_unregistered_dialects"],
        ),
    ]


def wrap_command(given: Given) -> tuple[list[str], list[str]]:
    """The flags of guard-wrap, and the command that it runs."""
    for option in ("before", "upgrade", "argmax_skips_nan", "repair"):
        if given.get(option):
            raise ArgumentValueError(
                f"{option} does not go with a tool that runs the passes", argument=option
            )
    return flags(*spell(table.WRAP, given)), [*_tool_command(given), *pass_flags("", given)]


def check_flags(given: Given) -> list[str]:
    names_no_pass = given["before"] is None and not given["pipeline"]
    own = {"max_per_rule": 0, "usual_lowering": names_no_pass}
    options = " ".join(spell(table.PREVERIFY, {**given, **own}))
    # The rules are chosen for the check, not for the passes after it.
    supervision = guard_opt_flags({**given, "enable": (), "disable": ()})
    return [*supervision, *pass_flags(f"tosa-preverify{{{options}}}", given)]
