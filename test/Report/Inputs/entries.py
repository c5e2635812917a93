"""Checks a report against the keys of docs/report.schema.json, and prints a line per finding."""

import json
import sys
from pathlib import Path

schema = json.loads((Path(__file__).resolve().parents[3] / "docs/report.schema.json").read_text())
report = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
assert set(report) == set(schema["required"])
assert report["version"] == schema["properties"]["version"]["const"]
fields = schema["$defs"]["finding"]["properties"]
for finding in report["findings"]:
    assert set(fields) - {"unchecked", "function", "proved"} <= set(finding) <= set(fields)
    assert all(value in fields[key].get("enum", [value]) for key, value in finding.items())
    line = finding["location"] and finding["location"]["line"]
    keys = ("rule", "class", "op", "node", "pass", "pattern", "at_fault")
    shown = " ".join(f"{key}={finding[key]!r}" for key in keys)
    print(f"{finding['severity']} line={line} {shown}: {finding['message']}")
