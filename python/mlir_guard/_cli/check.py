"""Check files, and the .mlir and .mlirbc files under folders."""

import argparse
import json
import os
import sys
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from fnmatch import fnmatchcase
from pathlib import Path

from tqdm import tqdm

from mlir_guard._cli import reports, settings
from mlir_guard._cli.batch import Checked, Checkers
from mlir_guard._errors import ArgumentValueError, FileError
from mlir_guard._files import replace_file
from mlir_guard._findings import printable
from mlir_guard._options import check_flags
from mlir_guard._source import SUFFIXES
from mlir_guard._tool import scratch_folder


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of 1 or more")
    return int(text)


def _input(text: str) -> Path:
    return Path("/dev/stdin" if text == "-" else text)


def _output(text: str) -> Path | None:
    return None if text in ("-", "/dev/stdout") else Path(text)


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", type=_input, metavar="PATH")
    add("-j", "--jobs", type=_positive, help="files to check at once; by default one per core")
    add("--format", choices=["text", "json", "sarif"], default="text", help="of the report")
    add("-o", "--output", type=_output, metavar="FILE", help="for the report")
    add("--config", type=Path, metavar="FILE", help=f"settings; by default {settings.FILE}")
    add("--exclude", action="append", default=[], metavar="GLOB", help="paths to leave out")
    add("--baseline", type=Path, metavar="REPORT", help="leave out what this earlier one has")
    add("--warnings-as-errors", action="store_true", help="fail on warnings too")
    add("--before", metavar="PASS,...", help="the passes that will follow, in order")
    add("--pipeline", metavar="PASSES", help="passes to run after the check")
    add("--plugin", action="append", default=[], metavar="FILE", help="passes or dialects")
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
    files: list[Path] = []
    # A folder that cannot be read is checked as a file, and so becomes an error.
    tree = os.walk(path, onerror=lambda error: files.append(Path(error.filename)))
    for folder, _, names in tree:
        files += [Path(folder, name) for name in names if name.endswith(SUFFIXES)]
    if not files:
        raise FileError(printable(f"there is no {' or '.join(SUFFIXES)} file under '{path}'"))
    return sorted(file for file in files if not file.is_fifo())


def _is_excluded(path: Path, globs: list[str], root: Path) -> bool:
    """A glob matches the name or the path of the file, or of a folder that holds it."""
    paths = [path, *(Path(os.path.relpath(path, start)) for start in (root, os.curdir))]
    holders = [holder for each in paths for holder in (each, *each.parents) if holder.name]
    names = {str(holder) for holder in holders} | set(paths[1].parts) - {os.pardir}
    return any(fnmatchcase(name, os.path.normpath(glob)) for name in names for glob in globs)


def _check_options(checkers: Checkers) -> Checked:
    """Only guard-opt knows its rules and passes, so it is asked about an empty module."""
    with scratch_folder() as folder:
        (folder / "empty.mlir").write_text("module {}")
        empty = checkers.check(folder / "empty.mlir")
    for finding in empty.findings:
        if finding.is_error and not finding.kind:
            raise ArgumentValueError(printable(finding.message))
    return empty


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


def _write(args: argparse.Namespace, empty: Checked, files: list[Checked], summary: str) -> None:
    if args.format == "text":
        text = "\n".join([*filter(None, map(reports.as_text, files)), summary])
    else:
        merge = reports.as_json if args.format == "json" else reports.as_sarif
        text = json.dumps(merge(empty, files), indent=2)
    if args.output:
        with replace_file(args.output) as file:
            file.write(f"{text}\n".encode())
    elif args.format != "text":
        print(text)


def _flags_of(args: argparse.Namespace) -> list[str]:
    return check_flags(
        before=args.before,
        pipeline=args.pipeline or "",
        upgrade=args.upgrade,
        enable=args.enable,
        disable=args.disable,
        warnings_as_errors=args.warnings_as_errors,
        plugins=args.plugin,
        allow_unregistered_dialects=args.allow_unregistered_dialect,
        timeout=args.timeout,
    )


def execute(args: argparse.Namespace) -> int:
    try:
        root = settings.apply(args)
        checkers = Checkers(_flags_of(args), wants_sarif=args.format == "sarif")
        with closing(checkers):
            return _execute(args, root, checkers, _check_options(checkers))
    except ArgumentValueError as error:
        print(f"mlir-guard: error: {error}", file=sys.stderr)
        return 2


def _execute(args: argparse.Namespace, root: Path, checkers: Checkers, empty: Checked) -> int:
    # A report that takes the baseline's place must hold all findings.
    is_renewed = args.baseline and args.output and args.baseline.resolve() == args.output.resolve()
    baseline = reports.read_baseline(args.baseline) if args.baseline and not is_renewed else set()
    found = (file for path in args.paths for file in _files_of(path))
    wanted = (f for f in found if not args.exclude or not _is_excluded(f, args.exclude, root))
    paths = list({os.path.realpath(file): file for file in wanted}.values())
    # Standard output is the report's, if that has no file.
    console = sys.stdout if args.output or args.format == "text" else sys.stderr
    files, known = [], 0
    with closing(_check_all(checkers, paths, args.jobs or len(os.sched_getaffinity(0)))) as results:
        for checked in results:
            known += reports.drop_known(checked, baseline)
            files.append(checked)
            if checked.report["findings"] and not args.quiet and console is sys.stdout:
                tqdm.write(reports.as_text(checked), file=console)
    summary = reports.summarize(files, known)
    _write(args, empty, files, summary)
    print(summary, file=console)
    failing = ("error", "warning") if args.warnings_as_errors else ("error",)
    return int(any(f["severity"] in failing for file in files for f in file.report["findings"]))
