#!/usr/bin/env python3
"""Upgrades seeded ops from each release up to this one: every_release.py RELEASE FOLDER

The result must verify, compute what this release's own spelling does, and not change again.
"""

import subprocess
import sys
from pathlib import Path

TESTS = Path(__file__).parents[2]
sys.path.append(str(TESTS / "utils"))
from spell import spell  # noqa: E402

RELEASE, FOLDER = int(sys.argv[1]), Path(sys.argv[2])


def run(*command):
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


FOLDER.mkdir(parents=True, exist_ok=True)
old, new, own = (FOLDER / f"{name}.mlir" for name in ("old", "new", "own"))
for release in range(19, RELEASE + 1):
    text = run(
        sys.executable, TESTS / "Equivalence/Inputs/random_ops.py", str(RELEASE), str(release)
    )
    # Before TOSA 1.0 these had another meaning, which meanings.test covers.
    functions = [
        function.replace("func.func @", f"func.func @f{number}_")
        for number, function in enumerate(text.split("// -----\n"))
        if "@argmax_f32" not in function
    ]
    old.write_text(spell(release, "".join(functions)))
    own.write_text(spell(RELEASE, "".join(functions)))
    new.write_text(run("guard-opt", old, "--tosa-upgrade"))
    run("mlir-opt", new)
    run("guard-opt", own, f"--compare={new}", "--robust=trials=3")
    if run("guard-opt", new, "--tosa-upgrade") != new.read_text():
        sys.exit(f"a second upgrade changes what came of MLIR {release}")
