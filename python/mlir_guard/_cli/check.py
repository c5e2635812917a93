"""Check files, and the MLIR and the models under folders."""

import argparse
import os
import re
import sys
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from tqdm import tqdm

from mlir_guard._cli import baseline, flags, output, reports, search, settings
from mlir_guard._cli.batch import Checked, Checkers, ToolCheckers
from mlir_guard._cli.frontends import ModelCheckers
from mlir_guard._errors import ArgumentValueError
from mlir_guard._files import refuse_overwriting
from mlir_guard._findings import printable
from mlir_guard._option_table import CHECK_COMMAND
from mlir_guard._options import (
    Given,
    check_flags,
    readable_inputs,
    runs_passes_in_tool,
    wrap_command,
)
from mlir_guard._tool import scratch_file


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of 1 or more")
    return int(text)


def _input(text: str) -> Path:
    return Path("/dev/stdin" if text == "-" else text)


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", type=_input, metavar="PATH")
    add("-j", "--jobs", type=_positive, help="files to check at once; by default one per core")
    output.configure(parser)
    add("--config", type=Path, metavar="FILE", help=f"settings; by default {settings.FILE}")
    add("--exclude", action="append", default=[], metavar="GLOB", help="paths to leave out")
    flags.add_to(parser, CHECK_COMMAND)
    parser.set_defaults(execute=execute)


def _check_options(checkers: Checkers) -> Checked:
    """Only guard-opt knows its rules and passes, so it is asked about an empty module."""
    with scratch_file(b"module {}") as path:
        empty = checkers.check(path)
    for finding in empty.findings:
        if finding.is_error and not finding.kind and not finding.unchecked:
            raise ArgumentValueError(printable(finding.message))
    return empty


def _inputs(args: argparse.Namespace, found: search.Found) -> list[Path]:
    # A pass may read a file that its options name.
    options = re.findall(r"[^\s,={}'\"]*[./][^\s,={}'\"]*", f"{args.pipeline} {args.before}")
    named = [
        *args.plugin,
        *args.inputs,
        args.tool,
        *args.tool_arg,
        *options,
        args.config,
        None if output.is_renewal(args) else args.baseline,
    ]
    models = [*found.files, *found.excluded, *found.skipped]
    return [*models, *settings.candidates(), *map(Path, filter(None, named))]


def _check_all(checkers: Checkers, files: list[Path], jobs: int) -> Generator[Checked, None, None]:
    pool = ThreadPoolExecutor(jobs)
    try:
        checked = pool.map(checkers.check, files)
        # `disable=None` shows the bar on a terminal only.
        yield from tqdm(checked, total=len(files), unit="file", leave=False, disable=None)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        checkers.stop()
        pool.shutdown()


def _keywords_of(args: argparse.Namespace) -> Given:
    return vars(args) | {
        "pipeline": args.pipeline or "",
        "plugins": args.plugin,
        "allow_unregistered_dialects": args.allow_unregistered_dialect,
    }


def _open_checkers(given: Given, wants_sarif: bool) -> Checkers:
    if runs_passes_in_tool(given):
        return ToolCheckers(*wrap_command({**given, "rules": True}), wants_sarif)
    return ModelCheckers(Checkers(check_flags(given), wants_sarif), given, wants_sarif)


def execute(args: argparse.Namespace) -> int:
    try:
        root = settings.apply(args)
        takes_models = not runs_passes_in_tool(_keywords_of(args))
        found = search.find(args.paths, args.exclude, root, takes_models)
        refuse_overwriting(filter(None, [args.output]), _inputs(args, found))
        with (
            readable_inputs(_keywords_of(args)) as given,
            closing(_open_checkers(given, wants_sarif=args.format == "sarif")) as checkers,
        ):
            return _execute(args, found, checkers)
    except ArgumentValueError as error:
        print(f"mlir-guard: error: {error}", file=sys.stderr)
        return 2


def _is_wholly_unchecked(file: Checked) -> bool:
    """Errors speak for themselves, unless the baseline hides them."""
    is_stopped = any(f.is_error and (f.unchecked or not file.is_read) for f in file.known)
    return is_stopped or any(f.kind and f.unchecked == "all" for f in (*file.findings, *file.known))


def _execute(args: argparse.Namespace, found: search.Found, checkers: Checkers) -> int:
    results = reports.Results(_check_options(checkers), [], found.skipped, len(found.excluded))
    known = output.read_baseline(args)
    jobs = args.jobs or len(os.sched_getaffinity(0))
    with closing(_check_all(checkers, found.files, jobs)) as files:
        for checked in files:
            baseline.drop_known(checked, known)
            results.files.append(checked)
            if reason := reports.why_unchecked(checked, has_pipeline=bool(args.pipeline)):
                results.unchecked[checked.path] = reason
            output.show(args, checked)
    output.finish(args, results, reports.summarize(results))
    findings = [file.findings for file in results.files]
    if all(map(_is_wholly_unchecked, results.files)):
        print("mlir-guard: error: nothing was checked in any file", file=sys.stderr)
        return 1
    failing = ("error", "warning") if args.warnings_as_errors else ("error",)
    return int(any(finding.severity in failing for each in findings for finding in each))
