"""Stands for a script with a pass manager: compile.py PLUGIN --model=FILE -o OUTPUT"""

import os
import sys
from pathlib import Path

plugin, model, _, output = sys.argv[1:]
Path(output).write_text(model, encoding="utf-8")
passes = "--pass-pipeline=builtin.module(cse,faulty-walk)"
os.execvp("mlir-opt", ["mlir-opt", plugin, passes, model.removeprefix("--model=")])
