#!/usr/bin/env python3
"""An mlir-opt in whose generic form each float op has a rounding mode."""

import subprocess
import sys
from pathlib import Path

status = subprocess.run(["mlir-opt", *sys.argv[1:]], check=False).returncode
if status == 0 and "--mlir-print-op-generic" in sys.argv:
    output = Path(sys.argv[sys.argv.index("-o") + 1])
    text = output.read_text(encoding="utf-8")
    output.write_text(text.replace("<none>}>", "<none>, roundingmode = 2 : i32}>"), "utf-8")
sys.exit(status)
