"""mlir-guard check succeeds only on what it has checked, and shows the rest."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from mlir_guard._cli import main

UNKNOWN = 'func.func @f() { "npu.step"() : () -> () return }'


@pytest.fixture(autouse=True)
def _work_in_a_project(tmp_path, monkeypatch, sound):
    monkeypatch.chdir(tmp_path)
    Path("models").mkdir()
    Path("models/sound.mlir").write_text(sound)


def report(format_, *words):
    status = main(["check", f"--format={format_}", "--output=report", *words])
    return status, json.loads(Path("report").read_text())


def keep_baseline(format_, *words):
    report(format_, *words)
    Path("report").rename("baseline")


def test_excluding_every_file_fails(capsys):
    assert main(["check", "models", "--exclude=*.mlir"]) == 1
    assert "every file is excluded" in capsys.readouterr().err


@pytest.mark.parametrize("text", ["", " \n", "// Later.\n", "module {}", "module { module {} }"])
def test_an_empty_file_fails(text, capsys):
    Path("models/empty.mlir").write_text(text)
    assert main(["check", "models"]) == 1
    assert capsys.readouterr().out.count("error: the input is empty") == 1


def test_a_file_that_the_pipeline_empties_is_not_empty():
    Path("unused.mlir").write_text("func.func private @f() { return }")
    assert main(["check", "--pipeline=symbol-dce", "unused.mlir"]) == 0


def test_what_was_not_checked_is_in_every_format(sound, capsys):
    Path("elsewhere").mkdir()
    Path("models/link").symlink_to("../elsewhere")
    Path("models/loop").symlink_to(".")
    Path("models/mixed.mlir").write_text(sound + UNKNOWN)
    os.mkfifo("models/pipe.mlir")
    for name in ("net.KERAS", "old.onnx", "notes.txt"):
        Path("models", name).touch()
    names = [f"models/{name}" for name in ("link", "net.KERAS", "pipe.mlir", "mixed.mlir")]
    words = ["models", "--allow-unregistered-dialect", "--exclude=old.*"]

    status, written = report("json", *words)
    assert (status, [entry["file"] for entry in written["not_checked"]]) == (0, names)
    output = capsys.readouterr().out
    assert all(f"not checked: {name}: " in output for name in names)
    assert output.endswith("1 file checked, 0 with errors, 4 not checked, 1 excluded\n")
    (run,) = report("sarif", *words)[1]["runs"]
    notifications = run["invocations"][0]["toolExecutionNotifications"]
    places = [entry["locations"][0]["physicalLocation"] for entry in notifications]
    assert [place["artifactLocation"]["uri"] for place in places] == names


@pytest.mark.parametrize("text", ["module {}", "nonsense"])
def test_an_error_in_the_baseline_is_no_check(text):
    Path("models/void.mlir").write_text(text)
    main(["check", "models", "--format=json", "-o", "known.json"])
    assert main(["check", "--baseline=known.json", "models/void.mlir"]) == 1
    assert main(["check", "--baseline=known.json", "models"]) == 0


def test_unknown_ops_alone_are_no_success(capsys):
    Path("models/npu.mlir").write_text(UNKNOWN)
    assert main(["check", "--allow-unregistered-dialect", "models/npu.mlir"]) == 1
    assert "0 files checked, 0 with errors, 1 not checked" in capsys.readouterr().out
    assert main(["check", "--allow-unregistered-dialect", "models"]) == 0


def test_a_folder_of_other_models_names_them(capsys):
    Path("models/sound.mlir").rename("models/net.pt2")
    assert main(["check", "models"]) == 1
    assert "not checked: models/net.pt2" in capsys.readouterr().err


@pytest.mark.parametrize("format_", ["json", "sarif"])
@pytest.mark.parametrize(
    ("old", "new"),
    [("", "version https://git-lfs"), ("func.func @f() { return 1 }", "func.func @f() -> 1 }")],
)
def test_a_baseline_does_not_hide_another_error_in_the_same_place(format_, old, new, capsys):
    Path("models/m.mlir").write_text(old)
    keep_baseline(format_, "models")
    assert main(["check", "--baseline=baseline", "./models"]) == 0
    assert "1 not checked; 1 more in the baseline" in capsys.readouterr().out
    Path("models/m.mlir").write_text(new)
    assert main(["check", "--baseline=baseline", "models"]) == 1


@pytest.mark.parametrize("format_", ["json", "sarif"])
def test_a_baseline_tells_findings_without_a_line_apart(format_, stock):
    def export(*indices):
        text = "".join(
            f"func.func @f{n}(%t: tensor<2xf32>) {{ %i = arith.constant {index} : index "
            "%r = tensor.extract %t[%i] : tensor<2xf32> return }"
            for n, index in enumerate(indices)
        )
        command = [stock, "--strip-debuginfo", "--emit-bytecode", "-o", "m.mlirbc"]
        subprocess.run(command, input=text, text=True, check=True)

    export(5, 6)
    keep_baseline(format_, "m.mlirbc")
    for indices, count in [((6, 5), 0), ((5, 7), 1), ((5, 5, 6), 1)]:
        export(*indices)
        assert len(report("json", "--baseline=baseline", "m.mlirbc")[1]["findings"]) == count


def test_a_known_warning_hides_an_error_only_if_it_says_the_same(faulty):
    Path("models/faulty.mlir").write_text(faulty)
    (entry,) = report("json", "models")[1]["findings"]
    for changes, status in [
        ({"message": "in earlier words"}, 0),
        ({"severity": "warning"}, 0),
        ({"severity": "warning", "message": "may divide by zero"}, 1),
    ]:
        Path("baseline").write_text(json.dumps({"findings": [entry | changes]}))
        assert main(["check", "--baseline=baseline", "models"]) == status


def test_a_known_error_that_stops_the_pipeline_is_shown(faulty):
    Path("models/faulty.mlir").write_text(faulty)
    keep_baseline("json", "models")
    assert report("json", "--baseline=baseline", "models")[1]["not_checked"] == []
    (entry,) = report("json", "--baseline=baseline", "--pipeline=cse", "models")[1]["not_checked"]
    assert entry["file"] == "models/faulty.mlir"


@pytest.mark.parametrize("name", ["first.json", "first.sarif"])
def test_stored_baselines_still_match(name, capsys):
    shutil.copytree(Path(__file__).parent / "baselines", ".", dirs_exist_ok=True)
    assert main(["check", f"--baseline={name}", "."]) == 0
    assert capsys.readouterr().out.endswith("2 not checked; 3 more in the baseline\n")


@pytest.mark.parametrize(("option", "start"), [("--baseline", ""), ("--config", "a=")])
def test_deep_nesting_gets_an_error(option, start, capsys):
    Path("deep").write_text(start + "[" * 200_000)
    assert main(["check", option, "deep", "models"]) == 1
    assert "error: cannot read 'deep'" in capsys.readouterr().err


def test_sarif_keeps_the_errors_within_githubs_limit(faulty, monkeypatch, capsys):
    monkeypatch.setattr("mlir_guard._cli.reports.MAX_SARIF_RESULTS", 2)
    for name in "abc":
        Path(f"models/{name}.mlir").write_text(UNKNOWN)
    Path("models/z.mlir").write_text(faulty)
    (run,) = report("sarif", "--allow-unregistered-dialect", "models")[1]["runs"]
    assert [result["level"] for result in run["results"]] == ["warning", "error"]
    assert all(list(r["partialFingerprints"]) == ["guardFingerprint/v1"] for r in run["results"])
    said = run["invocations"][0]["toolExecutionNotifications"][-1]["message"]["text"]
    assert said.startswith("left out 2 of 4 results")
    assert said in capsys.readouterr().err
