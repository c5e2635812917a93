"""Checks that every op named on standard input occurs in a file."""

import re
import sys
from pathlib import Path

# This has a meaning only inside a parallel loop of another dialect.
NOT_GENERATED = {"tensor.parallel_insert_slice"}

seen = set(re.findall(r"(?:tosa|tensor)\.[\w.]+", Path(sys.argv[1]).read_text()))
wanted = set(sys.stdin.read().split())
assert len(wanted) > 90, wanted
assert not wanted - seen - NOT_GENERATED, wanted - seen
