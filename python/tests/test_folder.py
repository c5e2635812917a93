"""mlir-guard check on a team's folder: one report, settings and baselines."""

import json
import subprocess
from pathlib import Path

import pytest

from mlir_guard._cli import main


@pytest.fixture(autouse=True)
def _work_in_a_project(tmp_path, monkeypatch, sound, faulty):
    monkeypatch.chdir(tmp_path)
    Path("models/old").mkdir(parents=True)
    Path("models/sound.mlir").write_text(sound)
    Path("models/faulty.mlir").write_text(faulty)
    Path("models/old/faulty.mlir").write_text(faulty)


def report(format_, *words):
    status = main(["check", f"--format={format_}", "--output=report", *words])
    return status, json.loads(Path("report").read_text())


def faulty_files(*words):
    return [entry["location"]["file"] for entry in report("json", *words)[1]["findings"]]


def only_result(*words):
    ((result,),) = (run["results"] for run in report("sarif", *words)[1]["runs"])
    return result, result["locations"][0]["physicalLocation"]


def test_json_holds_the_findings_of_all_files(capsys):
    assert main(["check", "--format=json", "-o", "-", "models"]) == 1
    output, errors = capsys.readouterr()
    found = [(f["rule"], f["location"]["line"]) for f in json.loads(output)["findings"]]
    assert found == [("tosa-division-by-zero", 3)] * 2
    assert errors.endswith("3 files checked, 2 with errors\n")


def test_text_goes_to_a_file_too():
    assert main(["check", "-o", "report", "models"]) == 1
    assert Path("report").read_text().count("[tosa-division-by-zero]") == 2


def test_sarif_is_one_run_whose_results_find_their_rules():
    Path("models/broken.mlir").write_text("func.func")
    (run,) = report("sarif", "models")[1]["runs"]
    rules = [rule["id"] for rule in run["tool"]["driver"]["rules"]]
    assert rules == ["mlir", "tosa-division-by-zero"]
    assert [rules[r["ruleIndex"]] for r in run["results"]] == [r["ruleId"] for r in run["results"]]
    assert len(run["results"]) == 3


@pytest.mark.parametrize(("name", "is_checked"), [("faulty", True), ("sound", True), ("no", False)])
def test_sarif_tells_findings_from_a_failure_to_check(name, is_checked):
    (run,) = report("sarif", f"models/{name}.mlir")[1]["runs"]
    assert run["invocations"][0]["executionSuccessful"] == is_checked


def test_sarif_counts_columns_in_utf16():
    line = (
        'func.func @"é😀"(%t: tensor<2xf32>) { %i = arith.constant 2 : index '
        "%r = tensor.extract %t[%i] : tensor<2xf32> return }"
    )
    Path("wide.mlir").write_text(line, encoding="utf-8")
    region = only_result("wide.mlir")[1]["region"]
    units = line.encode("utf-16-le")[2 * region["startColumn"] - 2 : 2 * region["endColumn"] - 2]
    assert units.decode("utf-16-le") == "tensor.extract"
    assert json.loads(Path("report").read_text())["runs"][0]["columnKind"] == "utf16CodeUnits"


def test_sarif_resolves_links(tmp_path):
    Path("link").symlink_to("models/old")
    place = only_result(str(tmp_path / "link"))[1]
    assert place["artifactLocation"]["uri"] == "models/old/faulty.mlir"


def test_a_fingerprint_survives_an_edit_above(faulty):
    before = only_result("models/old")[0]["partialFingerprints"]
    Path("models/old/faulty.mlir").write_text("// More.\n\n" + faulty.replace("%zero", "%0"))
    result, place = only_result("models/old")
    assert (result["partialFingerprints"], place["region"]["startLine"]) == (before, 5)


@pytest.mark.parametrize("format_", ["json", "sarif"])
def test_with_a_baseline_only_a_new_fault_fails(format_, faulty, capsys):
    report(format_, "models")
    Path("report").rename("baseline")
    assert main(["check", "--baseline=baseline", "models"]) == 0
    assert "2 more in the baseline" in capsys.readouterr().out
    Path("models/faulty.mlir").write_text(f"{faulty}\n{faulty.replace('@main', '@other')}")
    status, written = report("json", "--baseline=baseline", "models")
    assert (status, [entry["location"]["line"] for entry in written["findings"]]) == (1, [8])


def test_the_baseline_of_the_settings_can_be_written_and_renewed():
    Path("mlir-guard.toml").write_text('baseline = "report"')
    assert len(faulty_files("models")) == len(faulty_files("models")) == 2
    assert main(["check", "models"]) == 0


@pytest.mark.parametrize("text", ["", "[]", "{}", "3", '{"findings": [1]}', '{"runs": {"a": 1}}'])
def test_a_bad_baseline_leaves_the_old_report(text, capsys):
    Path("baseline").write_text(text)
    Path("report").write_text("old")
    assert main(["check", "--baseline=baseline", "-o", "report", "models"]) == 1
    assert "'baseline'" in capsys.readouterr().err
    assert Path("report").read_text() == "old"


@pytest.mark.parametrize("glob", ["old", "old/", "models/old", "./models/old/*.mlir", "*/old/*"])
def test_exclusions(glob):
    assert faulty_files(f"--exclude={glob}", "models") == ["models/faulty.mlir"]


@pytest.mark.parametrize(
    ("name", "head"), [("mlir-guard.toml", ""), ("pyproject.toml", "[tool.mlir-guard]\r\n")]
)
def test_settings_are_found_above(name, head, monkeypatch):
    Path(name).write_text(f'{head}exclude = ["models/old"]\r\n', encoding="utf-8-sig")
    monkeypatch.chdir("models")
    assert faulty_files(".") == ["faulty.mlir"]


@pytest.mark.parametrize("make", [Path.mkdir, Path.touch])
def test_the_search_for_settings_stops_at_the_repository(make, monkeypatch, capsys):
    Path("mlir-guard.toml").write_text('disable = ["*"]')
    make(Path("models/.git"))
    monkeypatch.chdir("models/old")
    assert faulty_files(".") == ["faulty.mlir"]
    Path("../../mlir-guard.toml").rename("../mlir-guard.toml")
    assert faulty_files(".") == []
    assert f"using the settings in '{Path.cwd().parent}/mlir-guard.toml'" in capsys.readouterr().err


def test_another_users_settings_must_be_named(monkeypatch, capsys):
    monkeypatch.setattr("os.geteuid", lambda: Path().stat().st_uid + 1)
    Path("pyproject.toml").write_text("[project]")
    assert main(["check", "models"]) == 1
    Path("mlir-guard.toml").write_text('disable = ["*"]')
    assert main(["check", "models"]) == 2
    assert "belongs to another user" in capsys.readouterr().err
    assert main(["check", "--config=mlir-guard.toml", "models"]) == 0


def test_an_excluded_link_does_not_hide_its_target():
    Path("vendor").mkdir()
    Path("vendor/link.mlir").symlink_to("../models/old/faulty.mlir")
    assert faulty_files("--exclude=vendor", "models/old", "vendor") == ["models/old/faulty.mlir"]


def test_findings_in_bytecode_name_the_checked_file(stock):
    subprocess.run([stock, "models/faulty.mlir", "--emit-bytecode", "-o", "m.mlirbc"], check=True)
    assert only_result("m.mlirbc")[0]["analysisTarget"] == {"uri": "m.mlirbc"}
    (entry,) = report("json", "m.mlirbc")[1]["findings"]
    assert entry["notes"][-1]["location"]["file"] == "m.mlirbc"


def test_a_report_keeps_its_permissions():
    Path("report").touch(0o600)
    report("json", "models")
    assert Path("report").stat().st_mode & 0o777 == 0o600


def test_the_command_line_adds_to_the_settings():
    Path("team.toml").write_text('disable = ["tosa-*"]')
    assert faulty_files("--config=team.toml", "models/old") == []
    assert faulty_files("--config=team.toml", "--enable=tosa-division-*", "models/old")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("exclud = []", "has no setting 'exclud'"),
        ('exclude = "old"', "must be a list of strings"),
        ("timeout = true", "must be a number"),
        ("exclude = [", "'mlir-guard.toml'"),
    ],
)
def test_bad_settings(text, message, capsys):
    Path("mlir-guard.toml").write_text(text)
    assert main(["check", "--config=mlir-guard.toml", "models"]) != 0
    assert message in capsys.readouterr().err


def test_warnings_as_errors():
    Path("npu.mlir").write_text('"npu.step"() : () -> ()')
    words = ["check", "--allow-unregistered-dialect", "models/sound.mlir", "npu.mlir"]
    assert main(words) == 0
    assert main([*words, "--warnings-as-errors"]) == 1


def test_before_takes_the_options_of_passes(capsys):
    before = "--before=canonicalize{max-iterations=3 top-down=false},cse"
    assert main(["check", before, "models/sound.mlir"]) == 0
    assert main(["check", "--before=typo{top-down=false}", "models/sound.mlir"]) == 2
    assert "unknown pass 'typo'" in capsys.readouterr().err


def test_a_crash_in_the_pipeline_does_not_stop_the_rest(faulty_passes):
    Path("models/crash.mlir").write_text('func.func @f() attributes {fault = "abort"} { return }')
    options = [f"--plugin={faulty_passes}", "--pipeline=faulty-walk", "-j1"]
    found = [(f["class"], f["pass"]) for f in report("json", *options, "models")[1]["findings"]]
    assert found == [("crash", "faulty-walk"), ("undefined", None), ("undefined", None)]
