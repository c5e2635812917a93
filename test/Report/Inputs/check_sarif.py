"""Checks a SARIF report for what GitHub code scanning requires, and prints its results."""

import json
import sys
from pathlib import Path

log = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
assert log["version"] == "2.1.0" and "sarif-2.1.0" in log["$schema"]
(run,) = log["runs"]
rules = run["tool"]["driver"]["rules"]
assert run["tool"]["driver"]["name"] == "Guard"
assert len({rule["id"] for rule in rules}) == len(rules)
for rule in rules:
    assert all(rule[key]["text"] for key in ("shortDescription", "fullDescription", "help"))
print("results:", len(run["results"]))
for result in run["results"]:
    rule = rules[result["ruleIndex"]]
    assert rule["id"] == result["ruleId"]
    (location,) = result["locations"]
    place = location["physicalLocation"]
    assert all(number >= 1 for number in place["region"].values())
    print(
        result["level"], rule["id"], place["artifactLocation"]["uri"], place["region"]["startLine"]
    )
    print(result["message"]["text"])
    print("help:", rule["help"]["text"])
