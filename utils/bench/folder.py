"""mlir-guard check on the folder of --model, beside stock mlir-opt reading its files."""

import os
import sys

from bench.tools import Bench
from bench.wrap import seconds, show


def measure(bench: Bench) -> None:
    if not bench.model:
        sys.exit("name a folder of models with --model")
    os.environ["GUARD_OPT"] = str(bench.command("guard-opt")[0])
    cores = len(os.sched_getaffinity(0))
    names = bench.scratch / "names"
    names.write_text("\0".join(map(str, bench.model.rglob("*.mlir"))))
    stock = bench.command("mlir-opt", "-o", "/dev/null")
    report = bench.scratch / "report.sarif"
    times = seconds(
        bench,
        ["xargs", "-0", "-a", names, "-n1", f"-P{cores}", *stock],
        [sys.executable, "-m", "mlir_guard", "check", bench.model, "--format=sarif", "-o", report],
    )
    show(f"{bench.model} on {cores} cores:", {"mlir-opt": times[0], "mlir-guard check": times[1]})
