"""trace, and mlir-guard run --expect."""

from pathlib import Path

import numpy as np
import pytest

import mlir_guard
from mlir_guard._cli import main

MODEL = """func.func @main(%x: tensor<4xf32>) -> tensor<2xf32> {
  %a = tosa.abs %x : (tensor<4xf32>) -> tensor<4xf32> loc("twice")
  %b = tosa.add %a, %a : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32> loc("twice")
  %c = tosa.slice %b {start = [0], size = [2]} : (tensor<4xf32>) -> tensor<2xf32> loc(#split)
  %d = tosa.slice %b {start = [2], size = [2]} : (tensor<4xf32>) -> tensor<2xf32> loc(#split)
  %e = tosa.slice %b {start = [1], size = [2]} : (tensor<4xf32>) -> tensor<2xf32> loc(#partly_dead)
  %r = tosa.sub %c, %d : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32> loc("out")
  return %r : tensor<2xf32>
}
#split = loc(fused["left", "right"])
#partly_dead = loc(fused["first", "second"])
"""
X = np.float32([1, -2, 3, -5])
NODES = {"twice": [2, 4, 6, 10], "left": [2, 4], "right": [6, 10], "out": [-4, -6]}


@pytest.fixture(autouse=True)
def _work_in_a_folder(tmp_path, monkeypatch, spell):
    monkeypatch.chdir(tmp_path)
    Path("model.mlir").write_text(spell(MODEL))
    np.save("x.npy", X)


def expect(*options, **changes):
    nodes = {name: np.float32(value) for name, value in NODES.items()} | changes
    np.savez("nodes.npz", **{name: value for name, value in nodes.items() if value is not None})
    return main(["run", "model.mlir", "x.npy", "--expect", "nodes.npz", *options])


def test_trace_gives_the_last_value_of_each_name_in_order():
    values = mlir_guard.trace("model.mlir", X)
    assert [(name, value.tolist()) for name, value in values.items()] == list(NODES.items())


def test_trace_without_names_says_how_to_keep_them(sound):
    with pytest.raises(mlir_guard.ArgumentValueError, match="mlir-print-debuginfo"):
        mlir_guard.trace(sound.replace('loc("double")', ""), np.int32([1, 2]))


def test_nodes_that_agree(capsys):
    assert expect(twice=np.float32([[2, 4], [6, 10.00001]]), fused_away=np.float32(1)) == 0
    assert capsys.readouterr().out.endswith("nodes: 4 same, 0 different, 1 not checked\n")


@pytest.mark.parametrize("wrong", [10.01, np.nan, np.inf])
def test_the_first_node_that_differs_is_named(wrong, capsys):
    assert expect(right=np.float32([6, wrong]), out=np.float32([0, 0])) == 1
    output, errors = capsys.readouterr()
    assert output.count("DIFFERENT") == 2
    assert 'error: node "right" is the first that differs: at [1] it is 10.0, not' in errors


def test_tolerances_can_be_set():
    assert expect("--atol=0.02", right=np.float32([6, 10.01])) == 0
    assert expect("--rtol=0.002", right=np.float32([6, 10.01])) == 0
    assert expect("--rtol=0", "--atol=0", right=np.float32([6, 10.000001])) == 1


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (dict.fromkeys(NODES) | {"twise": X}, "names like 'twise', and the model has 'twice'"),
        ({"left": X}, "node 'left' is float32[2] in the model, but float32[4] in the node file"),
        ({"left": np.int32([2, 4])}, "but int32[2] in the node file"),
        ({"left": np.array([{}, {}])}, "is not a usable .npz file"),
    ],
)
def test_a_wrong_node_file_gets_a_clear_error(changes, message, capsys):
    assert expect(**changes) == 1
    output, errors = capsys.readouterr()
    assert message in errors
    assert output == ""
