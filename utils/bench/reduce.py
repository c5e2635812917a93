"""guard-wrap beside mlir-reduce, on one crash in a function of many blocks."""

import os
import re
import signal
import subprocess
import time
from pathlib import Path

from bench import models
from bench.tools import Bench

BLOCKS, OPS_EACH = 500, 20
PATIENCE_S = 300


def program(bench: Bench) -> str:
    """Each block may skip the next. A clamp without a rank lies in a loop, two thirds down."""
    lines = [
        "func.func private @use(tensor<*xf32>)",
        "func.func @main(%x: i32, %n: index, %end: index, %t: tensor<*xf32>) -> i32 {",
        "  cf.br ^b0(%x : i32)",
    ]
    for block in range(BLOCKS):
        lines.append(f"^b{block}(%v{block}_0: i32):")
        for op in range(1, OPS_EACH - 1):
            name = ("addi", "muli", "xori")[op % 3]
            lines.append(f"  %v{block}_{op} = arith.{name} %v{block}_{op - 1}, %x : i32")
        if block == BLOCKS * 2 // 3:
            clamp = "%c = tosa.clamp %t {min = 0.0, max = 6.0} : (tensor<*xf32>) -> tensor<*xf32>"
            lines += [
                "  scf.for %i = %n to %end step %n {",
                models.spell(bench, clamp),
                "  func.call @use(%c) : (tensor<*xf32>) -> ()",
                "  }",
            ]
        last = f"%v{block}_{OPS_EACH - 2}"
        near, far = (f"^b{min(block + step, BLOCKS)}({last} : i32)" for step in (1, 2))
        lines.append(f"  %p{block} = arith.cmpi slt, {last}, %x : i32")
        lines.append(f"  cf.cond_br %p{block}, {near}, {far}")
    return "\n".join([*lines, f"^b{BLOCKS}(%r: i32):", "  return %r : i32", "}"])


def count_ops(tool: str | Path, file: Path) -> int:
    text = subprocess.check_output([tool, "--mlir-print-op-generic", file], text=True)
    return len(re.findall(r'"(?!builtin\.module)\w+\.[\w.]+"\(', text))


def measure(bench: Bench) -> None:
    (stock,) = bench.command("mlir-opt")
    model, small, log = (bench.scratch / name for name in ("big.mlir", "small.mlir", "runs"))
    model.write_text(program(bench))
    counted, tester = bench.scratch / "counted-opt", bench.scratch / "crashes"
    counted.write_text(f'#!/bin/sh\necho >>"{log}"\nexec "{stock}" "$@"\n')
    # To mlir-reduce, a status of 1 says that the file is of interest.
    tester.write_text(
        f'#!/bin/sh\n"{counted}" --canonicalize "$1" >/dev/null 2>&1\n[ $? -lt 128 ]\n'
    )
    for script in (counted, tester):
        script.chmod(0o755)
    reducer = Path(stock).resolve().with_name("mlir-reduce")
    tree = f"--reduction-tree=traversal-mode=0 test={tester}"
    commands: dict[str, list[str | Path]] = {
        "guard-wrap": bench.command(
            "guard-wrap", f"--reproducer={small}", "--", counted, model, "--canonicalize"
        ),
        "mlir-reduce": [reducer, model, tree, "-o", small],
    }
    print(f"A crash in {count_ops(stock, model):,} ops, on {len(os.sched_getaffinity(0))} cores:")
    environment = os.environ | {"LLVM_DISABLE_SYMBOLIZATION": "1", "TMPDIR": str(bench.scratch)}
    for name, command in commands.items():
        log.write_text("")
        small.unlink(missing_ok=True)
        start, nowhere = time.perf_counter(), subprocess.DEVNULL
        with subprocess.Popen(
            command, stdout=nowhere, stderr=nowhere, env=environment, start_new_session=True
        ) as process:
            try:
                status = process.wait(PATIENCE_S)
                is_done = small.exists() and small.stat().st_size > 0
                end = f"{count_ops(stock, small):,} ops" if is_done else f"ended with {status}"
            except subprocess.TimeoutExpired:
                os.killpg(process.pid, signal.SIGKILL)
                end = "not done"
        runs = len(log.read_text())
        print(f"  {name:12} {runs:6,} runs {time.perf_counter() - start:7.1f} s  {end}")
