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


def test_the_result_must_be_compared(capsys):
    assert expect(out=None) == 1
    assert "result #0 of the model was not checked: 'nodes.npz' has no array \"out\"" in (
        capsys.readouterr().err
    )


def test_a_result_without_a_name_goes_by_its_position(spell):
    Path("model.mlir").write_text(spell(MODEL.replace(' loc("out")', "")))
    assert expect() == 1
    assert expect(result0=np.float32([-4, -6])) == 0
    assert expect(result0=np.float32([-4, -7])) == 1
    assert list(mlir_guard.trace("model.mlir", X)) == ["twice", "left", "right"]


def expect_of(op, x, y):
    """Compares a model of one op."""
    given, returned = (f"tensor<{'x'.join(map(str, array.shape))}xf32>" for array in (x, y))
    Path("model.mlir").write_text(f"""func.func @main(%x: {given}) -> {returned} {{
      %y = {op} : ({given}) -> {returned} loc("y")
      return %y : {returned}
    }}""")
    np.save("x.npy", x)
    np.savez("nodes.npz", y=y)
    return main(["run", "model.mlir", "x.npy", "--expect", "nodes.npz"])


@pytest.mark.parametrize("masks", [[1e9], [3e38] * 50, np.linspace(1e4, 1e4 + 5, 12)])
def test_huge_elements_do_not_hide_an_error_in_the_others(masks, capsys):
    x = np.float32([3, 5, *masks])
    assert expect_of("tosa.abs %x", x, x * np.float32(1.000002)) == 0
    assert expect_of("tosa.abs %x", x, np.float32([3, 5.01, *masks])) == 1
    assert "at [1] it is 5.0, not 5.01" in capsys.readouterr().err


def test_a_mask_among_zeros_hides_no_error():
    mask = np.float32([1e9, 0, 0, 0])
    assert expect_of("tosa.abs %x", mask, mask) == 0
    assert expect_of("tosa.abs %x", np.float32([1e9, 0, 0, 7]), mask) == 1


def test_a_sum_that_cancels_may_be_off_by_the_rounding_of_its_terms():
    x = np.float32([[7000, 0.013, -7000], [3000, 1, 2000]])
    total = "tosa.reduce_sum %x {axis = 1 : i32}"
    assert expect_of(total, x, np.float32([[0.013], [5001]])) == 0
    assert expect_of(total, x, np.float32([[0.5], [5001]])) == 1


@pytest.mark.parametrize(("operation", "status"), [("extsi %n", 0), ("extui %n", 1)])
def test_a_result_that_only_undoes_the_exporters_type_is_its_node(operation, status):
    Path("model.mlir").write_text(f"""func.func @main(%x: tensor<2xi32>) -> tensor<2xi64> {{
      %n = tosa.bitwise_not %x : (tensor<2xi32>) -> tensor<2xi32> loc("n")
      %r = arith.{operation} : tensor<2xi32> to tensor<2xi64>
      return %r : tensor<2xi64>
    }}""")
    np.save("x.npy", np.int32([0, 1]))
    np.savez("nodes.npz", n=np.int64([-1, -2]))
    assert main(["run", "model.mlir", "x.npy", "--expect", "nodes.npz"]) == status
