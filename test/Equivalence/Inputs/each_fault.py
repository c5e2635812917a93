"""each_fault.py FILE: fails unless values find a difference in each chunk, under its FLAGS."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

missed = []
for chunk in Path(sys.argv[1]).read_text(encoding="utf-8").split("// -----\n")[1:]:
    flags = shlex.split(re.search(r"FLAGS: (.*)", chunk)[1])
    command = ["guard-opt", "--robust=values disable=*", *flags]
    said = subprocess.run(command, input=chunk, capture_output=True, text=True, check=False).stderr
    if "gave a wrong result" not in said:
        missed.append(f"{re.search(r'TITLE: (.*)', chunk)[1]}\n{said}")
sys.exit("\n".join(missed) or 0)
