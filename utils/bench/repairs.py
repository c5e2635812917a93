"""How many examples of docs/known-faults.md get through their pass with the right values."""

import re
import shlex
import subprocess
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "known-faults.md"
EXAMPLE = re.compile(r"^## (.*?)\n.*?```mlir\n// On MLIR (\d+): mlir-opt(.*?)\n(.*?)```", re.M | re.S)
