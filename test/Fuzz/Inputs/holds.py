"""Checks an expression over the keys of a campaign's summary: holds.py FOLDER EXPRESSION"""

import json
import sys
from pathlib import Path

summary = json.loads((Path(sys.argv[1]) / "summary.json").read_text())
assert eval(sys.argv[2], dict(summary)), summary
