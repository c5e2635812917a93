"""Where a command's report goes, in which format, and what a baseline takes out of it."""

import argparse
import json
import sys
from pathlib import Path

from tqdm import tqdm

from mlir_guard._cli import baseline, reports
from mlir_guard._cli.batch import Checked
from mlir_guard._files import identify, replace_file


def _output(text: str) -> Path | None:
    return None if text in ("-", "/dev/stdout") else Path(text)


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--format", choices=["text", "json", "sarif"], default="text", help="of the report")
    add("-o", "--output", type=_output, metavar="FILE", help="for the report")
    add("--baseline", type=Path, metavar="REPORT", help="leave out what this earlier one has")
    add("-q", "--quiet", action="store_true", help="print only the summary")


def is_renewal(args: argparse.Namespace) -> bool:
    """Whether the report takes the baseline's place, and so must hold all findings."""
    if not args.baseline or not args.output or args.format == "text":
        return False
    return identify(args.baseline) == identify(args.output)


def read_baseline(args: argparse.Namespace) -> baseline.Baseline:
    return baseline.read(args.baseline) if args.baseline and not is_renewal(args) else {}


def _has_console(args: argparse.Namespace) -> bool:
    """Standard output is the report's, if that has no file."""
    return bool(args.output) or args.format == "text"


def show(args: argparse.Namespace, checked: Checked) -> None:
    if checked.report["findings"] and not args.quiet and _has_console(args):
        tqdm.write(reports.as_text(checked), file=sys.stdout)


def finish(args: argparse.Namespace, results: reports.Results, summary: str) -> None:
    if args.format == "text":
        text = "\n".join([*filter(None, map(reports.as_text, results.files)), summary])
    else:
        merge = reports.as_json if args.format == "json" else reports.as_sarif
        text = json.dumps(merge(results), indent=2)
    if args.output:
        with replace_file(args.output) as file:
            file.write(f"{text}\n".encode())
    elif args.format != "text":
        print(text)
    print(summary, file=sys.stdout if _has_console(args) else sys.stderr, flush=True)
    if args.format == "sarif" and (overflow := reports.describe_overflow(results)):
        print(f"mlir-guard: warning: {overflow}", file=sys.stderr)
