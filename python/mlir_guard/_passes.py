"""check, optimize, compare and compile: each is one supervised run of guard-opt."""

import logging
import warnings
from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import replace

from mlir_guard import _options as options
from mlir_guard._errors import CompileError, FindingWarning
from mlir_guard._findings import Finding
from mlir_guard._model import Model
from mlir_guard._options import Given, Names, Paths, Repair
from mlir_guard._source import read_source
from mlir_guard._tool import Outcome, run_guard_opt, scratch_file

LOG = logging.getLogger("mlir_guard")


def _judged(outcome: Outcome, given: Given) -> Outcome:
    """The programs make errors only of the warnings of rules."""
    if not given["warnings_as_errors"]:
        return outcome
    findings = [
        replace(finding, severity="error") if finding.severity == "warning" else finding
        for finding in outcome.findings
    ]
    return Outcome(findings, outcome.output)


def output_of(outcome: Outcome, stacklevel: int = 3) -> bytes:
    if errors := [finding for finding in outcome.findings if finding.is_error]:
        raise CompileError("\n".join(map(str, errors)), findings=outcome.findings)
    for finding in outcome.findings:
        if finding.severity == "warning" or finding.unchecked or finding.kind == "not-checked":
            warnings.warn(FindingWarning(str(finding), finding=finding), stacklevel=stacklevel)
        elif finding.kind in ("repair", "summary"):
            LOG.info("%s", finding)
    return outcome.output


def check(
    ir: object,
    *,
    before: Names | None = None,
    pipeline: str = "",
    upgrade: bool = False,
    argmax_skips_nan: bool | None = None,
    plugins: Paths = (),
    tool: Paths | None = None,
    values: bool = False,
    require_checked: bool = False,
    require_proved: bool = False,
    inputs: Paths = (),
    seed: int | None = None,
    trials: int | None = None,
    max_work: int | None = None,
    enable: Names = (),
    disable: Names = (),
    allow_unregistered_dialects: bool = False,
    warnings_as_errors: bool = False,
    timeout: float | None = None,
    memory: int | None = None,
) -> list[Finding]:
    """Returns all that --tosa-preverify finds. IR that does not parse is a finding too.

    `ir` is text, bytecode, a path, or a module of any MLIR binding. `pipeline` is run after the
    check, and its faults are findings too. `plugins` are files of passes or dialects. `tool` is
    another program like mlir-opt, with any arguments, to read the IR and run `pipeline`; with
    `upgrade` and no pipeline, it only prints the IR as generic text.
    docs/options.md has the other keywords.
    """
    with options.readable_inputs(dict(locals())) as given:
        if not options.runs_passes_in_tool(given):
            # The output is dropped, and this is the cheapest to write.
            flags = [*options.check_flags(given), "--emit-bytecode"]
            command: list[str] = []
        else:
            flags, command = options.wrap_command({**given, "rules": True})
        return _judged(run_guard_opt(read_source(ir), flags, command), given).findings


def optimize(
    ir: object,
    pipeline: str,
    *,
    upgrade: bool = False,
    argmax_skips_nan: bool | None = None,
    repair: Repair = False,
    plugins: Paths = (),
    tool: Paths | None = None,
    recover: bool = False,
    values: bool = False,
    require_checked: bool = False,
    require_proved: bool = False,
    inputs: Paths = (),
    seed: int | None = None,
    trials: int | None = None,
    max_work: int | None = None,
    locations: bool = False,
    enable: Names = (),
    disable: Names = (),
    allow_unregistered_dialects: bool = False,
    warnings_as_errors: bool = False,
    timeout: float | None = None,
    memory: int | None = None,
) -> str:
    """Runs a pass pipeline in robust mode, and returns the IR as text, or raises CompileError.

    `recover` leaves out the rewrites that break, with a FindingWarning. `values` compares results
    across each pass; what it cannot check gives a FindingWarning, or with `require_checked` an
    error. `locations` keeps them in the text. `repair` first restates the ops that would break,
    and logs each; "unsafe" lets it guess what invalid ones mean. The rest is as for `check`.
    """
    with options.readable_inputs(dict(locals())) as given:
        if tool is None:
            first = f"tosa-repair{{{options.repair_options(given)}}}" if repair else ""
            flags = [*options.guard_opt_flags(given), *options.pass_flags(first, given)]
            command: list[str] = []
        else:
            flags, command = options.wrap_command(given)
        outcome = _judged(run_guard_opt(read_source(ir), flags, command), given)
    return output_of(outcome).decode(errors="replace")


def compare(
    before: object,
    after: object,
    *,
    upgrade: bool = False,
    argmax_skips_nan: bool | None = None,
    tool: Paths | None = None,
    require_proved: bool = False,
    inputs: Paths = (),
    seed: int | None = None,
    trials: int | None = None,
    max_work: int | None = None,
    allow_unregistered_dialects: bool = False,
    warnings_as_errors: bool = False,
    timeout: float | None = None,
    memory: int | None = None,
) -> list[Finding]:
    """Runs the functions of both on the same inputs. An empty list means that all are the same.

    There is one error for each function that differs, of the kind "wrong-value", and one for each
    that cannot be checked, of the kind "not-checked". With `require_proved`, one that is only
    tested is an error of the kind "not-proved". `tool` is as for `compile`, and the rest as for
    `check`.
    """
    first, second = read_source(before), read_source(after)
    with (
        options.readable_inputs({**locals(), "values": True}) as given,
        scratch_file(second) if isinstance(second, bytes) else nullcontext(second) as path,
    ):
        flags = options.guard_opt_flags(given) + options.flags(
            f"compare={path.absolute()}", allow_unregistered_dialect=allow_unregistered_dialects
        )
        outcome = run_guard_opt(first, flags, scratch=[] if path is second else [path])
    return [finding for finding in _judged(outcome, given).findings if finding.is_error]


def run_compiler(given: Given, passes: Iterable[str] = ()) -> Outcome:
    flags = options.guard_opt_flags(given)
    # The compiler makes the safe repairs by itself.
    if given["repair"] and given["repair"] is not True:
        flags.append(f"--tosa-repair={options.repair_options(given)}")
    flags += [*passes, "--compile" if given.get("checks", True) else "--compile=unchecked"]
    return _judged(run_guard_opt(read_source(given["ir"]), flags), given)


def compile(
    ir: object,
    *,
    upgrade: bool = False,
    argmax_skips_nan: bool | None = None,
    tool: Paths | None = None,
    repair: Repair = False,
    checks: bool = True,
    disable: Names = (),
    warnings_as_errors: bool = False,
    timeout: float | None = None,
    memory: int | None = None,
) -> Model:
    """Compiles the public functions to machine code, or raises CompileError.

    `checks=False` leaves out all checks on what happens inside a function, so that a bad input
    can crash the process. Safe repairs are always made, and `repair="unsafe"` adds the guesses.
    `tool` is the program like mlir-opt of a newer MLIR, to print the IR as generic text. The rest
    is as for `optimize`.
    """
    return Model(output_of(run_compiler(locals())), ir)
