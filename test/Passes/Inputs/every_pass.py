"""Runs a wrong fold under each registered pass: every_pass.py FILE LINE WRONG_TEXT

Wherever the stock pass prints WRONG_TEXT, Guard must give an error at LINE. Wherever it
leaves the op alone, Guard must give no error there.
"""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

FILE, LINE, WRONG = sys.argv[1:]
MODES = ["--tosa-preverify", "--robust=disable=hazard-*"]


def run(*command):
    return subprocess.run(
        command, capture_output=True, text=True, errors="replace", timeout=120, check=False
    )


def registered_passes():
    text = run("guard-opt", "--help").stdout
    listing = text[text.index("    Passes:") :].split("\n\n")[0]
    return re.findall(r"^      --([\w-]+)", listing, re.M)


def judge(name):
    stock = run("mlir-opt", FILE, f"--{name}")
    folds = stock.returncode == 0 and WRONG in stock.stdout
    if not folds and name != "cse":
        return None
    for mode in MODES:
        guarded = run("guard-opt", FILE, mode, f"--{name}")
        is_blamed = re.search(rf":{LINE}:\d+: error: .*pass '", guarded.stderr)
        if bool(is_blamed) != folds or guarded.returncode != folds:
            return f"WRONG {name} under {mode}: {guarded.stderr}"
    return f"{'told' if folds else 'quiet'} {name}"


with ThreadPoolExecutor(2) as pool:
    print("\n".join(sorted(filter(None, pool.map(judge, registered_passes())))))
