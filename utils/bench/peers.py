"""guard-fuzz around iree-compile and fir-opt, which must be on PATH with flang."""

import json
import re
import subprocess
from pathlib import Path

from bench.tools import Bench

SEEDS = Path(__file__).with_name("seeds")
IREE_FLAGS = [
    "--iree-hal-target-device=local",
    "--iree-hal-local-target-device-backends=llvm-cpu",
    "--iree-llvmcpu-target-cpu=generic",
]


def campaign(bench: Bench, tool: str, *arguments: str | Path) -> None:
    found = bench.scratch / tool
    command = bench.command("guard-fuzz", f"--tool={tool}", *arguments, "-o", found)
    subprocess.run(command, stdout=subprocess.DEVNULL, check=False)
    summary = json.loads((found / "summary.json").read_bytes())
    print(f"{tool}: {summary['cases']:,} cases in {summary['seconds']:.0f} s")
    for group in summary["groups"]:
        text = (found / group["file"]).read_text() if group["file"] else ""
        ops = len(re.findall(r'"\w+\.[\w.]+"\(', text))
        print(f"  {ops:4} ops  {Path(group['place'] or '-').name:18} {group['title']}")


def measure(bench: Bench) -> None:
    forms = [bench.scratch / f"{form}.mlir" for form in ("fir", "hlfir")]
    for file in forms:
        source = SEEDS / "procedures.f90"
        subprocess.run(["flang", "-fc1", f"-emit-{file.stem}", source, "-o", file], check=True)
    campaign(bench, "fir-opt", *forms, "--cases=16000")
    flags = [f"--tool-arg={flag}" for flag in IREE_FLAGS]
    campaign(bench, "iree-compile", *flags, SEEDS / "tensors.mlir", "--cases=800")
