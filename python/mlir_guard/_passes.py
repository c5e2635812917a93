"""check, optimize, compare and compile: each is one supervised run of guard-opt."""

import logging
import warnings
from collections.abc import Iterable
from contextlib import nullcontext

from mlir_guard import _options as options
from mlir_guard._errors import CompileError, FindingWarning
from mlir_guard._findings import Finding
from mlir_guard._model import Model
from mlir_guard._options import Names, Paths, Repair
from mlir_guard._source import read_source
from mlir_guard._tool import Outcome, run_guard_opt, scratch_file

LOG = logging.getLogger("mlir_guard")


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
    pipeline: str = "",
    upgrade: bool = False,
    plugins: Paths = (),
    tool: Paths | None = None,
    enable: Names = (),
    disable: Names = (),
    allow_unregistered_dialects: bool = False,
    timeout: float | None = None,
    memory: int | None = None,
) -> list[Finding]:
    """Returns all that --tosa-preverify finds. IR that does not parse is a finding too.

    `ir` is text, bytecode, a path, or a module of any MLIR binding. `before` names the passes
    that will follow, and `enable` and `disable` are globs of rules. `timeout` is in seconds and
    `memory` in megabytes. `upgrade` reads the TOSA of older releases too. `pipeline` is run after
    the check, and its faults are findings too. `plugins` are files of passes or dialects. `tool`
    is another program like mlir-opt, with any arguments, to read the IR and run `pipeline`.
    """
    if tool is None:
        flags = options.check_flags(
            before=before,
            pipeline=pipeline,
            upgrade=upgrade,
            enable=enable,
            disable=disable,
            plugins=plugins,
            allow_unregistered_dialects=allow_unregistered_dialects,
            timeout=timeout,
            memory=memory,
        )
        # The output is dropped, and this is the cheapest to write.
        return run_guard_opt(read_source(ir), [*flags, "--emit-bytecode"]).findings
    command = [
        *options.tool_command(tool, before=before, upgrade=upgrade),
        *options.plugin_flags(plugins),
        options.pipeline_flag("", pipeline),
        *options.flags(allow_unregistered_dialect=allow_unregistered_dialects),
    ]
    flags = options.flags(
        "rules", *options.limits(timeout, memory), *options.selection(enable, disable)
    )
    return run_guard_opt(read_source(ir), flags, command).findings


def optimize(
    ir: object,
    pipeline: str,
    *,
    upgrade: bool = False,
    repair: Repair = False,
    plugins: Paths = (),
    tool: Paths | None = None,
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
    checks = options.switches(recover=recover, values=values, require_checked=require_checked)
    checks += options.selection(enable, disable)
    first = f"tosa-repair{{{options.repair_options(repair, enable, disable)}}}" if repair else ""
    arguments = [
        *options.plugin_flags(plugins),
        options.pipeline_flag(first, pipeline),
        *options.flags(
            tosa_upgrade=upgrade,
            mlir_print_debuginfo=locations,
            allow_unregistered_dialect=allow_unregistered_dialects,
        ),
    ]
    if tool is None:
        flags, command = [options.robust(timeout, memory, *checks), *arguments], []
    else:
        flags = options.flags(*options.limits(timeout, memory), *checks)
        command = [*options.tool_command(tool, upgrade=upgrade, repair=repair), *arguments]
    return output_of(run_guard_opt(read_source(ir), flags, command)).decode(errors="replace")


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
    with scratch_file(second) if isinstance(second, bytes) else nullcontext(second) as path:
        flags = [options.robust(timeout, memory, "values"), f"--compare={path.absolute()}"]
        flags += options.flags(
            tosa_upgrade=upgrade, allow_unregistered_dialect=allow_unregistered_dialects
        )
        outcome = run_guard_opt(first, flags, scratch=[] if path is second else [path])
    return [finding for finding in outcome.findings if finding.is_error]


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
    flags = [
        options.robust(timeout, memory, *options.selection((), disable)),
        *options.flags(tosa_upgrade=upgrade),
    ]
    # The compiler makes the safe repairs by itself.
    if repair and repair is not True:
        flags.append(f"--tosa-repair={options.repair_options(repair, (), disable)}")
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
    can crash the process. Safe repairs are always made, and `repair="unsafe"` adds the guesses.
    The rest is as for `optimize`.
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
    return Model(output_of(outcome), ir)
