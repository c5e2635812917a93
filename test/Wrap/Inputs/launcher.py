"""Starts mlir-opt as a Python package would, and counts how often."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

with Path("launches").open("a", encoding="utf-8") as log:
    print("launched", file=log)
if os.environ.get("MEDDLE"):
    os.environ["MEDDLE"] = "done"
sys.exit(subprocess.call([shutil.which("mlir-opt"), *sys.argv[1:]]))
