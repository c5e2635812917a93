"""Puts after each function a copy that is rewritten as its comments say: rewrite.py FILE

`// AFTER: OLD => NEW` replaces text in the function that follows. The copy of @f is @f.after.
"""

import re
import sys
from pathlib import Path

FUNCTION = re.compile(r"((?:^// AFTER: [^\n]*\n)+)(func\.func @(\w+).*?^\}\n)", re.M | re.S)


def add_copy(match):
    copy = match[2].replace(f"@{match[3]}(", f"@{match[3]}.after(", 1)
    for old, new in re.findall(r"AFTER: (.*) => ?(.*)", match[1]):
        if old not in copy:
            sys.exit(f"@{match[3]} has no '{old}'")
        copy = copy.replace(old, new.replace("; ", "\n  "))
    return match[0] + copy


sys.stdout.write(FUNCTION.sub(add_copy, Path(sys.argv[1]).read_text(encoding="utf-8")))
