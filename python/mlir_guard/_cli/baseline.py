"""Leaves out the findings that an earlier report holds."""

import json
import re
from collections import defaultdict
from functools import lru_cache
from pathlib import Path

from mlir_guard._cli.batch import Checked, Json
from mlir_guard._errors import FileError, file_errors
from mlir_guard._findings import Finding, printable

#: The severity and message of each finding, by their fingerprint without its count.
Baseline = dict[str, list[tuple[str, str]]]


def _sarif_fingerprint(result: Json) -> str:
    prints = result["partialFingerprints"]
    # Earlier reports used the key that now is the uploader's.
    return str(prints.get("guardFingerprint/v1") or prints["primaryLocationLineHash"])


def read(path: Path) -> Baseline:
    """From a report of either format."""
    with file_errors("read", path):
        report = json.loads(path.read_bytes())
    baseline = defaultdict(list)
    try:
        if "runs" in report:
            results = [result for run in report["runs"] for result in run["results"]]
            held = {_sarif_fingerprint(r): (r["level"], r["message"]["text"]) for r in results}
        else:
            held = {e["fingerprint"]: (e["severity"], e["message"]) for e in report["findings"]}
        for fingerprint, (severity, message) in held.items():
            baseline[fingerprint.partition(":")[0]].append((severity, str(message or "")))
    except (LookupError, TypeError, AttributeError) as error:
        problem = f"'{path}' is no baseline; write one with --format=json --output=FILE"
        raise FileError(printable(problem)) from error
    return baseline


@lru_cache(maxsize=1 << 16)
def _gist(message: str, rule: str | None, path: Path) -> str:
    """What a message has in both formats, and keeps through edits elsewhere in the file."""
    unescaped = re.sub(r"[][{}\\]", "", message.partition("\n")[0])
    gist = unescaped.partition(' (node "')[0]
    name = re.escape(re.sub(r"[][{}\\]", "", path.name))
    gist = re.sub(rf"'[^']*{name}'|[%#^][\w.$-]+", "", gist)
    # Only a rule's numbers are sure to be about the op, and not lines, counts or limits.
    return gist if rule else re.sub(r"\d+", "", gist)


def _take(finding: Finding, path: Path, baseline: Baseline) -> bool:
    """Each finding of the baseline stands for one."""
    held = baseline.get((finding.fingerprint or "").partition(":")[0], [])
    place = finding.location
    has_line = place and place.line and Path(place.file or "") == path
    # Otherwise its fingerprint is that of many other findings too.
    is_told_apart = finding.rule and (has_line or finding.node)
    for position, (severity, message) in enumerate(held):
        is_worse = finding.is_error and severity != "error"
        if (is_told_apart and not is_worse) or _gist(message, finding.rule, path) == _gist(
            finding.message, finding.rule, path
        ):
            del held[position]
            return True
    return False


def drop_known(checked: Checked, baseline: Baseline) -> None:
    findings = checked.findings
    is_known = [_take(finding, checked.path, baseline) for finding in findings]
    checked.known = [finding for finding, known in zip(findings, is_known, strict=True) if known]
    runs = checked.sarif["runs"] if checked.sarif else []
    for entries in (checked.report["findings"], *(run["results"] for run in runs)):
        entries[:] = [entry for entry, known in zip(entries, is_known, strict=True) if not known]
