#!/usr/bin/env python3
"""Checks the project's own conventions: check_project.py ROOT"""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(sys.argv[1])
LAYERS = [
    "Support",
    "Compat",
    "Check",
    "Rules",
    "Dialect",
    "Upgrade",
    "Eval",
    "Compile",
    "Robust",
    "Wrap",
    "Fuzz",
    "Report",
    "Passes",
    "Driver",
]
KNOWS_RELEASE = re.compile(r"LLVM_VERSION_|mlir/Dialect/Tosa|kMlirRelease\s*[<>=!]")
PREFIXES = {
    "invalid": ("tosa-", "tensor-", "linalg-"),
    "undefined": ("tosa-", "tensor-", "linalg-", "guard-"),
    "hazard": ("hazard-",),
    "nonconforming": ("spec-",),
}


def check_sources():
    sources = [p for top in ("include", "lib", "tools") for p in (ROOT / top).rglob("*.[hc]*")]
    for path in sources:
        text = path.read_text(encoding="utf-8")
        layer = next((part for part in path.relative_to(ROOT).parts if part in LAYERS), None)
        if layer != "Compat" and KNOWS_RELEASE.search(text):
            yield f"{path} knows the MLIR release, which is the job of Compat/"
        for used in re.findall(r'#include "Guard/(\w+)/', text):
            if layer and LAYERS.index(used) > LAYERS.index(layer):
                yield f"{path} uses {used}/, which lies below {layer}/"


def check_rules():
    tests = "".join(p.read_text(encoding="utf-8") for p in (ROOT / "test").rglob("*.mlir"))
    firing = set(re.findall(r"// CHECK.*\[([a-z0-9-]+)\]$", tests, re.M))
    quiet = set(" ".join(re.findall(r"// NEAR-MISS: (.*)", tests)).split())
    listing = subprocess.check_output(["guard-opt", "--list-rules"], text=True)
    rules = [line.split()[:2] for line in listing.splitlines()]
    ids = [rule for rule, _ in rules]
    for rule, rule_class in rules:
        if not rule.startswith(PREFIXES[rule_class]) or ids.count(rule) > 1:
            yield f"{rule} is registered twice, or is no id for its class"
        if rule not in firing:
            yield f"{rule} has no test in which it fires"
        if rule not in quiet:
            yield f"{rule} has no near miss"


sys.exit("\n".join([*check_sources(), *check_rules()]) or None)
