"""Compile a model, and compare it with its framework, down to the first node that differs."""

import argparse
import json
from contextlib import closing
from pathlib import Path

from tqdm import tqdm

from mlir_guard._arrays import read_array, read_arrays, write_array
from mlir_guard._cli import flags, reports
from mlir_guard._cli.batch import Checkers, as_checked
from mlir_guard._cli.run import tolerance
from mlir_guard._diff import Diff, compare_model, written_by
from mlir_guard._diff.inputs import Inputs
from mlir_guard._errors import ArgumentValueError
from mlir_guard._files import refuse_overwriting, replace_file
from mlir_guard._option_table import DIFF_COMMAND


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("model", type=Path, metavar="MODEL", help="a file of .onnx, .pt2, .tflite, .tosa or MLIR")
    add(
        "inputs",
        nargs="*",
        type=Path,
        metavar="INPUT",
        help="a .npy file for each, or one .npz by name; without any, Guard makes its own",
    )
    add(
        "-o",
        "--output",
        action="append",
        default=[],
        type=Path,
        metavar="RESULT.npy",
        help="once per result; they are written only if they agree",
    )
    add("-f", "--function", help="of MLIR; by default the only public one, or main")
    add("--atol", type=tolerance, help="the error that any element may have")
    add("--rtol", type=tolerance, help="and beyond that, as a share of its magnitude")
    add("--format", choices=["text", "json", "sarif"], default="text", help="of the report")
    add("--report", type=Path, metavar="FILE", help="for the report")
    flags.add_to(parser, DIFF_COMMAND)
    parser.set_defaults(execute=execute)


def _read_inputs(paths: list[Path]) -> Inputs | None:
    if not any(path.suffix.lower() == ".npz" for path in paths):
        return [read_array(path) for path in paths] or None
    if len(paths) > 1:
        raise ArgumentValueError("give one .npz file with all inputs, or a .npy file for each")
    return read_arrays(paths[0])


def _render(diff: Diff, args: argparse.Namespace) -> str:
    if args.format == "text":
        return str(diff)
    with closing(Checkers(["--batch-of-records"], args.format == "sarif")) as checkers:
        frame, checked = (as_checked(checkers, args.model, each) for each in ([], diff.findings))
    reasons = [finding.message for finding in diff.findings if finding.kind == "not-checked"]
    gaps = {args.model: reasons[0]} if reasons else {}
    merge = reports.as_json if args.format == "json" else reports.as_sarif
    return json.dumps(merge(reports.Results(frame, [checked], gaps, 0)), indent=2)


def execute(args: argparse.Namespace) -> int:
    refuse_overwriting(written_by(vars(args)), [args.model, *args.inputs])
    inputs = _read_inputs(args.inputs)
    # `disable=None` shows the bar on a terminal only.
    with tqdm(bar_format="{desc} [step {n}, {elapsed}]", leave=False, disable=None) as bar:

        def show(step: str) -> None:
            bar.update()
            bar.set_description_str(step)

        # Results are of use only with their inputs, so -o means that there are none to make up.
        given = () if inputs is None and args.output else inputs
        diff = compare_model(args.model, given, vars(args), show)
    if args.report:
        with replace_file(args.report) as file:
            file.write(f"{_render(diff, args)}\n".encode())
    print(diff if args.report else _render(diff, args), flush=True)
    if diff.agrees and args.output:
        if len(args.output) != len(diff.results):
            raise ArgumentValueError(
                f"the model needs {len(diff.results)} of -o, not {len(args.output)}"
            )
        for result, path in zip(diff.results, args.output, strict=True):
            write_array(result, path)
    return int(not diff.agrees)
