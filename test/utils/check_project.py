#!/usr/bin/env python3
"""Checks the project's own conventions: check_project.py ROOT"""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(sys.argv[1])
LAYERS = re.findall(
    r"^add_subdirectory\((\w+)\)", (ROOT / "lib/CMakeLists.txt").read_text(encoding="utf-8"), re.M
)
MAX_INSTALLED_HEADERS = 30
COMPARISON = r"(?:[=!<>]=|(?<![<>])[<>](?![<>]))"
KNOWS_RELEASE = re.compile(
    r"LLVM_VERSION_|mlir/Dialect/Tosa"
    rf"|kMlirRelease\s*{COMPARISON}|{COMPARISON}\s*(?:\w+::)*kMlirRelease"
)
PREFIXES = {
    "invalid": ("tosa-", "tensor-", "linalg-"),
    "undefined": ("tosa-", "tensor-", "linalg-", "guard-"),
    "hazard": ("hazard-",),
    "nonconforming": ("spec-",),
}


def check_source(path):
    text = (ROOT / path).read_text(encoding="utf-8")
    layer = next((part for part in path.parts if part in LAYERS), None)
    if path.parts[0] != "test" and layer != "Compat" and KNOWS_RELEASE.search(text):
        yield f"{path} knows the MLIR release, which is the job of Compat/"
    for header in re.findall(r'^\s*#\s*include ["<](.*)[">]', text, re.M):
        used = header.removeprefix("Guard/").split("/")[0]
        if "../" in header:
            yield f"{path} climbs to {header}"
        elif layer and used in LAYERS[LAYERS.index(layer) + 1 :]:
            yield f"{path} uses {used}/, which lies below {layer}/"


def check_sources():
    for top in ("include", "lib", "tools", "test/lib"):
        for path in sorted((ROOT / top).rglob("*")):
            if path.suffix in (".h", ".c", ".cpp", ".def"):
                yield from check_source(path.relative_to(ROOT))
    for folder in [*(ROOT / "lib").glob("*/"), *(ROOT / "include/Guard").glob("*/")]:
        if folder.is_dir() and folder.name not in LAYERS:
            yield f"{folder.relative_to(ROOT)} is no layer of lib/CMakeLists.txt"
    # All of include/ is installed.
    count = sum(path.suffix in (".h", ".def") for path in (ROOT / "include").rglob("*"))
    if count > MAX_INSTALLED_HEADERS:
        yield f"{count} headers are installed; move those that users do not need into lib/"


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
