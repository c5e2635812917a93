"""Saved models."""

import numpy as np
import pytest

import mlir_guard
from mlir_guard import FileError, FormatError, _abi, _saved


@pytest.fixture
def saved(dynamic, tmp_path):
    dynamic.save(tmp_path / "model.guard")
    return tmp_path / "model.guard"


def test_a_loaded_model_runs_and_checks_without_the_tool(dynamic, saved, monkeypatch):
    monkeypatch.setenv("GUARD_OPT", "/absent")
    model = mlir_guard.load(str(saved))
    assert list(model) == list(dynamic)
    assert model["add"](np.float32([1, 2]), np.float32([3])).tolist() == [4, 5]
    with pytest.raises(mlir_guard.CheckError, match="tosa-broadcast"):
        model["add"](np.float32([1, 2]), np.float32([1, 2, 3]))


def test_saving_over_a_loaded_model_changes_only_the_file(plain, saved):
    first = mlir_guard.load(saved)
    plain.save(saved)
    assert list(mlir_guard.load(saved)) == list(plain)
    assert first["add"](np.float32([1]), np.float32([3])).tolist() == [4]
    assert list(saved.parent.iterdir()) == [saved]


def test_any_damage_is_refused(saved):
    data = saved.read_bytes()
    random = np.random.default_rng(0)
    for position in [*range(_saved.HEADER.size), *random.integers(len(data), size=30)]:
        flipped = data[:position] + bytes([data[position] ^ 1]) + data[position + 1 :]
        for damaged in (flipped, data[:position], data + b"\0"):
            saved.write_bytes(damaged)
            with pytest.raises(FormatError):
                mlir_guard.load(saved)


def test_an_unknown_version_is_refused(saved):
    data = saved.read_bytes()
    saved.write_bytes(data[:8] + (2).to_bytes(4, "little") + data[12:])
    with pytest.raises(FormatError, match="format version 2, and this package reads version 1"):
        mlir_guard.load(saved)


def test_another_c_interface_is_refused(saved, monkeypatch):
    monkeypatch.setattr(_abi, "VERSION", 0)
    with pytest.raises(FormatError, match="version 1 of the C interface"):
        mlir_guard.load(saved)


def test_code_for_another_machine_is_refused(saved):
    code = _saved.unpack(saved.read_bytes(), "")
    # ELF's e_machine, set to SPARC.
    saved.write_bytes(_saved.pack(code[:18] + b"\2\0" + code[20:]))
    with pytest.raises(FormatError, match="this kind of machine"):
        mlir_guard.load(saved)


def test_bad_paths(dynamic, tmp_path):
    with pytest.raises(FileError, match="cannot read"):
        mlir_guard.load(tmp_path / "absent")
    (tmp_path / "folder").mkdir()
    for path in ["absent/model", "folder"]:
        with pytest.raises(FileError, match="cannot write"):
            dynamic.save(tmp_path / path)
    assert [path.name for path in tmp_path.iterdir()] == ["folder"]
    with pytest.raises(mlir_guard.ArgumentTypeError):
        mlir_guard.load(3)


def test_weights_of_each_kind_are_saved(tmp_path):
    floats, bytes_ = np.arange(100, dtype="f"), np.arange(301).astype("b")
    text = f"""func.func @f() -> (tensor<301xi8>, tensor<100xf32>, tensor<10x10xf32>) {{
      %a = arith.constant dense<{bytes_.tolist()}> : tensor<301xi8>
      %b = arith.constant dense_resource<w> : tensor<100xf32>
      %c = arith.constant dense_resource<w> : tensor<10x10xf32>
      return %a, %b, %c : tensor<301xi8>, tensor<100xf32>, tensor<10x10xf32>
    }}
    {{-# dialect_resources: {{ builtin: {{ w: "0x04000000{floats.tobytes().hex()}" }} }} #-}}"""
    mlir_guard.compile(text).save(tmp_path / "model")
    found = mlir_guard.load(tmp_path / "model")["f"]()
    assert [x.tobytes() for x in found] == [x.tobytes() for x in (bytes_, floats, floats)]
