"""guard-fuzz --compiler: compares programs of one op, for each op and type, as `diff` does."""

import argparse
import json
import os
import re
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from mlir_guard._cli import guarded
from mlir_guard._diff import Diff, diff
from mlir_guard._errors import ArgumentValueError, file_errors
from mlir_guard._files import replace_file
from mlir_guard._findings import printable
from mlir_guard._tool import child_environment

FAULTS = ("miscompiled", "crashed")
OUTCOMES = (*FAULTS, "refused", "not checked", "same")


@dataclass(frozen=True)
class Case:
    title: str
    outcome: str
    detail: str
    file: str | None


def _parse(words: list[str]) -> argparse.Namespace:
    """guard-fuzz has checked the values. It takes each flag with one dash or two."""
    parser = argparse.ArgumentParser(prog="guard-fuzz", add_help=False, allow_abbrev=False)
    kinds = {"compiler": str, "o": Path, "shard": str, "seconds": float, "timeout": float}
    for name, kind in (kinds | dict.fromkeys(["seed", "trials", "memory", "cases"], int)).items():
        parser.add_argument(f"--{name}", f"-{name}", type=kind)
    parser.add_argument("--ops", "-ops", action="append", default=[])
    args, others = parser.parse_known_args(words)
    if others:
        raise ArgumentValueError(printable(f"{others[0]} does not go with --compiler"))
    return args


def _programs(fuzzer: Path, args: argparse.Namespace) -> list[tuple[str, str]]:
    flags = [f"--ops={globs}" for globs in args.ops]
    flags += [f"--seed={args.seed or 0}", f"--shard={args.shard or '1/1'}"]
    command = [str(fuzzer), "--compiler=guard", "--print", *flags]
    run = subprocess.run(command, capture_output=True, text=True, env=child_environment())
    if run.returncode != 0:
        raise ArgumentValueError(run.stderr.strip().removeprefix("error: "))
    parts = re.split(r"^// ----- (.*)\n", run.stdout, flags=re.M)
    part, count = map(int, (args.shard or "1/1").split("/"))
    return list(zip(parts[1::2], parts[2::2], strict=True))[: args.cases][part - 1 :: count]


def _classify(found: Diff) -> tuple[str, str]:
    if found.agrees:
        return "same", ""
    error = next(finding for finding in found.findings if finding.is_error)
    detail = "; ".join([error.message, *(note.message for note in error.notes[:1])])
    if error.kind == "wrong-value":
        _, differs, values = error.message.partition(" differs")
        return ("miscompiled", values.strip(", ")) if differs else ("crashed", error.message)
    if error.kind in ("crash", "timeout"):
        return "crashed", error.message
    return "not checked" if error.kind == "not-checked" else "refused", detail


def _try(title: str, text: str, args: argparse.Namespace) -> Case:
    given = {key: getattr(args, key) for key in ("compiler", "seed", "trials", "timeout", "memory")}
    file = args.o / f"{title.replace(' ', '-')}.mlir" if args.o else None
    outcome, detail = _classify(found := diff(text, reproducer=file, **given))
    if file and outcome in FAULTS and not found.reproducer:
        with replace_file(file) as whole:
            whole.write(f"// {detail}\n{text}".encode())
    return Case(title, outcome, detail, file.name if file and outcome in FAULTS else None)


def _sweep(programs: list[tuple[str, str]], args: argparse.Namespace) -> list[Case]:
    """Ctrl-C ends it early, with the cases so far."""
    cases: list[Case] = []
    start = time.monotonic()
    pool = ThreadPoolExecutor(len(os.sched_getaffinity(0)))
    try:
        done = pool.map(lambda program: _try(program[0], program[1], args), programs)
        for case in tqdm(done, total=len(programs), unit="program", leave=False, disable=None):
            cases.append(case)
            if case.outcome in FAULTS:
                tqdm.write(printable(f"{case.outcome:11}  {case.title}: {case.detail}"), sys.stdout)
            if args.seconds and time.monotonic() - start > args.seconds:
                break
    except KeyboardInterrupt:
        args.is_interrupted = True
    finally:
        pool.shutdown(cancel_futures=True)
    return cases


def _execute(tools: Path, words: list[str]) -> int:
    args = _parse(words)
    os.environ["GUARD_OPT"] = str(tools / "guard-opt")
    programs = _programs(tools / "guard-fuzz", args)
    if args.o:
        with file_errors("make", args.o):
            args.o.mkdir(parents=True, exist_ok=True)
    cases = _sweep(programs, args)
    counts = Counter(case.outcome for case in cases)
    tally = ", ".join(f"{counts[outcome]} {outcome}" for outcome in OUTCOMES)
    print(f"{len(cases)} of {len(programs)} programs: {tally}")
    if args.o:
        summary = {"version": 1, "compiler": args.compiler, "cases": [vars(c) for c in cases]}
        with replace_file(args.o / "summary.json") as file:
            file.write(json.dumps(summary, indent=2).encode() + b"\n")
    if not counts["same"] + counts["miscompiled"]:
        reason = f"; {cases[0].title}: {cases[0].detail}" if cases else ""
        raise ArgumentValueError(printable(f"nothing was tested{reason}"))
    return int(any(counts[fault] for fault in FAULTS) or hasattr(args, "is_interrupted"))


def main(tools: str, words: list[str]) -> int:
    """`tools` is the folder of Guard's programs."""
    return guarded(lambda: _execute(Path(tools), words), "guard-fuzz")
