#!/usr/bin/env python3
"""Runs a file of rule tests: check_rules.py RELEASE FILE [PREVERIFY_OPTIONS]

The file goes through spell.py, and is then checked in three ways:

- Every error and warning of --tosa-preverify must match a CHECK line. The
  dialect's own verifier is off where the release allows, so that a rule is
  tested even where upstream would reject the input first.
- A chunk with a line `// NEAR-MISS: RULE...` must also pass that verifier.
- A chunk with a line `// STOCK: PASS breaks` must make the stock pass crash,
  hang, fail, use 512 MB or print bad IR. With `// STOCK: PASS works` it must
  not. With `// STOCK: PASS prints TEXT` (or `lacks TEXT`) it must work, and its
  output must hold (or not hold) TEXT. `verifier` stands for no pass. These retire
  a hazard when upstream is fixed.
"""

import functools
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from spell import spell

NO_VERIFIER = "--mlir-very-unsafe-disable-verifier-on-parsing"
HANG_SECONDS = 10
LIMITED = ["prlimit", f"--data={512 << 20}", "--core=0"]
MODULE_PASSES = {"tosa-to-mlprogram", "tosa-validate", "one-shot-bufferize"}
CLAIM = re.compile(r"^// STOCK: (\S+) (breaks|works|prints|lacks) ?(.*)$", re.M)


def run(command, text, timeout=None):
    return subprocess.run(
        command,
        input=text,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=timeout,
        check=False,
    )


def check_findings(release, name, text, options):
    flags = ["--split-input-file", f"--tosa-preverify={options}", "-o", "/dev/null"]
    result = run(["guard-opt", *flags, *([NO_VERIFIER] if release >= 20 else [])], text)
    if result.returncode != (1 if ": error: " in result.stderr else 0):
        yield f"guard-opt exited with {result.returncode}:\n{result.stderr}"
    if not re.search(r"^\s*// CHECK", text, re.M):
        if result.stderr:
            yield f"unexpected findings:\n{result.stderr}"
        return
    with tempfile.TemporaryDirectory() as folder:
        checks = Path(folder, name)
        checks.write_text(text, encoding="utf-8")
        unexpected = ["--implicit-check-not=error:", "--implicit-check-not=warning:"]
        checked = run(["FileCheck", checks, *unexpected], result.stderr)
    if checked.returncode != 0:
        yield checked.stderr


def stock_flags(pass_):
    if pass_ == "verifier":
        return []
    nested = pass_ if pass_ in MODULE_PASSES else f"func.func({pass_})"
    return [f"--pass-pipeline=builtin.module({nested})"]


def run_stock(pass_, chunk):
    """The output of the stock pass, or None if it breaks."""
    try:
        command = [*LIMITED, "mlir-opt", "--mlir-disable-threading", *stock_flags(pass_)]
        result = run(command, chunk, HANG_SECONDS)
    except subprocess.TimeoutExpired:
        return None
    works = result.returncode == 0 and run(["mlir-opt"], result.stdout).returncode == 0
    return result.stdout if works else None


@functools.cache
def can_run(pass_):
    """A pass that is unknown, or nested wrongly, would seem to break on any input."""
    return run_stock(pass_, "func.func @empty() { return }") is not None


def check_chunk(chunk):
    claims = CLAIM.findall(chunk)
    if any(pass_ != "verifier" for pass_, _, _ in claims) or "// NEAR-MISS:" in chunk:
        parsed = run(["guard-opt" if "guard." in chunk else "mlir-opt"], chunk)
        if parsed.returncode != 0:
            yield f"this input does not verify:\n{parsed.stderr}"
            return
    for pass_, claim, text in claims:
        output = run_stock(pass_, chunk)
        if claim == "breaks":
            holds = output is None and can_run(pass_)
        else:
            holds = output is not None and (
                claim == "works" or (text in output) == (claim == "prints")
            )
        if not holds:
            yield f"it is not so that stock {pass_} {claim} {text}\n{chunk}\ngave:\n{output}"


def main():
    release, path = int(sys.argv[1]), Path(sys.argv[2])
    text = spell(release, path.read_text(encoding="utf-8"))
    # Nothing is left of a file that is only for other releases.
    options = " ".join(sys.argv[3:])
    problems = list(check_findings(release, path.name, text, options)) if text.strip() else []
    for chunk in text.split("// -----\n"):
        problems += check_chunk(chunk)
    sys.exit("\n".join(problems) or None)


if __name__ == "__main__":
    main()
