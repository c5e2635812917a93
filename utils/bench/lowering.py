"""--robust=values on the whole way from TOSA to LLVM: how many steps are really checked."""

import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bench.tools import Bench

TO_LINALG = (
    "func.func(tosa-optional-decompositions,canonicalize,tosa-infer-shapes,"
    "tosa-make-broadcastable,tosa-to-linalg-named,tosa-to-linalg,tosa-to-scf,tosa-to-tensor,"
    "tosa-to-arith{include-apply-rescale=true}),canonicalize,convert-elementwise-to-linalg"
)
TO_BUFFERS = "one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops}"
TO_LLVM = (
    "expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-math-to-llvm,"
    "convert-math-to-libm,convert-to-llvm,reconcile-unrealized-casts"
)
LOOPS = "convert-linalg-to-loops"
FUSED_LOOPS = "convert-linalg-to-affine-loops,func.func(affine-loop-fusion)"


def measure_with(bench: Bench, loops: str) -> None:
    if not bench.model:
        sys.exit("this suite needs --model, a file or a folder of TOSA")
    files = sorted(bench.model.glob("*.mlir")) if bench.model.is_dir() else [bench.model]
    pipeline = f"--pass-pipeline=builtin.module({TO_LINALG},{TO_BUFFERS},{loops},{TO_LLVM})"

    def check(file: Path) -> str:
        def run(tool: str, *flags: str) -> subprocess.CompletedProcess[str]:
            command = bench.command(tool, file, *flags, pipeline, "-o", "/dev/null")
            return subprocess.run(command, capture_output=True, text=True, check=False)

        lowers = run("mlir-opt").returncode == 0
        return run("guard-opt", "--robust=values disable=hazard-*").stderr if lowers else ""

    verdicts: Counter[str] = Counter()
    reasons: Counter[str] = Counter()
    with ThreadPoolExecutor(2) as pool:
        for report in pool.map(check, files):
            summary = "".join(re.findall(r"remark: values: .*", report))
            verdicts.update({kind: int(n) for n, kind in re.findall(r"(\d+) ([a-z ]+)", summary)})
            for count, reason in re.findall(r"note: (\d+) not checked: (.*)", report):
                reasons[reason] += int(count)
            for line in re.findall(r".*(?:: error: |: note: in function ).*", report):
                print(line, flush=True)
    checked = 1 - verdicts["not checked"] / max(verdicts.total() - verdicts["proved"], 1)
    print(f"{len(files)} files on MLIR {bench.release}: {dict(verdicts)}; {checked:.1%} checked")
    for reason, count in reasons.most_common():
        print(f"  {count:5} {reason}")


def measure(bench: Bench) -> None:
    measure_with(bench, LOOPS)


def measure_fused(bench: Bench) -> None:
    measure_with(bench, FUSED_LOOPS)
