"""One report of those on many files, and baselines."""

import dataclasses
import json
import os
from collections import Counter
from pathlib import Path

from mlir_guard._cli.batch import Checked, Json
from mlir_guard._errors import FileError, file_errors
from mlir_guard._findings import Location, printable


def read_baseline(path: Path) -> set[str]:
    """The fingerprints in an earlier report, of either format."""
    with file_errors("read", path):
        report = json.loads(path.read_bytes())
    try:
        if "runs" not in report:
            return {entry["fingerprint"] for entry in report["findings"]}
        results = [result for run in report["runs"] for result in run["results"]]
        return {result["partialFingerprints"]["primaryLocationLineHash"] for result in results}
    except (LookupError, TypeError) as error:
        message = f"'{path}' is no baseline; write one with --format=json --output=FILE"
        raise FileError(printable(message)) from error


def drop_known(checked: Checked, baseline: set[str]) -> int:
    """Returns how many findings that were."""
    is_new = [entry["fingerprint"] not in baseline for entry in checked.report["findings"]]
    runs = checked.sarif["runs"] if checked.sarif else []
    for entries in (checked.report["findings"], *(run["results"] for run in runs)):
        entries[:] = [entry for entry, is_kept in zip(entries, is_new, strict=True) if is_kept]
    return is_new.count(False)


def as_text(checked: Checked) -> str:
    whole_file = Location(str(checked.path), 0, 0)
    findings = [dataclasses.replace(f, location=f.location or whole_file) for f in checked.findings]
    lines = [str(finding) for finding in findings]
    # Bytecode has only the frontend's locations, which name its own source.
    if any(f.location and f.location.file != whole_file.file for f in findings):
        lines.insert(0, printable(f"In {checked.path}:"))
    return "\n".join(lines)


def _placed(entry: Json, path: Path) -> Json:
    """Makes sure that it names the checked file."""
    whole_file = {"file": str(path), "line": 0, "column": 0}
    location: Json = entry["location"] or whole_file
    is_elsewhere = os.path.normpath(location["file"] or ".") != os.path.normpath(path)
    notes = [{"message": "in this file", "location": whole_file}] * is_elsewhere
    return entry | {"location": location, "notes": entry["notes"] + notes}


def as_json(empty: Checked, files: list[Checked]) -> Json:
    findings = [_placed(entry, file.path) for file in files for entry in file.report["findings"]]
    return empty.report | {"findings": findings}


def as_sarif(empty: Checked, files: list[Checked]) -> Json:
    runs = [file.sarif["runs"][0] for file in files if file.sarif]
    rules = {rule["id"]: rule for run in runs for rule in run["tool"]["driver"]["rules"]}
    positions = {name: position for position, name in enumerate(rules)}
    failures = [n for run in runs for n in run["invocations"][0]["toolExecutionNotifications"]]
    assert empty.sarif
    (merged,) = empty.sarif["runs"]
    merged["tool"]["driver"]["rules"] = list(rules.values())
    merged["invocations"] = [
        {"executionSuccessful": not failures, "toolExecutionNotifications": failures}
    ]
    merged["results"] = [
        result | {"ruleIndex": positions[result["ruleId"]]}
        for run in runs
        for result in run["results"]
    ]
    return empty.sarif


def summarize(files: list[Checked], known: int) -> str:
    counts: Counter[tuple[str, str]] = Counter()
    holders: Counter[tuple[str, str]] = Counter()
    failed = 0
    for file in files:
        keys = [(f.severity, f.rule or f"({f.kind or 'MLIR'})") for f in file.findings]
        counts.update(keys)
        holders.update(set(keys))
        failed += any(severity == "error" for severity, _ in keys)
    lines = [f"{'findings':>8}  {'files':>5}  {'severity':8}  rule"] if counts else []
    for key in sorted(counts, key=lambda key: (-counts[key], key)):
        lines.append(f"{counts[key]:8}  {holders[key]:5}  {key[0]:8}  {key[1]}")
    total = f"{len(files)} file{'s' * (len(files) != 1)} checked, {failed} with errors"
    return "\n".join([*lines, total + (f"; {known} more in the baseline" if known else "")])
