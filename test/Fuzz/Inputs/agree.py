"""Checks the outcomes that --print gives against what tosa-preverify says of each case."""

import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

FIRES = {"predicted-by-hazard", "hazard-refused", "unconfirmed"}
SILENT = {"fine", "refused", "missed"}
HAZARD = re.compile(r"(error|warning): .*\[hazard-[\w-]+\]$", re.M)


def fires(case):
    passes = re.search(r'pipeline: "builtin\.module\((.*)\)"', case)[1]
    run = subprocess.run(
        ["guard-opt", f"--pass-pipeline=builtin.module(tosa-preverify,{passes})"],
        input=case,
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
    return bool(HAZARD.search(run.stderr))


seen = Counter()
wrong = []
for case in Path(sys.argv[1]).read_text().split("// -----\n"):
    title = re.search(r"from seed \d+: ([\w-]+)", case)
    if title and title[1] in FIRES | SILENT:
        seen[title[1]] += 1
        if fires(case) != (title[1] in FIRES):
            wrong.append(title[0])
print(dict(seen))
assert not wrong, wrong
assert seen["predicted-by-hazard"] >= 10 and seen["fine"] >= 10
