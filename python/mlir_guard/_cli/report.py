"""Report what guard-wrap --observe has found."""

import argparse
import dataclasses
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path

from mlir_guard import _records as records
from mlir_guard._cli import baseline, output, reports
from mlir_guard._cli.batch import Checked, Checkers
from mlir_guard._errors import FileError
from mlir_guard._files import refuse_overwriting
from mlir_guard._findings import printable
from mlir_guard._tool import scratch_file

MAX_CAUSES = 10


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR")
    output.configure(parser)
    parser.set_defaults(execute=execute)


def _as_report(checkers: Checkers, observed: records.Observed) -> Checked:
    """guard-opt adds the fingerprints, and writes SARIF."""
    with scratch_file(observed.as_record()) as path:
        return dataclasses.replace(checkers.check(path), path=observed.path)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _summarize(inputs: list[records.Observed], results: reports.Results) -> str:
    causes = sum((observed.not_checked for observed in inputs), Counter[str]())
    ranked = sorted(causes, key=lambda reason: (-causes[reason], reason))
    lines = []
    for why in ranked[:MAX_CAUSES]:
        most = max(inputs, key=lambda observed: observed.not_checked[why])
        place = f"{most.path} {most.name_functions(why)}".rstrip()
        lines.append(printable(f"{causes[why]:8} not checked: {why} (as in {place})"))
    if rest := ranked[MAX_CAUSES:]:
        others = sum(causes[reason] for reason in rest)
        lines.append(f"{others:8} not checked for other reasons; --format=json has all")
    runs = _count(sum(observed.runs for observed in inputs), "run")
    refused = sum(observed.refused for observed in inputs)
    lines.append(
        f"{runs} observed" + f"; the tool refused {_count(refused, 'chunk')}" * bool(refused)
    )
    same = sum(observed.same for observed in inputs)
    new = sum(f.kind == "wrong-value" for file in results.files for f in file.findings)
    known = sum(len(file.known) for file in results.files)
    tally = f"values: {same} same, {new} different, {causes.total()} not checked"
    tally += f"; {sum(observed.proved for observed in inputs)} proved"
    return "\n".join([*lines, tally + f"; {known} more in the baseline" * bool(known)])


def execute(args: argparse.Namespace) -> int:
    paths = records.find(args.folder)
    inputs = records.read(paths)
    if not inputs:
        problem = f"nothing was observed: '{args.folder}' has no record of a run with passes"
        raise FileError(printable(problem))
    held = [] if output.is_renewal(args) else filter(None, [args.baseline])
    refuse_overwriting(filter(None, [args.output]), [*paths, *(o.path for o in inputs), *held])
    known = output.read_baseline(args)
    with closing(Checkers(["--batch-of-records"], args.format == "sarif")) as checkers:
        results = reports.Results(_as_report(checkers, records.Observed(Path())), [], {}, 0)
        for observed in inputs:
            if observed.not_checked:
                results.unchecked[observed.path] = observed.describe_unchecked()
            if observed.findings:
                checked = _as_report(checkers, observed)
                baseline.drop_known(checked, known)
                results.files.append(checked)
                output.show(args, checked)
    output.finish(args, results, _summarize(inputs, results))
    if not any(observed.same or observed.findings for observed in inputs):
        print("mlir-guard: warning: no function was compared", file=sys.stderr)
    return int(any(finding.is_error for file in results.files for finding in file.findings))
