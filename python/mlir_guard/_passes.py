"""check, optimize, compare and compile: each is one supervised run of guard-opt."""

import logging
import re
import warnings
from collections.abc import Iterable
from typing import Literal

from mlir_guard._errors import (
    ArgumentTypeError,
    ArgumentValueError,
    CompileError,
    FindingWarning,
    file_errors,
)
from mlir_guard._findings import Finding
from mlir_guard._model import Model
from mlir_guard._source import read_source
from mlir_guard._tool import Outcome, run_guard_opt, scratch_folder

Names = str | Iterable[str]
Repair = bool | Literal["unsafe"]

LOG = logging.getLogger("mlir_guard")


def _list_option(option: str, names: Names) -> str:
    items = list(names) if isinstance(names, Iterable) and not isinstance(names, str) else [names]
    for item in items:
        # Anything else could end this option and start another.
        if not isinstance(item, str) or not re.fullmatch(r"[\w*?.,\[\]!-]*", item):
            raise ArgumentValueError(f"{option} takes names, not {item!r}", argument=option)
    return f"{option}={','.join(items)}"


def _selection(enable: Names, disable: Names) -> list[str]:
    given = {"enable": enable, "disable": disable}
    return [_list_option(option, names) for option, names in given.items() if names]


def _robust(timeout: float | None, memory: int | None, *options: str) -> str:
    limits = []
    for option, value, kinds in (("timeout", timeout, (int, float)), ("memory", memory, (int,))):
        if value is None:
            continue
        if isinstance(value, bool) or not isinstance(value, kinds) or not 0 <= value < 2**31:
            message = f"{option} must be a number of 0 or more, not {value!r}"
            raise ArgumentValueError(message, argument=option)
        limits.append(f"{option}={value}")
    return "--robust=" + " ".join([*limits, *options])


def _switches(**switches: bool) -> list[str]:
    return [name.replace("_", "-") for name, is_on in switches.items() if is_on]


def _flags(**switches: bool) -> list[str]:
    return [f"--{switch}" for switch in _switches(**switches)]


def _repair_options(repair: Repair, enable: Names, disable: Names) -> str:
    if repair not in (True, "unsafe"):
        message = f"repair must be True, False or 'unsafe', not {repair!r}"
        raise ArgumentValueError(message, argument="repair")
    return " ".join(_switches(unsafe=repair == "unsafe") + _selection(enable, disable))


def _leaves_unchecked(finding: Finding) -> bool:
    if finding.kind == "summary":
        return any(note.message[0].isdigit() for note in finding.notes)
    return finding.kind == "not-checked"


def output_of(outcome: Outcome, stacklevel: int = 3) -> bytes:
    if errors := [finding for finding in outcome.findings if finding.is_error]:
        raise CompileError("\n".join(map(str, errors)), findings=outcome.findings)
    for finding in outcome.findings:
        if finding.severity == "warning" or _leaves_unchecked(finding):
            warnings.warn(FindingWarning(str(finding), finding=finding), stacklevel=stacklevel)
        elif finding.kind == "repair":
            LOG.info("%s", finding)
    return outcome.output


def check(
    ir: object,
    *,
    before: Names | None = None,
    upgrade: bool = False,
    enable: Names = (),
    disable: Names = (),
    allow_unregistered_dialects: bool = False,
    timeout: float | None = None,
    memory: int | None = None,
) -> list[Finding]:
    """Returns all that --tosa-preverify finds. IR that does not parse is a finding too.

    `ir` is text, bytecode, a path, or a module of any MLIR binding. `before` names the passes
    that will follow, and `enable` and `disable` are globs of rules. `timeout` is in seconds and
    `memory` in megabytes. `upgrade` reads the TOSA of older releases too.
    """
    options = ["max-per-rule=0", *_selection(enable, disable)]
    if before is not None:
        options.append(_list_option("before", before))
    flags = [
        # Robust mode's own run of the rules would end before any hazard is seen.
        _robust(timeout, memory, "disable=*"),
        "--tosa-preverify=" + " ".join(options),
        # The output is dropped, and this is the cheapest to write.
        "--emit-bytecode",
        *_flags(tosa_upgrade=upgrade, allow_unregistered_dialect=allow_unregistered_dialects),
    ]
    return run_guard_opt(read_source(ir), flags).findings


def optimize(
    ir: object,
    pipeline: str,
    *,
    upgrade: bool = False,
    repair: Repair = False,
    recover: bool = False,
    values: bool = False,
    require_checked: bool = False,
    locations: bool = False,
    enable: Names = (),
    disable: Names = (),
    allow_unregistered_dialects: bool = False,
    timeout: float | None = None,
    memory: int | None = None,
) -> str:
    """Runs a pass pipeline in robust mode, and returns the IR as text, or raises CompileError.

    `recover` leaves out the rewrites that break, with a FindingWarning. `values` compares results
    across each pass; what it cannot check gives a FindingWarning, or with `require_checked` an
    error. `locations` keeps them in the text. `repair` first restates the ops that would break,
    and logs each; "unsafe" lets it guess what invalid ones mean. The rest is as for `check`.
    """
    if not isinstance(pipeline, str):
        message = f"pipeline must be a str, not {type(pipeline).__name__}"
        raise ArgumentTypeError(message, argument="pipeline")
    pipeline = pipeline.strip()
    if pipeline.startswith("builtin.module(") and pipeline.endswith(")"):
        pipeline = pipeline.removeprefix("builtin.module(").removesuffix(")").strip()
    if repair:
        pipeline = f"tosa-repair{{{_repair_options(repair, enable, disable)}}},{pipeline}"
    options = _switches(recover=recover, values=values, require_checked=require_checked)
    options += _selection(enable, disable)
    flags = [
        _robust(timeout, memory, *options),
        f"--pass-pipeline=builtin.module({pipeline.removesuffix(',')})",
        *_flags(
            tosa_upgrade=upgrade,
            mlir_print_debuginfo=locations,
            allow_unregistered_dialect=allow_unregistered_dialects,
        ),
    ]
    return output_of(run_guard_opt(read_source(ir), flags)).decode(errors="replace")


def compare(
    before: object,
    after: object,
    *,
    upgrade: bool = False,
    allow_unregistered_dialects: bool = False,
    timeout: float | None = None,
    memory: int | None = None,
) -> list[Finding]:
    """Runs the functions of both on the same inputs. An empty list means that all are the same.

    There is one error for each function that differs, of the kind "wrong-value", and one for each
    that cannot be checked, of the kind "not-checked". The arguments are as for `check`.
    """
    first, second = read_source(before), read_source(after)
    with scratch_folder() as folder:
        if isinstance(second, bytes):
            with file_errors("write", folder):
                (folder / "after.mlir").write_bytes(second)
            second = folder / "after.mlir"
        flags = [_robust(timeout, memory, "values"), f"--compare={second.absolute()}"]
        flags += _flags(
            tosa_upgrade=upgrade, allow_unregistered_dialect=allow_unregistered_dialects
        )
        return [finding for finding in run_guard_opt(first, flags).findings if finding.is_error]


def run_compiler(
    ir: object,
    passes: Iterable[str],
    *,
    upgrade: bool,
    repair: Repair,
    checks: bool = True,
    disable: Names = (),
    timeout: float | None = None,
    memory: int | None = None,
) -> Outcome:
    flags = [_robust(timeout, memory, *_selection((), disable)), *_flags(tosa_upgrade=upgrade)]
    if repair:
        flags.append(f"--tosa-repair={_repair_options(repair, (), disable)}")
    flags += [*passes, "--compile" if checks else "--compile=unchecked"]
    return run_guard_opt(read_source(ir), flags)


def compile(
    ir: object,
    *,
    upgrade: bool = False,
    repair: Repair = False,
    checks: bool = True,
    disable: Names = (),
    timeout: float | None = None,
    memory: int | None = None,
) -> Model:
    """Compiles the public functions to machine code, or raises CompileError.

    `checks=False` leaves out all checks on what happens inside a function, so that a bad input
    can crash the process. The rest is as for `optimize`.
    """
    outcome = run_compiler(
        ir,
        (),
        upgrade=upgrade,
        repair=repair,
        checks=checks,
        disable=disable,
        timeout=timeout,
        memory=memory,
    )
    return Model(output_of(outcome))
