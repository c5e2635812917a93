"""Compares a model's compiled code with the reference of its format."""

import math
import os
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from mlir_guard import _option_table as table
from mlir_guard import _options as options
from mlir_guard._diff import formats
from mlir_guard._diff.compilers import Command, Guard, Workspace, choose_compiler
from mlir_guard._diff.evaluator import compare_with_evaluator
from mlir_guard._diff.inputs import Inputs, bind, make_up
from mlir_guard._diff.processes import Limits
from mlir_guard._diff.search import Search
from mlir_guard._diff.subject import Subject
from mlir_guard._diff.verdict import Diff
from mlir_guard._errors import ArgumentValueError, file_errors
from mlir_guard._files import refuse_overwriting, replace_file
from mlir_guard._findings import Finding, Location, Note
from mlir_guard._options import Given, PathLike
from mlir_guard._source import as_path, file_of, read_source
from mlir_guard._tool import scratch_folder

__all__ = ["Diff", "compare_model", "diff", "limits_of", "written_by"]

DEFAULTS = {option.keyword: option.default for option in table.options_of(table.DIFF)}


def limits_of(given: Given) -> Limits:
    seconds, megabytes = given.get("timeout"), given.get("memory")
    machine = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") >> 20
    return Limits(
        float(str(DEFAULTS["timeout"])) if seconds is None else seconds,
        machine * 3 // 4 if megabytes is None else megabytes,
    )


def written_by(given: Given) -> list[Path]:
    names = (*given.get("output", ()), given.get("report"), given["reproducer"])
    return [as_path(name) for name in names if name]


def _check_options(given: Given) -> None:
    options.spell(table.DIFF, {**given, "compiler": None, "via": None, "reproducer": None})
    for key in "atol", "rtol":
        value = given[key]
        if value is not None and not (isinstance(value, int | float) and 0 <= value < math.inf):
            message = f"{key} must be a number of 0 or more, not {value!r}"
            raise ArgumentValueError(message, argument=key)


def _moved(finding: Finding, old: Path, new: Path | str) -> Finding:
    def move(place: Location | None) -> Location | None:
        return replace(place, file=str(new)) if place and place.file == str(old) else place

    notes = tuple(Note(note.message, move(note.location)) for note in finding.notes)
    return replace(finding, location=move(finding.location), notes=notes)


def _compare(
    model: object,
    inputs: Inputs | None,
    given: Given,
    workspace: Workspace,
    progress: Callable[[str], None],
) -> Diff:
    path, form = formats.open_model(model, inputs, workspace.folder)
    if form:
        given = {**given, "upgrade": True, "argmax_skips_nan": given["argmax_skips_nan"] or False}
    guard = Guard(workspace, given, form.extra if form else "guard")
    compiler = choose_compiler(given["compiler"], workspace, guard)
    if not path or not form:
        if given["via"] is not None:
            raise ArgumentValueError("via chooses a frontend, and MLIR needs none", argument="via")
        source = read_source(model)
        if not isinstance(source, bytes):
            return compare_with_evaluator(source, inputs, compiler, workspace, given, progress)
        (copy := workspace.folder / "model.mlir").write_bytes(source)
        found = compare_with_evaluator(copy, inputs, compiler, workspace, given, progress)
        return replace(found, findings=[_moved(f, copy, path or "<model>") for f in found.findings])

    route = form.choose_route(given["via"])
    if route == "none" and not isinstance(compiler, Command):
        raise ArgumentValueError("via=none needs a command as the compiler", argument="via")
    if given["function"] is not None:
        raise ArgumentValueError("only MLIR has functions to choose from", argument="function")
    title = str(file_of(model) or "<model>")
    with closing(Subject(path, form, route, workspace, progress)) as subject:
        refuse_overwriting(written_by(given), subject.graph.files)
        declared = subject.graph.inputs
        search = Search(subject, compiler, guard, Location(title, 0, 0), given)
        if inputs is not None or not declared:
            return search.compare([bind(inputs or (), declared, Path(title).name)], is_given=True)
        seed, trials = (DEFAULTS[k] if given[k] is None else given[k] for k in ("seed", "trials"))
        return search.compare(make_up(declared, int(str(seed)), int(str(trials))), is_given=False)


def compare_model(
    model: object,
    inputs: Inputs | None,
    given: Given,
    progress: Callable[[str], None] = lambda _: None,
) -> Diff:
    """`progress` is told each step as it starts."""
    _check_options(given)
    reproducer = as_path(given["reproducer"]) if given["reproducer"] is not None else None
    refuse_overwriting(filter(None, [reproducer]), filter(None, [file_of(model)]))
    with scratch_folder() as folder:
        found = _compare(model, inputs, given, Workspace(folder, limits_of(given)), progress)
    if not reproducer or not found.findings or found.findings[-1].kind != "wrong-value":
        return found
    note = "no reproducer was written: the evaluator has not shown a fault of the compiler"
    if found.reproducer:
        with file_errors("write", reproducer), replace_file(reproducer) as file:
            file.write(found.reproducer)
        note = f"the reproducer is in '{reproducer}'"
    *others, last = found.findings
    last = replace(last, notes=(*last.notes, Note(note, last.location)))
    return replace(found, findings=[*others, last])


def diff(
    model: object,
    *inputs: object,
    compiler: str = "guard",
    via: str | None = None,
    function: str | None = None,
    atol: float | None = None,
    rtol: float | None = None,
    reproducer: PathLike | None = None,
    upgrade: bool = False,
    argmax_skips_nan: bool | None = None,
    seed: int | None = None,
    trials: int | None = None,
    max_work: int | None = None,
    timeout: float | None = None,
    memory: int | None = None,
) -> Diff:
    """Lowers, compiles and runs a model, and compares it with the reference of its format.

    `model` is a path, an onnx.ModelProto, a torch.nn.Module or ExportedProgram, or MLIR as for
    `check`. `inputs` are arrays in order, or one mapping by name; without any, Guard makes its own.
    docs/frontend.md has the keywords.
    """
    given = dict(locals())
    by_name = inputs[0] if len(inputs) == 1 and isinstance(inputs[0], Mapping) else None
    return compare_model(model, inputs or None if by_name is None else by_name, given)
