"""No output takes the place of an input, or of another output."""

from pathlib import Path

import numpy as np
import pytest

import mlir_guard
from mlir_guard._cli import main


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture(autouse=True)
def _work_in_a_project(tmp_path, monkeypatch, sound):
    monkeypatch.chdir(tmp_path)
    Path("models").mkdir()
    for name in ("models/a.mlir", "models/b.mlir", "models/net.onnx", "plugin.so"):
        Path(name).write_text(sound)
    Path("soft").symlink_to("models/a.mlir")
    Path("hard").hardlink_to("models/a.mlir")
    Path("dangling").symlink_to("new")
    Path("mlir-guard.toml").write_text("")
    Path("known.json").write_text('{"findings": []}')
    np.save("x.npy", np.int32([1, 2]))


@pytest.mark.parametrize(
    "line",
    [
        "check models -o soft",
        "check models/a.mlir -o hard",
        "check models --exclude=b.mlir -o models/b.mlir",
        "check models -o models/net.onnx",
        "check models -o mlir-guard.toml",
        "check models --plugin=plugin.so -o ./plugin.so",
        "check models --baseline=known.json -o known.json",
        "check models --baseline=soft --format=json -o soft",
        "run models/a.mlir x.npy -o hard",
        "run models/a.mlir x.npy -o models/../x.npy",
        "run models/a.mlir x.npy -o new -o dangling",
    ],
)
def test_the_command_refuses(line, capsys):
    before = contents()
    assert main(line.split()) == 1
    assert "would overwrite" in capsys.readouterr().err
    assert contents() == before


def test_a_report_in_the_checked_folder_can_be_written_again():
    assert main(["check", ".", "-o", "report"]) == main(["check", ".", "-o", "report"]) == 0


def test_a_model_is_not_saved_over_its_source(monkeypatch):
    model = mlir_guard.compile("soft")
    monkeypatch.chdir("models")
    with pytest.raises(mlir_guard.FileError, match="would overwrite the input"):
        model.save("a.mlir")
    model.save("saved")
    mlir_guard.load("saved").save("saved")
