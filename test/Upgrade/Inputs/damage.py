#!/usr/bin/env python3
"""Damages files at random, and upgrades each: damage.py GUARD_OPT SEED COUNT FILE...

Each must end in a result, or in an error that leaves the old output as it was.
"""

import random
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TOOL, SEED, COUNT, *FILES = sys.argv[1:]
WORDS = [b"0", b"-1", b"9223372036854775807", b"?", b"*", b"i1", b"f64", b"i0", b"", b"%x", b'"']


def damage(rng, data):
    at = rng.randrange(len(data))
    if rng.random() < 0.15:
        return data[:at]
    if data.startswith(b"ML"):
        return data[:at] + rng.randbytes(1) + data[at + 1 :]
    word = rng.choice(list(re.finditer(rb"\d+|[a-z_]+\d*", data)))
    return data[: word.start()] + rng.choice(WORDS) + data[word.end() :]


def check(number):
    rng = random.Random(f"{SEED} {number}")
    data = damage(rng, Path(rng.choice(FILES)).read_bytes())
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "out.mlir")
        output.write_text("old")
        done = subprocess.run(
            [TOOL, "--tosa-upgrade", "--robust=disable=* timeout=5 memory=2000", "-o", output],
            input=data,
            capture_output=True,
            check=False,
        )
        is_kept = output.read_bytes() == b"old"
    is_refused = done.returncode == 1 and b"error: " in done.stderr and is_kept
    if re.search(rb"Sanitizer|runtime error", done.stderr) or not (
        is_refused or (done.returncode == 0 and not is_kept)
    ):
        sys.exit(
            f"case {number} exits with {done.returncode}:\n{done.stderr[:3000].decode('latin1')}"
        )
    return is_refused


with ThreadPoolExecutor(2) as pool:
    print(f"{sum(pool.map(check, range(int(COUNT))))} of {COUNT} refused")
