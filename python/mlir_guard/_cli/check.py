"""Check files, and the .mlir and .mlirbc files under folders."""

import argparse
import dataclasses
import os
import sys
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tqdm import tqdm

from mlir_guard._errors import ArgumentValueError, FileError
from mlir_guard._findings import Finding, Location, printable
from mlir_guard._passes import check
from mlir_guard._source import SUFFIXES


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of 1 or more")
    return int(text)


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="PATH")
    add("-j", "--jobs", type=_positive, help="files to check at once; by default one per core")
    add("--before", metavar="PASS,...", help="the passes that will follow, in order")
    add("--upgrade", action="store_true", help="read the TOSA of an older release")
    add("--enable", action="append", default=[], metavar="GLOB", help="rules to switch on")
    add("--disable", action="append", default=[], metavar="GLOB", help="rules to switch off")
    add("--allow-unregistered-dialect", action="store_true", help="accept ops of other dialects")
    add("--timeout", type=float, metavar="SECONDS", help="for each step on each file")
    add("-q", "--quiet", action="store_true", help="print only the summary")
    parser.set_defaults(execute=execute)


def _files_of(path: Path) -> list[Path]:
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises for some paths)
        return [path]
    files = sorted(file for file in path.rglob("*") if file.suffix in SUFFIXES and file.is_file())
    if not files:
        raise FileError(printable(f"there is no {' or '.join(SUFFIXES)} file under '{path}'"))
    return files


def _check(ir: Path | str, args: argparse.Namespace) -> list[Finding]:
    return check(
        ir,
        before=args.before,
        upgrade=args.upgrade,
        enable=args.enable,
        disable=args.disable,
        allow_unregistered_dialects=args.allow_unregistered_dialect,
        timeout=args.timeout,
    )


def _wrong_options(args: argparse.Namespace) -> list[str]:
    """Only guard-opt knows its rules and passes, so it is asked about an empty module."""
    try:
        return [f.message for f in _check("module {}", args) if f.is_error and not f.kind]
    except ArgumentValueError as error:
        return [str(error)]


def _check_file(path: Path, args: argparse.Namespace) -> list[Finding]:
    try:
        findings = _check(path, args)
    except FileError as error:
        return [Finding("error", str(error), kind="unreadable")]
    whole_file = Location(str(path), 0, 0)
    return [dataclasses.replace(f, location=f.location or whole_file) for f in findings]


def _report(path: Path, findings: Iterable[Finding]) -> str:
    lines = [str(finding) for finding in findings]
    # A frontend's locations name its own source, not the file that was checked.
    if any(f.location and f.location.file != str(path) for f in findings):
        lines.insert(0, printable(f"In {path}:"))
    return "\n".join(lines)


def _summarize(results: list[list[Finding]]) -> None:
    findings: Counter[tuple[str, str]] = Counter()
    files: Counter[tuple[str, str]] = Counter()
    for result in results:
        keys = [(f.severity, f.rule or f"({f.kind or 'MLIR'})") for f in result]
        findings.update(keys)
        files.update(set(keys))
    if findings:
        print(f"{'findings':>8}  {'files':>5}  {'severity':8}  rule")
    for key in sorted(findings, key=lambda key: (-findings[key], key)):
        print(f"{findings[key]:8}  {files[key]:5}  {key[0]:8}  {key[1]}")
    failed = sum(any(f.is_error for f in result) for result in results)
    print(f"{len(results)} file{'s' * (len(results) != 1)} checked, {failed} with errors")


def execute(args: argparse.Namespace) -> int:
    if problems := _wrong_options(args):
        print(printable(f"mlir-guard: error: {problems[0]}"), file=sys.stderr)
        return 2
    files = list(dict.fromkeys(file for path in args.paths for file in _files_of(path)))
    results = []
    pool = ThreadPoolExecutor(args.jobs or len(os.sched_getaffinity(0)))
    try:
        checked = zip(files, pool.map(lambda file: _check_file(file, args), files), strict=True)
        # `disable=None` shows the bar on a terminal only.
        for file, findings in tqdm(
            checked, total=len(files), unit="file", leave=False, disable=None
        ):
            results.append(findings)
            if findings and not args.quiet:
                tqdm.write(_report(file, findings), file=sys.stdout)
    finally:
        pool.shutdown(cancel_futures=True)
    _summarize(results)
    return int(any(finding.is_error for result in results for finding in result))
