"""One report of those on many files."""

import dataclasses
import os
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from mlir_guard._cli.batch import Checked, Json
from mlir_guard._findings import Location, printable

#: GitHub refuses a run with more.
MAX_SARIF_RESULTS = 25_000


@dataclass
class Results:
    #: The reports on an empty module, which have all but the findings.
    frame: Checked
    files: list[Checked]
    #: What was not checked, or only in part, and why.
    unchecked: dict[Path, str]
    excluded: int


def why_unchecked(checked: Checked, has_pipeline: bool) -> str:
    """Empty if nothing is left unchecked, or an error of the report is the cause."""
    for finding in (*checked.findings, *checked.known):
        if finding.kind == "not-checked" or (finding.kind and finding.unchecked):
            return finding.message
    for finding in checked.known:
        if finding.is_error and not (checked.is_read and finding.rule):
            return f"an error of the baseline stops the check: {finding.message}"
        if finding.is_error and has_pipeline:
            return f"an error of the baseline stops the pipeline: {finding.message}"
    return ""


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


def as_json(results: Results) -> Json:
    return results.frame.report | {
        "findings": [
            _placed(e, file.path) for file in results.files for e in file.report["findings"]
        ],
        "not_checked": [{"file": str(p), "reason": why} for p, why in results.unchecked.items()],
    }


def _notification(text: str, path: Path | None = None) -> Json:
    # In a message, braces are placeholders and `[text](target)` is a link.
    escaped = text.replace("{", "{{").replace("}", "}}").replace("](", "] (")
    notification: Json = {"level": "warning", "message": {"text": escaped}}
    if path:
        uri = quote(os.fsencode(os.path.relpath(path)))
        notification["locations"] = [{"physicalLocation": {"artifactLocation": {"uri": uri}}}]
    return notification


def _most_severe(results: list[Json]) -> list[Json]:
    """As many as fit, in the order in which they came."""
    levels = ["error", "warning", "note"]
    ranked = sorted(range(len(results)), key=lambda index: levels.index(results[index]["level"]))
    return [results[index] for index in sorted(ranked[:MAX_SARIF_RESULTS])]


def describe_overflow(results: Results) -> str:
    """Empty if SARIF has room for all."""
    count = sum(len(file.report["findings"]) for file in results.files)
    return (
        f"left out {count - MAX_SARIF_RESULTS} of {count} results, the least severe, "
        "to stay within GitHub's limit; the JSON report has all"
    ) * (count > MAX_SARIF_RESULTS)


def as_sarif(results: Results) -> Json:
    runs = [file.sarif["runs"][0] for file in results.files if file.sarif]
    rules = {rule["id"]: rule for run in runs for rule in run["tool"]["driver"]["rules"]}
    positions = {name: position for position, name in enumerate(rules)}
    failures = [n for run in runs for n in run["invocations"][0]["toolExecutionNotifications"]]
    gaps = [_notification(f"not checked: {why}", path) for path, why in results.unchecked.items()]
    if overflow := describe_overflow(results):
        gaps.append(_notification(overflow))
    assert results.frame.sarif
    (merged,) = results.frame.sarif["runs"]
    merged["tool"]["driver"]["rules"] = list(rules.values())
    merged["invocations"] = [
        {"executionSuccessful": not failures, "toolExecutionNotifications": failures + gaps}
    ]
    merged["results"] = [
        result | {"ruleIndex": positions[result["ruleId"]]}
        for result in _most_severe([result for run in runs for result in run["results"]])
    ]
    return results.frame.sarif


def summarize(results: Results) -> str:
    counts: Counter[tuple[str, str]] = Counter()
    holders: Counter[tuple[str, str]] = Counter()
    failed = 0
    for file in results.files:
        keys = [(f.severity, f.rule or f"({f.kind or 'MLIR'})") for f in file.findings]
        counts.update(keys)
        holders.update(set(keys))
        failed += any(severity == "error" for severity, _ in keys)
    lines = [printable(f"not checked: {path}: {why}") for path, why in results.unchecked.items()]
    lines += [f"{'findings':>8}  {'files':>5}  {'severity':8}  rule"] if counts else []
    for key in sorted(counts, key=lambda key: (-counts[key], key)):
        lines.append(f"{counts[key]:8}  {holders[key]:5}  {key[0]:8}  {key[1]}")
    whole = sum(file.path not in results.unchecked for file in results.files)
    known = sum(len(file.known) for file in results.files)
    total = f"{whole} file{'s' * (whole != 1)} checked, {failed} with errors"
    total += f", {len(results.unchecked)} not checked" if results.unchecked else ""
    total += f", {results.excluded} excluded" if results.excluded else ""
    return "\n".join([*lines, total + (f"; {known} more in the baseline" if known else "")])
