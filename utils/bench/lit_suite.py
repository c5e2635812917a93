"""A lit suite around mlir-opt, with and without mlir_guard.lit.observe.

--model names a folder of tests. Each line of its RUNS.tsv, after the heading, has a file and its
arguments.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

from bench.tools import ROOT, Bench, seconds_of_children

CONFIG = """
import lit.formats
import mlir_guard.lit
config.name = "measured"
config.suffixes = [".test"]
config.test_format = lit.formats.ShTest()
if folder := lit_config.params.get("observe"):
    mlir_guard.lit.observe(config, "mlir-opt", folder)
"""


def write_suite(tests: Path, suite: Path) -> None:
    suite.mkdir()
    (suite / "lit.cfg.py").write_text(CONFIG)
    for number, row in enumerate((tests / "RUNS.tsv").read_text().splitlines()[1:]):
        name, arguments = row.split("\t")
        command = f"mlir-opt {shlex.quote(str(tests / name))} {arguments}"
        (suite / f"{number}.test").write_text(
            f"RUN: {command} | FileCheck --allow-empty %s\nCHECK-NOT: <<UNKNOWN SSA VALUE>>\n"
        )


def measure(bench: Bench) -> None:
    if not bench.model or not (lit := shutil.which("lit")):
        sys.exit("this needs lit, and a folder with a RUNS.tsv as --model")
    suite, records = bench.scratch / "suite", bench.scratch / "records"
    write_suite(bench.model.resolve(), suite)
    guard_opt = Path(bench.command("guard-opt")[0])
    environment = os.environ | {
        "GUARD_OPT": str(guard_opt),
        "PATH": f"{guard_opt.parent}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": str(ROOT / "python"),
        "LLVM_DISABLE_SYMBOLIZATION": "1",
    }
    outcomes, times = [], []
    for title, flags in {"lit": [], "observed": [f"-Dobserve={records}"]}.items():
        command = [sys.executable, os.path.realpath(lit), "--order=lexical", *flags, str(suite)]
        start, used = time.perf_counter(), seconds_of_children()
        run = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
        times.append((time.perf_counter() - start, seconds_of_children() - used))
        outcomes.append(sorted(re.findall(r"^([A-Z]+): measured :: (\S+)", run.stdout, re.M)))
        if not outcomes[-1]:
            sys.exit(run.stderr)
        passed = sum(verdict == "PASS" for verdict, _ in outcomes[-1])
        print(
            f"{title:9} {passed} of {len(outcomes[-1])} pass; "
            f"{times[-1][0]:.1f} s ({times[-1][0] / times[0][0]:.2f}), "
            f"of the processor {times[-1][1]:.1f} s ({times[-1][1] / times[0][1]:.2f})",
            flush=True,
        )
    report = [sys.executable, "-m", "mlir_guard", "report", "--quiet", str(records)]
    subprocess.run(report, env=environment, check=False)
    if outcomes[0] != outcomes[1]:
        changed = sorted({name for _, name in {*outcomes[0]} ^ {*outcomes[1]}})
        sys.exit(f"these tests end differently: {' '.join(changed)}")
